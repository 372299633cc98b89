"""Watches a run of 300 tasks on `serve --as-databricks` through a proxy, and prints each figure beside its target."""

import json
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from deployed_jobs import deploy, job_named
from fault_proxy import ALWAYS, FaultProxy, slow
from flowbench_cli import BIN, notebook, write_bundle
from remote_workspace import Databricks, with_profile

LANES, STEPS = 3, 100
LATENCIES = (0, 0.1)
SELECTED = f"t0_{STEPS // 2}"


def write_job(folder):
    def task(lane, step):
        depends_on = [{"task_key": f"t{lane}_{step - 1}"}] if step else []
        return {"task_key": f"t{lane}_{step}", "depends_on": depends_on, "notebook_task": {"notebook_path": "work.py"}}

    tasks = [task(lane, step) for lane in range(LANES) for step in range(STEPS)]
    code = notebook("import time; time.sleep(0.2); print('working'); dbutils.notebook.exit('done')")
    return write_bundle(folder, {"job": {"name": "wide", "tasks": tasks}}, {"work.py": code})


def most_in_a_second(times):
    return max(sum(0 <= other - moment < 1 for other in times) for moment in times)


def watch(folder, databricks, latency):
    """Gives the requests, what the watcher told and when, and the run."""
    proxy = FaultProxy(databricks.url, databricks.token)
    proxy.spoil("", slow(latency), times=ALWAYS)
    program = with_profile(folder, proxy.url, proxy.token)
    run_id = databricks.sdk.jobs.run_now(job_named(databricks, "wide")).run_id
    try:
        told = subprocess.check_output([BIN / "watch_run", "test", str(run_id), SELECTED], env=program.environment)
    finally:
        proxy.close()
    return proxy.requests, json.loads(told), databricks.sdk.jobs.get_run(run_id)


def report(latency, requests, told, run):
    assert len(told["ended_ms"]) == len(run.tasks) == LANES * STEPS
    assert told["outputs"] == len(run.tasks)
    delays = sorted((told["ended_ms"][task.task_key] - task.end_time) / 1000 for task in run.tasks)
    selected = next(task for task in run.tasks if task.task_key == SELECTED)
    to_epoch = time.time() - time.monotonic()
    shown = told["ended_ms"][SELECTED]
    seen = max(at for at, r in enumerate(requests) if r.matches("runs/get") and (r.time + to_epoch) * 1000 < shown)
    fetched = next(at for at, r in enumerate(requests) if r.query["run_id"] == str(selected.run_id))
    ahead = sum(not request.matches("runs/get") for request in requests[seen:fetched])
    ended = sum(moment <= shown for moment in told["ended_ms"].values())
    waiting = ended - 1 - sum(request.matches("runs/get-output") for request in requests[:seen])
    last = requests[-1].time + to_epoch

    print(f"{len(run.tasks)} notebooks in {run.run_duration / 1000:.0f} s, each reply {latency * 1000:.0f} ms late:")
    print(
        f"  requests: {len(requests)}, at most {most_in_a_second([r.time for r in requests])} in any second; target 5"
    )
    target = "" if latency else "; target 2 s"
    print(f"  a task's end shows after {statistics.median(delays):.2f} s, at most {delays[-1]:.2f} s{target}")
    print(f"  outputs fetched before the selected task's once it shows: {ahead} of {waiting} waiting; target 0")
    print(f"  the last output comes {last - run.end_time / 1000:.0f} s after the run's end")


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for part in ("workspace", "home"):
            (folder / part).mkdir()
        databricks = Databricks(folder / "workspace")
        try:
            deploy(databricks, write_job(folder / "bundle"), "wide")
            for latency in LATENCIES:
                report(latency, *watch(folder / "home", databricks, latency))
        finally:
            databricks.stop()


if __name__ == "__main__":
    main()
