"""What is said of a run on Databricks before it starts. `check` and `plan --profile` ask no workspace."""

import json
import shutil

import pytest
from flowbench_cli import CLUSTER, ROOT, cells, notebook, notebook_task, pipeline_task, write_bundle, write_files

SAMPLE = ROOT / "resources" / "sample"


def task(key, *after, **settings):
    return {"task_key": key, "depends_on": [{"task_key": other} for other in after], **settings}


def run_job(key, job, *after, **parameters):
    return task(key, *after, run_job_task={"job_id": f"${{resources.jobs.{job}.id}}", "job_parameters": parameters})


def sql_task(key, *after, **settings):
    return task(key, *after, sql_task={"warehouse_id": "w", **settings})


def pipeline(**spec):
    return {"name": "flow", "serverless": True, "libraries": [{"glob": {"include": "flow/**"}}]} | spec


@pytest.fixture
def review(flowbench, tmp_path):
    def reviewed(*arguments, **scenario):
        (tmp_path / "s.flowbench.yml").write_text(
            json.dumps(scenario if "pipeline" in scenario else {"job": "job"} | scenario, indent=1)
        )
        result = flowbench(
            "plan", "s.flowbench.yml", "--profile", "none", "--no-deploy", "--json", *arguments, cwd=tmp_path
        )
        assert result.stdout, result.stderr
        found = json.loads(result.stdout)["review"]
        assert result.returncode == (2 if found["refusals"] else 0)
        return found

    return reviewed


def subjects(review, kind):
    return {effect["subject"]: effect["tasks"] for effect in review["effects"] if effect["kind"] == kind}


@pytest.fixture
def every_kind(tmp_path):
    loop = {"inputs": "[1]", "task": notebook_task("body")}
    child_loop = {"inputs": "{{tasks.book.values.items}}", "task": notebook_task("body")}
    tasks = [
        notebook_task("book"),
        sql_task("file", file={"path": "file.sql"}),
        sql_task("saved", query={"query_id": "q1"}),
        task("alert", alert_task={"alert_id": "a1", "warehouse_id": "w"}),
        task("loop", for_each_task=loop),
        run_job("call", "child"),
        pipeline_task("update"),
    ]
    child = [notebook_task("book"), task("loop", "book", for_each_task=child_loop)]
    files = {"book.py": notebook("1"), "body.py": notebook("1"), "file.sql": "select 1", "flow/a.sql": "select 1"}
    jobs = {"job": {"tasks": tasks}, "child": {"tasks": child}}
    return write_bundle(tmp_path, jobs, files, pipelines={"flow": pipeline(catalog="main", schema="p")})


def of_task(key, **fields):
    return {"expect": {"tasks": {key: fields}}}


def given_sql(*statements):
    return {"given": {"sql": list(statements)}}


