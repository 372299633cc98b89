"""`dbutils`, as far as it runs locally. Parameters keep the platform's names, since callers pass them by name."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, NoReturn

from flowbench_runtime.channel import Channel, Message
from flowbench_runtime.errors import Missing, NotebookExit
from flowbench_runtime.file_utilities import FileUtilities

_LONGEST_DEFAULT_BYTES = 2048


class Py4JJavaError(Exception):
    """The platform reports a failed `dbutils` call under this name."""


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


class SecretMetadata(NamedTuple):
    key: str


class SecretScope(NamedTuple):
    name: str

    def getName(self) -> str:
        return self.name


class Secrets:
    def __init__(self, channel: Channel, keys: Mapping[str, Sequence[str]]) -> None:
        self._channel = channel
        self._keys = keys

    def get(self, scope: str, key: str) -> str:
        if key not in self._keys.get(scope, ()):
            raise Py4JJavaError(
                f"Secret does not exist with scope: {scope} and key: {key}. A scenario supplies it under given.secrets."
            )
        return str(self._channel.call("get_secret", scope=scope, key=key)["value"])

    def getBytes(self, scope: str, key: str) -> bytes:
        return self.get(scope, key).encode()

    def listScopes(self) -> Sequence[SecretScope]:
        return [SecretScope(name) for name in self._keys]

    def list(self, scope: str) -> Sequence[SecretMetadata]:
        if scope not in self._keys:
            raise Py4JJavaError(f"Scope {scope} does not exist! A scenario supplies it under given.secrets.")
        return [SecretMetadata(key) for key in self._keys[scope]]


class DBUtils(Missing):
    def __init__(self, channel: Channel, request: Message) -> None:
        super().__init__("dbutils")
        self.widgets = Widgets(request.get("parameters", {}))
        self.secrets = Secrets(channel, request["secret_keys"])
        self.fs = FileUtilities("dbutils.fs")
        self.jobs = Jobs(channel)
        self.notebook = Notebook("dbutils.notebook")
