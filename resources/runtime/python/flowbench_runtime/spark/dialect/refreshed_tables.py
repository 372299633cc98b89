"""Materialized views and streaming tables outside a pipeline. Each is a Delta table that remembers its definition."""

import json
import shutil
from typing import Any

from pyspark.sql import functions

from flowbench_runtime import sql_text
from flowbench_runtime.places import local_path
from flowbench_runtime.spark import names
from flowbench_runtime.spark.dialect import queries
from flowbench_runtime.spark.dialect.noted import passed_over
from flowbench_runtime.spark.dialect.syntax import Node, Statement, find, parse, render, split
from flowbench_runtime.spark.dialect.table_definitions import table_clauses, table_properties, without_keys
from flowbench_runtime.spark.file_reading import parse_schema

_KINDS = ("MATERIALIZED VIEW", "STREAMING TABLE")
_DEFINITION = "flowbench.definition"
_CLAUSES = ("COMMENT", "TBLPROPERTIES", "PARTITIONED", "CLUSTER", "WITH")


def translate(statement: Statement) -> Any:
    if statement.accept(*(f"DROP {kind}" for kind in _KINDS)):
        return f"DROP TABLE{render(statement.rest)}"
    if statement.accept(*(f"REFRESH {kind}" for kind in _KINDS)):
        return _refresh(statement)
    verb = statement.accept("CREATE OR REFRESH", "CREATE OR REPLACE", "CREATE")
    if not verb or not (kind := statement.accept(*_KINDS)):
        return None
    may_exist = statement.accept("IF NOT EXISTS")
    name = names.full_name(statement.session, statement.name())
    exists = statement.session.catalog.tableExists(names.quoted(name))
    if exists and verb == "CREATE" and not may_exist:
        raise ValueError(f"[TABLE_OR_VIEW_ALREADY_EXISTS] Cannot create {'.'.join(name)} because it already exists.")
    if not (exists and may_exist):
        _compute(statement.session, kind, name, statement.rest, from_scratch=not exists or verb == "CREATE OR REPLACE")
    return statement.no_result()


def _refresh(statement: Statement) -> Any:
    session = statement.session
    name = names.full_name(session, statement.name())
    properties = table_properties(session, name)
    if _DEFINITION not in properties:
        raise ValueError(f"{'.'.join(name)} is neither a materialized view nor a streaming table.")
    kind, home, text = json.loads(properties[_DEFINITION])
    current = names.full_name(session, [], 2)
    names.plain_sql(session, f"USE {names.quoted(home)}")
    try:
        _compute(session, kind, name, parse(text), from_scratch=bool(statement.accept("FULL")))
    finally:
        names.plain_sql(session, f"USE {names.quoted(current)}")
    return statement.no_result()


def _compute(session: Any, kind: str, name: list[str], definition: list[Node], from_scratch: bool) -> None:
    """`definition` is all that follows the name."""
    if (query := find(definition, "AS")) is None:
        raise ValueError(f"Outside a pipeline, a {kind.lower()} needs AS and a query.")
    listed = split(definition[0].items) if definition[0].is_group else []
    columns, properties = without_keys([entry for entry in listed if find(entry, "EXPECT") is None], name[-1])
    properties["flowbench.kind"] = kind.replace(" ", "_")
    properties[_DEFINITION] = json.dumps([kind, names.full_name(session, [], 2), render(definition)])
    clauses = table_clauses(session, _without_schedule(definition[bool(listed) : query]), properties)

    table, state = names.quoted(name), f"/.streams/{'.'.join(name).lower().encode().hex()}"
    if from_scratch:
        shutil.rmtree(local_path(state), ignore_errors=True)
    frame = names.plain_sql(session, render(queries.translate(session, definition[query + 1 :], f"{state}/schemas")))
    if frame.isStreaming != (kind == "STREAMING TABLE"):
        raise ValueError(f"The query of a {kind.lower()} must {'not ' * frame.isStreaming}read a STREAM.")
    frame = _as_declared(session, frame, columns)
    for expectation in (entry for entry in listed if find(entry, "EXPECT") is not None):
        frame = _expecting(frame, expectation)

    rows = session.createDataFrame([], frame.schema) if frame.isStreaming else frame
    if from_scratch or not frame.isStreaming:
        names.plain_sql(session, f"CREATE OR REPLACE TABLE {table} {clauses} AS FROM {queries.temporary_view(rows)}")
    if frame.isStreaming:
        writer = frame.writeStream.options(checkpointLocation=f"{state}/checkpoint", mergeSchema=True)
        writer.trigger(availableNow=True).toTable(table).awaitTermination()


def _without_schedule(clauses: list[Node]) -> list[Node]:
    start = next((index for index, node in enumerate(clauses) if node.word in ("SCHEDULE", "TRIGGER")), None)
    if start is None:
        return clauses
    passed_over("Refresh schedules")
    end = next((index for index in range(start, len(clauses)) if clauses[index].word in _CLAUSES), len(clauses))
    return clauses[:start] + clauses[end:]


def _as_declared(session: Any, frame: Any, columns: list[list[Node]]) -> Any:
    if not columns:
        return frame
    if any(len(column) == 1 or column[1].word == "COMMENT" for column in columns):
        return frame.toDF(*(column[0].value for column in columns))
    schema = parse_schema(session, ",".join(map(render, columns)))
    return frame.select(*(frame[sql_text.quoted_name(f.name)].cast(f.dataType).alias(f.name) for f in schema))


def _expecting(frame: Any, expectation: list[Node]) -> Any:
    condition = expectation[(find(expectation, "EXPECT") or 0) + 1]
    holds = functions.expr(render([condition]))
    if find(expectation, "DROP ROW") is not None:
        return frame.where(holds)
    if find(expectation, "FAIL UPDATE") is not None:
        violation = functions.raise_error(f"[EXPECTATION_VIOLATION] A row violates {expectation[1].value}.")
        return frame.where(functions.when(holds, True).otherwise(violation.isNull()))
    return frame
