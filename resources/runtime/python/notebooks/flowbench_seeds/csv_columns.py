"""Tidies the columns of a CSV, and keeps Spark from guessing a type that would change their values."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from flowbench_seeds import SeedError
from flowbench_seeds.csv_layout import Row

# Spark would also take 007, +49, 12d and 10:30 for numbers and times, and cut a time's nanoseconds off.
_NUMBER = r"-?(0|[1-9]\d*|(0|[1-9]\d*)?\.\d+)([eE][-+]?\d+)?"
_TYPED = re.compile(rf"{_NUMBER}|true|false|\d{{4}}-\d\d-\d\d([ T]\d\d:\d\d(?!.*\.\d{{6}}0*[1-9]).*)?", re.IGNORECASE)
_LIKE_NUMBER_OR_DATE = re.compile(
    r"[-\u2212($€£]*\d+(\.\d+)?[-)%€]?|\d{1,4}[./]\d\d?[./]\d{1,4}|\d\d?[ -][a-z]{3,9}[ -]\d{2,4}", re.IGNORECASE
)
_WITH_MARK = {
    ",": re.compile(r"-?(\d+|\d{1,3}([.\s]\d{3})+)(,\d+)?"),
    ".": re.compile(r"-?(\d+|\d{1,3}([,\s]\d{3})+)(\.\d+)?"),
}


class Column(NamedTuple):
    name: str
    cells: list[str]

    @property
    def is_typed(self) -> bool:
        return all(_TYPED.fullmatch(cell) for cell in self.cells if cell)

    @property
    def is_numbers(self) -> bool:
        return all(re.fullmatch(_NUMBER, cell) for cell in self.cells if cell)

    @property
    def odd_cell(self) -> str | None:
        """The first cell that keeps a mostly numeric or date column as text, or None. Codes such as 007 are exempt."""
        filled = [cell for cell in self.cells if cell]
        similar = sum(bool(_TYPED.fullmatch(cell) or _LIKE_NUMBER_OR_DATE.fullmatch(cell)) for cell in filled)
        odd = (cell for cell in filled if not _TYPED.fullmatch(cell) and not (cell.isascii() and cell.isdigit()))
        return next(odd, None) if 2 * similar > len(filled) else None


def read_columns(rows: Sequence[Row], decimal: str | None, text_names: set[str]) -> list[Column]:
    """Returns the cleaned columns. `text_names` are the lower-case names that the schema declares as text."""
    if decimal not in (None, ",", "."):
        raise SeedError('The decimal mark is "," or ".".')
    header = rows[0]
    if all(_TYPED.fullmatch(name.strip()) for name in header.cells):
        raise SeedError("The first row holds values. Add a header that names the columns.", header.line)
    columns: list[Column] = []
    for padded, *cells in zip(*(row.cells for row in rows), strict=True):
        name = padded.strip()
        if any(column.name.lower() == name.lower() for column in columns):
            raise SeedError(f"Two columns are named '{name}'.", header.line)
        stripped = Column(name, [cell.strip() for cell in cells])
        if name.lower() not in text_names:
            stripped = _with_plain_numbers(stripped, decimal, rows[1:])
        # Spaces in text may be what a test is about, unless the header shows that they only pad the file.
        is_padding = name != padded or (stripped.is_typed and name.lower() not in text_names)
        columns.append(stripped if is_padding else Column(name, cells))
    return columns


def has_decimal_commas(rows: Sequence[Row]) -> bool:
    """Whether some column's commas can only be decimal marks, and no column's can only group thousands."""
    columns = ([cell.strip() for cell in cells] for cells in zip(*(row.cells for row in rows[1:]), strict=True))
    readings = [_fitting_marks(cells) for cells in columns if any("," in cell for cell in cells)]
    return [","] in readings and ["."] not in readings


def _fitting_marks(cells: Sequence[str]) -> list[str]:
    return [mark for mark, number in _WITH_MARK.items() if all(number.fullmatch(cell) for cell in cells if cell)]


def _with_plain_numbers(column: Column, decimal: str | None, rows: Sequence[Row]) -> Column:
    marks = _fitting_marks(column.cells)
    if decimal in marks:
        return Column(column.name, [re.sub(rf"[^-\d{decimal}]", "", cell).replace(",", ".") for cell in column.cells])
    example = next((index for index, cell in enumerate(column.cells) if "," in cell), None)
    if example is not None and marks:
        options = " or ".join(f'decimal: "{mark}"' for mark in marks)
        raise SeedError(
            f"'{column.cells[example]}' in the column '{column.name}' looks like a number with a comma. "
            f"Set {options}, or make the column a string in a schema.",
            rows[example].line,
        )
    return column
