"""A warm interpreter: it imports what every task needs, then forks one process for each task it is sent."""

import contextlib
import ctypes
import gc
import importlib
import os

from flowbench_runtime.relay import Relay


def main() -> None:
    # Without the library, a task's /Volumes would be this machine's own.
    if not hasattr(ctypes.CDLL(None), "flowbench_paths_loaded"):
        raise SystemExit("libflowbench_paths.so is missing from lib/flowbench, beside Flowbench's bin folder.")

    os.nice(5)  # Many parallel tasks must not make the desktop application unresponsive.

    # The workspace's channel moves off the standard descriptors, so that no library can print into it.
    requests, events = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    from flowbench_runtime import shell, task

    shell.NotebookShell.prepared()
    # A job's own packages may break PySpark. Only a task that uses Spark should fail because of that.
    with contextlib.suppress(Exception):
        importlib.import_module("flowbench_runtime.spark.session")
    gc.freeze()
    Relay(requests, events, task.run).serve()


main()
