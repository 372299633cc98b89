"""The plugin's options, seen in the job that the workspace holds."""

from datetime import timedelta

import pytest


def settings_of(lakeflow, run):
    return lakeflow.ws.jobs.get(run.job_id).settings


def test_options_reach_the_copy(lakeflow_with):
    def describe(settings, item):
        settings.description = item.name

    finished = []
    lakeflow = lakeflow_with(
        single_node=True,
        budget_policy_id="thrift",
        test_marker=True,
        notebook_export="always",
        queue=True,
        permissions=[{"group_name": "desk", "permission_level": "CAN_VIEW"}],
        modify_settings=describe,
        run_finished=lambda run, item: finished.append(run.run_id),
    )
    with lakeflow.job("scanner", task_params={"scan": {"jams": "0"}}) as job:
        run = job.run(timeout=timedelta(minutes=20)).raise_for_failure()
        settings = settings_of(lakeflow, run)
        grants = lakeflow.ws.jobs.get_permissions(str(run.job_id)).access_control_list
    assert settings.job_clusters[0].new_cluster.num_workers == 0
    assert (settings.budget_policy_id, settings.description) == ("thrift", "test_options_reach_the_copy")
    assert settings.timeout_seconds == 21 * 60
    assert [parameter.name for parameter in settings.parameters] == ["__pytest_test_id"]
    assert [grant.all_permissions[0].permission_level.value for grant in grants if grant.group_name] == ["CAN_VIEW"]
    assert "time.sleep" in run.task("scan").notebook.cells[0].code
    assert finished == [run.run_id]


def test_compute_is_swapped(lakeflow_with):
    lakeflow = lakeflow_with(existing_cluster_id="warm", environment_version="3")
    with lakeflow.job("scanner") as job:
        assert settings_of(lakeflow, job.run().raise_for_failure()).tasks[0].existing_cluster_id == "warm"
    with lakeflow.job("returns") as job:
        assert settings_of(lakeflow, job.run().raise_for_failure()).environments[0].spec.environment_version == "3"


@pytest.mark.parametrize("sync", ["sync", "none"])
def test_a_template_comes_from_validate(lakeflow, lakeflow_with, sync):
    assert lakeflow.template("returns").parameters[1].default == "north"
    with lakeflow_with(sync=sync, variables={"branch": "east"}).job("returns") as job:
        assert job.run().task("receipt").log_lines == ["east took back 2 books"]


def test_a_finished_run_is_attached_and_replayed(lakeflow):
    with lakeflow.job("returns", {"books": "0"}, capture_task_values={"count": ["books", "shelves"]}) as job:
        attached = lakeflow.attach(job.run().run_id)
    assert attached.task("count").task_values == {"books": 0, "shelves": []}
    assert lakeflow.job("returns").run(only=["any_books"], replay=attached).branch_taken("any_books") is False


def test_the_sweep_finds_only_copies(lakeflow_with):
    lakeflow = lakeflow_with(sweep_hours=0)
    with lakeflow.job("letter") as job:
        run = job.run()
        report = lakeflow.sweep(notebooks=True, dry_run=True)
    assert (report.jobs, report.errors) == ((run.job_id,), ())


def test_the_deployed_jobs_pass_its_lint(lakeflow):
    assert lakeflow.check("returns") == []
