"""Implements AUTO CDC. Every event is kept in a log, and the target is computed from the log in sequence order."""

import datetime
import time
from collections.abc import Sequence
from typing import Any

from pyspark.sql import Column, Window, functions

from flowbench_runtime.pipelines.graph import Changes, PipelineError, Selection
from flowbench_runtime.spark import names
from flowbench_runtime.spark.dialect import queries
from flowbench_runtime.sql.literals import quoted_name

_SEQUENCE, _ARRIVAL, _DELETES, _TRUNCATES = _BOOKKEEPING = ("__sequence", "__arrival", "__deletes", "__truncates")
_START, _END = "__START_AT", "__END_AT"


def as_events(frame: Any, changes: Changes, version: Any = None) -> Any:
    """Returns the frame's rows as events for the log. All rows of a snapshot use its `version` as their sequence."""
    if changes.truncates is not None and changes.keeps_history:
        raise PipelineError("A table that is stored as SCD type 2 cannot be truncated.")
    columns = _chosen(frame.columns, changes.columns)
    if not changes.keys:
        raise PipelineError("AUTO CDC needs at least one key.")
    _chosen(columns, Selection(changes.keys))
    if changes.sequence is None:
        sequence = functions.lit(datetime.datetime.now(datetime.timezone.utc) if version is None else version)
        sequence = sequence.cast("bigint") if isinstance(version, int) else sequence
    else:
        sequence = _expression(frame, changes.sequence)
        sequence = functions.coalesce(sequence, functions.raise_error("The sequence of a change is NULL."))
    deletes, truncates = (
        functions.lit(False) if condition is None else _expression(frame, condition).eqNullSafe(True)
        for condition in (changes.deletes, changes.truncates)
    )
    books = (sequence, functions.lit(time.time_ns()), deletes, truncates)
    source = frame if changes.where is None else frame.where(_expression(frame, changes.where))
    return source.select(
        *map(_column, columns), *(value.alias(n) for value, n in zip(books, _BOOKKEEPING, strict=True))
    )


def deletions(snapshot: Any, log: Any, changes: Changes, previous: Any, version: Any) -> Any:
    """Returns a delete event for each key that the `previous` snapshot had and this one lacks."""
    keys = _chosen(snapshot.columns, Selection(changes.keys))
    before = log.where((functions.col(_SEQUENCE) == previous) & ~functions.col(_DELETES)).select(*map(_column, keys))
    gone = before.exceptAll(snapshot.select(*map(_column, keys)))
    return as_events(gone, Changes(keys, changes.keeps_history, deletes="true"), version)


def require_unique_keys(snapshot: Any, changes: Changes) -> None:
    keys = map(_column, _chosen(snapshot.columns, Selection(changes.keys)))
    if twice := snapshot.groupBy(*keys).agg(functions.count("*").alias("__rows")).where("__rows > 1").first():
        raise PipelineError(f"The snapshot has {twice[-1]} rows with the key {list(twice[:-1])}.")


def shaped_like_target(frame: Any, changes: Changes, version: Any) -> Any:
    events = as_events(frame, changes, version)
    for selection in (changes.tracked, changes.keeping_on_null):
        _chosen(frame.columns, selection)
    period = [functions.col(_SEQUENCE).alias(name) for name in (_START, _END) if changes.keeps_history]
    return events.select("*", *period).drop(*_BOOKKEEPING)


