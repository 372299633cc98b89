"""The Jobs API through the real SDK."""

import base64
import json
import re
import urllib.parse

import pytest
import requests
from databricks.sdk.errors import BadRequest, InvalidParameterValue, InvalidState, NotFound, NotImplemented
from databricks.sdk.service import jobs
from flowbench_cli import cells
from sdk_jobs import CHECK, HOLD, api, create, ended, notebook_at, script_at, task


@pytest.fixture(scope="module", autouse=True)
def _code(flowbench, workspace):
    notebook_at(flowbench, "hold", "import time; time.sleep(600)")
    notebook_at(flowbench, "echo", "import json; dbutils.notebook.exit(json.dumps(dbutils.widgets.getAll()))")
    notebook_at(flowbench, "picky", cells("print('<b>before</b>')", "assert dbutils.widgets.get('ok') == 'y', 'no'"))
    script_at(flowbench, "arguments.py", "import sys; print(sys.argv[1:])")


def result_of(workspace, run, key):
    attempt = [entry for entry in run.tasks if entry.task_key == key][-1]
    return workspace.jobs.get_run_output(attempt.run_id)


def life_cycle(workspace, run_id):
    return workspace.jobs.get_run(run_id).state.life_cycle_state.value


def test_a_job_is_created_run_and_deleted(workspace):
    job_id = workspace.jobs.create(
        name="echo",
        parameters=[jobs.JobParameterDefinition("day", "1")],
        tasks=[jobs.Task("main", notebook_task=jobs.NotebookTask("/echo"))],
    ).job_id
    settings = workspace.jobs.get(job_id).settings
    assert (settings.tasks[0].run_if, settings.timeout_seconds) == (jobs.RunIf.ALL_SUCCESS, 0)

    run = workspace.jobs.run_now_and_wait(job_id, job_parameters={"day": "2"})
    assert (run.state.result_state, run.run_type) == (jobs.RunResultState.SUCCESS, jobs.RunType.JOB_RUN)
    assert json.loads(result_of(workspace, run, "main").notebook_output.result) == {"day": "2"}

    workspace.jobs.delete(job_id)
    with pytest.raises(NotFound, match=f"Job {job_id} does not exist"):
        workspace.jobs.get(job_id)
    assert workspace.jobs.get_run(run.run_id).job_id == job_id


def test_jobs_are_listed_in_pages_and_by_whole_name(workspace):
    ids = [create(workspace, CHECK, name="Listed") for _ in range(5)]
    create(workspace, CHECK, name="Listed too")
    listed = list(workspace.jobs.list(name="listed", limit=2))
    assert sorted(job.job_id for job in listed) == sorted(ids)
    assert not listed[0].settings.tasks
    page = api(workspace, "GET", "2.1/jobs/list", name="listed", limit=2, offset=4, expand_tasks="False", page_token="")
    assert (len(page["jobs"]), page["has_more"]) == (1, False)
    with pytest.raises(InvalidParameterValue, match="limit"):
        list(workspace.jobs.list(limit=101))


def test_a_large_job_and_its_run_come_whole(workspace):
    job_id = create(workspace, *(CHECK | {"task_key": f"t{index}"} for index in range(230)), name="large")
    run_id = ended(workspace, workspace.jobs.run_now(job_id).run_id).run_id
    assert len(workspace.jobs.get(job_id).settings.tasks) == 230
    assert len(next(workspace.jobs.list(name="large", expand_tasks=True)).settings.tasks) == 230
    assert len(next(workspace.jobs.list_runs(job_id=job_id, expand_tasks=True)).tasks) == 230
    assert len(api(workspace, "GET", "2.2/jobs/runs/get", run_id=run_id)["tasks"]) == 100
    assert len(api(workspace, "GET", "2.1/jobs/runs/get", run_id=run_id)["tasks"]) == 230


