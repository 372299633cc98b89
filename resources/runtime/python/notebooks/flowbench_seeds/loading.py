"""Has Spark read a checked source, and saves it as a Delta table."""

import re
from collections.abc import Iterable

from pyspark.sql import Column, DataFrame, SparkSession, functions
from pyspark.sql.types import ArrayType, DecimalType, IntegralType, MapType, StringType, StructField, StructType

from flowbench_seeds import SeedError, conversions, numbers, pulled, workbooks
from flowbench_seeds.sources import Source

_AT_PATH = re.compile(r"(\w+)\.`(.*/.*)`")
_NEEDS_COLUMN_MAPPING = re.compile(r"[ ,;{}()\n\t=]")


def create_schemas(spark: SparkSession, names: Iterable[str]) -> None:
    """Creates the catalogs and schemas for `names`, each of which names a schema or a table."""
    schemas = dict.fromkeys(tuple(_quoted_parts(name)[:2]) for name in names if not _AT_PATH.fullmatch(name))
    for catalog in dict.fromkeys(catalog for catalog, _ in schemas):
        spark.sql(f"CREATE CATALOG IF NOT EXISTS {catalog}")
    for catalog, schema in schemas:
        spark.sql(f"CREATE SCHEMA IF NOT EXISTS {catalog}.{schema}")


def frame_of(spark: SparkSession, source: Source) -> DataFrame:
    if source.format == "pulled":
        frame: DataFrame = pulled.read(spark, source.path, source.schema)
        return frame
    return _as_declared(spark, source) if source.schema else _as_found(spark, source)


def write_table(spark: SparkSession, name: str, source: Source) -> None:
    frame = frame_of(spark, source)
    at_path = _AT_PATH.fullmatch(name)
    if at_path and at_path[1] == "excel":
        return workbooks.write(frame.columns, frame.collect(), at_path[2], source.sheet)
    writer = frame.write.format(at_path[1] if at_path else "delta").mode("overwrite").option("overwriteSchema", "true")
    if any(_NEEDS_COLUMN_MAPPING.search(column) for column in frame.columns):
        writer = writer.option("delta.columnMapping.mode", "name")
    if source.has_change_feed:
        writer = writer.option("delta.enableChangeDataFeed", "true")
    writer.save(at_path[2]) if at_path else writer.saveAsTable(".".join(_quoted_parts(name)))


def _quoted(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


def _quoted_parts(name: str) -> list[str]:
    return [_quoted(part.strip("`")) for part in name.split(".")]


def _read(spark: SparkSession, source: Source, fields: list[StructField] | None = None) -> DataFrame:
    schema = None if fields is None else StructType(fields)
    return spark.read.load(source.path, source.format, schema, mode="FAILFAST", inferSchema=True, **source.options)


def _as_found(spark: SparkSession, source: Source) -> DataFrame:
    guessed = _read(spark, source)
    if source.format == "parquet":
        return guessed
    types = {field.name: field.dataType for field in guessed.schema}
    for name, chosen in source.types.items():
        digits = map(int, re.findall(r"\d+", chosen))
        types[name] = StringType() if chosen == numbers.TEXT else DecimalType(*digits)
    return _read(spark, source, [StructField(name, types[name]) for name in source.names])


def _as_declared(spark: SparkSession, source: Source) -> DataFrame:
    """Applies the declared schema by column name. Spark's readers would match by position, or drop extra columns."""
    fields = spark.createDataFrame([], source.schema).schema.fields
    is_text = source.format != "parquet"
    frame = _read(spark, source, [StructField(name, StringType()) for name in source.names] if is_text else None)
    present = {name.lower(): name for name in frame.columns}
    declared = [field.name.lower() for field in fields]
    if extra := [name for key, name in present.items() if key not in declared]:
        raise SeedError(f"The schema lacks the column '{extra[0]}'.")
    if source.format != "json" and (absent := [name for name in declared if name not in present]):
        raise SeedError(f"The file lacks the schema's column '{absent[0]}'. It has: {', '.join(frame.columns)}.")

    typed = []
    suspects: list[Column] = []
    for field in fields:
        name = present.get(field.name.lower())
        value = functions.col(_quoted(name)) if name else functions.lit(None).cast("string" if is_text else "void")
        converted = _converted(value, field, is_text=is_text)
        typed.append(converted.alias(field.name))
        suspects.append(conversions.suspect(len(suspects), value, converted, field, is_text=is_text))
    found = frame.select(functions.inline(functions.array_compact(functions.array(*suspects))))
    for number, written, stored in found.toLocalIterator():
        conversions.require_same(fields[number], written, stored)
    return frame.select(*typed)


def _converted(value: Column, field: StructField, *, is_text: bool) -> Column:
    if is_text and isinstance(field.dataType, ArrayType | MapType | StructType):
        return functions.from_json(value, field.dataType.json(), {"mode": "FAILFAST"})
    if is_text and isinstance(field.dataType, IntegralType):
        # pandas writes 1.0 in a column that has NULLs. Three zeros could follow a thousands separator.
        value = functions.regexp_replace(value, r"(?<=\d)\.00?$", "")
    return value.try_cast(field.dataType)
