# Databricks notebook source
"""Checks a scenario's `unique`, `not_null` and `rows`, and returns the failures."""

import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from databricks.sdk.runtime import dbutils, spark
from flowbench_runtime.errors import message_of
from flowbench_runtime.sql.literals import quoted_name
from flowbench_seeds import SeedError, loading, sources
from pyspark.sql import DataFrame, functions

MOST_SHOWN = 200
Failures = Iterator[tuple[Any, Any]]


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def shown(frame: DataFrame) -> list[dict[str, Any]]:
    texts = frame.select(*(frame[quoted_name(name)].cast("string").alias(name) for name in frame.columns))
    return [row.asDict() for row in texts.orderBy(*map(quoted_name, frame.columns)).take(MOST_SHOWN)]


def unique(table: DataFrame, keys: Any) -> Failures:
    for key in map(listed, listed(keys)):
        counts = table.groupBy(*map(quoted_name, key)).agg(functions.count("*").alias("times repeated"))
        if repeated := shown(counts.where("`times repeated` > 1")):
            *values, times = repeated[0].values()
            yield f"no repeat of {', '.join(key)}", f"{', '.join(value or 'NULL' for value in values)} {times} times"


def not_null(table: DataFrame, columns: Any) -> Failures:
    counts = (functions.count_if(functions.col(quoted_name(name)).isNull()) for name in listed(columns))
    for name, count in zip(listed(columns), table.select(*counts).collect()[0], strict=True):
        if count:
            yield f"no NULL in {name}", f"{count} NULL{'s' * (count > 1)}"


def rows(table: DataFrame, file: dict[str, str]) -> Failures:
    """Columns that the file leaves out are not compared."""
    types = {name.lower(): f"{quoted_name(name)} {kind}" for name, kind in table.dtypes}
    source = sources.inspect(file | {"schema": ", ".join(types.values())})
    if source.own_schema:
        source.names = spark.createDataFrame([], source.own_schema).columns
    if unknown := [name for name in source.names if name.lower() not in types]:
        raise SeedError(f"{file['name']} has the column '{unknown[0]}', which the table lacks.")
    source.schema = ", ".join(types[name.lower()] for name in source.names) or source.schema
    wanted = loading.frame_of(spark, source)
    # Spark cannot compare maps or variants.
    values = [
        f"{'to_json' * ('map<' in kind or 'variant' in kind)}({quoted_name(name)}) AS {quoted_name(name)}"
        for name, kind in wanted.dtypes
    ]
    wanted, table = wanted.selectExpr(*values), table.selectExpr(*values)
    missing, unexpected = shown(wanted.exceptAll(table)), shown(table.exceptAll(wanted))
    if missing or unexpected:
        yield {"$unordered": missing}, unexpected


def failures_of(name: str, checks: dict[str, Any]) -> list[dict[str, Any]]:
    failures = []
    for check in (one for one in (unique, not_null, rows) if one.__name__ in checks):
        try:
            found = list(check(spark.table(".".join(map(quoted_name, name.split(".")))), checks[check.__name__]))
        except Exception as error:
            found = [("a table that can be checked", message_of(error).partition("\n")[0])]
        path = f"tables.{name}.{check.__name__}"
        failures += [{"path": path, "expected": expected, "actual": actual} for expected, actual in found]
    return failures


asked = json.loads(Path(dbutils.widgets.get("flowbench_input")).read_bytes())
with ThreadPoolExecutor() as pool:
    failures = [failure for own in pool.map(failures_of, asked, asked.values()) for failure in own]
dbutils.notebook.exit(json.dumps(failures))  # type: ignore[call-arg]  # The SDK's annotation lacks the value.
