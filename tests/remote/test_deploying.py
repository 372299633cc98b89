"""The job that a run on Databricks copies: the deploy by the user's CLI, and the stand-in for that CLI."""

import json
import signal
import uuid

import pytest
from flowbench_cli import is_running, notebook, notebook_task, wait_until, write_files

SAY = notebook("dbutils.notebook.exit(dbutils.widgets.get('word'))")
SPEAKER = {"parameters": [{"name": "word", "default": "${var.word}"}], "tasks": [notebook_task("say")]}


class Project:
    """A bundle with a name of its own, whose job `job` says the variable `word`."""

    def __init__(self, folder):
        self.folder, self.name = folder, f"deploying_{uuid.uuid4().hex[:8]}"
        self.write()

    def write(self, job=None, **sections):
        config = {
            "bundle": {"name": self.name},
            "targets": {"dev": {"mode": "development", "default": True}},
            "variables": {"word": {"default": "plain"}},
            "resources": {"jobs": {"job": SPEAKER | {"name": self.name} | (job or {})}},
        }
        write_files(self.folder, {"databricks.yml": json.dumps(config | sections), "say.py": SAY})

    def scenario(self, name, **keys):
        write_files(self.folder, {f"{name}.flowbench.yml": json.dumps({"job": "job"} | keys)})
        return f"{name}.flowbench.yml"

    def run(self, program, *words):
        return program("run", *words, "--profile", "test", cwd=self.folder)

    def deployed(self, databricks):
        jobs = databricks.sdk.jobs
        return [jobs.get(job.job_id).settings for job in jobs.list() if job.settings.name in (self.name, self.in_dev)]

    @property
    def in_dev(self):
        return f"[dev tester] {self.name}"


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "bundle")


def with_cli(program, script):
    """Gives the program a Databricks CLI that notes its arguments, and then runs `script`. Gives the notes' file."""
    cli, notes = program.home / "cli", program.home / "calls"
    cli.write_text(f'#!/bin/sh\necho "$*" >>{notes}\n{script}\n')
    cli.chmod(0o700)
    program.environment["DATABRICKS_CLI_PATH"] = str(cli)
    return notes


def saying(word):
    return {"expect": {"tasks": {"say": {"output": word}}}}


def stand_in(program, project, *words):
    return program("databricks", "bundle", *words, "--profile", "test", cwd=project.folder)


def test_the_stand_in_deploys_to_a_profile_on_loopback(remote, databricks, project):
    warehouse = next(iter(databricks.sdk.warehouses.list()))
    project.write(variables={"word": {"lookup": {"warehouse": warehouse.name}}})
    result = stand_in(remote, project, "deploy")
    assert result.returncode == 0, result.stderr
    assert [job.parameters[0].default for job in project.deployed(databricks)] == [warehouse.id]
    summary = json.loads(stand_in(remote, project, "summary", "-o", "json").stdout)
    assert summary["workspace"]["host"] == databricks.url
    assert databricks.sdk.jobs.get(int(summary["resources"]["jobs"]["job"]["id"])).settings.name == project.in_dev
    assert stand_in(remote, project, "destroy", "--auto-approve").returncode == 0
    assert project.deployed(databricks) == []
    assert not (remote.home / "workspace").exists()


def test_the_stand_in_refuses_a_profile_elsewhere(remote_for, project):
    program = remote_for("https://elsewhere.invalid", "token")
    result = stand_in(program, project, "deploy")
    assert (result.returncode, "'test' names no workspace on this machine" in result.stderr) == (2, True)
    assert not (program.home / "workspace").exists()


def test_a_suite_shares_one_deploy_that_no_scenario_changes(remote, databricks, project):
    notes = with_cli(remote, 'exec databricks "$@"')
    project.scenario("plain", **saying("plain"))
    project.scenario("own", variables={"word": "own"}, **saying("own"))
    project.scenario("scratch", variables={"word": "${scratch}"}, **saying("${scratch}"))
    result = remote("test", "--profile", "test", "--jobs", 3, cwd=project.folder)
    assert result.returncode == 0, result.stdout + result.stderr
    assert notes.read_text() == "bundle deploy --target dev --profile test\n"
    assert [job.parameters[0].default for job in project.deployed(databricks)] == ["plain"]


def test_the_command_lines_variables_are_deployed_and_the_output_shown(remote, databricks, project):
    result = project.run(remote, project.scenario("say", **saying('a "b"')), "--var", 'word=a "b"')
    assert result.returncode == 0, result.stderr
    assert "Files uploaded to" in result.stderr
    assert [job.parameters[0].default for job in project.deployed(databricks)] == ['a "b"']


