"""Runs the statements of a SQL file or cell."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from flowbench_runtime.context import Context
from flowbench_runtime.sql.literals import bind_braces, quoted_name, substitute_widgets
from flowbench_runtime.sql.tokens import split_statements

_CREATE_WIDGET = re.compile(
    r"""CREATE\s+WIDGET\s+\w+\s+`?([^\s`]+)`?\s+DEFAULT\s+(['"])((?:\\.|(?!\2).)*)\2""", re.IGNORECASE | re.DOTALL
)
_REMOVE_WIDGET = re.compile(r"REMOVE\s+WIDGET\s+`?([^\s`]+)`?", re.IGNORECASE)


def run_statements(context: Context, text: str, file: str, lines: Sequence[int]) -> Iterator[tuple[Any, bool]]:
    """Yields each statement's frame, and whether it has a result. `lines` maps the text's lines to the file's."""
    widgets = context.dbutils.widgets
    in_notebook = context.request["kind"] == "notebook"
    for statement in split_statements(text):
        context.errors.place = (file, lines[statement.line])
        if in_notebook and (match := _CREATE_WIDGET.match(statement.text)):
            widgets.text(match[1], re.sub(r"\\(.)", r"\1", match[3]))
        elif in_notebook and (match := _REMOVE_WIDGET.fullmatch(statement.text)):
            widgets.remove(match[1])
        else:
            values = widgets.getAll()
            substitute = substitute_widgets if in_notebook else bind_braces
            frame = context.spark.sql(substitute(statement.text, values), values)
            yield frame, bool(frame.columns)


def run_saved(context: Context, query: Mapping[str, Any], text: str) -> Iterator[tuple[Any, bool]]:
    """Like `run_statements`, for the text of a saved query or an alert, in its own catalog and schema."""
    use_defaults(context, query)
    return run_statements(context, text, "", range(1, text.count("\n") + 2))


def use_defaults(context: Context, query: Mapping[str, Any]) -> None:
    for part in ("catalog", "schema"):
        if query.get(part):
            context.spark.sql(f"USE {part} {quoted_name(query[part])}")
