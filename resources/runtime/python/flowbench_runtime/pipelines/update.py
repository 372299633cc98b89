"""One update of a pipeline, from its sources to its last flow."""

import uuid
from collections.abc import Mapping
from functools import partial
from typing import Any

from flowbench_runtime.context import Context
from flowbench_runtime.errors import DescribedError
from flowbench_runtime.notes import note
from flowbench_runtime.pipelines import graph as kinds
from flowbench_runtime.pipelines import reading, sources, writing
from flowbench_runtime.pipelines.analysis import Analysis
from flowbench_runtime.pipelines.events import Events
from flowbench_runtime.pipelines.flows import Flows
from flowbench_runtime.pipelines.graph import Dataset, Graph, Name, PipelineError, Place
from flowbench_runtime.pipelines.selection import RefreshSelection
from flowbench_runtime.pipelines.storage import Storage
from flowbench_runtime.spark import names

# The optimizer would run a filter on literal rows itself, any number of times, and the counts would be wrong.
_SETTINGS = {"spark.sql.optimizer.excludedRules": "org.apache.spark.sql.catalyst.optimizer.ConvertToLocalRelation"}
_WITHOUT_EFFECT = {
    "continuous": "A continuous pipeline ran one update, as a triggered one does.",
    "event_log": "The pipeline's event log is not published as a table locally.",
}


def run(context: Context) -> None:
    spec, options = context.request["subject"], context.request["options"]
    context.request["spark_conf"].update({**_SETTINGS, "pipelines.id": spec["id"]})
    if options.get("drop_tables"):
        Storage(context.spark, spec["storage_id"]).drop_all()
        return
    for key, warning in _WITHOUT_EFFECT.items():
        if spec.get(key):
            note("no-effect", key, warning)
    sources.install_environment(context, spec)
    _Update(context, spec, options).run()


class _Update:
    def __init__(self, context: Context, spec: Mapping[str, Any], options: Mapping[str, Any]) -> None:
        self._context = context
        self._session = context.spark
        self._spec = spec
        self._options = options
        home = (spec.get("catalog") or "hive_metastore", spec.get("schema") or spec.get("target") or "default")
        self._graph = Graph(tuple(part.strip("`").lower() for part in home))
        self._events = Events(context, self._graph)
        self._storage = Storage(self._session, spec["storage_id"])
        self._only_validates = bool(options.get("validate_only"))
        scratch = f"/.schemas/{uuid.uuid4().hex}"
        schema_folder = (lambda _: scratch) if self._only_validates else self._storage.schemas
        self._reader = reading.Reader(context, self._graph, schema_folder)
        self._empty: set[Dataset] = set()

    def run(self) -> None:
        self._session.engine()
        self._events.enter("INITIALIZING")
        self._load()
        selection = RefreshSelection(self._session, self._graph, self._options)
        analysis = self._analyse(selection)
        if self._only_validates:
            return
        tables = [dataset for dataset in analysis.schemas if dataset.kind != kinds.TEMPORARY_VIEW]
        if selection.reset_flows:
            self._events.enter("RESETTING")
        for flow in selection.reset_flows:
            self._storage.forget(flow)
        self._events.enter("SETTING_UP_TABLES")
        self._reader.use(self._graph.own_home)
        for table in tables:
            if table.kind != kinds.SINK and selection.flows & set(table.flows):
                self._set_up(table, analysis, table in selection.reset_tables)
        self._events.enter("RUNNING")
        for flow in (flow for table in tables for flow in table.flows):
            self._events.progress(flow, "QUEUED" if flow in selection.flows else "EXCLUDED")
        attempt = partial(writing.FlowRun, self._session, self._storage, self._reader)
        Flows(analysis, self._events, self._storage, attempt).run(selection.flows, self._empty)
        self._raise_failures()

    def _load(self) -> None:
        graph = self._graph
        self._create_schema(graph.own_home)
        self._reader.use(graph.own_home)
        reading.install()
        parameters = {**self._spec.get("parameters", {}), **self._options.get("parameters", {})}
        sources.load(self._context, self._spec, graph, parameters)
        graph.connect(self._refuse)
        edition = "ADVANCED" if self._spec.get("serverless") else self._spec.get("edition", "ADVANCED").upper()
        for flow in graph.flows:
            if edition != "ADVANCED" and graph.datasets[flow.target].definition.expectations:
                self._refuse(flow.place, f"Expectations need the ADVANCED edition, and this pipeline has {edition}.")
            if edition == "CORE" and flow.changes:
                self._refuse(flow.place, "AUTO CDC needs the PRO or ADVANCED edition, and this pipeline has CORE.")

    def _refuse(self, place: Place, message: str) -> None:
        self._context.errors.place = place
        raise PipelineError(message)

    def _create_schema(self, name: Name) -> None:
        names.plain_sql(self._session, f"CREATE SCHEMA IF NOT EXISTS {names.quoted(name)}")

    def _analyse(self, selection: RefreshSelection) -> Analysis:
        for flow in () if self._only_validates else selection.reset_flows:
            self._storage.forget_schemas(flow)
        analysis = Analysis(self._session, self._graph, self._reader)
        analysis.run()
        for dataset in self._graph.datasets.values():
            self._events.define(dataset)
        for flow, error in analysis.failures.items():
            self._events.fail(flow, error)
        self._raise_failures()
        return analysis

    def _set_up(self, dataset: Dataset, analysis: Analysis, is_reset: bool) -> None:
        self._context.errors.place = dataset.place
        table = self._storage.table(dataset)
        exists = self._session.catalog.tableExists(table)
        if exists and not self._storage.owns(table):
            raise PipelineError(f"The table {dataset.title} exists already, and this pipeline does not manage it.")
        if not exists and dataset.name[:2] != self._graph.own_home:
            self._create_schema(dataset.name[:2])
        self._storage.claim(table, "VIEW" if dataset.kind == kinds.VIEW else "TABLE")
        is_created_by_flow = dataset.kind != kinds.STREAMING_TABLE and not dataset.definition.has_types
        if (exists and not is_reset) or is_created_by_flow or dataset.kind == kinds.VIEW:
            return
        for flow in dataset.flows:
            self._storage.forget(flow)
        writing.create_table(self._session, self._storage, dataset, analysis.schemas[dataset])
        self._empty.add(dataset)

    def _raise_failures(self) -> None:
        # Flows that run side by side end in any order.
        if failures := [self._events.failures[flow] for flow in self._graph.flows if flow in self._events.failures]:
            raise DescribedError({**failures[0], "message": "\n".join(failure["message"] for failure in failures)})
