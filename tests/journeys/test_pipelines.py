"""Pipelines: their sources, their graph, and what an update writes and tells."""

import json

import pytest
from flowbench_cli import cells, notebook, notebook_task, pipeline_task, values_of, write_pipeline

NUMBERS = {"main.raw.numbers": {"schema": "n int", "rows": [{"n": 1}, {"n": 2}, {"n": 3}, {"n": None}]}}
MORE_NUMBERS = {"sql": ["INSERT INTO main.raw.numbers VALUES (4)"]}


def update_of(record, task="update"):
    return record["tasks"][task]["pipeline"]


def field_of(record, field, task="update"):
    return {name: dataset[field] for name, dataset in update_of(record, task)["datasets"].items()}


def test_sql_finds_the_datasets_that_a_query_reads(flowbench, tmp_path):
    sql = """
        CREATE MATERIALIZED VIEW joined AS
        WITH base AS (SELECT * FROM base WHERE n > 1), other(n) AS (SELECT n FROM LIVE.odd)
        SELECT base.n, extract(YEAR FROM b.day) AS year, (SELECT max(n) FROM main.p.base) AS most
        FROM base, (other o JOIN `Base` b USING (n)) LATERAL VIEW explode(array(1)) AS odd
        WHERE base.n = o.n AND base.n IS DISTINCT FROM 0 AND EXISTS (SELECT 1 FROM elsewhere.far);
        CREATE TEMPORARY VIEW odd AS SELECT LIVE.hidden.n FROM LIVE.hidden WHERE n % 2 = 1;
        CREATE PRIVATE MATERIALIZED VIEW hidden AS TABLE base;
        SET limit.of.base = 10;
        CREATE LIVE TABLE base (n COMMENT 'a number', day) AS
        SELECT n, DATE '2026-01-02' FROM main.raw.numbers WHERE n < ${limit.of.base};
        CREATE VIEW shown AS SELECT count(*) AS `a count` FROM base;
        USE SCHEMA elsewhere;
        CREATE MATERIALIZED VIEW far AS SELECT * FROM p.shown;
    """
    bundle = write_pipeline(tmp_path, {"all.sql": sql}, schema=None, target="p")
    queries = {"joined": "TABLE main.p.joined", "far": "TABLE main.elsewhere.far", "view": "TABLE main.p.shown"}
    record = flowbench.run_scenario(bundle, given={"tables": NUMBERS}, queries=queries)

    assert record["queries"]["joined"] == [{"n": "3", "year": "2026", "most": "3"}]
    assert record["queries"]["far"] == record["queries"]["view"] == [{"a count": "3"}]
    assert sorted(record["tables"]) == ["main.elsewhere.far", "main.p.base", "main.p.joined", "main.raw.numbers"]
    assert field_of(record, "rows") == {"base": 3, "hidden": 3, "far": 1, "joined": 1}
    assert record["tasks"]["update"]["writes"] == ["main.elsewhere.far", "main.p.base", "main.p.joined"]
    assert "error" not in record["tasks"]["update"]


def test_python_sources_have_their_own_globals_and_ignore_magic_cells(flowbench, tmp_path):
    first = cells(
        """
        from dlt import *
        from helpers.doubling import doubled
        NAME = "first"
        @table(schema="n int COMMENT 'x', twice bigint, next int GENERATED ALWAYS AS (n + 1), name string",
               partition_cols=["name"], spark_conf={"spark.sql.session.timeZone": "Asia/Tokyo"})
        def first():
            assert spark.conf.get("spark.sql.session.timeZone") == "Asia/Tokyo"
            return spark.sql(f"SELECT n, '{NAME}' AS name FROM main.raw.numbers").withColumn("twice", doubled("n"))
        """,
        "%sql\nCREATE MATERIALIZED VIEW ignored AS SELECT 1",
    )
    second = """
        import dlt
        NAME = "second"
        for n in (1, 2):
            @dlt.table(name=f"part_{n}", cluster_by=["n"])
            def part(n=n):
                assert spark.conf.get("spark.sql.session.timeZone") == "UTC"
                return spark.sql("SELECT *, int('x') AS lenient FROM first WHERE n = :n", {"n": n})
    """
    helper = """
        import dlt
        from pyspark.sql.functions import udf
        from pyspark.sql.types import IntegerType
        def double(n): return n and n * 2
        doubled = udf(double, IntegerType())
    """
    jupyter = {"cells": [{"cell_type": "code", "source": ["CREATE LIVE TABLE third AS SELECT * FROM LIVE.part_2"]}]}
    jupyter |= {"metadata": {"language_info": {"name": "sql"}}, "nbformat": 4}
    sources = {"a.py": notebook(first), "b.py": second, "c.ipynb": json.dumps(jupyter), "notes.md": "Not code."}
    bundle = write_pipeline(tmp_path, sources, files={"lib/helpers/doubling.py": helper}, root_path="lib")
    record = flowbench.run_scenario(bundle, given={"tables": NUMBERS}, queries={"third": "TABLE main.p.third"})

    assert record["queries"]["third"] == [{"n": "2", "twice": "4", "next": "3", "name": "first", "lenient": None}]
    assert sorted(field_of(record, "rows")) == ["first", "part_1", "part_2", "third"]
    assert any("ignored the %sql cell of a.py" in warning for warning in record["warnings"])


