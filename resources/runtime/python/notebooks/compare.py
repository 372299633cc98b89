# Databricks notebook source
"""Compares the rows of tables in two snapshots, which the sandbox has below /compared.

If the request has no `tables`, it returns the columns and row count of each side of the data written by path.
"""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from databricks.sdk.runtime import dbutils, display, spark
from flowbench_runtime import table_diff
from flowbench_runtime.errors import message_of

asked = json.loads(Path(dbutils.widgets.get("flowbench_input")).read_bytes())


def kept(name: str, side: int) -> table_diff.SnapshotPath | table_diff.SnapshotTable:
    if name in asked["paths"]:
        return table_diff.SnapshotPath(f"/compared/{side}", **asked["paths"][name][side])
    return table_diff.SnapshotTable(f"/compared/{side}", name, asked["tables"][name]["counts"][side])


def changes_of(name: str) -> table_diff.Changes | None:
    table = asked["tables"][name]
    return table_diff.changes(spark, kept(name, 0), kept(name, 1), table["columns"], table["key"])


with ThreadPoolExecutor() as pool:
    found = {name: pool.submit(changes_of, name) for name in asked.get("tables", ())}

answers: dict[str, dict[str, object]] = {}
shown = 0
for name in asked.get("tables", asked["paths"]):
    try:
        answers[name] = {}
        if "tables" not in asked:
            answers[name]["sides"] = [table_diff.summary_of(kept(name, side).read(spark)) for side in (0, 1)]
        elif changes := found[name].result():
            display(changes.rows)
            answers[name] = {**changes.counts, "shown": shown}
            shown += 1
    except Exception as error:
        answers[name] = {"error": message_of(error)[:1000]}
dbutils.notebook.exit(json.dumps(answers))  # type: ignore[call-arg]
