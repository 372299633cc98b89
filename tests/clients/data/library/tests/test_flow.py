"""Copies of jobs and tasks that need no Spark."""

from datetime import timedelta

import pytest
from databricks.sdk.errors import NotFound
from pytest_databricks_lakeflow import LakeflowError, LakeflowRunFailed


def outputs(task):
    return [iteration.output for iteration in task.iterations]


def test_a_job_runs_as_a_copy_that_is_then_deleted(lakeflow):
    with lakeflow.job("returns") as job:
        run = job.run().raise_for_failure()
        copy = lakeflow.ws.jobs.get(run.job_id).settings
    assert run.executed_tasks == ["any_books", "count", "receipt", "shelves"]
    assert run.parameters == {"books": "2", "branch": "north"}
    assert run.trigger_type == "ONE_TIME"
    assert run.task("receipt").parameters == ["north", "2"]
    assert run.task("receipt").log_lines == ["north took back 2 books"]
    assert lakeflow.template("returns").schedule.quartz_cron_expression == "0 0 6 * * ?"
    assert copy.schedule is None
    with pytest.raises(NotFound):
        lakeflow.ws.jobs.get(run.job_id)


def test_a_probe_captures_task_values(lakeflow):
    with lakeflow.job("returns", {"books": "3"}, capture_task_values={"count": ["books", "shelves", "lost"]}) as job:
        count = job.run(only=["count"]).task("count")
    assert count.task_values == {"books": 3, "shelves": ["A", "B", "C"]}
    assert count.missing_task_values == ["lost"]


def test_a_stub_feeds_the_tasks_below_it(lakeflow):
    with lakeflow.job("returns", upstream_task_values={"count": {"books": 40, "shelves": ["Z"]}}) as job:
        run = job.run().raise_for_failure()
    assert "count" in run.injected_tasks
    assert outputs(run.task("shelves")) == ["Shelf Z"]
    assert run.task("receipt").log_lines == ["north took back 40 books"]


def test_a_task_runs_alone_on_values_of_an_earlier_run(lakeflow):
    with lakeflow.job("returns", {"books": "4"}, capture_task_values={"count": ["books"]}) as job:
        earlier = job.run(only=["count"])
    with lakeflow.task("returns.any_books", upstream_from=earlier) as task:
        assert task.run().branch_taken("any_books") is True
    with lakeflow.task("returns.any_books", upstream_task_values={"count": {"books": 0}}) as task:
        assert task.run().branch_taken("any_books") is False


@pytest.mark.parametrize("options", [{"params": {"books": "0"}}, {"force_conditions": {"any_books": False}}])
def test_the_other_branch(lakeflow, options):
    with lakeflow.job("returns", **options) as job:
        run = job.run().raise_for_failure()
    assert run.task("quiet_day").output == "Nothing came back"
    assert run.task("shelves").excluded


def test_a_loop_takes_given_inputs(lakeflow):
    with lakeflow.job("returns", for_each_inputs={"shelves": ["X", "Y", "Z"]}, disable=["receipt"]) as job:
        run = job.run().raise_for_failure()
    assert outputs(run.task("shelves")) == ["Shelf X", "Shelf Y", "Shelf Z"]
    assert run.task("shelves").for_each_stats.succeeded_iterations == 3
    assert list(run.disabled_tasks) == ["receipt"]


def test_a_loop_body_runs_alone(lakeflow):
    with lakeflow.task("returns.shelves.shelve", input="Q") as task:
        assert task.run().task("shelve").output == "Shelf Q"


def test_a_failure_shows_its_error_and_its_cell(lakeflow):
    with lakeflow.job("returns", {"books": "-1"}) as job:
        run = job.run()
    count = run.task("count")
    assert count.raised(ValueError)
    assert count.error.message == "a count cannot be negative"
    assert count.notebook.stdout == "Counting in north\n"
    assert (count.notebook.failed_cell.index, count.notebook.failed_cell.error) == (1, str(count.error))
    assert run.task("any_books").upstream_failed
    with pytest.raises(LakeflowRunFailed, match="count: ValueError"):
        run.raise_for_failure()


def test_trigger_references_take_given_values(lakeflow):
    trigger = {"type": "file_arrival", "file_arrival.location": "/Volumes/a/b/c/"}
    with lakeflow.job("delivery", trigger=trigger) as job:
        assert job.run().task("announce").output == "file_arrival at /Volumes/a/b/c/"


def test_a_child_runs_as_it_is_deployed(lakeflow):
    with pytest.warns(UserWarning, match="runs the deployed job"):
        job = lakeflow.job("reminders")
    with job:
        child = job.run().raise_for_failure().task("send").child_run
    assert child.job_key == "letter"
    assert child.task("write").output == "Two books are overdue"
    with pytest.raises(LakeflowError, match="runs the deployed job"):
        lakeflow.job("reminders", children="refuse")


@pytest.mark.parametrize(("retries", "states"), [(2, ["FAILED", "SUCCESS"]), (0, ["FAILED"])])
def test_retries(lakeflow, retries, states):
    with lakeflow.job("scanner", task_overrides={"scan": {"max_retries": retries}}) as job:
        scan = job.run().task("scan")
    assert [attempt.result_state for attempt in scan.attempts] == states
    assert scan.result_state == states[-1]


def test_a_task_times_out(lakeflow):
    overrides = {"scan": {"timeout_seconds": 1, "max_retries": 0}}
    with lakeflow.job("scanner", task_params={"scan": {"seconds": "600"}}, task_overrides=overrides) as job:
        assert job.run().task("scan").timed_out


def test_a_run_is_stopped(lakeflow_with):
    with lakeflow_with(notebook_export="never").job("scanner", task_params={"scan": {"seconds": "600"}}) as job:
        assert job.run(stop_after=timedelta(milliseconds=200)).cancelled


def test_setup_and_teardown_surround_the_job(lakeflow):
    def open_desk(params):
        return {"opened": params["branch"]}

    def close_desk():
        return "closed"

    with lakeflow.job("returns", {"books": "-1"}, setup=open_desk, teardown=close_desk) as job:
        run = job.run()
    assert run.failed
    assert (run.setup.output_json, run.teardown.output_json) == ({"opened": "north"}, "closed")
