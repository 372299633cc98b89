"""Seven tests, each with tables in a schema of its own. The benchmark times this file."""

import pytest

LOANS = "CREATE TABLE ${schema}.loans AS SELECT * FROM VALUES ('r7', 16), ('r8', 14) AS loans(reader, days)"
FINES = "CREATE TABLE ${schema}.fines AS SELECT * FROM VALUES ('r7', 5), ('r7', 6), (NULL, 1) AS fines(reader, cents)"


@pytest.fixture
def params(lakeflow):
    with lakeflow.schema() as schema:
        yield {"schema": schema}


def test_late_readers_are_fined(lakeflow, params):
    with lakeflow.job("fines", params) as job:
        run = job.run().raise_for_failure()
    assert run.task("totals").sql_result.rows == [{"reader": "r1", "cents": "70"}, {"reader": "r2", "cents": "160"}]


def test_nobody_is_fined_within_the_free_days(lakeflow, params):
    with lakeflow.job("fines", params | {"free_days": "30"}) as job:
        run = job.run().raise_for_failure()
    assert run.branch_taken("any_fines") is False
    assert run.task("totals").excluded


def test_given_loans_replace_the_import(lakeflow, params):
    with lakeflow.job("fines", params, setup=[LOANS], upstream_task_values={"import_loans": {}}) as job:
        run = job.run().raise_for_failure()
    assert run.task("totals").sql_result.rows == [{"reader": "r7", "cents": "20"}]


def test_charging_alone_counts_its_fines(lakeflow, params):
    with lakeflow.task("fines.charge", params, setup=[LOANS], capture_task_values=["fines"]) as task:
        assert task.run().raise_for_failure().task("charge").task_values == {"fines": 1}


def test_totals_keep_an_unknown_reader(lakeflow, params):
    with lakeflow.task("fines.totals", params, setup=[FINES]) as task:
        result = task.run().raise_for_failure().task("totals").sql_result
    assert result.columns == ["reader", "cents"]
    assert result.rows == [{"reader": None, "cents": "1"}, {"reader": "r7", "cents": "11"}]


def test_charging_again_replaces_the_fines(lakeflow, params):
    with lakeflow.job("fines", params, capture_task_values={"charge": ["fines"]}) as job:
        first = job.run(only=["import_loans", "charge"]).raise_for_failure()
        second = job.run({"free_days": "25"}, only=["charge"]).raise_for_failure()
    assert [run.task("charge").task_values["fines"] for run in (first, second)] == [3, 1]


def test_charging_without_loans_fails(lakeflow, params):
    with lakeflow.task("fines.charge", params) as task:
        run = task.run()
    assert run.failed
    assert run.task("charge").error.code == "TABLE_OR_VIEW_NOT_FOUND"
