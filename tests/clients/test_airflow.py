"""Airflow's Databricks provider against the local workspace. The SDK checks what the operators left there."""

import io
import json
import urllib.request

import pytest
from airflow_client import Airflow
from databricks.sdk.service.workspace import Language
from flowbench_cli import CLUSTER, notebook, notebook_task, wait_until, write_bundle, write_files

STEP = "/Shared/airflow/step"
STEP_CODE = """
    import os, time
    given = dbutils.widgets.getAll()
    while given.get("gate") and not os.path.exists(given["gate"]):
        time.sleep(0.02)
    assert "fail" not in given, given["fail"]
    dbutils.notebook.exit(given.get("say", ""))
"""
waiting_and_deferred = pytest.mark.parametrize("deferred", [False, True], ids=["waiting", "deferred"])


@pytest.fixture(scope="module")
def airflow(flowbench, workspace, tmp_path_factory):
    workspace.workspace.mkdirs("/Shared/airflow")
    workspace.workspace.upload(STEP, io.BytesIO(notebook(STEP_CODE).encode()), language=Language.PYTHON)
    client = Airflow(tmp_path_factory.mktemp("airflow"), json.loads(flowbench("env", "--json").stdout))
    yield client
    client.close()


@pytest.fixture
def gate(airflow, deferred):
    """The parameter that keeps the notebook from ending before an Airflow task has been deferred."""
    return lambda task_id, time=1: {"gate": str(airflow.gates / f"{task_id}.{time}")} if deferred else {}


def step(**parameters):
    return {"notebook_path": STEP, "base_parameters": parameters}


def step_task(key, *after, **parameters):
    return notebook_task(key, *after) | {"notebook_task": step(**parameters)}


def create_job(workspace, name, *tasks, **settings):
    body = {"name": name, "tasks": tasks, **settings}
    return workspace.api_client.do("POST", "/api/2.2/jobs/create", body=body)["job_id"]


def outputs(workspace, run_id):
    """Of each task's latest attempt."""
    attempts = sorted(workspace.jobs.get_run(run_id).tasks, key=lambda task: task.attempt_number)
    latest = {task.task_key: task.run_id for task in attempts}
    return {key: workspace.jobs.get_run_output(run).notebook_output.result for key, run in latest.items()}


def result_of(workspace, run_id):
    return wait_until(lambda: workspace.jobs.get_run(run_id).state.result_state).value


def assert_ended(tasks, deferred, **states):
    assert {key: task.state for key, task in tasks.items()} == states, [task.error for task in tasks.values()]
    assert {key: task.deferrals for key, task in tasks.items()} == dict.fromkeys(states, int(deferred))


def assert_link_opens(workspace, task):
    """The link that Airflow shows beside the task, as a browser would open it."""
    link = task.xcom["_link_DatabricksJobRunLink"]
    assert link.startswith(workspace.config.host + "/")
    with urllib.request.urlopen(link) as answer:
        page = answer.read().decode()
    assert str(task.xcom["run_id"]) in page
    assert workspace.config.token not in link + page


def test_the_connection_test_passes(airflow):
    tasks = airflow.run("connection", "task(lambda: list(DatabricksHook().test_connection()), task_id='test')()")
    assert tasks["test"].xcom["return_value"] == [True, "Connection successfully tested"]


def test_create_jobs_creates_and_then_resets(airflow, workspace):
    first = {"tasks": [step_task("a") | {"max_retries": 2}], "tags": {"old": "1"}, "timeout_seconds": 60}
    grants = [{"group_name": "users", "permission_level": "CAN_VIEW"}]
    second = {"tasks": [step_task("b")], "access_control_list": grants}
    create = "DatabricksCreateJobsOperator(task_id='create', name='made by Airflow', json={!r}, params={!r})"

    job_id = airflow.run("create", create.format(first, {"limit": 5}))["create"].xcom["return_value"]
    settings = workspace.jobs.get(job_id).settings
    assert (settings.tasks[0].max_retries, settings.timeout_seconds, settings.tags) == (2, 60, {"old": "1"})
    assert [(parameter.name, parameter.default) for parameter in settings.parameters] == [("limit", "5")]

    assert airflow.run("reset", create.format(second, {}))["create"].xcom["return_value"] == job_id
    settings = workspace.jobs.get(job_id).settings
    assert ([task.task_key for task in settings.tasks], bool(settings.tags)) == (["b"], False)
    assert "users" in [grant.group_name for grant in workspace.jobs.get_permissions(job_id).access_control_list]


