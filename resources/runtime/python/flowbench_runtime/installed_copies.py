"""Leads from a wheel's modules back to the bundle's files."""

import filecmp
from collections import defaultdict
from pathlib import Path


def _is_left_by_a_build(file: Path) -> bool:
    """setuptools copies the modules to `build/lib` in the project's own folder, as a task's library is installed."""
    return any(
        folder.name.partition(".")[0] in ("lib", "bdist")
        and folder.parent.name == "build"
        and any((folder.parent.parent / name).exists() for name in ("pyproject.toml", "setup.py"))
        for folder in file.parents
    )


class InstalledCopies:
    def __init__(self, root: Path) -> None:
        self._root = root
        self.sources: dict[str, list[Path]] = defaultdict(list)  #: By their names.
        for file in root.rglob("*.py"):
            if file.is_file() and file.stat().st_size > 0 and not _is_left_by_a_build(file):
                self.sources[file.name].append(file)

    def source_of(self, installed: Path) -> Path | None:
        """The file below the root that a module outside it is an exact copy of."""

        def likeness(file: Path) -> int:
            return sum(ours == theirs for ours, theirs in zip(file.parts[::-1], installed.parts[::-1], strict=False))

        is_copy = not installed.is_relative_to(self._root) and installed.is_file()
        named_alike = self.sources.get(installed.name, []) if is_copy else []
        return max(
            (file for file in named_alike if filecmp.cmp(file, installed, shallow=False)), key=likeness, default=None
        )
