"""Translates Databricks SQL to Spark SQL. A statement that needs no change passes through untouched."""

import functools
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pyspark.errors import AnalysisException, ParseException
from pyspark.sql.connect.catalog import Catalog
from pyspark.sql.connect.session import SparkSession

from flowbench_runtime.spark import creation_lock, folded_names, names, unsupported
from flowbench_runtime.spark.dialect import (
    catalogs,
    copy_into,
    descriptions,
    noted,
    queries,
    refreshed_tables,
    replacing_insert,
    table_definitions,
)
from flowbench_runtime.spark.dialect.statement import Statement, constant
from flowbench_runtime.sql.literals import bind, literal
from flowbench_runtime.sql.syntax import Node, parse, render, split

_FIRST_WORD = re.compile(r"(?:\s|--[^\n]*\n|/\*.*?\*/)*(\w*)", re.DOTALL)
_QUERY_WORDS = frozenset({"SELECT", "WITH", "FROM", "VALUES", "TABLE", "INSERT", "MERGE", "UPDATE", "DELETE", ""})
_LISTING_WORDS = frozenset({"DESC", "DESCRIBE", "SHOW", "EXPLAIN", "VACUUM", "OPTIMIZE"})

#: A handler returns Spark SQL, or the statement's result, or None if it does not handle the statement.
#: Unless it returns None, it must have read the whole statement, so that no clause is silently dropped.
_HANDLERS: tuple[Callable[[Statement], Any], ...] = (
    noted.translate,
    catalogs.translate,
    table_definitions.translate,
    refreshed_tables.translate,
    copy_into.translate,
    descriptions.translate,
    replacing_insert.translate,
)


def install() -> None:
    @functools.wraps(names.plain_sql)
    def sql(session: SparkSession, sqlQuery: str, args: Any = None, **kwargs: Any) -> Any:
        with creation_lock.lock_for_statement(sqlQuery):
            return _run(session, sqlQuery, args, kwargs)

    # These calls are sent as SQL, since only SQL makes the engine auto-create a missing catalog or schema.
    def set_catalog(catalog: Catalog, catalogName: str) -> None:
        names.plain_sql(catalog._sparkSession, f"SET CATALOG {literal(catalogName)}")

    def set_schema(catalog: Catalog, dbName: str) -> None:
        names.plain_sql(catalog._sparkSession, f"USE SCHEMA {names.quoted(names.split(dbName))}")

    Catalog.setCurrentCatalog = set_catalog  # type: ignore[method-assign,assignment]
    Catalog.setCurrentDatabase = set_schema  # type: ignore[method-assign,assignment]
    SparkSession.sql = sql  # type: ignore[method-assign,assignment]


def translate(session: Any, query: str, args: Mapping[str, Any] | Sequence[Any] | None = None) -> Any:
    """Returns SQL for Spark to run, or the result if the statement has already been executed here."""
    # Delta's parser loses the arguments of a statement, so they go into its text.
    if args:
        query = bind(query, args)
    word = _first_word(query)
    is_query = word in _QUERY_WORDS and not (word == "INSERT" and replacing_insert.may_be_one(query))
    is_plain = is_query or table_definitions.is_plain(query)
    if (is_plain and not queries.may_change(query)) or not (nodes := parse(query)):
        return query
    if _is_script(nodes):
        return _translate_script(session, nodes)
    nodes = queries.with_plain_names(nodes, None if is_query else session)
    if (computed := _executed_immediately(Statement(session, nodes))) is not None:
        return translate(session, computed)
    for handler in () if is_query else _HANDLERS:
        statement = Statement(session, nodes)
        if (result := handler(statement)) is not None:
            statement.finish()
            if not isinstance(result, str):
                return result
            nodes = parse(result)
            break
    return render(queries.translate(session, nodes))


def _run(session: SparkSession, query: str, args: Any, frames: Mapping[str, Any]) -> Any:
    translated = translate(session, query, args)
    if not isinstance(translated, str):
        return translated
    try:
        frame = names.plain_sql(session, translated, **frames)
    except AnalysisException as error:
        # A query that Spark could parse failed for an ordinary reason, so it is not checked for unsupported syntax.
        if isinstance(error, ParseException) or _first_word(query) not in _QUERY_WORDS:
            unsupported.raise_for_statement(query)
        raise
    return folded_names.unfold_listing(frame) if _first_word(translated) in _LISTING_WORDS else frame


def _executed_immediately(statement: Statement) -> str | None:
    """Returns the SQL that an EXECUTE IMMEDIATE without INTO or USING runs, or None for any other statement."""
    if statement.accept("EXECUTE IMMEDIATE") and not any(node.word in ("INTO", "USING") for node in statement.rest):
        return constant(statement.session, [Node("group", "", items=statement.rest)])
    return None


def _first_word(query: str) -> str:
    match = _FIRST_WORD.match(query)
    return match[1].upper() if match else ""


def _is_script(nodes: list[Node]) -> bool:
    return nodes[0].word == "BEGIN" or [node.word for node in nodes[1:3]] == [":", "BEGIN"]


def _translate_script(session: Any, nodes: list[Node]) -> str:
    """Translates a BEGIN ... END script. Spark runs it as a whole, so only text rewrites work inside it."""
    statements = []
    for part in split(queries.with_plain_names(nodes, None), ";"):
        start = next((index for index, node in enumerate(part) if node.word in ("CREATE", "USE")), len(part))
        inner = part[start:]
        text = catalogs.use_catalog(Statement(session, inner)) or table_definitions.create_table(
            Statement(session, inner)
        )
        statements.append(render(queries.translate(session, part[:start] + parse(f" {text}") if text else part)))
    script = ";".join(statements)
    return script if nodes[0].word == "BEGIN" else f"BEGIN {script}; END"  # The outer block cannot have a label.
