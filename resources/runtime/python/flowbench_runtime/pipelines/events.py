"""The entries that an update adds to its pipeline's event log."""

import os
import re
from typing import Any

from flowbench_runtime.channel import Message
from flowbench_runtime.context import Context
from flowbench_runtime.errors import message_of
from flowbench_runtime.notes import note
from flowbench_runtime.pipelines.graph import STREAMING_TABLE, Dataset, Flow, Graph, Place
from flowbench_runtime.protocol import ErrorReport
from flowbench_runtime.spark.expectations import VIOLATION

_VIOLATION = re.compile(rf"{re.escape(VIOLATION)} (.*\}})")


class Events:
    def __init__(self, context: Context, graph: Graph) -> None:
        self._context = context
        self._graph = graph
        self.failures: dict[Flow, ErrorReport] = {}

    def enter(self, state: str) -> None:
        self._log("update_progress", f"Update is {state}.", {"state": state}, {})

    def define(self, dataset: Dataset) -> None:
        origin = {"dataset_name": dataset.title, "source_code_location": _location(dataset.place)}
        self._log("dataset_definition", f"Dataset '{dataset.title}' defined.", {"dataset_type": dataset.kind}, origin)
        for flow in dataset.flows:
            kind = "CHANGE" if flow.changes else "APPEND" if dataset.kind == STREAMING_TABLE else "COMPLETE"
            inputs = [{"name": ".".join(name)} for name in flow.inputs]
            details = {"input_datasets": inputs, "output_dataset": dataset.title, "flow_type": kind}
            self._log("flow_definition", f"Flow '{flow.title}' defined as {kind}.", details, _origin(flow, flow.place))

    def progress(self, flow: Flow, status: str, reason: str = "", **details: Any) -> None:
        message = f"Flow '{flow.title}' {'has' if status == 'COMPLETED' else 'is'} {status}. {reason}".strip()
        level = "WARN" if status == "SKIPPED" else "INFO"
        self._log("flow_progress", message, {"status": status, **details}, _origin(flow, flow.place), level=level)

    def fail(self, flow: Flow, error: BaseException, **details: Any) -> None:
        self._context.errors.place = flow.place
        failure = self._context.errors.describe(error)
        if failure["type"] == "AnalysisException":  # Drop the plan, which shows our placeholders and counters.
            failure["message"] = failure["message"].partition(";\n")[0]
        if violation := _VIOLATION.search(failure["message"]):  # Spark wraps a violation in a write error.
            failure.update({"type": "ExpectationViolation", "message": violation[1]})
        failure["message"] = f"Flow '{flow.title}' has FAILED. {failure['message'].strip()}"
        self.failures[flow] = failure
        file = os.path.join(self._context.request["bundle_root"], failure["file"])
        origin = _origin(flow, (file, failure["line"]) if failure["file"] else flow.place)
        cause = {"fatal": True, "exceptions": [{"class_name": failure["type"], "message": failure["message"]}]}
        self._log("flow_progress", failure["message"], {"status": "FAILED", **details}, origin, "ERROR", error=cause)

    def _log(
        self, kind: str, message: str, details: Message, origin: Message, level: str = "INFO", **more: Any
    ) -> None:
        entry = {"event_type": kind, "level": level, "message": message, "details": {kind: details}, "origin": origin}
        event = {**entry, **more}
        self._context.channel.call("pipeline_event", entry=event)
        for hook in self._graph.event_hooks:
            try:
                hook(event)
            except Exception as error:
                note("pipeline", "event hook", f"An event hook failed, which fails no update: {message_of(error)}")


def _location(place: Place) -> Message:
    return {"path": place[0], "line_number": place[1]}


def _origin(flow: Flow, place: Place) -> Message:
    return {"flow_name": flow.title, "dataset_name": ".".join(flow.target), "source_code_location": _location(place)}
