"""After a fault, the user is told its cause, and the next run works."""

import json
import os
import shutil
import signal
import subprocess

import pytest
from flowbench_cli import Flowbench, notebook, notebook_task, wait_until, write_bundle, write_chain, write_files
from sdk_client import client_for


def test_an_engine_that_does_not_let_go_is_replaced(own_flowbench, tmp_path):
    stuck = "spark.range(0, 64, 1, 8).where(\"concat(repeat('a', 80), id) rlike '(.*a){20}$'\").count()"
    jobs = {
        "stuck": {"tasks": [notebook_task("stuck", timeout_seconds=6)]},
        "count": {"tasks": [notebook_task("count", timeout_seconds=120)]},
    }
    write_bundle(
        tmp_path,
        jobs,
        {"stuck.py": notebook(stuck), "count.py": notebook("dbutils.notebook.exit(spark.range(7).count())")},
    )
    own_flowbench.run(tmp_path, "count")
    assert own_flowbench.run(tmp_path, "stuck", status=1)["tasks"]["stuck"]["state"] == "TIMEDOUT"
    assert own_flowbench.run(tmp_path, "count")["tasks"]["count"]["output"] == "7"


def test_running_out_of_memory_is_named(own_flowbench, tmp_path):
    code = 'spark.range(1).selectExpr("size(array_repeat(repeat(string(id), 9), 2000000000 + int(id)))").collect()'
    result = own_flowbench("run", "chain", cwd=write_chain(tmp_path, a=code))
    assert result.returncode != 0
    assert "out of memory" in result.stdout
    own_flowbench.run(write_chain(tmp_path, a="spark.range(1).count()"), "chain")


def test_a_retry_waits_only_when_the_scenario_asks(flowbench, tmp_path):
    task = notebook_task("a", max_retries=1, min_retry_interval_millis=3_600_000)
    write_bundle(tmp_path, {"job": {"tasks": [task]}}, {"a.py": notebook("raise OSError('service is down')")})
    assert len(flowbench.run_scenario(tmp_path, 1, timeout="2m")["tasks"]["a"]["attempts"]) == 2

    write_files(
        tmp_path,
        {"s.flowbench.yml": "job: job\ntimeout: 2m\ntask_overrides: {a: {min_retry_interval_millis: 3600000}}"},
    )
    command = flowbench.start("run", "s.flowbench.yml", "--json", cwd=tmp_path)
    assert any("service is down" in line for line in command.stderr)
    command.send_signal(signal.SIGINT)
    assert json.loads(command.communicate()[0])["result"] == "CANCELED"


def test_argparse_says_what_is_wrong(flowbench, tmp_path):
    task = {"task_key": "a", "spark_python_task": {"python_file": "a.py", "parameters": ["--dya", "1"]}}
    write_bundle(
        tmp_path, {"job": {"tasks": [task]}}, {"a.py": "import argparse\nargparse.ArgumentParser().parse_args()"}
    )
    error = flowbench.run(tmp_path, "job", status=1)["tasks"]["a"]["error"]
    assert "unrecognized arguments: --dya 1" in error["message"]


@pytest.mark.parametrize(("part", "name"), [("history", "runs/history.db"), ("state", "workspace/state.sqlite")])
@pytest.mark.parametrize("start", [0, 4096])
def test_a_damaged_database_is_set_aside(own_flowbench, tmp_path, part, name, start):
    own_flowbench.run(write_chain(tmp_path, a=""), "chain")
    own_flowbench("stop")
    file = own_flowbench.home / name
    damaged = file.read_bytes()[:start] + b"damage" * 20_000
    file.write_bytes(damaged)
    assert not json.loads(own_flowbench("doctor", "--json").stdout)[part]["ok"]

    said = own_flowbench("run", "chain", cwd=tmp_path)
    assert said.returncode == 0, said.stderr
    [aside] = [other for other in file.parent.glob(f"{file.name}*damaged*") if other.read_bytes() == damaged]
    assert aside.name in said.stdout + said.stderr
    assert json.loads(own_flowbench("doctor", "--json").stdout)[part]["ok"]


def test_an_interrupt_while_the_bundle_loads_exits_1(flowbench, tmp_path):
    write_chain(tmp_path, a="")
    os.mkfifo(tmp_path / "s.flowbench.yml")
    command = flowbench.start("run", "s.flowbench.yml", cwd=tmp_path)
    with open(tmp_path / "s.flowbench.yml", "w") as scenario:
        command.send_signal(signal.SIGINT)
        scenario.write("job: chain")
    command.communicate(timeout=60)
    assert command.returncode == 1


def test_a_failed_write_to_stdout_is_an_error(flowbench, tmp_path):
    with open("/dev/full", "w") as full:
        command = [flowbench.program, "run", "chain", "--json"]
        result = subprocess.run(
            command, cwd=write_chain(tmp_path, a=""), env=flowbench.environment, stdout=full, check=False
        )
    assert result.returncode == 3


def test_one_run_over_the_limit_displaces_no_other(own_flowbench, tmp_path):
    write_files(own_flowbench.home, {"settings.ini": "[history]\nkeep_megabytes=2"})
    small, large = (
        write_chain(tmp_path / "small", a=""),
        write_chain(tmp_path / "large", a="import os\nopen('/dbfs/a', 'wb').write(os.urandom(3_000_000))"),
    )
    ids = [own_flowbench.run(small, "chain")["id"] for _ in range(2)]
    own_flowbench("runs", "label", ids[0], "--name", "Baseline")
    assert "more than the history's limit of 2 MB" in own_flowbench("run", "chain", cwd=large).stderr
    ids.append(own_flowbench.run(small, "chain")["id"])
    assert [run["id"] for run in json.loads(own_flowbench("runs", "list", "--json").stdout)["runs"]] == ids[::-1]


def test_a_schedule_outlives_a_failed_start_of_java(tmp_path):
    broken = tmp_path / "broken"
    broken.touch()
    script = f'#!/bin/sh\ncase "$*" in *quartz*) test -e {broken} && exit 1;; esac\nexec {shutil.which("java")} "$@"\n'
    write_files(tmp_path, {"jdk/bin/java": script})
    (tmp_path / "jdk/bin/java").chmod(0o700)
    program = Flowbench(tmp_path / "home", JAVA_HOME=str(tmp_path / "jdk"))

    def trigger():
        return json.loads(program("triggers", "--json").stdout)["jobs"][0]

    try:
        task = {"task_key": "a", "condition_task": {"op": "EQUAL_TO", "left": "a", "right": "a"}}
        schedule = {"quartz_cron_expression": "0 0 6 * * ?", "timezone_id": "UTC"}
        client_for(program).api_client.do("POST", "/api/2.2/jobs/create", body={"tasks": [task], "schedule": schedule})
        program("triggers", "on")
        assert "next_ms" not in wait_until(lambda: "problem" in trigger() and trigger(), 60)
        broken.unlink()
        assert "problem" not in wait_until(lambda: "next_ms" in trigger() and trigger(), 120)
    finally:
        program("stop")
