"""Finds the rows that differ between two snapshots of a table."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote, unquote_plus

from pyspark.sql import Window, functions
from pyspark.sql.types import StructType

from flowbench_runtime import places

_SHOWN_ROWS = 200
_KEY_NAME = re.compile(r"(?i)(\A|_)(id|key|sk)\Z")
_FOLDERS = {".tables": "tables", ".cloud": "cloud", ".disks": "disks", "Volumes": "volumes"}


class SnapshotTable:
    """A table in a snapshot that was restored at the DBFS path `root`."""

    def __init__(self, root: str, name: str, count: int | None = None) -> None:
        self._count = count
        catalog = places.sandbox_folder("dbfs" + root, "catalog")
        entries = {
            ".".join(map(unquote_plus, file.relative_to(catalog).with_suffix("").parts)): file
            for file in catalog.glob("*/*/*.table")
        }
        self._entry = json.loads(entries[name].read_bytes())
        self._path = f"{root}/{_below_data(self._entry['location'])}"
        self._folder = places.sandbox_folder("dbfs" + self._path)

    def files(self) -> dict[Path, int]:
        """Returns each file's inode. Files that a re-run reused are hard links, and so have the same inode."""
        found = (file for file in self._folder.rglob("*") if file.is_file())
        return {file.relative_to(self._folder): file.stat().st_ino for file in found}

    def read(self, spark: Any) -> Any:
        reader = spark.read.format(self._entry["provider"])
        if self._entry["provider"].lower() == "delta":
            return reader.load(self._path)
        options = {key: value for key, value in self._entry["options"].items() if key != "path"}
        schema = StructType.fromJson(json.loads(self._entry["schema"]))
        frame = reader.schema(schema).options(**options).load(self._path)
        # Without a Delta log, only the row count can reveal a missing file.
        if self._count is not None and frame.count() != self._count:
            raise FileNotFoundError("Some of its files were not kept, as happens when they hold a secret.")
        return frame


class SnapshotPath:
    """Data in a restored snapshot that was written by path. `place` and `files` are relative to the data folder."""

    def __init__(self, root: str, format: str, place: str, files: list[str]) -> None:
        self._format = format
        self._path = f"{root}/{place}"
        self._files = [re.sub(r"[][{}*?\\]", r"\\\g<0>", f"{root}/{file}") for file in files]  # Spark takes patterns.

    def files(self) -> dict[Path, int]:
        """Returns no inodes, since the caller already knows that the files differ."""
        return {}

    def read(self, spark: Any) -> Any:
        if self._format == "delta":
            return spark.read.format("delta").load(self._path)
        options = {"mergeSchema": "true"} | ({} if self._files == [self._path] else {"basePath": self._path})
        return spark.read.format(self._format).options(**options).load(self._files)


Kept = SnapshotTable | SnapshotPath


def summary_of(frame: Any) -> dict[str, object]:
    columns = [[field.name, field.dataType.simpleString()] for field in frame.schema]
    return {"count": frame.count(), "columns": columns}


@dataclass(frozen=True)
class Changes:
    counts: dict[str, int]
    rows: Any


def changes(spark: Any, before: Kept, after: Kept, columns: list[str], key: list[str] | None) -> Changes | None:
    """Returns None if the rows are equal."""
    if (files := before.files()) and files == after.files():
        return None
    return changes_between(before.read(spark), after.read(spark), columns, key)


