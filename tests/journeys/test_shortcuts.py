"""The engine's shortcuts change no result, and its settings follow the size of the data."""

import os

import pytest
from flowbench_cli import ROOT

ANY_SETTING = {"accept": ["restricted-setting"]}

LAYOUTS = {
    "partitions and deletion vectors": "PARTITIONED BY (kind, day) TBLPROPERTIES (delta.enableDeletionVectors = true, "
    "delta.enableChangeDataFeed = true, delta.checkpointInterval = 5)",
    "column mapping": "PARTITIONED BY (day) TBLPROPERTIES (delta.columnMapping.mode = 'name')",
    "clustering": "CLUSTER BY (id) TBLPROPERTIES (delta.enableChangeDataFeed = true, delta.checkpointInterval = 3)",
}
SEEDS = os.environ.get("FLOWBENCH_TEST_SEEDS", "1").split()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_random_history_is_the_same_with_and_without_shortcuts(flowbench, tmp_path, layout, seed):
    code = f"""
        import pathlib, shutil
        from pyspark import TaskContext
        from random_history import History, summary

        def stages_so_far():
            return spark.range(1).select(udf(lambda: TaskContext.get().stageId(), "int")()).first()[0]

        seen, stages = {{}}, {{}}
        for way in ("true", "false"):
            spark.conf.set("spark.flowbench.shortcuts", way)
            before = stages_so_far()
            seen[way] = History(spark, f"/Volumes/main/a/b/{{way}}", {seed + layout!r}, {LAYOUTS[layout]!r}).write()
            stages[way] = stages_so_far() - before
        for quick, ordinary in zip(seen["true"], seen["false"], strict=True):
            assert quick == ordinary, (quick, ordinary)
        assert sum(isinstance(result, list) and len(result) > 1 for _, result in seen["true"]) >= 6, seen["true"]
        assert all(isinstance(result, list) for query, result in seen["true"] if query.startswith("SELECT *"))
        assert stages["true"] < stages["false"] * 0.75, stages

        # Delta's own code reads the same from the newest checkpoint that the shortcuts wrote.
        log = pathlib.Path(shutil.copytree("/Volumes/main/a/b/true", "/Volumes/main/a/b/copy"), "_delta_log")
        newest = max(log.glob("*.checkpoint.parquet")).name[:20]
        for file in log.glob("0*"):
            if file.suffix == ".crc" or file.name < newest:
                file.unlink()
        ordinary = summary(spark, "/Volumes/main/a/b/copy")
        spark.conf.set("spark.flowbench.shortcuts", "true")
        assert summary(spark, "/Volumes/main/a/b/true") == ordinary
        # Without its first commits, a log is left to Delta.
        shutil.copytree("/Volumes/main/a/b/copy", "/Volumes/main/a/b/pruned")
        assert summary(spark, "/Volumes/main/a/b/pruned") == ordinary
    """
    helper = (ROOT / "tests/support/random_history.py").read_text()
    flowbench.run_notebook(tmp_path, code, files={"random_history.py": helper}, scenario=ANY_SETTING)


def test_a_commit_that_conflicts_with_a_running_one_fails_it_either_way(flowbench, tmp_path):
    code = """
        import os, threading, time

        def wait_for(name):
            while not os.path.exists(name):
                time.sleep(0.02)

        for way in ("true", "false"):
            spark.conf.set("spark.flowbench.shortcuts", way)
            marks = f"/Volumes/main/a/b/{way}"
            os.makedirs(marks)
            spark.sql(f"CREATE TABLE main.a.t_{way} PARTITIONED BY (part) AS SELECT id, id % 2 AS part FROM range(4)")

            def held(value, marks=marks):
                open(f"{marks}/started", "w").close()
                wait_for(f"{marks}/committed")
                return value + 10

            def interfere(way=way, marks=marks):
                wait_for(f"{marks}/started")
                spark.sql(f"DELETE FROM main.a.t_{way} WHERE part = 0")
                open(f"{marks}/committed", "w").close()

            spark.udf.register(f"held_{way}", held, "long")
            threading.Thread(target=interfere).start()
            with fails("DELTA_CONCURRENT_DELETE_READ"):
                spark.sql(f"UPDATE main.a.t_{way} SET id = held_{way}(id) WHERE part = 0")
            assert rows(f"SELECT id FROM main.a.t_{way} ORDER BY id") == [(1,), (3,)]
    """
    flowbench.run_notebook(tmp_path, code, scenario=ANY_SETTING)


def test_code_that_relies_on_one_partition_gives_itself_away(flowbench, tmp_path):
    code = """
        from pyspark.sql.functions import monotonically_increasing_id
        typed = spark.createDataFrame([(n,) for n in range(10)], "id long")
        typed.write.saveAsTable("main.a.typed")
        for frame in (spark.range(10), typed, spark.table("main.a.typed"), typed.groupBy("id").count()):
            ids = [row.number for row in frame.withColumn("number", monotonically_increasing_id()).collect()]
            assert len(set(ids)) == 10 and max(ids) > 10, ids
        joined = typed.coalesce(1).select(monotonically_increasing_id())
        assert [row[0] for row in joined.collect()] == list(range(10))
        assert [row.id for row in typed.distinct().collect()] != list(range(10))
    """
    flowbench.run_notebook(tmp_path, code)


@pytest.mark.parametrize("source", ["spark.range(300_000)", "spark.table('main.a.large')"])
def test_much_data_changes_the_settings_that_a_task_has_not_made_itself(flowbench, tmp_path, source):
    code = f"""
        def settings():
            return [spark.conf.get(f"spark.sql.{{name}}") for name in ("codegen.wholeStage", "adaptive.enabled")]
        spark.conf.set("spark.sql.adaptive.enabled", "false")
        assert spark.table("main.a.small").count() == 1000
        assert settings() == ["false", "false"]
        assert {source}.selectExpr("id % 7").distinct().count() == 7
        assert settings() == ["true", "false"]
    """
    sizes = {"small": 1000, "large": 300_000}
    sql = [f"CREATE TABLE main.a.{name} AS SELECT id % 7 AS id FROM range({size})" for name, size in sizes.items()]
    flowbench.run_notebook(tmp_path, code, scenario={"given": {"sql": sql}, **ANY_SETTING})


def test_a_large_table_gives_the_right_answers_from_files_that_were_written_as_small_data(flowbench, tmp_path):
    code = """
        import glob
        spark.sql("CREATE TABLE delta.`/Volumes/main/a/b/t` AS VALUES (-5L), (1000000L) AS small(id)")
        spark.sql("INSERT INTO delta.`/Volumes/main/a/b/t` FROM range(300000) SELECT id")
        small, large = (open(name).read() for name in sorted(glob.glob("/Volumes/main/a/b/t/_delta_log/*.json")))
        assert "numRecords" in small and "minValues" not in small and "minValues" in large
        assert rows("SELECT min(id), max(id), count(*) FROM delta.`/Volumes/main/a/b/t`") == [(-5, 1000000, 300002)]
        assert rows("SELECT id FROM delta.`/Volumes/main/a/b/t` WHERE id < 0") == [(-5,)]
    """
    flowbench.run_notebook(tmp_path, code)
