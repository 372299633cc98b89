"""Whatever goes wrong on the way, a run on Databricks starts once, gets its verdict and leaves nothing behind."""

import json
import signal
import time

import pytest
from fault_proxy import (
    ALWAYS,
    CLIENT_ID,
    CLIENT_SECRET,
    cut_short,
    dropped,
    first_of_its_kind,
    html_error,
    lost_reply,
    rate_limited,
    rewritten,
    slow,
    unavailable,
)
from flowbench_cli import notebook, notebook_task, pipeline_task, wait_until, write_bundle
from remote_workspace import PROFILE, Databricks, with_profile

WIDE = 312
EXPECTED = {
    "count": {"values": {"fruit": ["fig", "pear"]}},
    "each": {"iterations": [{"output": "FIG"}, {"output": "PEAR"}]},
    "child": {"child": {"tasks": {"shout": {"output": "PLUM"}}}},
    "stubbed": {"output": "imitated"},
}


def shout(word):
    return {"task_key": "shout", "notebook_task": {"notebook_path": "shout.py", "base_parameters": {"word": word}}}


def wide_tasks():
    """All but the last are conditions, which need no process. It fails, and so must be found on whatever page."""
    condition = {"op": "EQUAL_TO", "left": "1", "right": "1"}
    return [{"task_key": f"t{number}", "condition_task": condition} for number in range(WIDE - 1)] + [
        notebook_task("broken")
    ]


@pytest.fixture(scope="module")
def databricks(tmp_path_factory):
    """Of its own, since these tests count all that is in it."""
    workspace = Databricks(tmp_path_factory.mktemp("databricks"))
    yield workspace
    workspace.stop()


@pytest.fixture(scope="module")
def bundle(databricks, tmp_path_factory):
    """Deployed. A run copies two jobs and a pipeline, with helpers and a scratch schema, and needs no Spark."""
    loop = {"inputs": "{{tasks.count.values.fruit}}", "concurrency": 2, "task": shout("{{input}}")}
    tasks = [
        notebook_task("count"),
        notebook_task("stubbed"),
        {"task_key": "each", "depends_on": [{"task_key": "count"}], "for_each_task": loop},
        {"task_key": "child", "run_job_task": {"job_id": "${resources.jobs.inner.id}"}},
        pipeline_task("mend", "count") | {"run_if": "ALL_FAILED"},
    ]
    jobs = {
        "outer": {"name": "outer", "tasks": tasks, "parameters": [{"name": "place", "default": "none"}]},
        "inner": {"name": "inner", "tasks": [shout("plum")]},
        "wide": {"name": "wide", "tasks": wide_tasks()},
    }
    whole = {"job": "outer", "params": {"place": "${scratch}"}, "stubs": {"stubbed": {"output": "imitated"}}}
    scenarios = {
        "whole": whole | {"expect": {"tasks": EXPECTED}},
        "held": whole | {"stubs": {"stubbed": {"sleep_seconds": 600}}},
        "wide": {"job": "wide"},
    }
    files = {
        "count.py": notebook("dbutils.jobs.taskValues.set('fruit', ['fig', 'pear'])"),
        "shout.py": notebook("dbutils.notebook.exit(dbutils.widgets.get('word').upper())"),
        "flow.sql": "create materialized view one as select 1 as n",
        "stubbed.py": notebook("raise SystemError"),
        "broken.py": notebook("raise ValueError('the last of many')"),
    } | {f"{name}.flowbench.yml": json.dumps(keys | {"keep": "never"}) for name, keys in scenarios.items()}
    flow = {"name": "flow", "catalog": "main", "schema": "p", "libraries": [{"file": {"path": "flow.sql"}}]}
    folder = write_bundle(tmp_path_factory.mktemp("bundle"), jobs, files, pipelines={"flow": flow})
    program = with_profile(tmp_path_factory.mktemp("home"), databricks.url, databricks.token)
    assert program.run(folder, "whole.flowbench.yml", "--profile", PROFILE, "--deploy")["passed"]
    return folder


def contents(sdk):
    """Helper notebooks are among the files. The empty folder above them may stay."""
    return {
        *(f"job {job.settings.name} {job.job_id}" for job in sdk.jobs.list()),
        *(f"pipeline {pipeline.name} {pipeline.pipeline_id}" for pipeline in sdk.pipelines.list_pipelines()),
        *(f"schema {schema.full_name}" for schema in sdk.schemas.list("main")),
        *(f"file {file.path}" for file in sdk.workspace.list("/", recursive=True)),
    }


@pytest.fixture
def started(databricks, bundle):
    """Gives the runs that the test has started, without their children. Afterwards, nothing may be left."""
    sdk = databricks.sdk
    before, since_ms = contents(sdk), int(time.time() * 1000)
    yield lambda: [run for run in sdk.jobs.list_runs(start_time_from=since_ms) if run.trigger.value != "RUN_JOB_TASK"]
    assert contents(sdk) == before
    assert list(sdk.jobs.list_runs(active_only=True)) == []


def run(program, bundle, scenario="whole", status=0):
    return program.run(bundle, f"{scenario}.flowbench.yml", "--profile", PROFILE, "--no-deploy", status=status)


