"""Finds the tables that a query reads, and leads those of the pipeline to where they are."""

from collections.abc import Callable

from flowbench_runtime import sql_text
from flowbench_runtime.spark.dialect.syntax import Node, Statement, parse, render, split

#: Takes a name and whether it is read as a stream. Gives the SQL to read in its place, or None to leave it.
Lead = Callable[[list[str], bool], str | None]

_QUERY_STARTS = ("SELECT", "WITH", "FROM", "VALUES", "TABLE")
_AFTER_FROM = {"WHERE", "GROUP", "HAVING", "QUALIFY", "WINDOW", "ORDER", "SORT", "CLUSTER", "DISTRIBUTE", "LIMIT"}
_AFTER_FROM |= {"OFFSET", "UNION", "INTERSECT", "EXCEPT", "MINUS", "SELECT", "VIEW", "VALUES"}
_NO_ALIASES = _AFTER_FROM | {"JOIN", "INNER", "LEFT", "RIGHT", "FULL", "CROSS", "NATURAL", "SEMI", "ANTI", "ON"}
_NO_ALIASES |= {"USING", "LATERAL", "PIVOT", "UNPIVOT"}


def with_sources_led(nodes: list[Node], lead: Lead) -> list[Node]:
    return _Walk(lead, frozenset()).through(nodes, starts_with_table=False)


class _Walk:
    def __init__(self, lead: Lead, local_names: frozenset[str]) -> None:
        self._lead = lead
        self._local_names = local_names  #: Those that a WITH has defined.

    def through(self, nodes: list[Node], starts_with_table: bool) -> list[Node]:
        """`extract(day FROM at)` has a FROM too, so that word counts only in a query."""
        is_query = any(node.word == "SELECT" for node in nodes) or (nodes and nodes[0].word in _QUERY_STARTS)
        is_recursive = [node.word for node in nodes[:2]] == ["WITH", "RECURSIVE"]
        result: list[Node] = []
        reader = Statement(None, nodes)
        table_is_next = is_in_from = starts_with_table
        while reader.position < len(nodes):
            if table_is_next and (source := self._source(reader, takes_alias=is_in_from)):
                result += source
                table_is_next = False
                continue
            before = result[-1].word if result else ""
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
                node = Node("group", node.text, node.lead, _Walk(self._lead, known).through(node.items, holds_tables))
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

    def _source(self, reader: Statement, takes_alias: bool) -> list[Node]:
        """Takes a table's name, with any STREAM around it. Takes nothing of anything else."""
        start = reader.position
        is_stream = bool(reader.accept("STREAM"))
        bracketed = reader.take("group") if is_stream else None
        inner = Statement(None, bracketed.items) if bracketed else reader
        name = inner.name()
        arguments = inner.take("group")
        if arguments and [part.lower() for part in name] == ["cloud_files"]:
            return _as_read_files(arguments.items)
        is_name = name and not arguments and not (bracketed and inner.rest)
        if not is_name or reader.nodes[start].word in ("VALUES", "LATERAL"):
            reader.position = start
            return []
        is_local = len(name) == 1 and name[0].lower() in self._local_names
        if is_local or (led := self._lead(name, is_stream)) is None:
            return reader.nodes[start : reader.position]
        after = reader.rest[:1]
        has_alias = after and after[0].kind in ("word", "name") and after[0].word not in _NO_ALIASES
        return parse(f" {led}" if has_alias or not takes_alias else f" {led} AS {sql_text.quoted_name(name[-1])}")


def _ends_is_distinct(nodes: list[Node]) -> bool:
    return [node.word for node in nodes[-2:]] in (["IS", "DISTINCT"], ["NOT", "DISTINCT"])


def _name_before(nodes: list[Node]) -> frozenset[str]:
    """That of `name AS`, or of `name (columns) AS`, at the end of `nodes`."""
    return frozenset(node.value.lower() for node in [node for node in nodes[-3:-1] if not node.is_group][-1:])


def _as_read_files(arguments: list[Node]) -> list[Node]:
    """`cloud_files(path, format, map(...))` is the older way to say it."""
    path, kind, *more = split(arguments)
    pairs = split(more[0][1].items) if more else []
    options = {"infercolumntypes": "'false'"}
    for key, value in zip(pairs[::2], pairs[1::2], strict=True):
        options[key[0].value.lower().removeprefix("cloudfiles.")] = render(value)
    listed = "".join(f", {sql_text.quoted_name(key)} => {value}" for key, value in options.items())
    return parse(f" STREAM read_files({render(path)}, format => {render(kind)}{listed})")