def outcome(log: Any, changes: Changes) -> Any:
    """Returns the rows that the target table should have after all events in the log."""
    columns = [name for name in log.columns if name not in _BOOKKEEPING]
    key_names = _chosen(columns, Selection(changes.keys))
    keys = list(map(_column, key_names))
    deletes, sequence = functions.col(_DELETES), functions.col(_SEQUENCE)
    in_order = Window.partitionBy(*keys).orderBy(sequence)

    if changes.truncates is not None:
        cut = functions.max(functions.when(functions.col(_TRUNCATES), sequence)).over(
            Window.partitionBy(functions.lit(0))
        )
        log = log.withColumn("__cut", cut).where(f"NOT {_TRUNCATES} AND (__cut IS NULL OR {_SEQUENCE} > __cut)")
    ties = Window.partitionBy(*keys, sequence).orderBy(functions.col(_ARRIVAL).desc(), deletes.desc())
    events = log.withColumn("__rank", functions.row_number().over(ties)).where("__rank = 1")
    if keeping := _chosen(
        [name for name in columns if name not in key_names], changes.keeping_on_null, may_be_absent=True
    ):
        events = events.withColumn("__life", functions.count_if(deletes).over(in_order))
        since_deleted = Window.partitionBy(*keys, "__life").orderBy(sequence)
        events = events.withColumns(
            {
                name: functions.last(functions.when(~deletes, _column(name)), True).over(since_deleted)
                for name in keeping
            }
        )
    events = events.withColumn(_END, functions.lead(sequence).over(in_order))
    if not changes.keeps_history:
        return events.where(functions.col(_END).isNull() & ~deletes).select(*map(_column, columns))

    tracked = _chosen(columns, changes.tracked, may_be_absent=True)
    values = functions.expr(f"struct(0, {_comparable(log, tracked, '')})")
    is_unchanged = values.eqNullSafe(functions.lag(values).over(in_order))
    events = events.withColumn("__starts", deletes | functions.lag(deletes, 1, True).over(in_order) | ~is_unchanged)
    # A version lasts until the next one starts, and has the values of its last event.
    versions = events.withColumns(
        {
            _START: functions.max(functions.when(functions.col("__starts"), sequence)).over(in_order),
            "__is_last": functions.lead("__starts", 1, True).over(in_order),
        }
    )
    return versions.where(functions.col("__is_last") & ~deletes).select(*map(_column, columns), _START, _END)


def merge(session: Any, table: str, rows: Any, changes: Changes) -> dict[str, int]:
    """Merges only the rows that differ, so that the table's change feed and its readers see only real changes."""
    identity = [*_chosen(rows.columns, Selection(changes.keys)), *[_START] * changes.keeps_history]
    quoted = list(map(quoted_name, rows.columns))
    counts = names.plain_sql(
        session,
        f"""MERGE WITH SCHEMA EVOLUTION INTO {table} AS old USING {queries.temporary_view(rows)} AS new
        ON {" AND ".join(f"old.{name} <=> new.{name}" for name in map(quoted_name, identity))}
        WHEN MATCHED AND NOT {_is_same(session.table(table), rows)}
            THEN UPDATE SET {", ".join(f"{name} = new.{name}" for name in quoted)}
        WHEN NOT MATCHED THEN INSERT ({", ".join(quoted)}) VALUES ({", ".join(f"new.{name}" for name in quoted)})
        WHEN NOT MATCHED BY SOURCE THEN DELETE""",
    ).first()
    assert counts is not None
    upserted = counts.num_updated_rows + counts.num_inserted_rows
    return {"num_upserted_rows": upserted, "num_deleted_rows": counts.num_deleted_rows}


def _is_same(table: Any, rows: Any) -> str:
    """Returns a SQL condition that the old and new rows are equal. A column that the table lacks counts as NULL."""
    known = set(map(str.lower, table.columns))
    old = {name: _comparable(rows, [name], "old.") if name.lower() in known else "NULL" for name in rows.columns}
    return "(" + " AND ".join(f"{value} <=> {_comparable(rows, [name], 'new.')}" for name, value in old.items()) + ")"


def _comparable(frame: Any, columns: Sequence[str], prefix: str) -> str:
    """Returns the columns as a SQL list, with maps and variants cast to strings since Spark cannot compare them."""

    def value(name: str) -> str:
        kind = frame.schema[name].dataType.simpleString()
        column = prefix + quoted_name(name)
        return f"string({column})" if "map<" in kind or "variant" in kind else column

    return ", ".join(map(value, columns)) or "0"


def _column(name: str) -> Column:
    return functions.col(quoted_name(name))


def _expression(frame: Any, given: Any) -> Any:
    if not isinstance(given, str):
        return given
    return _column(given) if given in frame.columns else functions.expr(given)


def _chosen(among: Sequence[str], selection: Selection, may_be_absent: bool = False) -> list[str]:
    """Returns the selected names of `among`. An unknown name raises PipelineError, unless `may_be_absent` is set."""
    known = {name.lower(): name for name in among}

    def found(items: Sequence[Any]) -> list[str]:
        wanted = [item.strip("`") if isinstance(item, str) else str(item._expr).strip("`") for item in items]
        if (missing := [name for name in wanted if name.lower() not in known]) and not may_be_absent:
            raise PipelineError(f"AUTO CDC names {', '.join(missing)}, but its columns are {', '.join(among)}.")
        return [known[name.lower()] for name in wanted if name.lower() in known]

    left_out = found(selection.without or [])
    return [name for name in (among if selection.only is None else found(selection.only)) if name not in left_out]
