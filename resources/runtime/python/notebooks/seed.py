# Databricks notebook source
"""Creates the schemas and tables that a scenario gives."""

import importlib
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from databricks.sdk.runtime import dbutils, spark
from flowbench_seeds import loading, sources

given = json.loads(Path(dbutils.widgets.get("flowbench_input")).read_bytes())


def turn_to(table: str) -> None:
    """Prints a marker for the current table. After a failure, the last marker shows which table caused it."""
    print(f"\nflowbench_table: {table}", flush=True)


# A faulty file is found before Spark has to start.
inspected = {}
for name, table in given["tables"].items():
    turn_to(name)
    inspected[name] = sources.inspect(table)
for name, path in given.get("topics", {}).items():
    turn_to(name)
    importlib.import_module("flowbench_seeds.records").add_to_topic(name, path)
turn_to("")
if given["creates_schemas"]:
    loading.create_schemas(spark, [*given["schemas"], *inspected])
with ThreadPoolExecutor() as pool:
    writes = {name: pool.submit(loading.write_table, spark, name, source) for name, source in inspected.items()}
    for name, write in writes.items():
        turn_to(name)
        write.result()
warnings = [f"{name}: {warning}" for name, source in inspected.items() for warning in source.warnings]
dbutils.notebook.exit(json.dumps(warnings[:50]))  # type: ignore[call-arg]  # The SDK's annotation lacks the value.
