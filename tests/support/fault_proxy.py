"""An HTTP proxy on loopback that records calls to a workspace, and spoils those that a test picks.

proxy.spoil("POST jobs/run-now", lost_reply)
proxy.spoil("GET runs/get", rate_limited(seconds=2), times=3, after=1)
assert len(proxy.calls("POST jobs/run-now")) == 2

A fault is a function of the request and of `forward`, which asks the workspace. It gives a `Reply`, or None to drop the
connection.
"""

import base64
import dataclasses
import http.client
import json
import math
import re
import secrets
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

ALWAYS = math.inf
CLIENT_ID, CLIENT_SECRET = "test-principal", "secret-of-the-test-principal"
OWN_HEADERS = {"host", "connection", "content-length", "transfer-encoding", "date", "server"}


@dataclasses.dataclass
class Request:
    method: str
    target: str  # The path with its query.
    headers: dict  # By names in lower case.
    body: bytes
    time: float = dataclasses.field(default_factory=time.monotonic)
    status: int | None = None  # None while it is unanswered, and when it was dropped.
    spoiled: bool = False

    @property
    def path(self):
        return urlsplit(self.target).path

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.target).query))

    @property
    def json(self):
        return json.loads(self.body or "{}")

    def matches(self, call):
        """`call` is a regular expression for the end of the path, after an optional method: "GET runs/get"."""
        method, _, ending = call.rpartition(" ")
        return method in ("", self.method) and re.search(f"(?:{ending})$", self.path) is not None


@dataclasses.dataclass
class Reply:
    status: int
    body: bytes
    headers: dict = dataclasses.field(default_factory=lambda: {"content-type": "application/json"})
    sent_bytes: int | None = None  # The connection ends after so much of the body.


def json_reply(body, status=200, **headers):
    return Reply(status, json.dumps(body).encode(), {"content-type": "application/json"} | headers)


def answer(body, status=200, **headers):
    """This JSON, without asking the workspace."""
    return lambda request, forward: json_reply(body, status, **headers)


def refused(status, code, message="The proxy refused this call.", **headers):
    return answer({"error_code": code, "message": message}, status, **headers)


def rate_limited(seconds=1):
    return refused(429, "REQUEST_LIMIT_EXCEEDED", "Too many requests.", **{"retry-after": str(seconds)})


unavailable = refused(503, "TEMPORARILY_UNAVAILABLE", "The service is temporarily unavailable.")


def html_error(status=502, title="Bad Gateway"):
    page = f"<html><head><title>{title}</title></head><body><h1>{title}</h1></body></html>"
    return lambda request, forward: Reply(status, page.encode(), {"content-type": "text/html"})


def dropped(request, forward):
    """The workspace never sees the call."""


def lost_reply(request, forward):
    """The call takes effect, and its caller never learns of it."""
    forward()


