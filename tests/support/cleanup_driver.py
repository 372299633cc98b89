"""Drives `remote_driver`, which makes one call of a remote run at a time, and tells what a workspace holds."""

import json
import subprocess
import uuid

from databricks.sdk.errors import NotFound
from flowbench_cli import BIN

USER = "tester@example.com"
HELPERS = f"/Workspace/Users/{USER}/.flowbench"


class CallError(Exception):
    def __init__(self, answer):
        super().__init__(answer["error"])
        self.is_bad_input = answer["is_bad_input"]


class Driver:
    """Has the home and the profile of `program`. A call raises `CallError`, or `EOFError` once it was killed."""

    def __init__(self, program, seconds=3600, run=None, owner=USER, **environment):
        self.run = run or uuid.uuid4().hex[:12]
        self.process = subprocess.Popen(
            [BIN / "remote_driver", "test", self.run, owner, str(seconds)],
            env=program.environment | environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        try:
            self.process.communicate(timeout=300)
        finally:
            self.process.kill()

    def __call__(self, *call):
        print(json.dumps(call), file=self.process.stdin, flush=True)
        if not (line := self.process.stdout.readline()):
            raise EOFError
        if "error" in (answer := json.loads(line)):
            raise CallError(answer)
        return answer["value"]

    def kill(self):
        self.process.kill()
        self.process.wait()


def contents(workspace):
    """The kind and name of each job, pipeline, alert, helper folder and scratch schema, sorted."""
    sdk = workspace.sdk
    try:
        folders = [f"{HELPERS}/{folder.path.rpartition('/')[2]}" for folder in sdk.workspace.list(HELPERS)]
    except NotFound:
        folders = []
    return sorted(
        [("job", job.settings.name) for job in sdk.jobs.list(limit=100)]
        + [("pipeline", pipeline.name) for pipeline in sdk.pipelines.list_pipelines()]
        + [("alert", alert.display_name) for alert in sdk.alerts_v2.list_alerts()]
        + [("folder", path) for path in folders]
        + [("schema", schema.full_name) for schema in sdk.schemas.list("main") if schema.name.startswith("flowbench_")]
    )
