import json
import operator
import re
from typing import Any

COMPARISONS = {
    ">=": operator.ge,
    "<=": operator.le,
    "!=": operator.ne,
    ">": operator.gt,
    "<": operator.lt,
}


class Like:
    """Equals what matches a template, by the rules of a scenario's `expect`."""

    def __init__(self, template: Any) -> None:
        self.template = template

    def __repr__(self) -> str:
        return f"Like({self.template!r})"

    def __eq__(self, actual: object) -> bool:
        return matches(self.template, actual)


def matches(template: Any, actual: Any) -> bool:
    if isinstance(template, dict):
        if "$optional" in template and actual in (None, []):
            return True
        if "$absent" in template:
            return actual is None
        if not template:
            return isinstance(actual, dict)
        return all(holds(key, inner, actual) for key, inner in template.items())
    if isinstance(template, list):
        is_as_long = isinstance(actual, list) and len(actual) == len(template)
        return is_as_long and all(map(matches, template, actual))
    if template is None or actual is None or isinstance(actual, (dict, list)):
        return template is None and actual is None
    if isinstance(actual, bool):
        return text(template).lower() == text(actual)
    if isinstance(actual, (int, float)):
        return number(template) == actual
    return text(template) == text(actual)


def holds(key: str, operand: Any, actual: Any) -> bool:
    if not key.startswith("$"):
        return isinstance(actual, dict) and matches(operand, actual.get(key))
    if key in ("$optional", "$since"):
        return True
    if key == "$value" or actual is None:
        return key == "$value" and matches(operand, actual)
    is_scalar = not isinstance(actual, (dict, list))
    if key == "$contains" and isinstance(actual, list):
        return any(matches(operand, item) for item in actual)
    if key == "$contains" and isinstance(operand, dict):
        return matches(operand, actual)
    if key == "$contains":
        return text(operand) in (text(actual) if is_scalar else actual)
    if key == "$regex":
        return is_scalar and re.search(text(operand), text(actual)) is not None
    if key == "$count":
        sign, count = re.findall(r"([<>!=]*)\s*(\d+)", text(operand))[0]
        compare = COMPARISONS.get(sign, operator.eq)
        return not is_scalar and bool(compare(len(actual), int(count)))
    if key == "$between":
        return number(operand[0]) <= number(actual) <= number(operand[1])
    fits = isinstance(actual, list) and (key == "$includes" or len(actual) == len(operand))
    return fits and pairs_up(operand, actual)


def pairs_up(templates: list[Any], items: list[Any]) -> bool:
    """Whether each template can have an item of its own."""
    owners: dict[int, Any] = {}

    def place(template: Any, tried: set[int]) -> bool:
        for index, item in enumerate(items):
            if index not in tried and matches(template, item):
                tried.add(index)
                if index not in owners or place(owners[index], tried):
                    owners[index] = template
                    return True
        return False

    return all(place(template, set()) for template in templates)


def text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def number(value: Any) -> float:
    try:
        return float(text(value))
    except ValueError:
        return float("nan")
