"""HTTPS, certificates and proxies. A name off loopback is only ever handed to the test's own proxy."""

import base64
import select
import socket
import ssl
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from oauth_server import PERSONAL_TOKEN, PRINCIPAL, PRINCIPAL_SECRET

NAME = "workspace.test"
PRINCIPAL_FIELDS = {"client_id": PRINCIPAL, "client_secret": PRINCIPAL_SECRET}


class Tunnel(BaseHTTPRequestHandler):
    """Takes every name to be this machine."""

    def parse_request(self):
        self.server.asked.append(self.raw_requestline.decode().rpartition(" ")[0])
        return super().parse_request()

    def do_CONNECT(self):
        is_allowed = self.headers.get("Proxy-Authorization") == self.server.authorization
        self.send_response(200 if is_allowed else 407)
        if not is_allowed:
            self.send_header("Proxy-Authenticate", 'Basic realm="proxy"')
            self.send_header("Proxy-Connection", "close")
            self.send_header("Content-Length", "0")
        self.end_headers()
        if is_allowed:
            with socket.create_connection(("127.0.0.1", int(self.path.rpartition(":")[2]))) as target:
                peers = {self.connection: target, target: self.connection}
                while (ready := select.select(peers, [], [], 60)[0]) and (data := ready[0].recv(65536)):
                    peers[ready[0]].sendall(data)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    """Its own authority, for NAME and localhost."""
    path = tmp_path_factory.mktemp("authorities") / "company.pem"
    key = tmp_path_factory.mktemp("keys") / "key.pem"
    request = [
        "openssl",
        "req",
        "-x509",
        "-newkey",
        "ec",
        "-pkeyopt",
        "ec_paramgen_curve:P-256",
        "-nodes",
        "-days",
        "2",
        "-subj",
        "/CN=company",
    ]
    names = f"subjectAltName=DNS:{NAME},DNS:localhost"
    subprocess.run([*request, "-addext", names, "-keyout", key, "-out", path], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path, key)
    return path, context


@pytest.fixture
def tunnel(user):
    with ThreadingHTTPServer(("127.0.0.1", 0), Tunnel) as proxy:
        proxy.asked, proxy.authorization, proxy.address = [], None, f"127.0.0.1:{proxy.server_port}"
        user.environment |= dict.fromkeys(("http_proxy", "https_proxy"), f"http://{proxy.address}")
        threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        yield proxy
        proxy.shutdown()


@pytest.mark.parametrize("variable", ["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "SSL_CERT_DIR"])
def test_a_companys_authority_is_trusted_when_the_environment_names_it(user, server_for, certificate, variable):
    path, tls = certificate
    user.save(server_for(tls=tls, name="localhost").url.removeprefix("https://"), **PRINCIPAL_FIELDS)
    user.environment[variable] = str(path.parent if variable.endswith("DIR") else path)
    assert user.login()["user"] == "principal"


def test_an_unknown_or_wrong_certificate_is_sent_nothing(user, server_for, certificate):
    path, tls = certificate
    secure = server_for(tls=tls, name="localhost")
    user.save(secure.url, token=PERSONAL_TOKEN, skip_verify="true")
    assert "name its authority in SSL_CERT_FILE" in user.login(status=3)
    assert "SSL handshake failed" in user.work(status=3)
    user.environment["SSL_CERT_FILE"] = str(path)
    user.save(f"https://127.0.0.1:{secure.port}", token=PERSONAL_TOKEN)
    assert "host name did not match" in user.login(status=3)
    assert secure.requests == []


@pytest.mark.parametrize(("variable", "account"), [("https_proxy", ""), ("HTTPS_PROXY", ""), ("https_proxy", "me:pw")])
def test_sign_in_and_calls_go_through_the_systems_proxy(user, server_for, certificate, tunnel, variable, account):
    path, tls = certificate
    secure = server_for(tls=tls, name=NAME)
    user.save(secure.url, **PRINCIPAL_FIELDS)
    del user.environment["https_proxy"]
    if account:
        tunnel.authorization = "Basic " + base64.b64encode(account.encode()).decode()
    user.environment |= {variable: f"http://{account}{'@' * bool(account)}{tunnel.address}", "SSL_CERT_FILE": str(path)}
    assert user.login()["user"] == "principal"
    assert set(tunnel.asked) == {f"CONNECT {NAME}:{secure.port}"}


@pytest.mark.parametrize("name", ["127.0.0.1", "localhost"])
def test_loopback_needs_no_https_and_passes_no_proxy(user, server_for, tunnel, name):
    user.save(server_for(name=name).url, **PRINCIPAL_FIELDS)
    assert user.login()["user"] == "principal"
    assert tunnel.asked == []


@pytest.mark.parametrize(
    ("host", "message"),
    [
        (f"http://{NAME}", "needs HTTPS"),
        (f"http://localhost.{NAME}", "needs HTTPS"),
        (f"accounts.{NAME}", "is an account console"),
        (f"https:/{NAME}", "is not an address"),
        (f"dapi{'0' * 32}.test", "is not an address"),
    ],
)
def test_a_host_that_is_unfit_for_a_token_is_refused(user, tunnel, host, message):
    assert message in user.login("--host", host, status=2)
    user.save(host, token=PERSONAL_TOKEN)
    assert message in user.work(status=2)
    assert tunnel.asked == []


def test_discovery_needs_https_too(user, server, tunnel):
    user.save(server.url, discovery_url=f"http://{NAME}/discovery", **PRINCIPAL_FIELDS)
    assert "needs HTTPS" in user.login(status=2)
    assert tunnel.asked == []
