"""The local workspace as a process: starting, stopping, and surviving its tasks."""

import json
import os
import shutil
import signal
import stat

import pytest
from flowbench_cli import ROOT, Flowbench, is_running, notebook, wait_until, write_bundle


def bundle_of(folder, **notebooks):
    """A job of one task for each notebook, under the notebook's name."""
    jobs = {
        name: {"tasks": [{"task_key": "main", "notebook_task": {"notebook_path": f"{name}.py"}}]} for name in notebooks
    }
    return write_bundle(folder, jobs, {f"{name}.py": notebook(code) for name, code in notebooks.items()})


@pytest.fixture
def hang(tmp_path, meeting_place):
    """Starts a run that hangs. Gives the command, and the ids of the task's process and of a daemon it started."""
    ids = meeting_place / "ids"
    code = f"""
        import os, pathlib, subprocess, time
        daemon = subprocess.check_output("setsid sleep 900 >/dev/null 2>&1 & echo $!", shell=True, text=True)
        pathlib.Path("{ids}").write_text(f"{{os.getpid()}} {{daemon}}")
        time.sleep(900)
    """
    bundle = bundle_of(tmp_path / "bundle", hang=code)

    def start(flowbench):
        command = flowbench.start("run", "hang", "--json", cwd=bundle)
        return command, wait_until(lambda: ids.exists() and ids.read_text().split())

    return start


def test_ctrl_c_cancels_the_run_and_leaves_no_process(flowbench, hang):
    command, processes = hang(flowbench)
    command.send_signal(signal.SIGINT)
    record = json.loads(command.communicate(timeout=60)[0])

    assert (command.returncode, record["result"], record["passed"]) == (1, "CANCELED", False)
    wait_until(lambda: not any(map(is_running, processes)), 30)


@pytest.mark.parametrize("how", ["stop", "kill"])
def test_ending_the_workspace_ends_its_tasks_and_a_new_one_starts(own_flowbench, hang, tmp_path, how):
    command, processes = hang(own_flowbench)
    server = own_flowbench.endpoint()["pid"]
    if how == "stop":
        assert own_flowbench("stop").returncode == 0
    else:
        os.kill(server, signal.SIGKILL)
    stderr = command.communicate(timeout=60)[1]

    assert command.returncode == 3
    assert "The run was lost" in stderr
    wait_until(lambda: not any(map(is_running, [server, *processes])), 30)
    assert own_flowbench.run(bundle_of(tmp_path / "next", fine="pass"), "fine")["passed"]


def test_a_task_that_crashes_or_floods_takes_down_only_itself(flowbench, tmp_path):
    flood = "while True: print('x' * 1000)"
    bundle = bundle_of(
        tmp_path, crash="import ctypes; ctypes.string_at(0)", leave="import os; os._exit(0)", flood=flood
    )
    config = json.loads((bundle / "databricks.yml").read_text())
    config["resources"]["jobs"]["flood"]["timeout_seconds"] = 4
    (bundle / "databricks.yml").write_text(json.dumps(config))

    flooded = flowbench.run(bundle, "flood", status=1)
    server = flowbench.endpoint()["pid"]
    assert flooded["result"] == "TIMEDOUT"
    assert 0 < len(flooded["tasks"]["main"]["logs"]) <= 5 * 1024 * 1024
    for job in ("crash", "leave"):
        assert flowbench.run(bundle, job, status=1)["tasks"]["main"]["state"] == "FAILED"
    assert flowbench.endpoint()["pid"] == server


def test_tasks_have_a_group_each_but_share_their_part_of_the_processor(flowbench, tmp_path):
    """Linux shares time between sessions first, and only within one by niceness."""
    code = "import os\ndbutils.notebook.exit(f'{os.getpid()} {os.getpgid(0)} {os.getsid(0)} {os.getppid()}')"

    output = flowbench.run(bundle_of(tmp_path, ids=code), "ids")["tasks"]["main"]["output"]

    process, group, session, interpreter = output.split()
    assert (group, session) == (process, interpreter)


def test_a_run_sees_the_latest_edit_and_nothing_of_the_run_before(flowbench, tmp_path):
    code = """
        import os
        seen = open("note.txt").read(), os.path.exists("made.txt")
        open("note.txt", "w").write("bad")
        open("made.txt", "w").close()
        dbutils.notebook.exit(repr(seen))
    """
    bundle = bundle_of(tmp_path, write=code)
    for text in ("one", "one", "two"):
        (bundle / "note.txt").write_text(text)
        assert flowbench.run(bundle, "write")["tasks"]["main"]["output"] == repr((text, False))
    assert sorted(path.name for path in bundle.iterdir()) == ["databricks.yml", "note.txt", "write.py"]


def test_commands_that_start_together_share_one_private_workspace(own_flowbench, tmp_path):
    bundle = bundle_of(tmp_path, fine="pass")
    commands = [own_flowbench.start("run", "fine", cwd=bundle) for _ in range(4)]
    errors = [command.communicate(timeout=300)[1] for command in commands]

    assert [command.returncode for command in commands] == [0] * 4, errors
    assert stat.S_IMODE((own_flowbench.home / "workspace" / "endpoint.json").stat().st_mode) == 0o600
    assert own_flowbench("serve").returncode == 3


def test_an_idle_workspace_of_another_build_is_replaced(own_flowbench, tmp_path):
    bundle = bundle_of(tmp_path, fine="pass")
    own_flowbench.run(bundle, "fine")
    old = own_flowbench.endpoint()
    (own_flowbench.home / "workspace" / "endpoint.json").write_text(json.dumps(old | {"build": "other"}))

    own_flowbench.run(bundle, "fine")
    assert own_flowbench.endpoint()["pid"] != old["pid"]
    wait_until(lambda: not is_running(old["pid"]), 30)


def test_warming_up_writes_tables_of_its_own_and_gives_way_to_a_run(own_flowbench, tmp_path):
    assert own_flowbench("env").returncode == 0
    own_flowbench.post("/api/flowbench/1/warm-up", engine=True, install=True)
    folder = own_flowbench.home / "workspace" / "engine" / "rehearsal"
    # A second round starts only after one that succeeded.
    wait_until(lambda: len(list(folder.glob("*"))) > 1)

    record = own_flowbench.run_notebook(tmp_path, "spark.range(2).write.saveAsTable('main.warm.numbers')")

    assert {name: table["count"] for name, table in record["tables"].items()} == {"main.warm.numbers": 2}
    wait_until(lambda: not folder.exists(), 60)


def test_missing_tools_say_what_to_install(tmp_path):
    bare = Flowbench(tmp_path / "home", PATH=str(tmp_path), JAVA_HOME="", FLOWBENCH_CACHE=str(tmp_path / "cache"))
    try:
        doctor = bare("doctor")
        run = bare("run", "fine", cwd=bundle_of(tmp_path / "bundle", fine="pass"))
    finally:
        bare("stop")

    assert (doctor.returncode, run.returncode) == (3, 3)
    assert "apt install graphviz" in doctor.stdout
    assert "apt install python3" in run.stdout


def test_the_samples_scenarios_pass(flowbench, tmp_path):
    result = flowbench("test", shutil.copytree(ROOT / "resources" / "sample", tmp_path / "sample"))

    assert result.returncode == 0, result.stdout + result.stderr
