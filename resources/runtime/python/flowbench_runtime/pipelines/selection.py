"""Selects the flows that an update runs, and the tables and checkpoints that it resets."""

import difflib
from collections.abc import Mapping
from typing import Any, TypeVar

from flowbench_runtime.pipelines.graph import TEMPORARY_VIEW, Dataset, Flow, Graph, PipelineError
from flowbench_runtime.spark import names

_Named = TypeVar("_Named", Dataset, Flow)


class RefreshSelection:
    def __init__(self, session: Any, graph: Graph, options: Mapping[str, Any]) -> None:
        tables = [dataset for dataset in graph.datasets.values() if dataset.kind != TEMPORARY_VIEW]
        flows = [flow for table in tables for flow in table.flows]

        def chosen(option: str, among: list[_Named]) -> list[_Named]:
            return [_find(graph, name, among, option) for name in options.get(option) or []]

        in_full = chosen("full_refresh_selection", tables)
        named = [flow for table in chosen("refresh_selection", tables) + in_full for flow in table.flows]
        named += chosen("refresh_flow_selection", flows)
        self.flows = set(named or flows)
        self.reset_tables = {
            table
            for table in (tables if options.get("full_refresh") else in_full)
            if self.flows & set(table.flows)
            and table.definition.properties(session).get("pipelines.reset.allowed", "").lower() != "false"
        }
        self.reset_flows = set(chosen("reset_checkpoint_selection", flows))
        self.reset_flows |= {flow for table in self.reset_tables for flow in table.flows}


def _find(graph: Graph, name: str, among: list[_Named], option: str) -> _Named:
    full_name = graph.full_name(names.split(name), graph.own_home)
    for candidate in among:
        if candidate.name in (full_name, (name.lower(),)):
            return candidate
    titles = [candidate.title for candidate in among]
    nearest = difflib.get_close_matches(".".join(full_name), titles, 3) or titles[:10]
    raise PipelineError(f"{option} names '{name}', which the pipeline does not have. It has {', '.join(nearest)}.")
