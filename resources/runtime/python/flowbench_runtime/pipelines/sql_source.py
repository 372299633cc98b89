"""Reads the statements of a pipeline's SQL file or notebook into datasets and flows."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from flowbench_runtime.errors import NotSupportedLocally
from flowbench_runtime.notes import note
from flowbench_runtime.pipelines import graph as kinds
from flowbench_runtime.pipelines.graph import Changes, Graph, PipelineError, Place, Selection
from flowbench_runtime.spark.dialect import queries
from flowbench_runtime.spark.dialect.dataset_definitions import Definition
from flowbench_runtime.spark.dialect.statement import Statement
from flowbench_runtime.sql.literals import bind
from flowbench_runtime.sql.syntax import Node, find, parse, render, split

_KINDS = {
    "MATERIALIZED VIEW": kinds.MATERIALIZED_VIEW,
    "LIVE TABLE": kinds.MATERIALIZED_VIEW,
    "STREAMING TABLE": kinds.STREAMING_TABLE,
    "STREAMING LIVE TABLE": kinds.STREAMING_TABLE,
    "INCREMENTAL LIVE TABLE": kinds.STREAMING_TABLE,
    "LIVE VIEW": kinds.TEMPORARY_VIEW,
    "STREAMING VIEW": kinds.TEMPORARY_VIEW,
    "STREAMING LIVE VIEW": kinds.TEMPORARY_VIEW,
    "INCREMENTAL LIVE VIEW": kinds.TEMPORARY_VIEW,
    "VIEW": kinds.VIEW,
}
_CDC = ("AUTO CDC", "APPLY CHANGES")
_CDC_CLAUSES = (
    "FROM",
    "KEYS",
    "WHERE",
    "IGNORE NULL UPDATES",
    "APPLY AS DELETE WHEN",
    "APPLY AS TRUNCATE WHEN",
    "SEQUENCE BY",
    "COLUMNS",
    "STORED AS",
    "TRACK HISTORY ON",
)
_ONLY_ON_DATABRICKS = ("SYSTEM SEQUENCE BY", "COLUMNS TO UPDATE", "FROM SNAPSHOT", "REPLACE WHERE", "REPLACE USING")


class SqlSource:
    """Reads one SQL file. A SET or USE applies to the statements below it, and to no other file."""

    def __init__(self, session: Any, graph: Graph, parameters: Mapping[str, str]) -> None:
        self._session = session
        self._graph = graph
        self._parameters = parameters
        self._settings: dict[str, str] = {}
        self._place: Place = ("", 0)

    def read(self, text: str, place: Place) -> None:
        self._place = place
        text = bind(re.sub(r"\$\{([\w.-]+)\}", self._setting, text), self._parameters)
        if not (nodes := parse(text)):
            raise SyntaxError("The brackets of this statement do not match.")
        statement = Statement(self._session, queries.with_plain_names(nodes, None))
        if statement.accept("USE CATALOG", "SET CATALOG") and len(statement.rest) == 1:
            self._graph.home = (statement.rest[0].value.lower(), "default")
        elif statement.accept("USE SCHEMA", "USE DATABASE", "USE"):
            self._graph.home = self._graph.full_name([*statement.name(), ""])[:2]
        elif statement.accept("SET"):
            self._read_setting(statement.rest)
        elif statement.accept("CREATE FLOW"):
            name = statement.name()
            statement.position = (find(statement.nodes, "AS") or 0) + 1
            self._read_flow(statement, name, [])
        elif statement.accept("CREATE OR REFRESH", "CREATE OR REPLACE", "CREATE"):
            self._read_dataset(statement)
        else:
            self._read_flow(statement, [], [])

    def _read_setting(self, nodes: list[Node]) -> None:
        """Records a `SET key = value`. A SET without a value only shows a setting, so it is ignored."""
        if equals := find(nodes, "="):
            key, value = "".join(node.value for node in nodes[:equals]), nodes[equals + 1 :]
            self._settings[key] = value[0].value if len(value) == 1 else render(value).strip()

    def _setting(self, reference: re.Match[str]) -> str:
        value = self._settings.get(reference[1], self._session.conf.get(reference[1], None))
        if value is None:
            message = f"The pipeline's configuration has no {reference[1]}, so {reference[0]} became empty text."
            note("pipeline", reference[1], message)
        return value or ""

    def _read_dataset(self, statement: Statement) -> None:
        is_private = bool(statement.accept("TEMPORARY", "TEMP", "PRIVATE"))
        if not (phrase := statement.accept(*_KINDS)):
            raise _no_definition(statement)
        kind = kinds.TEMPORARY_VIEW if is_private and phrase == "VIEW" else _KINDS[phrase]
        statement.accept("IF NOT EXISTS")
        name, rest = statement.name(), statement.rest
        end = next((index for index, node in enumerate(rest) if node.word in ("AS", "FLOW")), len(rest))
        definition = Definition.read(rest[:end], "".join(name[-1:]))
        dataset = self._graph.add_dataset(name, kind, self._place, definition, is_private=is_private)
        statement.position += end
        if statement.accept("AS"):
            dataset.view_text = render(statement.rest)
            self._add_flow(name, name, self._query(statement.rest))
        elif statement.accept("FLOW"):
            self._read_flow(statement, name, name)

    def _read_flow(self, statement: Statement, name: list[str], target: list[str]) -> None:
        if not (verb := statement.accept("INSERT", *_CDC)) or not (name or verb in _CDC):
            raise _no_definition(statement)
        for phrase in _ONLY_ON_DATABRICKS:
            if find(statement.rest, phrase) is not None:
                raise NotSupportedLocally(f"a flow with {phrase}")
        once = statement.accept("ONCE")
        if statement.accept("INTO"):
            once = statement.accept("ONCE") or once
            target = statement.name()
        if verb == "INSERT":
            if not statement.accept("BY NAME"):
                raise SyntaxError("A flow's INSERT needs BY NAME before its query.")
            self._add_flow(name, target, self._query(statement.rest), once=bool(once))
            return
        clauses = _cdc_clauses(statement.rest)
        query = self._query(parse("SELECT * FROM") + clauses["FROM"])
        self._add_flow(name or target, target, query, once=bool(once), changes=_changes(clauses))

    def _query(self, nodes: list[Node]) -> Callable[[], Any]:
        return lambda: self._session.sql(render(nodes))

    def _add_flow(self, name: list[str], target: list[str], query: Callable[[], Any], **more: Any) -> None:
        self._graph.add_flow(name, target, query, self._place, settings=dict(self._settings), **more)


def _no_definition(statement: Statement) -> PipelineError:
    start = " ".join(node.text for node in statement.nodes[:4] if not node.is_group)
    return PipelineError(
        f"'{start}' has no place in a pipeline, whose SQL can only create materialized views, streaming tables, "
        "views and flows, and SET or USE something."
    )


def _cdc_clauses(nodes: list[Node]) -> dict[str, list[Node]]:
    starts = sorted((at, phrase) for phrase in _CDC_CLAUSES if (at := find(nodes, phrase)) is not None)
    ends = [at for at, _ in starts[1:]] + [len(nodes)]
    clauses = {phrase: nodes[at + len(phrase.split()) : end] for (at, phrase), end in zip(starts, ends, strict=False)}
    for phrase in ("FROM", "KEYS", "SEQUENCE BY"):
        if not clauses.get(phrase):
            raise SyntaxError(f"AUTO CDC needs {phrase}.")
    return clauses


def _changes(clauses: Mapping[str, list[Node]]) -> Changes:
    scd_type = " ".join(node.word for node in clauses.get("STORED AS", [])) or "SCD TYPE 1"
    if scd_type not in ("SCD TYPE 1", "SCD TYPE 2"):
        raise NotSupportedLocally(f"AUTO CDC that is stored as {scd_type}")
    where, deletes, truncates = (
        render(clauses[phrase]) if phrase in clauses else None
        for phrase in ("WHERE", "APPLY AS DELETE WHEN", "APPLY AS TRUNCATE WHEN")
    )
    ignoring = clauses.get("IGNORE NULL UPDATES")
    return Changes(
        _names(clauses["KEYS"]),
        scd_type.endswith("2"),
        f"({render(clauses['SEQUENCE BY'])})",
        where,
        deletes,
        truncates,
        _selection(clauses.get("COLUMNS", [])),
        _selection(clauses.get("TRACK HISTORY ON", [])),
        Selection(only=[]) if ignoring is None else _selection(ignoring[1:]),
    )


def _selection(nodes: list[Node]) -> Selection:
    if not nodes or nodes[0].word == "*":
        return Selection(without=_names(nodes[2:]))
    return Selection(only=_names(nodes))


def _names(nodes: list[Node]) -> list[str]:
    return [entry[-1].value for entry in split(nodes[0].items if nodes and nodes[0].is_group else nodes)]