ROWS = {"rows": [{"a": 1}]}
LINEAGE_END = "job.book.event.complete"
REFUSED = [
    ({"given": {"schemas": ["${scratch}", "main.demo"]}}, "'given.schemas' would create 'main.demo'"),
    ({"given": {"tables": {"main.flowbench_scratch.t": ROWS}}}, "Write ${scratch}.t"),
    ({"given": {"tables": {"main.${scratch.schema}.t": ROWS}}}, "Write ${scratch}.t"),
    ({"then": [{"given": {"files": {"/Volumes/main/raw/v": "flow"}}}]}, "'then.0.given.files'"),
    ({"given": {"files": {"s3://bucket/in": "flow"}}}, "'s3://bucket/in'"),
    (given_sql("create table ${scratch}.a (i int); insert into prod.s.t values (1)"), "change 'prod.s.t'"),
    (given_sql("create table t (i int)"), "change 't'"),
    (given_sql("use ${scratch}", "use catalog prod", "drop table if exists s.t"), "change 'prod.s.t'"),
    (given_sql("with a as (select 1) insert overwrite table `prod`.s.t select * from a"), "change 'prod.s.t'"),
    (given_sql("/* a /* b */ */ merge into identifier('prod.' || 's.t') using ${scratch}.a on true"), "'prod.s.t'"),
    (
        given_sql("/* " * 5000 + "*/ " * 5000 + "select r'\\', '" + "\\'" * 50000 + "'; drop table a . b.c"),
        "change 'a.b.c'",
    ),
    (given_sql("alter table ${scratch}.a rename to prod.s.t"), "change 'prod.s.t'"),
    (given_sql("create table ${scratch}.a (i int) location 's3://real/a'"), "change 's3://real/a'"),
    (given_sql("create schema ${scratch}_other"), "given.sql.0"),
    (given_sql("use ${scratch}", "create share x"), "has CREATE SHARE"),
    (given_sql("execute immediate 'drop table a.b.c'"), "has EXECUTE IMMEDIATE"),
    ({"queries": {"q": "delete from prod.s.t"}}, "'queries.q' would change 'prod.s.t'"),
    ({"schema": "main.trial"}, "publish to 'main.trial'"),
    ({"given": {"secrets": {"s": {"k": "v"}}}}, "'given.secrets' works only in local runs"),
    ({"given": {"alerts": {"a1": {"query_text": "select 1"}}}}, "'given.alerts' works only in local runs"),
    ({"saved_queries": "deployed", "given": {"saved_queries": {"q1": {"text": "select 1"}}}}, "not the given one"),
    ({"strict": True}, "'strict' works only in local runs"),
    ({"network": "deny"}, "'network: deny' works only in local runs"),
    ({"patch": {"continuous": {"pause_status": "UNPAUSED"}}}, "'patch.continuous'"),
    ({"pipeline": "flow", "refresh": {"validate_only": True}}, "'refresh.validate_only'"),
    ({"expect": {"assumed": []}}, "'expect.assumed'"),
    ({"expect": {"tables": {"$count": 0}}}, "'expect.tables.$count'"),
    (of_task("book", reads=None), "'expect.tasks.book.reads'"),
    (of_task("book", writes={"$absent": "none"}), "'expect.tasks.book.writes'"),
    (of_task("book", error={"$optional": "flaky", "line": 3}), "book.error.line'"),
    (of_task("book", attempts={"$contains": {"error": {"file": None}}}), "attempts.$contains.error.file'"),
    (of_task("book", cells={"$includes": [{"tables": {"$count": 0}}]}), "cells.$includes.0.tables'"),
    (of_task("book", cells={"$value": [{"images": None}]}), "cells.$value.0.images'"),
    (of_task("book", values={"$count": 0}), "book.values.$count'"),
    (of_task("book", **{"$contains": {"reads": []}}), "book.$contains.reads'"),
    (of_task("book", stand_in={"$contains": "imitated"}), "book.stand_in'"),
    ({"expect": {"workspace": "local"}}, "'expect.workspace'"),
    (of_task("file", sql={"types": ["int", "decimal(8,2)"]}), "file.sql.types.1'"),
    (of_task("file", logs=""), "file.logs'"),
    (of_task("file", attempts=[{"logs": ""}]), "file.attempts.0.logs'"),
    (of_task("alert", error=None), "alert.error'"),
    (of_task("update", error={"trace": ""}), "update.error.trace'"),
    (of_task("saved", sql={"rows": []}) | {"saved_queries": "deployed"}, "saved.sql'"),
    (of_task("loop", iterations={"$unordered": [{"values": {"a": None}}]}), "iterations.$unordered.0.values'"),
    (of_task("call", child={"tasks": {"book": {"values": {"a": None}}}}), "child.tasks.book.values'"),
    (of_task("call", child={"notifications": []}), "child.notifications'"),
    (of_task("call", child={"tasks": {"loop": {"iterations": [{"input": None}]}}}), "iterations.0.input'"),
    (of_task("update", pipeline={"events": [{"origin": {"source_code_location": None}}]}), "source_code_location'"),
    ({"then": [of_task("book", writes=[])]}, "'then.0.expect.tasks.book.writes'"),
    ({"lineage": {LINEAGE_END: {"outputs": []}}}, f"{LINEAGE_END}.outputs'"),
    ({"lineage": {"job.book.query.1.event.start": {"$absent": "none"}}}, "query.1.event.start'"),
    (
        {"lineage": {"values": {"v": {"actual": f"{{{{ events['{LINEAGE_END}'][0].inputs }}}}", "expected": []}}}},
        "v.actual'",
    ),
    ({"lineage": {"values": {"v": {"actual": "{{ record.tasks['book'].reads }}", "expected": []}}}}, "book.reads'"),
]


