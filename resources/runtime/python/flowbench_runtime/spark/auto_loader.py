"""The `cloudFiles` source. Spark's file stream finds each file once; this adds the schema and its evolution."""

import contextlib
import functools
import json
import uuid
from collections.abc import Iterator, Mapping
from typing import Any

from pyspark.errors import AnalysisException
from pyspark.sql import functions
from pyspark.sql.connect.readwriter import DataFrameReader
from pyspark.sql.connect.streaming.readwriter import DataStreamReader
from pyspark.sql.types import StructType

from flowbench_runtime.errors import NotSupportedLocally
from flowbench_runtime.notes import note
from flowbench_runtime.places import writable_path
from flowbench_runtime.spark.file_reading import FIXED_SCHEMAS, FileSet, parse_schema, with_hints

_PREFIX = "cloudfiles."
_MODES = ("addnewcolumns", "rescue", "failonnewcolumns", "none")

_schema_folders: list[str] = []


@contextlib.contextmanager
def schemas_in(folder: str) -> Iterator[None]:
    """Stores inferred schemas in `folder`, for a managed stream whose query names no schema location."""
    _schema_folders.append(folder)
    try:
        yield
    finally:
        _schema_folders.pop()


def install() -> None:
    stream_load, batch_load = DataStreamReader.load, DataFrameReader.load

    @functools.wraps(stream_load)
    def load_stream(reader: Any, path: Any = None, format: Any = None, schema: Any = None, **options: Any) -> Any:
        if (format or reader._format or "").lower() != "cloudfiles":
            return stream_load(reader, path, format, schema, **options)
        settings = _configure(reader, schema, options)
        return stream(reader._client, path or settings.pop("path"), _declared(reader), settings)

    @functools.wraps(batch_load)
    def load_batch(reader: Any, path: Any = None, format: Any = None, schema: Any = None, **options: Any) -> Any:
        if not isinstance(path, str) or "rescueddatacolumn" not in map(str.lower, [*reader._options, *options]):
            return batch_load(reader, path, format, schema, **options)
        settings = {"header": "false", "recursivefilelookup": "false", **_configure(reader, schema, options)}
        kind = format or reader._format
        settings["infercolumntypes"] = settings.get("inferschema", str(kind == "json"))
        return batch(reader._client, path, kind, _declared(reader), settings)

    DataStreamReader.load = load_stream  # type: ignore[assignment,method-assign]
    DataFrameReader.load = load_batch  # type: ignore[assignment,method-assign]


def batch(session: Any, path: str, format: str, declared: StructType | None, settings: Mapping[str, str]) -> Any:
    """Reads files as a batch. `settings` are the options of `read_files`, with lower-case names."""
    files = FileSet(session, path, format, settings)
    schema = declared or _inferred(session, files, settings)
    return files.read(schema, False, _rescued_column(files, declared, settings))


def stream(session: Any, path: str, declared: StructType | None, options: Mapping[str, str]) -> Any:
    settings = {name.removeprefix(_PREFIX): value for name, value in options.items()}
    if _schema_folders:
        settings["schemalocation"] = f"{_schema_folders[-1]}/{uuid.uuid5(uuid.NAMESPACE_URL, path).hex}"
    if "format" not in settings:
        raise AnalysisException("[CF_SOURCE_FORMAT_MISSING] Auto Loader needs the option cloudFiles.format.")
    mode = settings.setdefault("schemaevolutionmode", "none" if declared else "addNewColumns").lower()
    if mode not in _MODES:
        raise NotSupportedLocally(f"Auto Loader's schema evolution mode {settings['schemaevolutionmode']}")
    if settings.get("includeexistingfiles", "").lower() == "false":
        raise NotSupportedLocally("Auto Loader with includeExistingFiles off")
    for option in ("allowOverwrites", "cleanSource"):
        if settings.pop(option.lower(), "off").lower() not in ("off", "false"):
            note("no-effect", option, f"Auto Loader's option {option} has no effect locally.")
    settings.pop("maxbytespertrigger", None)  # Spark reads it in other units, and refuses it beside a count of files.
    if not declared:
        settings.setdefault("header", "true")
    files = FileSet(session, path, settings["format"], settings)
    schema, has_new_columns = (declared, False) if declared else _evolving_schema(session, files, settings, mode)
    refuses = mode in ("addnewcolumns", "failonnewcolumns")
    frame = files.read(schema, True, _rescued_column(files, declared, settings), refuses)
    if refuses and has_new_columns and files.format not in ("json", "csv"):  # Only text rows reveal them.
        message = "[UNKNOWN_FIELD_EXCEPTION] Encountered unknown fields during parsing."
        return frame.where(functions.raise_error(message).isNull())
    return frame


def _configure(reader: Any, schema: Any, options: Mapping[str, Any]) -> dict[str, str]:
    if schema is not None:
        reader.schema(schema)
    reader.options(**options)
    return {name.lower(): value for name, value in reader._options.items() if value is not None}


def _declared(reader: Any) -> StructType | None:
    if reader._schema.startswith("{"):
        return StructType.fromJson(json.loads(reader._schema))
    return parse_schema(reader._client, reader._schema) if reader._schema else None


def _rescued_column(files: FileSet, declared: StructType | None, settings: Mapping[str, str]) -> str | None:
    mode = settings.get("schemaevolutionmode", "").lower()
    by_default = files.format not in FIXED_SCHEMAS and (mode == "rescue" or (not declared and mode != "none"))
    return settings.get("rescueddatacolumn") or ("_rescued_data" if by_default else None)


def _inferred(session: Any, files: FileSet, settings: Mapping[str, str]) -> StructType:
    schema = files.inferred_schema(settings.get("infercolumntypes", "").lower() == "true")
    if schema is None:
        raise AnalysisException(
            f"[CF_EMPTY_DIR_FOR_SCHEMA_INFERENCE] Cannot infer schema when the input path `{files.path}` is empty."
        )
    return with_hints(session, schema, settings.get("schemahints", ""))


def _evolving_schema(session: Any, files: FileSet, settings: Mapping[str, str], mode: str) -> tuple[StructType, bool]:
    """Returns the schema and whether new columns appeared. As on Databricks, only the next start reads those."""
    if files.format in FIXED_SCHEMAS:
        return _inferred(session, files, settings), False
    if "schemalocation" not in settings:
        raise AnalysisException(
            "[CF_MISSING_SCHEMA_LOCATION] Auto Loader needs a schema, or the option cloudFiles.schemaLocation."
        )
    folder = writable_path(settings["schemalocation"]) / "_schemas"
    folder.mkdir(parents=True, exist_ok=True)
    count = len(list(folder.iterdir()))
    if not count:
        (folder / "0").write_text(_inferred(session, files, settings).json())
    stored = StructType.fromJson(json.loads((folder / str(max(count - 1, 0))).read_bytes()))
    known = {field.name.lower() for field in stored}
    found = _inferred(session, files, settings) if count and files.paths() else stored
    new = [field for field in found if field.name.lower() not in known]
    if new and mode == "addnewcolumns":
        (folder / str(count)).write_text(StructType([*stored, *new]).json())
    return with_hints(session, stored, settings.get("schemahints", "")), bool(new)
