# Databricks notebook source
"""Writes the line coverage of a scenario's tasks to report.json, beside their coverage data files."""

import json
from pathlib import Path

from databricks.sdk.runtime import dbutils
from flowbench_runtime import line_report

asked = json.loads(Path(dbutils.widgets.get("flowbench_input")).read_bytes())
folder = Path(asked["folder"])
lines = line_report.report(folder, Path(asked["root"]), asked["code"], asked["packages"])
(folder / "report.json").write_text(json.dumps(lines))
