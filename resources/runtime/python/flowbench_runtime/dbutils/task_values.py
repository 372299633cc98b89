"""`dbutils.jobs`."""

import json
from typing import Any

from flowbench_runtime.channel import Channel
from flowbench_runtime.errors import Missing, Py4JJavaError


class TaskValues(Missing):
    def __init__(self, channel: Channel) -> None:
        super().__init__("dbutils.jobs.taskValues")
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
