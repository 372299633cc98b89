"""Kills, a full disk, and several programs at once."""

import json
import subprocess
import sys
from pathlib import Path

from flowbench_cli import BIN, Flowbench, notebook, notebook_task, wait_until, write_bundle
from kills import Trial
from processes import processes_of


def test_a_few_kills_of_each_kind(tmp_path):
    trial = Trial(tmp_path, seed=7)

    trial.play(["task", "workspace", "window", "command", "interpreter"] * 2 + ["engine"])

    assert len(trial.finished) >= 12


def test_a_full_disk(tmp_path):
    script = 'mount -t tmpfs -o size=24m disk "$1" && exec "$0" "$2" "$1"'
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, sys.executable, tmp_path]

    result = subprocess.run(
        [*command, Path(__file__).with_name("full_disk.py")],
        env=Flowbench(tmp_path).environment | {"PYTHONPATH": str(Path(__file__).parents[1] / "support")},
        capture_output=True,
        text=True,
        timeout=900,
    )

    assert result.returncode == 0, result.stdout + result.stderr


def test_two_windows_and_a_test_start_at_once(tmp_path):
    files = {"a.py": notebook("pass")} | {
        f"{name}.flowbench.yml": "job: job\n" for name in ("one", "two", "t/a", "t/b")
    }
    bundle = write_bundle(tmp_path / "bundle", {"job": {"tasks": [notebook_task("a")]}}, files)
    flowbench = Flowbench(tmp_path / "home", QT_QPA_PLATFORM="offscreen")
    logs = [tmp_path / "one", tmp_path / "two"]
    windows = []
    try:
        for log in logs:
            with log.open("w") as stream:
                command = [BIN / "scripted_window", "work", bundle / f"{log.name}.flowbench.yml"]
                windows.append(subprocess.Popen(command, env=flowbench.environment, stdout=stream))
        tested = flowbench("test", "t", "--json", cwd=bundle)
        wait_until(lambda: all(log.read_text().count("ran ") >= 5 for log in logs))
        servers = [process for process in processes_of(flowbench.home) if process.command.endswith(" serve ")]
    finally:
        for window in windows:
            window.kill()
            window.wait()
        flowbench("stop")

    assert (tested.returncode, len(servers)) == (0, 1)
    lines = [line.split() for log in logs for line in log.read_text().splitlines()]
    assert {(line[0], *line[2:]) for line in lines} == {("drawn",), ("saving",), ("saved",), ("ran", "passed")}
    ids = {line[1] for line in lines if line[0] == "ran"} | {
        one["record"]["id"] for one in json.loads(tested.stdout)["scenarios"]
    }
    assert ids <= {run["id"] for run in json.loads(flowbench("runs", "list", "--json").stdout)["runs"]}
