"""What SQL changes outside one schema. A statement of an unknown kind, or one that cannot be read, counts too."""

from collections.abc import Iterator
from typing import Any

from flowbench_runtime.helpers.sql_terms import UNKNOWN, Session, Terms, statements_in, terms_of

_DEFINITIONS = ("CREATE", "REPLACE", "ALTER", "DROP", "COMMENT")
_CHANGES = ("INSERT", "UPDATE", "DELETE", "MERGE")
_UPKEEP = ("TRUNCATE", "COPY", "OPTIMIZE", "VACUUM", "ANALYZE", "RESTORE", "REFRESH")
_QUERIES = ("SELECT", "VALUES", "TABLE", "(", "SHOW", "DESCRIBE", "DESC", "EXPLAIN", "LIST")
_OF_SESSION = ("SET", "RESET", "DECLARE", "CACHE", "UNCACHE")

Write = dict[str, str]


def answer(schema: str, texts: list[str]) -> list[list[Write]]:
    """For each of the texts, which run in one session. A write's `kind` is `known`, `unknown` or `unreadable`."""
    session = Session()
    answers = []
    for text in texts:
        terms = terms_of(text)
        writes = [
            write
            for statement in statements_in(terms)
            if not session.follow(statement)
            for write in _Statement(statement, schema, session).writes()
        ]
        unreadable = next(({"kind": "unreadable", "target": t.text} for t in terms if t.kind == "unreadable"), None)
        answers.append([unreadable] if unreadable else writes)
    return answers


class _Statement:
    def __init__(self, terms: Terms, schema: str, session: Session) -> None:
        self._terms = terms
        self._schema = schema
        self._session = session

    def writes(self) -> Iterator[Write]:
        first = self._terms.keyword(0)
        if first in ("WITH", "FROM"):
            yield from self._inner_changes()
        elif first in _DEFINITIONS:
            yield from self._definition()
        elif first in _CHANGES + _UPKEEP:
            yield from self._change(0)
        elif first not in _QUERIES + _OF_SESSION:
            yield self._unknown()

    def _unknown(self) -> Write:
        return {"kind": "unknown", "target": " ".join(term.text for term in self._terms[:2]).upper()}

    def _target(self, index: int, count: int = 3) -> Iterator[Write]:
        name: Any = self._terms.at(index)
        parts = self._session.completed(name.parts, count)
        if name.kind != "name":
            yield self._unknown()
        elif ".".join(parts[:2]).lower() != self._schema.lower():
            yield {"kind": "known", "target": name.text if parts[0] == UNKNOWN else ".".join(parts)}

    def _change(self, verb: int) -> Iterator[Write]:
        index = self._terms.after(
            verb + 1, "INTO OVERWRITE FROM TABLE WITH SCHEMA EVOLUTION MATERIALIZED VIEW STREAMING"
        )
        if self._terms.keyword(index) in ("DIRECTORY", "LOCAL", "TABLES", "FOREIGN"):
            yield self._unknown()
        else:
            yield from self._target(index)

    def _inner_changes(self) -> Iterator[Write]:
        """After a query's common tables, or after the source of several inserts."""
        depth = 0
        for index, term in enumerate(self._terms):
            depth += (term.keyword == "(") - (term.keyword == ")")
            if depth == 0 and term.keyword in _CHANGES and self._terms.keyword(index - 1) != "THEN":
                yield from self._change(index)

    def _definition(self) -> Iterator[Write]:
        terms = self._terms
        index = terms.after(1, "OR REPLACE REFRESH MATERIALIZED STREAMING EXTERNAL GLOBAL ON")
        kind = terms.keyword(index)
        if kind in ("TEMP", "TEMPORARY"):
            return
        if kind not in ("SCHEMA", "DATABASE", "TABLE", "VIEW", "FUNCTION", "VOLUME"):
            yield self._unknown()
            return
        index = terms.after(index + 1, "IF NOT EXISTS")
        yield from self._target(index, 2 if kind in ("SCHEMA", "DATABASE") else 3)
        while (index := index + 1) < len(terms) and terms.keyword(index) != "SELECT":
            path = terms.at(index + 1 + (terms.keyword(index + 1) == "="))
            if (terms.keyword(index), terms.keyword(index + 1)) == ("RENAME", "TO"):
                yield from self._target(index + 2)
            elif terms[index].text.upper() in ("LOCATION", "PATH") and path.kind == "text":
                yield {"kind": "known", "target": path.text}
