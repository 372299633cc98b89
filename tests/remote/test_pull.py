"""`flowbench pull`, and the SQL statements that it shares with `queries` and `expect.tables`."""

import json
import stat
import subprocess

import pytest
from cleanup_driver import CallError, Driver
from databricks.sdk.service.sql import StatementState
from fault_proxy import ALWAYS, answer, json_reply, lost_reply, refused, rewritten
from flowbench_cli import wait_until, write_bundle
from remote_workspace import WAREHOUSE

TABLE = "main.pulling.odd"
ROWS = r"""
select * from values
  (1, '', 12345678901234567890.123456789012345678, timestamp'2026-03-29 01:30:00.123456Z',
   timestamp_ntz'2026-01-02 03:04:05.000007', date'1969-12-31', x'00ff80', 9007199254740993L, double('NaN'), 0.1F,
   true, array(1.50, null), map(date'2026-01-01', x'fe'), named_struct('Z z', '', 'a', map(2, array(1Y)))),
  (2, 'null\n"ü😀\\\u2028', -0.000000000000000001, timestamp'0001-01-01 00:00:00Z',
   timestamp_ntz'9999-12-31 23:59:59', date'9999-12-31', x'', -9223372036854775808L, double('-Infinity'), -3.4E38F,
   false, array(), map(), named_struct('Z z', null, 'a', null)),
  (3, null, null, null, null, null, null, null, null, null, null, null, null, null)
  as t(id, `a b,c`, `dot.ted`, `At`, `it's`, `ti``ck`, `größe`, `%1`, `select`, f, yes, list, by_day, nested)
"""
MAPPED = "tblproperties ('delta.columnMapping.mode' = 'name')"
FIXTURE = f".flowbench/pulled/{TABLE}.jsonl"


def sql(databricks, text):
    started = databricks.sdk.statement_execution.execute_statement(text, WAREHOUSE, wait_timeout="0s")
    statement = wait_until(lambda: ended(databricks, started.statement_id))
    assert statement.status.state == StatementState.SUCCEEDED, statement.status


def ended(databricks, statement_id):
    statement = databricks.sdk.statement_execution.get_statement(statement_id)
    return statement.status.state not in (StatementState.PENDING, StatementState.RUNNING) and statement


@pytest.fixture(scope="module")
def table(databricks):
    databricks.sdk.schemas.create("pulling", "main")
    sql(databricks, f"create table {TABLE} {MAPPED} as {ROWS}")
    return TABLE


@pytest.fixture
def bundle(tmp_path):
    task = {"task_key": "read", "sql_task": {"warehouse_id": WAREHOUSE, "file": {"path": "read.sql"}}}
    write_bundle(tmp_path, {"job": {"tasks": [task]}}, {"read.sql": f"select * from {TABLE} order by id"})
    git(tmp_path, "init")
    return tmp_path


def git(folder, *arguments):
    return subprocess.run(["git", *arguments], cwd=folder, check=True, capture_output=True, text=True).stdout


def pull(program, bundle, *arguments, status=0):
    result = program("pull", *(arguments or [TABLE]), "--profile", "test", cwd=bundle)
    assert result.returncode == status, result.stderr
    return result.stdout + result.stderr


def failed(message, code="BAD_REQUEST"):
    return answer(
        {"statement_id": "1", "status": {"state": "FAILED", "error": {"error_code": code, "message": message}}}
    )


def test_pulled_tables_and_statements_equal_those_of_a_local_run(databricks, table, bundle, remote, flowbench):
    missing = flowbench("run", "job", cwd=bundle)
    assert f"`flowbench pull {table} --profile NAME`" in missing.stdout + missing.stderr
    given = pull(remote, bundle).partition("\n")[2]
    sql(databricks, f"create view main.pulling.empty as select * from {table} where false")
    given += pull(remote, bundle, "main.pulling.empty").splitlines(keepends=True)[-1]
    saved = (bundle / FIXTURE).read_bytes()
    exact = "select hex(cast(struct(*) as string)) text, to_json(struct(*)) json from {} order by id"
    scenario = bundle / "tests/scenarios/odd.flowbench.yml"
    scenario.parent.mkdir(parents=True)
    original = json.dumps([f"create table main.pulling.original {MAPPED} as {ROWS}"], ensure_ascii=False)
    queries = {"pulled": exact.format(table), "original": exact.format("main.pulling.original")}
    scenario.write_text(f"job: job\nqueries: {json.dumps(queries, ensure_ascii=False)}\n{given}  sql: {original}\n")
    record = flowbench.run(bundle, scenario)
    assert record["queries"]["pulled"] == record["queries"]["original"]
    assert b"01:30:00.123456" in bytes.fromhex(record["queries"]["pulled"][0]["text"])
    assert record["tables"][table] == record["tables"]["main.pulling.original"]
    assert record["tables"]["main.pulling.empty"] == record["tables"][table] | {"count": 0}
    assert (bundle / FIXTURE).read_bytes() == saved

    local = record["tasks"]["read"]["sql"]
    with Driver(remote) as driver:
        result = driver("query", f"select * from {table} order by id;")
        assert result | {"rows": [dict(zip(result["columns"], row, strict=True)) for row in result["rows"]]} == {
            key: local[key] for key in ("columns", "types", "rows", "truncated")
        }
        assert driver("describe", table) == record["tables"][table]


