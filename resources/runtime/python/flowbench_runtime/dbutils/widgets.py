"""`dbutils.widgets`."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence

from flowbench_runtime.errors import Missing, Py4JJavaError

_LONGEST_DEFAULT_BYTES = 2048


class Widgets(Missing):
    def __init__(self, parameters: Mapping[str, str], defaults: Mapping[str, str]) -> None:
        super().__init__("dbutils.widgets")
        self._parameters = parameters
        self.defaults = dict(defaults)

    @contextlib.contextmanager
    def passing(self, arguments: Mapping[str, str]) -> Iterator[None]:
        """Overrides widget values with the arguments of a %run, for the duration of that %run."""
        outer, self._parameters = self._parameters, {**self._parameters, **arguments}
        try:
            yield
        finally:
            self._parameters = outer

    def text(self, name: str, defaultValue: str, label: str | None = None) -> None:
        if not isinstance(defaultValue, str):
            raise TypeError(f"The default of the widget {name} must be a string, not {type(defaultValue).__name__}.")
        if len(defaultValue.encode()) > _LONGEST_DEFAULT_BYTES:
            raise Py4JJavaError(f"DefaultValueIsTooLong: The default of {name} is over {_LONGEST_DEFAULT_BYTES} bytes")
        self.defaults[name] = defaultValue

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
        return {**self.defaults, **self._parameters}

    def remove(self, name: str) -> None:
        self.defaults.pop(name, None)

    def removeAll(self) -> None:
        self.defaults.clear()