def test_update_merges_tasks_and_reset_replaces_all(workspace):
    job_id = create(workspace, task("a", "echo"), task("b", "echo"), tags={"x": "1"}, run_as={"user_name": "ci"})
    changes = {"name": "new", "tasks": [task("b", "picky"), task("c", "echo")]}
    workspace.jobs.update(
        job_id, new_settings=jobs.JobSettings.from_dict(changes), fields_to_remove=["tags", "tasks/a"]
    )
    settings = workspace.jobs.get(job_id).settings
    assert [(t.task_key, t.notebook_task.notebook_path) for t in settings.tasks] == [("b", "/picky"), ("c", "/echo")]
    assert (settings.name, settings.tags) == ("new", None)
    with pytest.raises(InvalidParameterValue, match="no 'tasks/ghost'"):
        workspace.jobs.update(job_id, new_settings=jobs.JobSettings(name="lost"), fields_to_remove=["tasks/ghost"])
    assert workspace.jobs.get(job_id).settings.name == "new"

    workspace.jobs.reset(job_id, jobs.JobSettings.from_dict({"tasks": [task("z", "echo")]}))
    workspace.jobs.update(job_id, new_settings=jobs.JobSettings(timeout_seconds=7))
    job = workspace.jobs.get(job_id)
    assert (job.settings.name, job.run_as_user_name) == ("Untitled", "ci")
    assert (job.settings.timeout_seconds, [t.timeout_seconds for t in job.settings.tasks]) == (0, [7])


def test_numbers_may_come_as_text_and_null_is_unset(workspace):
    given = task("a", "echo", max_retries="2", libraries=None)
    job_id = create(workspace, given, max_concurrent_runs="3", parameters=[{"name": "n", "default": 5}])
    settings = workspace.api_client.do("GET", "/api/2.2/jobs/get", body={"job_id": str(job_id)})["settings"]
    assert (settings["max_concurrent_runs"], settings["tasks"][0]["max_retries"]) == (3, 2)
    assert settings["parameters"] == [{"name": "n", "default": "5"}]
    run_id = api(workspace, "POST", "2.2/jobs/run-now", job_id=str(job_id), job_parameters={"n": 6})["run_id"]
    assert json.loads(result_of(workspace, ended(workspace, run_id), "a").notebook_output.result) == {"n": "6"}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"tasks": [task("a", "echo", max_retries="many")]}, "tasks.0.max_retries must be a number"),
        ({"tasks": {"a": 1}}, "tasks must be a list"),
        ({"tasks": [task("a", "echo", {"p": "{{tasks.ghost.result_state}}"})]}, "Task 'ghost' does not exist"),
        ({"tasks": [task("a", "echo", depends_on=[{"task_key": "a"}])]}, "wait for each other"),
        ({"tasks": [CHECK], "git_source": {"git_url": "x"}}, "git_provider must be one of"),
        ({"notebook_task": {"notebook_path": "/a"}, "job_clusters": [{"job_cluster_key": "c"}]}, "multi-task jobs"),
        ({"tasks": [{"task_key": "a", "spark_python_task": {"python_file": "/a.py"}}]}, "needs an environment_key"),
        ({"tasks": [CHECK], "access_control_list": [{"user_name": "a", "permission_level": "CAN_FLY"}]}, "CAN_FLY"),
    ],
)
def test_what_the_platform_refuses_creates_nothing(workspace, settings, message):
    with pytest.raises(BadRequest, match=message):
        create(workspace, name="refused", **settings)
    assert list(workspace.jobs.list(name="refused")) == []


def test_a_run_is_submitted_with_tasks_or_with_one_at_top_level(workspace):
    tasks = [jobs.SubmitTask("only", notebook_task=jobs.NotebookTask("/picky", base_parameters={"ok": "n"}))]
    run = ended(workspace, workspace.jobs.submit(tasks=tasks).run_id)
    assert (run.run_name, run.run_type, run.state.result_state.value) == ("Untitled", jobs.RunType.SUBMIT_RUN, "FAILED")
    assert len(run.tasks) == 1, "it is not retried"
    assert run.job_id not in [job.job_id for job in workspace.jobs.list()]
    assert [listed.run_id for listed in workspace.jobs.list_runs(job_id=run.job_id)] == [run.run_id]

    own = {"notebook_path": "/echo", "base_parameters": {"a": "1"}}
    answer = api(
        workspace, "POST", "2.0/jobs/runs/submit", run_name="top", existing_cluster_id="any", notebook_task=own
    )
    assert [entry.task_key for entry in ended(workspace, answer["run_id"]).tasks] == ["top"]
    assert workspace.jobs.get_run_output(answer["run_id"]).notebook_output.result == '{"a": "1"}'

    for body, message in [({}, "has no task"), ({"tasks": [CHECK], "only": ["check"]}, "does not take 'only'")]:
        with pytest.raises(InvalidParameterValue, match=message):
            api(workspace, "POST", "2.2/jobs/runs/submit", **body)