@waiting_and_deferred
def test_submit_run_in_both_forms(airflow, workspace, deferred, gate):
    chain = [step_task("a", say="first", **gate("many")), step_task("b", "a", say="{{ dag.dag_id }}")]
    tasks = airflow.run(
        "submit",
        f"""
        DatabricksSubmitRunOperator(task_id="many", tasks={chain}, timeout_seconds=600)
        DatabricksSubmitRunOperator(task_id="one", notebook_task={step(say=7, **gate("one"))}, new_cluster={CLUSTER})
        DatabricksSubmitRunOperator(
            task_id="bad", notebook_task={step(fail="no rows came", **gate("bad"))}, existing_cluster_id="any"
        )
        """,
        deferrable=deferred,
    )
    assert_ended(tasks, deferred, many="success", one="success", bad="failed")
    assert outputs(workspace, tasks["many"].xcom["run_id"]) == {"a": "first", "b": "submit"}
    assert outputs(workspace, tasks["one"].xcom["run_id"]) == {"one": "7"}
    assert "no rows came" in tasks["bad"].error
    for task in tasks.values():
        assert_link_opens(workspace, task)


@waiting_and_deferred
def test_run_now_by_name_and_once_for_a_token(airflow, workspace, deferred, gate):
    name = f"by name & token, {deferred}"
    parameters = [{"name": "say", "default": "default"}]
    job_id = create_job(workspace, name, step_task("a", **gate("first")), parameters=parameters)
    tasks = airflow.run(
        "run_now",
        f"""
        first, again = (
            DatabricksRunNowOperator(task_id=key, job_name={name!r}, idempotency_token={name!r}, params={{"say": say}})
            for key, say in [("first", 1), ("again", 2)]
        )
        first >> again
        """,
        deferrable=deferred,
    )
    again = tasks.pop("again")
    assert_ended(tasks, deferred, first="success")
    [run] = workspace.jobs.list_runs(job_id=job_id)
    assert (again.state, again.xcom["run_id"], tasks["first"].xcom["run_id"]) == ("success", run.run_id, run.run_id)
    assert outputs(workspace, run.run_id) == {"a": "1"}
    assert_link_opens(workspace, tasks["first"])


@waiting_and_deferred
def test_run_now_cancels_previous_runs(airflow, workspace, deferred, gate, tmp_path):
    job_id = create_job(workspace, "cancelled", step_task("a"), queue={"enabled": True})
    previous = workspace.jobs.run_now(job_id, notebook_params={"gate": str(tmp_path / "never")}).run_id
    parameters = {"say": "new", **gate("run")}
    tasks = airflow.run(
        "cancel",
        f"DatabricksRunNowOperator(task_id='run', job_id={job_id}, notebook_params={parameters})",
        cancel_previous_runs=True,
        deferrable=deferred,
    )
    assert_ended(tasks, deferred, run="success")
    assert result_of(workspace, previous) == "CANCELED"
    assert outputs(workspace, tasks["run"].xcom["run_id"]) == {"a": "new"}


