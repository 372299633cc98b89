"""Tells the engine how to start the Python that runs a task's UDFs: the task's own."""

import json
import os
import shlex
import sys
from pathlib import Path
from typing import Any

from pyspark.sql.connect.session import SparkSession

from flowbench_runtime.workers.server import ADDRESS

_CLIENT = Path(__file__).with_name("client.py")
# These must be set before the worker starts. _UNSET lists the engine's own variables, which may hold a password.
_SET = [f"{name}={os.environ.get(name, '')}" for name in ("LD_PRELOAD", "LD_LIBRARY_PATH", "PYTHONHASHSEED")]
_UNSET = [
    f"-u{name}" for name in ("PYTHONPATH", "DEFAULT_ARTIFACT_REPOSITORY", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS")
]


class WorkerLauncher(SparkSession.Hook):
    """Writes `program`, the script that Spark runs in place of `python`, and a JSON file of the task's state."""

    def __init__(self, program: str) -> None:
        self.program = program
        self._published: dict[str, Any] = {}

    def publish(self) -> None:
        state = {"pid": os.getpid(), "path": list(map(os.fspath, sys.path)), "folder": os.getcwd()}
        state["variables"] = dict(os.environ)
        if state == self._published:
            return
        state_file = self.program + ".json"
        _replace(state_file, json.dumps(state))
        if not self._published:
            command = shlex.join(["env", *_UNSET, *_SET, sys.executable, "-sS", str(_CLIENT), ADDRESS, state_file])
            _replace(self.program, f'#!/bin/sh\nexec {command} "$@"\n')
        self._published = state

    def on_execute_plan(self, request: Any) -> Any:
        self.publish()
        return request


def _replace(path: str, text: str) -> None:
    with open(path + ".new", "w", opener=lambda name, flags: os.open(name, flags, 0o700), encoding="utf-8") as file:
        file.write(text)
    os.replace(path + ".new", path)
