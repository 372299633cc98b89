"""Turns coverage.py's data files into the statements and the executed statements of each file in the bundle."""

import os
import tokenize
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from coverage import CoverageData
from coverage.config import DEFAULT_EXCLUDE
from coverage.exceptions import NotPython
from coverage.parser import PythonParser
from IPython.core.inputtransformer2 import TransformerManager

from flowbench_runtime import notebook_file
from flowbench_runtime.errors import NotSupportedLocally
from flowbench_runtime.installed_copies import InstalledCopies
from flowbench_runtime.line_meter import CELL_MARK

_EXCLUDED = "|".join(f"(?:{pattern})" for pattern in DEFAULT_EXCLUDE)


def report(folder: Path, root: Path, code: Sequence[str], packages: Sequence[str]) -> dict[str, dict[str, list[int]]]:
    """Returns the lines by path below `root`. `code` lists the paths that jobs name, `packages` their wheels' names."""
    executed = _executed_lines(folder, root)
    found = {}
    for file in _counted_files(root, {root / name.partition(CELL_MARK)[0] for name in executed}, code, packages):
        name = str(file.relative_to(root))
        ran: dict[int, bool] = {}
        try:
            for line, has_run in _statements(file, name, executed):
                ran[line] = ran.get(line, True) and has_run  # An .ipynb may have many on one line.
        except (ValueError, SyntaxError, NotSupportedLocally):  # The task that runs this file reports the error.
            NotSupportedLocally.first = None
        if ran:
            found[name] = {"statements": list(ran), "executed": [line for line in ran if ran[line]]}
    return found


def _executed_lines(folder: Path, root: Path) -> dict[str, set[int]]:
    executed: dict[str, set[int]] = defaultdict(set)
    copies = InstalledCopies(root)
    for path in folder.glob("lines.*"):
        if not path.name.endswith("-journal"):
            data = CoverageData(str(path))
            data.read()
            for name in data.measured_files():
                source = copies.source_of(Path(name))
                # A task from a Git source has a root of its own.
                for own_root in data.measured_contexts():
                    if Path(name).is_relative_to(own_root):
                        executed[os.path.relpath(name, own_root)].update(data.lines(name) or [])
                    elif source:
                        executed[os.path.relpath(source, root)].update(data.lines(name) or [])
    return executed


def _counted_files(root: Path, ran: set[Path], code: Sequence[str], packages: Sequence[str]) -> Iterable[Path]:
    """Returns the files to report on. A module that never ran is included if another module of its package ran."""
    files = set(ran)
    folders = {file.parent for file in ran if (file.parent / "__init__.py").exists() and file.parent != root}
    folders.update(marker.parent for marker in root.rglob("__init__.py") if marker.parent.name in packages)
    for folder in folders:
        files.update(folder.rglob("*.py"))
    for place in map(Path, code):
        notebooks = (Path(f"{place}{suffix}") for suffix in ("", ".py", ".ipynb", ".sql"))
        files.update(place.rglob("*") if place.is_dir() else notebooks)
    return sorted(file for file in files if file.is_file() and file.is_relative_to(root))


def _statements(file: Path, name: str, executed: Mapping[str, set[int]]) -> Iterator[tuple[int, bool]]:
    """Yields the line of each statement in the file, and whether it ran."""
    if file.suffix != ".ipynb" and not notebook_file.has_header(file):
        if file.suffix == ".py":
            with tokenize.open(file) as source:
                yield from _parsed(source.read(), executed[name])
        return
    for number, cell in enumerate(notebook_file.read_cells(file), 1):
        if cell.language == "python":
            in_file = {line - cell.lines[0] + 1 for line in executed[name]}
            lines = executed[f"{name}{CELL_MARK}{number}"] if notebook_file.is_jupyter(file) else in_file
            for line, has_run in _parsed(TransformerManager().transform_cell(cell.source), lines):
                yield cell.lines[line - 1], has_run


def _parsed(source: str, lines: set[int]) -> Iterator[tuple[int, bool]]:
    try:
        parser = PythonParser(text=source or "\n", exclude=_EXCLUDED)
        parser.parse_source()
    except (NotPython, SyntaxError):  # Code that does not parse counts as one line that did not run.
        yield 1, False
        return
    reached = parser.translate_lines(lines)
    yield from ((line, line in reached) for line in sorted(parser.statements))
