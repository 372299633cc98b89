"""Finds the tables, schemas and paths that are named in the strings of one task."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from flowbench_runtime.sql.literals import fill_known
from flowbench_runtime.sql.references import references_in
from flowbench_runtime.sql.session import Session, statements_in
from flowbench_runtime.sql.syntax import flattened
from flowbench_runtime.sql.tokens import UNKNOWN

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


#: A kind, a name, and its offset in the text.
Found = tuple[str, str, int]


def answer(parameters: dict[str, str], texts: list[dict[str, str]]) -> list[dict[str, Any]]:
    """Returns each name with the index of its text and its line there. `texts` must be in execution order."""
    finder = _Finder(parameters)
    names = []
    for number, entry in enumerate(texts):
        text = fill_known(entry["text"], parameters)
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
        """Finds the names in a string of unknown role, which may be a three-part name, a path, SQL or none of those."""
        is_vague = text.startswith(UNKNOWN) and text.endswith(UNKNOWN)
        if _THREE_PARTS.fullmatch(text) and not _NO_TABLE.search(text) and not is_vague:
            return self.in_table(text)
        return self.in_sql(text) if _SQL.match(text) else _paths(text)

    def in_sql(self, text: str) -> Iterator[Found]:
        for statement in statements_in(text, self._parameters):
            for node in flattened(statement):
                if node.kind in ("string", "name"):
                    yield from _paths(node.value, node.start)
            if self._session.follow(statement) == "schema":
                yield from _named("schema", [self._session.catalog, self._session.schema], statement[0].start)
            for reference in references_in(statement):
                parts = reference.parts
                is_short_table = (
                    len(parts) == 2 and reference.kind in ("source", "table") and parts[0].upper() != "LIVE"
                )
                if reference.kind == "schema":
                    yield from _named("schema", parts, reference.start)
                elif (len(parts) == 3 or is_short_table) and "/" not in parts[-1]:
                    yield from _named("table", self._session.completed(parts), reference.start)
