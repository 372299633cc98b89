"""`dbutils.fs`."""

import os
import shutil
from pathlib import Path
from typing import Any, NamedTuple

from flowbench_runtime.errors import Missing, Py4JJavaError
from flowbench_runtime.places import CLOUD_URI, cloud_folder, local_path, writable_path


class MountInfo(NamedTuple):
    mountPoint: str
    source: str
    encryptionType: str = ""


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
        cloud = CLOUD_URI.match(dir)
        scheme = cloud[0] if cloud else "file:" if dir.startswith("file:") else "dbfs:"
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
        os.makedirs(writable_path(dir), exist_ok=True)
        return True

    def put(self, file: str, contents: str, overwrite: bool = False) -> bool:
        with _with_parent(writable_path(file)).open("wb" if overwrite else "xb") as stream:
            print(f"Wrote {stream.write(contents.encode())} bytes.")
        return True

    def head(self, file: str, max_bytes: int = 65536) -> str:
        with _existing(file).open("rb") as stream:
            return stream.read(max_bytes).decode(errors="replace")

    def cp(self, source: str, dest: str, recurse: bool = False) -> bool:
        origin, target = _existing(source), _with_parent(writable_path(dest))
        if dest.endswith("/"):
            target.mkdir(exist_ok=True)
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
        place = local_path(dir)
        if not place.exists():
            return False
        if place.is_dir():
            (shutil.rmtree if recurse else os.rmdir)(place)
        else:
            place.unlink()
        return True

    def mount(self, source: str, mount_point: str, *args: Any, **kwargs: Any) -> bool:
        link = _with_parent(local_path(mount_point))
        if link.is_symlink():
            raise Py4JJavaError(f"java.rmi.RemoteException: Directory already mounted: {mount_point}")
        writable_path(source).mkdir(parents=True, exist_ok=True)
        link.symlink_to(local_path(source))
        return True

    def updateMount(self, source: str, mount_point: str, *args: Any, **kwargs: Any) -> bool:
        return self.unmount(mount_point) and self.mount(source, mount_point)

    def unmount(self, mount_point: str) -> bool:
        if not local_path(mount_point).is_symlink():
            raise Py4JJavaError(f"java.rmi.RemoteException: Directory not mounted: {mount_point}")
        local_path(mount_point).unlink()
        return True

    def mounts(self) -> list[MountInfo]:
        links = (Path(top, name) for top, folders, _ in os.walk("/dbfs/mnt") for name in folders)
        return [
            MountInfo(
                str(link).removeprefix("/dbfs"), os.path.relpath(link.readlink(), cloud_folder()).replace("/", "://", 1)
            )
            for link in links
            if link.is_symlink()
        ]

    def refreshMounts(self) -> bool:
        return True


def _existing(path: str) -> Path:
    if not (place := local_path(path)).exists():
        raise FileNotFoundError(f"java.io.FileNotFoundException: No such file or directory {path}")
    return place


def _with_parent(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path
