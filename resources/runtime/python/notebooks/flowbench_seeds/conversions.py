"""Rejects a value that its column's declared type would round or truncate. Spark's casts do that silently."""

import contextlib
import json
import re
import struct
from decimal import InvalidOperation
from typing import Any

from pyspark.sql import Column, functions
from pyspark.sql.types import ArrayType, DataType, MapType, NumericType, StructField, StructType

from flowbench_seeds import SeedError, numbers

_PADDING = r"(\.\d*[1-9])0+$|\.0+$"
#: Patterns for what each type would truncate: a time of day, or digits beyond microseconds.
_CUT = {
    "date": r"\d[ T][0:.]*[1-9]",
    "timestamp": r":\d\d\.\d{6}0*[1-9]",
    "timestamp_ntz": r":\d\d\.\d{6}0*[1-9]",
}


def suspect(number: int, value: Column, converted: Column, field: StructField, *, is_text: bool) -> Column:
    """Returns the column's number and the written and stored texts if the value may have changed, else NULL."""
    is_nested = isinstance(field.dataType, ArrayType | MapType | StructType)
    written = functions.to_json(value) if is_nested and not is_text else value.cast("string")
    stored = functions.to_json(converted) if is_nested else converted.cast("string")
    if is_nested or isinstance(field.dataType, NumericType):
        differs = functions.regexp_replace(written, _PADDING, "$1") != functions.regexp_replace(stored, _PADDING, "$1")
    elif pattern := _CUT.get(field.dataType.typeName()):
        differs = written.rlike(pattern)
    else:
        differs = functions.lit(False)
    found = functions.struct(functions.lit(number).alias("number"), written.alias("written"), stored.alias("stored"))
    return functions.when(value.isNotNull() & (converted.isNull() | differs), found)


def require_same(field: StructField, written: str, stored: str | None) -> None:
    kind = field.dataType.simpleString()
    if stored is None:
        raise SeedError(f"'{written}' in the column '{field.name}' is no {kind}.")
    is_nested = isinstance(field.dataType, ArrayType | MapType | StructType)
    values = [json.loads(text, parse_float=str, parse_int=str) if is_nested else text for text in (written, stored)]
    if not _is_same(values[0], values[1], field.dataType):
        raise SeedError(
            f"'{written}' in the column '{field.name}' would become {stored} as a {kind}. "
            "Mend the value, or give the column a wider type."
        )


def _is_same(written: Any, stored: Any, kind: DataType) -> bool:
    if written is None or stored is None:
        return written is None
    if isinstance(kind, ArrayType):
        items = written if isinstance(written, list) else [written]
        return all(_is_same(one, other, kind.elementType) for one, other in zip(items, stored, strict=False))
    if isinstance(kind, MapType):
        return all(_is_same(one, stored.get(key), kind.valueType) for key, one in written.items())
    if isinstance(kind, StructType):
        types = {field.name: field.dataType for field in kind}
        return all(_is_same(one, stored.get(key), types.get(key, kind)) for key, one in written.items())
    if not isinstance(kind, NumericType):
        return not re.search(_CUT.get(kind.typeName(), "(?!)"), str(written))
    with contextlib.suppress(InvalidOperation):  # Spark accepted a value that is not a number, such as `true`.
        exact = repr(struct.unpack("f", struct.pack("f", float(stored)))[0]) if kind.typeName() == "float" else stored
        is_binary = kind.typeName() in ("float", "double")
        return any(numbers.is_same_number(str(written).strip(), text, is_binary) for text in (stored, exact))
    return True
