"""The guard against outside connections. All runs in a network namespace whose loopback device has a second address,
so that there is another host to reach, and no packet can leave this machine."""

import json
import subprocess

from flowbench_cli import CLUSTER, notebook, notebook_task, write_bundle

HOST = "192.0.2.1"
URL = f"http://{HOST}:8000/"
H2 = {"new_cluster": CLUSTER, "libraries": [{"maven": {"coordinates": "com.h2database:h2:2.2.224"}}]}
ATTEMPTS = {
    "by_requests": f"import requests\nrequests.get('{URL}requests').close()",
    "by_socket": f"import socket\nsocket.socket().connect(('{HOST}', 8000))",
    "shell": f"# MAGIC %sh -e\n# MAGIC exec 3<>/dev/tcp/{HOST}/8000",
    "udf": f"import requests\nspark.range(1).select(udf(lambda: requests.get('{URL}udf').reason)()).collect()",
}
# The server speaks no SQL. It is enough that the driver gets to it.
JDBC = f"""
    try:
        url = "jdbc:h2:tcp://{HOST}:8000/a;NETWORK_TIMEOUT=1000"
        spark.read.format("jdbc").options(url=url, driver="org.h2.Driver", query="select 1").load().first()
    except Exception as error:
        print("refused" if "network: allow" in str(error) else "reached")
"""
INSIDE = f"""
    ip link set lo up && ip address add {HOST}/32 dev lo || exit
    python3 -u -m http.server --bind {HOST} 2> requests.log & server=$!
    for setting in deny allow; do
        echo "{{job: job, network: $setting}}" > $setting.flowbench.yml
        "$0" run $setting.flowbench.yml --json > $setting.json
        cp requests.log $setting.log
    done
    "$0" stop; kill $server
"""


def test_tasks_reach_another_host_only_when_allowed(own_flowbench, tmp_path):
    swallowed = (
        f"import contextlib, requests\nwith contextlib.suppress(requests.ConnectionError): requests.get('{URL}caught')"
    )
    sources = ATTEMPTS | {"swallowed": swallowed, "jdbc": JDBC, "prepare": "spark.range(1).count()"}
    tasks = [notebook_task(key) for key in [*ATTEMPTS, "swallowed"]] + [notebook_task("jdbc", **H2)]
    jobs = {"job": {"tasks": tasks}, "prepare": {"tasks": [notebook_task("prepare", **H2)]}}
    bundle = write_bundle(tmp_path, jobs, {f"{key}.py": notebook(code) for key, code in sources.items()})
    own_flowbench.run(bundle, "prepare")  # Nothing can be downloaded inside.
    own_flowbench("stop")

    command = ["unshare", "--map-root-user", "--net", "bash", "-c", INSIDE, own_flowbench.program]
    subprocess.run(command, cwd=bundle, env=own_flowbench.environment, check=True, timeout=900)

    denied, allowed = (json.loads((bundle / f"{name}.json").read_text()) for name in ("deny", "allow"))
    for key in ATTEMPTS:
        assert f"may not reach {HOST}. To allow it, put network: allow" in denied["tasks"][key]["error"]["message"]
    assert denied["tasks"]["swallowed"]["state"] == "SUCCESS"
    doubts = [notice for notice in denied["notices"] if notice["code"] == "blocked-host"]
    assert {(doubt["task"], doubt["subject"]) for doubt in doubts} >= {("swallowed", HOST), ("jdbc", HOST)}
    assert f"accept: [blocked-host: {HOST}]" in [failure["expected"] for failure in denied["failures"]]
    assert (bundle / "deny.log").read_text() == ""
    assert allowed["passed"]
    assert all(f"GET /{name}" in (bundle / "allow.log").read_text(errors="replace") for name in ("requests", "udf"))
    assert [record["tasks"]["jdbc"]["logs"] for record in (denied, allowed)] == ["refused\n", "reached\n"]
