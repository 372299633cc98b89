"""Applies Spark settings, ignoring the values that only Databricks accepts."""

import functools
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

from pyspark.sql.connect.conf import RuntimeConf
from pyspark.sql.connect.session import SparkSession

from flowbench_runtime.notes import note
from flowbench_runtime.sql.literals import quoted_name

_INITIAL_CATALOG = "spark.databricks.sql.initial.catalog.name"
# These Databricks-only values affect only speed or file sizes, so they are safe to ignore.
_TUNING = {
    "spark.sql.shuffle.partitions": ("auto",),
    "spark.databricks.delta.autoCompact.enabled": ("auto", "legacy"),
    "spark.databricks.delta.properties.defaults.autoOptimize.autoCompact": ("auto", "legacy"),
}


def note_if_ignored(key: str, value: object) -> bool:
    if str(value).lower() not in _TUNING.get(key, ()):
        return False
    note("no-effect", key, f"The setting {key} = {value} has no effect locally.")
    return True


def set_quietly(session: SparkSession, settings: Mapping[str, Any]) -> None:
    """Applies settings meant for the start of a cluster, silently skipping those that a session cannot change."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        session.conf._set_all({k: v for k, v in settings.items() if not note_if_ignored(k, v)}, silent=True)


def start_session(
    session: SparkSession, cluster: Mapping[str, str], own: Mapping[str, str], jars: Sequence[str]
) -> None:
    set_quietly(session, {**cluster, **own})
    if jars:
        session.addArtifacts(*jars)
    if catalog := cluster.get(_INITIAL_CATALOG):
        session.sql(f"USE CATALOG {quoted_name(catalog)}")


def install() -> None:
    set_as_it_is = RuntimeConf.set

    @functools.wraps(set_as_it_is)
    def set_known(conf: RuntimeConf, key: str, value: Any) -> None:
        if not note_if_ignored(key, value):
            set_as_it_is(conf, key, value)

    RuntimeConf.set = set_known  # type: ignore[assignment,method-assign]
