"""Neither the user's variables nor a secret gets into what a run leaves."""

import gzip
import json
import os
import socket
import subprocess
import sys

from flowbench_cli import Flowbench, notebook, notebook_task, write_bundle, write_chain, write_files

SECRETS = {"short": "q7z", "escaped": 'pa"ss\\<wo>&rd ü', "lines": "-----BEGIN KEY-----\nfirstline99\nsecondline99"}


def test_tasks_get_only_the_scenarios_variables(tmp_path):
    config = write_files(tmp_path, {"pip.conf": "[global]\nextra-index-url = http://me:indexword@127.0.0.1:9/simple"})
    starter = Flowbench(tmp_path / "home", DEPLOY_TOKEN="startersown", PIP_CONFIG_FILE=str(config / "pip.conf"))
    later = Flowbench(tmp_path / "home", WANTED="fromlater")
    code = """
        import os, subprocess
        def everything(): return str(dict(os.environ)) + open("/proc/self/environ").read()
        seen = everything() + subprocess.getoutput("env") + spark.range(1).select(udf(everything)()).first()[0]
        assert "starter" + "sown" not in seen and "index" + "word" not in seen
        assert (os.environ["REGION"], os.environ["TOKEN"][4:], os.environ["PYTHONHASHSEED"]) == ("eu", "later", "0")
        print(os.environ["TOKEN"])
    """
    try:
        starter("env")
        record = later.run_notebook(
            tmp_path / "bundle", code, scenario={"env": {"REGION": "eu", "TOKEN": {"env": "WANTED"}}}
        )
    finally:
        later("stop")
    assert record["tasks"]["main"]["logs"].strip() == "[REDACTED]"


def test_no_spelling_of_a_secret_leaves_or_lasts(own_flowbench, tmp_path):
    code = """
        import json, urllib.parse
        secrets = [dbutils.secrets.get("s", key) for key in ("short", "escaped", "lines")]
        for secret in secrets:
            print(secret, repr(secret), json.dumps(secret), urllib.parse.quote(secret), secret.splitlines()[-1])
        spark.createDataFrame([secrets], "a string, b string, c string").write.saveAsTable("main.s.t")
        spark.sql("select raise_error(concat_ws(' ', *)) from main.s.t").collect()
    """
    given = {"secrets": {"s": {key: {"env": key.upper()} for key in SECRETS}}}
    own_flowbench.environment |= {key.upper(): value for key, value in SECRETS.items()}
    scenario = {"job": "chain", "given": given, "queries": {"all": "select * from main.s.t"}}
    bundle = write_files(write_chain(tmp_path / "bundle", a=code), {"s.flowbench.yml": json.dumps(scenario)})
    out = tmp_path / "out"
    out.mkdir()
    result = own_flowbench(
        "test", "--json", "--junit", out / "j.xml", "--html", out / "r.html", "--archives", out, cwd=bundle
    )
    assert result.returncode == 1
    own_flowbench("stop")

    left = {"output": (result.stdout + result.stderr).encode()}
    for file in [*out.iterdir(), *own_flowbench.home.rglob("*")]:
        if file.is_file():
            left[file] = gzip.decompress(file.read_bytes()) if file.suffix == ".tgz" else file.read_bytes()
    assert b"[REDACTED]" in left[own_flowbench.home / "workspace/engine/spark.log"]
    parts = [b" q7z", b'"q7z', b"'q7z", b"<wo>", b"&lt;wo&gt;", b"%3Cwo%3E", b"firstline99", b"secondline99"]
    assert [(place, part) for place, content in left.items() for part in parts if part in content] == []


def test_only_the_user_reaches_the_debug_port(flowbench, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    write_bundle(tmp_path, {"job": {"tasks": [notebook_task("a")]}}, {"a.py": notebook("")})
    command = flowbench.start("run", "job", "--debug", "a", "--debug-port", port, cwd=tmp_path)
    client = f"""if True:
        import os, socket, sys
        os.setuid(int(sys.argv[1]))
        with socket.socket() as connection:
            connection.connect(("127.0.0.1", {port}))
            body = b'{{"seq": 1, "type": "request", "command": "initialize", "arguments": {{"adapterID": "debugpy"}}}}'
            connection.sendall(b"Content-Length: %d\\r\\n\\r\\n%s" % (len(body), body))
            print(connection.recv(14).decode())
    """
    # Only root can connect as another user.
    expected = ({65534: ""} if os.geteuid() == 0 else {}) | {os.geteuid(): "Content-Length"}
    try:
        assert any(str(port) in line for line in command.stderr)
        answers = [
            subprocess.run(
                [sys.executable, "-c", client, str(user)], capture_output=True, text=True, timeout=60, check=False
            )
            for user in expected
        ]
    finally:
        command.terminate()
        command.communicate()
    assert [answer.stdout.strip() for answer in answers] == list(expected.values())