@waiting_and_deferred
def test_run_now_repairs_with_new_settings(airflow, workspace, deferred, gate):
    broken = step_task("b", "a", fail="too small", **gate("run")) | {"disable_auto_optimization": True}
    job_id = create_job(workspace, "repaired", step_task("a", say="kept"), broken)
    mended = {"Task b failed": {"tasks": [step_task("b", "a", say="mended", **gate("run", 2))]}}
    run = airflow.run(
        "repair",
        f"DatabricksRunNowOperator(task_id='run', job_id={job_id}, databricks_repair_reason_new_settings={mended})",
        repair_run=True,
        deferrable=deferred,
    )["run"]
    # While waiting, the provider raises the first failure even after a repair that succeeds.
    assert (run.state, run.deferrals) == (("success", 2) if deferred else ("failed", 0)), run.error
    repaired = workspace.jobs.get_run(run.xcom["run_id"], include_history=True)
    assert [entry.type.value for entry in repaired.repair_history] == ["ORIGINAL", "REPAIR"]
    assert repaired.state.result_state.value == "SUCCESS"
    assert outputs(workspace, repaired.run_id) == {"a": "kept", "b": "mended"}


@waiting_and_deferred
def test_notebook_and_task_operators(airflow, workspace, deferred, gate):
    generic = {"notebook_task": step(say="done", **gate("generic"))}
    failing = {"notebook_task": step(fail="each time", **gate("retried"))}
    tasks = airflow.run(
        "single",
        f"""
        DatabricksNotebookOperator(
            task_id="notebook", notebook_path={STEP!r}, source="WORKSPACE", new_cluster={CLUSTER},
            notebook_params={dict(say="{{ task.task_id }}", **gate("notebook"))},
        )
        DatabricksTaskOperator(
            task_id="generic", databricks_task_key="own_key", existing_cluster_id="any",
            task_config={generic},
        )
        DatabricksTaskOperator(task_id="retried", task_config={failing}, existing_cluster_id="any", max_retries=1)
        """,
        deferrable=deferred,
    )
    assert_ended(tasks, deferred, notebook="success", generic="success", retried="failed")
    assert list(outputs(workspace, tasks["notebook"].xcom["run_id"]).values()) == ["notebook"]
    assert outputs(workspace, tasks["generic"].xcom["run_id"]) == {"own_key": "done"}
    attempts = workspace.jobs.get_run(tasks["retried"].xcom["run_id"]).tasks
    assert sorted(attempt.attempt_number for attempt in attempts) == [0, 1]
    assert "each time" in tasks["retried"].error
    assert_link_opens(workspace, tasks["notebook"])


@waiting_and_deferred
def test_a_workflow_group_is_one_job_whose_tasks_are_watched(airflow, workspace, deferred, gate):
    clusters = [{"job_cluster_key": "small", "new_cluster": CLUSTER}]
    tasks = airflow.run(
        "workflow",
        f"""
        def member(key, parameters, **options):
            return DatabricksNotebookOperator(
                task_id=key, databricks_task_key=key, notebook_path={STEP!r}, source="WORKSPACE",
                notebook_params=parameters, job_cluster_key="small", **options
            )

        with DatabricksWorkflowTaskGroup("databricks_default", group_id="group", job_clusters={clusters}):
            load = member("load", {dict(say="loaded", **gate("group.load"))})
            check = member("check", {dict(fail="too few", **gate("group.check"))})
            alarm = member("alarm", {dict(say="raised", **gate("group.alarm"))}, trigger_rule="one_failed")
            load >> check >> alarm
        """,
        deferrable=deferred,
    )
    launch = tasks.pop("group.launch")
    assert launch.state == "success", launch.error
    members = {key.removeprefix("group."): task for key, task in tasks.items()}
    assert_ended(members, deferred, load="success", check="failed", alarm="success")
    started = launch.xcom["return_value"]
    assert [job.job_id for job in workspace.jobs.list(name="workflow.group")] == [started["job_id"]]
    assert result_of(workspace, started["run_id"]) == "SUCCESS_WITH_FAILURES"


