"""The job that a run on Databricks copies: the deploy by the user's CLI, and the stand-in for that CLI."""

import json
import uuid

import pytest
from flowbench_cli import notebook, notebook_task, write_files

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
            "variables": {"word": {"default": "plain"}},
            "resources": {"jobs": {"job": SPEAKER | {"name": self.name} | (job or {})}},
        }
        write_files(self.folder, {"databricks.yml": json.dumps(config | sections), "say.py": SAY})

    def deployed(self, databricks):
        return [databricks.sdk.jobs.get(job.job_id).settings for job in databricks.sdk.jobs.list(name=self.name)]


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "bundle")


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
    assert databricks.sdk.jobs.get(int(summary["resources"]["jobs"]["job"]["id"])).settings.name == project.name
    assert stand_in(remote, project, "destroy", "--auto-approve").returncode == 0
    assert project.deployed(databricks) == []
    assert not (remote.home / "workspace").exists()


def test_the_stand_in_refuses_a_profile_elsewhere(remote_for, project):
    program = remote_for("https://elsewhere.invalid", "token")
    result = stand_in(program, project, "deploy")
    assert (result.returncode, "'test' names no workspace on this machine" in result.stderr) == (2, True)
    assert not (program.home / "workspace").exists()
