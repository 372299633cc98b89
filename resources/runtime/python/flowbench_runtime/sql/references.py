"""Finds the tables and schemas that a statement names, and can put other SQL in place of those that it reads."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from flowbench_runtime.sql.literals import quoted_name
from flowbench_runtime.sql.syntax import Node, Reader, parse


@dataclass(frozen=True)
class Reference:
    #: A `source` is read by a query, and a `function` is called in its place. A `table` or `schema` is what a command
    #: acts on. An `unclear` name is a table when it has three parts, and may otherwise be a column.
    kind: Literal["source", "function", "table", "schema", "unclear"]
    parts: list[str]
    start: int
    is_stream: bool = False
    arguments: list[Node] | None = None  #: Set only for a function.


#: Called for each reference. For a source or a function, it may return SQL to read instead.
Visitor = Callable[[Reference], str | None]

_BEFORE_TABLES = {"INTO", "TABLE", "UPDATE", "VIEW", "OVERWRITE", "CLONE", "OPTIMIZE", "VACUUM"}
_BEFORE_SCHEMAS = {"SCHEMA", "DATABASE", "EXISTS"}
_BEFORE_NAMES = {"FROM", "JOIN", "USING", "LIKE", "STREAM", "TRUNCATE", "DESCRIBE", "HISTORY", "DETAIL", "EXTENDED"}
_BEFORE_NAMES |= {"RESTORE", "FUNCTION", "VOLUME", "CALL", "TO", *_BEFORE_TABLES, *_BEFORE_SCHEMAS}
_QUERY_STARTS = ("SELECT", "WITH", "FROM", "VALUES", "TABLE")
_AFTER_FROM = {"WHERE", "GROUP", "HAVING", "QUALIFY", "WINDOW", "ORDER", "SORT", "CLUSTER", "DISTRIBUTE", "LIMIT"}
_AFTER_FROM |= {"OFFSET", "UNION", "INTERSECT", "EXCEPT", "MINUS", "SELECT", "VIEW", "VALUES"}
_NO_ALIASES = _AFTER_FROM | {"JOIN", "INNER", "LEFT", "RIGHT", "FULL", "CROSS", "NATURAL", "SEMI", "ANTI", "ON"}
_NO_ALIASES |= {"USING", "LATERAL", "PIVOT", "UNPIVOT"}


def with_sources_replaced(nodes: list[Node], visit: Visitor) -> list[Node]:
    return _Walk(visit, frozenset()).through(nodes, starts_with_table=False)


def references_in(nodes: list[Node]) -> list[Reference]:
    found: list[Reference] = []
    with_sources_replaced(nodes, found.append)
    return found


class _Walk:
    def __init__(self, visit: Visitor, local_names: frozenset[str]) -> None:
        self._visit = visit
        self._local_names = local_names  #: The names that a WITH clause has defined.

    def through(self, nodes: list[Node], starts_with_table: bool) -> list[Node]:
        """Visits the references and returns the new nodes. A FROM outside a query, as in `extract`, is ignored."""
        is_query = any(node.word in ("SELECT", "DELETE") for node in nodes) or (
            nodes and nodes[0].word in _QUERY_STARTS
        )
        is_recursive = [node.word for node in nodes[:2]] == ["WITH", "RECURSIVE"]
        result: list[Node] = []
        reader = Reader(nodes)
        table_is_next = is_in_from = starts_with_table
        while reader.position < len(nodes):
            if table_is_next and (source := self._source(reader, takes_alias=is_in_from)):
                result += source
                table_is_next = False
                continue
            before = result[-1].word if result else ""
            if before in _BEFORE_NAMES:
                self._visit_command_target(result, reader.rest)
            if before != "." and reader.accept("LIVE ."):  # As in LIVE.orders.id
                result += [Node(part.kind, part.text) for part in [reader.take("word", "name")] if part]
                continue
            node = nodes[reader.position]
            reader.position += 1
            if node.is_group:
                defined = _name_before(result) if before == "AS" else frozenset()
                known = self._local_names | defined if is_recursive else self._local_names
                holds_tables = table_is_next and before != "LATERAL" and bool(node.items)
                holds_tables = holds_tables and node.items[0].word not in _QUERY_STARTS
                node = replace(node, items=_Walk(self._visit, known).through(node.items, holds_tables))
                self._local_names |= defined
            word = "" if before == "." else node.word
            if word == "JOIN" or (word == "FROM" and is_query and not _ends_is_distinct(result)):
                is_in_from = True
            elif word in _AFTER_FROM:
                is_in_from = False
            table_is_next = (is_in_from and word in ("FROM", "JOIN", ",")) or (
                word == "TABLE" and before in ("", "ALL")
            )
            result.append(node)
        return result

    def _visit_command_target(self, before: list[Node], ahead: list[Node]) -> None:
        """Passes a command's target to the visitor, if `ahead` starts with a dotted name."""
        if len(parts := Reader(ahead).name()) < 2:
            return
        words = [node.word for node in before[-4:]]
        if len(parts) == 2 and words[-1] in _BEFORE_SCHEMAS and "TABLE" not in words:
            self._visit(Reference("schema", parts, ahead[0].start))
        else:
            is_table = words[-1] in _BEFORE_TABLES | _BEFORE_SCHEMAS
            self._visit(Reference("table" if is_table else "unclear", parts, ahead[0].start))

    def _source(self, reader: Reader, takes_alias: bool) -> list[Node]:
        """Consumes a table's name with any STREAM around it. For anything else it consumes nothing and returns []."""
        start = reader.position
        is_stream = bool(reader.accept("STREAM"))
        bracketed = reader.take("group") if is_stream else None
        inner = Reader(bracketed.items) if bracketed else reader
        offset = inner.rest[0].start if inner.rest else 0
        name = inner.name()
        arguments = inner.take("group")
        if arguments and (other := self._visit(Reference("function", name, offset, is_stream, arguments.items))):
            return parse(f" {other}")
        is_name = name and not arguments and not (bracketed and inner.rest)
        if not is_name or reader.nodes[start].word in ("VALUES", "LATERAL"):
            reader.position = start
            return []
        is_local = len(name) == 1 and name[0].lower() in self._local_names
        if is_local or (other := self._visit(Reference("source", name, offset, is_stream))) is None:
            return reader.nodes[start : reader.position]
        after = reader.rest[:1]
        has_alias = after and after[0].kind in ("word", "name") and after[0].word not in _NO_ALIASES
        return parse(f" {other}" if has_alias or not takes_alias else f" {other} AS {quoted_name(name[-1])}")


def _ends_is_distinct(nodes: list[Node]) -> bool:
    return [node.word for node in nodes[-2:]] in (["IS", "DISTINCT"], ["NOT", "DISTINCT"])


def _name_before(nodes: list[Node]) -> frozenset[str]:
    """Returns the name in a trailing `name AS` or `name (columns) AS`, as a set of at most one."""
    return frozenset(node.value.lower() for node in [node for node in nodes[-3:-1] if not node.is_group][-1:])
