"""DESCRIBE ... AS JSON, which Spark has only for V1 tables, and the details that dbt reads about refreshed tables."""

import json
from typing import Any

from pyspark.sql.types import ArrayType, DataType, DecimalType, MapType, StructField, StructType, TimestampType

from flowbench_runtime.spark import folded_names, names
from flowbench_runtime.spark.dialect.statement import Statement
from flowbench_runtime.spark.dialect.table_definitions import table_properties


def translate(statement: Statement) -> Any:
    if not statement.accept("DESCRIBE", "DESC"):
        return None
    statement.accept("TABLE")
    if not statement.accept("EXTENDED", "FORMATTED") or not (name := statement.name()):
        return None
    session = statement.session
    if statement.accept("AS JSON") and not statement.rest:
        return session.createDataFrame([(json.dumps(_as_json(session, name)),)], "json_metadata string")
    return None if statement.rest else _extended(session, name)


def _extended(session: Any, name: list[str]) -> Any:
    frame = folded_names.unfold_listing(names.plain_sql(session, f"DESCRIBE TABLE EXTENDED {names.quoted(name)}"))
    rows = frame.collect()
    if not any(row[0] == "Table Properties" and "flowbench.query" in row[1] for row in rows):
        return frame
    properties = table_properties(session, name)
    rows = [("Type", properties["flowbench.kind"], "") if row[:2] == ("Type", "MANAGED") else row for row in rows]
    added = [("View Text", properties["flowbench.query"], ""), ("Refresh Schedule", "MANUAL", "")]
    return session.createDataFrame([*map(tuple, rows), *added], frame.schema)


def _as_json(session: Any, name: list[str]) -> dict[str, Any]:
    catalog, schema, table = names.full_name(session, name)
    columns = list(map(_column, session.table(names.quoted(name)).schema))
    rows = [tuple(row) for row in _extended(session, name).collect()]
    facts = {row[0]: row[1] for row in rows[len(columns) :]}
    found = {key.lower().replace(" ", "_"): facts.get(key) for key in ("Type", "Provider", "Comment", "View Text")}
    known = {key: value for key, value in found.items() if value}
    return {"table_name": table, "catalog_name": catalog, "schema_name": schema, "columns": columns, **known}


def _column(field: StructField) -> dict[str, Any]:
    comment = {"comment": field.metadata["comment"]} if "comment" in field.metadata else {}
    return {"name": field.name, "type": _type(field.dataType), "nullable": field.nullable, **comment}


def _type(kind: DataType) -> dict[str, Any]:
    match kind:
        case StructType():
            return {"name": "struct", "fields": list(map(_column, kind))}
        case ArrayType():
            return {"name": "array", "element_type": _type(kind.elementType), "element_nullable": kind.containsNull}
        case MapType():
            return {"name": "map", "key_type": _type(kind.keyType), "value_type": _type(kind.valueType)}
        case DecimalType():
            return {"name": "decimal", "precision": kind.precision, "scale": kind.scale}
        case TimestampType():
            return {"name": "timestamp_ltz"}
    return {"name": kind.simpleString()}
