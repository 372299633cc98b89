"""Creates a pipeline's tables, and runs a flow into one."""

import datetime
import re
import shutil
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from pyspark.errors import AnalysisException
from pyspark.sql import functions
from pyspark.sql.types import StructType

from flowbench_runtime.channel import Message
from flowbench_runtime.pipelines import changes
from flowbench_runtime.pipelines import graph as kinds
from flowbench_runtime.pipelines.counting import Counter
from flowbench_runtime.pipelines.graph import Changes, Dataset, Flow, PipelineError
from flowbench_runtime.pipelines.reading import Reader, frame_of, resolved
from flowbench_runtime.pipelines.storage import Storage
from flowbench_runtime.places import local_path
from flowbench_runtime.spark import names
from flowbench_runtime.spark.dialect import queries
from flowbench_runtime.sql.syntax import render

#: What remains to be done of a write that has been started.
_Rest = Callable[[], object]


def _nothing() -> None:
    pass


def create_table(session: Any, storage: Storage, dataset: Dataset, schema: StructType) -> None:
    """Creates the dataset's table empty, replacing any existing one."""
    definition = dataset.definition
    listed = ",".join(map(render, definition.columns)) if definition.has_types else schema.toNullable().toDDL()
    columns = f"({listed})" if len(schema) else ""
    session.sql(f"CREATE OR REPLACE TABLE {storage.table(dataset)} {columns} {_clauses(session, dataset, schema)}")
    if dataset.flows[0].changes:
        storage.claim(storage.change_log(dataset))
        session.sql(f"DROP TABLE IF EXISTS {storage.change_log(dataset)}")


def _clauses(session: Any, dataset: Dataset, schema: StructType) -> str:
    properties = {"flowbench.kind": dataset.kind}
    if dataset.kind == kinds.STREAMING_TABLE:
        properties["delta.enableChangeDataFeed"] = str(kinds.CHANGE_FEED.keys().isdisjoint(schema.names)).lower()
    elif any(re.search(r"[ ,;{}()\n\t=]", name) for name in schema.names):  # Materialized views allow any name.
        properties["delta.columnMapping.mode"] = "name"
    return dataset.definition.clause_text(session, properties)


