"""Kills a part of Flowbench at a random moment of a run, again and again, and checks what is left.

Usage: kills.py ROUNDS [SEED]
"""

import collections
import contextlib
import json
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
import uuid
from pathlib import Path

from flowbench_cli import BIN, Flowbench, notebook, notebook_task, shared_folder, wait_until, write_bundle
from processes import engines_of, processes_of

# Spark takes a quarter of a minute to come back, so its turn comes less often.
VICTIMS = ["task", "workspace", "window", "command", "interpreter", "window"] * 3 + ["engine", "task"]
KEYS = ["first", "left", "right", "last"]
TASK = """
    import os, pathlib, subprocess, time
    mark = pathlib.Path(dbutils.widgets.get("marks"), dbutils.widgets.get("token") + "-" + dbutils.widgets.get("key"))
    mark.with_suffix(".pid").write_text(str(os.getpid()))
    subprocess.run(["sleep", "0.05"], check=True)
    if dbutils.widgets.get("spark") == "yes":
        name = "main.s." + dbutils.widgets.get("key")
        spark.range(3).write.saveAsTable(name)
        assert spark.table(name).count() == 3
    mark.with_suffix(".done").touch()
"""


class Trial:
    def __init__(self, folder, seed):
        self.random = random.Random(seed)
        self.flowbench = Flowbench(folder / "home", QT_QPA_PLATFORM="offscreen")
        self.shared = shared_folder()
        self.marks = Path(self.shared.name)
        self.finished = set()
        self.outcomes = collections.Counter()
        above = {"first": [], "left": ["first"], "right": ["first"], "last": ["left", "right"]}
        tasks = [notebook_task(key, *above[key]) for key in KEYS]
        for task in tasks:
            task["notebook_task"] = {"notebook_path": "task.py", "base_parameters": {"key": "{{task.name}}"}}
        defaults = {"marks": str(self.marks), "token": "{{job.run_id}}", "spark": "no"}
        job = {"tasks": tasks, "parameters": [{"name": name, "default": value} for name, value in defaults.items()]}
        files = {"task.py": notebook(TASK), "s.flowbench.yml": "name: start\njob: job\n"}
        self.bundle = write_bundle(folder / "bundle", {"job": job}, files)

    def play(self, victims):
        try:
            self.check_aftermath()
            for victim in victims:
                outcome = self.kill_window() if victim == "window" else self.kill_in_run(victim)
                self.outcomes[f"{victim}: {outcome}"] += 1
                self.check_aftermath()
            assert self.run(spark="yes").wait(300) == 0
        finally:
            self.flowbench("stop")
        self.expect_only(lambda process: False)
        for run in self.finished:
            assert json.loads(self.flowbench("runs", "show", run, "--json").stdout)["tasks"].keys() == set(KEYS)

    def run(self, spark="no"):
        token = uuid.uuid4().hex
        command = self.flowbench.start(
            "run", "job", "--json", f"--param=token={token}", f"--param=spark={spark}", cwd=self.bundle
        )
        command.token = token
        return command

    def ids_of(self, victim, command):
        if victim == "command":
            return [command.pid]
        if victim == "engine":
            return [process.id for process in engines_of(self.flowbench.home)]
        processes = processes_of(self.flowbench.home)
        servers = [process.id for process in processes if process.command.endswith(" serve ")]
        pythons = [process for process in processes if "flowbench_runtime" in process.command]
        if victim == "workspace":
            return servers
        if victim == "interpreter":
            return [process.id for process in pythons if process.parent in servers]
        started = [file for file in self.marks.glob(f"{command.token}-*.pid") if not file.with_suffix(".done").exists()]
        return [process.id for process in pythons if str(process.id) in [file.read_text() for file in started]]

    def kill_in_run(self, victim):
        is_cold = not engines_of(self.flowbench.home)
        command = self.run(spark="yes" if victim == "engine" else "no")
        time.sleep(self.random.uniform(0, (20 if is_cold else 3) if victim == "engine" else 0.35))
        while not (ids := self.ids_of(victim, command)) and command.poll() is None:
            time.sleep(0.002)
        with contextlib.suppress(ProcessLookupError, IndexError):
            os.kill(self.random.choice(ids), signal.SIGKILL)
        stdout, stderr = command.communicate(timeout=180)
        assert command.returncode in ((0, -signal.SIGKILL) if victim == "command" else (0, 1, 3)), stderr
        if command.returncode in (0, 1):
            record = json.loads(stdout)
            assert record["passed"] == (command.returncode == 0)
            self.finished.add(record["id"])
        if command.returncode == 0:
            self.expect_all_done(command.token)
        return f"exit {command.returncode}"

    def kill_window(self):
        scenario = self.bundle / "s.flowbench.yml"
        names = [scenario.read_text().split()[1]]
        command = [BIN / "scripted_window", "work", scenario]
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, env=self.flowbench.environment, text=True, **streams) as window:
            time.sleep(self.random.uniform(0, 1.8))
            assert window.poll() is None
            window.kill()
            lines = [line.split() for line in window.stdout if line.endswith("\n")]
        for what, *words in lines:
            assert what not in ("unsaved", "lost")
            if what in ("saving", "saved"):
                names = words if what == "saved" else names + words
            elif what == "ran":
                assert words[1] == "passed"
                self.finished.add(words[0])
        assert scenario.read_text() in [f"name: {name}\njob: job\n" for name in names]
        return f"after '{lines[-1][0]}'" if lines else "while starting"

    def expect_all_done(self, token):
        assert {file.stem for file in self.marks.glob(f"{token}-*.done")} == {f"{token}-{key}" for key in KEYS}

    def expect_only(self, is_allowed):
        def strays():
            return [process for process in processes_of(self.flowbench.home) if not is_allowed(process)]

        with contextlib.suppress(AssertionError):
            wait_until(lambda: not strays(), 30)
        assert strays() == []

    def check_aftermath(self):
        command = self.run()
        stdout, stderr = command.communicate(timeout=180)
        assert command.returncode == 0, stdout + stderr
        self.expect_all_done(command.token)
        self.finished.add(json.loads(stdout)["id"])
        kept = json.loads(self.flowbench("runs", "list", "--json").stdout)["runs"]
        assert self.finished <= {run["id"] for run in kept}

        server = self.flowbench.endpoint()["pid"]

        def belongs_to_workspace(process):
            parents = {other.id: other.parent for other in processes_of(self.flowbench.home)}
            above = process.id
            while above in parents and above != server:
                above = parents[above]
            return above == server and not process.command.startswith("sleep")

        self.expect_only(belongs_to_workspace)


def main(rounds, seed=1):
    with tempfile.TemporaryDirectory() as folder:
        trial = Trial(Path(folder), seed)
        trial.play(trial.random.sample(VICTIMS * (rounds // len(VICTIMS) + 1), rounds))
    for outcome, count in sorted(trial.outcomes.items()):
        print(f"{count:4} {outcome}")
    print(f"{rounds} kills with seed {seed}: all {len(trial.finished)} finished runs are kept, and no process is left")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
