"""Runs a request of the SQL Statement Execution API. The task's output is its result, as JSON."""

import json
import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from flowbench_runtime import sql_runner, tables
from flowbench_runtime.channel import Message
from flowbench_runtime.context import Context
from flowbench_runtime.errors import NotebookExit
from flowbench_runtime.spark.folded_names import unfold
from flowbench_runtime.sql.literals import SIMPLE_TYPE, Typed
from flowbench_runtime.sql.tokens import split_statements

_MOST_ROWS = 1_000_000
_MOST_BYTES = 25 << 20
_CHUNK_BYTES = 1 << 20
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))


def run(context: Context) -> None:
    request = context.request["subject"]
    texts = [_only_statement(text) for text in request["statements"]]
    arguments = {name: _argument(parameter) for name, parameter in request["parameters"].items()}
    sql_runner.use_defaults(context, request)
    frames = [context.spark.sql(text, arguments) for text in texts]
    raise NotebookExit(_ENCODER.encode(_result(frames[-1], request)))


def _only_statement(text: str) -> str:
    if (count := len(statements := split_statements(text))) != 1:
        raise ValueError(f"[PARSE_SYNTAX_ERROR] A request takes one statement, and this has {count}. SQLSTATE: 42601")
    return "\n" * statements[0].line + statements[0].text  # So that errors name the right line.


def _argument(parameter: Mapping[str, Any]) -> object:
    value, kind = parameter.get("value"), parameter.get("type") or "STRING"
    if not isinstance(kind, str) or not SIMPLE_TYPE.fullmatch(kind):
        raise ValueError(f"The parameter {parameter.get('name')} has the type {kind}, and only simple types are taken.")
    # Strings stay uncast, since SQL accepts no cast where it requires a literal, as after COMMENT.
    return value if isinstance(value, str) and kind.upper() == "STRING" else Typed(value, kind)


def _result(frame: Any, request: Message) -> Message:
    schema = frame.schema.jsonValue()
    for field in schema["fields"]:
        field["name"] = unfold(field["name"])
    row_limit, byte_limit = request.get("row_limit", math.inf), request.get("byte_limit", math.inf)
    found = tables.text_frame(frame, min(row_limit, _MOST_ROWS) + 1).toLocalIterator() if schema["fields"] else ()
    rows: list[bytes] = []
    size = 0
    truncated = False
    for row in found:
        text = _ENCODER.encode(row).encode(errors="replace")
        size += len(text)
        if truncated := len(rows) == row_limit or size > byte_limit:
            break
        if len(rows) == _MOST_ROWS or size > _MOST_BYTES:
            raise ValueError("An inline result has at most 25 MiB and 1,000,000 rows. Set row_limit or byte_limit.")
        rows.append(text)
    chunks = [{"row_count": len(chunk), "rows": f"[{b','.join(chunk).decode()}]"} for chunk in _in_chunks(rows)]
    return {"schema": schema, "chunks": chunks, "truncated": truncated}


def _in_chunks(rows: Iterable[bytes]) -> Iterator[list[bytes]]:
    chunk: list[bytes] = []
    size = 0
    for row in rows:
        chunk.append(row)
        size += len(row)
        if size >= _CHUNK_BYTES:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk
