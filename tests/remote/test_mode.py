"""`flowbench serve --as-databricks` takes and gives only what Databricks does."""

import base64
import io
import json
import re
import subprocess
import time
import urllib.error
import urllib.parse
import urllib.request
from pathlib import Path

import pytest
from databricks.sdk.errors import NotFound
from databricks.sdk.service.catalog import VolumeType
from databricks.sdk.service.workspace import ImportFormat
from flowbench_cli import cells, notebook, wait_until, write_bundle
from remote_workspace import WAREHOUSE, Databricks
from sdk_jobs import CHECK, create, ended, task


def call(workspace, method, path, body=None):
    """The status, JSON and headers of one request, which the SDK would send again after a 429."""
    headers = {"Authorization": f"Bearer {workspace.token}"}
    data = None if body is None else json.dumps(body).encode()
    try:
        reply = urllib.request.urlopen(urllib.request.Request(workspace.url + path, data, headers, method=method))
    except urllib.error.HTTPError as refusal:
        reply = refusal
    with reply:
        return reply.status, json.load(reply), reply.headers


def start_notebook(databricks, name, code):
    """Gives the ids of the job's run and of its one task's."""
    source = io.BytesIO(notebook(code).encode())
    databricks.sdk.workspace.upload(f"/Shared/{name}.py", source, format=ImportFormat.AUTO, overwrite=True)
    job_id = create(databricks.sdk, task("main", f"Shared/{name}", disable_auto_optimization=True))
    run_id = databricks.sdk.jobs.run_now(job_id).run_id
    return run_id, databricks.sdk.jobs.get_run(run_id).tasks[0].run_id


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "said"),
    [
        ("GET", "/api/flowbench/1/status", None, 404, "no calls of its own"),
        ("POST", "/api/flowbench/1/stop", {}, 404, "no calls of its own"),
        ("GET", "/jobs/1/runs/2", None, 404, "no pages"),
        ("GET", "/api/2.2/jobs/list?sandbox=s1", None, 400, "does not know 'sandbox'"),
        ("POST", "/api/2.0/pipelines?storage_key=k", {}, 400, "does not know 'storage_key'"),
        ("POST", "/api/2.2/jobs/run-now", {"job_id": 1, "flowbench": {}}, 400, "does not know 'flowbench'"),
        ("GET", "/api/2.2/jobs/get?job_id=7", None, 400, "Job 7 does not exist"),
        ("GET", "/api/2.2/jobs/runs/get-output?run_id=7", None, 400, "Run 7 does not exist"),
        ("POST", "/api/2.0/workspace-files/import-file/Shared/none/a.txt", {}, 404, "/Shared/none"),
        ("PUT", "/api/2.0/fs/files/Volumes/main/default/none/a.txt", {}, 404, "main.default.none"),
        ("POST", "/api/2.0/sql/statements", {"statement": "select 1", "warehouse_id": "abc"}, 404, "abc"),
        ("GET", "/dbt-artifacts/1/dbt-output.tar.gz", None, 403, "no token"),
    ],
)
def test_what_only_the_local_workspace_allows_is_refused(databricks, method, path, body, status, said):
    got, answer, _ = call(databricks, method, path, body)
    assert (got, said in answer["message"]) == (status, True), answer


def test_a_volume_needs_its_schema_and_a_file_its_volume(databricks):
    sdk = databricks.sdk
    with pytest.raises(NotFound, match=r"main\.layered"):
        sdk.volumes.create("main", "layered", "files", VolumeType.MANAGED)
    sdk.schemas.create("layered", "main")
    sdk.volumes.create("main", "layered", "files", VolumeType.MANAGED)
    sdk.files.upload("/Volumes/main/layered/files/a/b.txt", io.BytesIO(b"kept"))
    assert sdk.files.download("/Volumes/main/layered/files/a/b.txt").contents.read() == b"kept"


def test_a_task_shows_nothing_until_it_has_ended(databricks, meeting_place):
    printed, go_on = meeting_place / "printed", meeting_place / "go_on"
    code = f"""
        import os, time
        print("early", flush=True)
        open({str(printed)!r}, "w").close()
        while not os.path.exists({str(go_on)!r}): time.sleep(0.02)
        """
    run_id, task_id = start_notebook(databricks, "waits", cells(code, "%md\nA note", "x = 1\nraise KeyError('k')"))
    wait_until(printed.exists)
    assert set(call(databricks, "GET", f"/api/2.2/jobs/runs/get-output?run_id={task_id}")[1]) == {"metadata"}
    assert call(databricks, "GET", f"/api/2.2/jobs/runs/export?run_id={task_id}")[1]["error_code"] == "INVALID_STATE"

    go_on.touch()
    run = ended(databricks.sdk, run_id)
    assert run.run_page_url == f"{databricks.url}/?o=0#job/{run.job_id}/run/{run_id}"
    output = databricks.sdk.jobs.get_run_output(task_id)
    assert (output.error, output.logs) == ("KeyError: 'k'", None)
    assert "\x1b[" in output.error_trace
    plain = re.sub(r"\x1b\[\d+m", "", output.error_trace)
    assert re.search(r"File <command-\d+>, line 2\n----> 2 raise KeyError", plain), plain
    assert "waits" not in plain

    page = databricks.sdk.jobs.export_run(task_id).views[0].content
    model = re.search("__DATABRICKS_NOTEBOOK_MODEL = '(.*?)'", page)[1]
    first, note, last = json.loads(urllib.parse.unquote(base64.b64decode(model).decode()))["commands"]
    assert first["results"]["data"] == [{"type": "ansi", "name": "stdout", "data": "early\n"}]
    assert (note["command"], last["error"]) == ("%md\nA note", output.error_trace)
    assert "early" not in page.replace(model, "")
    with pytest.raises(NotFound):
        databricks.sdk.workspace.get_status("/Shared/waits.py")


