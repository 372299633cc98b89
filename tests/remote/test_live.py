"""What is collected from a run on Databricks, and at what cost. `runs attach` shows that without the rest of a run."""

import json

import pytest
from deployed_jobs import deploy, job_named
from fault_proxy import ALWAYS, cut_short, dropped, html_error, rate_limited, refused, slow, unavailable
from flowbench_cli import cells, notebook, notebook_task, write_bundle

FILES = {
    "talk.py": notebook(
        cells(
            "%md # Title", "print('one ü')", "import sys; print('two', file=sys.stderr)", "dbutils.notebook.exit('bye')"
        )
    ),
    "each.py": notebook("item = dbutils.widgets.get('item'); print(item); assert item != 'bad', 'no good'"),
    "list.py": notebook("dbutils.jobs.taskValues.set('items', ['x', 'y'])"),
}


def loop(key, inputs, *after):
    body = {"notebook_path": "each.py", "base_parameters": {"item": "{{input}}"}}
    task = {"task_key": f"{key}_item", "notebook_task": body, "max_retries": 1}
    depends_on = [{"task_key": other} for other in after]
    return {"task_key": key, "depends_on": depends_on, "for_each_task": {"inputs": inputs, "task": task}}


JOBS = {
    "inner": {"name": "Live inner", "tasks": [notebook_task("talk")]},
    "outer": {
        "name": "Live outer",
        "parameters": [{"name": "year", "default": "in {{job.start_time.year}}"}],
        "tasks": [
            notebook_task("list"),
            loop("literal", '[1, "bad"]'),
            loop("listed", "{{tasks.list.values.items}}", "list"),
            {"task_key": "child", "run_job_task": {"job_id": "${resources.jobs.inner.id}"}},
            {"task_key": "check", "condition_task": {"op": "EQUAL_TO", "left": "{{task.name}}", "right": "check"}},
        ],
    },
}
COMMON = """type state parameters output logs outcome input stats error cells attempts iterations child tasks result
    executed language title source stdout"""


@pytest.fixture(scope="module")
def bundle(databricks, tmp_path_factory):
    folder = write_bundle(tmp_path_factory.mktemp("live"), JOBS, FILES)
    deploy(databricks, folder, "live")
    return folder


def start(databricks, name):
    return databricks.sdk.jobs.run_now(job_named(databricks, name)).run_id


def attach(program, run_id, status=0):
    result = program("runs", "attach", run_id, "--profile", "test", "--json", cwd="/")
    assert result.returncode == status, result.stderr
    return json.loads(result.stdout)


def common(part):
    """Of a record, what both kinds of workspace give."""
    narrowed = {key: part[key] for key in COMMON.split() if key in part}
    for key in narrowed.keys() & {"cells", "attempts", "iterations"}:
        narrowed[key] = [common(item) for item in part[key]]
    if "tasks" in part:
        narrowed["tasks"] = {key: common(task) for key, task in part["tasks"].items()}
    if "child" in part:
        narrowed["child"] = common(part["child"])
    if "error" in part:
        narrowed["error"] = (part["error"]["type"], part["error"]["message"])
    return narrowed


def most_in_a_second(requests):
    return max(sum(0 <= other.time - request.time < 1 for other in requests) for request in requests)


def test_loops_and_children_give_the_local_record_within_the_rate(proxied, proxy, databricks, bundle):
    record = attach(proxied, start(databricks, "Live outer"))

    assert common(record) == common(proxied.run(bundle, "outer", status=1))
    assert record["tasks"]["child"]["child"]["tasks"]["talk"]["logs"] == "one ü\ntwo\n"
    assert [iteration["input"] for iteration in record["tasks"]["listed"]["iterations"]] == ["x", "y"]
    assert most_in_a_second(proxy.calls("/api/.*")) <= 5
    exports = [request.query["run_id"] for request in proxy.calls("runs/export")]
    assert len(exports) == len(set(exports)) == 7


def test_faults_on_the_way_change_nothing(proxy, remote_for, databricks, bundle):
    program = remote_for(proxy.url, proxy.token, http_timeout_seconds=2)
    calls = {
        "runs/get": [rate_limited(), html_error(200), dropped],
        "runs/get-output": [unavailable, cut_short, refused(400, "INVALID_STATE")],
        "runs/export": [html_error(), slow(3)],
    }
    rules = [proxy.spoil(call, fault) for call, faults in calls.items() for fault in faults]

    talk = attach(program, start(databricks, "Live inner"))["tasks"]["talk"]

    assert (talk["output"], talk["logs"]) == ("bye", "one ü\ntwo\n")
    assert all(rule.hits for rule in rules)
    limited, following = proxy.calls("runs/get")[:2]
    assert following.time - limited.time >= 1


def test_an_output_that_never_comes_is_no_pass(proxy, remote_for, databricks, bundle):
    proxy.spoil("runs/get-output", unavailable, times=ALWAYS)

    record = attach(remote_for(proxy.url, proxy.token, retry_timeout_seconds=1), start(databricks, "Live inner"), 3)

    assert (record["result"], record["passed"]) == ("SUCCESS", False)
    assert "Task 'talk': Its output could not be read" in record["could_not_run"]