def test_each_refusal_has_its_name_and_place(review, every_kind):
    for scenario, words in REFUSED:
        refusals = review(**scenario)["refusals"]
        assert [words in refusal["message"] for refusal in refusals] == [True], (scenario, refusals)
        assert refusals[0]["file"] == "s.flowbench.yml"
        assert refusals[0]["line"] > 2


def test_what_databricks_can_do_and_tell_is_not_refused(review, every_kind):
    statements = [
        "create or replace view ${scratch}.v as select 'drop table a.b.c;' as path from prod.s.t -- ; drop table x",
        "create temp view seen as select 1",
        "use catalog ${scratch.catalog}; use schema ${scratch.schema}",
        "with a as (select 1) merge into t using a on true when matched then delete",
    ]
    given = {
        "schemas": ["${scratch}"],
        "tables": {"${scratch.catalog}.${scratch.schema}.t": ROWS},
        "files": {"/Volumes/${scratch}/v/in": "flow"},
        "saved_queries": {"q1": {"text": "select 1"}},
        "sql": statements,
    }
    tasks = {
        "book": {
            "logs": "",
            "values": {"reads": 1},
            "cells": [{"stdout": ""}],
            "error": {"type": "E"},
            "stand_in": None,
        },
        "file": {"sql": {"rows": [{"reads": "1"}]}},
        "saved": {"sql": {"rows": []}},
        "alert": {"logs": "", "stand_in": {"$contains": "stubs"}, "writes": {"$since": "99", "$count": 1}},
        "loop": {"iterations": [{"input": 1, "logs": ""}]},
        "call": {"child": {"tasks": {"book": {"logs": ""}}}},
    }
    expect = {"tasks": tasks, "tables": {"${scratch}.t": {"count": 1}, "main.s.gone": None}, "notifications": []}
    lineage = {LINEAGE_END: {}, "values": {"v": {"actual": "{{ record.tasks.book.values.n }}", "expected": 1}}}
    found = review(
        given=given,
        expect=expect,
        lineage=lineage,
        stubs={"alert": {}},
        schema="${scratch}",
        strict=False,
        network="allow",
        keep="never",
    )
    assert found["refusals"] == []


def test_a_hive_metastore_pipeline_is_not_redirected(review, tmp_path):
    jobs = {"job": {"tasks": [run_job("call", "child")]}, "child": {"tasks": [pipeline_task("update")]}}
    write_bundle(tmp_path, jobs, {"flow/a.sql": "select 1"}, pipelines={"flow": pipeline(target="old")})
    assert "'flow' is in the Hive metastore" in review()["refusals"][0]["message"]
    assert review(disable=["call"])["refusals"] == []
    deployed = review(pipelines="deployed")
    assert (deployed["refusals"], subjects(deployed, "pipeline")) == ([], {"flow": ["call"]})