def test_expectations_count_every_row_of_views_streams_and_failed_flows(flowbench, tmp_path):
    source = """
        from pyspark import pipelines as dp
        @dp.expect_all_or_drop({"known": "n IS NOT NULL"})
        @dp.temporary_view
        def known(): return spark.readStream.table("main.raw.numbers")
        dp.create_streaming_table("small", expect_all={"odd": "n % 2 = 1"}, expect_all_or_fail={"small": "n < 4"})
        @dp.append_flow(target="small")
        def fill(): return spark.readStream.table("known")
        @dp.table
        @dp.expect("positive", "n > 0")
        def literal(): return spark.createDataFrame([(1,), (-1,), (None,)], "n int")
    """
    bundle = write_pipeline(tmp_path, {"a.py": source})
    second = {"given": {"sql": ["INSERT INTO main.raw.numbers VALUES (0), (7), (8)"]}, "expect": {"result": "FAILED"}}
    record = flowbench.run_scenario(bundle, given={"tables": NUMBERS}, then=[second])
    failed = record["then"][0]

    assert field_of(record, "expectations") == {
        "known": {"known": {"passed": 3, "failed": 1}},
        "small": {"odd": {"passed": 2, "failed": 1}, "small": {"passed": 3, "failed": 0}},
        "literal": {"positive": {"passed": 1, "failed": 2}},
    }
    assert field_of(failed, "expectations")["small"]["small"] == {"passed": 1, "failed": 2}
    assert (field_of(failed, "rows")["small"], failed["tables"]["main.p.small"]["count"]) == (0, 3)
    assert failed["tasks"]["update"]["error"]["message"].endswith('has FAILED. A row violates small: {"n":7}')


def test_a_failed_flow_skips_only_what_depends_on_it(flowbench, tmp_path):
    sql = """
        CREATE MATERIALIZED VIEW fine AS SELECT 1 AS n;
        CREATE MATERIALIZED VIEW broken AS SELECT raise_error('no luck') IS NULL AS n FROM fine;
        CREATE TEMPORARY VIEW between AS SELECT * FROM broken;
        CREATE MATERIALIZED VIEW below AS SELECT * FROM between;
        CREATE MATERIALIZED VIEW beside AS SELECT * FROM fine;
    """
    record = flowbench.run_scenario(write_pipeline(tmp_path, {"a.sql": sql}), status=1)
    error = record["tasks"]["update"]["error"]

    assert field_of(record, "state") == {
        "fine": "COMPLETED",
        "broken": "FAILED",
        "below": "SKIPPED",
        "beside": "COMPLETED",
    }
    assert sorted(record["tables"]) == ["main.p.beside", "main.p.fine"]
    assert (error["file"], error["line"]) == ("src/a.sql", 2)
    assert "main.p.broken" in error["message"]
    assert "no luck" in error["message"]


