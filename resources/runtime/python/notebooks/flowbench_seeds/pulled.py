"""Reads what `flowbench pull` saves: JSON Lines, of which the first holds the table's schema."""

import json
from pathlib import Path
from typing import Any

from flowbench_seeds import SeedError

_VERSION = 1


def take_schema(path: str) -> str | None:
    """Removes the schema line from a pulled file and returns the schema. Returns None for any other file."""
    with open(path, "rb") as file:
        head = file.readline()
        if not head.startswith(b'{"flowbench_pull":'):
            return None
        rows = file.read()
    try:
        fields = json.loads(head)
        if fields["flowbench_pull"] != _VERSION:
            raise SeedError("Another version of Flowbench pulled this file. Pull the table again.", 1)
        schema = str(fields["schema"])
    except (ValueError, KeyError):
        raise SeedError("This does not hold the table's schema. Pull the table again.", 1) from None
    for line, row in enumerate(rows.split(b"\n"), 2):
        try:
            if row.strip() and not isinstance(json.loads(row), dict):
                raise SeedError("Each row must be an object of column names and values.", line)
        except ValueError as error:
            raise SeedError(f"This is not JSON: {getattr(error, 'msg', error)}.", line) from None
    Path(path).write_bytes(rows)
    return schema


def read(spark: Any, path: str, schema: str) -> Any:
    from pyspark.sql import functions, types

    wanted = spark.createDataFrame([], schema).schema
    written = types.StructType.fromJson(_with_text_keys(wanted.jsonValue()))
    frame = spark.read.load(path, "json", written, mode="FAILFAST")
    names = ("`{}`".format(name.replace("`", "``")) for name in wanted.names)
    return frame.select(
        *(functions.col(name).cast(field.dataType).alias(field.name) for name, field in zip(names, wanted, strict=True))
    )


def _with_text_keys(node: Any) -> Any:
    """Returns a type's JSON with every map key type set to string, the only key type that JSON has."""
    if isinstance(node, list):
        return [_with_text_keys(item) for item in node]
    if isinstance(node, dict):
        return {key: "string" if key == "keyType" else _with_text_keys(value) for key, value in node.items()}
    return node
