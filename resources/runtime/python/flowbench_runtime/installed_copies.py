"""Maps a wheel's installed modules back to their source files in the bundle."""

import filecmp
from collections import defaultdict
from pathlib import Path


def _is_build_output(file: Path) -> bool:
    """Returns whether the file is a copy that setuptools left in the project's `build` folder during an install."""
    return any(
        folder.name.partition(".")[0] in ("lib", "bdist")
        and folder.parent.name == "build"
        and any((folder.parent.parent / name).exists() for name in ("pyproject.toml", "setup.py"))
        for folder in file.parents
    )


class InstalledCopies:
    def __init__(self, root: Path) -> None:
        self._root = root
        self.sources: dict[str, list[Path]] = defaultdict(list)  #: Keyed by base name.
        for file in root.rglob("*.py"):
            if file.is_file() and file.stat().st_size > 0 and not _is_build_output(file):
                self.sources[file.name].append(file)

    def source_of(self, installed: Path) -> Path | None:
        """Returns the file below the root of which `installed` is an exact copy, or None."""

        def likeness(file: Path) -> int:
            return sum(ours == theirs for ours, theirs in zip(file.parts[::-1], installed.parts[::-1], strict=False))

        is_copy = not installed.is_relative_to(self._root) and installed.is_file()
        named_alike = self.sources.get(installed.name, []) if is_copy else []
        return max(
            (file for file in named_alike if filecmp.cmp(file, installed, shallow=False)), key=likeness, default=None
        )
