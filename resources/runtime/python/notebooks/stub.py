# Databricks notebook source
"""Stands in for a stubbed task."""

import json
import time

from databricks.sdk.runtime import dbutils


class StubFailure(Exception):
    pass


stub = json.loads(dbutils.widgets.get("flowbench_stub"))
attempt = int(dbutils.widgets.get("flowbench_attempt"))
time.sleep(stub["sleep_seconds"])
if attempt <= stub["fail_attempts"]:
    raise StubFailure(f"The stub fails attempt {attempt}, as the scenario asks.")
for name, text in stub["values"].items():
    dbutils.jobs.taskValues.set(name, json.loads(text))
if "output" in stub:
    dbutils.notebook.exit(stub["output"])  # type: ignore[call-arg]  # The SDK's annotation lacks the value.
