"""Finds the header and the rows in a CSV as people save it, or says what is unclear."""

import csv
import io
import re
from typing import NamedTuple

from flowbench_seeds import SeedError

_DELIMITERS = {",": '","', ";": '";"', "\t": '"\\t"', "|": '"|"'}
_DECLARED_DELIMITER = re.compile(r'"?sep=(.)"?[^\w\r\n]*[\r\n]')

csv.field_size_limit(2**30)


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(bool(cell.strip()) for cell in self.cells)

    @property
    def reach(self) -> int:
        """The number of cells up to the last that holds something."""
        return max(index for index, cell in enumerate(self.cells, 1) if cell.strip())


def read_rows(text: str, delimiter: str | None, skip_rows: int | None) -> tuple[list[Row], str]:
    """Returns the header and rows, all equally wide and without empty rows or columns, and the delimiter."""
    skipped = skip_rows or 0
    if declared := _DECLARED_DELIMITER.match(text):
        delimiter, skipped = delimiter or declared[1], max(skipped, 1)
    if delimiter is not None and len(delimiter) != 1:
        raise SeedError(f'The delimiter must be one character, not {delimiter!r}. A tab is "\\t", in double quotes.')
    readings = _readings(io.StringIO(text, newline="").readlines()[skipped:], skipped, delimiter)
    fitting = [key for key, rows in readings.items() if len(rows[0].cells) > 1 and not _misfit(rows)]
    if len(fitting) > 1:
        options = " or ".join(f"delimiter: {_DELIMITERS[key]}" for key in fitting)
        raise SeedError(f"More than one character could separate the columns. Set {options}.")
    if skip_rows is None:
        for key in fitting or readings:
            _refuse_title(readings[key])
    chosen = fitting[0] if fitting else max(readings, key=lambda key: len(readings[key][0].cells))
    rows = readings[chosen]
    if misfit := _misfit(rows):
        raise SeedError(
            f"The row has {len(misfit.cells)} cells, and the header {len(rows[0].cells)}. Give each row a cell for "
            "each column, put text that holds the delimiter in double quotes, or set the right delimiter.",
            misfit.line,
        )
    return _named_columns(rows), chosen


def _readings(lines: list[str], skipped: int, delimiter: str | None) -> dict[str, list[Row]]:
    """Returns the parsed rows for each candidate delimiter."""
    readings: dict[str, list[Row]] = {}
    faults: dict[str, SeedError] = {}
    first_line = next((line for line in lines if line.strip()), "")
    for candidate in [delimiter] if delimiter else _DELIMITERS:
        try:
            if rows := _parse(lines, skipped, candidate, spaced=_is_spaced(first_line, candidate)):
                readings[candidate] = rows
        except SeedError as fault:
            faults[candidate] = fault
    # Under a delimiter that the file does not use, broken quotes would pass as one column of text.
    if faults and all(len(rows[0].cells) == 1 for rows in readings.values()):
        likeliest = max(faults, key=first_line.count)
        if likeliest in first_line or not readings:
            raise faults[likeliest]
    if not readings:
        raise SeedError("The file has no header. For an empty table, give only a schema.")
    return readings


def _is_spaced(header: str, delimiter: str) -> bool:
    return delimiter in header and header.count(delimiter) == header.count(delimiter + " ")


def _parse(lines: list[str], skipped: int, delimiter: str, *, spaced: bool) -> list[Row]:
    reader = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=spaced)
    rows = []
    start = skipped + 1
    try:
        for cells in reader:
            if "".join(cells).strip():
                rows.append(Row(start, [re.sub(r"\r\n?", "\n", cell) if "\r" in cell else cell for cell in cells]))
            start = skipped + reader.line_num + 1
    except csv.Error as error:
        raise SeedError(
            f'A double quote is not closed where its cell ends ({error}). Within quotes, write one as "".', start
        ) from None
    return rows


def _misfit(rows: list[Row]) -> Row | None:
    header = rows[0]
    return next((row for row in rows if len(row.cells) < header.reach or row.reach > len(header.cells)), None)


def _refuse_title(rows: list[Row]) -> None:
    """Raises SeedError if the first rows look like a title, which fills fewer cells than the header below it."""
    width = max(row.reach for row in rows)
    index, header = next(((index, row) for index, row in enumerate(rows) if row.filled == width), (0, rows[0]))
    if index and all(row.reach < width for row in rows[:index]) and not _misfit(rows[index:]):
        is_one_long_row = index == len(rows) - 1 and len({len(row.cells) for row in rows[:index]}) == 1 and index > 1
        if not is_one_long_row:
            raise SeedError(
                f"This looks like a title above the header on line {header.line}. If it is, delete it or set "
                f"skip_rows: {header.line - 1}. If it is the header, set skip_rows: 0.",
                rows[0].line,
            )


def _named_columns(rows: list[Row]) -> list[Row]:
    header = rows[0]
    kept = []
    for index, name in enumerate(header.cells):
        if name.strip():
            kept.append(index)
        elif any("".join(row.cells[index : index + 1]).strip() for row in rows):
            raise SeedError(f"Column {index + 1} has values but no name. Name it, or set skip_rows.", header.line)
    return [Row(row.line, [row.cells[index] for index in kept]) for row in rows]
