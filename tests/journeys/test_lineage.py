import json
import socket
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import jsonschema
import pytest
import referencing
from flowbench_cli import Flowbench, notebook, notebook_task, write_bundle, write_chain, write_files, write_pipeline

SCHEMAS = {file.stem: json.loads(file.read_text()) for file in Path(sys.prefix, "share/openlineage").glob("*.json")}


def assert_valid(events):
    """The core schema does not look into facets, so each is held to its own."""
    registry = referencing.Registry().with_resources(
        (s["$id"], referencing.Resource.from_contents(s)) for s in SCHEMAS.values()
    )

    def check(value, schema, name):
        reference = {"$ref": f"{SCHEMAS[schema]['$id']}#/$defs/{name}"}
        checker = jsonschema.FormatChecker(["uri", "uuid", "date-time"])
        jsonschema.Draft202012Validator(reference, registry=registry, format_checker=checker).validate(value)

    for event in events:
        check(event, "OpenLineage", "RunEvent")
        for owner in (event["run"], event["job"], *event.get("inputs", []), *event.get("outputs", [])):
            for group in ("facets", "outputFacets"):
                for key, facet in owner.get(group, {}).items():
                    name = facet["_schemaURL"].rpartition("/")[2]
                    check(facet, "OpenLineage" if key == "flowbench_run" else name, name)


def events_of(flowbench, record):
    events = [json.loads(line) for line in flowbench("runs", "show", record["id"], "--lineage").stdout.splitlines()]
    assert events
    assert_valid(events)
    return events


def key_of(event):
    return f"{event['job']['name']}.event.{event['eventType'].lower()}"


def ended(events, name):
    [event] = [event for event in events if event["job"]["name"] == name and event["eventType"] != "START"]
    return event


def flow_of(event):
    rows = {data["name"]: data["outputFacets"]["outputStatistics"]["rowCount"] for data in event["outputs"]}
    return [data["name"] for data in event["inputs"]], rows


def lifecycles(*names, end="complete", count=1):
    return {f"{name}.event.{kind}": [{}] * count for name in names for kind in ("start", end)}


def test_statements_tell_what_spark_read_and_wrote(flowbench, tmp_path):
    code = """
        spark.sql("CREATE TABLE main.s.a AS SELECT id, named_struct('x', 1) AS at FROM range(5)")
        spark.sql("CREATE VIEW main.s.v AS SELECT id FROM main.s.a")
        spark.table("main.s.v").where("id < 2").write.saveAsTable("main.s.b")
        spark.sql("MERGE INTO main.s.b USING (SELECT id FROM main.s.a WHERE id IN (1, 4)) AS a ON a.id = b.id "
                  "WHEN MATCHED THEN UPDATE SET id = 9 WHEN NOT MATCHED THEN INSERT *")
        spark.sql("UPDATE main.s.b SET id = 7 WHERE id = 9")
        spark.table("main.s.b").write.parquet("/Volumes/main/s/out/b")
        if False:
            spark.sql("DELETE FROM main.s.a")
        secret = dbutils.secrets.get("api", "key")
        spark.sql(f"INSERT INTO main.s.b SELECT int(raise_error('no')) FROM main.s.a WHERE '{secret}' != ''")
    """
    scenario = {"given": {"secrets": {"api": {"key": "open-sesame"}}}, "expect": {"result": "FAILED"}}
    write_bundle(tmp_path, {"job": {"tasks": [notebook_task("main")]}}, {"main.py": notebook(code)})
    write_files(tmp_path, {"job.flowbench.yml": json.dumps({"job": "job", **scenario})})
    record = flowbench.run(tmp_path, "job.flowbench.yml", "--lineage", tmp_path / "out/events.jsonl")
    events = events_of(flowbench, record)
    written = (tmp_path / "out/events.jsonl").read_text()
    assert [json.loads(line) for line in written.splitlines()] == events
    assert "open-sesame" not in written

    statements = [ended(events, f"job.main.query.{number}") for number in range(1, 7)]
    assert [flow_of(event) for event in statements] == [
        ([], {"main.s.a": 5}),
        (["main.s.a"], {"main.s.b": 2}),
        (["main.s.a", "main.s.b"], {"main.s.b": 2}),
        (["main.s.b"], {"main.s.b": 1}),
        (["main.s.b"], {"/Volumes/main/s/out/b": 3}),
        (["main.s.a"], {}),
    ]
    table = statements[0]["outputs"][0]
    assert table["namespace"] == "unitycatalog://local"
    assert table["facets"]["schema"]["fields"][1] == {
        "name": "at",
        "type": "struct",
        "fields": [{"name": "x", "type": "int"}],
    }
    assert statements[3]["outputs"][0]["facets"]["schema"]["fields"] == [{"name": "id", "type": "bigint"}]
    queries = [event["job"]["facets"].get("sql", {}).get("query", "").split(" ")[0] for event in statements]
    assert queries == ["CREATE", "", "MERGE", "UPDATE", "", "INSERT"]
    task = ended(events, "job.main")
    assert [event["eventType"] for event in (statements[5], task, ended(events, "job"))] == ["FAIL"] * 3
    assert "USER_RAISED_EXCEPTION" in statements[5]["run"]["facets"]["errorMessage"]["message"]
    assert "main.py" in task["run"]["facets"]["errorMessage"]["stackTrace"]
    assert statements[0]["run"]["facets"]["parent"]["run"]["runId"] == task["run"]["runId"]
    assert flow_of(task)[1] == {"main.s.a": 5, "main.s.b": 5, "/Volumes/main/s/out/b": 3}


