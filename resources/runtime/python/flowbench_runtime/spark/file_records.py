"""Turns the files of each format into records, with what fits a schema and what does not."""

from collections.abc import Mapping
from dataclasses import dataclass

from pyspark.sql import Column, DataFrame, functions
from pyspark.sql.types import ArrayType, DataType, StructField, StructType

from flowbench_runtime.sql.literals import quoted_name


@dataclass(frozen=True)
class Records:
    frame: DataFrame
    values: Mapping[str, Column]  #: By the name of a column of the schema.
    unfit: Column  #: A map of the entries that filled no column, and so belong in the rescued data.
    is_broken: Column  #: Whether the record cannot be read as a whole.
    text: Column


def of_spark(rows: DataFrame, schema: StructType) -> Records:
    """For rows that Spark's own reader has made."""
    values = {field.name: functions.col(quoted_name(field.name)) for field in schema}
    return Records(rows, values, _no_entries(), functions.lit(False), functions.lit(""))


def of_typed_files(files: DataFrame, format: str, schema: StructType, options: Mapping[str, str]) -> Records:
    """For Parquet, Avro and ORC."""
    arguments = (functions.lit(format), functions.lit(schema.json()), _as_map(options))
    rows = files.select(functions.call_function("flowbench_file_rows", "path", *arguments))
    values = {field.name: functions.col("typed").getField(field.name) for field in schema}
    unfit = functions.from_json("unfit", "map<string,variant>")
    return Records(rows, values, unfit, functions.lit(False), functions.col("unfit"))


def of_json(files: DataFrame, text: Column, schema: StructType, options: Mapping[str, str]) -> Records:
    options = {name: value for name, value in options.items() if name not in ("mode", "singlevariantcolumn")}
    listed = functions.when(text.rlike(r"^\s*\["), functions.from_json(text, "array<string>", options))
    records = files.where(text.rlike(r"\S")).select(
        functions.explode(functions.coalesce(listed, functions.array(text))).alias("record")
    )
    records = records.select(
        "record",
        functions.from_json("record", "map<string,variant>", options).alias("raw"),
        functions.from_json("record", schema, options).alias("typed"),
    )
    raw, typed = functions.col("raw"), functions.col("typed")
    values = {field.name: typed.getField(field.name) for field in schema}
    return Records(records, values, _unfit_json(raw, typed, schema), raw.isNull(), functions.col("record"))


def of_csv(
    files: DataFrame, text: Column, schema: StructType, options: Mapping[str, str], by_position: bool
) -> Records:
    names = functions.array(*map(functions.lit, schema.names)).cast("array<string>")
    rows = functions.call_function("flowbench_csv_records", text, _as_map(options), names, functions.lit(by_position))
    records = files.select(functions.inline(rows))
    values = {field.name: _parsed(functions.get("named", index), field, options) for index, field in enumerate(schema)}
    present = functions.col("cells")
    return Records(records, values, _unfit(present, values), ~functions.col("is_whole"), functions.col("line"))


def _as_map(options: Mapping[str, str]) -> Column:
    return functions.create_map(*(functions.lit(part) for entry in options.items() for part in entry))


def _no_entries() -> Column:
    return functions.expr("cast(map() AS map<string,variant>)")


def _parsed(text: Column, field: StructField, options: Mapping[str, str]) -> Column:
    kind = field.dataType.typeName()
    if kind in ("date", "timestamp", "timestamp_ntz") and (pattern := options.get(f"{kind.replace('_', '')}format")):
        text = functions.try_to_timestamp(text, functions.lit(pattern))
    return text.try_cast(field.dataType)


def _unfit(present: Column, values: Mapping[str, Column]) -> Column:
    taken = functions.array(*(functions.when(value.isNotNull(), key).otherwise("") for key, value in values.items()))
    # Passed as an argument, `taken` is computed once for a record. Inside the filter it would be for each entry.
    return functions.transform(
        functions.array(taken),
        lambda keys: functions.map_filter(present, lambda key, _: ~functions.array_contains(keys, key)),
    )[0]


def _unfit_json(raw: Column, typed: Column, schema: StructType) -> Column:
    """Like `_unfit` for a JSON record. What does not fit inside a struct or an array is nested under its name."""
    present = functions.map_filter(raw, lambda _, value: value.isNotNull() & ~functions.is_variant_null(value))
    parts = [_unfit(present, {field.name: typed.getField(field.name) for field in schema})]
    for field in schema:
        name = functions.lit(field.name)
        inner = _unfit_inside(functions.try_element_at(raw, name), typed.getField(field.name), field.dataType)
        if inner is not None:
            parts.append(functions.when(inner.isNotNull(), functions.create_map(name, inner)).otherwise(_no_entries()))
    return functions.map_concat(*parts)


def _unfit_inside(raw: Column, typed: Column, kind: DataType) -> Column | None:
    """Returns a variant that is NULL where all fits, or None for a type that has no fields."""
    if isinstance(kind, StructType):
        unfit = _unfit_json(raw.try_cast("map<string,variant>"), typed, kind)
        return functions.when(typed.isNotNull() & (functions.size(unfit) > 0), functions.to_variant_object(unfit))
    if not isinstance(kind, ArrayType) or _unfit_inside(raw, typed, kind.elementType) is None:
        return None
    each = functions.zip_with(
        raw.try_cast("array<variant>"),
        typed,
        lambda own, fitted: _unfit_inside(own, fitted, kind.elementType),  # type: ignore[arg-type,return-value]
    )
    return functions.when(functions.exists(each, lambda unfit: unfit.isNotNull()), functions.to_variant_object(each))
