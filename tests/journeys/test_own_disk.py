"""A run sees nothing of another run, and cannot harm the user's files."""

import os
import uuid
from pathlib import Path

import pytest
from flowbench_cli import notebook, notebook_task, write_bundle, write_chain, write_files


def test_scratch_folders_are_each_runs_own(flowbench, tmp_path):
    mine = write_files(tmp_path / "mine", {"keep.txt": "mine"})
    name = uuid.uuid4().hex
    code = f"""
        import os, pathlib, subprocess
        assert not os.path.exists("{mine}/keep.txt") and not os.path.exists("{flowbench.home}/runs/history.db")
        dbutils.fs.rm("file:{mine}", True)
        dbutils.fs.rm("file:{tmp_path}/bundle", True)
        for folder in ("/tmp", "/local_disk0", os.path.expanduser("~"), "{Path.home()}"):
            assert not os.path.exists(f"{{folder}}/{name}")
            pathlib.Path(folder, "{name}").write_text(folder)
            assert dbutils.fs.head(f"file:{{folder}}/{name}") == folder
            assert spark.read.text(f"file:{{folder}}/{name}").first()[0] == folder
            assert subprocess.check_output(["cat", f"{{folder}}/{name}"], text=True) == folder
        spark.range(1).write.mode("overwrite").csv("file:{mine}")
    """
    for _ in range(2):
        flowbench.run_notebook(tmp_path / "bundle", code)
    assert os.listdir(mine) == ["keep.txt"]
    assert not Path("/tmp", name).exists()
    assert not (Path.home() / name).exists()


def test_a_read_only_folder_does_not_break_the_next_run(flowbench, tmp_path):
    code = """
        import os
        for root in ("/tmp", "/dbfs", "."):
            os.makedirs(f"{root}/closed/inner")
            open(f"{root}/closed/inner/file", "w").close()
            os.chmod(f"{root}/closed/inner", 0o500)
            os.chmod(f"{root}/closed", 0o500)
    """
    for _ in range(2):
        assert flowbench.run_notebook(tmp_path, code)["notices"] == []


@pytest.mark.parametrize("folder", ["s3://lake/in", "abfss://box@account.dfs.core.windows.net/in"])
def test_a_cached_frame_has_its_own_runs_rows(flowbench, tmp_path, folder):
    code = f"dbutils.jobs.taskValues.set('word', spark.read.csv('{folder}').cache().first()[0])"
    for word in ("one", "two"):
        record = flowbench.run_notebook(tmp_path, code, {"a.csv": word}, {"given": {"files": {f"{folder}/": "a.csv"}}})
        assert record["tasks"]["main"]["values"]["word"] == word


def test_sparks_own_threads_find_the_runs_buckets(flowbench, tmp_path):
    code = """
        spark.range(40).selectExpr("id", "id as part").write.partitionBy("part").parquet("s3://out/parts")
        assert spark.read.parquet("s3://out/parts").count() == 40
        stream = spark.readStream.schema("id long, part long").parquet("s3://out/parts").groupBy().count()
        writer = stream.writeStream.outputMode("complete").option("checkpointLocation", "s3://out/checkpoint")
        writer.trigger(availableNow=True).toTable("main.default.counted").awaitTermination()
        assert rows("select * from main.default.counted") == [(40,)]
    """
    assert flowbench.run_notebook(tmp_path, code)["assumed"] == ["s3://out"]


def test_strict_supplies_only_the_given_buckets_and_volumes(flowbench, tmp_path):
    code = """
        spark.range(1).write.parquet("s3://out/a")
        spark.range(1).write.parquet("/Volumes/main/raw/out/a")
        with fails("s3://uot"):
            spark.range(1).write.parquet("s3://uot/a")
    """
    given = {"buckets": ["s3://out"], "volumes": ["main.raw.out"]}
    assert flowbench.run_notebook(tmp_path, code, scenario={"strict": True, "given": given})["assumed"] == []


def test_tasks_that_create_one_table_do_not_race(flowbench, tmp_path):
    code = """
        spark.sql("CREATE TABLE IF NOT EXISTS main.s.log (n int)")
        spark.sql("INSERT INTO main.s.log VALUES (1)")
    """
    loop = {"inputs": str(list(range(6))), "concurrency": 6, "task": notebook_task("body")}
    write_bundle(
        tmp_path, {"job": {"tasks": [{"task_key": "all", "for_each_task": loop}]}}, {"body.py": notebook(code)}
    )
    assert flowbench.run(tmp_path, "job")["tables"]["main.s.log"]["count"] == 6


@pytest.mark.parametrize(
    ("write", "status"),
    [
        ("spark.range(2).write.format('delta').mode('append').save('/Volumes/main/s/v/t')", 1),
        ("spark.range(2).write.format('delta').mode('overwrite').save('/Volumes/main/s/v/t')", 0),
        ("spark.range(2).write.mode('append').parquet('s3://out/t')", 1),
        ("spark.range(2).write.mode('overwrite').csv('s3://out/t')", 0),
        ("open('/dbfs/log.txt', 'a').write('x')", 1),
        ("open('/dbfs/log.txt', 'w').write('x')", 0),
    ],
)
def test_twice_compares_what_was_written_by_path(flowbench, tmp_path, write, status):
    result = flowbench("run", "chain", "--twice", cwd=write_chain(tmp_path, write=write))
    assert result.returncode == status, result.stdout
    assert ("not_passed" in flowbench("runs", "list", "--limit", 1, "--json").stdout) == bool(status)