@pytest.mark.parametrize(
    "fault",
    [
        pytest.param(rate_limited(0), id="429"),
        pytest.param(unavailable, id="503"),
        pytest.param(html_error(502), id="html"),
        pytest.param(dropped, id="dropped"),
        pytest.param(lost_reply, id="lost"),
        pytest.param(cut_short, id="cut"),
    ],
)
def test_a_fault_in_each_kind_of_call_changes_nothing(proxy, proxied, bundle, started, fault):
    proxy.spoil("", fault, times=ALWAYS, when=first_of_its_kind())
    assert run(proxied, bundle)["passed"]
    assert len(started()) == 1
    for call in ("jobs/create", "POST pipelines", "POST schemas", "run-now", "get-output", "DELETE pipelines/.*"):
        assert proxy.calls(call)[0].spoiled


def test_a_reply_may_be_lost_again_and_again(proxy, proxied, bundle, started):
    rules = [proxy.spoil("jobs/create", lost_reply, times=2), proxy.spoil("run-now", lost_reply, times=4)]
    assert run(proxied, bundle)["passed"]
    assert [rule.hits for rule in rules] == [2, 4]
    assert len(started()) == 1


def test_retry_after_is_waited_out(proxy, proxied, bundle, started):
    proxy.spoil("run-now", rate_limited(2))
    assert run(proxied, bundle)["passed"]
    refused, taken = proxy.calls("run-now")
    assert taken.time - refused.time >= 2
    assert len(started()) == 1


def test_a_reply_that_comes_too_late_is_not_waited_for(proxy, remote_for, bundle, started):
    rules = [proxy.spoil(call, slow(3600)) for call in ("jobs/create", "run-now", "runs/get")]
    assert run(remote_for(proxy.url, proxy.token, http_timeout_seconds=2), bundle)["passed"]
    assert [rule.hits for rule in rules] == [1, 1, 1]
    assert len(started()) == 1


def test_a_token_that_expires_is_renewed(proxy, remote_for, bundle, started):
    def expired(request, forward):
        proxy.expire_tokens()
        return forward()

    calls = ("jobs/create", "run-now", "runs/get", "jobs/delete")
    for call in calls:
        proxy.spoil(call, expired)
    program = remote_for(proxy.url, client_id=CLIENT_ID, client_secret=CLIENT_SECRET)
    assert run(program, bundle)["passed"]
    assert [proxy.calls(call)[0].status for call in calls] == [401] * len(calls)
    assert len(started()) == 1
    written = b"".join(file.read_bytes() for file in program.home.rglob("*") if file.is_file())
    assert not any(token.encode() in written for token in proxy.issued_tokens)


def test_an_unknown_state_on_the_way_is_waited_through(proxy, proxied, bundle, started):
    def to_unknown(answer):
        for entry in (answer, *answer.get("tasks", [])):
            entry.update(state={"life_cycle_state": "HIBERNATING"}, status={"state": "HIBERNATING"}, end_time=0)

    rule = proxy.spoil("runs/get", rewritten(to_unknown), times=3)
    assert run(proxied, bundle)["passed"]
    assert (rule.hits, len(started())) == (3, 1)


def test_an_unknown_result_is_no_pass(proxy, proxied, bundle, started):
    def to_unknown(answer):
        for entry in answer.get("tasks", []):
            if entry["task_key"] == "stubbed" and entry["end_time"]:
                entry["state"]["result_state"] = entry["status"]["termination_details"]["code"] = "PARTLY_DONE"

    proxy.spoil("runs/get", rewritten(to_unknown), times=ALWAYS)
    record = run(proxied, bundle, status=1)
    assert (record["result"], record["tasks"]["stubbed"]["state"]) == ("UNKNOWN", "UNKNOWN")
    assert len(started()) == 1


def test_312_tasks_are_all_read(proxy, proxied, bundle, started):
    proxy.spoil("runs/get", unavailable, times=2, when=lambda request: "page_token" in request.query)
    tasks = run(proxied, bundle, "wide", status=1)["tasks"]
    assert tasks.pop("broken")["error"]["message"] == "the last of many"
    assert [(task["state"], task["outcome"]) for task in tasks.values()] == [("SUCCESS", True)] * (WIDE - 1)
    assert len(started()) == 1


def test_a_workspace_that_stops_answering_ends_the_run_without_a_verdict(proxy, remote_for, bundle, started):
    proxy.spoil("runs/get", html_error(503, "Down for maintenance"), times=ALWAYS)
    program = remote_for(proxy.url, proxy.token, retry_timeout_seconds=2)
    result = program("run", "held.flowbench.yml", "--profile", PROFILE, "--no-deploy", cwd=bundle)
    assert (result.returncode, "Down for maintenance" in result.stderr) == (3, True), result.stderr
    assert len(started()) == 1


@pytest.mark.parametrize("call", ["jobs/create", "run-now"])
def test_ctrl_c_cleans_up_after_a_call_that_was_never_answered(proxy, proxied, bundle, started, call):
    proxy.spoil(call, slow(3600))
    process = proxied.start("run", "held.flowbench.yml", "--profile", PROFILE, "--no-deploy", cwd=bundle)
    try:
        wait_until(lambda: proxy.calls(call))
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=300)
    finally:
        process.kill()
    assert process.returncode > 0
    assert len(started()) == (call != "jobs/create")
