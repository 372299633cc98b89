"""The browser, the keychain and service principals."""

import contextlib
import signal
import socket
import subprocess
from urllib.parse import parse_qsl, urlsplit

import pytest
from flowbench_cli import BIN, wait_until
from oauth_server import ME, PRINCIPAL, PRINCIPAL_SECRET, TOKEN_PATH, refusal
from signing_user import visit

CONFIG = "/.well-known/databricks-config"
DISCOVERY = "/oidc/.well-known/oauth-authorization-server"


def fields_of(page):
    return dict(parse_qsl(urlsplit(page).query))


def test_without_a_keychain_the_sign_in_lasts_for_one_launch(user, server):
    user.install("xdg-open", "import urllib.request; urllib.request.urlopen(arguments[0]).read()")
    answer = user.login("--host", server.url)
    assert answer["user"] == "browser"
    assert "lasts only until this program ends" in answer["warnings"][0]
    asked = fields_of(*user.calls("xdg-open"))
    assert (asked["client_id"], asked["scope"]) == ("databricks-cli", "all-apis offline_access")
    assert "Run: flowbench login --profile dev" in user.work(status=3)
    assert len(user.calls("xdg-open")) == 1


def test_only_the_answer_with_this_attempts_state_counts(user, server):
    attempts = []

    def browser(page):
        attempts.append(fields_of(page))
        with contextlib.suppress(ConnectionError):  # Qt 6.8 hangs up on another path, where 6.4 answers.
            assert "not the sign-in" in visit(attempts[-1]["redirect_uri"] + "/favicon.ico")
        for stray in ("/?code=stray&state=earlier", "/?error=access_denied"):
            assert "not the sign-in" in visit(attempts[-1]["redirect_uri"] + stray)
        assert "close this page" in visit(page)

    for _ in range(2):
        user.login_by_browser("--host", server.url, browser=browser)
    assert server.grants() == ["authorization_code"] * 2
    assert all(attempts[0][key] != attempts[1][key] for key in ("state", "code_challenge"))


def test_a_second_login_takes_the_next_port_and_ctrl_c_ends_the_wait(user, server):
    waiting = user.start_login("--host", server.url, "--no-browser", profile="other")
    waiting.stderr.readline()
    port = urlsplit(fields_of(waiting.stderr.readline())["redirect_uri"]).port
    try:
        assert user.login_by_browser("--host", server.url)["user"] == "browser"
        # It listens on one address only, so another of loopback has that port free.
        socket.create_server(("127.0.0.2", port)).close()
    finally:
        waiting.send_signal(signal.SIGINT)
    assert "Cancelled" in user.finish(waiting, status=3)
    assert "other" not in user.profiles.read_text()


def test_a_refusal_in_the_browser_or_of_the_code_adds_no_profile(user, server):
    def decline(page):
        asked = fields_of(page)
        visit(f"{asked['redirect_uri']}?state={asked['state']}&error=access_denied&error_description=Not+you%21")

    assert "access_denied: Not you!" in user.login_by_browser("--host", server.url, status=3, browser=decline)
    server.answers[TOKEN_PATH] = lambda request: refusal("invalid_grant", str(request.fields))
    assert "invalid_grant" in user.login_by_browser("--host", server.url, status=3)
    assert not user.profiles.exists()


@pytest.mark.parametrize("rotates", [True, False])
def test_later_launches_use_and_refresh_what_the_keychain_holds(user, server, keyring, rotates):
    server.rotates = rotates
    assert user.login_by_browser("--host", server.url)["warnings"] == []
    user.work()
    assert server.grants() == ["authorization_code"]
    for _ in range(2):
        server.revoke_access()
        for process in [user.start_work() for _ in range(3)]:
            user.finish(process)
    assert server.grants() == ["authorization_code", "refresh_token", "refresh_token"]

    server.revoke_access()
    server.refresh_tokens.clear()
    assert "Run: flowbench login --profile dev" in user.work(status=3)


def test_ctrl_c_during_a_refresh_keeps_the_rotated_token(user, server, keyring):
    user.login_by_browser("--host", server.url)
    server.revoke_access()
    started = []
    server.answers[TOKEN_PATH] = lambda _: wait_until(lambda: started)[0].send_signal(signal.SIGINT)
    started.append(user.start_work())
    user.finish(started[0], status=3)
    server.answers.clear()
    server.revoke_access()
    user.work()
    assert server.grants() == ["authorization_code", "refresh_token", "refresh_token"]


def test_work_goes_on_when_the_keychain_goes_away(user, server, keyring):
    user.login_by_browser("--host", server.url)

    def fail_once(_):
        server.answers.clear()
        keyring.terminate()
        keyring.wait()
        server.revoke_access()

    server.answers[ME] = fail_once
    user.work()
    assert server.grants() == ["authorization_code", "refresh_token"]


