"""Turns what a task displays into rows of text, as the platform shows them, or into a picture."""

import io
import itertools
import sys
import uuid
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from flowbench_runtime.notes import note
from flowbench_runtime.protocol import Table

ROW_LIMIT = 1000
_BYTE_LIMIT = 5_000_000
#: A notebook computes no more of a result than it could show, so a frame without end can be displayed.
_MOST_DISPLAYED_ROWS = 100_000

_PANDAS_TYPES = {"i": "bigint", "u": "bigint", "f": "double", "b": "boolean", "M": "timestamp"}


def table_of(value: object) -> Table | None:
    """The table that shows `value`, if it is a frame or a list of records."""
    if _is_instance(value, "pyspark.pandas", "DataFrame"):
        return spark_table(value.to_spark())  # type: ignore[attr-defined]
    if _is_instance(value, "pyspark.sql", "DataFrame"):
        return spark_table(value)
    if _is_instance(value, "pandas", "DataFrame"):
        return _pandas_table(value)
    if _is_instance(value, "pandas", "Series"):
        return _pandas_table(value.to_frame())  # type: ignore[attr-defined]
    if isinstance(value, list) and value and all(isinstance(item, Mapping | tuple) for item in value):
        import pandas

        return _pandas_table(pandas.DataFrame([_as_record(item) for item in value[: ROW_LIMIT + 1]]).convert_dtypes())
    return None


def figure_of(value: Any) -> bytes | None:
    """The PNG of a matplotlib figure, or of the one that `value` is a part of."""
    if not _is_instance(value, "matplotlib.artist", "Artist"):
        return None
    png = io.BytesIO()
    value.figure.savefig(png, format="png", bbox_inches="tight")
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close(value.figure)  # Otherwise the end of the cell would show it again.
    return png.getvalue()


def silent_display() -> Callable[..., None]:
    """Returns a `display` that shows nothing but still computes its value, so that errors are raised."""

    def display(value: object = None, *args: object, **kwargs: object) -> None:
        table_of(value)

    return display


def _rows_so_far(stream: Any) -> Any:
    from pyspark.errors import AnalysisException

    name = f"flowbench_{uuid.uuid4().hex}"
    writer = stream.writeStream.format("memory").queryName(name).trigger(availableNow=True)
    try:
        query = writer.start()
    except AnalysisException:
        query = writer.outputMode("complete").start()  # An aggregation needs this mode.
    query.awaitTermination()
    note("imitated", "display", "display() of a stream showed the rows that were there, and then stopped it.")
    return stream.sparkSession.table(name)


def spark_table(frame: Any, most_computed: int | None = _MOST_DISPLAYED_ROWS) -> Table:
    """Returns the frame's first rows. Later rows, up to `most_computed`, are computed too, since one may fail."""
    from flowbench_runtime.spark.folded_names import unfold

    if frame.isStreaming:
        frame = _rows_so_far(frame)
    fields = frame.schema.fields
    if not fields:
        return _table([], [], [])
    rows = text_frame(frame, ROW_LIMIT + 1).toLocalIterator()
    table = _table([unfold(field.name) for field in fields], [_type_name(field.dataType) for field in fields], rows)
    if table["truncated"] and (count := _computed_count(frame, most_computed)) != most_computed:
        table["row_count"] = count
    return table


def _computed_count(frame: Any, limit: int | None) -> int:
    from pyspark.sql import functions

    cells = text_frame(frame, limit)
    # With a plain count, Spark would skip computing the cells and so miss their errors.
    return int(cells.select(functions.count("*"), functions.max(functions.hash(*cells.columns))).first()[0])


def text_frame(frame: Any, limit: int | None) -> Any:
    """The frame's first rows, with each cell as text."""
    from pyspark.sql import functions

    fields = frame.schema.fields
    numbered = frame.toDF(*(f"c{index}" for index in range(len(fields))))  # Names may repeat.
    cells = [_as_text(functions.col(f"c{index}"), field.dataType.typeName()) for index, field in enumerate(fields)]
    return (numbered if limit is None else numbered.limit(limit)).select(*cells).toDF(*numbered.columns)


def _as_text(column: Any, type_name: str) -> Any:
    from pyspark.sql import functions

    if type_name in ("array", "map", "struct"):
        return functions.to_json(column, {"ignoreNullFields": "false"})
    if type_name == "binary":
        return functions.translate(functions.base64(column), "\r\n", "")
    if type_name == "timestamp":
        return functions.date_format(column, "yyyy-MM-dd'T'HH:mm:ss.SSSXXX")
    return column.cast("string")


def _type_name(data_type: Any) -> str:
    name: str = data_type.simpleString()
    return "null" if name == "void" else name.partition("(")[0].partition("<")[0]


def _pandas_table(frame: Any) -> Table:
    import pandas

    def text(cell: Any) -> str | None:
        if pandas.api.types.is_bool(cell):
            return str(cell).lower()
        return None if pandas.api.types.is_scalar(cell) and pandas.isna(cell) else str(cell)

    rows = (map(text, row) for row in frame.itertuples(index=False, name=None))
    types = [_PANDAS_TYPES.get(dtype.kind, "string") for dtype in frame.dtypes]
    return _table([str(name) for name in frame.columns], types, rows)


def _as_record(item: Any) -> Mapping[str, Any]:
    if isinstance(item, Mapping):
        return item
    names = getattr(item, "__fields__", None) or getattr(item, "_fields", None)
    return dict(zip(names or (f"_{number}" for number in itertools.count(1)), item, strict=False))


def _table(columns: Sequence[str], types: Sequence[str], rows: Iterable[Iterable[str | None]]) -> Table:
    kept: list[list[str | None]] = []
    size = 0
    for row in map(list, rows):
        size += sum(len(cell.encode(errors="replace")) for cell in row if cell)
        if len(kept) == ROW_LIMIT or size > _BYTE_LIMIT:
            return {"columns": columns, "types": types, "rows": kept, "truncated": True}
        kept.append(row)
    return {"columns": columns, "types": types, "rows": kept, "truncated": False}


def _is_instance(value: object, module: str, name: str) -> bool:
    """Like `isinstance`, without importing the module: if it is not loaded, the value cannot be an instance."""
    return module in sys.modules and isinstance(value, getattr(sys.modules[module], name))
