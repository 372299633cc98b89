"""What code on a cluster has and Spark Connect lacks. On serverless compute, PySpark's own errors are the right ones."""

from collections.abc import Callable
from typing import Any, NoReturn

from pyspark.sql.connect.dataframe import DataFrame

from flowbench_runtime.errors import Missing, NotSupportedLocally
from flowbench_runtime.notes import note

MEMBERS = ("sparkContext", "_sc", "_jvm", "_jsc", "_jsparkSession", "newSession")

# These change how Spark logs or labels its work, and no result.
_HARMLESS = ("setLogLevel", "setJobDescription", "setJobGroup", "setLocalProperty", "setCheckpointDir")


class _SparkContext(Missing):
    appName = "Databricks Shell"
    defaultParallelism = 1

    def __getattr__(self, member: str) -> Any:
        if member in _HARMLESS:
            return _passed_over(member)
        return Missing(f"sc.{member}") if member in MEMBERS else super().__getattr__(member)


def member(name: str) -> Missing:
    return _SparkContext("the SparkContext, as in sc") if name in ("sparkContext", "_sc") else Missing(f"spark.{name}")


def refuse_rdds() -> None:
    def refuse(frame: DataFrame) -> NoReturn:
        raise NotSupportedLocally("RDDs")

    DataFrame.rdd = property(refuse)  # type: ignore[assignment]


def _passed_over(name: str) -> Callable[..., None]:
    return lambda *args, **kwargs: note(f"sc.{name} was passed over.")
