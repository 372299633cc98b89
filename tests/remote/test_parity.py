"""A portable scenario gives the same record locally and on a workspace that gives only what Databricks gives."""

import json
import shutil

import pytest
from fault_proxy import ALWAYS, first_of_its_kind, lost_reply
from flowbench_cli import ROOT, notebook, notebook_task, pipeline_task, write_pipeline
from remote_parity import LOCAL_ONLY, Comparison, differences
from remote_workspace import Databricks, with_profile

SAMPLE = ROOT / "resources" / "sample"
SAMPLE_SCENARIOS = sorted(file.name for file in (SAMPLE / "tests" / "scenarios").glob("*.flowbench.yml"))

PIPELINE = """
    from pyspark import pipelines as dp

    @dp.table
    @dp.expect_or_drop("weighed", "kilos > 0")
    def crates():
        return spark.readStream.format("cloudFiles").option("cloudFiles.format", "json").schema(
            "fruit string, kilos int").load(spark.conf.get("landing"))

    @dp.materialized_view
    def takings():
        prices = spark.read.table(spark.conf.get("prices"))
        priced = spark.read.table("crates").join(prices, "fruit")
        return priced.groupBy("fruit").agg({"price": "sum"}).toDF("fruit", "sum")
    """
GIVEN = {
    "tables": {"${scratch}.prices": "prices.csv"},
    "files": {"/Volumes/${scratch}/landing": "day1/"},
}
FEEDS = {"landing": "/Volumes/${scratch}/landing", "prices": "${scratch}.prices"}
TAKINGS = {"takings": "select fruit, sum from ${scratch}.takings order by fruit"}
SCRATCH_SCENARIOS = {
    "pipeline-twice": {
        "job": "job",
        "schema": "${scratch}",
        "configuration": FEEDS,
        "params": {"place": "${scratch}"},
        "given": GIVEN,
        "queries": TAKINGS,
        "expect": {
            "tasks": {
                "count": {"values": {"crates": 2}},
                "update": {"pipeline": {"datasets": {"crates": {"rows": 2}}}},
            },
            "tables": {"${scratch}.crates": {"count": 2, "columns": {"kilos": "int"}}},
        },
        "then": [
            {
                "given": {"files": {"/Volumes/${scratch}/landing": "day2/"}},
                "queries": TAKINGS,
                "expect": {"queries": {"takings": [{"fruit": "fig", "sum": 5.0}, {"fruit": "pear", "sum": 1.25}]}},
            }
        ],
    },
    "pipeline-alone-fails": {
        "pipeline": "flow",
        "schema": "${scratch}",
        "configuration": FEEDS | {"prices": "${scratch}.absent"},
        "given": {"files": GIVEN["files"]},
        "expect": {"result": "FAILED"},
    },
    "rows-and-types": {
        "task": "job.count",
        "params": {"place": "${scratch}"},
        "given": {
            "tables": {
                "${scratch}.crates": {
                    "schema": "id bigint, price decimal(6,2), day date, at timestamp, ripe boolean, note string",
                    "rows": [
                        {"id": 1, "price": "2.50", "day": "2026-03-01", "at": "2026-03-01 08:30:00", "ripe": True},
                        {"id": 2, "note": 'it\'s "ä"'},
                    ],
                }
            },
            "sql": ["create view ${scratch}.nested as select array(1, 2) a, named_struct('k', 1.5d) s, map('k', 1) m"],
        },
        "queries": {"all": "select * from ${scratch}.crates order by id", "nested": "select * from ${scratch}.nested"},
        "expect": {"tables": {"${scratch}.crates": {"count": 2}, "${scratch}.absent": None}},
        "teardown": ["drop view ${scratch}.nested"],
    },
}


