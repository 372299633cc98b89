"""Reads SQL ahead of a run, when some of its text is not known yet."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from flowbench_runtime.sql.syntax import Node, Reader, flattened, parse, split, with_identifiers_replaced
from flowbench_runtime.sql.tokens import UNKNOWN


def statements_in(text: str, parameters: Mapping[str, str]) -> Iterator[list[Node]]:
    """Yields the statements, with each IDENTIFIER(...) resolved to a name using the `:name` parameters."""

    def name_for(call: Node, _: object) -> list[str]:
        name, before = "", ""
        for node in flattened(call.items):
            if node.kind == "string":
                name += node.value
            elif node.kind != "sign" and node.word != "CONCAT":
                name += parameters.get(node.value, UNKNOWN) if before == ":" else UNKNOWN
            before = node.word
        return [part or UNKNOWN for part in name.replace("`", "").split(".")]

    return filter(None, split(with_identifiers_replaced(parse(text, is_lenient=True), name_for), ";"))


@dataclass
class Session:
    """Tracks the current catalog and schema, which complete unqualified names."""

    catalog: str = UNKNOWN
    schema: str = UNKNOWN

    def follow(self, statement: Sequence[Node]) -> str:
        """Applies a `USE` or `SET CATALOG`, and returns `catalog` or `schema`. Returns "" for any other statement."""
        reader = Reader(statement)
        is_catalog = bool(reader.accept("SET CATALOG"))
        if not is_catalog and not reader.accept("USE"):
            return ""
        is_catalog |= reader.keyword() == "CATALOG"
        reader.skip("CATALOG SCHEMA DATABASE NAMESPACE")
        text = reader.take("string")
        parts = text.value.split(".") if text else reader.name() or [UNKNOWN]
        self.catalog, self.schema = (parts[0], "default") if is_catalog else self.completed(parts, 2)[:2]
        return "catalog" if is_catalog else "schema"

    def completed(self, parts: Sequence[str], count: int = 3) -> list[str]:
        """Completes a table's name with the current catalog and schema. Pass a `count` of 2 for a schema's name."""
        return [*[self.catalog, self.schema][: max(count - len(parts), 0)], *parts]
