"""Runs in Airflow's own environment, and stays, because Airflow takes long to start.

For each line of standard input, which names a file in the DAG folder, it runs that file's `dag` with `dag.test()` and
answers with a line of JSON: its tasks, or null if it could not be run. All that Airflow prints goes to standard error.
"""

import json
import os
import runpy
import sys
import traceback
from collections import defaultdict
from pathlib import Path


def watch(task, seen, gates):
    """Notes the task's error, and counts how often it defers. The nth time it creates the file `gates/TASK.n`."""
    defer = task.defer

    def counted(**arguments):
        seen["deferrals"] += 1
        (gates / f"{task.task_id}.{seen['deferrals']}").touch()
        defer(**arguments)

    task.defer = counted
    task.on_failure_callback = [lambda context: seen.update(error=str(context["exception"]))]


def run(file):
    from airflow.models.xcom import XComModel
    from airflow.utils.session import create_session

    dag = runpy.run_path(str(file))["dag"]
    tasks = defaultdict(lambda: {"deferrals": 0, "error": "", "xcom": {}})
    for task in dag.tasks:
        watch(task, tasks[task.task_id], Path(os.environ["AIRFLOW_HOME"], "gates"))
    dag_run = dag.test()
    with create_session() as session:
        for instance in dag_run.get_task_instances(session=session):
            tasks[instance.task_id].update(state=instance.state, tries=instance.try_number)
        for entry in session.query(XComModel).filter_by(dag_run_id=dag_run.id):
            tasks[entry.task_id]["xcom"][entry.key] = entry.value
    return tasks


def main():
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    from airflow.utils.db import upgradedb

    upgradedb()
    for line in sys.stdin:
        try:
            tasks = run(Path(line.strip()))
        except Exception:
            traceback.print_exc()
            tasks = None
        print(json.dumps(tasks), file=answers, flush=True)


if __name__ == "__main__":
    main()
