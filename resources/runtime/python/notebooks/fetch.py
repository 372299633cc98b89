# Databricks notebook source
"""Runs instead of a task, and installs the packages that the task would install while running."""

import json

from databricks.sdk.runtime import dbutils
from flowbench_runtime import fetch_ahead
from flowbench_runtime.context import Context

fetch_ahead.fetch(Context.of_task, json.loads(dbutils.widgets.get("flowbench_input")))
