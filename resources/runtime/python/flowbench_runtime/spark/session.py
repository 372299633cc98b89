"""The `spark` of a task: a Spark Connect session that connects when it is first used."""

import contextlib
import importlib
import threading
from collections.abc import Callable
from typing import Any

import pyspark.sql
from pyspark.logger import PySparkLogger
from pyspark.sql import functions
from pyspark.sql.connect.dataframe import DataFrame
from pyspark.sql.connect.session import SparkSession

from flowbench_runtime.channel import Channel, Message
from flowbench_runtime.spark import dialect, folded_names
from flowbench_runtime.spark.worker_launcher import WorkerLauncher

_ABSENT_UNTIL_CONNECTED = ("_client", "_session_id", "release_session_on_close")


class TaskSession(SparkSession):
    def __init__(self, request: Message, channel: Channel) -> None:
        self._request = request
        self._channel = channel
        self._connecting = threading.Lock()
        self._launcher = WorkerLauncher(request["worker_launcher"])

    def __getattr__(self, name: str) -> Any:
        if name in _ABSENT_UNTIL_CONNECTED:
            with self._connecting:
                if not self._is_connected:
                    self._connect()
        return super().__getattr__(name)

    def __del__(self) -> None:
        """The workspace closes the session when the task's process has ended."""

    @property
    def _is_connected(self) -> bool:
        return "_client" in vars(self)

    @property
    def is_stopped(self) -> bool:
        return False

    def stop(self) -> None:
        """On the platform the session is the task's for as long as it runs."""

    def await_streams(self) -> None:
        for stream in self.streams.active if self._is_connected else []:
            stream.awaitTermination()

    def platform_globals(self, display: Callable[..., None]) -> dict[str, Any]:
        DataFrame.display = display  # type: ignore[attr-defined]
        return {"spark": self, "sql": self.sql, "table": self.table, "udf": functions.udf}

    def _connect(self) -> None:
        engine = self._channel.call("need_engine")
        self._launcher.publish()
        connected = SparkSession(engine["url"], hook_factories=[lambda _: self._launcher])
        if self._request["spark_conf"]:
            connected.conf._set_all(self._request["spark_conf"], silent=True)
        connected.conf._set_all(
            {**engine["settings"], "spark.sql.execution.pyspark.python": self._launcher.program},
            silent=False,
        )
        # The client moves here, so that `connected` has nothing to close when it is collected.
        vars(self).update({name: vars(connected).pop(name) for name in reversed(_ABSENT_UNTIL_CONNECTED)})


def install(request: Message, channel: Channel) -> TaskSession:
    """Makes the task's session the one that every way of asking for a session gives."""
    session = TaskSession(request, channel)

    def existing(builder: Any) -> TaskSession:
        options = {key: value for key, value in builder._options.items() if key.startswith("spark.sql.")}
        if options:
            session.conf._set_all(options, silent=True)
        return session

    for builder in (pyspark.sql.SparkSession.Builder, SparkSession.Builder):
        builder.getOrCreate = builder.create = existing  # type: ignore[assignment]
    SparkSession._set_default_and_active_session(session)
    return session


importlib.import_module("grpc._channel")  # Or each task would, on connecting.
# These print an error again as JSON, with the JVM's whole stack, even when the code catches it.
for logger_name in ("DataFrameQueryContextLogger", "SQLQueryContextLogger"):
    PySparkLogger.getLogger(logger_name).disabled = True
dialect.install()
folded_names.install()
with contextlib.suppress(ImportError):  # A job may bring a delta-spark that has no Connect client.
    importlib.import_module("flowbench_runtime.spark.delta_names").install()