VIEW = "CREATE MATERIALIZED VIEW"
FAULTS = {
    "cycle": (f"{VIEW} a AS FROM b;\n{VIEW} b AS FROM a", "main.p.a -> main.p.b -> main.p.a", 3),
    "missing source": (f"{VIEW} a AS FROM main.raw.absent", "`main`.`raw`.`absent` cannot be found", 2),
    "defined twice": (f"{VIEW} sound AS SELECT 2", "defined twice, first at a.sql:1", 2),
    "no target": ("CREATE FLOW f AS INSERT INTO nowhere BY NAME FROM STREAM sound", "'nowhere', which is not", 2),
    "no flow": ("CREATE STREAMING TABLE idle", "No query or flow writes to 'main.p.idle'", 2),
    "no stream": ("CREATE STREAMING TABLE a AS FROM sound", "must read a stream", 2),
    "a stream": (f"{VIEW} a AS FROM STREAM sound", "must not read a stream", 2),
    "no definition": ("DROP TABLE sound", "'DROP TABLE sound' has no place in a pipeline", 2),
    "bad expectation": (f"{VIEW} a (CONSTRAINT c EXPECT (absent > 0)) AS FROM sound", "`absent`", 2),
    "bad action": (f"{VIEW} a (CONSTRAINT c EXPECT (n > 0) ON VIOLATION DROP) AS FROM sound", "DROP ROW", 2),
    "another's table": (f"{VIEW} raw.numbers AS FROM sound", "this pipeline does not manage it", 2),
    "only on Databricks": ("CREATE STREAMING TABLE a AS FROM STREAM read_kinesis()", "read_kinesis locally", 2),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_graph_fails_before_anything_is_written(flowbench, tmp_path, fault):
    sql, cause, line = FAULTS[fault]
    bundle = write_pipeline(tmp_path, {"a.sql": f"{VIEW} sound AS SELECT 1 AS n;\n{sql}"})
    record = flowbench.run_scenario(bundle, status=1, given={"sql": ["CREATE TABLE main.raw.numbers (n int)"]})
    error = record["tasks"]["update"]["error"]

    assert cause in error["message"]
    assert (error["file"], error["line"]) == ("src/a.sql", line)
    assert (update_of(record)["state"], list(record["tables"])) == ("FAILED", ["main.raw.numbers"])
    assert update_of(record)["events"][-1]["level"] == "ERROR"


def test_each_refresh_option(flowbench, tmp_path):
    sql = """
        CREATE STREAMING TABLE copied;
        CREATE FLOW feed AS INSERT INTO copied BY NAME SELECT * FROM STREAM(main.raw.numbers);
        CREATE FLOW backfill AS INSERT INTO ONCE copied BY NAME SELECT 0 AS n;
        CREATE STREAMING TABLE guarded TBLPROPERTIES (pipelines.reset.allowed = false) AS FROM STREAM main.raw.numbers;
        CREATE STREAMING TABLE counted AS SELECT count(*) AS n FROM STREAM main.raw.numbers;
    """
    steps = [
        {"given": MORE_NUMBERS, "refresh": {"refresh_flow_selection": ["feed"]}},
        {"refresh": {"refresh_selection": ["main.p.guarded"], "full_refresh_selection": ["copied"]}},
        {"refresh": {"reset_checkpoint_selection": ["feed"]}, "queries": {"counted": "TABLE main.p.counted"}},
        {"refresh": {"full_refresh": True}},
        {"refresh": {"refresh_selection": ["copeid"]}, "expect": {"result": "FAILED"}},
    ]
    record = flowbench.run_scenario(write_pipeline(tmp_path, {"a.sql": sql}), given={"tables": NUMBERS}, then=steps)
    *runs, misspelt = [record, *record["then"]]

    assert [field_of(run, "rows")["copied"] for run in runs] == [5, 1, 6, 5, 6]
    assert [run["tables"]["main.p.copied"]["count"] for run in runs] == [5, 6, 6, 11, 6]
    assert [field_of(run, "rows")["guarded"] for run in runs] == [4, 0, 1, 0, 0]
    assert field_of(runs[1], "state")["guarded"] == "EXCLUDED"
    assert runs[3]["queries"]["counted"] == [{"n": "5"}]
    assert [update_of(run)["full_refresh"] for run in runs] == [False] * 4 + [True]
    assert "main.p.copied" in misspelt["tasks"]["update"]["error"]["message"]


def test_validating_writes_nothing_and_says_so(flowbench, tmp_path):
    bundle = write_pipeline(tmp_path, {"a.sql": f"{VIEW} a AS SELECT :n AS n;\n{VIEW} b AS SELECT ${{column}} FROM a"})
    scenario = {"pipeline": "flow", "refresh": {"validate_only": True}, "task_params": {"flow": {"n": "1"}}}
    record = flowbench.run_scenario(bundle, configuration={"column": "n"}, **scenario)
    faulty = flowbench.run_scenario(bundle, status=1, configuration={"column": "absent"}, **scenario)

    assert (record["tables"], update_of(record, "flow")["state"]) == ({}, "COMPLETED")
    assert "only validated" in record["tasks"]["flow"]["stand_in"]
    assert "`absent`" in faulty["tasks"]["flow"]["error"]["message"]


def test_auto_loader_needs_no_schema_location_and_takes_new_columns(flowbench, tmp_path):
    python = """
        import dlt
        @dlt.table
        def loaded():
            return spark.readStream.format("cloudFiles").option("cloudFiles.format", "json").load("/Volumes/main/p/in")
        dlt.create_sink("out", "delta", {"tableName": "main.p.sunk"})
        @dlt.append_flow(target="out")
        def sinking(): return dlt.read_stream("loaded").select("a")
    """
    sql = """CREATE STREAMING LIVE TABLE older AS
        SELECT * FROM cloud_files('/Volumes/main/p/in', 'json', map('cloudFiles.inferColumnTypes', 'true'))"""
    days = {"one/1.json": '{"a": 1}', "two/2.json": '{"a": 2, "b": "new"}'}
    bundle = write_pipeline(tmp_path, {"a.py": python, "b.sql": sql}, files=days)
    second = {
        "given": {"files": {"/Volumes/main/p/in": "two"}},
        "queries": {"q": "SELECT a, b FROM p.loaded ORDER BY a"},
    }
    record = flowbench.run_scenario(bundle, given={"files": {"/Volumes/main/p/in": "one"}}, then=[second])["then"][0]

    assert values_of(record["queries"]["q"]) == ["1 None", "2 new"]
    assert field_of(record, "rows") == {"loaded": 1, "older": 1, "out": 1}
    assert [record["tables"][f"main.p.{name}"]["columns"]["a"] for name in ("older", "sunk")] == ["bigint", "string"]


def test_the_environment_is_installed_for_python_alone(flowbench, tmp_path):
    project = {"pyproject.toml": "[project]\nname = 'rates'\nversion = '1'", "rates.py": "RATE = 3"}
    source = "import dlt, rates\ndlt.table(lambda: spark.range(rates.RATE), name='a')"
    environment = {"dependencies": ["--editable ${workspace.file_path}/lib"]}
    files = {f"lib/{name}": text for name, text in project.items()}
    python = write_pipeline(tmp_path / "python", {"a.py": source}, files=files, environment=environment)
    sql = write_pipeline(tmp_path / "sql", {"a.sql": f"{VIEW} a AS SELECT 1 AS n"}, environment=environment)

    assert field_of(flowbench.run(python, "flow"), "rows", "flow") == {"a": 3}
    assert any("no Python source" in warning for warning in flowbench.run(sql, "job")["warnings"])


def test_a_timeout_cancels_the_update_and_the_next_one_runs(flowbench, tmp_path):
    source = """
        import dlt, os, time
        if not os.path.exists("/dbfs/slept"):
            open("/dbfs/slept", "w").close()
            time.sleep(900)
        @dlt.table
        def late(): return spark.range(2)
    """
    tasks = [pipeline_task("slow") | {"timeout_seconds": 8}, pipeline_task("update", "slow") | {"run_if": "ALL_DONE"}]
    record = flowbench.run_scenario(write_pipeline(tmp_path, {"a.py": source}, tasks), status=1)

    assert (record["tasks"]["slow"]["state"], update_of(record, "slow")["state"]) == ("TIMEDOUT", "CANCELED")
    assert field_of(record, "rows") == {"late": 2}


def test_tasks_side_by_side_take_turns_on_one_copy(flowbench, tmp_path):
    sources = {"a.sql": "CREATE STREAMING TABLE copied AS FROM STREAM main.raw.numbers"}
    bundle = write_pipeline(tmp_path, sources, [pipeline_task("a"), pipeline_task("b")])
    record = flowbench.run_scenario(bundle, given={"tables": NUMBERS})

    assert [update_of(record, key)["datasets"]["copied"]["rows"] for key in "ab"] == [4, 0]


def test_the_sdk_drives_a_pipeline(flowbench, tmp_path):
    code = """
        import time
        from databricks.sdk import WorkspaceClient, errors
        api, pipeline = WorkspaceClient().pipelines, dbutils.widgets.get("pipeline")
        def outcome(update):
            while (state := api.get_update(pipeline, update).update.state.value) not in ("COMPLETED", "CANCELED"):
                assert state != "FAILED"
                time.sleep(0.1)
            return state
        spec = api.get(pipeline).spec
        assert (spec.development, spec.notifications, spec.configuration) == (True, [], {"a": "1", "b": "3"})
        assert [found.pipeline_id for found in api.list_pipelines(filter="name LIKE 'fl%'")] == [pipeline]
        stopped = api.start_update(pipeline).update_id
        try: api.start_update(pipeline)
        except errors.ResourceConflict: api.stop(pipeline)
        assert outcome(stopped) == "CANCELED"
        update = api.start_update(pipeline, full_refresh=True).update_id
        assert outcome(update) == "COMPLETED"
        assert [(u.update_id, u.cause.value) for u in api.list_updates(pipeline).updates][0] == (update, "API_CALL")
        events = [e for e in api.list_pipeline_events(pipeline, max_results=2) if e.origin.update_id == update]
        assert not list(api.list_pipeline_events(pipeline, filter="level in ('WARN', 'ERROR')"))
        assert [event.message.split()[-1] for event in events if event.event_type == "update_progress"][::-1] == [
            "WAITING_FOR_RESOURCES.", "INITIALIZING.", "RESETTING.", "SETTING_UP_TABLES.", "RUNNING.", "COMPLETED."]
        assert spark.table("main.p.a").count() == 1
        api.delete(pipeline)
        assert not spark.catalog.tableExists("main.p.a") and not list(api.list_pipelines())
    """
    task = notebook_task("main")
    task["notebook_task"]["base_parameters"] = {"pipeline": "${resources.pipelines.flow.id}"}
    spec = {"configuration": {"a": "1", "b": "2"}, "notifications": [{"email_recipients": ["team@example.com"]}]}
    sources = {"a.sql": f"{VIEW} a AS SELECT 1 AS n"}
    bundle = write_pipeline(tmp_path, sources, [task], {"main.py": notebook(code)}, **spec)

    assert flowbench.run_scenario(bundle, configuration={"b": "3"})["result"] == "SUCCESS"


def test_what_only_databricks_has_fails_by_name(flowbench, tmp_path):
    ingesting = write_pipeline(tmp_path / "a", {}, libraries=None, ingestion_definition={"connection_name": "crm"})
    foreign = write_pipeline(tmp_path / "b", {}, [{"task_key": "update", "pipeline_task": {"pipeline_id": "1234"}}])
    messages = [
        flowbench.run_scenario(bundle, status=1)["tasks"]["update"]["error"]["message"]
        for bundle in (ingesting, foreign)
    ]

    assert "managed connector" in messages[0]
    assert "Only pipelines of the same bundle" in messages[1]


def test_streams_with_state_options_and_change_feeds(flowbench, tmp_path):
    sql = """
        CREATE STREAMING TABLE stamped (id bigint GENERATED ALWAYS AS IDENTITY, n int, at timestamp, PRIMARY KEY (id))
        AS SELECT n, timestamp_seconds(n * 3600) AS at FROM STREAM main.raw.numbers WHERE n IS NOT NULL;
        CREATE TEMPORARY VIEW live AS SELECT * FROM STREAM(stamped) WITH (skipChangeCommits = true);
        CREATE STREAMING TABLE hourly AS SELECT window.start, count(*) AS n
        FROM STREAM(live) WATERMARK at DELAY OF INTERVAL 1 MINUTE GROUP BY window(at, '1 hour');
        CREATE MATERIALIZED VIEW names AS SELECT 2 AS n, 'two' AS `the name`, NULL AS nothing;
        CREATE STREAMING TABLE named AS
        SELECT stamped.n, names.`the name` AS name FROM STREAM(LIVE.stamped) JOIN main.p.names USING (n);
    """
    python = """
        import dlt
        @dlt.table(temporary=True)
        def changes():
            return spark.readStream.option("readChangeFeed", True).table("stamped")
        @dlt.table
        def kinds(): return dlt.read("changes").selectExpr("_change_type AS kind").distinct()
    """
    bundle = write_pipeline(tmp_path, {"a.sql": sql, "b.py": python}, serverless=False, edition="CORE")
    queries = {"named": "TABLE p.named", "kinds": "TABLE p.kinds"}
    record = flowbench.run_scenario(bundle, given={"tables": NUMBERS}, strict=True, queries=queries)

    assert field_of(record, "rows") == {"stamped": 3, "hourly": 1, "names": 1, "named": 1, "changes": 3, "kinds": 1}
    assert record["queries"] == {"named": [{"n": "2", "name": "two"}], "kinds": [{"kind": "insert"}]}
    assert "main.p.changes" not in record["tables"]


def test_hooks_and_batch_sinks(flowbench, tmp_path):
    source = """
        from pyspark import pipelines as dp
        @dp.on_event_hook
        def tell(event):
            print(event["message"])
            raise ValueError("no pager")
        @dp.foreach_batch_sink
        def by_hand(rows, batch): rows.write.saveAsTable("main.p.handled", mode="append")
        @dp.append_flow(target="by_hand")
        def feed(): return spark.readStream.table("main.raw.numbers")
    """
    record = flowbench.run_scenario(write_pipeline(tmp_path, {"a.py": source}), given={"tables": NUMBERS})

    assert record["tables"]["main.p.handled"]["count"] == field_of(record, "rows")["by_hand"] == 4
    assert "Flow 'main.p.feed' has COMPLETED." in record["tasks"]["update"]["logs"]
    assert any("no pager" in warning for warning in record["warnings"])


def test_an_edition_without_expectations_refuses_them(flowbench, tmp_path):
    sources = {"a.sql": f"{VIEW} a (CONSTRAINT c EXPECT (n > 0)) AS SELECT 1 AS n"}
    bundle = write_pipeline(tmp_path, sources, serverless=False, edition="PRO", catalog=None)

    assert "ADVANCED edition" in flowbench.run(bundle, "job", status=1)["tasks"]["update"]["error"]["message"]


def test_only_a_glob_without_sources_gets_a_notice(flowbench, tmp_path):
    libraries = [{"glob": {"include": "src/**"}}, {"glob": {"include": "notes/**"}}]
    sources = {"one.sql": "CREATE MATERIALIZED VIEW one AS SELECT 1 AS n"}
    bundle = write_pipeline(tmp_path, sources, files={"notes/readme.txt": "Nothing to run."}, libraries=libraries)
    record = flowbench.run_scenario(bundle)

    notices = [notice["message"] for notice in record["notices"] if "matches no" in notice["message"]]
    assert len(notices) == 1
    assert "/notes/**" in notices[0]


def test_a_job_parameter_wins_over_the_tasks_and_the_pipelines(flowbench, tmp_path):
    tasks = [pipeline_task("update", parameters={"a": "task", "b": "task"})]
    source = {"a.sql": "create materialized view m as select :a as a, :b as b, :c as c"}
    write_pipeline(tmp_path, source, tasks, parameters=dict.fromkeys("abc", "pipeline"))
    job = {"parameters": [{"name": "a", "default": "job"}]}
    record = flowbench.run_scenario(tmp_path, patch=job, queries={"m": "from main.p.m"})

    assert record["queries"]["m"] == [{"a": "job", "b": "task", "c": "pipeline"}]


def test_independent_flows_write_side_by_side_and_keep_their_own_names_and_settings(flowbench, tmp_path):
    source = """
        import dlt, os, time
        from pyspark.sql.functions import udf

        def meet(own, other):
            os.makedirs(f"/Volumes/main/a/b/{own}", exist_ok=True)
            deadline = time.time() + 60
            while not os.path.exists(f"/Volumes/main/a/b/{other}") and time.time() < deadline:
                time.sleep(0.02)
            return os.path.exists(f"/Volumes/main/a/b/{other}")

        for own, other in (("left", "right"), ("right", "left")):
            @dlt.table(name=own)
            def side(own=own, other=other):
                spark.sql(f"SELECT '{own}' AS own, '{other}' AS other").createOrReplaceTempView("shared")
                return spark.table("shared").select("own", udf(meet, "boolean")("own", "other").alias("met"))

        @dlt.table(spark_conf={"spark.sql.session.timeZone": "Asia/Tokyo"})
        def tokyo():
            return spark.sql("SELECT current_timezone() AS own, true AS met")

        @dlt.table
        def together():
            return dlt.read("left").union(dlt.read("right")).union(dlt.read("tokyo"))
    """
    bundle = write_pipeline(tmp_path, {"sides.py": source})
    record = flowbench.run_scenario(bundle, queries={"all": "SELECT own FROM main.p.together WHERE met ORDER BY own"})
    assert [row["own"] for row in record["queries"]["all"]] == ["Asia/Tokyo", "left", "right"]


def test_views_that_reuse_the_name_of_a_temporary_view_keep_their_own_rows(flowbench, tmp_path):
    source = """
        import dlt
        for name in ("north", "south"):
            @dlt.view(name=name)
            def side(name=name):
                spark.sql(f"SELECT '{name}' AS {name}").createOrReplaceTempView("shared")
                return spark.table("shared")

        @dlt.table
        def both():
            return dlt.read("north").crossJoin(dlt.read("south"))
    """
    record = flowbench.run_scenario(
        write_pipeline(tmp_path, {"views.py": source}), queries={"all": "TABLE main.p.both"}
    )
    assert record["queries"]["all"] == [{"north": "north", "south": "south"}]
