"""What a statement creates, changes or removes."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, takewhile
from typing import Literal

from flowbench_runtime.sql.syntax import Node, Reader, find, flattened

_DEFINITIONS = ("CREATE", "REPLACE", "ALTER", "DROP", "COMMENT")
_CHANGES = ("INSERT", "UPDATE", "DELETE", "MERGE")
_UPKEEP = ("TRUNCATE", "COPY", "OPTIMIZE", "VACUUM", "ANALYZE", "RESTORE", "REFRESH")
_QUERIES = ("SELECT", "VALUES", "TABLE", "SHOW", "DESCRIBE", "DESC", "EXPLAIN", "LIST")
_OF_SESSION = ("SET", "RESET", "DECLARE", "CACHE", "UNCACHE", "USE")
_KINDS: dict[str, Literal["table", "schema", "other"]] = {"TABLE": "table", "VIEW": "table", "SCHEMA": "schema"}
_KINDS |= {"DATABASE": "schema", "FUNCTION": "other", "VOLUME": "other"}


@dataclass(frozen=True)
class Write:
    #: `other` is a function or a volume. `unknown` is a statement whose effect cannot be determined.
    kind: Literal["table", "schema", "other", "path", "unknown"]
    parts: list[str]  #: The name's parts as written, or empty if it cannot be read. A path is one part.
    start: int = 0


def writes_of(statement: list[Node]) -> Iterator[Write]:
    first = statement[0].word
    if first in ("WITH", "FROM"):
        # The writes come after a WITH clause, or after the FROM of a multi-table insert.
        for index, (before, node) in enumerate(pairwise(statement), 1):
            if node.word in _CHANGES and before.word not in ("THEN", "."):
                yield _changed(Reader(statement[index + 1 :]))
    elif first in _DEFINITIONS:
        yield from _defined(Reader(statement[1:]))
    elif first in _CHANGES + _UPKEEP:
        yield _changed(Reader(statement[1:]))
    elif first not in _QUERIES + _OF_SESSION and not statement[0].is_group:
        yield Write("unknown", [])


def _named(reader: Reader, kind: Literal["table", "schema", "other"]) -> Write:
    start = reader.rest[0].start if reader.rest else 0
    parts = reader.name()
    return Write(kind, parts, start)


def _changed(reader: Reader) -> Write:
    reader.skip("INTO OVERWRITE FROM TABLE WITH SCHEMA EVOLUTION MATERIALIZED VIEW STREAMING")
    is_no_table = reader.keyword() in ("DIRECTORY", "LOCAL", "TABLES", "FOREIGN")
    return Write("unknown", []) if is_no_table else _named(reader, "table")


def _defined(reader: Reader) -> Iterator[Write]:
    reader.skip("OR REPLACE REFRESH MATERIALIZED STREAMING INCREMENTAL LIVE PRIVATE EXTERNAL GLOBAL ON")
    if reader.accept("TEMP", "TEMPORARY"):
        return
    if not (kind := reader.accept(*_KINDS)):
        yield Write("unknown", [])
        return
    reader.skip("IF NOT EXISTS")
    yield _named(reader, _KINDS[kind])
    if (at := find(reader.rest, "RENAME TO")) is not None:
        yield _named(Reader(reader.rest[at + 2 :]), _KINDS[kind])
    clauses = takewhile(lambda node: node.word != "SELECT", flattened(reader.rest))
    for key, value in pairwise(node for node in clauses if node.word != "="):
        if key.value.upper() in ("LOCATION", "PATH") and value.kind == "string":
            yield Write("path", [value.value], value.start)