def changes_between(before: Any, after: Any, columns: list[str], key: list[str] | None) -> Changes | None:
    """Compares rows as multisets. A removed and an added row with one `key` are one change; None guesses the key."""
    cells = [f"c{index}" for index in range(len(columns))]
    signed = _as_text(before, columns, -1).union(_as_text(after, columns, 1))
    balance = signed.groupBy(*cells).agg(functions.sum("sign").alias("n")).where("n != 0").localCheckpoint()
    if balance.isEmpty():
        return None
    copies = balance.selectExpr(*cells, "n > 0 AS came", "explode(sequence(1, abs(n))) AS copy")
    keys = [cells[columns.index(name)] for name in (_guessed_key(signed, columns) if key is None else key)]
    if keys:
        numbered = copies.withColumn(
            "copy", functions.row_number().over(Window.partitionBy(*keys, "came").orderBy(*cells))
        )
        is_paired = functions.count("*").over(Window.partitionBy(*keys, "copy")) == 2
        copies = numbered.withColumn("paired", is_paired)
    kind = "CASE WHEN paired THEN if(came, 'is', 'was') ELSE if(came, 'added', 'removed') END"
    marked = (copies if keys else copies.withColumn("paired", functions.lit(False))).selectExpr("*", f"{kind} AS kind")
    counts = dict(marked.groupBy("kind").count().collect())
    rows = marked.orderBy(*(keys or cells), "copy", "came").limit(_SHOWN_ROWS).select("kind", *cells)
    named = {"added": counts.get("added", 0), "removed": counts.get("removed", 0), "changed": counts.get("is", 0)}
    # The rows are computed here, so that several tables can be compared at once.
    return Changes(named, rows.toDF("change", *columns).localCheckpoint())


def _guessed_key(signed: Any, columns: list[str]) -> list[str]:
    """Returns the first likely columns whose values repeat on neither side, or no columns."""
    likely = [[name] for name in columns if _KEY_NAME.search(name)][:3] + [columns[:size] for size in (1, 2, 3)]
    likely = [key for key in likely if len(key) < len(columns)]
    tests = (f"count(DISTINCT sign, struct({', '.join(f'c{columns.index(name)}' for name in key)}))" for key in likely)
    total, *counts = signed.selectExpr("count(*)", *tests).collect()[0]
    return next((key for key, count in zip(likely, counts, strict=True) if count == total), [])


def _as_text(frame: Any, columns: list[str], sign: int) -> Any:
    """Casts the columns to strings, which compare across types and collations, and for maps and variants too."""
    cells = []
    for index, name in enumerate(columns):
        column = functions.col("`" + name.replace("`", "``") + "`")
        text = _text_of(_ordered(column, frame.schema[name].dataType), frame.schema[name].dataType.typeName())
        cells.append(functions.collate(text, "UTF8_BINARY").alias(f"c{index}"))
    return frame.select(*cells, functions.lit(sign).alias("sign"))


def _ordered(column: Any, data_type: Any) -> Any:
    """Sorts every map in the column by key, so that the order of entries does not affect a comparison."""
    match data_type.typeName():
        case "map":
            keys = functions.array_sort(functions.map_keys(column))
            values = functions.transform(keys, lambda key: _ordered(column[key], data_type.valueType))
            return functions.map_from_arrays(keys, values)
        case "array":
            return functions.transform(column, lambda item: _ordered(item, data_type.elementType))
        case "struct":
            fields = (_ordered(column[field.name], field.dataType).alias(field.name) for field in data_type)
            return functions.when(column.isNotNull(), functions.struct(*fields))
    return column


def _text_of(column: Any, type_name: str) -> Any:
    if type_name in ("array", "map", "struct", "variant"):
        exact = "yyyy-MM-dd'T'HH:mm:ss.SSSSSS"
        return functions.to_json(column, {"timestampFormat": exact + "XXX", "timestampNTZFormat": exact})
    return functions.hex(column) if type_name == "binary" else column.cast("string")


def _below_data(location: str) -> str:
    """Converts a table's location to a path relative to the sandbox's data folder."""
    scheme, host, path = re.match(r"(?:(\w+):)?(?://([^/]*))?/?(.*)", unquote(location)).groups()  # type: ignore[union-attr]
    if scheme not in (None, "dbfs"):
        return f"cloud/{scheme}/{host}/{path}"
    first, _, rest = path.partition("/")
    return f"{_FOLDERS[first]}/{rest}" if first in _FOLDERS else f"dbfs/{path}"