def test_legacy_parameters_reach_their_kinds_of_task(workspace):
    script = {"python_file": "/Workspace/arguments.py", "parameters": ["own"]}
    job_id = create(
        workspace,
        task("book", "echo", {"a": "1", "b": "1"}),
        {"task_key": "script", "existing_cluster_id": "any", "spark_python_task": script},
    )
    started = workspace.jobs.run_now(job_id, notebook_params={"b": "2"}, python_params=["{{job.id}}"], jar_params=[])
    run = ended(workspace, started.run_id)
    assert json.loads(result_of(workspace, run, "book").notebook_output.result) == {"a": "1", "b": "2"}
    assert f"['{job_id}']" in result_of(workspace, run, "script").logs
    assert run.overriding_parameters.notebook_params == {"b": "2"}

    parent = create(workspace, {"task_key": "p", "run_job_task": {"job_id": job_id, "notebook_params": {"a": "3"}}})
    child = result_of(workspace, ended(workspace, workspace.jobs.run_now(parent).run_id), "p").run_job_output.run_id
    assert json.loads(result_of(workspace, ended(workspace, child), "book").notebook_output.result)["a"] == "3"

    with pytest.raises(InvalidParameterValue, match="only ASCII"):
        workspace.jobs.run_now(job_id, python_params=["é"])
    with pytest.raises(InvalidParameterValue, match="may have 10000"):
        workspace.jobs.run_now(job_id, notebook_params={"a": "x" * 10_000})
    modern = create(workspace, CHECK, parameters=[{"name": "a", "default": ""}])
    with pytest.raises(InvalidParameterValue, match="Cannot use legacy parameters"):
        workspace.jobs.run_now(modern, notebook_params={"a": "1"})
    assert workspace.jobs.run_now(modern, notebook_params={}, python_params=[]).run_id


def test_a_task_that_cannot_run_fails_or_says_that_it_is_a_stand_in(workspace):
    from_git = {"task_key": "git", "notebook_task": {"notebook_path": "echo", "source": "GIT"}}
    board = {"task_key": "board", "dashboard_task": {"dashboard_id": "1"}}
    source = {"git_url": "https://example.com/repo", "git_provider": "gitHub", "git_branch": "main"}
    job_id = create(workspace, from_git, task("absent", "absent"), board, git_source=source)
    run = ended(workspace, workspace.jobs.run_now(job_id).run_id)
    assert "git_source" in result_of(workspace, run, "git").error
    assert "/absent" in result_of(workspace, run, "absent").error
    assert "No dashboard was refreshed" in result_of(workspace, run, "board").info


def test_only_runs_the_selected_tasks(workspace):
    run = ended(workspace, workspace.jobs.run_now(create(workspace, CHECK, HOLD), only=["check"]).run_id)
    assert {t.task_key: t.state.result_state.value for t in run.tasks} == {"check": "SUCCESS", "hold": "DISABLED"}


def test_an_idempotency_token_starts_one_run_of_a_job(workspace):
    first, second = create(workspace, CHECK), create(workspace, CHECK)
    run_id = workspace.jobs.run_now(first, idempotency_token="t").run_id
    assert workspace.jobs.run_now(first, idempotency_token="t").run_id == run_id
    assert workspace.jobs.run_now(second, idempotency_token="t").run_id != run_id
    submitted = {
        api(workspace, "POST", "2.2/jobs/runs/submit", tasks=[CHECK], idempotency_token="t")["run_id"] for _ in "ab"
    }
    assert len(submitted) == 1

    workspace.jobs.delete_run(ended(workspace, run_id).run_id)
    with pytest.raises(NotFound):
        workspace.jobs.get_run(run_id)
    assert list(workspace.jobs.list_runs(job_id=first)) == []
    with pytest.raises(InvalidParameterValue, match="was deleted"):
        workspace.jobs.run_now(first, idempotency_token="t")
    with pytest.raises(InvalidParameterValue, match="64 characters"):
        workspace.jobs.run_now(first, idempotency_token="t" * 65)


