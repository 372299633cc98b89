"""`run` and `test` on a job that needs no Spark."""

import json

import pytest
from flowbench_cli import notebook, write_files

BUNDLE = """
    bundle: {name: post}
    variables:
      office: {default: north}
    targets:
      dev: {default: true}
      holiday:
        variables: {office: closed}
    resources:
      jobs:
        round:
          parameters: [{name: letters, default: "3"}]
          tasks:
            - task_key: sort
              notebook_task: {notebook_path: sort.py, base_parameters: {office: "${var.office}"}}
            - task_key: any
              depends_on: [{task_key: sort}]
              condition_task: {op: GREATER_THAN, left: "{{tasks.sort.values.count}}", right: "0"}
            - task_key: streets
              depends_on: [{task_key: any, outcome: "true"}]
              for_each_task:
                inputs: '["high", "low"]'
                task:
                  task_key: walk
                  notebook_task: {notebook_path: echo.py, base_parameters: {text: "{{input}}"}}
            - task_key: rest
              depends_on: [{task_key: any, outcome: "false"}]
              notebook_task: {notebook_path: echo.py, base_parameters: {text: "{{job.trigger.type}}"}}
        week:
          tasks:
            - task_key: monday
              run_job_task: {job_id: "${resources.jobs.round.id}", job_parameters: {letters: "0"}}
"""


@pytest.fixture
def bundle(tmp_path):
    sort = """
        count = int(dbutils.widgets.get("letters"))
        dbutils.jobs.taskValues.set("count", count)
        dbutils.jobs.taskValues.set("weight", count * 1.0)
        dbutils.notebook.exit(dbutils.widgets.get("office"))
    """
    echo = 'dbutils.notebook.exit(dbutils.widgets.get("text"))'
    return write_files(tmp_path, {"databricks.yml": BUNDLE, "sort.py": notebook(sort), "echo.py": notebook(echo)})


def scenario(bundle, text, name="one"):
    write_files(bundle, {f"tests/{name}.flowbench.yml": text})
    return f"tests/{name}.flowbench.yml"


def test_a_run_is_printed_and_kept_alike(flowbench, bundle):
    record = flowbench.run(bundle, "round")

    assert record["executed"] == ["any", "sort", "streets"]
    assert [iteration["output"] for iteration in record["tasks"]["streets"]["iterations"]] == ["high", "low"]
    assert repr(record["tasks"]["sort"]["values"]["weight"]) == "3.0"
    assert json.loads(flowbench("runs", "show", record["id"], "--json").stdout) == record


def test_every_control_changes_the_run(flowbench, bundle):
    text = """
        job: round
        target: holiday
        params: {letters: 0}
        force_conditions: {any: true}
        for_each_inputs: {streets: [007, 1.10, "{{job.id}}"]}
        task_params: {walk: {text: "<{{input}}>"}}
        disable: [rest]
    """
    tasks = flowbench.run(bundle, scenario(bundle, text))["tasks"]

    assert tasks["sort"]["output"] == "closed"
    assert [iteration["output"] for iteration in tasks["streets"]["iterations"]] == ["<007>", "<1.10>", "<{{job.id}}>"]
    assert tasks["rest"]["state"] == "DISABLED"


def test_flags_beat_the_scenario(flowbench, bundle):
    path = scenario(bundle, "job: round\nparams: {letters: 9}\nvariables: {office: east}\ntrigger: {type: periodic}")
    tasks = flowbench.run(bundle, path, "--param", "letters=0", "--var", "office=west")["tasks"]

    assert (tasks["sort"]["output"], tasks["rest"]["output"]) == ("west", "periodic")


def test_a_child_job_is_copied_too(flowbench, bundle):
    child = flowbench.run(bundle, "week")["tasks"]["monday"]["child"]

    assert (child["job"], child["tasks"]["rest"]["output"]) == ("round", "run_job_task")