@pytest.fixture
def nested(tmp_path):
    """A loop whose second item fails at first, beside a child job and a task that is skipped."""
    parameters = {"item": "{{input}}", "try": "{{task.execution_count}}", "repair": "{{job.repair_count}}"}
    body = {
        "task_key": "body",
        "max_retries": 1,
        "notebook_task": {"notebook_path": "body.py", "base_parameters": parameters},
    }
    tasks = [
        {"task_key": "loop", "for_each_task": {"inputs": '["a", "b"]', "concurrency": 2, "task": body}},
        {"task_key": "call", "run_job_task": {"job_id": "${resources.jobs.child.id}"}},
        notebook_task("spare", "call", run_if="ALL_FAILED"),
    ]
    code = (
        "item, attempt, repair, last = map(dbutils.widgets.get, ['item', 'try', 'repair', 'fails'])\n"
        "assert item == 'a' or int(attempt) > int(last) or repair != '0'"
    )
    jobs = {
        "job": {"parameters": [{"name": "fails", "default": "1"}], "tasks": tasks},
        "child": {"tasks": [notebook_task("spare")]},
    }
    return write_bundle(tmp_path, jobs, {"body.py": notebook(code), "spare.py": notebook("")})


def at(**coordinates):
    return {"run": {"runId": "{{ is_uuid(result) }}", "facets": {"flowbench_run": coordinates}}}


def test_attempts_iterations_and_child_runs_have_their_own_ids(flowbench, nested):
    lineage = lifecycles("job", "job.loop", "job.call", "child", "child.spare") | {
        "job.loop.body.event.start": [at(index=0, attempt=0), at(index=1, attempt=0), at(index=1, attempt=1)],
        "job.loop.body.event.fail": at(index=1, attempt=0, repair=0),
        "job.loop.body.event.complete": [at(index=0), at(index=1, attempt=1)],
        "job.spare.event.start": {"$absent": "it is skipped"},
        "child.event.start": {
            "run": {"facets": {"parent": {"job": {"name": "job.call"}, "root": {"job": {"name": "job"}}}}}
        },
    }
    events = events_of(flowbench, flowbench.run_scenario(nested, lineage=lineage))
    assert {key_of(event) for event in events} == set(lineage) - {"job.spare.event.start"}

    missed = flowbench.run_scenario(nested, status=1, lineage=lineage, params={"fails": "0"})
    assert missed["failures"][0] == {
        "path": "lineage.job.loop.body.event.complete[1].run.facets.flowbench_run.attempt",
        "expected": 1,
        "actual": 0,
    }


def test_a_repair_and_a_rerun_keep_the_events_that_still_stand(flowbench, nested):
    failed = flowbench.run_scenario(nested, status=1, params={"fails": "9"})
    lineage = {
        "job.event.start": [at(repair=0), at(repair=1)],
        "job.loop.body.event.start": [at(repair=0)] * 3 + [at(repair=1, index=1)],
        "job.loop.body.event.fail": [at(repair=0)] * 2,
        "job.loop.body.event.complete": [at(repair=0, index=0), at(repair=1, index=1)],
    } | lifecycles("job.call")
    write_files(nested, {"job.flowbench.yml": json.dumps({"job": "job", "params": {"fails": "9"}, "lineage": lineage})})
    events_of(flowbench, flowbench.run(nested, "job.flowbench.yml", "--repair", "--of", failed["id"]))

    first = flowbench.run_scenario(nested, lineage=lifecycles("job", "job.loop", "job.call", "child.spare"))
    again = flowbench.run(nested, "job.flowbench.yml", "--from", "loop", "--of", first["id"])
    before, after = events_of(flowbench, first), events_of(flowbench, again)
    assert ended(before, "child.spare") == ended(after, "child.spare")
    assert ended(before, "job.loop")["run"]["runId"] != ended(after, "job.loop")["run"]["runId"]


