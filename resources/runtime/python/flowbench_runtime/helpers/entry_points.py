"""Reads from a package's source the entry points and functions that a wheel task can call."""

import ast
import re
import sys
from pathlib import Path
from typing import Any

_Declared = tuple[str, list[str]]


def answer(folder: str, package: str) -> list[str] | None:
    """Returns the names, or None if the folder builds another package or only a build could determine them."""
    root = Path(folder)
    try:
        declared = _from_setup(root) if (root / "setup.py").exists() else _from_pyproject(root)
        if declared is None or _normal(declared[0]) != _normal(package) or (root / "setup.cfg").exists():
            return None
        members = _members(root, package.replace("-", "_"))
    except (OSError, SyntaxError, ValueError, KeyError, TypeError, AttributeError):
        return None
    return None if {"*", "__getattr__"} & set(members) else declared[1] + members


def _normal(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def _read_toml(file: Path) -> dict[str, Any]:
    if sys.version_info < (3, 11):
        raise ValueError("Python 3.10 cannot read TOML.")
    import tomllib

    return tomllib.loads(file.read_text("utf-8-sig"))


def _from_pyproject(root: Path) -> _Declared | None:
    settings = _read_toml(root / "pyproject.toml")
    project, poetry = settings.get("project", {}), settings.get("tool", {}).get("poetry", {})
    if {"scripts", "gui-scripts", "entry-points"} & set(project.get("dynamic", [])):
        return None
    groups = [project.get("scripts", {}), project.get("gui-scripts", {}), poetry.get("scripts", {})]
    groups += [*project.get("entry-points", {}).values(), *poetry.get("plugins", {}).values()]
    return project.get("name") or poetry["name"], [name for group in groups for name in group]


def _from_setup(root: Path) -> _Declared | None:
    if (root / "pyproject.toml").exists() and "project" in _read_toml(root / "pyproject.toml"):
        return None
    for node in ast.walk(ast.parse((root / "setup.py").read_bytes())):
        if isinstance(node, ast.Call) and ast.unparse(node.func) in ("setup", "setuptools.setup"):
            given = {word.arg: word.value for word in node.keywords}
            if None in given:
                return None
            groups = ast.literal_eval(given["entry_points"]) if "entry_points" in given else {}
            lines = [line for g in groups.values() for line in (g.splitlines() if isinstance(g, str) else g)]
            return ast.literal_eval(given["name"]), [line.partition("=")[0].strip() for line in lines]
    return None


def _members(root: Path, module: str) -> list[str]:
    """Returns every name that is bound in the package's `__init__.py`, or in the module of that name."""
    patterns = (f"{above}{module}{file}" for above in ("", "*/", "*/*/") for file in ("/__init__.py", ".py"))
    names = []
    for file in (file for pattern in patterns for file in root.glob(pattern)):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
                names.append(node.name)
            elif isinstance(node, ast.alias):
                names.append(node.asname or node.name)
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                names.append(node.id)
    return names
