"""Hides notebooks from `import`. On Databricks a notebook cannot be imported, and does not shadow a module."""

import sys
from importlib import machinery
from pathlib import Path
from typing import Any

from flowbench_runtime.notebook_file import has_header


class _UncachedLoader(machinery.SourceFileLoader):
    """Caches no bytecode, which would look fresh after an upload of the same size within the same second."""

    def set_data(self, *args: Any, **kwargs: Any) -> None:
        """Writes no `__pycache__`."""


_LOADERS = (
    (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
    (_UncachedLoader, machinery.SOURCE_SUFFIXES),
)


class _WorkspaceFinder(machinery.FileFinder):
    def find_spec(self, fullname: str, target: Any = None) -> Any:
        spec = super().find_spec(fullname, target)
        if spec and spec.origin and spec.submodule_search_locations is None and has_header(Path(spec.origin)):
            return None
        return spec


def hide_notebooks() -> None:
    def finder_for(folder: str) -> _WorkspaceFinder:
        if not folder.startswith("/Workspace/") or not Path(folder).is_dir():
            raise ImportError(folder)
        return _WorkspaceFinder(folder, *_LOADERS)

    sys.path_hooks.insert(0, finder_for)
