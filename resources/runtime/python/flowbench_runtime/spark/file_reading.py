"""Reads files as Auto Loader and `read_files` do: by column name, with hints, and rescuing what does not fit."""

import re
import urllib.parse
from collections.abc import Iterable, Mapping
from typing import Any

from pyspark.sql import Column, functions
from pyspark.sql.types import DateType, IntegerType, NumericType, StringType, StructField, StructType

from flowbench_runtime.spark import names
from flowbench_runtime.sql.literals import quoted_name

_LISTING_OPTIONS = ("pathglobfilter", "modifiedafter", "modifiedbefore", "maxfilespertrigger", "maxbytespertrigger")
_TEXT_FORMATS = ("json", "csv")
_WIDTHS = ("tinyint", "smallint", "int", "bigint", "float", "double")
FIXED_SCHEMAS = {
    "text": "value string",
    "binaryfile": "path string, modificationTime timestamp, length long, content binary",
}


class FileSet:
    """The files at or below a path. `options` are those of Spark's readers, with their names in lower case."""

    def __init__(self, session: Any, path: str, format: str, options: Mapping[str, str]) -> None:
        self._session = session
        self.path = path
        self.format = format.lower()
        self.options = {"recursivefilelookup": "true", **options}

    def paths(self) -> list[str]:
        listing = self._session.read.format("binaryFile").options(**self._listing_options()).load(self.path)
        return sorted(urllib.parse.unquote(row[0]) for row in listing.select("_metadata.file_path").collect())

    def inferred_schema(self, with_types: bool) -> StructType | None:
        """Returns the schema inferred from the files, or None if there are no files."""
        if self.format in FIXED_SCHEMAS:
            return parse_schema(self._session, FIXED_SCHEMAS[self.format])
        if not (paths := self.paths()):
            return None
        options = {"mergeschema": "true", **self.options, "inferschema": str(with_types)}
        reader = self._session.read.format(self.format).options(**options)
        groups = self._by_header() if self.format == "csv" else [paths]
        fields = merged(reader.load([escaped(path) for path in group]).schema for group in groups)
        fields = [field for field in fields if field.name != "_corrupt_record"]
        if self.format in _TEXT_FORMATS and not with_types:
            fields = [StructField(field.name, StringType()) for field in fields]
        return StructType(merged([fields, self._partition_fields(paths, with_types)]))

    def read(self, schema: StructType, streaming: bool, rescued: str | None, refuses_new_columns: bool = False) -> Any:
        reader = self._session.readStream if streaming else self._session.read
        extra: dict[str, str] = {"maxfileage": "36500d"} if streaming else {}
        if self.format not in _TEXT_FORMATS:
            frame = reader.format(self.format).schema(schema).options(**self.options, **extra).load(self.path)
            values = {field.name: functions.col(quoted_name(field.name)) for field in schema}
            unfit = functions.lit(None).cast("map<string,string>")
        else:
            whole = self.format == "csv" or self._is_on("multiline")
            source = (
                reader.format("binaryFile").schema(FIXED_SCHEMAS["binaryfile"])
                if self._needs_decoding()
                else reader.format("text")
            )
            files = source.options(**self._listing_options(), **extra, wholetext=whole).load(self.path)
            frame, values, unfit = (self._csv if self.format == "csv" else self._json)(files, schema)
        if refuses_new_columns:
            frame = frame.where(_has_only(unfit, schema))
        columns = [self._or_partition(values[field.name], field).alias(field.name) for field in schema]
        return frame.select(*columns, *([_rescued_json(unfit).alias(rescued)] if rescued else []))

    def _is_on(self, option: str) -> bool:
        return self.options.get(option, "").lower() == "true"

    def _listing_options(self) -> dict[str, str]:
        return {
            name: value for name, value in self.options.items() if name in (*_LISTING_OPTIONS, "recursivefilelookup")
        }

    def _encoding(self) -> str:
        return self.options.get("encoding") or self.options.get("charset") or "UTF-8"

    def _needs_decoding(self) -> bool:
        return self._encoding().upper().replace("-", "") != "UTF8"

    def _text(self) -> Column:
        text = functions.decode("content", self._encoding()) if self._needs_decoding() else functions.col("value")
        return functions.regexp_replace(text, "^\ufeff", "")

    def _by_header(self) -> list[list[str]]:
        files = self._session.read.options(**self._listing_options(), wholetext=True).format("text").load(self.path)
        header = functions.substring_index("value", "\n", 1) if self._is_on("header") else functions.lit("")
        groups: dict[str, list[str]] = {}
        for path, line in sorted(files.select("_metadata.file_path", functions.md5(header)).collect()):
            groups.setdefault(line, []).append(urllib.parse.unquote(path))
        return list(groups.values())

    def _json(self, files: Any, schema: StructType) -> tuple[Any, dict[str, Column], Column]:
        options = {name: value for name, value in self.options.items() if name != "mode"}
        text = self._text()
        if self._needs_decoding() and not self._is_on("multiline"):
            files = files.select(functions.explode(functions.split(text, "\r?\n")).alias("line"))
            text = functions.col("line")
        listed = functions.when(text.rlike(r"^\s*\["), functions.from_json(text, "array<string>", options))
        records = files.where(text.rlike(r"\S")).select(
            functions.explode(functions.coalesce(listed, functions.array(text))).alias("record")
        )
        mode = self.options.get("mode", "").upper()
        strictly = {"mode": mode} if mode == "FAILFAST" else {}
        records = records.select(
            functions.from_json("record", "map<string,variant>", {**options, **strictly}).alias("raw"),
            functions.from_json("record", schema, options).alias("typed"),
        )
        if mode == "DROPMALFORMED":
            records = records.where("raw IS NOT NULL")
        values = {field.name: functions.col("typed").getField(field.name) for field in schema}
        return records, values, _unfit_json(functions.col("raw"), functions.col("typed"), schema)

    def _csv(self, files: Any, schema: StructType) -> tuple[Any, dict[str, Column], Column]:
        settings = functions.create_map(*(functions.lit(part) for entry in self.options.items() for part in entry))
        rows = functions.call_function("flowbench_csv_records", self._text(), settings)
        records = files.select(functions.explode(rows).alias("raw"))
        keys = {field.name: field.name if self._is_on("header") else f"_c{index}" for index, field in enumerate(schema)}
        values = {
            field.name: self._parsed(functions.try_element_at("raw", functions.lit(keys[field.name])), field)
            for field in schema
        }
        present = functions.map_filter("raw", lambda _, value: value.isNotNull())
        return records, values, _unfit(present, {keys[name]: value for name, value in values.items()})

    def _parsed(self, text: Column, field: StructField) -> Column:
        kind = field.dataType.typeName()
        if kind in ("date", "timestamp") and (pattern := self.options.get(f"{kind}format")):
            text = functions.try_to_timestamp(text, functions.lit(pattern))
        return text.try_cast(field.dataType)

    def _partition_fields(self, paths: list[str], with_types: bool) -> list[StructField]:
        found: dict[str, list[str]] = {}
        depth = len(self.path.removeprefix("dbfs:").partition("*")[0].rstrip("/"))
        for path in paths:
            for name, value in re.findall(r"/(\w+)=([^/]*)(?=/)", path.removeprefix("dbfs:")[depth:]):
                found.setdefault(name, []).append(value)
        types = {r"-?\d{1,9}": IntegerType(), r"\d{4}-\d\d-\d\d": DateType()} if with_types else {}
        return [
            StructField(
                name, next((t for form, t in types.items() if all(re.fullmatch(form, v) for v in values)), StringType())
            )
            for name, values in found.items()
        ]

    def _or_partition(self, value: Column, field: StructField) -> Column:
        """A column that a file lacks may be in its path, as in `day=2026-01-01/`."""
        if not re.fullmatch(r"\w+", field.name) or field.dataType.typeName() in (
            "array",
            "map",
            "struct",
            "binary",
            "variant",
        ):
            return value
        text = functions.regexp_extract("_metadata.file_path", f"/{field.name}=([^/]+)/", 1)
        return functions.coalesce(
            value, functions.when(text != "", functions.try_url_decode(text)).try_cast(field.dataType)
        )


