"""Finds what SQL writes outside one schema. Unknown and unreadable statements are reported as writes too."""

from collections.abc import Iterator

from flowbench_runtime.sql.session import Session, statements_in
from flowbench_runtime.sql.syntax import flattened
from flowbench_runtime.sql.tokens import UNKNOWN, unclosed_mark
from flowbench_runtime.sql.writes import writes_of


def answer(schema: str, texts: list[str]) -> list[list[dict[str, str]]]:
    """Returns each text's writes, as if all ran in one session. A `kind` is `known`, `unknown` or `unreadable`."""
    session = Session()
    return [[{"kind": kind, "target": target} for kind, target in _outside(schema, text, session)] for text in texts]


def _outside(schema: str, text: str, session: Session) -> Iterator[tuple[str, str]]:
    if mark := unclosed_mark(text):
        yield "unreadable", mark
        return
    for statement in statements_in(text, {}):
        session.follow(statement)
        for write in writes_of(statement):
            parts = session.completed(write.parts, 2 if write.kind == "schema" else 3)
            if not write.parts:
                yield "unknown", " ".join(node.value for node in [*flattened(statement)][:2]).upper()
            elif write.kind == "path" or ".".join(parts[:2]).lower() != schema.lower():
                yield "known", ".".join(write.parts if write.kind == "path" or parts[0] == UNKNOWN else parts)