def test_tables_are_found_in_code_parameters_and_what_the_code_brings_in(review, tmp_path):
    book = cells(
        '''
        """Once read doc.string.only."""
        import os.path
        from helpers import more
        dbutils.widgets.text("layer", "gold")
        home = dbutils.widgets.get("catalog") + "." + dbutils.widgets.get("layer")
        spark.conf.set("my.own.setting", "example.databricks.com")
        # spark.table("commented.out.table")
        for name in os.listdir():
            spark.table(f"{home}.orders").write.saveAsTable("{}.copies.{}".format(dbutils.widgets.get("catalog"), name))
        spark.sql(f"""
            select o.address.city from {home}.a o,
            prod.s.b join `prod`.`s`.`c-d` using (id)""")
        open(f"/Volumes/{dbutils.widgets.get('catalog')}/raw/landing/x.csv")
        ''',
        "%sql use catalog prod; insert into s.e select * from identifier(:catalog || '.s.f')",
        "%run ./shared",
        "%md See prod.s.in_prose",
    )
    script = {
        "python_file": "script.py",
        "parameters": ["--table={{job.parameters.catalog}}.s.arg", "--catalog", "c", "--schema", "d"],
    }
    wheel = {"package_name": "my-pack", "entry_point": "go"}
    loop = {"inputs": '["prod.s.item"]', "task": notebook_task("body")}
    tasks = [
        notebook_task("book"),
        task("script", spark_python_task=script, new_cluster=CLUSTER),
        task("wheel", python_wheel_task=wheel, new_cluster=CLUSTER),
        task("loop", for_each_task=loop),
    ]
    files = {
        "book.py": notebook(book),
        "helpers/more.py": "TABLE = 'prod.s.imported'",
        "shared.py": notebook("spark.read.load('s3://bucket/in')"),
        "script.py": "",
        "body.py": notebook("1"),
        "pyproject.toml": '[project.scripts]\ngo = "pack.go:main"',
        "src/pack/go.py": "from . import names",
        "src/pack/names.py": "spark.table('prod.s.wheel')",
        "src/pack/unused.py": "spark.table('prod.s.unused')",
    }
    write_bundle(tmp_path, {"job": {"parameters": [{"name": "catalog", "default": "dev"}], "tasks": tasks}}, files)

    found = review(params={"catalog": "real"})

    of_book = (
        "real.gold.orders real.copies.… real.gold.a prod.s.b prod.s.c-d /Volumes/real/raw/landing prod.s.e real.s.f"
    )
    of_book += " prod.s.imported s3://bucket/in"
    others = {"real.s.arg": ["script"], "c.d": ["script"], "prod.s.wheel": ["wheel"], "prod.s.item": ["body"]}
    assert subjects(found, "table") == {name: ["book"] for name in of_book.split()} | others
    assert [(e["file"], e["line"]) for e in found["effects"] if e["subject"] == "prod.s.b"] == [("book.py", 13)]
    assert subjects(found, "other") == {}


def test_only_tasks_that_may_run_count_and_handlers_of_failures_may(review, tmp_path):
    check = task("check", condition_task={"op": "EQUAL_TO", "left": "a", "right": "a"})
    never = notebook_task("never") | {"depends_on": [{"task_key": "check", "outcome": "false"}]}
    handler = notebook_task("handler", "work", run_if="AT_LEAST_ONE_FAILED")
    tasks = [
        check,
        never,
        notebook_task("work"),
        handler,
        notebook_task("after", "handler"),
        run_job("call", "child", t="x"),
    ]
    child = {"parameters": [{"name": "t", "default": "unset"}], "tasks": [notebook_task("inner")]}
    files = {f"{key}.py": notebook(f"spark.table('p.s.{key}')") for key in ("never", "work", "handler", "after")}
    files["inner.py"] = notebook("spark.table('p.s.' + dbutils.widgets.get('t'))")
    write_bundle(tmp_path, {"job": {"tasks": tasks}, "child": child}, files)

    assert list(subjects(review(), "table")) == ["p.s.after", "p.s.handler", "p.s.work", "p.s.x"]
    assert subjects(review(only=["work", "call"], stubs={"work": {}}), "table") == {"p.s.x": ["call"]}
    assert subjects(review(only=["check"], teardown={"jobs": ["child"]}), "table") == {"p.s.unset": []}