@pytest.fixture(scope="module")
def compare(flowbench, tmp_path_factory):
    """Strict, so that a run which counts on a schema or a volume being supplied fails there."""
    databricks = Databricks(tmp_path_factory.mktemp("databricks"), "--strict")
    try:
        databricks.sdk.catalogs.create("shop_dev")
        remote = with_profile(tmp_path_factory.mktemp("home"), databricks.url, databricks.token)
        yield Comparison(flowbench, remote, databricks)
    finally:
        databricks.stop()


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    return shutil.copytree(SAMPLE, tmp_path_factory.mktemp("sample") / "shop")


@pytest.fixture(scope="module")
def orchard(tmp_path_factory):
    count = "dbutils.jobs.taskValues.set('crates', spark.table(dbutils.widgets.get('place') + '.crates').count())"
    files = {
        "count.py": notebook(count),
        "prices.csv": "fruit,price\nfig,2.5\npear,1.25\n",
        "day1/a.json": '{"fruit": "fig", "kilos": 3}\n{"fruit": "pear", "kilos": 1}\n{"fruit": "pear", "kilos": 0}\n',
        "day2/b.json": '{"fruit": "fig", "kilos": 2}\n',
    } | {f"{name}.flowbench.yml": json.dumps(keys) for name, keys in SCRATCH_SCENARIOS.items()}
    tasks = [pipeline_task("update"), notebook_task("count", "update")]
    folder = write_pipeline(tmp_path_factory.mktemp("orchard"), {"orchard.py": PIPELINE}, tasks, files)
    config = json.loads((folder / "databricks.yml").read_text())
    config["resources"]["jobs"]["job"]["parameters"] = [{"name": "place", "default": "main.p"}]
    (folder / "databricks.yml").write_text(json.dumps(config))
    return folder


def assert_the_same_pass(local, remote):
    assert differences(local, remote) == []
    assert (local["workspace"], remote["workspace"].startswith("http://"), remote["passed"]) == ("local", True, True)


@pytest.mark.parametrize("scenario", SAMPLE_SCENARIOS)
def test_the_sample_runs_alike(compare, sample, scenario):
    assert_the_same_pass(*compare.records(sample, f"tests/scenarios/{scenario}"))


@pytest.mark.parametrize("scenario", ["pipeline-alone-fails", "rows-and-types"])
def test_data_in_the_scratch_schema_runs_alike(compare, orchard, scenario):
    assert_the_same_pass(*compare.records(orchard, f"{scenario}.flowbench.yml"))


def test_a_pipeline_runs_alike_twice_although_replies_are_lost(compare, orchard, proxy_for, remote_for):
    proxy = proxy_for(compare.databricks)
    proxy.spoil("sql/.*|fs/.*|pipelines/.*|unity-catalog/.*", lost_reply, times=ALWAYS, when=first_of_its_kind())
    spoiled = Comparison(compare.local, remote_for(proxy.url, proxy.token), compare.databricks)
    assert_the_same_pass(*spoiled.records(orchard, "pipeline-twice.flowbench.yml"))
    assert [proxy.calls(call)[0].spoiled for call in ("sql/statements", "events")] == [True, True]
    assert [schema.name for schema in compare.databricks.sdk.schemas.list("main")] == ["default"]


def test_the_page_lists_what_the_comparison_passes_over():
    section = (ROOT / "docs" / "portable.md").read_text().partition("## Local-only fields")[2].partition("\n## ")[0]
    assert [field for field in [*LOCAL_ONLY, "logs", "error.trace"] if f"`{field}`" not in section] == []


def test_the_comparison_passes_over_nothing_else():
    local = {"tasks": {"a": {"reads": ["t"], "values": {"reads": 1, "n": 3.0}, "attempts": [{}], "output": ""}}}
    remote = {"tasks": {"a": {"reads": [], "values": {"reads": 2, "n": 3}, "attempts": []}}}
    paths = [found.partition(":")[0] for found in differences(local, remote)]
    assert paths == [f"/tasks/a/{end}" for end in ("attempts", "output", "values/n", "values/reads")]
