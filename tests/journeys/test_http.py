"""`given.http`: a task calls its real host names, and routes answer."""

import http.server
import json
import threading

import pytest
from flowbench_cli import CLUSTER, cells, on_environment, write_chain, write_files

RATES = "https://rates.example.test/v1"


def given(*routes, **more):
    return {"given": {"http": list(routes)}, **more}


def calls(record):
    return [(one["task"], one["method"], one["url"], one["status"]) for one in record["requests"]]


def test_each_client_gets_the_answer(flowbench, tmp_path):
    code = cells(
        f"""
        import asyncio, concurrent.futures, json, urllib.request
        import aiohttp, httpx, pandas, requests
        URL = "{RATES}/latest?by="
        async def fetch():
            async with aiohttp.ClientSession() as session, session.get(URL + "aiohttp") as answer:
                return await answer.json()
        with concurrent.futures.ThreadPoolExecutor() as pool:
            by_aiohttp = pool.submit(asyncio.run, fetch()).result()
        answers = [by_aiohttp, requests.get(URL + "requests").json(), httpx.get(URL + "httpx").json()]
        answers.append(json.load(urllib.request.urlopen(URL + "urllib")))
        assert answers == [{{"eur": 0.9, "open": True, "code": "007"}}] * 4, answers
        assert pandas.read_csv("http://files.example.test:8080/a.csv").n.sum() == 3
        assert requests.get("https://192.0.2.7/logo").content == bytes(range(256))
        rate = udf(lambda: requests.get(URL + "udf").json()["eur"], "double")
        assert spark.range(1).select(rate()).first()[0] == 0.9
        """,
        f"%sh -e\ncurl -sSf '{RATES}/latest?by=curl' | grep -q '\"eur\"'",
    )
    (tmp_path / "logo.bin").write_bytes(bytes(range(256)))
    scenario = given(
        {"url": f"{RATES}/latest*", "json": {"eur": 0.9, "open": True, "code": "007"}},
        {"url": "http://files.example.test:8080/*.csv", "body": "n\n1\n2\n"},
        {"url": "https://192.0.2.7/logo", "file": "logo.bin"},
        now="2001-02-03T04:05:06Z",
    )
    record = flowbench.run_notebook(tmp_path, code, scenario=scenario, **on_environment(4, "aiohttp", "httpx"))

    clients = [one["url"].partition("by=")[2] for one in record["requests"]]
    assert clients == ["aiohttp", "requests", "httpx", "urllib", "", "", "udf", "curl"]
    used = {notice["subject"] for notice in record["notices"] if notice["code"] == "stand-in"}
    assert used == {"rates.example.test", "files.example.test", "192.0.2.7"}


def test_a_udf_on_a_cluster_gets_the_answer(flowbench, tmp_path):
    code = f"""
        import requests
        assert sc.parallelize([1]).map(lambda n: requests.get("{RATES}/a").text).collect() == ["b"]
        assert spark.range(1).select(udf(lambda: requests.get("{RATES}/a").text)()).first()[0] == "b"
    """
    record = flowbench.run_notebook(
        tmp_path, code, scenario=given({"url": f"{RATES}/a", "body": "b"}), new_cluster=CLUSTER
    )
    assert len(record["requests"]) == 2


def test_answers_come_in_turn_and_errors_are_no_doubts(flowbench, tmp_path):
    code = f"""
        import requests
        from urllib3.util import Retry
        session = requests.Session()
        retries = Retry(total=3, status_forcelist=[503], allowed_methods=None)
        session.mount("https://", requests.adapters.HTTPAdapter(max_retries=retries))
        assert session.post("{RATES}/alert", json={{"a": "é"}}).headers["X-Id"] == "7"
        assert session.post("{RATES}/alert", data="é".encode()).status_code == 201
        for url, error in [("down", requests.ConnectionError), ("slow", requests.Timeout)]:
            try: requests.get(f"https://{{url}}.example.test/x", timeout=0.3)
            except error: pass
            else: raise AssertionError(url)
    """
    scenario = given(
        {
            "method": "post",
            "url": f"{RATES}/alert",
            "responses": [{"status": 503}, {"status": 201, "headers": {"X-Id": "7"}}],
        },
        {"url": "https://down.example.test/*", "error": "refused"},
        {"url": "https://slow.example.test/*", "error": "timeout"},
    )
    record = flowbench.run_notebook(tmp_path, code, scenario=scenario)

    assert [one["status"] for one in record["requests"]] == [503, 201, 201, None]
    assert record["requests"][2]["body"] == "é"


