# Databricks notebook source
"""Returns the schema and the rows of each named table that the sandbox has, as the text of a fixture."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from databricks.sdk.runtime import dbutils, spark
from flowbench_runtime.sql.literals import quoted_name
from flowbench_seeds import writing
from pyspark.sql import DataFrame

asked = json.loads(Path(dbutils.widgets.get("flowbench_input")).read_bytes())


def rows_of(name: str) -> DataFrame:
    """With `columns`, the rows are sorted, so that the same rows always give the same text."""
    frame: DataFrame = spark.table(name)
    if "columns" not in asked:
        return frame
    frame = frame.select(*map(quoted_name, asked["columns"][name]))
    sortable = [quoted_name(column) for column, kind in frame.dtypes if "map<" not in kind and "variant" not in kind]
    return frame.orderBy(*sortable) if sortable else frame


def fixture_of(name: str) -> object:
    exists = "/" in name or spark.catalog.tableExists(name)
    return writing.fixture_of(rows_of(name), asked["most_rows"]) if exists else None


with ThreadPoolExecutor() as pool:
    fixtures = zip(asked["tables"], pool.map(fixture_of, asked["tables"]), strict=True)
answers = {name: fixture for name, fixture in fixtures if fixture is not None}
dbutils.notebook.exit(json.dumps(answers, ensure_ascii=False))  # type: ignore[call-arg]
