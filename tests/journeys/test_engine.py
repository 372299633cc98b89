"""What jobs do with Spark and Delta. The notebooks assert; a failed assertion fails the run."""

import json
import os
import signal
import socket
from pathlib import Path

import grpc
import pytest
from flowbench_cli import is_running, notebook, notebook_task, wait_until, write_bundle, write_chain
from processes import engines_of
from pyspark.sql.connect import proto

FEATURES = {
    "writes": """
        frame = spark.range(3)
        for mode, count in [("error", 3), ("append", 6), ("ignore", 6), ("overwrite", 3)]:
            frame.write.mode(mode).saveAsTable("shop.sales.t")
            assert spark.table("SHOP.Sales.T").count() == count
        frame.writeTo("shop.sales.t").append()
        frame.write.insertInto("shop.sales.t")
        frame.writeTo("shop.sales.other").createOrReplace()
        frame.checkpoint().write.clusterBy("id").saveAsTable("clustered")
        assert spark.sql("describe detail clustered").first().clusteringColumns == ["id"]
        assert rows("select count(*) from shop.sales.t") == [(9,)]
        assert spark.catalog.tableExists("shop.sales.t") and not spark.catalog.tableExists("shop.sales.gone")
        assert sorted(table.name for table in spark.catalog.listTables("shop.sales")) == ["other", "t"]
    """,
    "delta_sql": """
        spark.sql("create or replace table a.b.t (id bigint generated always as identity, n int) cluster by (n)")
        spark.sql("insert into a.b.t (n) values (1), (2), (3)")
        spark.sql("update a.b.t set n = 20 where n = 2")
        spark.sql("delete from a.b.t where n = 3")
        spark.sql("optimize a.b.t")
        spark.sql("vacuum a.b.t")
        assert rows("select n from a.b.t order by n") == [(1,), (20,)]
        assert rows("select count(*) from a.b.t version as of 1") == [(3,)]
        spark.sql("restore a.b.t to version as of 1")
        assert rows("describe history a.b.t")[0][4] == "RESTORE"
        spark.sql("alter table a.b.t rename to a.b.u")
        spark.sql("alter table a.b.u add column note string")
        spark.sql("truncate table a.b.u")
        assert rows("select count(note) from a.b.u") == [(0,)]
        spark.sql("drop table a.b.u")
        assert rows("show tables in a.b") == []
    """,
    "delta_table": """
        from delta.tables import DeltaTable
        spark.sql("use catalog shop")
        spark.sql("use schema sales")
        spark.sql("create table t tblproperties (delta.enableChangeDataFeed = true) as select 1L as id")
        for number, name in enumerate(["t", "sales.t", "shop.sales.t"], 2):
            source = spark.range(number, number + 1).alias("s")
            DeltaTable.forName(spark, name).alias("t").merge(source, "s.id = t.id").whenNotMatchedInsertAll().execute()
        assert rows("select sum(id) from shop.sales.t") == [(10,)]
        assert rows("select count(*) from table_changes('shop.sales.t', 1)") == [(3,)]
        for name in ["built", "other.place.built"]:
            table = DeltaTable.createIfNotExists(spark).tableName(name).addColumn("id", "int").execute()
            assert table.toDF().columns == spark.table(name).columns == ["id"]
    """,
    "names": """
        assert rows("select current_catalog(), current_schema()") == [("main", "default")]
        spark.catalog.setCurrentCatalog("other")
        spark.catalog.setCurrentDatabase("place")
        assert rows("select current_catalog(), current_schema()") == [("other", "place")]
        spark.sql("create catalog if not exists `my-shop`")
        spark.sql("create schema identifier(:name)", {"name": "`my-shop`.sales"})
        spark.sql("use `my-shop`.sales")
        spark.sql("create table t as select 1 as n")
        spark.sql("create or replace view v as select n + 1 as n from t")
        spark.range(5).createOrReplaceTempView("passing")
        spark.sql("use catalog main")
        assert rows("select n from `my-shop`.sales.v") == [(2,)] and spark.table("passing").count() == 5
        assert rows("show schemas in `my-shop`") == [("default",), ("sales",)]
        assert "flowbench_" not in str(rows("describe extended `my-shop`.sales.t"))
        spark.sql("drop view `my-shop`.sales.v")
        spark.sql("drop schema `my-shop`.sales cascade")
        assert not spark.catalog.tableExists("`my-shop`.sales.t")
    """,
    "arguments": r"""
        for text in ["it's", "a\\", "'; drop table t; --", "${spark.app.name}", ":text", "é\n✓"]:
            assert spark.sql("select :text", {"text": text}).first()[0] == text
    """,
    "streams": """
        import os
        volume = "/Volumes/main/raw/landing"
        os.mkdir(f"{volume}/in")
        def batch(frame, number):
            frame.write.mode("append").saveAsTable("main.raw.copied")
        for number in (1, 2):
            open(f"{volume}/in/{number}.json", "w").write('{"n": %d}' % number)
            files = spark.readStream.schema("n int").json(f"{volume}/in").writeStream.trigger(availableNow=True)
            files.option("checkpointLocation", f"{volume}/a").toTable("main.raw.events").awaitTermination()
        table = spark.readStream.table("main.raw.events").writeStream.trigger(availableNow=True)
        table.option("checkpointLocation", f"{volume}/b").foreachBatch(batch).start().awaitTermination()
        assert rows("select n from main.raw.copied order by n") == [(1,), (2,)]
    """,
    "paths": """
        spark.range(2).write.save("/Volumes/main/raw/files/delta")
        assert rows("select count(*) from delta.`/Volumes/main/raw/files/delta`") == [(2,)]
        spark.range(1).coalesce(1).write.csv("dbfs:/tmp/out")
        import glob
        assert [open(name).read() for name in glob.glob("/dbfs/tmp/out/*.csv")] == ["0\\n"]
        import os
        for path in ("file:" + os.path.abspath("databricks.yml"), glob.glob("/dbfs/tmp/out/*.csv")[0][5:]):
            assert spark.read.text(path).count() == 1
    """,
}


