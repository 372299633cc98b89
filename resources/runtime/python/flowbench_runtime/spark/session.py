"""The `spark` of a task: a Spark Connect session that connects when it is first used."""

import contextlib
import importlib
import threading
import warnings
from collections.abc import Callable
from typing import Any

import pyspark.sql
from pyspark.logger import PySparkLogger
from pyspark.sql import functions
from pyspark.sql.connect.dataframe import DataFrame
from pyspark.sql.connect.session import SparkSession

from flowbench_runtime import places
from flowbench_runtime.channel import Channel, Message
from flowbench_runtime.protocol import TaskRequest
from flowbench_runtime.spark import auto_loader, classic, creation_lock, dialect, folded_names, names, settings, streams
from flowbench_runtime.workers.launcher import WorkerLauncher

_ABSENT_UNTIL_CONNECTED = ("_client", "_session_id", "release_session_on_close")


class TaskSession(SparkSession):
    def __init__(self, request: TaskRequest, channel: Channel) -> None:
        self._request = request
        self._channel = channel
        self._connecting = threading.Lock()
        self._launcher = WorkerLauncher(request["worker_launcher"])
        self._engine: Message = {}

    def __reduce__(self) -> tuple[Any, ...]:
        """A `foreachBatch` function may name `spark`. It then gets the session of the process that runs it."""
        return _active_session, ()

    def __getattr__(self, name: str) -> Any:
        if name in classic.MEMBERS and not self._request["is_serverless"]:
            return classic.member(name)
        if name in _ABSENT_UNTIL_CONNECTED:
            self._ensure_connected()
        return super().__getattr__(name)

    def __del__(self) -> None:
        """Does nothing, since the workspace closes the session when the task's process has ended."""

    @property
    def is_connected(self) -> bool:
        return "_client" in vars(self)

    @property
    def is_stopped(self) -> bool:
        return False

    def stop(self) -> None:
        """Does nothing, since on Databricks the session stays open for as long as the task runs."""

    def await_streams(self) -> None:
        streams.await_all(self)

    def engine(self) -> Message:
        """Connects, and returns the session's `url`, the engine's `java` and the task's `jars`."""
        self._ensure_connected()
        return self._engine

    def full_name(self, table: str) -> str:
        return ".".join(names.full_name(self, names.split(table)))

    def platform_globals(self, display: Callable[..., None]) -> dict[str, Any]:
        DataFrame.display = lambda frame, *args, **kwargs: display(frame)  # type: ignore[attr-defined]
        context = classic.member("sparkContext")
        return {"spark": self, "sc": context, "sql": self.sql, "table": self.table, "udf": functions.udf}

    def _ensure_connected(self) -> None:
        with self._connecting:
            if not self.is_connected:
                self._connect()

    def _connect(self) -> None:
        engine = self._engine = self._channel.call("need_engine")
        self._launcher.publish()
        connected = SparkSession(engine["url"], hook_factories=[lambda _: self._launcher])
        # Loopback does not drop a connection, and this spares a call for each query.
        connected.client.disable_reattachable_execute()
        if engine["is_new_session"]:
            own = {**engine["settings"], "spark.sql.execution.pyspark.python": self._launcher.program}
            settings.start_session(connected, self._request["spark_conf"], own, engine["jars"])
        # The client moves here, so that `connected` has nothing to close when it is collected.
        vars(self).update({name: vars(connected).pop(name) for name in reversed(_ABSENT_UNTIL_CONNECTED)})


def _active_session() -> SparkSession:
    return SparkSession.active()


def install(request: TaskRequest, channel: Channel) -> TaskSession:
    """Creates the task's session, and patches PySpark so that every way of getting a session returns it."""
    session = TaskSession(request, channel)

    def existing(builder: Any) -> TaskSession:
        wanted = ("spark.sql.", "spark.databricks.")
        if options := {key: value for key, value in builder._options.items() if key.startswith(wanted)}:
            settings.set_quietly(session, options)
        return session

    for builder in (pyspark.sql.SparkSession.Builder, SparkSession.Builder):
        builder.getOrCreate = builder.create = existing  # type: ignore[assignment]
    SparkSession._set_default_and_active_session(session)
    # PySpark keeps the active session for each thread.
    SparkSession.getActiveSession = classmethod(lambda _: session)  # type: ignore[assignment,method-assign]
    if not request["is_serverless"]:
        classic.refuse_rdds()
    return session


importlib.import_module("grpc._channel")  # Imported before the fork, so that each task need not import it.
# These print an error again as JSON, with the JVM's whole stack, even when the code catches it.
for logger_name in ("DataFrameQueryContextLogger", "SQLQueryContextLogger"):
    PySparkLogger.getLogger(logger_name).disabled = True
warnings.filterwarnings("ignore", "Cannot infer the eval type")  # PySpark warns for every plain UDF with type hints.
dialect.install()
auto_loader.install()
settings.install()
streams.install()
creation_lock.install()
places.redirect_pandas_to_cloud_folders()
folded_names.install()
with contextlib.suppress(ImportError):  # A job may bring a delta-spark that has no Connect client.
    importlib.import_module("flowbench_runtime.spark.delta_names").install()
