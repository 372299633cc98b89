"""Runs an update's flows, each after those that it reads from. Flows that are independent write side by side."""

import os
import queue
import threading
from collections.abc import Callable, Mapping
from typing import Any

from flowbench_runtime import drafting
from flowbench_runtime.channel import Message
from flowbench_runtime.errors import NotSupportedLocally
from flowbench_runtime.pipelines import graph as kinds
from flowbench_runtime.pipelines.analysis import Analysis
from flowbench_runtime.pipelines.events import Events
from flowbench_runtime.pipelines.graph import Dataset, Flow, Name
from flowbench_runtime.pipelines.storage import Storage
from flowbench_runtime.pipelines.writing import FlowRun
from flowbench_runtime.spark.expectations import VIOLATION

# One more than there are cores, since a write often waits.
_MOST_AT_ONCE = min((os.cpu_count() or 1) + 1, 8)


class Flows:
    """The pipeline's code, and with it every event hook, runs only in the calling thread."""

    def __init__(
        self, analysis: Analysis, events: Events, storage: Storage, attempt: Callable[[Dataset, Flow], FlowRun]
    ) -> None:
        self._analysis = analysis
        self._events = events
        self._storage = storage
        self._attempt = attempt
        self._datasets = {dataset.name: dataset for dataset in analysis.schemas}
        self._waiting = [flow for dataset in analysis.schemas for flow in dataset.flows]
        self._running: dict[Flow, FlowRun] = {}
        self._endings: queue.SimpleQueue[tuple[Flow, Message | BaseException]] = queue.SimpleQueue()
        #: For a dataset that could not be updated, the flow at fault.
        self._failed: dict[Name, str] = {}

    def run(self, selected: set[Flow], empty: set[Dataset]) -> None:
        """`empty` are the tables that have just been created."""
        while self._waiting or self._running:
            flow = self._next() if self._endings.empty() and len(self._running) < _MOST_AT_ONCE else None
            if flow is None:
                self._end(*self._endings.get())
                continue
            self._waiting.remove(flow)
            if cause := next((self._failed[name] for name in flow.inputs if name in self._failed), None):
                self._failed[flow.target] = cause
                if flow in selected:
                    self._events.progress(flow, "SKIPPED", f"It depends on '{cause}', which failed.")
            elif flow in selected and flow.once and self._storage.progress(flow):
                self._events.progress(flow, "IDLE", "It runs only once.")
            elif flow in selected:
                dataset = self._datasets[flow.target]
                self._start(dataset, flow, dataset in empty)
                empty.discard(dataset)

    def _next(self) -> Flow | None:
        """The flows into one table take turns, in their order."""
        unfinished = {flow.target for flow in self._running}
        for flow in self._waiting:
            is_free = flow.target not in unfinished and unfinished.isdisjoint(flow.inputs)
            if is_free and (not self._running or self._can_overlap(flow)):
                return flow
            unfinished.add(flow.target)
        return None

    def _can_overlap(self, flow: Flow) -> bool:
        """Settings are made on the session, which all flows share. A draft learns from one query after another."""
        inputs = (self._datasets[name] for name in flow.inputs if name in self._datasets)
        views = (dataset.flows[0] for dataset in inputs if dataset.kind == kinds.TEMPORARY_VIEW)
        has_settings = flow.settings or self._datasets[flow.target].settings
        return not has_settings and not drafting.settings() and all(map(self._can_overlap, views))

    def _start(self, dataset: Dataset, flow: Flow, is_empty: bool) -> None:
        self._events.progress(flow, "RUNNING")
        # A stream that has run before is rebuilt, since Auto Loader may have found new columns during the analysis.
        known_frame = self._analysis.frames.get(flow) if is_empty or dataset.kind == kinds.MATERIALIZED_VIEW else None
        attempt = self._running[flow] = self._attempt(dataset, flow)
        try:
            rest = attempt.start(known_frame, is_empty, self._can_overlap(flow))
        except (Exception, NotSupportedLocally) as error:
            self._end(flow, error)
        else:
            threading.Thread(target=self._finish, args=(flow, rest), daemon=True).start()

    def _finish(self, flow: Flow, rest: Callable[[], Message]) -> None:
        try:
            self._endings.put((flow, rest()))
        except BaseException as error:
            self._endings.put((flow, error))

    def _end(self, flow: Flow, outcome: Message | BaseException) -> None:
        attempt = self._running.pop(flow)
        if not isinstance(outcome, BaseException):
            if flow.once:
                self._storage.note_progress(flow, True)
            self._events.progress(flow, "COMPLETED", **outcome)
        elif isinstance(outcome, Exception):
            self._failed[flow.target] = flow.title
            self._events.fail(flow, outcome, **_counts_after(attempt, outcome))
        else:
            self._events.fail(flow, outcome)
            raise outcome


def _counts_after(attempt: FlowRun, error: Exception) -> Mapping[str, Any]:
    try:
        return attempt.count_only() if VIOLATION in str(error) else {}
    except Exception:  # Counting hit another error in later rows, but the flow has already failed.
        return {}
    finally:
        attempt.forget_counts()
