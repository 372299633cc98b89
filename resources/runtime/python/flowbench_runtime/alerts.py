"""Evaluates an alert, new or legacy: runs its query and has Spark compare the result with the threshold."""

import operator
from collections.abc import Callable, Mapping
from typing import Any

from pyspark.sql import Column, functions

from flowbench_runtime import sql_runner
from flowbench_runtime.context import Context
from flowbench_runtime.sql.literals import Typed, bind, quoted_name

_COMPARISONS: dict[str, Callable[[Column, Column], Column]] = {
    "EQUAL": operator.eq,
    "NOT_EQUAL": operator.ne,
    "GREATER_THAN": operator.gt,
    "GREATER_THAN_OR_EQUAL": operator.ge,
    "LESS_THAN": operator.lt,
    "LESS_THAN_OR_EQUAL": operator.le,
    "IS_NULL": lambda value, _: value.isNull(),
    "IS_NOT_NULL": lambda value, _: value.isNotNull(),
}
_AGGREGATIONS = ("SUM", "COUNT", "COUNT_DISTINCT", "AVG", "MEDIAN", "MIN", "MAX", "STDDEV")


class AlertError(Exception):
    pass


def run(context: Context) -> None:
    state = "ERROR"
    try:
        state = _evaluate(context, context.request["subject"])
    finally:
        context.channel.call("alert_evaluated", state=state)


def _evaluate(context: Context, alert: Mapping[str, Any]) -> str:
    rule = alert.get("evaluation") or _from_legacy(alert.get("condition") or {})
    comparison = rule.get("comparison_operator")
    if comparison not in _COMPARISONS:
        raise AlertError(f"The alert's operator is {comparison}, and must be one of {', '.join(_COMPARISONS)}.")
    frame = _result(context, alert)
    if frame.isEmpty():
        print("The query gave no rows.")
        if (state := str(rule.get("empty_result_state", "ERROR"))) == "ERROR":
            raise AlertError("The alert's query gave no rows, and its empty_result_state is not OK or TRIGGERED.")
        return state
    source, threshold = rule.get("source") or {}, rule.get("threshold") or {}
    value = _operand(source)
    limit = functions.lit(None) if comparison.startswith("IS_") else _threshold(threshold)
    sides = frame.agg(value.alias("value"), limit.alias("limit"))
    holds = _COMPARISONS[comparison](functions.col("value"), functions.col("limit"))
    shown, shown_limit, is_triggered = sides.select(
        functions.col("value").cast("string"), functions.col("limit").cast("string"), holds
    ).collect()[0]
    state = "TRIGGERED" if is_triggered else "OK"
    name = f"{source['aggregation']}({source['name']})" if source.get("aggregation") else source["name"]
    condition = " ".join(filter(None, [comparison, shown_limit]))
    print(f"{name} is {'NULL' if shown is None else shown}. The alert triggers on {condition}.")
    return state


def _from_legacy(condition: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "source": condition.get("operand", {}).get("column"),
        "comparison_operator": condition.get("op"),
        "threshold": condition.get("threshold"),
        "empty_result_state": condition.get("empty_result_state", "UNKNOWN"),
    }


def _result(context: Context, alert: Mapping[str, Any]) -> Any:
    text = alert.get("query_text", "")
    if "query_id" not in alert:
        text = _with_typed_parameters(text, alert.get("parameters") or [], context.request["parameters"])
    frames = [frame for frame, is_query in sql_runner.run_saved(context, alert, text) if is_query]
    if not frames:
        raise AlertError("The alert has no query that gives rows.")
    return frames[-1]


def _with_typed_parameters(text: str, declared: list[Mapping[str, Any]], given: Mapping[str, str]) -> str:
    if unknown := sorted(set(given) - {parameter["name"] for parameter in declared}):
        raise AlertError(f"The task sets {', '.join(unknown)}, which is no parameter of the alert.")
    values = {
        parameter["name"]: Typed(given.get(parameter["name"], parameter.get("value")), parameter.get("type"))
        for parameter in declared
    }
    return bind(text, values)


def _operand(column: Mapping[str, str]) -> Column:
    """Returns the column's aggregate, or its value in the first row if the alert names no aggregation."""
    if "name" not in column:
        raise AlertError("The alert names no column to evaluate.")
    aggregation = column.get("aggregation")
    if aggregation not in (None, *_AGGREGATIONS):
        raise AlertError(f"The alert's aggregation is {aggregation}, and must be one of {', '.join(_AGGREGATIONS)}.")
    aggregate: Callable[[Column], Column] = getattr(functions, (aggregation or "first").lower())
    return aggregate(functions.col(quoted_name(column["name"])))


def _threshold(threshold: Mapping[str, Any]) -> Column:
    if "column" in threshold:
        return _operand(threshold["column"])
    for kind, value in (threshold.get("value") or {}).items():
        return functions.lit(str(value)).cast(kind.removesuffix("_value").replace("bool", "boolean"))
    raise AlertError("The alert has no threshold.")