def test_services_and_unread_code_are_listed(review, tmp_path):
    dbt = {"project_directory": "dbt", "commands": ["dbt run"], "warehouse_id": "w", "catalog": "c", "schema": "marts"}
    tasks = [
        run_job("call", "child"),
        task("foreign", run_job_task={"job_id": 77}),
        task("update", pipeline_task={"pipeline_id": "abc"}),
        task("alert", alert_task={"alert_id": "a1"}),
        task("report", power_bi_task={"power_bi_model": {"model_name": "Sales"}}),
        task("board", dashboard_task={"dashboard_id": "d1"}),
        task("models", dbt_task=dbt, new_cluster=CLUSTER),
        task("outside", notebook_task={"notebook_path": "/Shared/elsewhere"}),
        notebook_task("broken"),
    ]
    files = {"broken.py": notebook("def ("), "inner.py": notebook("1"), "dbt/models/a.sql": "select 1"}
    files["dbt/models/s.yml"] = "sources: [{name: raw, tables: [{name: events}]}]"
    write_bundle(tmp_path, {"job": {"tasks": tasks}, "child": {"tasks": [notebook_task("inner")]}}, files)

    found = review(children="warn", side_effects="keep", teardown=["drop table a.b.c", "drop table ${scratch}.t"])

    assert [(effect["kind"], effect["subject"], effect["remedy"]) for effect in found["effects"]] == [
        ("table", "c.marts", "Stub models."),
        ("table", "c.raw.events", "Stub models."),
        ("child", "77", "Stub foreign."),
        ("child", "child", "Set children: copy."),
        ("pipeline", "abc", "Stub update."),
        ("alert", "a1", "Stub alert."),
        ("power_bi", "Sales", "Stub report."),
        ("other", "/Shared/elsewhere", "Stub outside."),
        ("other", "a.b.c", "Remove 'drop table a.b.c' from teardown."),
        ("other", "broken.py", "Stub broken."),
        ("other", "d1", "Stub board."),
        ("other", "notifications", "Set side_effects: neutralise."),
    ]
    assert list(subjects(review(), "child")) == ["77"]


def test_a_later_reader_of_a_copied_pipelines_schema_is_stale(review, tmp_path):
    tasks = [
        notebook_task("before"),
        pipeline_task("update", "before"),
        notebook_task("beside"),
        notebook_task("later", "update"),
    ]
    code = notebook("spark.table(dbutils.widgets.get('home') + '.sales')")
    files = {"before.py": code, "beside.py": code, "later.py": code, "flow/a.sql": "select * from main.p.own"}
    job = {"parameters": [{"name": "home", "default": "MAIN.p"}], "tasks": tasks}
    write_bundle(tmp_path, {"job": job}, files, pipelines={"flow": pipeline(catalog="main", schema="p")})
    moved = {"params": {"home": "${scratch}"}}

    assert subjects(review(), "stale_read") == {"main.p": ["later"]}
    assert sorted(subjects(review(then=[{}]), "stale_read")["main.p"]) == ["before", "beside", "later"]
    assert subjects(review(pipelines="deployed"), "stale_read") == {}
    assert subjects(review(params={"home": "main.p2"}), "stale_read") == {}
    assert [effect["subject"] for effect in review(**moved)["effects"]] == ["main.p.own"]
    assert subjects(review(**moved, queries={"q": "select * from main.p.sales"}), "stale_read") == {"main.p": []}
    assert subjects(review(**moved, expect={"tables": {"main.p.sales": {}}}), "stale_read") == {"main.p": []}


def test_production_goes_by_mode_or_plain_name(review, tmp_path):
    names = {"dev": False, "prod": True, "eu-production": True, "pre-prod": False, "product": False, "preprod": False}
    targets = {name: {} for name in names} | {
        "main": {"mode": "production", "workspace": {"root_path": "/Workspace/P"}}
    }
    config = {
        "bundle": {"name": "b"},
        "targets": targets,
        "resources": {"jobs": {"job": {"tasks": [notebook_task("a")]}}},
    }
    write_files(tmp_path, {"databricks.yml": json.dumps(config), "a.py": notebook("1")})
    assert {name: review(target=name)["production"] for name in targets} == names | {"main": True}


