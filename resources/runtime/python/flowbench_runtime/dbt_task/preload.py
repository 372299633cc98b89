"""Imports dbt in a warm interpreter, so that each dbt task need not."""

import contextlib
import importlib
import inspect
import os
import sys
from typing import Any

_MODULES = (
    "dbt.cli.main",
    *(f"dbt.task.{name}" for name in ("build", "run", "seed", "test", "snapshot", "compile")),
    "dbt.adapters.databricks",
    "databricks.sql",
)
_CONVERTED = {
    "dbt.contracts.graph.nodes": "ModelNode GenericTestNode SeedNode SourceDefinition Macro Documentation",
    "dbt.artifacts.resources": "Model ModelConfig GenericTest TestConfig Seed SourceDefinition Macro ColumnInfo",
    "dbt.contracts.graph.unparsed": "UnparsedModelUpdate UnparsedColumn UnparsedSourceDefinition",
    "dbt.contracts.project": "Project ProjectFlags",
}

#: The environment variables that dbt read as it was imported, with the values that it saw.
_seen: dict[str, str | None] = {}
_imported: set[str] = set()


def load() -> None:
    environment: Any = type(os.environ)
    read, before = environment.__getitem__, set(sys.modules)

    def noting(variables: Any, name: Any) -> Any:
        if isinstance(name, str) and "DBT" in name:
            _seen[name] = None
            _seen[name] = read(variables, name)
        return read(variables, name)

    environment.__getitem__ = noting
    try:
        # The task imports dbt again, and so reports what is wrong with it.
        with contextlib.suppress(Exception):
            for name in _MODULES:
                importlib.import_module(name)
            _generate_converters()
        # The adapter looks at its stack. For a frame without a file, Python would search all modules each time.
        inspect.modulesbyfile["<frozen runpy>"] = "runpy"
    finally:
        environment.__getitem__ = read
        _imported.update(name for name in set(sys.modules) - before if name.startswith("dbt"))


def forget_if_outdated() -> None:
    """Makes the task import dbt anew if it has set a variable that dbt reads only as it is imported."""
    if any(os.environ.get(name) != value for name, value in _seen.items()):
        for name in _imported:
            sys.modules.pop(name, None)


def _generate_converters() -> None:
    """dbt generates the code that converts a class to and from a dict when it is first called, even in vain."""
    for module, names in _CONVERTED.items():
        for name in names.split():
            kind: Any = getattr(sys.modules.get(module), name, None)
            with contextlib.suppress(Exception):
                kind.from_dict({})
            with contextlib.suppress(Exception):
                object.__new__(kind).to_dict()
