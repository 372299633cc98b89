"""Installs packages while a task runs. The workspace builds a new environment, and the task switches to it."""

import importlib
import importlib.machinery
import os
import site
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path
from types import FrameType
from typing import Any

from flowbench_runtime.channel import Channel
from flowbench_runtime.notes import note
from flowbench_runtime.protocol import TaskRequest

_SHIMS = Path(__file__).parent.with_name("shims")

# The platform's runtimes have these, so jobs import them without asking. Each is installed on its first import.
_PREINSTALLED = {
    **{name: name for name in ("boto3", "botocore", "click", "httpx", "jinja2", "joblib", "matplotlib", "packaging")},
    **{name: name for name in ("plotly", "psutil", "pydantic", "pyodbc", "pytest", "scipy", "seaborn", "setuptools")},
    **{name: name for name in ("six", "statsmodels", "tenacity")},
    "jwt": "PyJWT",
    "mlflow": "mlflow-skinny",
    "PIL": "pillow",
    "pkg_resources": "setuptools<81",
    "psycopg2": "psycopg2-binary",
    "sklearn": "scikit-learn",
}
# These import matplotlib only when the task has asked for a plot.
_PLOTTERS = ("pandas.plotting", "IPython.core.pylabtools", "IPython.core.interactiveshell", "matplotlib_inline")


class LibraryInstallationError(Exception):
    pass


class Packages:
    def __init__(self, request: TaskRequest, channel: Channel) -> None:
        self._channel = channel
        self._own_package = request.get("package", "").replace("-", "_").lower()
        self._site_packages = sysconfig.get_path("purelib")
        if request["has_editables"]:
            site.addsitedir(self._site_packages)  # Editable packages' folders did not exist at interpreter start.
        own = os.environ["FLOWBENCH_TASK_PACKAGES"]
        os.makedirs(own, exist_ok=True)
        sys.path.insert(sys.path.index(self._site_packages), own)
        _prepend("PYTHONPATH", own, str(_SHIMS))
        _prepend("PATH", str(_SHIMS / "bin"), f"{own}/bin")
        sys.meta_path.append(self)

    def install(self, requirements: Sequence[str], options: Sequence[str] = (), **more: str) -> None:
        """`requirements` are lines of a requirements file; `options` are uv's."""
        reply = self._channel.call("install", requirements=requirements, options=options, folder=os.getcwd(), **more)
        if "error" in reply:
            raise LibraryInstallationError(reply["error"])
        folder = Path(reply["folder"])
        added = folder / Path(self._site_packages).relative_to(Path(self._site_packages).parents[2])
        if not added.exists():  # The environment has another Python version, so switching to it takes a restart.
            return
        sys.path[:] = [str(added) if entry == self._site_packages else entry for entry in sys.path]
        self._site_packages = str(added)
        site.addsitedir(self._site_packages)
        sys.modules["databricks"].__path__.append(str(added / "databricks"))
        importlib.invalidate_caches()
        sys.executable = str(folder / "bin" / "python")
        os.environ["VIRTUAL_ENV"] = str(folder)
        _prepend("PATH", str(_SHIMS / "bin"), str(folder / "bin"))

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> Any:
        """Installs a module that Databricks preinstalls. This finder comes last, so it sees only missing modules."""
        if name not in _PREINSTALLED or self._channel.is_inherited or not self._is_asked_for(sys._getframe(1)):
            return None
        self.install([_PREINSTALLED[name]])
        note(
            "package-added", name, f"{_PREINSTALLED[name]} was installed, as Databricks has it. Its version may differ."
        )
        return importlib.machinery.PathFinder.find_spec(name)

    def _is_asked_for(self, frame: FrameType | None) -> bool:
        """Returns whether the user's code needs the import. A library's optional imports must not install anything."""
        while frame and frame.f_globals.get("__name__", "").startswith(("importlib", "_frozen_importlib")):
            frame = frame.f_back
        module = frame.f_globals.get("__name__", "") if frame else ""
        is_library = frame is not None and "/site-packages/" in frame.f_code.co_filename
        return not is_library or module.startswith(_PLOTTERS) or module.partition(".")[0] == self._own_package


def _prepend(variable: str, *folders: str) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [*folders, os.environ.get(variable)]))
