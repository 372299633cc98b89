"""Alerts and saved queries."""

import json

from flowbench_cli import notebook, notebook_task, write_bundle

ROWS = "SELECT * FROM VALUES (1, 'a', true, 5), (4, 'b', NULL, 2) AS t(n, word, flag, most)"


def alert(operator, value=None, column="n", aggregation=None, text=ROWS, **more):
    threshold = {"threshold": value if "column" in value else {"value": value}} if value else {}
    source = {"name": column} | ({"aggregation": aggregation} if aggregation else {})
    evaluation = {"source": source, "comparison_operator": operator, **threshold, **more}
    return {"display_name": "An alert", "warehouse_id": "w", "query_text": text, "evaluation": evaluation}


def alert_task(key, **settings):
    return {"task_key": key, "alert_task": {"alert_id": f"${{resources.alerts.{key}.id}}", **settings}}


def query_task(query_id, **settings):
    return {"task_key": "query", "sql_task": {"warehouse_id": "w", "query": {"query_id": query_id}, **settings}}


def test_each_kind_of_condition(flowbench, tmp_path):
    limit = {"name": "limit", "type": "INT", "value": "1"}
    cases = {
        "first_row": (alert("GREATER_THAN", {"double_value": 1}), "OK"),
        "summed": (alert("EQUAL", {"double_value": 5}, aggregation="SUM"), "TRIGGERED"),
        "distinct": (alert("LESS_THAN_OR_EQUAL", {"double_value": 1.5}, "word", "COUNT_DISTINCT"), "OK"),
        "text": (alert("NOT_EQUAL", {"string_value": "b"}, "word"), "TRIGGERED"),
        "boolean": (alert("EQUAL", {"bool_value": True}, "flag"), "TRIGGERED"),
        "columns": (alert("LESS_THAN", {"column": {"name": "most", "aggregation": "MIN"}}, aggregation="MAX"), "OK"),
        "null": (alert("IS_NULL", text="SELECT NULL AS n"), "TRIGGERED"),
        "empty": (alert("IS_NULL", text=f"{ROWS} LIMIT 0", empty_result_state="TRIGGERED"), "TRIGGERED"),
        "empty_unforeseen": (alert("IS_NULL", text=f"{ROWS} LIMIT 0"), "ERROR"),
        "no_column": (alert("IS_NULL", column="absent"), "ERROR"),
        "bound": (
            alert("EQUAL", {"double_value": 8}, text="SELECT :limit + 1 AS n") | {"parameters": [limit]},
            "TRIGGERED",
        ),
        "unknown_parameter": (alert("IS_NULL"), "ERROR"),
        "filed": ({"display_name": "Filed", "warehouse_id": "w", "file_path": "a.dbalert.json"}, "TRIGGERED"),
    }
    options = {"bound": {"parameters": {"limit": "7"}}, "unknown_parameter": {"parameters": {"limit": "7"}}}
    tasks = [alert_task(key, **options.get(key, {})) for key in cases]
    tasks.append({"task_key": "by_path", "alert_task": {"workspace_path": "${workspace.file_path}/a.dbalert.json"}})
    filed = {"query_lines": ["SELECT 2", "AS n"], "evaluation": alert("IS_NOT_NULL")["evaluation"]}
    alerts = {key: case[0] for key, case in cases.items()}
    bundle = write_bundle(tmp_path, {"job": {"tasks": tasks}}, {"a.dbalert.json": json.dumps(filed)}, alerts=alerts)
    found = flowbench.run(bundle, "job", status=1)["tasks"]

    wanted = {key: case[1] for key, case in cases.items()} | {"by_path": "TRIGGERED"}
    assert {key: task["alert_state"] for key, task in found.items()} == wanted
    assert all((task["state"] == "FAILED") == (task["alert_state"] == "ERROR") for task in found.values())
    assert found["summed"]["logs"] == "SUM(n) is 5. The alert triggers on EQUAL 5.0.\n"


def test_subscribers_are_recorded_and_the_state_reaches_later_tasks(flowbench, tmp_path):
    legacy = {"alert_id": "old", "subscriptions": [{"destination_id": "pager"}]}
    after = notebook_task("after", "old")
    after["notebook_task"]["base_parameters"] = {"state": "{{tasks.old.output.alert_state}}"}
    tasks = [
        alert_task("new", subscribers=[{"user_name": "team@example.com"}]),
        {"task_key": "old", "sql_task": {"warehouse_id": "w", "alert": legacy}},
        after,
    ]
    bundle = write_bundle(
        tmp_path, {"job": {"tasks": tasks}}, {"after.py": notebook("")}, alerts={"new": alert("IS_NULL")}
    )
    condition = {
        "op": "GREATER_THAN",
        "operand": {"column": {"name": "n"}},
        "threshold": {"value": {"double_value": 2}},
    }
    given = {
        "saved_queries": {"q": {"text": "SELECT int(:n) AS n", "parameters": {"n": 3}}},
        "alerts": {"old": {"query_id": "q", "condition": condition}},
    }
    record = flowbench.run_scenario(bundle, given=given)

    assert record["tasks"]["after"]["parameters"] == {"state": "TRIGGERED"}
    assert sorted((told["recipient"], told["event"]) for told in record["notifications"]) == [
        ("pager", "on_alert_triggered"),
        ("team@example.com", "on_alert_ok"),
    ]
    assert "given.alerts" in flowbench.run_scenario(bundle, status=1)["tasks"]["old"]["error"]["message"]


def test_a_query_of_the_workspace_runs_inline_or_as_it_is(flowbench, tmp_path):
    flowbench.run_notebook(tmp_path / "starts the workspace", "")
    query = {
        "query_text": "INSERT INTO log VALUES (1); SELECT :word AS word, :n AS n, :pick AS pick, :day AS day FROM log",
        "catalog": "other",
        "schema": "s",
        "parameters": [
            {"name": "word", "text_value": {"value": "it's"}},
            {"name": "n", "numeric_value": {"value": 1000000.0}},
            {"name": "pick", "enum_value": {"values": ["b"], "enum_options": "a\nb"}},
            {"name": "day", "date_value": {"dynamic_date_value": "NOW"}},
        ],
    }
    saved = flowbench.post("/api/2.0/sql/queries", query=query)
    bundle = write_bundle(tmp_path, {"job": {"tasks": [query_task(saved["id"])]}}, {})
    scenario = {"given": {"sql": ["CREATE TABLE other.s.log (n int)"]}, "task_params": {"query": {"day": "today"}}}
    inline = flowbench.run_scenario(bundle, **scenario)
    deployed = flowbench.run_scenario(bundle, saved_queries="deployed", **scenario)
    refused = flowbench("run", "job", cwd=bundle)

    assert inline["tasks"]["query"]["sql"]["rows"] == [{"word": "it's", "n": "1000000", "pick": "b", "day": "today"}]
    assert ("sql" in deployed["tasks"]["query"], deployed["tables"]["other.s.log"]["count"]) == (False, 1)
    assert refused.returncode == 2
    assert all(text in refused.stderr for text in ("'day'", "date_value", "task_params"))


def test_a_query_that_nobody_has_fails_its_task(flowbench, tmp_path):
    record = flowbench.run(write_bundle(tmp_path, {"job": {"tasks": [query_task("absent")]}}, {}), "job", status=1)

    assert "given.saved_queries" in record["tasks"]["query"]["error"]["message"]
