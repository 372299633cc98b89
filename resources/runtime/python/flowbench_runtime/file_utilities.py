"""`dbutils.fs`. Parameters keep the platform's names, since callers pass them by name."""

import os
import shutil
from pathlib import Path
from typing import NamedTuple

from flowbench_runtime.errors import Missing, NotSupportedLocally


class FileInfo(NamedTuple):
    path: str
    name: str
    size: int
    modificationTime: int

    def isDir(self) -> bool:
        return self.name.endswith("/")

    def isFile(self) -> bool:
        return not self.isDir()


class FileUtilities(Missing):
    def ls(self, dir: str) -> list[FileInfo]:
        place = _existing(dir)
        scheme = "file:" if dir.startswith("file:") else "dbfs:"
        shown = Path("/", dir.removeprefix(scheme).lstrip("/"))
        listing = []
        for entry in sorted(place.iterdir()) if place.is_dir() else [place]:
            status, mark = entry.stat(), "/" if entry.is_dir() else ""
            path = f"{scheme}{shown / entry.relative_to(place)}{mark}"
            listing.append(
                FileInfo(path, entry.name + mark, 0 if mark else status.st_size, status.st_mtime_ns // 10**6)
            )
        return listing

    def mkdirs(self, dir: str) -> bool:
        os.makedirs(_local(dir), exist_ok=True)
        return True

    def put(self, file: str, contents: str, overwrite: bool = False) -> bool:
        with _with_parent(_local(file)).open("wb" if overwrite else "xb") as stream:
            print(f"Wrote {stream.write(contents.encode())} bytes.")
        return True

    def head(self, file: str, max_bytes: int = 65536) -> str:
        with _existing(file).open("rb") as stream:
            return stream.read(max_bytes).decode(errors="replace")

    def cp(self, source: str, dest: str, recurse: bool = False) -> bool:
        origin, target = _existing(source), _with_parent(_local(dest))
        if not origin.is_dir():
            shutil.copy(origin, target)
        elif recurse:
            shutil.copytree(origin, target, dirs_exist_ok=True, copy_function=shutil.copy)
        else:
            raise IsADirectoryError("Cannot copy directory unless recurse is set to true")
        return True

    def mv(self, source: str, dest: str, recurse: bool = False) -> bool:
        return self.cp(source, dest, recurse) and self.rm(source, recurse)

    def rm(self, dir: str, recurse: bool = False) -> bool:
        place = _local(dir)
        if not place.exists():
            return False
        if place.is_dir():
            (shutil.rmtree if recurse else os.rmdir)(place)
        else:
            place.unlink()
        return True


def _local(path: str) -> Path:
    if path.startswith("file:"):
        return Path("/", path.removeprefix("file:").lstrip("/"))
    if ":" in path.removeprefix("dbfs:").partition("/")[0]:
        raise NotSupportedLocally(f"dbutils.fs on {path}")
    rooted = os.path.normpath("/" + path.removeprefix("dbfs:").lstrip("/"))
    return Path(rooted if rooted.split("/")[1] in ("Volumes", "Workspace") else "/dbfs" + rooted)


def _existing(path: str) -> Path:
    if not (place := _local(path)).exists():
        raise FileNotFoundError(f"java.io.FileNotFoundException: No such file or directory {path}")
    return place


def _with_parent(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path