def test_runs_queue_at_the_limit_and_are_cancelled_together(workspace):
    job_id = create(workspace, HOLD)
    running, next_up, last = (workspace.jobs.run_now(job_id).run_id for _ in range(3))
    queued = workspace.jobs.get_run(last)
    assert queued.status.queue_details.code.value == "MAX_CONCURRENT_RUNS_REACHED"
    assert queued.state.queue_reason
    skipped = workspace.jobs.get_run(workspace.jobs.run_now(job_id, queue=jobs.QueueSettings(False)).run_id)
    assert skipped.state.result_state.value == "MAXIMUM_CONCURRENT_RUNS_REACHED"
    assert {run.run_id for run in workspace.jobs.list_runs(job_id=job_id, active_only=True)} == {running, next_up, last}
    with pytest.raises(InvalidState):
        workspace.jobs.delete_run(running)

    assert workspace.jobs.cancel_run_and_wait(running).state.result_state.value == "CANCELED"
    assert [life_cycle(workspace, run) for run in (next_up, last)] == ["RUNNING", "QUEUED"]
    workspace.jobs.cancel_all_runs(job_id=job_id, all_queued_runs=True)
    assert [life_cycle(workspace, run) for run in (next_up, last)] == ["RUNNING", "TERMINATED"]

    waiting = workspace.jobs.run_now(job_id).run_id
    workspace.jobs.update(job_id, new_settings=jobs.JobSettings(max_concurrent_runs=2))
    assert life_cycle(workspace, waiting) == "RUNNING"
    workspace.jobs.cancel_all_runs(job_id=job_id)
    assert list(workspace.jobs.list_runs(job_id=job_id, active_only=True)) == []
    with pytest.raises(InvalidParameterValue, match="job_id"):
        workspace.jobs.cancel_all_runs()


@pytest.mark.parametrize("version", ["2.0", "2.1"])
def test_older_versions_do_not_queue(workspace, version):
    job_id = api(workspace, "POST", f"{version}/jobs/create", tasks=[HOLD])["job_id"]
    runs = [api(workspace, "POST", f"{version}/jobs/run-now", job_id=job_id)["run_id"] for _ in range(2)]
    assert [life_cycle(workspace, run) for run in runs] == ["RUNNING", "SKIPPED"]
    workspace.jobs.delete(job_id)
    assert life_cycle(workspace, runs[0]) == "TERMINATED"


def test_runs_are_listed_newest_first_in_pages(workspace):
    job_id = create(workspace, CHECK)
    runs = [ended(workspace, workspace.jobs.run_now(job_id).run_id) for _ in range(5)]
    listed = list(workspace.jobs.list_runs(job_id=job_id, limit=2, completed_only=True))
    assert {run.run_id for run in listed} == {run.run_id for run in runs}
    assert [run.end_time for run in listed] == sorted((run.end_time for run in runs), reverse=True)
    late = workspace.jobs.list_runs(job_id=job_id, start_time_from=runs[3].start_time)
    assert {run.run_id for run in late} == {run.run_id for run in runs if run.start_time >= runs[3].start_time}
    assert list(workspace.jobs.list_runs(job_id=job_id, run_type=jobs.RunType.SUBMIT_RUN)) == []
    with pytest.raises(InvalidParameterValue, match="cannot both"):
        list(workspace.jobs.list_runs(active_only=True, completed_only=True))


