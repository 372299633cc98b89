"""Handles the classic Spark APIs that Spark Connect lacks. On serverless compute, PySpark's own errors apply."""

from collections.abc import Callable
from typing import Any, NoReturn

from pyspark.sql.connect.dataframe import DataFrame

from flowbench_runtime.errors import HARMLESS_ON_CONTEXT, Missing, NotSupportedLocally
from flowbench_runtime.notes import note

MEMBERS = ("sparkContext", "_sc", "_jvm", "_jsc", "_jsparkSession", "newSession")


class _SparkContext:
    def __getattr__(self, member: str) -> Any:
        if member in HARMLESS_ON_CONTEXT:
            return _ignored_method(member)
        if member.startswith("_") and member not in MEMBERS:
            raise AttributeError(member)
        raise NotSupportedLocally(f"the SparkContext's {member}")


def member(name: str) -> object:
    return _SparkContext() if name in ("sparkContext", "_sc") else Missing(f"spark.{name}")


def refuse_rdds() -> None:
    def refuse(frame: DataFrame) -> NoReturn:
        raise NotSupportedLocally("RDDs")

    DataFrame.rdd = property(refuse)  # type: ignore[assignment]


def _ignored_method(name: str) -> Callable[..., None]:
    return lambda *args, **kwargs: note("no-effect", f"sc.{name}", f"sc.{name} was passed over.")
