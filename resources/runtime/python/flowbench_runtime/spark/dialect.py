"""The one step from Databricks SQL to Spark's. A statement that needs nothing passes through untouched."""

import functools
import os
import re
from collections.abc import Mapping, Sequence
from typing import Any

from pyspark.sql.connect.catalog import Catalog
from pyspark.sql.connect.session import SparkSession

from flowbench_runtime import sql_text
from flowbench_runtime.spark import folded_names

_NAME = r"(?P<name>IDENTIFIER\s*\(.*?\)(?=\s|$)|(?:`(?:[^`]|``)+`|\w+|\.)+)"
_USE_CATALOG = re.compile(rf"(?:USE|SET) CATALOG (?:{_NAME}|(?P<text>'[^']*'|\"[^\"]*\"))", re.I | re.S)
_CREATE_CATALOG = re.compile(rf"CREATE CATALOG (?:IF NOT EXISTS )?{_NAME}", re.I | re.S)
_CREATE_VOLUME = re.compile(rf"CREATE VOLUME (?:IF NOT EXISTS )?{_NAME}", re.I | re.S)
_LISTING = re.compile(r"(DESC|DESCRIBE|SHOW|EXPLAIN)\b", re.I)
# The engine's catalog takes the creation of this schema for that of its catalog.
_CATALOG_MARK = "flowbench creates this catalog"

_spark_sql = SparkSession.sql


def install() -> None:
    @functools.wraps(_spark_sql)
    def sql(session: SparkSession, sqlQuery: str, args: Any = None, **kwargs: Any) -> Any:
        return run(session, sqlQuery, args, kwargs)

    # Only a statement makes the engine supply a catalog or schema that is missing.
    def set_catalog(catalog: Catalog, catalogName: str) -> None:
        _spark_sql(catalog._sparkSession, f"SET CATALOG {sql_text.literal(catalogName)}")

    def set_schema(catalog: Catalog, dbName: str) -> None:
        name = ".".join(map(sql_text.quoted_name, _name_parts(catalog._sparkSession, dbName)))
        _spark_sql(catalog._sparkSession, f"USE SCHEMA {name}")

    Catalog.setCurrentCatalog = set_catalog  # type: ignore[method-assign,assignment]
    Catalog.setCurrentDatabase = set_schema  # type: ignore[method-assign,assignment]
    SparkSession.sql = sql  # type: ignore[method-assign,assignment]


def run(session: SparkSession, query: str, args: Mapping[str, Any] | Sequence[Any] | None, frames: Any) -> Any:
    # Delta's parser loses the arguments of a statement, so they go into its text.
    if args:
        query = sql_text.bind(query, args)
    statement = sql_text.without_comments(query).rstrip("; ")
    if match := _USE_CATALOG.fullmatch(statement):
        name = match["text"][1:-1] if match["text"] else _name_parts(session, match["name"])[0]
        query = f"SET CATALOG {sql_text.literal(name)}"
    elif match := _CREATE_CATALOG.match(statement):
        parts = [_name_parts(session, match["name"])[0], _CATALOG_MARK]
        query = "CREATE SCHEMA " + ".".join(map(sql_text.quoted_name, parts))
    elif match := _CREATE_VOLUME.match(statement):
        _create_volume(full_name_parts(session, match["name"]))
        return session.range(0).select()
    frame = _spark_sql(session, query, **frames)
    return folded_names.unfold_listing(frame) if _LISTING.match(statement) else frame


def _name_parts(session: SparkSession, name: str) -> list[str]:
    if name.upper().startswith("IDENTIFIER") and name.endswith(")"):
        name = _spark_sql(session, f"SELECT {name[len('IDENTIFIER') :]}").collect()[0][0]
    return [quoted.replace("``", "`") or plain for quoted, plain in re.findall(r"`((?:[^`]|``)+)`|([^.`]+)", name)]


def full_name_parts(session: SparkSession, name: str) -> list[str]:
    """Completes a name with the current catalog and schema."""
    parts = _name_parts(session, name)
    if len(parts) >= 3:
        return parts
    current = _spark_sql(session, "SELECT current_catalog(), current_schema()").collect()[0]
    return [*current[: 3 - len(parts)], *parts]


def _create_volume(parts: list[str]) -> None:
    if len(parts) != 3 or any(re.search(r"[./ ]", part) for part in parts):
        raise ValueError(f"{'.'.join(parts)} is no name for a volume.")
    os.makedirs(os.path.join("/Volumes", *parts), exist_ok=True)
    # This tells the workspace that the volume was made, not assumed.
    os.makedirs(os.path.join(os.environ["FLOWBENCH_SANDBOX_DATA"], "created-volumes", ".".join(parts)), exist_ok=True)
