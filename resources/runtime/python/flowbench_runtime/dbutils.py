"""`dbutils`, as far as it runs locally. Parameters keep the platform's names, since callers pass them by name."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

from flowbench_runtime.channel import Channel
from flowbench_runtime.errors import NotebookExit, NotSupportedLocally

_LONGEST_DEFAULT_BYTES = 2048


class Py4JJavaError(Exception):
    """The platform reports a failed `dbutils` call under this name."""


class Missing:
    """A part of the platform that is not here. Naming it is harmless; calling it fails the task."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, member: str) -> "Missing":
        if member.startswith("_"):
            raise AttributeError(member)
        return Missing(f"{self._name}.{member}")

    def __call__(self, *args: object, **kwargs: object) -> NoReturn:
        raise NotSupportedLocally(self._name)


class Widgets:
    def __init__(self, parameters: Mapping[str, str]) -> None:
        self._parameters = parameters
        self._defaults: dict[str, str] = {}

    def text(self, name: str, defaultValue: str, label: str | None = None) -> None:
        if not isinstance(defaultValue, str):
            raise TypeError(f"The default of the widget {name} must be a string, not {type(defaultValue).__name__}.")
        if len(defaultValue.encode()) > _LONGEST_DEFAULT_BYTES:
            raise Py4JJavaError(f"DefaultValueIsTooLong: The default of {name} is over {_LONGEST_DEFAULT_BYTES} bytes")
        self._defaults[name] = defaultValue

    def combobox(self, name: str, defaultValue: str, choices: Sequence[str], label: str | None = None) -> None:
        self.text(name, defaultValue)

    def dropdown(self, name: str, defaultValue: str, choices: Sequence[str], label: str | None = None) -> None:
        if defaultValue not in choices:
            raise Py4JJavaError(f"DefaultValueNotInChoicesList: The choices of {name} must include {defaultValue}")
        self.text(name, defaultValue)

    multiselect = dropdown

    def get(self, name: str) -> str:
        values = self.getAll()
        if name not in values:
            raise Py4JJavaError(f"InputWidgetNotDefined: No input widget named {name} is defined")
        return values[name]

    def getArgument(self, name: str, defaultValue: str | None = None) -> str:
        return self.get(name) if defaultValue is None else self.getAll().get(name, defaultValue)

    def getAll(self) -> dict[str, str]:
        return {**self._defaults, **self._parameters}

    def remove(self, name: str) -> None:
        self._defaults.pop(name, None)

    def removeAll(self) -> None:
        self._defaults.clear()


class TaskValues:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel

    def set(self, key: str, value: Any) -> None:
        if not isinstance(key, str):
            raise TypeError(f"The key of a task value must be a string, not {type(key).__name__}.")
        text = json.dumps(value, allow_nan=False, ensure_ascii=False, separators=(",", ":"))
        reply = self._channel.call("set_value", key=key, json=text)
        if "error" in reply:
            raise Py4JJavaError(reply["error"])

    def get(self, taskKey: str, key: str, default: Any = None, debugValue: Any = None) -> Any:
        reply = self._channel.call("get_value", task_key=taskKey, key=key)
        if "json" in reply:
            return json.loads(reply["json"])
        if "error" in reply:
            raise ValueError(reply["error"])
        if default is None:
            raise ValueError(f'No task values with key "{key}" were found')
        return default


class Jobs:
    def __init__(self, channel: Channel) -> None:
        self.taskValues = TaskValues(channel)


class Notebook(Missing):
    def exit(self, value: object) -> NoReturn:
        raise NotebookExit(str(value))


class DBUtils(Missing):
    def __init__(self, channel: Channel, parameters: Mapping[str, str]) -> None:
        super().__init__("dbutils")
        self.widgets = Widgets(parameters)
        self.jobs = Jobs(channel)
        self.notebook = Notebook("dbutils.notebook")
