"""Finds a pipeline's files and notebooks, and has each add its definitions to the graph."""

import glob
import os
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from flowbench_runtime import magics, notebook_file
from flowbench_runtime.context import Context
from flowbench_runtime.errors import PythonRestart
from flowbench_runtime.notebook_file import Cell
from flowbench_runtime.notes import note
from flowbench_runtime.pipelines import python_api
from flowbench_runtime.pipelines.graph import Graph, PipelineError
from flowbench_runtime.pipelines.sql_source import SqlSource
from flowbench_runtime.sql.tokens import split_statements

_LANGUAGES = {".py": "python", ".sql": "sql"}


def install_environment(context: Context, spec: Mapping[str, Any]) -> None:
    """Installs dependencies only for Python sources: Databricks' SQL template names a package that does not exist."""
    dependencies = spec.get("environment", {}).get("dependencies")
    if not dependencies or "resume" in context.request:
        return
    if any(notebook_file.language_of(file) == "python" for file in files_of(spec)):
        context.packages.install(dependencies)
        raise PythonRestart([])
    message = "The pipeline has no Python source, so its environment's dependencies were not installed."
    note("pipeline", "environment", message)


def load(context: Context, spec: Mapping[str, Any], graph: Graph, parameters: Mapping[str, str]) -> None:
    os.environ["FLOWBENCH_PIPELINE"] = spec["id"]
    python_api.install(graph, context.errors.origin)
    magics.register(context)
    if root := spec.get("root_path"):
        sys.path.insert(0, notebook_file.notebook_path(root, "/"))
    for file in dict.fromkeys(files_of(spec)):
        context.errors.place = (str(file), 0)
        graph.home = graph.own_home
        os.chdir(file.parent)
        sys.path.append(str(file.parent))
        _load_file(context, file, SqlSource(context.spark, graph, parameters))
    context.errors.place = None
    if not graph.datasets:
        raise PipelineError("[NO_TABLES_IN_PIPELINE] The pipeline's sources define no dataset.")


def files_of(spec: Mapping[str, Any]) -> Iterator[Path]:
    for library in spec.get("libraries", []):
        if "notebook" in library:
            yield notebook_file.find_notebook(notebook_file.notebook_path(library["notebook"]["path"], "/"))
        elif "file" in library:
            yield Path(notebook_file.notebook_path(library["file"]["path"], "/"))
        elif "glob" in library:
            pattern = notebook_file.notebook_path(library["glob"]["include"], "/")
            pattern += "/**" if os.path.isdir(pattern) else ""
            found = map(Path, sorted(glob.glob("*".join(map(glob.escape, pattern.split("*"))), recursive=True)))
            sources = [file for file in found if file.suffix.lower() in (*_LANGUAGES, ".ipynb") and file.is_file()]
            if not sources:
                pattern = library["glob"]["include"]
                note("pipeline", pattern, f"The pipeline's glob {pattern} matches no Python or SQL source.")
            yield from sources


def _load_file(context: Context, file: Path, sql: SqlSource) -> None:
    # Each source has globals of its own.
    names = {**context.shell.user_ns, "sql": context.spark.sql, "table": context.spark.table}
    language = notebook_file.language_of(file)
    if language not in _LANGUAGES.values():
        raise PipelineError(f"{file.name} is neither Python nor SQL, so it cannot be a pipeline's source.")
    for number, cell in enumerate(_cells(file, language), 1):
        if cell.language == language == "sql":
            for statement in split_statements(cell.source):
                place = context.errors.place = (str(file), cell.lines[statement.line])
                sql.read(statement.text, place)
        elif cell.language == language:
            name, first_line = context.place_of(file, number, cell)
            source = "\n" * (first_line - 1) + _python(context, cell)
            exec(compile(source, name, "exec", dont_inherit=True), names)
        elif cell.language not in ("markdown", "environment"):
            message = f"As on Databricks, the pipeline ignored the %{cell.language} cell of {file.name}."
            note("pipeline", file.name, message)


def _python(context: Context, cell: Cell) -> str:
    """Returns the cell as plain Python. IPython's transformer drops leading blank lines, so it runs only for magics."""
    has_magic = any(line.lstrip().startswith(("%", "!")) for line in cell.source.splitlines())
    return context.shell.transform_cell(cell.source) if has_magic else cell.source


def _cells(file: Path, language: str) -> list[Cell]:
    if file.suffix == ".ipynb" or notebook_file.has_header(file):
        return notebook_file.read_cells(file)
    text = file.read_text("utf-8-sig")
    return [Cell(language, "", text, list(range(1, text.count("\n") + 2)))]