@pytest.mark.parametrize("is_caught", [False, True])
def test_an_unmatched_request_shows_the_nearest_route(flowbench, tmp_path, is_caught):
    call = f"requests.delete('{RATES}/history?day=1')"
    code = "import requests\n" + (f"with contextlib.suppress(OSError): {call}" if is_caught else call)
    scenario = given({"url": "https://other.example.test/*"}, {"method": "GET", "url": f"{RATES}/history*"})
    bundle = write_chain(tmp_path, main="import contextlib\n" + code)
    record = flowbench.run_scenario(bundle, job="chain", status=1, **scenario)

    task = record["tasks"]["main"]
    told = record["notices"][0]["message"] if is_caught else task["error"]["message"]
    assert f"No route matches DELETE {RATES}/history?day=1. The nearest is GET {RATES}/history*." in told
    assert task["state"] == ("SUCCESS" if is_caught else "FAILED")


def test_the_files_of_a_folders_defaults_are_found_from_below_it(flowbench, tmp_path):
    defaults = given({"url": "*", "responses": [{"file": "a.json"}]})
    defaults["given"] |= {"topics": {"t": "a.json"}, "databases": {"a.test": {"t": "a.json"}}}
    files = {"flowbench.yml": json.dumps(defaults), "a.json": '{"value": "1"}', "below/a.flowbench.yml": "job: chain"}
    bundle = write_chain(tmp_path, main=f"import requests\nassert requests.get('{RATES}').json()['value']")
    write_files(bundle / "tests", files)

    assert flowbench.run(bundle, "tests/below/a.flowbench.yml")["topics"]["t"]["count"] == 1


def test_secrets_stay_out_of_requests(flowbench, tmp_path):
    code = f"""
        import requests
        key = dbutils.secrets.get("s", "k")
        requests.post("{RATES}/a", params={{"key": key}}, json={{"key": key}}).raise_for_status()
    """
    scenario = given({"url": f"{RATES}/*"})
    scenario["given"]["secrets"] = {"s": {"k": 'very "secret" & é'}}
    record = flowbench.run_notebook(tmp_path, code, scenario=scenario)

    assert "very" not in json.dumps(record["requests"])
    assert record["requests"][0]["url"].startswith(f"{RATES}/a?key=")


@pytest.mark.parametrize(("method", "status"), [("post", 1), ("put", 0), ("get", 0)])
def test_a_job_that_posts_twice_is_not_idempotent(flowbench, tmp_path, method, status):
    bundle = write_chain(tmp_path, main=f"import requests\nrequests.{method}('{RATES}/a', data='b')")
    flowbench.run_scenario(bundle, job="chain", **given({"url": f"{RATES}/a"}))
    result = flowbench("run", "job.flowbench.yml", "--twice", cwd=bundle)

    assert result.returncode == status, result.stdout + result.stderr
    assert ("rates.example.test" in result.stdout.partition("stood in")[2].rpartition("stood in")[2]) or not status


def test_a_rerun_goes_on_with_the_answers_that_were_next(flowbench, tmp_path):
    ask = f"import requests\ndbutils.jobs.taskValues.set('got', requests.get('{RATES}/a').text)"
    bundle = write_chain(tmp_path, first=ask, second=ask)
    turns = [{"body": text} for text in "abc"]
    first = flowbench.run_scenario(bundle, job="chain", **given({"url": f"{RATES}/a", "responses": turns}))
    again = flowbench.run(bundle, "job.flowbench.yml", "--of", "last", "--from", "second")

    assert again["tasks"]["second"]["values"] == {"got": "b"}
    assert calls(again) == calls(first) == [(key, "GET", f"{RATES}/a", 200) for key in ("first", "second")]


