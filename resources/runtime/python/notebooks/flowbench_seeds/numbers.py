"""Chooses the type of a column of numbers, so that no value loses a digit."""

from collections.abc import Collection
from decimal import Decimal

TEXT = "string"
_MOST_DIGITS = 38


def _decimals(cell: str) -> int:
    return max(0, -int(Decimal(cell).as_tuple().exponent))


def _survives_as_double(cell: str) -> bool:
    mantissa, has_exponent, exponent = cell.lower().partition("e")
    # Programs write 1.2e4 or 1e-05. What looks like 12E3 is a code.
    if has_exponent and "." not in mantissa and exponent.isdigit():
        return False
    has_padding = not has_exponent and mantissa.endswith("0") and len(mantissa.partition(".")[2]) > 1
    return not has_padding and is_same_number(cell, repr(float(cell)), is_binary=True)


def is_same_number(written: str, stored: str, is_binary: bool) -> bool:
    """Returns whether two numbers are equal. With `is_binary`, `written` may have more digits than a float needs."""
    wanted = Decimal(written)
    if wanted == Decimal(stored) or not wanted.is_finite():
        return True
    digits = len(wanted.as_tuple().digits)
    is_whole = written.lstrip("+-").isdigit()
    return is_binary and not is_whole and Decimal(f"{float(stored):.{digits - 1}e}") == wanted and digits < 20


def exact_type(cells: Collection[str], keeps_spelling: bool) -> str | None:
    """Returns a lossless type, or None if Spark infers one. With `keeps_spelling`, 1.10 beside 1.9 makes it text."""
    if all(cell.lstrip("-").isdigit() for cell in cells):
        return None if all(len(cell.lstrip("-")) <= _MOST_DIGITS for cell in cells) else TEXT
    if all(map(_survives_as_double, cells)):
        return None
    has_exponent = any("e" in cell.lower() for cell in cells)
    scales = {_decimals(cell) for cell in cells}
    precision = max(max(Decimal(cell).adjusted() + 1, 1) for cell in cells) + max(scales)
    if precision > _MOST_DIGITS or (keeps_spelling and (has_exponent or len(scales - {0}) > 1)):
        return TEXT
    # A wide precision leaves room for the job's arithmetic, and gives fixtures of different sizes the same type.
    return f"decimal({18 if precision <= 18 else _MOST_DIGITS},{max(scales)})"
