"""Runs a notebook's cells, including those of the notebooks that it calls with %run."""

import re
import shlex
from pathlib import Path

from flowbench_runtime import magics, sql_runner, tables
from flowbench_runtime.context import Context
from flowbench_runtime.errors import NotebookExit, NotSupportedLocally, PythonRestart
from flowbench_runtime.notebook_file import (
    Cell,
    find_notebook,
    is_jupyter,
    notebook_path,
    read_cells,
    read_environment,
    read_widgets,
)
from flowbench_runtime.notes import note

_LANGUAGE_NAMES = {"r": "R", "scala": "Scala"}


class NotebookRun:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._resumed: list[int] | None = context.request.get("resume", {}).get("position")
        self._open_files: list[Path] = []
        magics.register(context)

    def run(self, file: Path) -> None:
        if self._resumed is None:
            self._context.dbutils.widgets.defaults.update(read_widgets(file))
        if self._resumed is None and self._context.request["uses_own_environment"]:
            own = read_environment(file)
            if own.dependencies or own.version:
                self._context.packages.install(own.dependencies, version=own.version)
                raise PythonRestart([])
        self._run_cells(file, [])

    def _run_cells(self, file: Path, outer: list[int]) -> None:
        """Runs the cells. A cell's position is `outer`, the numbers of the enclosing %run cells, plus its own."""
        context = self._context
        self._open_files.append(file)
        try:
            for number, cell in enumerate(read_cells(file), 1):
                position = [*outer, number]
                resumed = self._resumed or []
                leads_to_restart = resumed[: len(position)] == position != resumed
                if position <= resumed and not leads_to_restart:
                    continue
                if not outer and not leads_to_restart:
                    line = 0 if is_jupyter(file) else cell.lines[0]
                    context.channel.call(
                        "cell", language=cell.language, title=cell.title, source=cell.source, line=line
                    )
                context.errors.place = (str(file), cell.lines[0])
                self._run_cell(file, position, cell)
                if context.dbutils.library.wants_restart:
                    raise PythonRestart(position)
        finally:
            self._open_files.pop()

    def _run_cell(self, file: Path, position: list[int], cell: Cell) -> None:
        if self._context.request["sql_only"] and cell.language not in ("sql", "markdown", "environment"):
            raise ValueError(
                f"A notebook on a SQL warehouse can hold only SQL, and cell {position[-1]} is {cell.language}."
            )
        match cell.language:
            case "python":
                self._context.shell.run_python(cell.source, *self._context.place_of(file, position[-1], cell))
            case "sql":
                self._run_sql(file, cell)
            case "run":
                self._run_other(file, position, cell.source)
            case "sh" | "bash":
                magics.run_shell_cell(cell.source, must_succeed=cell.language == "bash")
            case "fs":
                magics.run_files_cell(self._context, cell.source)
            case language if language not in ("markdown", "environment"):
                raise NotSupportedLocally(f"a cell in {_LANGUAGE_NAMES.get(language, language)}")

    def _run_sql(self, file: Path, cell: Cell) -> None:
        table = None
        for frame, is_query in sql_runner.run_statements(self._context, cell.source, str(file), cell.lines):
            if is_query:
                table = tables.spark_table(frame)
                self._context.shell.user_ns["_sqldf"] = frame
        if table:
            self._context.channel.call("displayed", table=table)

    def _run_other(self, caller: Path, position: list[int], source: str) -> None:
        path, *words = shlex.split(re.sub(r"(\$[\w.-]+)\s*=\s*", r"\1=", source), comments=True) or [""]
        if stray := [word for word in words if not re.match(r"\$[^=]+=", word)]:
            raise ValueError(
                f'%run takes a path and $name="value" arguments, alone in its cell. It cannot use {stray[0]}.'
            )
        file = find_notebook(notebook_path(path, str(caller.parent)))
        if file in self._open_files:
            raise RecursionError(
                f"%run goes round in a circle: {' > '.join(f.stem for f in [*self._open_files, file])}"
            )
        with self._context.dbutils.widgets.passing(dict(word[1:].split("=", 1) for word in words)):
            try:
                self._run_cells(file, position)
            except NotebookExit as finish:
                print(f"Notebook exited: {finish.value}")
                message = (
                    f"dbutils.notebook.exit ended only {file.stem}, which %run had brought in. Its caller went on."
                )
                note("run-exit", file.stem, message)
