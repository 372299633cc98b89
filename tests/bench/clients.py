"""Measures the local workspace through real clients, beside minilake. It asserts only that the work was done."""

import base64
import contextlib
import logging
import os
import shutil
import socket
import statistics
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

from bench import ROUNDS, seconds_of, spread
from databricks.sdk import WorkspaceClient
from databricks.sdk.service import jobs, workspace
from environments import installed
from flowbench_cli import ROOT, Flowbench, notebook
from user_shell import run_pytest

POLL_SECONDS = 0.002
SETTLE_SECONDS = 3
SUITE_ROUNDS = 5


def poll(condition):
    """Finer than the SDK's waiters, which sleep for a second or more."""
    deadline = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(POLL_SECONDS)
    return value


@contextlib.contextmanager
def local_workspace(folder):
    """Gives the process, once it listens, with its address and token."""
    flowbench = Flowbench(folder)
    with flowbench.start("serve") as process:
        try:
            poll((folder / "workspace" / "endpoint.json").exists)
            endpoint = flowbench.endpoint()
            yield process, endpoint["url"], endpoint["token"]
        finally:
            flowbench("stop")


@contextlib.contextmanager
def minilake(folder):
    """Likewise. It runs tasks with its own Python rather than in Docker, and downloads no extension for DuckDB."""
    programs = installed("minilake")
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = free.getsockname()
    settings = {
        "MINILAKE_DATA_DIR": str(folder),
        "MINILAKE_DUCKDB_EXTENSION_DIR": str(folder / "extensions"),
        "MINILAKE_JOB_EXECUTOR": "subprocess",
        "MINILAKE_NOTEBOOK": "0",
        "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
    }

    def listens():
        assert process.poll() is None, (folder / "log").read_text()
        with socket.socket() as probe:
            return probe.connect_ex(address) == 0

    command = [programs / "minilake", "--host", address[0], "--port", str(address[1])]
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen(command, env=os.environ | settings, stdout=log, stderr=log) as process,
    ):
        try:
            poll(listens)
            yield process, "http://{}:{}".format(*address), "any"
        finally:
            process.terminate()


SERVERS = (local_workspace, minilake)


@contextlib.contextmanager
def answering(server):
    """Starts it on an empty folder. Gives a client, the process, and the time from its start to its first answer."""
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        with server(Path(folder)) as (process, url, token):
            client = WorkspaceClient(host=url, token=token, auth_type="pat")
            assert client.current_user.me().user_name
            yield client, process, time.perf_counter() - start


def megabytes(process_id):
    """Resident, with all the processes that it has started."""
    folder = Path(f"/proc/{process_id}")
    children = [child for file in folder.glob("task/*/children") for child in file.read_text().split()]
    pages = int((folder / "statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20 + sum(map(megabytes, children))


def report(name, ours, theirs):
    share = statistics.median(ours) / statistics.median(theirs)
    print(f"{name}: {spread(ours)}, minilake {spread(theirs)}: {share:.2f} of that")


def report_memory(name, processes):
    time.sleep(SETTLE_SECONDS)
    ours, theirs = (megabytes(process.pid) for process in processes)
    print(f"{name}: {ours:.0f} MB, minilake {theirs:.0f} MB: {ours / theirs:.2f} of that")


def in_turns(measures):
    """The times of each, after one round of warming up."""
    rounds = [[measure() for measure in measures] for _ in range(1 + ROUNDS)]
    return zip(*rounds[1:], strict=True)


def first_answer(server):
    with answering(server) as (_, _, seconds):
        return seconds


def create_chain(client):
    source = base64.b64encode(notebook("").encode()).decode()
    client.workspace.mkdirs("/Shared/bench")
    client.workspace.import_(
        "/Shared/bench/empty", content=source, format=workspace.ImportFormat.SOURCE, language=workspace.Language.PYTHON
    )
    tasks = [
        jobs.Task(
            key,
            depends_on=[jobs.TaskDependency(other) for other in above],
            notebook_task=jobs.NotebookTask("/Shared/bench/empty"),
        )
        for key, above in {"a": [], "b": ["a"], "c": ["b"]}.items()
    ]
    return client.jobs.create(name="chain", tasks=tasks).job_id


def run_chain(client, job_id):
    run_id = client.jobs.run_now(job_id).run_id
    ended = poll(lambda: (run := client.jobs.get_run(run_id)).state.result_state and run)
    assert [task.state.result_state for task in ended.tasks] == [jobs.RunResultState.SUCCESS] * 3, ended


def beside_minilake():
    report("first answer", *in_turns([partial(first_answer, server) for server in SERVERS]))
    with contextlib.ExitStack() as stack:
        clients, processes, _ = zip(*(stack.enter_context(answering(server)) for server in SERVERS), strict=True)
        report_memory("idle memory", processes)
        runs = [partial(seconds_of, partial(run_chain, client, create_chain(client))) for client in clients]
        report("three chained empty notebooks", *in_turns(runs))
        report_memory("idle memory after those runs", processes)


def plugin_suite():
    """The whole pytest command with its deploy, after one run that warms the engine."""
    with tempfile.TemporaryDirectory() as folder:
        flowbench = Flowbench(Path(folder, "home"))
        project = shutil.copytree(ROOT / "tests/clients/data/library", Path(folder, "library"))

        def once():
            outcomes, printed = run_pytest(flowbench, project, "tests/test_tables.py")
            assert list(outcomes.values()) == ["passed"] * 7, printed

        try:
            cold, *warm = (seconds_of(once) for _ in range(1 + SUITE_ROUNDS))
        finally:
            flowbench("stop")
    print(f"seven plugin tests with tables: {spread(warm)}, and {cold:.1f} s on a cold engine; target 45 s")


if __name__ == "__main__":
    logging.getLogger("databricks.sdk").setLevel(logging.ERROR)  # It warns that minilake has no host metadata.
    beside_minilake()
    plugin_suite()