def parse_schema(session: Any, text: str) -> StructType:
    schema: StructType = session._parse_ddl(text)
    return schema


def with_hints(session: Any, schema: StructType, hints: str) -> StructType:
    """Applies schema hints. Each sets a column's type or adds the column; `a.b int` applies to a struct's field."""
    # Spark's parser accepts a dotted name only when it is quoted.
    quoted = re.sub(r"(^|,)\s*(\w+(?:\.\w+)+)(?=\s)", r"\1`.\2`", hints)
    for hint in parse_schema(session, quoted) if hints.strip() else []:
        schema = _with_type(schema, names.split(hint.name) if hint.name.startswith(".") else [hint.name], hint.dataType)
    return schema


def merged(schemas: Iterable[Iterable[StructField]]) -> list[StructField]:
    """Returns the union of the schemas' columns, each with a type that holds all of its values."""
    fields: dict[str, StructField] = {}
    for field in (field for schema in schemas for field in schema):
        known = fields.setdefault(field.name.lower(), field)
        if known.dataType != field.dataType:
            kinds = [known.dataType, field.dataType]
            are_numbers = all(isinstance(kind, NumericType) and kind.simpleString() in _WIDTHS for kind in kinds)
            wider = max(kinds, key=lambda kind: _WIDTHS.index(kind.simpleString())) if are_numbers else StringType()
            fields[field.name.lower()] = StructField(known.name, wider)
    return list(fields.values())


