"""What the tests of a workspace's data share."""

import textwrap
import time
import uuid

from databricks.sdk.service import jobs
from databricks.sdk.service.sql import StatementState
from databricks.sdk.service.workspace import Language
from flowbench_cli import wait_until

LONG_SLEEP = "reflect('java.lang.Thread', 'sleep', 600000L)"


def unique(prefix):
    return f"{prefix}_{uuid.uuid4().hex[:8]}"


def run_task(workspace, **settings):
    """The output of a job's only task, once that has ended."""
    job = workspace.jobs.create(
        name=unique("job"), tasks=[jobs.Task("main", disable_auto_optimization=True, **settings)]
    )
    run_id = workspace.jobs.run_now(job.job_id).run_id
    wait_until(lambda: workspace.jobs.get_run(run_id).state.result_state)
    return workspace.jobs.get_run_output(workspace.jobs.get_run(run_id).tasks[-1].run_id)


def run_notebook_at(workspace, path):
    """What the notebook, which must succeed, gives to `dbutils.notebook.exit`."""
    output = run_task(workspace, notebook_task=jobs.NotebookTask(path))
    assert output.metadata.state.result_state == jobs.RunResultState.SUCCESS, output.error
    return output.notebook_output.result


def run_code(workspace, code):
    path = unique("/Shared/code")
    workspace.workspace.upload(path, textwrap.dedent(code).encode(), language=Language.PYTHON)
    return run_notebook_at(workspace, path)


def execute(workspace, statement, **options):
    """The response for a statement that has ended."""
    api = workspace.statement_execution
    response = api.execute_statement(statement, "any-id", **{"wait_timeout": "50s"} | options)
    while response.status.state in (StatementState.PENDING, StatementState.RUNNING):
        time.sleep(0.05)
        response = api.get_statement(response.statement_id)
    return response


def rows_of(workspace, statement, **options):
    response = execute(workspace, statement, **options)
    assert response.status.state == StatementState.SUCCEEDED, response.status.error
    return response.result.data_array or []
