"""Maps the paths that Spark and `dbutils.fs` accept to local paths for Python's own file calls."""

import contextlib
import os
import re
import sys
from pathlib import Path

from flowbench_runtime.errors import NotSupportedLocally

CLOUD_URI = re.compile(r"(s3[an]?|abfss?|wasbs?|adl|gs)://([^/]+)")


DRIVER_FOLDER = Path("/databricks/driver")


def prepare_disk() -> None:
    """Creates the run's private folders, such as /tmp. Python's own folders stay shared, as they may be inside one."""
    installed = {sys.base_prefix, sys.base_exec_prefix, *map(os.path.dirname, _links_from(sys.executable))}
    os.environ["FLOWBENCH_SHARED_FOLDERS"] += "".join(f"\n{folder}" for folder in sorted(installed))
    disk = os.environ["FLOWBENCH_DISK"]
    for folder in os.environ["FLOWBENCH_PRIVATE_FOLDERS"].splitlines():
        os.makedirs(disk + folder, exist_ok=True)
    # A version 0.1.0 snapshot keeps its working folder in the sandbox, so that folder is moved to the run's disk.
    with contextlib.suppress(OSError):
        sandbox_folder("driver").rename(disk + str(DRIVER_FOLDER))


def _links_from(program: str) -> list[str]:
    """Returns the program's path and its chain of symlink targets, read with the private folder mapping turned off."""
    disk = os.environ.pop("FLOWBENCH_DISK")
    chain = [program]
    while os.path.islink(chain[-1]):
        chain.append(os.path.normpath(os.path.join(os.path.dirname(chain[-1]), os.readlink(chain[-1]))))
    os.environ["FLOWBENCH_DISK"] = disk
    return chain


def sandbox_folder(*steps: str) -> Path:
    return Path(os.environ["FLOWBENCH_SANDBOX_DATA"], *steps)


def cloud_folder() -> Path:
    return sandbox_folder("cloud")


def local_path(path: str) -> Path:
    if cloud := CLOUD_URI.match(path):
        return cloud_folder() / cloud[1] / cloud[2] / _rooted(path[cloud.end() :])[1:]
    if path.startswith("file:"):
        return Path(_rooted(path.removeprefix("file:")))
    if ":" in path.removeprefix("dbfs:").partition("/")[0]:
        raise NotSupportedLocally(f"the file system of {path}")
    rooted = _rooted(path.removeprefix("dbfs:"))
    return Path(rooted if rooted.split("/")[1] in ("Volumes", "Workspace") else "/dbfs" + rooted)


def writable_path(path: str) -> Path:
    """Like `local_path`, for a write. It creates a missing bucket, or raises FileNotFoundError in strict mode."""
    place = local_path(path)
    if (cloud := CLOUD_URI.match(path)) and not (bucket := cloud_folder() / cloud[1] / cloud[2]).exists():
        if "FLOWBENCH_STRICT" in os.environ:
            raise FileNotFoundError(
                f"The bucket {cloud[0]} does not exist. "
                "With strict: true, the scenario has to give it under given.buckets."
            )
        for folder in (cloud_folder() / ".assumed" / cloud[1] / cloud[2], bucket):
            folder.mkdir(parents=True, exist_ok=True)
    return place


def with_cloud_uris(text: str) -> str:
    """Replaces the local paths of bucket files in `text` with their cloud URIs."""
    return re.sub(re.escape(str(cloud_folder())) + r"/(\w+)/", r"\1://", text)


def redirect_pandas_to_cloud_folders() -> None:
    """Redirects cloud URIs in pandas to local folders, by patching the helper that all its readers and writers call."""
    from pandas.io import common

    expand, check_parent = common._expand_user, common.check_parent_directory

    def supply_parent(path: Path | str) -> None:
        """Creates the parent folder that pandas checks before a write, since cloud storage has no missing folders."""
        if CLOUD_URI.match(uri := with_cloud_uris(str(path))):
            writable_path(uri).parent.mkdir(parents=True, exist_ok=True)
        check_parent(path)

    common.check_parent_directory = supply_parent
    common._expand_user = lambda path: (
        str(local_path(path)) if isinstance(path, str) and CLOUD_URI.match(path) else expand(path)
    )


def _rooted(path: str) -> str:
    return os.path.normpath("/" + path.lstrip("/"))
