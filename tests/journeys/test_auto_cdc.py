"""AUTO CDC, against a plain replay of the same events in their own order."""

import random

from flowbench_cli import values_of, write_pipeline

COLUMNS = "id int, city string, visits int, op string, seq int"
SQL = """
    CREATE STREAMING TABLE latest;
    APPLY CHANGES INTO LIVE.latest FROM STREAM(main.raw.feed) KEYS (id)
    APPLY AS DELETE WHEN op = 'D' SEQUENCE BY seq COLUMNS * EXCEPT (op, seq);
    CREATE STREAMING TABLE filled;
    CREATE FLOW filling AS AUTO CDC INTO filled FROM STREAM main.raw.feed KEYS (id) IGNORE NULL UPDATES
    APPLY AS DELETE WHEN op = 'D' SEQUENCE BY (seq, id) COLUMNS id, city, visits STORED AS SCD TYPE 1;
    CREATE STREAMING TABLE history FLOW AUTO CDC FROM STREAM main.raw.feed KEYS (id) APPLY AS DELETE WHEN op = 'D'
    SEQUENCE BY seq COLUMNS * EXCEPT (op, seq) STORED AS SCD TYPE 2 TRACK HISTORY ON * EXCEPT (visits);
"""


def replayed(events):
    latest, filled, history = {}, {}, []
    for event in sorted(events, key=lambda event: event["seq"]):
        key, row = event["id"], {name: event[name] for name in ("id", "city", "visits")}
        version = next((v for v in history if v["id"] == key and v["till"] is None), None)
        if version and (event["op"] == "D" or version["city"] != row["city"]):
            version["till"], version = event["seq"], None
        if event["op"] == "D":
            latest.pop(key, None)
            filled.pop(key, None)
            continue
        latest[key] = row
        filled[key] = {name: filled.get(key, row)[name] if value is None else value for name, value in row.items()}
        if version:
            version.update(row)
        else:
            history.append(row | {"since": event["seq"], "till": None})
    return {"latest": latest.values(), "filled": filled.values(), "history": history}


def insert(events):
    rows = ", ".join(str(tuple(event.values())).replace("None", "NULL") for event in events)
    return f"INSERT INTO main.raw.feed VALUES {rows}"


def test_events_in_any_order_and_over_several_updates(flowbench, tmp_path):
    pick = random.Random(7).choice
    events = [
        {
            "id": pick(range(12)),
            "city": pick(["a", "b", None]),
            "visits": pick([1, 2, None]),
            "op": pick("UUUD"),
            "seq": seq,
        }
        for seq in random.Random(7).sample(range(120), 120)
    ]
    queries = {name: f"TABLE p.{name}" for name in ("latest", "filled")}
    queries["history"] = "SELECT id, city, visits, __START_AT AS since, __END_AT AS till FROM p.history"
    given = {"sql": [f"CREATE TABLE main.raw.feed ({COLUMNS})", insert(events[:60])]}
    then = [{"given": {"sql": [insert(events[50:])]}, "queries": queries}, {}]
    record = flowbench.run_scenario(write_pipeline(tmp_path, {"a.sql": SQL}), given=given, queries=queries, then=then)

    for run, known in ((record, events[:60]), (record["then"][0], events)):
        for name, rows in replayed(known).items():
            assert sorted(values_of(run["queries"][name])) == sorted(values_of(rows)), name
    idle = record["then"][1]["tasks"]["update"]["pipeline"]["datasets"]
    assert [(dataset["rows"], dataset["deleted"]) for dataset in idle.values()] == [(0, 0)] * 3
    assert list(record["tables"]) == ["main.p.filled", "main.p.history", "main.p.latest", "main.raw.feed"]


def test_truncates_and_a_sequence_that_is_null(flowbench, tmp_path):
    source = """
        import dlt
        from pyspark.sql.functions import col
        dlt.create_streaming_table("kept", schema="id int, city string, tags map<string, int>")
        @dlt.view
        def feed(): return spark.readStream.table("main.raw.feed").selectExpr("*", "map('v', visits) AS tags")
        dlt.apply_changes("kept", "feed", [col("id")], "seq", apply_as_truncates="op = 'T'",
                          column_list=["id", "city", "tags"])
    """
    rows = "(1, 'a', 1, 'U', 1), (2, 'b', 1, 'U', 5)"
    given = {"sql": [f"CREATE TABLE main.raw.feed ({COLUMNS})", f"INSERT INTO main.raw.feed VALUES {rows}"]}
    then = [
        {
            "given": {"sql": ["INSERT INTO raw.feed VALUES (NULL, NULL, NULL, 'T', 3)"]},
            "queries": {"q": "TABLE p.kept"},
        },
        {"given": {"sql": ["INSERT INTO raw.feed VALUES (3, 'c', 1, 'U', NULL)"]}, "expect": {"result": "FAILED"}},
    ]
    truncated, failed = flowbench.run_scenario(write_pipeline(tmp_path, {"a.py": source}), given=given, then=then)[
        "then"
    ]

    assert truncated["queries"]["q"] == [{"id": "2", "city": "b", "tags": '{"v":1}'}]
    assert truncated["tasks"]["update"]["pipeline"]["datasets"]["kept"]["deleted"] == 1
    assert "sequence of a change is NULL" in failed["tasks"]["update"]["error"]["message"]


def test_snapshots_from_a_series_and_from_a_table(flowbench, tmp_path):
    source = """
        from pyspark import pipelines as dp
        SERIES = {1: [(1, "a"), (2, "b")], 2: [(1, "a"), (3, "c")], 3: [(1, "z"), (2, "b"), (3, "c")]}
        def following(latest):
            version = (latest or 0) + 1
            if version <= spark.table("main.raw.now").count():
                return spark.createDataFrame(SERIES[version], "id int, city string"), version
        dp.create_streaming_table("series")
        dp.create_auto_cdc_from_snapshot_flow("series", following, keys=["id"], stored_as_scd_type=2)
        dp.create_streaming_table("mirror")
        dp.apply_changes_from_snapshot(target="mirror", source="main.raw.now", keys=["id"])
    """
    given = {"sql": ["CREATE TABLE main.raw.now AS FROM VALUES (1, 'a'), (2, 'b') AS t(id, city)"]}
    queries = {"series": "SELECT id AS a, city AS b, __START_AT AS c, __END_AT AS d FROM p.series ORDER BY 1, 3"}
    queries["mirror"] = "TABLE p.mirror ORDER BY id"
    then = [
        {"given": {"sql": ["INSERT OVERWRITE raw.now VALUES (2, 'x'), (3, 'c'), (4, 'd')"]}, "queries": queries},
        {"given": {"sql": ["UPDATE raw.now SET id = 9"]}, "expect": {"result": "FAILED"}},
    ]
    later, failed = flowbench.run_scenario(write_pipeline(tmp_path, {"a.py": source}), given=given, then=then)["then"]

    assert values_of(later["queries"]["series"]) == ["1 a 1 3", "1 z 3 None", "2 b 1 2", "2 b 3 None", "3 c 2 None"]
    assert values_of(later["queries"]["mirror"]) == ["x 2", "c 3", "d 4"]
    assert "3 rows with the key [9]" in failed["tasks"]["update"]["error"]["message"]
