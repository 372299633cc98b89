"""What other clients made is there after the local workspace has stopped or been killed."""

import os
import signal
import sqlite3

import pytest
import requests
from databricks.sdk.errors import NotFound
from flowbench_cli import is_running, wait_until
from sdk_client import client_for
from sdk_jobs import CHECK, HOLD, api, create, ended, notebook_at, task

PICKY = "assert dbutils.widgets.get('item') != dbutils.widgets.get('bad')"


def restart(flowbench):
    assert flowbench("stop").returncode == 0
    client_for(flowbench)


def everything_about(workspace, run_id):
    run = api(workspace, "GET", "2.2/jobs/runs/get", run_id=run_id, include_history=True, include_resolved_values=True)
    told = [
        run,
        api(workspace, "GET", "flowbench/1/runs/detail", run_id=run_id),
        requests.get(run["run_page_url"]).text,
    ]
    inner = [entry["run_id"] for entry in run["tasks"] + run.get("iterations", []) if entry["run_id"] != run_id]
    if run["job_run_id"] != run_id:
        told.append(api(workspace, "GET", "2.2/jobs/runs/get-output", run_id=run_id))
        inner += told[-1].get("run_job_output", {}).values()
    return told + [everything_about(workspace, other) for other in inner]


def test_jobs_and_runs_read_the_same_and_can_be_repaired(own_flowbench):
    workspace = client_for(own_flowbench)
    notebook_at(
        own_flowbench, "give", "print('hi'); dbutils.jobs.taskValues.set('v', [1, 2]); dbutils.notebook.exit('é')"
    )
    notebook_at(own_flowbench, "picky", PICKY)
    loop = {"inputs": "{{tasks.give.values.v}}", "task": task("body", "picky", {"item": "{{input}}"})}
    job_id = create(
        workspace,
        task("give", "give"),
        {"task_key": "loop", "depends_on": [{"task_key": "give"}], "for_each_task": loop},
        {"task_key": "child", "run_job_task": {"job_id": create(workspace, CHECK)}},
        parameters=[{"name": "bad", "default": "2"}],
        access_control_list=[{"group_name": "users", "permission_level": "CAN_VIEW"}],
    )
    gone = create(workspace, CHECK)
    workspace.jobs.delete(gone)
    run_id = ended(workspace, workspace.jobs.run_now(job_id, idempotency_token="once").run_id).run_id
    repair_id = workspace.jobs.repair_run(run_id, rerun_tasks=["loop"]).response.repair_id
    assert ended(workspace, run_id).state.result_state.value == "FAILED"

    def told():
        lists = [list(workspace.jobs.list(expand_tasks=True)), list(workspace.jobs.list_runs())]
        return [everything_about(workspace, run_id), lists, workspace.jobs.get_permissions(job_id)]

    before = told()
    restart(own_flowbench)
    assert told() == before
    assert workspace.jobs.run_now(job_id, idempotency_token="once").run_id == run_id

    workspace.jobs.repair_run(
        run_id, rerun_all_failed_tasks=True, latest_repair_id=repair_id, job_parameters={"bad": "1"}
    )
    assert ended(workspace, run_id).state.result_state.value == "SUCCESS", "only the second item runs again"


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_a_run_that_was_cut_off_has_failed(own_flowbench, ending):
    workspace = client_for(own_flowbench)
    notebook_at(own_flowbench, "hold", "import time; time.sleep(600)")
    job_id = create(workspace, HOLD, CHECK | {"depends_on": [{"task_key": "hold"}]})
    runs = [workspace.jobs.run_now(job_id).run_id for _ in range(2)]
    process = own_flowbench.endpoint()["pid"]
    os.kill(process, ending)
    wait_until(lambda: not is_running(process))

    client_for(own_flowbench)
    assert list(workspace.jobs.list_runs(active_only=True)) == []
    for run in map(workspace.jobs.get_run, runs):
        assert (run.state.result_state.value, run.status.termination_details.code.value) == ("FAILED", "INTERNAL_ERROR")
        assert "stopped during this run" in run.state.state_message
        assert run.tasks[1].state.result_state.value == "UPSTREAM_CANCELED"


def test_a_pipeline_keeps_its_id_updates_and_events(own_flowbench):
    workspace = client_for(own_flowbench)
    kept, gone = (workspace.pipelines.create(name=name, catalog="main", schema="p").pipeline_id for name in "ab")
    workspace.pipelines.delete(gone)
    workspace.pipelines.start_update(kept)
    workspace.pipelines.stop(kept)

    def told():
        return [list(workspace.pipelines.list_pipelines()), list(workspace.pipelines.list_pipeline_events(kept))]

    before = told()
    restart(own_flowbench)
    assert told() == before
    assert [(status.pipeline_id, len(status.latest_updates)) for status in before[0]] == [(kept, 1)]


def test_runs_go_after_sixty_days_and_a_newer_format_is_left_alone(own_flowbench):
    workspace = client_for(own_flowbench)
    job_id = create(workspace, CHECK)
    old, recent = (ended(workspace, workspace.jobs.run_now(job_id).run_id).run_id for _ in range(2))
    own_flowbench("stop")
    file = own_flowbench.home / "workspace" / "state.sqlite"
    assert file.stat().st_mode & 0o077 == 0
    state = sqlite3.connect(file, isolation_level=None)
    for run_id, days in [(old, 61), (recent, 59)]:
        state.execute("UPDATE runs SET end_ms = end_ms - ? WHERE id = ?", (days * 86_400_000, run_id))
    client_for(own_flowbench)
    assert [run.run_id for run in workspace.jobs.list_runs()] == [recent]
    with pytest.raises(NotFound):
        workspace.jobs.get_run(old)

    own_flowbench("stop")
    state.execute("PRAGMA user_version = 99")
    state.close()
    assert "A newer Flowbench wrote" in own_flowbench("serve").stderr
