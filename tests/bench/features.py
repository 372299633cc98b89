"""Times each command and REST call on a copy of any bundle. Usage: features.py BUNDLE SCENARIO [PART...]

SCENARIO is the path within the bundle of a passing scenario, which gives no inputs but files.
It asserts only that the work was done.
"""

import contextlib
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path

import yaml
from bench import seconds_of
from clients import poll
from databricks.sdk import WorkspaceClient
from flowbench_cli import Flowbench

SECONDS_PER_FEATURE = 2
MOST_ROUNDS = 5


def measure(what, work):
    """Slow work is timed only once."""
    times = [seconds_of(work)]
    while sum(times) < SECONDS_PER_FEATURE and len(times) < MOST_ROUNDS:
        times.append(seconds_of(work))
    print(f"{what}: {statistics.median(times):.3f} s, of {len(times)}", flush=True)


class Subject:
    def __init__(self, flowbench, bundle, scenario):
        self.flowbench, self.bundle, self.scenario = flowbench, bundle, scenario

    def do(self, *arguments, statuses=(0,)):
        result = self.flowbench(*arguments, cwd=self.bundle)
        assert result.returncode in statuses, result.stdout[-2000:] + result.stderr[-2000:]
        return result.stdout

    def time(self, command, statuses=(0,)):
        """S stands for the scenario, and NEW for a file that does not exist yet."""

        def work():
            name = f"output-{uuid.uuid4().hex}"
            meanings = {
                "S": self.scenario,
                "NEW": self.bundle.parent / name,
                "NEW.flowbench.yml": f"{name}.flowbench.yml",
            }
            self.do(*(meanings.get(word, word) for word in command.split()), statuses=statuses)

        measure(command, work)

    def run(self):
        return self.flowbench.run(self.bundle, self.scenario)


def reading(subject):
    for command in ("resolve", "check S", "plan S", "needs S", "export S --as github", "doctor"):
        subject.time(command)


def running(subject):
    subject.flowbench("stop")
    measure("run S, from a stopped workspace", subject.run)
    subject.run()
    for command in ("run S", "test S --junit NEW --html NEW", "test S --coverage"):
        subject.time(command)
    subject.time("run S --twice", statuses=(0, 1))


def kept(subject):
    first, second = subject.run(), subject.run()
    last_task = max(second["tasks"], key=lambda key: second["tasks"][key]["started_ms"])
    for command in ("runs list", "runs show last", "runs export last NEW"):
        subject.time(command)
    subject.time(f"runs diff {first['id']} {second['id']}", statuses=(0, 1))
    subject.time(f"run S --of {second['id']} --from {last_task}")
    subject.time(f"draft S --of {second['id']} --task {last_task} --to NEW.flowbench.yml", statuses=(0, 1))


def testing(subject):
    subject.time("draft S")
    subject.time("run S --save-test saved.flowbench.yml", statuses=(0, 2))
    subject.time("test saved.flowbench.yml")
    for command in ("init -q -b main", "add .", "commit -q -m First"):
        identity = ["-c", "user.name=tester", "-c", "user.email=tester@example.com"]
        subprocess.run(["git", *identity, *command.split()], cwd=subject.bundle, check=True)
    subject.time("compare S --with main", statuses=(0, 1))


def exploring(subject):
    subject.time("explore S", statuses=(0, 1, 2))


def rest(subject):
    path = subject.bundle / subject.scenario
    scenario = yaml.safe_load(path.read_text())
    options = "".join(f" --var {name}={value}" for name, value in scenario.get("variables", {}).items())
    subject.time("deploy" + options)
    variables = json.loads(subject.do("env", "--json"))
    client = WorkspaceClient(host=variables["DATABRICKS_HOST"], token=variables["DATABRICKS_TOKEN"])
    resources = json.loads(subject.do("deploy", "--json", *options.split()))["resources"]
    job = next(int(one["id"]) for one in resources if one["key"] == scenario["job"])
    for target, fixture in scenario.get("given", {}).get("files", {}).items():
        with (path.parent / fixture).open("rb") as content:
            client.files.upload(target, content)
    subject.run()
    runs = []

    def run_now():
        runs.append(client.jobs.run_now(job).run_id)
        assert poll(lambda: client.jobs.get_run(runs[-1]).state.result_state).value == "SUCCESS"

    measure("jobs/run-now, to the end", run_now)
    task = client.jobs.get_run(runs[-1]).tasks[0].run_id
    for what, work in {
        "jobs/list": lambda: list(client.jobs.list(expand_tasks=True)),
        "jobs/runs/get": lambda: client.jobs.get_run(runs[-1]),
        "jobs/runs/list": lambda: list(client.jobs.list_runs(job_id=job)),
        "jobs/runs/get-output": lambda: client.jobs.get_run_output(task),
        "workspace/list, all folders": lambda: list(client.workspace.list("/Workspace/Users", recursive=True)),
        "sql/statements": lambda: client.statement_execution.execute_statement("SELECT 1", "warehouse"),
        "unity-catalog/tables, all schemas": lambda: [
            list(client.tables.list(catalog.name, schema.name))
            for catalog in client.catalogs.list()
            for schema in client.schemas.list(catalog.name)
        ],
    }.items():
        measure(what, work)
    subject.time("destroy")


def main(bundle, scenario, *names):
    with contextlib.ExitStack() as ending:
        folder = Path(ending.enter_context(tempfile.TemporaryDirectory()))
        flowbench = Flowbench(folder / "home")
        ending.callback(flowbench, "stop")
        copy = shutil.copytree(bundle, folder / "bundle", ignore=shutil.ignore_patterns(".git"))
        for part in (reading, running, kept, testing, exploring, rest):
            if part.__name__ in names or not names:
                part(Subject(flowbench, copy, scenario))


if __name__ == "__main__":
    main(*sys.argv[1:])