def test_runs_are_paged_in_no_order_and_show_their_end_late(databricks):
    keys = [f"t{number:03}" for number in range(120)]
    job_id = create(databricks.sdk, *(CHECK | {"task_key": key} for key in keys))
    path = f"/api/2.2/jobs/runs/get?run_id={databricks.sdk.jobs.run_now(job_id).run_id}"
    seen = []

    def has_ended():
        seen.append((call(databricks, "GET", path)[1], time.time() * 1000))
        return seen[-1][0]["end_time"]

    end_ms = wait_until(has_ended)
    page, shown_ms = seen[-1]
    assert shown_ms >= end_ms + 250
    listed = [entry["task_key"] for entry in page["tasks"]]
    assert len(listed) == 100
    assert listed != sorted(listed)
    rest = call(databricks, "GET", f"{path}&page_token={page['next_page_token']}")[1]["tasks"]
    assert sorted(listed + [entry["task_key"] for entry in rest]) == keys
    for run, _ in seen:
        for entry in run["tasks"]:
            assert ("outcome" in entry["condition_task"]) == (entry["status"]["state"] == "TERMINATED")


def test_too_many_calls_are_told_to_wait(own_databricks):
    answers = [call(own_databricks, "GET", "/api/2.0/preview/scim/v2/Me") for _ in range(256)]
    assert [status for status, _, _ in answers] == [200] * 255 + [429]
    _, refusal, headers = answers[-1]
    assert refusal["error_code"] == "REQUEST_LIMIT_EXCEEDED"
    assert 1 <= int(headers["Retry-After"]) <= 60
    assert call(own_databricks, "GET", "/api/2.2/jobs/list")[0] == 200


def test_the_end_of_a_statement_shows_late(databricks):
    statements = databricks.sdk.statement_execution
    started = statements.execute_statement("select 1", WAREHOUSE, wait_timeout="0s")
    statements.cancel_execution(started.statement_id)
    states = [statements.get_statement(started.statement_id).status.state.value for _ in range(2)]
    assert states[0] == "RUNNING"
    assert states[1] in ("CANCELED", "SUCCEEDED")


def test_strict_supplies_no_catalog_and_no_volume(tmp_path):
    databricks = Databricks(tmp_path, "--strict")
    try:
        with pytest.raises(NotFound, match="absent"):
            databricks.sdk.schemas.create("sales", "absent")
        run_id, task_id = start_notebook(databricks, "writes", "open('/Volumes/main/default/absent/a', 'w')")
        ended(databricks.sdk, run_id)
        assert databricks.sdk.jobs.get_run_output(task_id).error.startswith("FileNotFoundError")
    finally:
        databricks.stop()


def test_it_offers_a_profile_and_is_not_taken_for_the_local_workspace(own_databricks):
    said = own_databricks.log.read_text()
    assert own_databricks.token not in said
    profiles = Path(re.search("export DATABRICKS_CONFIG_FILE=(.*)", said)[1])
    assert profiles.read_text() == f"[rehearsal]\nhost = {own_databricks.url}\ntoken = {own_databricks.token}\n"
    assert profiles.stat().st_mode & 0o077 == 0

    same_home = own_databricks.flowbench
    refused = same_home("env")
    assert (refused.returncode, refused.stdout) == (3, "")
    assert "takes only commands with --profile" in refused.stderr
    assert "has stopped" in same_home("stop").stdout
    assert own_databricks.process.wait(60) == 0
    assert "is not running" in same_home("stop").stdout


def test_the_printed_lines_are_enough_to_rehearse(own_databricks, tmp_path):
    exports = "\n".join(re.findall("^export .*", own_databricks.log.read_text(), re.MULTILINE))
    program = own_databricks.flowbench
    result = subprocess.run(
        ["sh", "-c", f'{exports}\nexec "$0" run job --profile rehearsal --deploy --json', program.program],
        cwd=write_bundle(tmp_path, {"job": {"tasks": [CHECK]}}, {}),
        env=program.environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=300,
    )
    assert result.returncode == 0, result.stderr
    assert json.loads(result.stdout)["workspace"] == own_databricks.url
