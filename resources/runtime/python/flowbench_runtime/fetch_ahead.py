"""Installs ahead of time the packages that code would install as it runs. It scans the code and does not run it."""

import contextlib
import importlib.util
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from flowbench_runtime import notebook_file
from flowbench_runtime.channel import Message
from flowbench_runtime.context import Context
from flowbench_runtime.pipelines import sources

_INSTALL = re.compile(r"^[ \t]*%(pip|uv)[ \t]+(.*\binstall\b.*)", re.MULTILINE)
_IMPORT = re.compile(r"^[ \t]*(?:from[ \t]+(\w+)[\w.]*[ \t]+import\b|import[ \t]+([\w., \t]+))", re.MULTILINE)


def fetch(context: Context, wanted: Message) -> None:
    reader = _Reader(context)
    if pipeline := wanted.get("pipeline"):
        files = [file for file in sources.files_of(pipeline) if notebook_file.language_of(file) == "python"]
        if files and (dependencies := pipeline.get("environment", {}).get("dependencies")):
            context.packages.install(dependencies)
    else:
        files = list(_code_at(wanted["path"], "/")) if wanted["path"] else []
        for file in filter(_is_notebook, files if context.request["uses_own_environment"] else []):
            own = notebook_file.read_environment(file)
            context.packages.install(own.dependencies, version=own.version)
    for file in files:
        os.chdir(file.parent)
        sys.path.insert(0, str(file.parent))
        reader.read(file)
    if package := wanted.get("package"):
        reader.follow_import(package.replace("-", "_"), is_own=True)
    if wanted["maven"]:
        context.spark.range(0).collect()  # A session's libraries are resolved when it connects.


def _is_notebook(file: Path) -> bool:
    return notebook_file.is_jupyter(file) or notebook_file.has_header(file)


def _code_at(path: str, folder: str) -> Iterator[Path]:
    """Yields the file or notebook at `path`. A missing file yields nothing, since the run itself reports that."""
    full = notebook_file.notebook_path(path, folder)
    with contextlib.suppress(FileNotFoundError):
        yield Path(full) if os.path.isfile(full) else notebook_file.find_notebook(full)


class _Reader:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._seen: set[Path] = set()

    def read(self, file: Path) -> None:
        if file in self._seen:
            return
        self._seen.add(file)
        if not _is_notebook(file):
            self._read_python(file.read_text("utf-8-sig", "replace") if file.suffix == ".py" else "")
            return
        for cell in notebook_file.read_cells(file):
            if cell.language == "python":
                self._read_python(cell.source)
            elif cell.language == "run":
                for other in _code_at(cell.source.split()[0].strip("\"'"), str(file.parent)):
                    self.read(other)

    def follow_import(self, name: str, is_own: bool = False) -> None:
        """Looks up a module, which installs it if Databricks preinstalls it, and scans it if it is the user's own."""
        spec = None if name in sys.modules else importlib.util.find_spec(name)
        if not spec:
            return
        places = spec.submodule_search_locations or [spec.origin or ""]
        for place in (Path(place) for place in places if is_own or place.startswith("/Workspace/")):
            for file in sorted(place.rglob("*.py")) if place.is_dir() else [place]:
                self.read(file)

    def _read_python(self, source: str) -> None:
        for magic, line in _INSTALL.findall(source.replace("\\\n", " ")):
            if "$" not in line and "{" not in line:  # Variables have values only at run time.
                self._context.shell.run_line_magic(magic, line)
        for package, modules in _IMPORT.findall(source):
            for name in [package] if package else re.findall(r"(?:^|,)\s*(\w+)", modules):
                self.follow_import(name)
