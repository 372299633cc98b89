# Databricks notebook source
"""Exits with the task values that it is asked for, which Databricks gives only to a task of the same run."""

import base64
import json
import uuid
from collections.abc import Callable

from databricks.sdk.runtime import dbutils

wanted = json.loads(base64.b64decode(dbutils.widgets.get("flowbench_probe")))
unset = uuid.uuid4().hex  # None does not count as a default.
read: Callable[..., object] = dbutils.jobs.taskValues.get  # The SDK's annotation lacks the result.
values = {
    task: {
        key: json.dumps(value, ensure_ascii=False, separators=(",", ":"))
        for key in keys
        if (value := read(taskKey=task, key=key, default=unset)) != unset
    }
    for task, keys in wanted.items()
}
dbutils.notebook.exit(json.dumps(values))  # type: ignore[call-arg]  # The SDK's annotation lacks the value.