def test_only_its_owner_gets_to_see_a_fixture(table, bundle, remote):
    told = remote("pull", table, "--profile", "test", "--json", cwd=bundle)
    assert json.loads(told.stdout)["file"] == str(bundle / FIXTURE)
    assert stat.S_IMODE((bundle / FIXTURE).stat().st_mode) == 0o600
    assert git(bundle, "status", "--porcelain", "--untracked-files=all") == "?? databricks.yml\n?? read.sql\n"
    assert remote("deploy", cwd=bundle).returncode == 0
    uploaded = {path.name for path in remote.home.glob("workspace/**/.bundle/journey/**/files/**/*")}
    assert uploaded == {"databricks.yml", "read.sql"}


def test_a_fixture_is_replaced_whole_or_not_at_all(table, bundle, proxy, proxied):
    proxy.spoil("POST sql/statements", lost_reply)
    assert "Saved 2 row" in pull(proxied, bundle, table, "--limit", 2)
    before = (bundle / FIXTURE).read_bytes()
    assert before.count(b"\n") == 3
    proxy.spoil("POST sql/statements", failed("[INSUFFICIENT_PERMISSIONS] No SELECT."), after=1)
    assert "No SELECT." in pull(proxied, bundle, status=2)
    assert "has no table" in pull(proxied, bundle, "main.pulling.`x; drop table main.pulling.odd --`", status=2)
    assert (bundle / FIXTURE).read_bytes() == before
    assert sorted(path.name for path in (bundle / FIXTURE).parent.iterdir()) == [".gitignore", f"{table}.jsonl"]


def test_rows_are_not_saved_where_they_could_get_out(bundle, proxy, proxied, tmp_path_factory):
    assert "in full" in pull(proxied, bundle, "odd", status=2)
    assert "no bundle" in pull(proxied, tmp_path_factory.mktemp("empty"), status=2)
    (bundle / ".flowbench").symlink_to(bundle)
    assert "is a link" in pull(proxied, bundle, status=2)
    (bundle / ".flowbench").unlink()

    (bundle / FIXTURE).parent.mkdir(parents=True)
    (bundle / FIXTURE).write_text("")
    git(bundle, "add", "--force", FIXTURE)
    assert "Git tracks" in pull(proxied, bundle, status=2)
    git(bundle, "rm", "--cached", FIXTURE)

    config = bundle / "databricks.yml"
    config.write_text(json.dumps(json.loads(config.read_text()) | {"sync": {"include": ["**/*.jsonl"]}}))
    assert "A deploy would upload" in pull(proxied, bundle, status=2)
    assert proxy.calls("sql/.*") == []


def test_only_a_missing_table_is_absent(table, proxy, proxied):
    with Driver(proxied) as driver:
        for name in ("main.pulling.nothing", "main.nothing.odd", "nothing.pulling.odd"):
            assert driver("describe", name) is None
        for fault in (
            failed("[INSUFFICIENT_PERMISSIONS] Insufficient privileges."),
            failed("[TABLE_OR_VIEW_NOT_FOUND] The table or view `main`.`below`.`odd` cannot be found."),
            failed("The warehouse went away.", "INTERNAL_ERROR"),
            refused(404, "RESOURCE_DOES_NOT_EXIST", "No such warehouse."),
            answer({"statement_id": "1", "status": {"state": "CANCELED"}}),
            answer({"statement_id": "1", "status": {"state": "SOMETHING_NEW"}}),
            answer({"statement_id": "1", "status": {"state": "SUCCEEDED"}}),
        ):
            proxy.spoil("POST sql/statements", fault)
            with pytest.raises(CallError):
                driver("describe", table)


def test_every_chunk_is_read_and_a_missing_one_is_an_error(proxy, proxied):
    wide = "select id, repeat('x', 100000) from range(30) order by id"
    with Driver(proxied) as driver:
        proxy.spoil("GET result/chunks/1", lost_reply)
        result = driver("query", wide, 25)
        assert ([row[0] for row in result["rows"]], result["truncated"]) == ([str(n) for n in range(25)], True)
        assert proxy.calls("GET result/chunks/2")
        proxy.spoil("GET result/chunks/1", rewritten(lambda chunk: chunk.pop("next_chunk_index")))
        with pytest.raises(CallError, match="only a part"):
            driver("query", wide)


def test_a_statement_that_may_write_is_not_sent_twice(proxy, proxied):
    proxy.spoil("POST sql/statements", lambda request, forward: None, times=ALWAYS)
    with Driver(proxied) as driver, pytest.raises(CallError):
        driver("query", "with new as (select 1) insert into t select * from new")
    assert len(proxy.calls("POST sql/statements")) == 1


def test_a_stop_cancels_the_statement(proxy, proxied):
    running = {"statement_id": "slow", "status": {"state": "RUNNING"}}
    proxy.spoil("POST sql/statements", answer(running))
    proxy.spoil("POST slow/cancel", answer({}))

    def interrupt(request, forward):
        driver.process.terminate()
        return json_reply(running)

    proxy.spoil("GET slow", interrupt, times=ALWAYS)
    with Driver(proxied) as driver, pytest.raises(CallError, match="Cancelled"):
        driver("query", "select 1")
    assert len(proxy.calls("POST slow/cancel")) == 1
