"""Kept runs share the code of a large bundle, and no edit to it is missed."""

import json
import os
import sqlite3
import time
import zlib

from flowbench_cli import notebook, notebook_task, write_bundle

FILES = 600


def large_bundle(folder):
    files = {f"data/{number}.txt": f"value-{number:04}" for number in range(FILES)}
    files["main.py"] = notebook("dbutils.notebook.exit(open('data/7.txt').read())")
    bundle = write_bundle(folder, {"job": {"tasks": [notebook_task("main")]}}, files)
    time.sleep(2.1)  # A file that has only just changed is read in every run.
    return bundle


def query(flowbench, sql):
    with sqlite3.connect(flowbench.home / "runs" / "history.db") as history:
        return [row[0] for row in history.execute(sql)]


def stored_files(flowbench):
    return query(flowbench, "SELECT count(*) FROM files")[0]


def test_unchanged_code_is_stored_once_and_an_edit_is_seen_whatever_its_size_and_time(own_flowbench, tmp_path):
    bundle = large_bundle(tmp_path / "bundle")
    first = own_flowbench.run(bundle, "job")
    once = stored_files(own_flowbench)
    own_flowbench.run(bundle, "job")
    assert stored_files(own_flowbench) == once > FILES
    assert max(query(own_flowbench, "SELECT length(json) FROM records")) < 2 * FILES * 4

    edited = bundle / "data" / "7.txt"
    times = edited.stat()
    edited.write_text("VALUE-0007")
    os.utime(edited, ns=(times.st_atime_ns, times.st_mtime_ns))
    time.sleep(2.1)
    last = own_flowbench.run(bundle, "job")

    assert last["tasks"]["main"]["output"] == "VALUE-0007"
    assert once < stored_files(own_flowbench) < once + FILES / 10
    diff = json.loads(own_flowbench("runs", "diff", first["id"], last["id"], "--json").stdout)
    assert [change["path"] for change in diff["differences"] if change["section"] == "code"] == ["data/7.txt"]

    for run in query(own_flowbench, f"SELECT id FROM runs WHERE id != '{last['id']}'"):
        assert own_flowbench("runs", "remove", run).returncode == 0
    assert stored_files(own_flowbench) == once
    assert own_flowbench("runs", "show", "last", "--files", tmp_path / "kept").returncode == 0
    kept = {file.name: file.read_text() for file in (tmp_path / "kept" / "code" / "data").iterdir()}
    assert kept == {file.name: file.read_text() for file in (bundle / "data").iterdir()}


def test_a_run_does_not_share_code_that_spells_out_its_secret(own_flowbench, tmp_path):
    bundle = large_bundle(tmp_path)
    plain = own_flowbench.run(bundle, "job")
    own_flowbench.run_scenario(bundle, given={"secrets": {"scope": {"key": "value-0300"}}})
    assert own_flowbench("runs", "remove", plain["id"]).returncode == 0

    contents = {zlib.decompress(packed[4:]) for packed in query(own_flowbench, "SELECT content FROM contents")}

    assert b"value-0301" in contents
    assert b"value-0300" not in contents
