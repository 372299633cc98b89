"""Runs with less and less room. The argument is the root of a small disk of its own."""

import json
import os
import sys
from pathlib import Path

from flowbench_cli import Flowbench, notebook, notebook_task, wait_until, write_bundle
from processes import processes_of

WRITE = """
    with open("/Volumes/main/s/v/file", "wb") as file:
        file.write(bytes(60_000))
    dbutils.notebook.exit(len(open("/Volumes/main/s/v/file", "rb").read()))
"""
TABLE = "spark.range(5).write.saveAsTable('main.s.t'); dbutils.notebook.exit(spark.table('main.s.t').count())"
SCENARIO = "# Mine.\njob: file\nexpect: {tasks: {write: {output: '1'}}}\n"


def main(disk):
    (disk / "tmp").mkdir()
    flowbench = Flowbench(disk / "home", TMPDIR=str(disk / "tmp"))
    jobs = {"file": {"tasks": [notebook_task("write")]}, "table": {"tasks": [notebook_task("table")]}}
    files = {"write.py": notebook(WRITE), "table.py": notebook(TABLE), "s.flowbench.yml": SCENARIO}
    bundle = write_bundle(disk / "bundle", jobs, files)
    filler = disk / "filler"

    def leave(kilobytes):
        filler.unlink(missing_ok=True)
        room = os.statvfs(disk)
        filler.write_bytes(bytes(room.f_bavail * room.f_frsize - kilobytes * 1024))

    def attempt(job, output):
        result = flowbench("run", job, "--json", cwd=bundle)
        record = json.loads(result.stdout or "{}")
        print(job, result.returncode, record.get("warnings"), result.stderr[-300:], flush=True)
        assert result.returncode in (0, 1, 3)
        assert record or result.stderr
        if result.returncode == 0:
            assert [task["output"] for task in record["tasks"].values()] == [output]
        if result.returncode in (0, 1) and not any("was not kept" in warning for warning in record["warnings"]):
            finished.add(record["id"])
        return result.returncode

    try:
        finished = set()
        assert (attempt("file", "60000"), attempt("table", "5")) == (0, 0)
        for kilobytes in (400, 200, 120, 80, 40, 16, 4, 0):
            for job, output in (("file", "60000"), ("table", "5")):
                leave(kilobytes)
                status = attempt(job, output)
                assert status != 0 or kilobytes > 0
        leave(0)
        assert flowbench("test", "s.flowbench.yml", "--update", cwd=bundle).returncode != 0
        assert (bundle / "s.flowbench.yml").read_text() == SCENARIO
        assert flowbench("stop").returncode == 0
        leave(0)
        assert attempt("file", "60000") == 3

        filler.unlink()
        assert (attempt("file", "60000"), attempt("table", "5")) == (0, 0)
        for run in finished:
            assert flowbench("runs", "show", run).returncode == 0
    finally:
        filler.unlink(missing_ok=True)
        flowbench("stop")
    wait_until(lambda: not processes_of(flowbench.home), 30)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
