"""Keeps the engine's own names for a sandbox's schemas and files out of errors and listings."""

import functools
import re
from typing import Any

from pyspark.sql.connect.client import core

from flowbench_runtime import missing_input
from flowbench_runtime.spark import unsupported

_DATABASE = re.compile(r"(?:`?spark_catalog`?\.)?(`?)flowbench_(?:s[0-9a-f]{11}|lasting)_([0-9a-f]+)_([0-9a-f]+)\1")
_FILE_SYSTEM = re.compile(r"dbfs://[a-z0-9]+/(?:\.cloud/(\w+)/|(\.disks/\d+/))?")
_OWN_HELPER = re.compile(r"flowbench_(?:[0-9a-f]{32}|csv_records|json_path|tally|tallies)")


def fold(session: Any, catalog: str, schema: str) -> str:
    parts = (name.lower().encode().hex() for name in (catalog, schema))
    return "_".join(["flowbench", session.conf.get("spark.flowbench.sandbox"), *parts])


def unfold(text: str) -> str:
    def schema_name(match: re.Match[str]) -> str:
        return ".".join(match[1] + bytes.fromhex(part).decode() + match[1] for part in (match[2], match[3]))

    def file_system(match: re.Match[str]) -> str:
        return f"{match[1]}://" if match[1] else "file:/" if match[2] else "dbfs:/"

    return _FILE_SYSTEM.sub(file_system, _DATABASE.sub(schema_name, text))


def unfold_listing(frame: Any) -> Any:
    """Returns the result of a DESCRIBE or SHOW with internal names decoded, and Flowbench's helper objects removed."""
    rows = [tuple(row) for row in frame.collect()]
    unfolded = [tuple(unfold(cell) if isinstance(cell, str) else cell for cell in row) for row in rows]
    unfolded = [row for row in unfolded if not any(_OWN_HELPER.fullmatch(str(cell)) for cell in row)]
    return frame if unfolded == rows else frame.sparkSession.createDataFrame(unfolded, frame.schema)


def install() -> None:
    convert = vars(core)["convert_exception"]

    @functools.wraps(convert)
    def convert_unfolded(info: Any, message: str, details: Any, *args: Any, **kwargs: Any) -> Any:
        for cause in details.errors if details else []:
            cause.message = unfold(cause.message)
        unsupported.raise_for_error(message)
        error = convert(info, unfold(message), details, *args, **kwargs)
        missing_input.watch(error, unfold(message))
        return error

    vars(core)["convert_exception"] = convert_unfolded
