"""Where the paths that Spark and `dbutils.fs` take lead, for Python's own file calls."""

import os
import re
from pathlib import Path

from flowbench_runtime.errors import NotSupportedLocally

CLOUD_URI = re.compile(r"(s3[an]?|abfss?|wasbs?|adl|gs)://([^/]+)")


def sandbox_folder(*steps: str) -> Path:
    return Path(os.environ["FLOWBENCH_SANDBOX_DATA"], *steps)


def cloud_folder() -> Path:
    return sandbox_folder("cloud")


def local_path(path: str) -> Path:
    if cloud := CLOUD_URI.match(path):
        bucket = cloud_folder() / cloud[1] / cloud[2]
        if not bucket.exists():
            raise FileNotFoundError(
                f"{path} is in cloud storage, which a local run does not reach. "
                "Map it to a folder under given.files in the scenario."
            )
        return bucket / _rooted(path[cloud.end() :])[1:]
    if path.startswith("file:"):
        return Path(_rooted(path.removeprefix("file:")))
    if ":" in path.removeprefix("dbfs:").partition("/")[0]:
        raise NotSupportedLocally(f"the file system of {path}")
    rooted = _rooted(path.removeprefix("dbfs:"))
    return Path(rooted if rooted.split("/")[1] in ("Volumes", "Workspace") else "/dbfs" + rooted)


def lead_pandas_to_cloud_folders() -> None:
    """pandas would hand such a URI to a cloud's own client. Each of its readers and writers expands a path here."""
    from pandas.io import common

    expand = common._expand_user
    common._expand_user = lambda path: (
        str(local_path(path)) if isinstance(path, str) and CLOUD_URI.match(path) else expand(path)
    )


def _rooted(path: str) -> str:
    return os.path.normpath("/" + path.lstrip("/"))