@pytest.mark.parametrize("feature", FEATURES)
def test_feature(flowbench, tmp_path, feature):
    flowbench.run_notebook(tmp_path, FEATURES[feature])


def test_a_catalog_works_in_a_task_that_has_not_named_it_yet(flowbench, tmp_path):
    first_uses = [
        "spark.catalog.tableExists(name)",
        "spark.catalog.getTable(name).name == 't'",
        "spark.catalog.listColumns(name)[0].name == 'id'",
        "spark.read.option('versionAsOf', 0).table(name).count() == 2",
        "spark.readStream.table(name).columns == ['id']",
        "spark.sql(f'describe history {name}').count() == 1",
        "spark.sql(f'optimize {name}').count() == 1",
        "DeltaTable.forName(spark, name).toDF().count() == 2",
        "spark.range(1).write.mode('append').saveAsTable(name) or spark.table(name).count() == 3",
        "spark.range(1).writeTo(name).append() or spark.table(name).count() == 4",
    ]
    start = "from delta.tables import DeltaTable\nname = 'prod.sales.t'\n"
    uses = {f"use{number}": f"{start}assert {use}" for number, use in enumerate(first_uses)}
    bundle = write_chain(tmp_path, write=f"{start}spark.range(2).write.saveAsTable(name)", **uses)

    assert flowbench.run(bundle, "chain")["tables"]["prod.sales.t"]["count"] == 4


def test_a_schema_may_be_named_like_those_of_the_engine(flowbench, tmp_path):
    code = """
        spark.sql("create table other.flowbench_me_2026_1227.t as select 1 as n")
        with fails("flowbench_me_2026_1227"): spark.table("other.flowbench_me_2026_1227.absent").count()
    """

    assert list(flowbench.run_notebook(tmp_path, code)["tables"]) == ["other.flowbench_me_2026_1227.t"]


def test_the_record_lists_tables_and_assumptions_after_a_failure(flowbench, tmp_path):
    write = """
        spark.sql("create schema main.made")
        spark.sql("create volume main.made.files")
        spark.sql("create table main.made.empty (day date, tags array<string>)")
        spark.range(5).write.saveAsTable("prod.sales.orders")
        spark.sql("delete from prod.sales.orders where id = 0")
    """
    record = flowbench.run(
        write_chain(tmp_path, write=write, read='\n\nspark.sql("from prod.sales.gone")'), "chain", status=1
    )

    assert record["tables"] == {
        "main.made.empty": {"count": 0, "columns": {"day": "date", "tags": "array<string>"}},
        "prod.sales.orders": {"count": 4, "columns": {"id": "bigint"}},
    }
    assert record["assumed"] == ["prod", "prod.sales"]
    error = record["tasks"]["read"]["error"]
    assert (error["type"], error["file"], error["line"]) == ("AnalysisException", "read.py", 2)
    assert record["tasks"]["read"]["logs"] == ""
    assert "`prod`.`sales`.`gone`" in error["message"]
    assert "flowbench_" not in json.dumps(record["tasks"]["read"]).replace("flowbench_runtime", "")