def test_a_stored_sign_in_is_for_its_host_alone_until_it_is_forgotten(user, server, server_for, keyring):
    user.login_by_browser("--host", server.url)
    as_secret = [BIN / "flowbench-keychain", "get", f"{server.url}/dev"]
    assert subprocess.run(as_secret, env=user.environment, capture_output=True, check=False).returncode == 2
    other = server_for()
    user.save(other.url)
    assert "is not signed in" in user.work(status=3)
    assert other.requests == []

    user.save(server.url)
    user.work()
    assert [user.login("--forget")["removed"] for _ in range(2)] == [True, False]
    assert "is not signed in" in user.work(status=3)


def test_a_service_principal_outlasts_a_busy_server_and_a_revoked_token(user, server):
    user.save(server.url, client_id=PRINCIPAL, client_secret=PRINCIPAL_SECRET, scopes="jobs, sql")
    faults = [(429, {}, {"Retry-After": "0"}), (503, "<html>Busy</html>")]
    server.answers[TOKEN_PATH] = lambda _: faults.pop() if faults else None
    server.answers[ME] = lambda _: server.revoke_access() if len(server.api_calls()) == 1 else None
    assert user.login()["user"] == "principal"
    assert [request.fields["scope"] for request in server.requests if request.path == TOKEN_PATH] == ["jobs sql"] * 4


def test_a_wrong_secret_is_not_repeated_in_the_error(user, server):
    user.save(server.url, client_id="other", client_secret=PRINCIPAL_SECRET)
    assert "invalid_client: Unknown: Basic [REDACTED]" in user.login(status=3)


def test_a_host_of_many_workspaces_needs_their_ids(user, server):
    server.answers[CONFIG] = lambda _: (200, {"oidc_endpoint": server.url + "/oidc/accounts/{account_id}"})
    principal = {"client_id": PRINCIPAL, "client_secret": PRINCIPAL_SECRET}
    user.save(server.url, **principal)
    assert "Give the profile a workspace_id" in user.login(status=2)
    user.save(server.url + "?o=7", **principal)
    assert "needs account_id" in user.login(status=2)
    user.save(server.url + "?o=7&a=ab-1", **principal)
    assert user.login()["user"] == "principal"
    assert "/oidc/accounts/ab-1/.well-known/oauth-authorization-server" in [each.path for each in server.requests]


@pytest.mark.parametrize("step", ["config", "token endpoint", "authorize endpoint", "token redirect", "api redirect"])
def test_no_answer_leads_a_credential_to_another_host(user, server, server_for, step):
    other = server_for()
    own = {"token_endpoint": server.url + TOKEN_PATH, "authorization_endpoint": server.url}
    path, answer = {
        "config": (CONFIG, (200, {"oidc_endpoint": f"{other.url}/oidc"})),
        "token endpoint": (DISCOVERY, (200, own | {"token_endpoint": other.url + TOKEN_PATH})),
        "authorize endpoint": (DISCOVERY, (200, own | {"authorization_endpoint": other.url})),
        "token redirect": (TOKEN_PATH, (307, {}, {"Location": other.url + TOKEN_PATH})),
        "api redirect": (ME, (307, {}, {"Location": other.url + ME})),
    }[step]
    server.answers[path] = lambda _: answer
    user.save(server.url, client_id=PRINCIPAL, client_secret=PRINCIPAL_SECRET)
    assert {TOKEN_PATH: "status 307", ME: "not followed"}.get(path, f"another host, {other.url}") in user.login(
        status=3
    )
    assert other.requests == []


def test_a_profile_may_name_another_host_to_sign_in_at(user, server, server_for):
    other = server_for()
    other.users = server.users
    user.save(server.url, client_id=PRINCIPAL, client_secret=PRINCIPAL_SECRET, discovery_url=other.url + DISCOVERY)
    assert user.login()["user"] == "principal"
    assert (server.grants(), other.grants()) == ([], ["client_credentials"])


def test_an_azure_service_principal_asks_the_workspaces_tenant(user, server):
    user.environment |= {
        "DATABRICKS_HOST": server.url,
        "AZURE_AUTHORITY_HOST": server.url,
        "ARM_CLIENT_ID": PRINCIPAL,
        "ARM_CLIENT_SECRET": PRINCIPAL_SECRET,
    }
    assert user.login(profile="environment")["user"] == "azure principal"
    user.environment["ARM_CLIENT_ID"] = "other"
    assert "invalid_client" in user.login(profile="environment", status=3)
