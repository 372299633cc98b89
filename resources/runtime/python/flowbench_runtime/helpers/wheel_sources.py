"""Works out from the contents of a bundle's wheels which of its files they were built from."""

import re
import zipfile
from collections import defaultdict
from pathlib import Path, PurePosixPath

_BUILD_FILES = re.compile(r"pyproject\.toml|setup\.(py|cfg)|MANIFEST\.in|(hatch|uv|poetry|pdm)\.toml|LICEN[CS]E.*")
_WORD = re.compile(r"[\w./-]+")


def answer(base: str, files: list[str], builds: dict[str, str], products: list[str]) -> dict[str, list[str]] | None:
    """Returns the inputs of the builds. `builds` maps folders to commands; they and `files` are relative to `base`.

    `contents` lists the files and folders whose content matters. `listings` lists the folders where a new Python file
    might be packed too. Returns None if a build may have read any file.
    """
    known = set(files)
    contents: set[str] = set()
    for folder, command in builds.items():
        if any(not _BUILD_FILES.fullmatch(PurePosixPath(name).name) for name in _named(command, folder, known)):
            return None
        settings = {name for name in files if _is_build_file(name, folder)}
        for name in settings:
            contents |= _named(Path(base, name).read_text(errors="replace"), folder, known)
        contents |= settings
    by_name = defaultdict(list)
    for name in files:
        by_name[PurePosixPath(name).name].append(name)
    packages: set[PurePosixPath] = set()
    for product in products:
        if not product.endswith(".whl"):
            return None
        with zipfile.ZipFile(product) as wheel:
            for member in (name for name in wheel.namelist() if not re.search(r"/$|\.dist-info/", name)):
                parts = PurePosixPath(member).parts
                copies = [name for name in by_name[parts[-1]] if Path(base, name).read_bytes() == wheel.read(member)]
                placed = [PurePosixPath(name) for name in copies if f"/{name}".endswith(f"/{member}")]
                if not copies:
                    return None
                packages |= {PurePosixPath(*name.parts[: len(name.parts) - len(parts) + 1]) for name in placed}
                packages |= set() if placed else {PurePosixPath(name).parent for name in copies}
    if PurePosixPath(".") in packages:
        return None
    listings = {str(package.parent) for package in packages} - set(builds)
    return {"contents": sorted(contents | set(map(str, packages))), "listings": sorted(listings)}


def _is_build_file(name: str, folder: str) -> bool:
    path = PurePosixPath(name)
    return str(path.parent) == folder and _BUILD_FILES.fullmatch(path.name) is not None


def _named(text: str, folder: str, known: set[str]) -> set[str]:
    """Returns the files that `text` may refer to. It matches base names, since a script may build a path from parts."""
    names = {PurePosixPath(word).name for word in _WORD.findall(text)} - {"__init__.py", "databricks.yml"}
    return {file for file in known if PurePosixPath(file).name in names and PurePosixPath(file).is_relative_to(folder)}