def test_a_job_with_nothing_to_run_does_not_pass(flowbench, bundle):
    record = flowbench.run(bundle, scenario(bundle, "job: round\ndisable: [sort]"), status=1)

    assert (record["result"], record["executed"]) == ("SKIPPED", [])


def test_the_failure_names_file_line_and_cause(flowbench, bundle):
    result = flowbench("run", "round", "--param", "letters=many", cwd=bundle)

    assert result.returncode == 1
    assert "sort: sort.py:2: ValueError: invalid literal" in result.stdout


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("job: ronud", "one.flowbench.yml:1:1: error: The bundle has no job 'ronud'. Did you mean 'round'?"),
        ("job: round\ntarget: holliday", "one.flowbench.yml:2:1: error: The bundle has no target 'holliday'. Did you"),
        ("job: round\nvariables:\n  ofice: x", "one.flowbench.yml:3:3: error: The bundle has no variable 'ofice'. Did"),
        ("job: round\ndisable:\n  - rest\n  - srot", "one.flowbench.yml:4:5: error: The job 'round' has no task"),
    ],
)
def test_a_faulty_scenario_creates_nothing(own_flowbench, bundle, text, message):
    result = own_flowbench("run", scenario(bundle, text), cwd=bundle)

    assert result.returncode == 2
    assert message in result.stderr
    assert not list(own_flowbench.home.iterdir())


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[{task_key: sort}]", "[{task_key: sorts}]", "databricks.yml:16:"),
        ("jobs.round.id", "jobs.week.id", "These jobs start each other: week -> week."),
        ("jobs.round.id", "jobs.rounds.id", "Did you mean 'round'?"),
    ],
)
def test_a_faulty_job_creates_nothing(own_flowbench, bundle, old, new, message):
    write_files(bundle, {"databricks.yml": BUNDLE.replace(old, new)})
    result = own_flowbench("run", "week", cwd=bundle)

    assert result.returncode == 2
    assert message in result.stderr
    assert not list(own_flowbench.home.iterdir())


def test_test_runs_all_and_reports_each(flowbench, bundle):
    scenario(bundle, "job: round\nexpect: {tasks: {sort: {output: south}}}", "a-wrong")
    scenario(bundle, "job: round\ndisabel: [rest]", "b-broken")
    scenario(bundle, "name: A quiet day\njob: round\nparams: {letters: 0}", "c-right")

    result = flowbench("test", "--jobs", "3", cwd=bundle)
    assert result.returncode == 1
    assert 'tasks.sort.output: expected "south", got "north"' in result.stdout
    assert "Did you mean 'disable'?" in result.stderr
    assert result.stdout.endswith("1 passed, 2 failed\n")

    assert flowbench("test", "--fail-fast", cwd=bundle).stdout.endswith("0 passed, 1 failed, 2 skipped\n")
    assert flowbench("test", "-k", "broken", cwd=bundle).returncode == 2
    report = json.loads(flowbench("test", bundle, "-k", "QUIET", "--json").stdout)
    assert report["passed"]
    assert [entry["record"]["name"] for entry in report["scenarios"]] == ["A quiet day"]


def test_finding_no_scenario_is_no_pass(flowbench, bundle):
    assert flowbench("test", cwd=bundle).returncode == 2
    scenario(bundle, "job: round")
    assert flowbench("test", "-k", "absent", cwd=bundle).returncode == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["rnu"], "Did you mean 'run'?"),
        (["run", "round", "--parm", "a=b"], "Did you mean '--param'?"),
        (["run", "round", "--param", "letters"], "NAME=VALUE"),
        (["run", "round", "--param", "leters=1"], "Did you mean 'letters'?"),
        (["run", "gone.flowbench.yml"], "gone.flowbench.yml"),
        (["run"], "WHAT is required"),
    ],
)
def test_bad_arguments(flowbench, bundle, arguments, message):
    result = flowbench(*arguments, cwd=bundle)

    assert result.returncode == 2
    assert message in result.stderr