def cut_short(request, forward):
    reply = forward()
    return dataclasses.replace(reply, sent_bytes=len(reply.body) // 2)


def slow(seconds):
    """The call takes effect at once, and its reply is late."""

    def fault(request, forward):
        reply = forward()
        time.sleep(seconds)
        return reply

    return fault


def rewritten(edit):
    """`edit` changes the JSON of a successful reply in place."""

    def fault(request, forward):
        reply = forward()
        if reply.status != 200:
            return reply
        body = json.loads(reply.body)
        edit(body)
        return json_reply(body)

    return fault


def first_of_its_kind():
    """For `when`: it picks the first request of each method and route."""
    seen = set()

    def is_first(request):
        kind = (request.method, re.sub("/(Workspace|Users)/.*", "", request.path))
        return kind not in seen and not seen.add(kind)

    return is_first


@dataclasses.dataclass
class Rule:
    call: str
    fault: object
    times: float
    after: int
    when: object
    hits: int = 0  # How many calls it has spoiled.

    def takes(self, request):
        if self.hits >= self.times or not request.matches(self.call) or not self.when(request):
            return False
        self.after -= 1
        self.hits += self.after < 0
        return self.after < 0


class FaultProxy:
    """It takes the workspace's token, and those that it has issued to CLIENT_ID with CLIENT_SECRET."""

    def __init__(self, workspace_url, token):
        self.requests = []
        self.token = token
        self.token_lifetime = 3600
        self.issued_tokens = {}  # Each with the time of its end.
        self._workspace = urlsplit(workspace_url).netloc
        self._rules = []
        self._lock = threading.Lock()
        self._server = Server(("127.0.0.1", 0), Handler)
        self._server.proxy = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def spoil(self, call, fault, times=1, after=0, when=lambda request: True):
        """Spoils `times` such calls, once `after` have passed. "" is every call. The first rule that fits wins."""
        self._rules.append(Rule(call, fault, times, after, when))
        return self._rules[-1]

    def heal(self):
        self._rules = []

    def calls(self, call):
        return [request for request in self.requests if request.matches(call)]

    def expire_tokens(self):
        """Ends the issued tokens before their time."""
        self.issued_tokens = dict.fromkeys(self.issued_tokens, 0)

    def reply_to(self, request):
        with self._lock:
            self.requests.append(request)
            rule = next((rule for rule in self._rules if rule.takes(request)), None)
        request.spoiled = rule is not None
        reply = rule.fault(request, lambda: self._forward(request)) if rule else self._forward(request)
        request.status = reply and reply.status
        return reply

    def _forward(self, request):
        if request.path.startswith(("/.well-known/", "/oidc/")):
            return self._sign_in(request)
        headers = {name: value for name, value in request.headers.items() if name not in OWN_HEADERS}
        end = self.issued_tokens.get(headers.get("authorization", "").removeprefix("Bearer "))
        if end is not None:
            if end <= time.monotonic():
                return json_reply({"error_code": "UNAUTHENTICATED", "message": "Token is expired."}, 401)
            headers["authorization"] = f"Bearer {self.token}"
        connection = http.client.HTTPConnection(self._workspace, timeout=120)
        try:
            connection.request(request.method, request.target, request.body, headers)
            response = connection.getresponse()
            kept = {name.lower(): value for name, value in response.getheaders() if name.lower() not in OWN_HEADERS}
            return Reply(response.status, response.read(), kept)
        finally:
            connection.close()

    def _sign_in(self, request):
        oidc = f"{self.url}/oidc"
        if request.path == "/.well-known/databricks-config":
            return json_reply({"oidc_endpoint": oidc, "workspace_id": "0"})
        if request.path == "/oidc/.well-known/oauth-authorization-server":
            return json_reply({"authorization_endpoint": f"{oidc}/v1/authorize", "token_endpoint": f"{oidc}/v1/token"})
        if request.path != "/oidc/v1/token":
            return json_reply({"error_code": "ENDPOINT_NOT_FOUND", "message": "No such page."}, 404)
        known = "Basic " + base64.b64encode(f"{CLIENT_ID}:{CLIENT_SECRET}".encode()).decode()
        grant = dict(parse_qsl(request.body.decode())).get("grant_type")
        if request.headers.get("authorization") != known or grant != "client_credentials":
            return json_reply({"error": "invalid_client", "error_description": "Client authentication failed"}, 401)
        token = secrets.token_hex(16)
        self.issued_tokens[token] = time.monotonic() + self.token_lifetime
        return json_reply({"access_token": token, "token_type": "Bearer", "expires_in": self.token_lifetime})


class Server(ThreadingHTTPServer):
    request_queue_size = 128
    block_on_close = False


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        try:
            super().handle()
        except ConnectionError:
            self.close_connection = True

    def relay(self):
        headers = {name.lower(): value for name, value in self.headers.items()}
        body = self.rfile.read(int(headers.get("content-length", 0)))
        reply = self.server.proxy.reply_to(Request(self.command, self.path, headers, body))
        self.close_connection = reply is None or reply.sent_bytes is not None
        if reply is None:
            return
        self.send_response(reply.status)
        for name, value in (reply.headers | {"content-length": len(reply.body)}).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(reply.body[: reply.sent_bytes])

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = relay

    def log_message(self, *arguments):
        pass
