# Databricks notebook source
"""Creates the schemas and tables that a scenario gives."""

import json
from pathlib import Path

from databricks.sdk.runtime import dbutils, spark
from flowbench_runtime.seeds import loading, sources

given = json.loads(Path(dbutils.widgets.get("flowbench_input")).read_bytes())

# A faulty file is found before Spark has to start. The task value tells which table a failure is about.
inspected = {}
for name, table in given["tables"].items():
    dbutils.jobs.taskValues.set("table", name)
    inspected[name] = sources.inspect(table)
dbutils.jobs.taskValues.set("table", "")
warnings = [f"{name}: {warning}" for name, source in inspected.items() for warning in source.warnings]
dbutils.jobs.taskValues.set("warnings", warnings[:50])
loading.create_schemas(spark, [*given["schemas"], *inspected])
for name, source in inspected.items():
    dbutils.jobs.taskValues.set("table", name)
    loading.write_table(spark, name, source)
