# Databricks notebook source
"""Compares the rows of tables in two snapshots, which the sandbox has below /compared."""

import json
from pathlib import Path

from databricks.sdk.runtime import dbutils, display, spark
from flowbench_runtime import table_diff
from flowbench_runtime.errors import message_of

answers: dict[str, dict[str, object]] = {}
shown = 0
for name, table in json.loads(Path(dbutils.widgets.get("flowbench_input")).read_bytes()).items():
    try:
        before, after = (table_diff.KeptTable(f"/compared/{side}", name, table["counts"][side]) for side in (0, 1))
        answers[name] = {}
        if changes := table_diff.changes(spark, before, after, table["columns"], table["key"]):
            display(changes.rows)
            answers[name] = {**changes.counts, "shown": shown}
            shown += 1
    except Exception as error:
        answers[name] = {"error": message_of(error)[:1000]}
dbutils.notebook.exit(json.dumps(answers))  # type: ignore[call-arg]