def test_a_failed_write_tells_its_cause(flowbench, tmp_path):
    code = """
        open("n.csv", "w").write("many")
        spark.read.csv(f"{__import__('os').getcwd()}/n.csv", "n int", mode="FAILFAST").write.saveAsTable("t")
    """
    message = flowbench.run(write_chain(tmp_path, main=code), "chain", status=1)["tasks"]["main"]["error"]["message"]

    assert 'For input string: "many"' in message
    assert "\tat " not in message


def test_a_sql_file_gives_its_last_result_as_text(flowbench, tmp_path):
    task = {"task_key": "q", "sql_task": {"warehouse_id": "w", "file": {"path": "q.sql"}, "parameters": {"n": "1001"}}}
    query = "select 0;\nselect id, null as gap, '' as blank, 1.50 as price from range(int(:n)) order by id;"
    record = flowbench.run(write_bundle(tmp_path, {"job": {"tasks": [task]}}, {"q.sql": query}), "job")

    sql = record["tasks"]["q"]["sql"]
    assert (sql["types"], len(sql["rows"]), sql["truncated"]) == (["bigint", "null", "string", "decimal"], 1000, True)
    assert sql["rows"][1] == {"id": "1", "gap": None, "blank": "", "price": "1.50"}


def hanging_udf(tmp_path, meeting_place, **settings):
    """A bundle whose UDF notes its own process and the engine's, then hangs."""
    code = f"""
        def hang(_):
            import os, pathlib, time
            pathlib.Path("{meeting_place}/ids").write_text(str(os.getpid()))
            time.sleep(900)
        spark.range(1).select(udf(hang)("id")).collect()
    """
    jobs = {"hang": {"tasks": [notebook_task("hang", **settings)]}, "count": {"tasks": [notebook_task("count")]}}
    files = {"hang.py": notebook(code), "count.py": notebook("dbutils.notebook.exit(spark.range(7).count())")}
    return write_bundle(tmp_path / "bundle", jobs, files)


def worker_and_engine(flowbench, meeting_place):
    ids = meeting_place / "ids"
    return int(wait_until(lambda: ids.exists() and ids.read_text())), engines_of(flowbench.home)[0].id


def test_cancelling_ends_a_udf_and_spares_the_engine(flowbench, tmp_path, meeting_place):
    bundle = hanging_udf(tmp_path, meeting_place)
    command = flowbench.start("run", "hang", cwd=bundle)
    worker, engine = worker_and_engine(flowbench, meeting_place)
    command.send_signal(signal.SIGINT)
    command.communicate(timeout=120)

    wait_until(lambda: not is_running(worker), 60)
    assert flowbench.run(bundle, "count")["tasks"]["count"]["output"] == "7"
    assert is_running(engine)


def test_a_lost_engine_is_no_pass_and_comes_back(own_flowbench, tmp_path, meeting_place):
    bundle = hanging_udf(tmp_path, meeting_place)
    command = own_flowbench.start("run", "hang", cwd=bundle)
    worker, engine = worker_and_engine(own_flowbench, meeting_place)
    os.kill(engine, signal.SIGKILL)

    assert "Spark has stopped" in command.communicate(timeout=120)[0]
    assert command.returncode == 3
    wait_until(lambda: not is_running(worker), 60)
    assert own_flowbench.run(bundle, "count")["passed"]


def listening_addresses(process_id):
    sockets = {os.readlink(link) for link in Path(f"/proc/{process_id}/fd").iterdir() if link.exists()}
    for table in ("tcp", "tcp6"):
        for line in Path(f"/proc/{process_id}/net/{table}").read_text().splitlines()[1:]:
            fields = line.split()
            if fields[3] == "0A" and f"socket:[{fields[9]}]" in sockets:
                yield bytes.fromhex(fields[1].partition(":")[0])[::-1]


def test_the_engine_is_on_loopback_needs_its_token_and_ends_with_the_workspace(own_flowbench, tmp_path):
    code = """
        dbutils.jobs.taskValues.set("address", spark.client._builder.endpoint)
    """
    values = own_flowbench.run(write_chain(tmp_path, ask=code), "chain")["tasks"]["ask"]["values"]
    (engine,) = engines_of(own_flowbench.home)

    assert set(listening_addresses(engine.id)) == {socket.inet_aton("127.0.0.1")}
    with grpc.insecure_channel(values["address"]) as channel, pytest.raises(grpc.RpcError) as refusal:
        proto.base_pb2_grpc.SparkConnectServiceStub(channel).Config(proto.ConfigRequest())
    assert refusal.value.code() == grpc.StatusCode.UNAUTHENTICATED
    own_flowbench("stop")
    wait_until(lambda: not is_running(engine.id), 60)
