"""What the local workspace refuses of any request, and what it shows without the token."""

import html
import json
import re
import socket
import urllib.parse

import pytest
import requests
from sdk_client import client_for
from sdk_jobs import CHECK, create, ended, notebook_at, task

BODY = json.dumps({"name": "guarded", "tasks": [CHECK]}).encode()


def send(workspace, body=BODY, **changes):
    """Posts to jobs/create, and gives the status line and the answer. A header that is None is left out."""
    address = urllib.parse.urlsplit(workspace.config.host)
    headers = workspace.config.authenticate() | {"Host": address.netloc, "Content-Length": len(body)}
    headers |= {name.replace("_", "-"): value for name, value in changes.items()}
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items() if value is not None)
    with socket.create_connection((address.hostname, address.port), timeout=60) as connection:
        connection.sendall(f"POST /api/2.2/jobs/create HTTP/1.1\r\n{lines}\r\n".encode() + body)
        with connection.makefile("rb") as answer:
            head = b"".join(iter(answer.readline, b"\r\n"))
            return int(head.split()[1]), json.loads(answer.read(int(re.search(rb"Content-Length: (\d+)", head)[1])))


def chunked(body):
    return b"%x\r\n%s\r\n0\r\n\r\n" % (len(body), body)


@pytest.mark.parametrize(
    ("changes", "status", "code"),
    [
        ({"Authorization": None}, 401, "UNAUTHENTICATED"),
        ({"Authorization": "Bearer "}, 401, "UNAUTHENTICATED"),
        ({"Authorization": "Bearer wrong", "Content_Length": 10**6}, 401, "UNAUTHENTICATED"),
        ({"Host": "example.com"}, 403, "PERMISSION_DENIED"),
        ({"Host": "127.0.0.1.example.com"}, 403, "PERMISSION_DENIED"),
        ({"Host": None}, 403, "PERMISSION_DENIED"),
        ({"Origin": "https://example.com"}, 403, "PERMISSION_DENIED"),
        ({"Origin": "http://127.0.0.1:1"}, 403, "PERMISSION_DENIED"),
        ({"Origin": "null"}, 403, "PERMISSION_DENIED"),
        ({"Content_Length": 10**11}, 413, "REQUEST_TOO_LARGE"),
        ({"Content_Length": "many"}, 400, "MALFORMED_REQUEST"),
        ({"X_Padding": "x" * 100_000}, 400, "MALFORMED_REQUEST"),
        ({"body": BODY[:-1]}, 400, "MALFORMED_REQUEST"),
        ({"body": b"[]"}, 400, "MALFORMED_REQUEST"),
        ({"body": b'{"a":' * 5000}, 400, "MALFORMED_REQUEST"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_it_is_refused_without_waiting_for_the_body_and_changes_nothing(workspace, changes, status, code):
    given, answer = send(workspace, **changes)
    assert (given, answer["error_code"]) == (status, code)
    assert list(workspace.jobs.list(name="guarded")) == []


def test_a_body_in_chunks_has_the_same_limit(workspace):
    headers = {"Content_Length": None, "Transfer_Encoding": "chunked", "Host": "localhost"}
    assert send(workspace, chunked(BODY + b" " * 2**25), **headers)[0] == 413
    status, answer = send(workspace, chunked(BODY), **headers)
    assert status == 200
    workspace.jobs.delete(answer["job_id"])


def test_the_run_page_opens_without_the_token_and_shows_text_as_text(flowbench, workspace):
    notebook_at(flowbench, "shout", "print('<script>log</script>'); raise ValueError('<i>bad</i>')")
    job_id = create(workspace, task("a", "shout"), name="<b>job</b>", parameters=[{"name": "p", "default": "<u>"}])
    run, other = (ended(workspace, workspace.jobs.run_now(job_id).run_id) for _ in range(2))
    page = requests.get(run.run_page_url)
    link = html.unescape(re.search('href="(.*?)"', page.text)[1])
    assert link == run.tasks[0].run_page_url
    shown = page.text + requests.get(link).text
    assert page.headers["Content-Type"].startswith("text/html")
    for text in ["<b>job</b>", "<u>", "ValueError: <i>bad</i>", "<script>log</script>"]:
        assert html.escape(text) in shown
        assert text not in shown
    assert "FAILED" in page.text
    assert workspace.config.token not in shown + run.run_page_url

    assert requests.get(run.run_page_url.partition("?")[0]).status_code == 403
    assert requests.get(run.run_page_url.replace(str(run.run_id), str(other.run_id))).status_code == 403


def test_the_token_changes_when_another_program_has_taken_the_port(own_flowbench):
    first = client_for(own_flowbench).config
    own_flowbench("stop")
    with socket.create_server(("127.0.0.1", urllib.parse.urlsplit(first.host).port)):
        second = client_for(own_flowbench).config
    assert second.host != first.host
    assert second.token != first.token
