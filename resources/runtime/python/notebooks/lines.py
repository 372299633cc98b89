# Databricks notebook source
"""Writes which lines a scenario's tasks have run, beside the data that they left."""

import json
from pathlib import Path

from databricks.sdk.runtime import dbutils
from flowbench_runtime import line_report

asked = json.loads(Path(dbutils.widgets.get("flowbench_input")).read_bytes())
folder = Path(asked["folder"])
lines = line_report.report(folder, Path(asked["root"]), asked["code"], asked["packages"])
(folder / "report.json").write_text(json.dumps(lines))
