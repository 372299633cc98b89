"""Finds the order and the schemas of the datasets before any is computed, by running each query on empty inputs."""

from collections.abc import Mapping
from typing import Any

from pyspark.sql import functions
from pyspark.sql.types import StructType

from flowbench_runtime.pipelines import changes
from flowbench_runtime.pipelines import graph as kinds
from flowbench_runtime.pipelines.graph import CHANGE_FEED, Dataset, Flow, Graph, PipelineError
from flowbench_runtime.pipelines.reading import Reader, frame_of, resolved
from flowbench_runtime.spark.expectations import is_kept
from flowbench_runtime.spark.file_reading import merged


class _Unresolved(BaseException):
    """Unwinds a query that reads a dataset which is not known yet. The query's own `except` must not catch it."""

    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset


class Analysis:
    def __init__(self, session: Any, graph: Graph, reader: Reader) -> None:
        self._session = session
        self._graph = graph
        self._reader = reader
        self._views: dict[Dataset, Any] = {}
        #: The schemas of the valid datasets, in dependency order.
        self.schemas: dict[Dataset, StructType] = {}
        #: The frames of the flows that read no dataset of the pipeline. These can be run without being rebuilt.
        self.frames: dict[Flow, Any] = {}
        self.failures: dict[Flow, BaseException] = {}
        self._unsound: set[Dataset] = set()

    def run(self) -> None:
        for first in self._graph.datasets.values():
            waiting = [first]
            while waiting:
                dataset = waiting[-1]
                needed = None if dataset in self.schemas or dataset in self._unsound else self._resolve(dataset)
                if needed is None:
                    waiting.pop()
                elif needed in self._unsound:
                    self._unsound.add(dataset)
                elif needed in waiting:
                    circle = " -> ".join(step.title for step in [*waiting[waiting.index(needed) :], needed])
                    self._fail(dataset.flows[0], PipelineError(f"These datasets read each other in a cycle: {circle}."))
                else:
                    waiting.append(needed)

    def _resolve(self, dataset: Dataset) -> Dataset | None:
        """Computes the dataset's schema and returns None, or returns another dataset that must be resolved first."""
        schemas = []
        for flow in dataset.flows:
            try:
                with self._reader.within(flow, self._supply):
                    schemas.append(self._schema_of(flow, dataset))
            except _Unresolved as unresolved:
                return unresolved.dataset
            except Exception as error:
                self._fail(flow, error)
        if dataset not in self._unsound:
            declared = dataset.definition.has_types
            self.schemas[dataset] = (
                dataset.definition.schema(self._session) if declared else StructType(merged(schemas))
            )
        return None

    def _fail(self, flow: Flow, error: BaseException) -> None:
        self.failures[flow] = error
        self._unsound.add(self._graph.datasets[flow.target])

    def _schema_of(self, flow: Flow, dataset: Dataset) -> StructType:
        series = flow.changes and flow.changes.next_snapshot
        snapshot = series(None) if series else None
        if series and snapshot is None:
            return StructType()
        frame = frame_of(snapshot[0] if snapshot else flow.query())
        _check_kind(flow, dataset, frame.isStreaming)
        if not series and not any(name in self._graph.datasets for name in flow.inputs):
            frame = self.frames[flow] = resolved(self._session, frame)
        if rules := dataset.definition.expectations + flow.expectations:
            frame = frame.where(functions.array(*(rule.holds() for rule in rules), is_kept(rules))[len(rules)])
        if flow.changes:
            frame = changes.shaped_like_target(frame, flow.changes, snapshot[1] if snapshot else None)
        frame = dataset.definition.fitted(self._session, frame)
        if dataset.kind == kinds.TEMPORARY_VIEW:
            self._views[dataset] = resolved(self._session, frame)
        schema: StructType = frame.schema
        return schema

    def _supply(self, dataset: Dataset, is_stream: bool, options: Mapping[str, Any]) -> Any:
        if dataset not in self.schemas:
            raise _Unresolved(dataset)
        if dataset in self._views:
            return self._views[dataset]
        columns: dict[str, Any] = {field.name: field.dataType for field in self.schemas[dataset]}
        switched_on = {key.lower() for key, value in options.items() if str(value).lower() == "true"}
        if switched_on & {"readchangefeed", "readchangedata"}:
            columns |= CHANGE_FEED
        rows = self._session.readStream.format("rate").load() if is_stream else self._session.range(0)
        return rows.select(*(functions.lit(None).cast(kind).alias(name) for name, kind in columns.items()))


def _check_kind(flow: Flow, dataset: Dataset, is_stream: bool) -> None:
    if dataset.kind == kinds.TABLE:
        dataset.kind = kinds.STREAMING_TABLE if is_stream else kinds.MATERIALIZED_VIEW
    takes_streams = dataset.kind in (kinds.STREAMING_TABLE, kinds.SINK)
    reads_snapshots = flow.changes is not None and flow.changes.sequence is None
    if not takes_streams and (flow.changes or len(dataset.flows) > 1):
        raise PipelineError(f"'{dataset.title}' is no streaming table, so no other flow can write to it.")
    if len({other.changes is None for other in dataset.flows}) > 1:
        raise PipelineError(f"AUTO CDC writes to '{dataset.title}', so no flow can append to it.")
    if is_stream and dataset.kind != kinds.TEMPORARY_VIEW and (not takes_streams or reads_snapshots):
        raise PipelineError(f"The query of '{dataset.title}' must not read a stream.")
    if takes_streams and not is_stream and not flow.once and not reads_snapshots:
        raise PipelineError(f"A query that writes to '{dataset.title}' must read a stream, with readStream or STREAM.")
