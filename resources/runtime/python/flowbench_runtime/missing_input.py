"""Finds in an error the table or file that a scenario could give."""

import re
from collections.abc import Callable

from flowbench_runtime.channel import Message

_NAME = r"((?:`(?:[^`]|``)+`\.?)+)"
_TABLES = (
    rf"The table or view {_NAME} cannot be found",
    rf"Delta table {_NAME} doesn't exist",
    rf"{_NAME} is not a Delta table",
)
_FILES = (
    r"Path does not exist: (.+?)\. SQLSTATE",
    r"(\w+://\S+) is in cloud storage",
    r"No such file or directory:? '?([^'\n]+)",
    r"the input path `(.+?)` is empty",
)
_GIVABLE = re.compile(r"dbfs:/|/Volumes/|/dbfs/|/databricks-datasets/|/mnt/|/FileStore/|\w+://")


def find(message: str, full_name: Callable[[str], str]) -> Message | None:
    for pattern in _TABLES:
        if (match := re.search(pattern, message)) and "/" not in match[1]:
            return {"kind": "table", "name": full_name(match[1])}
    for pattern in _FILES:
        if (match := re.search(pattern, message)) and _GIVABLE.match(match[1]):
            path = match[1].removeprefix("dbfs:").removeprefix("/dbfs")
            return {"kind": "file", "name": path if path.startswith("/Volumes/") or "://" in path else f"dbfs:{path}"}
    return None