def test_further_runs_see_the_events_that_no_check_has_cleared(flowbench, tmp_path):
    bundle = write_bundle(tmp_path, {"job": {"tasks": [notebook_task("a")]}}, {"a.py": notebook("")})
    templates = [{"eventType": kind, "job": {"name": "job.a"}} for kind in ("START", "COMPLETE")]
    write_files(bundle, {"events.json": json.dumps(templates)})
    flowbench.run_scenario(
        bundle, lineage="events.json", then=[{"lineage": lifecycles("job.a") | lifecycles("job", count=2)}]
    )

    write_files(bundle, {"s.flowbench.yml": "job: job\nlineage:\n  job.b.event.fail: {$absent: misspelt}"})
    refused = flowbench("run", "s.flowbench.yml", cwd=bundle)
    assert (
        refused.returncode,
        "s.flowbench.yml:3:3: error: No job, task or loop body is named 'job.b'" in refused.stderr,
    ) == (2, True)


def test_a_cancelled_run_aborts_and_a_stub_says_so(flowbench, tmp_path):
    bundle = write_bundle(tmp_path, {"job": {"tasks": [notebook_task("a")]}}, {"a.py": notebook("")})
    lineage = lifecycles("job", "job.a", end="abort") | {
        "job.a.event.start": at(standIn={"$contains": "stubs"}),
        "job.a.event.abort": {"outputs": None},
    }
    events_of(
        flowbench,
        flowbench.run_scenario(
            bundle, stubs={"a": {"sleep_seconds": 600}}, stop_after=0.2, lineage=lineage, expect={"result": "CANCELED"}
        ),
    )


def test_expectations_of_a_pipeline_are_assertions(flowbench, tmp_path):
    source = (
        "CREATE MATERIALIZED VIEW small (CONSTRAINT low EXPECT (id < 2) ON VIOLATION DROP ROW, "
        "CONSTRAINT known EXPECT (id >= 0)) AS SELECT * FROM range(5)"
    )
    event = ended(events_of(flowbench, flowbench.run(write_pipeline(tmp_path, {"p.sql": source}), "job")), "job.update")
    assert flow_of(event) == (["main.p.small"], {"main.p.small": 2})
    assert event["inputs"][0]["inputFacets"]["dataQualityAssertions"]["assertions"] == [
        {"assertion": "known", "success": True, "expected": "0", "actual": "0"},
        {"assertion": "low", "success": False, "expected": "0", "actual": "3"},
    ]


@pytest.fixture
def endpoint():
    """It refuses its first request, as a busy service would."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            event = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            requests.append((self.path, self.headers["Authorization"], key_of(event)))
            self.send_response(503 if len(requests) == 1 else 201)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", requests
        server.shutdown()


def test_an_endpoint_gets_each_event_in_order(flowbench, tmp_path, endpoint):
    url, requests = endpoint
    bundle = write_chain(tmp_path, a="")
    Flowbench(flowbench.home, OPENLINEAGE_URL=url, OPENLINEAGE_DISABLED="true").run(bundle, "chain")
    assert not requests
    Flowbench(flowbench.home, OPENLINEAGE_URL=url, OPENLINEAGE_API_KEY="k").run(bundle, "chain")
    keys = [
        "chain.event.start",
        "chain.event.start",
        "chain.a.event.start",
        "chain.a.event.complete",
        "chain.event.complete",
    ]
    assert requests == [("/api/v1/lineage", "Bearer k", key) for key in keys]


@pytest.mark.parametrize("listens", [False, True], ids=["refusing", "silent"])
def test_an_endpoint_that_is_down_only_warns(flowbench, tmp_path, listens):
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))
        if listens:
            taken.listen()
        url = f"http://user:password@127.0.0.1:{taken.getsockname()[1]}"
        record = flowbench.run(write_chain(tmp_path, a=""), "chain", "--lineage", url, "--lineage", tmp_path)
    warnings = " ".join(record["warnings"])
    assert "did not get: 4." in warnings
    assert "Lineage was not written to" in warnings
    assert "password" not in warnings
