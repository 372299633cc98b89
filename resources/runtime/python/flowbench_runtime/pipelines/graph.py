"""The datasets and flows that a pipeline's sources define."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from flowbench_runtime.spark.dialect.dataset_definitions import Definition
from flowbench_runtime.spark.expectations import Expectation

#: Catalog, schema and table in lower case. A temporary view or a sink has only the last.
Name = tuple[str, ...]
#: A workspace path and a line.
Place = tuple[str, int]

MATERIALIZED_VIEW = "MATERIALIZED_VIEW"
STREAMING_TABLE = "STREAMING_TABLE"
TABLE = "TABLE"  #: A materialized view or a streaming table, depending on its query.
TEMPORARY_VIEW = "TEMPORARY_VIEW"
VIEW = "VIEW"
SINK = "SINK"

#: The columns that reading a table's change feed adds.
CHANGE_FEED = {"_change_type": "string", "_commit_version": "bigint", "_commit_timestamp": "timestamp"}


class PipelineError(Exception):
    pass


@dataclass(frozen=True)
class Selection:
    """A subset of a frame's columns, each given as a name or a Column. Without `only`, it starts from all columns."""

    only: Sequence[Any] | None = None
    without: Sequence[Any] | None = None


@dataclass(frozen=True)
class Changes:
    """The settings of an AUTO CDC flow. Without a `sequence`, the source is a series of snapshots."""

    keys: Sequence[Any]
    keeps_history: bool
    sequence: Any = None
    where: Any = None
    deletes: Any = None
    truncates: Any = None
    columns: Selection = Selection()
    tracked: Selection = Selection()
    keeping_on_null: Selection = Selection(only=[])
    next_snapshot: Callable[[Any], Any] | None = None


@dataclass(eq=False)
class Flow:
    name: Name
    target: Name
    query: Callable[[], Any]
    place: Place
    home: Name
    settings: dict[str, str]
    expectations: list[Expectation] = field(default_factory=list)
    once: bool = False
    changes: Changes | None = None
    inputs: dict[Name, None] = field(default_factory=dict)  #: Found by running the query.

    @property
    def title(self) -> str:
        return ".".join(self.name)


@dataclass(eq=False)
class Dataset:
    name: Name
    kind: str
    place: Place
    definition: Definition
    is_private: bool = False
    settings: dict[str, str] = field(default_factory=dict)
    view_text: str = ""
    start_sink: Callable[[Any], Any] | None = None  #: Starts a sink's stream, given its DataStreamWriter.
    flows: list[Flow] = field(default_factory=list)

    @property
    def title(self) -> str:
        return ".".join(self.name)


class Graph:
    def __init__(self, home: Name) -> None:
        self.own_home = home
        self.home = home  #: The default catalog and schema of the source file that is being read.
        self.datasets: dict[Name, Dataset] = {}
        self.flows: list[Flow] = []
        self.event_hooks: list[Callable[[dict[str, Any]], object]] = []

    def full_name(self, parts: Sequence[str], home: Name | None = None) -> Name:
        name = tuple(part.lower() for part in parts)
        if len(name) == 2 and name[0] == "live":
            return (*self.own_home, name[1])
        if not 1 <= len(name) <= 3:
            raise PipelineError(f"'{'.'.join(parts)}' is no name for a dataset.")
        return (*(home or self.home)[: 3 - len(name)], *name)

    def find(self, parts: Sequence[str], home: Name) -> Dataset | None:
        is_local = len(parts) == 1 or (len(parts) == 2 and parts[0].lower() == "live")
        local = self.datasets.get((parts[-1].lower(),)) if is_local else None
        return local or self.datasets.get(self.full_name(parts, home))

    def add_dataset(
        self, parts: Sequence[str], kind: str, place: Place, definition: Definition, **more: Any
    ) -> Dataset:
        name = self.full_name(parts)
        dataset = Dataset(name[-1:] if kind in (TEMPORARY_VIEW, SINK) else name, kind, place, definition, **more)
        if twin := self.datasets.get(dataset.name) or self.find(parts, self.home):
            raise PipelineError(f"The dataset '{dataset.title}' is defined twice, first at {_shown(twin.place)}.")
        self.datasets[dataset.name] = dataset
        return dataset

    def add_flow(self, name: Sequence[str], target: Sequence[str], query: Any, place: Place, **more: Any) -> None:
        more.setdefault("settings", {})
        self.flows.append(Flow(self.full_name(name), tuple(target), query, place, self.home, **more))

    def connect(self, fail: Callable[[Place, str], None]) -> None:
        """Attaches each flow to its target dataset. Call this after all sources have been read."""
        seen: dict[Name, Flow] = {}
        for flow in self.flows:
            if (target := self.find(flow.target, flow.home)) is None:
                fail(flow.place, f"The flow '{flow.title}' writes to '{'.'.join(flow.target)}', which is not defined.")
                continue
            flow.target = target.name
            flow.name = target.name if target.kind == TEMPORARY_VIEW else flow.name
            if seen.setdefault(flow.name, flow) is not flow:
                first = _shown(seen[flow.name].place)
                fail(flow.place, f"The flow '{flow.title}' is defined twice, first at {first}. Give each its own name.")
            target.flows.append(flow)
        for dataset in self.datasets.values():
            if not dataset.flows and dataset.kind != SINK:
                fail(dataset.place, f"No query or flow writes to '{dataset.title}'.")


def _shown(place: Place) -> str:
    return f"{place[0].rpartition('/')[2]}:{place[1]}"
