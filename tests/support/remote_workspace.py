"""`flowbench serve --as-databricks`, and a Flowbench that has a profile for it."""

import os
import shlex
import subprocess
from pathlib import Path

from databricks.sdk import WorkspaceClient
from databricks.sdk.config import Config
from flowbench_cli import Flowbench, wait_until

PROFILE = "test"
WAREHOUSE = "f10b0000000000a1"


class Databricks:
    """Stands where a real workspace would. It has `url`, `token` and `sdk`."""

    def __init__(self, home, *flags):
        self.flowbench = Flowbench(home)
        self.log = Path(home, "serve.log")
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [self.flowbench.program, "serve", "--as-databricks", *flags],
                env=self.flowbench.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        wait_until(lambda: "listens" in self.log.read_text() or self.process.poll() is not None)
        assert self.process.poll() is None, self.log.read_text()
        endpoint = self.flowbench.endpoint()
        self.url, self.token = endpoint["url"], endpoint["token"]
        config = Config(host=self.url, token=self.token, auth_type="pat", retry_timeout_seconds=30)
        self.sdk = WorkspaceClient(config=config)

    def stop(self):
        self.process.terminate()
        self.process.wait(60)


def with_profile(home, url, token=None, **fields):
    """A Flowbench whose profile `test` has that host, and whose `databricks` program is the stand-in."""
    program = Flowbench(home)
    settings = {"host": url} | ({"token": token} if token else {}) | fields
    profiles = program.home / "databrickscfg"
    profiles.write_text(f"[{PROFILE}]\n" + "".join(f"{key} = {value}\n" for key, value in settings.items()))
    stand_in = program.home / "bin" / "databricks"
    stand_in.parent.mkdir(exist_ok=True)
    stand_in.write_text(f'#!/bin/sh\nexec {shlex.quote(str(program.program))} databricks "$@"\n')
    stand_in.chmod(0o700)
    inherited = {name: value for name, value in program.environment.items() if not name.startswith("DATABRICKS_")}
    path = f"{stand_in.parent}{os.pathsep}{inherited['PATH']}"
    program.environment = inherited | {"DATABRICKS_CONFIG_FILE": str(profiles), "PATH": path}
    return program
