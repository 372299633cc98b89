"""What version 0.1.0 stored opens whole, and its runs can be run again."""

import contextlib
import json
import sqlite3
import tarfile
import time

import pytest
from flowbench_cli import ROOT, Flowbench
from sdk_client import client_for

SCENARIO = "tests/scenarios/day.flowbench.yml"
SECRET = "made-up-stored-token"


@pytest.fixture
def released(tmp_path):
    with tarfile.open(ROOT / "tests/data/release-0.1.0.tar.gz") as stored:
        stored.extractall(tmp_path, filter="data")
    (tmp_path / "home/settings.ini").write_text("[history]\nkeep_days=0\n")
    # The workspace drops runs after 60 days.
    with contextlib.closing(sqlite3.connect(tmp_path / "home/workspace/state.sqlite")) as state, state:
        state.execute("UPDATE runs SET end_ms = ?", [int(time.time() * 1000)])
    program = Flowbench(tmp_path / "home", XDG_CONFIG_HOME=str(tmp_path / "config"))
    yield program
    program("stop")


def answer(program, *arguments):
    return json.loads(program(*arguments, "--json").stdout)


def test_kept_runs_open_and_run_again(released, tmp_path):
    again, first = answer(released, "runs", "list")["runs"]
    assert (first["name"], first["note"], first["pinned"]) == ("first", "The usual day", True)
    record = answer(released, "runs", "show", "again")
    assert (record["passed"], record["tasks"]["total"]["output"]) == (True, "landing 14")
    assert record["tasks"]["load"]["reused"] == first["id"]
    assert [notice["subject"] for notice in record["notices"] if notice["code"] == "outdated-task"] == ["load"]
    assert released("runs", "diff", first["id"], again["id"]).returncode == 0

    rerun = released.run(tmp_path / "bundle", SCENARIO, "--from", "total", "--of", "first")
    assert rerun["tasks"]["load"]["reused"] == first["id"]
    assert (rerun["tables"], rerun["queries"]) == (record["tables"], record["queries"])


def test_an_archive_is_imported_and_compared(released, tmp_path):
    imported = released("runs", "import", tmp_path / "tripled.flowbench.tgz").stdout.strip()
    assert answer(released, "runs", "show", imported)["tasks"]["total"]["output"] == "landing 21"
    differences = answer(released, "runs", "diff", "first", imported)["differences"]
    assert any("main.shop.totals" in difference["path"] for difference in differences)
    assert released.run(tmp_path / "bundle", SCENARIO, "--from", "load", "--of", imported)["passed"]


def test_the_deployed_workspace_goes_on_and_its_secret_is_sealed(released):
    sdk = client_for(released)
    jobs = {job.settings.name: job.job_id for job in sdk.jobs.list()}
    [greet] = [job_id for name, job_id in jobs.items() if "greet" in name]
    assert len(jobs) == 2
    [earlier] = sdk.jobs.list_runs(job_id=greet, expand_tasks=True)
    later = sdk.jobs.run_now(greet).result()
    outputs = [sdk.jobs.get_run_output(run.tasks[0].run_id).notebook_output.result for run in (earlier, later)]
    assert outputs == [f"{len(SECRET)} 1", f"{len(SECRET)} 2"]

    released("stop")
    assert not [file for file in released.home.rglob("*") if file.is_file() and SECRET.encode() in file.read_bytes()]