def test_check_tells_portability_and_fails_for_it_only_when_asked(flowbench, every_kind):
    stale = "job: job\nqueries: {q: select * from main.p.t}"
    scenarios = {"a.flowbench.yml": "job: job", "b.flowbench.yml": "job: job\nstrict: true", "c.flowbench.yml": stale}
    write_files(every_kind / "tests", scenarios)
    ignoring = ("--ignore", "unset-value")

    plain = flowbench("check", *ignoring, cwd=every_kind)
    assert (plain.returncode, plain.stdout) == (0, "")
    assert "a.flowbench.yml can run locally and on Databricks.\ntests/b.flowbench.yml can run locally. " in plain.stderr
    assert "  tests/b.flowbench.yml:2:1: 'strict' works only in local runs" in plain.stderr
    report = json.loads(flowbench("check", "tests", "--json", *ignoring, cwd=every_kind).stdout)
    assert report["findings"] == []
    assert [[reason["rule"] for reason in one["reasons"]] for one in report["scenarios"]] == [
        [],
        ["portable"],
        ["stale-read"],
    ]
    strict = flowbench("check", "--portable", *ignoring, cwd=every_kind)
    assert strict.returncode == 1
    assert [line.split()[-1] for line in strict.stdout.splitlines()] == ["[portable]", "[stale-read]"]

    write_files(every_kind, {"tests/d.flowbench.yml": "job: job\nschema: ${scratch.shema}"})
    assert flowbench("check", cwd=every_kind).returncode == 0
    broken = flowbench("check", "tests/d.flowbench.yml", cwd=every_kind)
    assert broken.returncode == 1
    assert "tests/d.flowbench.yml:2:1: error: There is no ${scratch.shema}." in broken.stdout


def test_check_knows_which_variables_only_a_deploy_could_apply(flowbench, tmp_path):
    resources = {
        "jobs": {"job": {"tasks": [pipeline_task("update")]}},
        "pipelines": {"flow": pipeline(catalog="${var.c}", schema="p")},
    }
    config = {"bundle": {"name": "b"}, "variables": {"c": {"default": "main"}}, "resources": resources}
    scenario = "job: job\nvariables: {c: other}\npipelines: "
    files = {"a.flowbench.yml": scenario + "copy", "b.flowbench.yml": scenario + "deployed", "flow/a.sql": "select 1"}
    write_files(tmp_path, {"databricks.yml": json.dumps(config)} | files)

    copied, deployed = json.loads(flowbench("check", "--json", cwd=tmp_path).stdout)["scenarios"]

    assert (copied["portable"], deployed["portable"]) == (True, False)
    assert (deployed["reasons"][0]["line"], "flow" in deployed["reasons"][0]["message"]) == (2, True)


def test_the_destinations_of_an_ingestion_pipeline_are_not_redirected(review, tmp_path):
    table = {"source_table": "t", "destination_catalog": "prod", "destination_schema": "landing"}
    spec = {"name": "flow", "catalog": "main", "schema": "p", "ingestion_definition": {"objects": [{"table": table}]}}
    write_bundle(tmp_path, {"job": {"tasks": [pipeline_task("update")]}}, {}, pipelines={"flow": spec})
    assert subjects(review(), "table") == {"prod.landing": ["update"]}


def test_the_sample_is_portable_and_its_sheet_is_whole(flowbench, tmp_path):
    sample = shutil.copytree(SAMPLE, tmp_path / "sample")
    checked = flowbench("check", "--portable", "--json", cwd=sample)
    assert checked.returncode == 0
    assert [scenario["portable"] for scenario in json.loads(checked.stdout)["scenarios"]] == [True] * 7

    def sheet(what):
        return json.loads(flowbench("plan", what, "-p", "none", "--json", cwd=sample).stdout)["review"]

    home = "shop_dev.dev_tester_sales"
    tables = subjects(sheet("tests/scenarios/busy-day.flowbench.yml"), "table")
    assert tables[f"{home}.raw_orders"] == ["ingest", "clean"]
    assert tables[f"{home}.orders"] == ["clean", "region_report", "revenue"]
    assert tables[f"{home}.audit"] == ["audit"]
    assert tables["/Volumes/shop_dev/dev_tester_sales/reports"] == ["region_report"]
    assert [effect["kind"] for effect in sheet("tests/scenarios/clean-alone.flowbench.yml")["effects"]] == ["deploy"]
    assert subjects(sheet("reporting"), "stale_read") == {home: ["models", "weak_product"]}
    text = flowbench("plan", "reporting", "-p", "none", "-t", "prod", cwd=sample).stdout
    assert "The target is production.\nA run on Databricks can touch:\n" in text
    assert "To avoid it: Stub weak_product." in text