def test_a_failed_run_is_exported_and_repaired(workspace):
    job_id = create(workspace, task("a", "picky", {"ok": "n"}, disable_auto_optimization=True), CHECK)
    run = ended(workspace, workspace.jobs.run_now(job_id).run_id)
    page = workspace.jobs.export_run(run.tasks[0].run_id).views[0].content
    model = re.search("__DATABRICKS_NOTEBOOK_MODEL = '(.*?)'", page)[1]
    first, second = json.loads(urllib.parse.unquote(base64.b64decode(model).decode()))["commands"]
    assert first["results"]["data"] == [{"type": "ansi", "name": "stdout", "data": "<b>before</b>\n"}]
    assert (second["state"], second["errorSummary"]) == ("error", "AssertionError: no")
    assert "<b>" not in page
    with pytest.raises(InvalidParameterValue, match="notebook task"):
        workspace.jobs.export_run(run.tasks[1].run_id)

    workspace.jobs.repair_run(run.run_id, rerun_all_failed_tasks=True, notebook_params={"ok": "y"})
    assert ended(workspace, run.run_id).state.result_state.value == "SUCCESS"
    history = workspace.jobs.get_run(run.run_id, include_history=True).repair_history
    assert [(item.type.value, item.state.result_state.value) for item in history] == [
        ("ORIGINAL", "FAILED"),
        ("REPAIR", "SUCCESS"),
    ]


def test_airflow_sees_a_new_run_running_twice_however_soon_it_ends(workspace):
    def as_airflow(method, name, **body):
        headers = workspace.config.authenticate() | {"User-Agent": "databricks-airflow/7.23.0"}
        return requests.request(
            method, f"{workspace.config.host}/api/2.2/jobs/{name}", json=body, headers=headers
        ).json()

    run_id = ended(workspace, as_airflow("POST", "run-now", job_id=create(workspace, CHECK))["run_id"]).run_id
    states = [as_airflow("GET", "runs/get", run_id=run_id)["state"]["life_cycle_state"] for _ in range(3)]
    assert states == ["RUNNING", "RUNNING", "TERMINATED"]


def test_permissions_keep_exactly_one_owner(workspace):
    def grant(level, **who):
        return jobs.JobAccessControlRequest(permission_level=jobs.JobPermissionLevel(level), **who)

    def levels(permissions):
        entries = permissions.access_control_list
        return {e.user_name or e.group_name: e.all_permissions[0].permission_level.value for e in entries}

    me = workspace.current_user.me().user_name
    job_id = workspace.jobs.create(access_control_list=[grant("CAN_VIEW", group_name="users")]).job_id
    assert levels(workspace.jobs.get_permissions(job_id)) == {me: "IS_OWNER", "users": "CAN_VIEW"}
    changed = workspace.jobs.update_permissions(job_id, access_control_list=[grant("CAN_MANAGE", group_name="users")])
    assert levels(changed) == {me: "IS_OWNER", "users": "CAN_MANAGE"}
    with pytest.raises(InvalidParameterValue, match="exactly one owner"):
        workspace.jobs.set_permissions(job_id, access_control_list=[grant("CAN_VIEW", user_name="ci")])
    replaced = workspace.jobs.set_permissions(job_id, access_control_list=[grant("IS_OWNER", user_name="ci")])
    assert levels(replaced) == {"ci": "IS_OWNER"}
    assert len(workspace.jobs.get_permission_levels(job_id).permission_levels) == 4
    with pytest.raises(NotFound):
        workspace.jobs.get_permissions(7)


@pytest.mark.parametrize(
    ("kind", "level"), [("directories", "CAN_READ"), ("alertsv2", "CAN_RUN"), ("warehouses", "CAN_USE")]
)
def test_what_else_a_bundle_shares_has_an_access_list(workspace, kind, level):
    api(
        workspace,
        "PUT",
        f"2.0/permissions/{kind}/7",
        access_control_list=[{"group_name": "g", "permission_level": level}],
    )
    [entry] = workspace.permissions.get(kind, "7").access_control_list
    assert (entry.group_name, entry.all_permissions[0].permission_level.value) == ("g", level)


def test_any_other_call_says_that_it_is_not_implemented(workspace):
    with pytest.raises(NotImplemented, match=r"does not implement GET /api/2\.0/repos"):
        list(workspace.repos.list())
