"""What the code of one task can reach."""

import importlib
import importlib.util
import sys
import types
from typing import TYPE_CHECKING, Any

from flowbench_runtime import tables
from flowbench_runtime.channel import Channel, Message
from flowbench_runtime.dbutils import DBUtils
from flowbench_runtime.errors import ErrorReporter, Missing

if TYPE_CHECKING:
    from flowbench_runtime.spark.session import TaskSession


class Context:
    def __init__(self, request: Message, channel: Channel) -> None:
        self.request = request
        self.channel = channel
        self.errors = ErrorReporter(request["bundle_root"])
        self.dbutils = DBUtils(channel, request)
        self._spark: TaskSession | Exception
        try:
            self._spark = importlib.import_module("flowbench_runtime.spark.session").install(request, channel)
        except Exception as error:
            self._spark = error
        self.globals = self._platform_globals()
        _offer_as_sdk_runtime(self.globals)

    @property
    def spark(self) -> "TaskSession":
        if isinstance(self._spark, Exception):
            raise ImportError(f"PySpark does not work with this task's libraries: {self._spark}") from self._spark
        return self._spark

    def display(self, value: object = None, *args: object, **kwargs: object) -> None:
        if (table := tables.table_of(value)) is not None:
            self.channel.call("displayed", table=table)
        elif value is not None:
            print(repr(value))

    def await_streams(self) -> None:
        """As on the platform, a task lasts as long as the streams that it started."""
        if not isinstance(self._spark, Exception):
            self._spark.await_streams()

    def _platform_globals(self) -> dict[str, Any]:
        names: dict[str, Any] = {
            "dbutils": self.dbutils,
            "display": self.display,
            "displayHTML": print,
            "getArgument": self.dbutils.widgets.getArgument,
            "sc": Missing("the SparkContext, sc"),
            "sqlContext": Missing("sqlContext"),
        }
        if isinstance(self._spark, Exception):
            return {**names, "spark": _Broken(self)}
        return {**names, **self._spark.platform_globals(self.display)}


class _Broken:
    def __init__(self, context: Context) -> None:
        self._context = context

    def __getattr__(self, name: str) -> Any:
        return getattr(self._context.spark, name)


def _offer_as_sdk_runtime(names: dict[str, Any]) -> None:
    """Serves `databricks.sdk.runtime`, and puts off the slow import of the SDK until more of it is used."""
    runtime = types.ModuleType("databricks.sdk.runtime")
    vars(runtime).update(names, __all__=list(names))
    sys.modules[runtime.__name__] = runtime
    spec = importlib.util.find_spec("databricks.sdk")
    if spec and spec.loader:
        spec.loader = importlib.util.LazyLoader(spec.loader)
        sdk = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
        vars(sdk)["runtime"] = runtime
        spec.loader.exec_module(sdk)
        vars(sys.modules["databricks"])["sdk"] = sdk
