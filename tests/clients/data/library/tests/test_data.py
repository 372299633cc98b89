"""Saved queries, alerts, pipelines and dbt."""

import pytest
from databricks.sdk.errors import NotFound
from databricks.sdk.service import sql


def copies_in(lakeflow, schema):
    answer = lakeflow.ws.statement_execution.execute_statement(
        f"SELECT count(*) FROM {schema}.copies", "any", wait_timeout="50s"
    )
    return int(answer.result.data_array[0][0])


def test_a_saved_query_gives_rows_only_when_inlined(lakeflow, lakeflow_with):
    default = sql.QueryParameter(name="shelf", text_value=sql.TextValue("B"))
    query = sql.CreateQueryRequestQuery(query_text="SELECT :shelf AS shelf", parameters=[default])
    watcher = lakeflow_with(variables={"saved_query": lakeflow.ws.queries.create(query=query).id})
    with watcher.task("watch.saved", saved_queries="inline") as task:
        assert task.run().raise_for_failure().task("saved").sql_result.first_row == {"shelf": "B"}
    with watcher.task("watch.saved") as task:
        assert task.run().raise_for_failure().task("saved").sql_result is None


def test_an_alert_gives_its_state(lakeflow):
    with lakeflow.task("watch.overdue") as task:
        assert task.run().raise_for_failure().task("overdue").alert_state == "TRIGGERED"


def test_a_pipeline_copy_publishes_to_its_own_schema(lakeflow):
    with lakeflow.schema() as schema:
        with lakeflow.pipeline("catalogue", schema, configuration={"copies": "5"}) as pipeline:
            update = pipeline.run(full_refresh=True)
            assert (update.state, update.full_refresh) == ("COMPLETED", True)
            assert update.events("ERROR") == []
            assert any("copies" in event.message for event in update.events("INFO"))
            assert copies_in(lakeflow, schema) == 5
        with pytest.raises(NotFound):
            lakeflow.ws.tables.get(f"{schema}.copies")


def test_a_job_updates_a_copy_of_its_pipeline(lakeflow):
    deployed = lakeflow.template("stocktake").tasks[0].pipeline_task.pipeline_id
    with lakeflow.schema() as schema, lakeflow.job("stocktake", pipelines="copy", schema=schema) as job:
        update = job.run().raise_for_failure().task("refresh").pipeline_update
        assert (update.state, update.cause) == ("COMPLETED", "JOB_TASK")
        assert update.pipeline_id != deployed
        assert copies_in(lakeflow, schema) == 3


def test_dbt_artifacts_name_the_failed_test(lakeflow_with):
    with lakeflow_with(dbt_artifacts=True).job("models") as job:
        build = job.run().task("build")
    assert not build.succeeded
    assert build.dbt.results["model.library.readers"].status == "success"
    assert [name.split(".")[2] for name in build.dbt.failed_models] == ["unique_readers_reader"]
