"""`dbutils`. Parameters keep the platform's names, since callers pass them by name."""

from typing import Any

from flowbench_runtime.channel import Channel
from flowbench_runtime.dbutils.files import FileUtilities
from flowbench_runtime.dbutils.notebook import EntryPoint, Notebook
from flowbench_runtime.dbutils.secrets import Secrets
from flowbench_runtime.dbutils.task_values import Jobs
from flowbench_runtime.dbutils.widgets import Widgets
from flowbench_runtime.errors import Missing
from flowbench_runtime.protocol import TaskRequest


class Library(Missing):
    #: Python restarts when the cell has ended.
    wants_restart = False

    def restartPython(self) -> None:
        self.wants_restart = True


class DBUtils(Missing):
    def __init__(self, channel: Channel, request: TaskRequest) -> None:
        super().__init__("dbutils")
        self.widgets = Widgets(request.get("parameters", {}), request.get("resume", {}).get("widgets", {}))
        self.secrets = Secrets(channel, request["secret_keys"])
        self.fs = FileUtilities("dbutils.fs")
        self.jobs = Jobs(channel)
        self.library = Library("dbutils.library")
        self.entry_point = EntryPoint(request, self.widgets)
        self.notebook = Notebook(channel, request, self.entry_point)

    def __reduce__(self) -> tuple[Any, ...]:
        return WorkerDBUtils, (self.widgets.getAll(),)


class WorkerDBUtils(Missing):
    """The reduced `dbutils` for UDFs and `foreachBatch` functions, which run outside the task's process."""

    def __init__(self, widgets: dict[str, str]) -> None:
        super().__init__("inside a UDF or foreachBatch, dbutils")
        self.widgets = Widgets(widgets, {})
        self.fs = FileUtilities("dbutils.fs")