@waiting_and_deferred
def test_sql_statements(airflow, workspace, deferred):
    warehouse = next(iter(workspace.warehouses.list())).id
    schema = f"airflow_{deferred}".lower()
    workspace.schemas.create(schema, "main")
    parameters = [{"name": "n", "value": "7", "type": "INT"}, {"name": "text", "value": "it's"}]
    tasks = airflow.run(
        "statements",
        f"""
        def statement(key, text, **options):
            return DatabricksSQLStatementsOperator(statement=text, warehouse_id={warehouse!r}, task_id=key, **options)

        write = "CREATE TABLE kept AS SELECT :n + 1 AS n, :text AS text"
        statement("write", write, catalog="main", schema={schema!r}, parameters={parameters})
        statement("bad", "SELECT * FROM main.{schema}.absent")
        statement("slow", "SELECT reflect('java.lang.Thread', 'sleep', 600000L)", timeout=1)
        """,
        deferrable=deferred,
    )
    assert {key: task.state for key, task in tasks.items()} == {"write": "success", "bad": "failed", "slow": "failed"}
    assert "TABLE_OR_VIEW_NOT_FOUND" in tasks["bad"].error
    assert ("timed out" in tasks["slow"].error, tasks["slow"].deferrals) == (True, deferred)
    statements = workspace.statement_execution
    assert statements.get_statement(tasks["slow"].xcom["statement_id"]).status.state.value == "CANCELED"
    kept = statements.execute_statement(f"SELECT * FROM main.{schema}.kept", warehouse, wait_timeout="50s")
    assert kept.result.data_array == [["8", "it's"]]


def exported_dag(flowbench, bundle, scenario, *flags):
    write_files(bundle, {"s.flowbench.yml": json.dumps({"job": "job"} | scenario)})
    result = flowbench("export", "s.flowbench.yml", "--as", "airflow", "--retries", "0", *flags, cwd=bundle)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def deployed(flowbench, tmp_path_factory):
    """A job whose task `flaky` fails until its run is repaired."""
    references = {"notebook_path": "echo.py", "base_parameters": {"key": "{{task.name}}"}}
    flaky = {"notebook_path": "flaky.py", "base_parameters": {"repairs": "{{job.repair_count}}"}}
    tasks = [notebook_task("echo", notebook_task=references), notebook_task("flaky", "echo", notebook_task=flaky)]
    files = {
        "echo.py": notebook("dbutils.notebook.exit(dbutils.widgets.get('key') + ' ' + dbutils.widgets.get('text'))"),
        "flaky.py": notebook("assert dbutils.widgets.get('repairs') == '1', 'not yet'\ndbutils.notebook.exit('now')"),
    }
    job = {"name": "exported", "parameters": [{"name": "text", "default": "default"}], "tasks": tasks}
    bundle = write_bundle(tmp_path_factory.mktemp("bundle"), {"job": job}, files)
    result = flowbench("deploy", cwd=bundle)
    assert result.returncode == 0, result.stderr
    return bundle


def test_the_exported_dag_runs_a_copy_and_fails_with_it(airflow, workspace, flowbench, deployed):
    text = "{% raw %} 'é' \"\\n\".json-tpl"
    scenario = {"name": "Copy", "params": {"text": text}}
    passed = airflow.run_file(exported_dag(flowbench, deployed, scenario | {"disable": ["flaky"]}))
    assert_ended(passed, False, create_copy="success", run_copy="success")
    run = workspace.jobs.get_run(passed["run_copy"].xcom["run_id"])
    [echo] = [task for task in run.tasks if task.task_key == "echo"]
    assert workspace.jobs.get_run_output(echo.run_id).notebook_output.result == f"echo {text}"
    assert_link_opens(workspace, passed["run_copy"])

    failed = airflow.run_file(exported_dag(flowbench, deployed, scenario))
    assert_ended(failed, False, create_copy="success", run_copy="failed")
    assert "not yet" in failed["run_copy"].error
    assert failed["create_copy"].xcom["return_value"] == run.job_id
    [original] = workspace.jobs.list(name="exported")
    assert list(workspace.jobs.list_runs(job_id=original.job_id)) == []


def test_the_exported_dag_repairs(airflow, workspace, flowbench, deployed):
    run = airflow.run_file(exported_dag(flowbench, deployed, {"name": "Repair"}, "--repair"))["run_copy"]
    assert run.state == "success", run.error
    assert outputs(workspace, run.xcom["run_id"]) == {"echo": "echo default", "flaky": "now"}