class FlowRun:
    def __init__(self, session: Any, storage: Storage, reader: Reader, dataset: Dataset, flow: Flow) -> None:
        self._session = session
        self._storage = storage
        self._reader = reader
        self._dataset = dataset
        self._flow = flow
        self._table = storage.table(dataset)
        self._counter = Counter(session)

    def start(self, known_frame: Any, is_empty: bool, can_overlap: bool) -> Callable[[], Message]:
        """Runs the flow's code, and returns the rest of the work, which gives the details for the flow's last event.

        If `can_overlap`, that rest may hold the writing. It depends on nothing that another flow's code changes in the
        session, so another thread can do it. `known_frame` avoids rerunning the flow's query.
        """
        with self._reader.within(self._flow, self._supply):
            if self._dataset.kind == kinds.VIEW:
                self._session.sql(f"CREATE OR REPLACE VIEW {self._table} AS {self._dataset.view_text}")
                return lambda: {}
            if self._flow.changes:
                details = self._apply_changes(self._flow.changes, known_frame, is_empty)
                return lambda: details
            rest = self._start_writing(self._dataset.definition.fitted(self._session, self._rows(known_frame)))
            if not can_overlap or self._dataset.start_sink:
                rest()
                rest = _nothing

        def finish() -> Message:
            rest()
            written, quality = self._counter.take(self._dataset.title)
            return {"metrics": {"num_output_rows": written}, "data_quality": quality}

        return finish

    def count_only(self) -> Message:
        """After a row has failed the flow, this counts all that it would have read. Nothing is written."""
        self.forget_counts()
        self._counter = Counter(self._session, can_fail=False)
        if self._flow.changes and self._flow.changes.next_snapshot:
            return {}
        with self._reader.within(self._flow, self._supply):
            rows = self._rows(None)
            if rows.isStreaming:
                checkpoint = self._storage.checkpoint(self._flow)
                shutil.rmtree(local_path(f"{checkpoint}-copy"), ignore_errors=True)
                shutil.copytree(local_path(checkpoint), local_path(f"{checkpoint}-copy"))
                self._start_stream(rows, lambda writer: writer.format("noop").start(), f"{checkpoint}-copy")()
            else:
                rows.write.format("noop").mode("append").save()
        return {"data_quality": self._counter.take(self._dataset.title)[1]}

    def forget_counts(self) -> None:
        self._counter.take("")

    def _rows(self, known_frame: Any) -> Any:
        frame = frame_of(self._flow.query() if known_frame is None else known_frame)
        expectations = self._dataset.definition.expectations + self._flow.expectations
        return self._counter.checked(frame, self._dataset.title, expectations)

    def _supply(self, dataset: Dataset, is_stream: bool, options: Mapping[str, Any]) -> Any:
        if dataset.kind != kinds.TEMPORARY_VIEW:
            return self._storage.table(dataset)
        with self._reader.within(dataset.flows[0], self._supply):
            frame = resolved(self._session, frame_of(dataset.flows[0].query()))
        if expectations := dataset.definition.expectations:
            frame = self._counter.checked(frame, dataset.title, expectations)
        return dataset.definition.fitted(self._session, frame)

    def _start_writing(self, rows: Any) -> _Rest:
        dataset = self._dataset
        if dataset.start_sink:
            return self._start_stream(rows, dataset.start_sink, self._storage.checkpoint(self._flow))
        if dataset.kind == kinds.STREAMING_TABLE:
            return self._start_appending(rows, self._table)
        if dataset.definition.has_types:
            rows.writeTo(self._table).overwrite(functions.lit(True))
            return _nothing
        head = f"CREATE OR REPLACE TABLE {self._table} {_clauses(self._session, dataset, rows.schema)}"
        # The view has the query's names resolved, whatever they come to mean later.
        return partial(names.plain_sql, self._session, f"{head} AS FROM {queries.temporary_view(rows)}")

    def _append(self, rows: Any, table: str) -> None:
        self._start_appending(rows, table)()

    def _start_appending(self, rows: Any, table: str) -> _Rest:
        if not rows.isStreaming:
            rows.write.option("mergeSchema", True).saveAsTable(table, mode="append")
            return _nothing
        checkpoint = self._storage.checkpoint(self._flow)
        return self._start_stream(rows, lambda writer: writer.option("mergeSchema", True).toTable(table), checkpoint)

    def _start_stream(self, rows: Any, start: Any, checkpoint: str) -> _Rest:
        writer = rows.writeStream.option("checkpointLocation", checkpoint).trigger(availableNow=True)
        try:
            query = start(writer)
        except AnalysisException as error:
            if "UNSUPPORTED_OPERATION" not in (error.getCondition() or "") or len(self._dataset.flows) > 1:
                raise
            query = start(writer.outputMode("complete"))  # An aggregation without a watermark needs this mode.
        return partial(query.awaitTermination)

    def _apply_changes(self, rules: Changes, known_frame: Any, is_empty: bool) -> Message:
        log = self._storage.change_log(self._dataset)
        if rules.sequence is not None:
            self._append(changes.as_events(self._rows(known_frame), rules), log)
        elif rules.next_snapshot is None:
            self._add_snapshot(rules, self._flow.query(), datetime.datetime.now(datetime.timezone.utc))
        else:
            while (following := rules.next_snapshot(self._storage.progress(self._flow))) is not None:
                self._add_snapshot(rules, *following)
            if self._storage.progress(self._flow) is None:
                return {}
        quality = self._counter.take(self._dataset.title)[1]
        rows = self._dataset.definition.fitted(self._session, changes.outcome(self._session.table(log), rules))
        if not is_empty:
            return {"metrics": changes.merge(self._session, self._table, rows, rules), "data_quality": quality}
        self._append(self._counter.checked(rows, "", []), self._table)
        return {"metrics": {"num_upserted_rows": self._counter.take("")[0]}, "data_quality": quality}

    def _add_snapshot(self, rules: Changes, frame: Any, version: Any) -> None:
        previous, log = self._storage.progress(self._flow), self._storage.change_log(self._dataset)
        if previous is not None and not version > previous:
            raise PipelineError(f"The snapshot's version {version} is not above the last one, {previous}.")
        frame = frame_of(frame)
        changes.require_unique_keys(frame, rules)
        events = changes.as_events(self._rows(frame), rules, version)
        if previous is not None:
            gone = changes.deletions(frame, self._session.table(log), rules, previous, version)
            events = events.unionByName(gone, allowMissingColumns=True)
        self._append(events, log)
        self._storage.note_progress(self._flow, version)