def test_the_job_as_deployed_is_reviewed_too(remote, tmp_path):
    def write(home):
        job = {
            "parameters": [{"name": "home", "default": home}],
            "tasks": [pipeline_task("update"), notebook_task("later", "update")],
        }
        files = {"later.py": notebook("spark.table(dbutils.widgets.get('home') + '.t')"), "flow/a.sql": "select 1"}
        config = {"jobs": {"job": job}, "pipelines": {"flow": pipeline(catalog="main", schema="p")}}
        write_files(
            tmp_path, files | {"databricks.yml": json.dumps({"bundle": {"name": "reviewed"}, "resources": config})}
        )

    write("main.p")
    deployed = remote("databricks", "bundle", "deploy", "--profile", "test", cwd=tmp_path)
    assert deployed.returncode == 0, deployed.stderr
    write("main.elsewhere")
    assert "stale" not in remote("plan", "job", "--profile", "test", cwd=tmp_path).stdout

    refused = remote("run", "job", "--profile", "test", "--no-deploy", cwd=tmp_path)

    assert refused.returncode == 2, refused.stderr
    assert "later.py:2" in refused.stderr
    assert "would read stale tables" in refused.stderr


@pytest.mark.parametrize(
    ("name", "source", "is_refused"),
    [
        ("a.sql", "CREATE MATERIALIZED VIEW totals AS SELECT * FROM prod.raw.orders", False),
        ("a.sql", "CREATE OR REFRESH MATERIALIZED VIEW prod.gold.totals AS SELECT 1", True),
        ("a.sql", "USE SCHEMA gold; CREATE STREAMING TABLE totals AS SELECT 1", True),
        ("a.py", "import dlt\n@dlt.table\ndef totals(): return spark.table('prod.raw.orders')", False),
        ("a.py", "import dlt\n@dlt.table(name='gold.totals')\ndef totals(): pass", True),
        ("a.py", "import dlt\nschema = 'prod.gold'\ndlt.create_streaming_table(f'{schema}.totals')", True),
    ],
)
def test_a_pipelines_copy_defines_nothing_outside_the_scratch_schema(review, tmp_path, name, source, is_refused):
    flow = pipeline(catalog="prod", schema="silver")
    write_bundle(
        tmp_path, {"job": {"tasks": [pipeline_task("update")]}}, {f"flow/{name}": source}, pipelines={"flow": flow}
    )
    assert bool(review()["refusals"]) == is_refused


@pytest.mark.parametrize(
    ("sql", "is_refused"),
    [
        ("CREATE FUNCTION ${scratch}.f() RETURNS int LANGUAGE PYTHON AS $$ return 1 # it's $$", False),
        ("CREATE FUNCTION ${scratch}.f() RETURNS int LANGUAGE PYTHON AS $$ # it's\n $$; DELETE FROM prod.s.t", True),
        ("SELECT r'\\'; DELETE FROM prod.s.t", True),
        ("SELECT 'never closed; DELETE FROM prod.s.t", True),
        ("SELECT 1 /* /* */ DELETE FROM prod.s.t */", False),
    ],
)
def test_given_sql_is_read_as_spark_reads_it(review, tmp_path, sql, is_refused):
    write_bundle(tmp_path, {"job": {"tasks": [notebook_task("a")]}}, {"a.py": notebook("")})
    assert bool(review(given={"sql": [sql]})["refusals"]) == is_refused


def test_warehouses_checkpoints_and_run_as_are_named(review, tmp_path):
    code = "frame.writeStream.option('checkpointLocation', '/Volumes/prod/s/v/checkpoint').start()"
    job = {
        "run_as": {"user_name": "robot@example.com"},
        "tasks": [notebook_task("a"), sql_task("b", file={"path": "b.sql"})],
    }
    write_bundle(tmp_path, {"job": job}, {"a.py": notebook(code), "b.sql": "SELECT 1"})
    found = review("--warehouse", "chosen", queries={"one": "SELECT 1"})
    assert list(subjects(found, "checkpoint").values()) == [["a"]]
    for name in ("warehouse w,", "warehouse chosen,", "robot@example.com"):
        assert name in " ".join(found["remarks"])