def escaped(path: str) -> str:
    """Escapes glob characters, so that Spark does not treat the path as a pattern."""
    return re.sub(r"[][{}*?\\]", r"\\\g<0>", path)


def _with_type(schema: Any, path: list[str], data_type: Any) -> Any:
    if not path:
        return data_type
    fields = list(schema) if isinstance(schema, StructType) else []
    index = next((i for i, field in enumerate(fields) if field.name.lower() == path[0].lower()), len(fields))
    old = fields[index] if index < len(fields) else StructField(path[0], StringType())
    fields[index : index + 1] = [StructField(old.name, _with_type(old.dataType, path[1:], data_type))]
    return StructType(fields)


def _unfit(present: Column, values: Mapping[str, Column]) -> Column:
    """Returns the entries of a record that filled no column, and so belong in the rescued data."""
    taken = functions.array(*(functions.when(value.isNotNull(), key).otherwise("") for key, value in values.items()))
    return functions.map_filter(present, lambda key, _: ~functions.array_contains(taken, key))


def _unfit_json(raw: Column, typed: Column, schema: StructType) -> Column:
    """Like `_unfit` for a JSON record. The unfit entries inside a struct are nested under that struct's name."""
    present = functions.map_filter(raw, lambda _, value: value.isNotNull() & ~functions.is_variant_null(value))
    parts = [_unfit(present, {field.name: typed.getField(field.name) for field in schema})]
    for field in schema:
        if isinstance(field.dataType, StructType):
            name, value = functions.lit(field.name), typed.getField(field.name)
            inner = functions.try_element_at(raw, name).try_cast("map<string,variant>")
            unfit = _unfit_json(inner, value, field.dataType)
            entry = functions.create_map(name, functions.to_variant_object(unfit))
            has_any = value.isNotNull() & (functions.size(unfit) > 0)
            parts.append(functions.when(has_any, entry).otherwise(functions.expr("cast(map() AS map<string,variant>)")))
    return functions.map_concat(*parts)


def _rescued_json(unfit: Column) -> Column:
    source = functions.to_json(functions.struct(functions.col("_metadata.file_path").alias("_file_path")))
    both = functions.concat(
        functions.regexp_replace(functions.to_json(unfit), "}$", ","), functions.substr(source, functions.lit(2))
    )
    return functions.when(functions.size(unfit) > 0, both)


def _has_only(unfit: Column, schema: StructType) -> Column:
    known = [field.name.lower() for field in schema]
    new = functions.filter(functions.map_keys(unfit), lambda key: ~functions.lower(key).isin(known))
    message = functions.format_string(
        "[UNKNOWN_FIELD_EXCEPTION] Encountered unknown fields during parsing: %s, in %s",
        new.cast("string"),
        "_metadata.file_path",
    )
    return functions.when(functions.size(new) > 0, functions.raise_error(message).isNull()).otherwise(True)
