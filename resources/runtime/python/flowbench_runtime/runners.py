"""Runs the code of each kind of task."""

import contextlib
import importlib
import importlib.metadata
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from flowbench_runtime import sql_runner, tables
from flowbench_runtime.context import Context
from flowbench_runtime.errors import NotSupportedLocally
from flowbench_runtime.notebook_file import Cell, find_notebook, read_cells
from flowbench_runtime.shell import NotebookShell


def run_notebook(context: Context) -> None:
    file = find_notebook(context.request["path"])
    context.errors.place = (str(file), 0)
    shell = _enter(context, file.parent, [str(file)])
    for number, cell in enumerate(read_cells(file), 1):
        line = 0 if file.suffix == ".ipynb" else cell.lines[0]
        context.channel.call("cell", language=cell.language, title=cell.title, source=cell.source, line=line)
        context.errors.place = (str(file), cell.lines[0])
        if context.request["sql_only"] and cell.language not in ("sql", "markdown"):
            raise ValueError(f"A notebook on a SQL warehouse can hold only SQL, and cell {number} is {cell.language}.")
        if cell.language == "python":
            _run_python_cell(context, shell, file, number, cell)
        elif cell.language == "sql":
            _run_sql_cell(context, shell, file, cell)
        elif cell.language != "markdown":
            raise NotSupportedLocally(f"a %{cell.language} cell")


def run_script(context: Context) -> None:
    file = Path(context.request["path"])
    code = compile(file.read_bytes(), str(file), "exec", dont_inherit=True)
    names = _enter(context, file.parent, [str(file), *context.request["arguments"]]).user_ns
    names["__file__"] = str(file)
    with _clean_exit_allowed():
        exec(code, names)


def run_wheel(context: Context) -> None:
    package = context.request["package"]
    sys.argv = [package, *context.request["arguments"]]
    with _clean_exit_allowed():
        _entry_point(package, context.request["entry_point"])()


def run_sql_file(context: Context) -> None:
    file = Path(context.request["path"])
    text = file.read_bytes().decode("utf-8-sig")
    lines = range(1, text.count("\n") + 2)
    table = None
    for frame, is_query in sql_runner.run_statements(context, text, str(file), lines):
        if is_query:
            table = tables.spark_table(frame)
    empty = {"columns": [], "types": [], "rows": [], "truncated": False}
    context.channel.call("answered", table=table or empty, query_text=text)


BY_KIND: dict[str, Callable[[Context], None]] = {
    "notebook": run_notebook,
    "script": run_script,
    "wheel": run_wheel,
    "sql": run_sql_file,
}


def _enter(context: Context, folder: Path, arguments: list[str]) -> NotebookShell:
    os.chdir(folder)
    sys.path.insert(0, str(folder))
    sys.argv = arguments
    shell = NotebookShell.prepared()
    shell.user_ns.update(context.globals)
    return shell


def _run_python_cell(context: Context, shell: NotebookShell, file: Path, number: int, cell: Cell) -> None:
    if file.suffix == ".ipynb":
        name = f"<{file.name}, cell {number}>"
        context.errors.origins[name] = (str(file), cell.lines)
        shell.run_python(cell.source, name, 1)
    else:
        shell.run_python(cell.source, str(file), cell.lines[0])


def _run_sql_cell(context: Context, shell: NotebookShell, file: Path, cell: Cell) -> None:
    table = None
    for frame, is_query in sql_runner.run_statements(context, cell.source, str(file), cell.lines):
        if is_query:
            table = tables.spark_table(frame)
            shell.user_ns["_sqldf"] = frame
    if table:
        context.channel.call("displayed", table=table)


def _entry_point(package: str, name: str) -> Any:
    """The entry point of that name in any group of the package, else the package's own function."""
    with contextlib.suppress(importlib.metadata.PackageNotFoundError):
        for entry in importlib.metadata.distribution(package).entry_points:
            if entry.name == name:
                return entry.load()
    function = getattr(importlib.import_module(package.replace("-", "_")), name, None)
    if function is None:
        raise AttributeError(f"The package {package} has neither an entry point nor a function named {name}.")
    return function


@contextlib.contextmanager
def _clean_exit_allowed() -> Iterator[None]:
    try:
        yield
    except SystemExit as finish:
        if finish.code not in (None, 0):
            raise
