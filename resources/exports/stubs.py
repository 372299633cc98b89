import hashlib
import io
from typing import Any

from databricks.sdk.service import jobs, workspace
from pytest_databricks_lakeflow import Lakeflow

COMPUTE_FIELDS = (
    "libraries",
    "environment_key",
    "job_cluster_key",
    "new_cluster",
    "existing_cluster_id",
)


def stub(
    lakeflow: Lakeflow,
    settings: jobs.JobSettings,
    key: str,
    values: dict[str, Any] | None = None,
    output: str | None = None,
    fail_attempts: int | str = 0,
    sleep_seconds: float = 0,
) -> None:
    """Unlike the plugin's stubs, this keeps a task's edges and retries, and can fail."""
    attempt = "int(dbutils.widgets.get('attempt'))"
    fails = "True" if fail_attempts == "all" else f"{attempt} <= {fail_attempts}"
    lines = [
        "import time",
        f"time.sleep({sleep_seconds})",
        "class StubFailure(Exception): pass",
        f"if {fails}: raise StubFailure('The stub fails, as the scenario asks.')",
        f"for pair in {values or {}!r}.items(): dbutils.jobs.taskValues.set(*pair)",
        "" if output is None else f"dbutils.notebook.exit({output!r})",
    ]
    source = "\n".join(["# Databricks notebook source", *lines]).encode()
    folder = f"/Workspace/Users/{lakeflow.ws.current_user.me().user_name}/.flowbench"
    path = f"{folder}/stub_{hashlib.sha256(source).hexdigest()[:16]}"
    lakeflow.ws.workspace.mkdirs(folder)
    lakeflow.ws.workspace.upload(path, io.BytesIO(source), language=workspace.Language.PYTHON, overwrite=True)
    outer = settings.tasks or []
    bodies = [task.for_each_task.task for task in outer if task.for_each_task]
    for task in [*outer, *bodies]:
        if task.task_key == key:
            for field in vars(task):
                if field.endswith("_task") or field in COMPUTE_FIELDS:
                    setattr(task, field, None)
            task.disable_auto_optimization = True
            task.notebook_task = jobs.NotebookTask(
                notebook_path=path,
                source=jobs.Source.WORKSPACE,
                base_parameters={"attempt": "{{task.execution_count}}"},
            )
