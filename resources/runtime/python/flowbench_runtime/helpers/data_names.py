"""The tables, schemas and paths that the texts of one task name."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from flowbench_runtime.helpers.sql_terms import UNKNOWN, Session, Terms, filled, terms_of

_THREE_PARTS = re.compile(rf"(?:(?:[\w{UNKNOWN}-]+|`[^`]+`)(?:\.|\Z)){{3}}(?<!\.)")
# A setting, a class, a host, a file or a version has dots too.
_NO_TABLE = re.compile(
    r"\A(v?\d+|spark|pyspark|org|com|io|java|www|fs|delta|pipelines|cloudFiles)\."
    r"|\.(com|net|org|io|csv|json|jsonl|parquet|txt|gz|zip|py|sql|ya?ml|whl|jar|xlsx?|html)\Z",
    re.IGNORECASE,
)
_PATH = re.compile(
    rf"/Volumes(?:/[\w{UNKNOWN}-]+){{1,3}}|\b(?:s3[an]?|abfss?|wasbs?|adl|gs)://[^\s'\"`,)]+"
    r"|(?:\bdbfs:|(?<![\w/])/dbfs|(?<![\w/:])(?=/mnt/))/(?!Volumes/|databricks-datasets)[^\s'\"`,)]+"
)
_SQL = re.compile(
    r"[\s(]*(--|/\*|(select|with|insert|update|delete|merge|create|drop|alter|truncate|copy|optimize|vacuum)\s)",
    re.IGNORECASE,
)
# After any other keyword, a name of two parts may be a column or a module.
_ONLY_BEFORE_TABLES = {"JOIN", "INTO", "TABLE", "UPDATE", "VIEW", "OVERWRITE", "CLONE", "OPTIMIZE", "VACUUM"}
_BEFORE_TABLES = _ONLY_BEFORE_TABLES | {"FROM", "USING", "EXISTS", "LIKE", "STREAM", "TRUNCATE", "DESCRIBE", "HISTORY"}
_BEFORE_TABLES |= {"DETAIL", "EXTENDED", "RESTORE", "FUNCTION", "VOLUME", "CALL", "TO"}
_CLAUSES = {"SELECT", "FROM", "WHERE", "ON", "BY", "SET", "HAVING", "VALUES", ";"}

#: A kind, a name, and its offset in the text.
Found = tuple[str, str, int]


def answer(parameters: dict[str, str], texts: list[dict[str, str]]) -> list[dict[str, Any]]:
    """`texts` are in the order in which they would run. Each name has the number of its text, and its line in that."""
    finder = _Finder(parameters)
    names = []
    for number, entry in enumerate(texts):
        text = filled(entry["text"], parameters)
        for kind, name, offset in getattr(finder, f"in_{entry['role']}")(text):
            names.append({"kind": kind, "name": name, "text": number, "line": text.count("\n", 0, offset)})
    return names


def _named(kind: str, parts: list[str], offset: int = 0) -> Iterator[Found]:
    if any(part.strip(UNKNOWN) for part in parts):
        yield kind, ".".join(parts).lower(), offset


def _paths(text: str, start: int | None = None) -> Iterator[Found]:
    for match in _PATH.finditer(text):
        yield "path", match[0], match.start() if start is None else start


class _Finder:
    def __init__(self, parameters: Mapping[str, str]) -> None:
        self._parameters = parameters
        self._session = Session()

    def in_checkpoint(self, text: str) -> Iterator[Found]:
        yield "checkpoint", text, 0

    def in_schema(self, text: str) -> Iterator[Found]:
        yield from _named("schema", self._session.completed(text.replace("`", "").split("."), 2))

    def in_table(self, text: str) -> Iterator[Found]:
        name = text.replace("`", "")
        if "/" in name:
            yield from _paths(name)
        elif "." in name and not name.lower().startswith("live."):
            yield from _named("table", self._session.completed(name.split(".")))

    def in_text(self, text: str) -> Iterator[Found]:
        """A name of three parts, a path, SQL, or none of those."""
        is_vague = text.startswith(UNKNOWN) and text.endswith(UNKNOWN)
        if _THREE_PARTS.fullmatch(text) and not _NO_TABLE.search(text) and not is_vague:
            return self.in_table(text)
        return self.in_sql(text) if _SQL.match(text) else _paths(text)

    def in_sql(self, text: str) -> Iterator[Found]:
        terms = terms_of(text, self._parameters)
        clause, is_query = "", False
        for index, term in enumerate(terms):
            is_use = index == 0 or terms.keyword(index - 1) == ";"
            is_use &= index + 3 >= len(terms) or ";" in (terms.keyword(index + 2), terms.keyword(index + 3))
            if "/" in term.text and (term.kind == "text" or len(term.parts) > 1):
                yield from _paths(term.text, term.start)
            elif is_use and self._session.follow(terms, index) and terms.keyword(index + 1) != "CATALOG":
                yield from _named("schema", [self._session.catalog, self._session.schema], term.start)
            elif len(term.parts) > 1:
                yield from self._qualified(terms, index, clause, is_query)
            clause = term.keyword if term.keyword in _CLAUSES else clause
            is_query |= term.keyword in ("SELECT", "DELETE")

    def _qualified(self, terms: Terms, index: int, clause: str, is_query: bool) -> Iterator[Found]:
        term, before, second = terms[index], terms.keyword(index - 1), terms.keyword(index - 2)
        is_schema = before in ("SCHEMA", "DATABASE", "EXISTS")
        is_source = (before, clause) == (",", "FROM") or (second, before) == ("STREAM", "(")
        is_read = is_query and before == "FROM" and second != "DISTINCT" and terms.keyword(index + 1) != ")"
        if len(term.parts) == 3 and (is_source or before in _BEFORE_TABLES):
            yield from _named("table", term.parts, term.start)
        elif len(term.parts) == 2 and is_schema and all(terms.keyword(index - n) != "TABLE" for n in range(1, 5)):
            yield from _named("schema", term.parts, term.start)
        elif (
            len(term.parts) == 2
            and term.parts[0].upper() != "LIVE"
            and (before in _ONLY_BEFORE_TABLES or is_schema or is_read)
        ):
            yield from _named("table", self._session.completed(term.parts), term.start)
