"""Checks a flow's rows against its expectations, and counts them as they are written. The engine keeps the counts."""

import uuid
from collections.abc import Sequence
from typing import Any

from pyspark.sql import functions

from flowbench_runtime.channel import Message
from flowbench_runtime.spark import names
from flowbench_runtime.spark.expectations import Expectation, is_kept


class Counter:
    """Counts the rows of one run of one flow, and of the views that the flow reads."""

    def __init__(self, session: Any, can_fail: bool = True) -> None:
        self._session = session
        self._can_fail = can_fail
        self._tallies: dict[str, tuple[str, Sequence[Expectation]]] = {}

    def checked(self, frame: Any, dataset: str, expectations: Sequence[Expectation]) -> Any:
        key = uuid.uuid4().hex
        self._tallies[key] = (dataset, expectations)
        flags = functions.array(*(rule.holds() for rule in expectations), is_kept(expectations, self._can_fail))
        return frame.where(functions.call_function("flowbench_tally", functions.lit(key), flags))

    def take(self, target: str) -> tuple[int, Message]:
        """Returns how many rows `target` kept, and the event log's `data_quality`. Resets the counts."""
        if not self._tallies:
            return 0, {}
        asked = ", ".join(f"flowbench_tallies('{key}')" for key in self._tallies)
        answers = names.plain_sql(self._session, f"SELECT {asked}").collect()[0]
        written = dropped = 0
        results = []
        for (dataset, expectations), counts in zip(self._tallies.values(), answers, strict=True):
            total, *passed, kept = counts or [0] * (len(expectations) + 2)
            if dataset == target:
                written, dropped = written + kept, dropped + total - kept
            results += [
                {"name": rule.name, "dataset": dataset, "passed_records": count, "failed_records": total - count}
                for rule, count in zip(expectations, passed, strict=True)
            ]
        self._tallies.clear()
        return written, {"dropped_records": dropped, "expectations": results}