@pytest.mark.parametrize(
    ("route", "told"),
    [
        ("{json: 1}", "A route needs a url"),
        ("{url: rates.example.test}", "a URL that starts with http:// or https://"),
        ("{url: 'https://a.test', status: ok}", "a status from 200 to 599"),
        ("{url: 'https://a.test', json: 1, body: a}", "cannot have both 'json' and 'body'"),
        ("{url: 'https://a.test', file: none.json}", "There is no file 'none.json'"),
        ("{url: 'https://a.test', file: cut.json}", "'cut.json' is not valid JSON in line 1"),
        ("{url: 'https://a.test', headers: {'a b': c}}", "'a b' is not a valid header name"),
    ],
)
def test_a_malformed_route_stops_the_run_before_it_starts(flowbench, tmp_path, route, told):
    bundle = write_chain(tmp_path, main="pass")
    write_files(bundle, {"job.flowbench.yml": f"job: chain\ngiven:\n  http:\n    - {route}\n", "cut.json": "{"})
    result = flowbench("run", "job.flowbench.yml", cwd=bundle)

    assert result.returncode == 2
    assert "job.flowbench.yml:4:" in result.stderr
    assert told in result.stderr


@pytest.mark.parametrize(
    "key",
    [
        "http: [{url: '*'}]",
        "databases: {a.test: {t: {rows: [{a: 1}]}}}",
        "topics: {t: []}",
        "endpoints: {m: {reply: a}}",
    ],
)
def test_a_scenario_with_a_stand_in_is_not_portable(flowbench, tmp_path, key):
    bundle = write_files(write_chain(tmp_path, main="pass"), {"a.flowbench.yml": f"job: chain\ngiven: {{{key}}}"})
    result = flowbench("check", "a.flowbench.yml", "--portable", cwd=bundle)

    assert result.returncode != 0
    assert f"'given.{key.partition(':')[0]}' works only in local runs" in result.stdout + result.stderr


class Shop(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        body = {"path": self.path, "seen": self.headers["Authorization"], "access_token": "made-by-the-server"}
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Set-Cookie", "session=a-cookie-of-the-server")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())


def test_recorded_answers_replay_without_the_server_and_hold_no_credential(flowbench, tmp_path):
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Shop) as server:
        threading.Thread(target=server.serve_forever).start()
        url = f"http://127.0.0.1:{server.server_port}"
        code = cells(
            f"""
            import httpx, requests
            headers = {{"Authorization": "Bearer " + "written-in" + "-the-code"}}
            for page in (1, 2):
                query = {{"page": page, "api_key": "also-in" + "-the-code", "shop": dbutils.secrets.get("s", "k")}}
                assert f"page={{page}}" in requests.get("{url}/orders", query, headers=headers).json()["path"]
            assert httpx.get("{url}/stock").json()["path"] == "/stock"
            """,
            f"%sh -e\ncurl -sSf {url}/shell | grep -q /shell",
        )
        bundle = write_chain(tmp_path, main="%pip install httpx".replace("%", "# MAGIC %") + cells("", code))
        start = "job: chain\n# The shop is real.\ngiven:\n  secrets: {s: {k: {env: SHOP}}}\n"
        scenario = write_files(bundle, {"tests/a.flowbench.yml": start + "network: allow\n"}) / "tests/a.flowbench.yml"
        flowbench.environment["SHOP"] = "kept-in-a-scope"
        try:
            flowbench.run(bundle, scenario, "--record")
        finally:
            server.shutdown()
    scenario.write_text(scenario.read_text().replace("network: allow", ""))
    record = flowbench.run(bundle, scenario)
    del flowbench.environment["SHOP"]

    assert len(record["requests"]) == 4
    saved = "".join(file.read_text() for file in (bundle / "tests").rglob("*.*"))
    assert "# The shop is real." in saved
    for credential in ("the-code", "the-server", "kept-in-a-scope"):
        assert credential not in saved