def test_no_deploy_runs_what_is_deployed_and_warns(remote, project):
    undeployed = project.run(remote, "job", "--no-deploy")
    assert (undeployed.returncode, "'job' is not deployed" in undeployed.stderr) == (2, True)
    assert stand_in(remote, project, "deploy").returncode == 0
    notes = with_cli(remote, "exit 1")
    assert remote.run(project.folder, "job", "--no-deploy", "--profile", "test")["warnings"] == []

    project.write(job={"parameters": [{"name": "word", "default": "edited"}]})
    write_files(project.folder, {"say.py": notebook("1 / 0")})
    record = remote.run(project.folder, "job", "--no-deploy", "--profile", "test")
    assert record["tasks"]["say"]["output"] == "plain"
    assert [warning.rpartition(": ")[2] for warning in record["warnings"]] == [
        "parameters.word.default.",
        "say.py, databricks.yml.",
    ]
    assert not notes.exists()


def test_a_missing_cli_names_the_way_out(remote, project):
    remote.environment["DATABRICKS_CLI_PATH"] = str(remote.home / "missing")
    result = project.run(remote, "job")
    assert (result.returncode, "--no-deploy" in result.stderr) == (3, True)


def test_a_failed_deploy_runs_nothing_and_shows_no_token(proxied, proxy, project):
    notes = with_cli(proxied, 'cat "$DATABRICKS_CONFIG_FILE"; echo "Error: needs approval"; exit 1')
    project.scenario("first")
    project.scenario("second")
    result = proxied("test", "--profile", "test", cwd=project.folder)
    assert result.returncode == 3
    assert "Error: needs approval" in result.stdout + result.stderr
    assert proxy.token not in result.stdout + result.stderr
    assert len(notes.read_text().splitlines()) == 1
    assert {request.method for request in proxy.requests} == {"GET"}


def test_an_interrupt_ends_the_cli(remote, project):
    noted = remote.home / "cli.pid"
    with_cli(remote, f"echo $$ >{noted}; exec sleep 600")
    process = remote.start("run", "job", "--profile", "test", cwd=project.folder)
    try:
        cli = int(wait_until(lambda: noted.exists() and noted.read_text(), 60))
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=60)
    finally:
        process.kill()
    assert process.returncode != 0
    assert not is_running(cli)


@pytest.mark.parametrize(
    ("sections", "variables", "reason"),
    [
        ({"workspace": {"host": "https://other.invalid"}}, {}, "but the target is for https://other.invalid"),
        ({"workspace": {"profile": "other"}}, {}, "but the target is for https://other.invalid"),
        ({"workspace": {"profile": "absent"}}, {}, "'absent', which is not set up here"),
        ({"variables": {"word": {"lookup": {"warehouse": "Absent"}}}}, {}, "no warehouse named 'Absent'"),
        ({"variables": {"word": {}}}, {"word": "own"}, "A deploy does not get the scenario's variables"),
        ({"workspace": {"root_path": "~/${var.word}"}}, {"word": "own"}, "variables (word) change 'workspace'"),
    ],
)
def test_refusals_come_before_the_deploy(remote, project, sections, variables, reason):
    notes = with_cli(remote, "exit 1")
    with (remote.home / "databrickscfg").open("a") as profiles:
        profiles.write("[other]\nhost = https://other.invalid\ntoken = unused\n")
    project.write(**sections)
    result = project.run(remote, project.scenario("refused", variables=variables))
    assert (result.returncode, reason in result.stderr) == (2, True), result.stderr
    assert not notes.exists()


def test_only_a_development_target_is_deployed_unasked(remote, databricks, project):
    project.write(targets={"staging": {"default": True}})
    planned = json.loads(remote("plan", "job", "--profile", "test", "--json", cwd=project.folder).stdout)
    assert [effect["kind"] for effect in planned["review"]["effects"]] == ["deploy"]
    refused = project.run(remote, "job")
    assert refused.returncode == 2
    assert "--no-deploy" in refused.stderr
    assert project.deployed(databricks) == []
    assert project.run(remote, "job", "--deploy").returncode == 0


def test_a_deploy_that_would_delete_a_job_asks_first(remote, databricks, project):
    theirs = SPEAKER | {"name": f"{project.name}_theirs"}
    project.write(resources={"jobs": {"job": SPEAKER, "theirs": theirs}})
    assert project.run(remote, "job").returncode == 0

    def is_there():
        return any(job.settings.name.endswith(theirs["name"]) for job in databricks.sdk.jobs.list())

    project.write()
    refused = project.run(remote, "job")
    assert (refused.returncode, is_there()) == (2, True)
    assert "jobs.theirs" in refused.stderr
    assert (project.run(remote, "job", "--confirm-deletions").returncode, is_there()) == (0, False)
