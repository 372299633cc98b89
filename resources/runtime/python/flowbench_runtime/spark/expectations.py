"""Expectations: the data quality rules for the rows of a materialized view or streaming table."""

import functools
import operator
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pyspark.sql import Column, functions

VIOLATION = "[EXPECTATION_VIOLATION]"

Action = Literal["warn", "drop", "fail"]


@dataclass(frozen=True)
class Expectation:
    name: str
    condition: Any  #: SQL text or a column.
    action: Action

    def holds(self) -> Column:
        """Returns whether a row meets the condition. NULL counts as a violation."""
        condition = functions.expr(self.condition) if isinstance(self.condition, str) else self.condition
        return functions.coalesce(condition, functions.lit(False))


def is_kept(expectations: Sequence[Expectation], can_fail: bool = True) -> Column:
    """Returns whether to write a row. A row that violates a `fail` expectation raises an error that shows the row."""
    dropping = (expectation.holds() for expectation in expectations if expectation.action == "drop")
    kept = functools.reduce(operator.and_, dropping, functions.lit(True))
    for expectation in reversed(expectations):
        if expectation.action == "fail" and can_fail:
            row = functions.to_json(functions.struct("*"), {"ignoreNullFields": "false"})
            message = functions.concat(functions.lit(f"{VIOLATION} A row violates {expectation.name}: "), row)
            kept = functions.when(expectation.holds(), kept).otherwise(functions.raise_error(message).isNull())
    return kept
