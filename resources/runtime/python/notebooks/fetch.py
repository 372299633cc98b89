# Databricks notebook source
"""Runs in the place of a task, and installs what that one would as it ran."""

import json

from databricks.sdk.runtime import dbutils
from flowbench_runtime import fetch_ahead
from flowbench_runtime.context import Context

fetch_ahead.fetch(Context.of_task, json.loads(dbutils.widgets.get("flowbench_input")))
