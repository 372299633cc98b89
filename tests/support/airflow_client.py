"""The real Airflow with its Databricks provider, pointed at a local workspace."""

import json
import os
import select
import shutil
import subprocess
import textwrap
from pathlib import Path
from types import SimpleNamespace

from environments import installed
from flowbench_cli import ROOT, shared_folder

SETTINGS = {
    "AIRFLOW__CORE__LOAD_EXAMPLES": "False",
    "AIRFLOW__METRICS__OTEL_ON": "False",
    "AIRFLOW__METRICS__STATSD_ON": "False",
    "AIRFLOW__TRACES__OTEL_ON": "False",
    "AIRFLOW__SENTRY__SENTRY_ON": "False",
    "OTEL_SDK_DISABLED": "true",
}
DAG_START = """\
from airflow.providers.databricks.hooks.databricks import DatabricksHook
from airflow.providers.databricks.operators.databricks import *
from airflow.providers.databricks.operators.databricks_workflow import DatabricksWorkflowTaskGroup
from airflow.sdk import DAG, task

with DAG({name!r}, default_args={defaults!r}) as dag:
"""


class Airflow:
    """One process and one database for all DAGs. Its log, in its home folder, is shown when a test fails."""

    def __init__(self, home, variables):
        """`variables` are those of `flowbench env`."""
        self.shared = shared_folder()
        self.dags, self.gates = home / "dags", Path(self.shared.name, "gates")
        (home / "gates").symlink_to(self.gates)
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("AIRFLOW")}
        with (home / "log").open("w") as log:
            self.process = subprocess.Popen(
                [installed("airflow") / "python", ROOT / "tests/clients/airflow/run_dags.py"],
                env=inherited | SETTINGS | variables | {"AIRFLOW_HOME": str(home)},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
            )
        self.log = (home / "log").open(errors="replace")

    def run_file(self, source):
        """Gives, by task id, each task's `state`, `tries`, `error`, `xcom` and number of `deferrals`."""
        for folder in (self.dags, self.gates):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
        file = self.dags / "dag.py"
        file.write_text(source, encoding="utf-8")
        print(file, file=self.process.stdin, flush=True)
        if not select.select([self.process.stdout], [], [], 600)[0]:
            self.process.kill()
        tasks = json.loads(self.process.stdout.readline() or "null")
        print(self.log.read())
        assert tasks, "Airflow could not run the DAG: see its log"
        return {key: SimpleNamespace(**task) for key, task in tasks.items()}

    def run(self, name, tasks, **defaults):
        """Runs a DAG with this body. Its operators take `defaults`, and poll quickly."""
        start = DAG_START.format(name=name, defaults={"polling_period_seconds": 0.05} | defaults)
        return self.run_file(start + textwrap.indent(textwrap.dedent(tasks), "    "))

    def close(self):
        self.process.kill()
        self.process.communicate()
        self.log.close()
