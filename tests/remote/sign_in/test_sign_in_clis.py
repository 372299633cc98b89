"""Logins that the Databricks CLI or the Azure CLI holds. Small programs stand in for both."""

from datetime import UTC, datetime, timedelta

import pytest
from oauth_server import AZURE_RESOURCE, PERSONAL_TOKEN, TENANT

AZ_CALL = f"account get-access-token --resource {AZURE_RESOURCE} --output json"
RESOURCE_ID = "/subscriptions/sub-1/resourceGroups/g/providers/Microsoft.Databricks/workspaces/w"


def in_an_hour():
    return datetime.now(UTC) + timedelta(hours=1)


def printing(token):
    expiry = in_an_hour().strftime("%Y-%m-%dT%H:%M:%S.123456789+00:00")
    return f"print(json.dumps(dict(access_token={token}, token_type='Bearer', expiry={expiry!r})))"


@pytest.mark.parametrize("fields", [{}, {"auth_type": "databricks-cli"}], ids=["unnamed", "named"])
def test_the_databricks_cli_is_asked_once_and_only_about_the_profile(user, server, server_for, fields):
    user.save(server.url, **fields)
    user.environment |= {"DATABRICKS_HOST": server_for().url, "DATABRICKS_TOKEN": PERSONAL_TOKEN}
    checks = "assert not {'DATABRICKS_HOST', 'DATABRICKS_TOKEN'} & set(os.environ)\nprint('Warn {', file=sys.stderr)\n"
    user.install("databricks", checks + printing(repr(server.issue("cli"))))
    user.work()
    assert server.callers() == {"cli"}
    assert user.calls("databricks") == ["auth token --profile dev"]


def test_a_refused_token_is_refreshed_by_force_despite_a_busy_cache(user, server):
    user.environment |= {"DATABRICKS_HOST": server.url, "DATABRICKS_CLI_PATH": str(user.home / "bin" / "own-cli")}
    busy = "if len(open(sys.argv[0] + '.calls').readlines()) == 3: sys.exit('cache update: exit status 45')\n"
    user.install("own-cli", busy + printing(f"{server.issue('cli')!r} if '--force-refresh' in arguments else 'stale'"))
    user.work(profile="environment")
    call = f"auth token --host {server.url}"
    assert user.calls("own-cli") == [call, call, f"{call} --force-refresh", f"{call} --force-refresh"]


@pytest.mark.parametrize(
    ("code", "message"),
    [
        (None, "The program 'databricks' is not installed."),
        ("print({token!r}); sys.exit('Error: databricks OAuth is not configured')", "OAuth is not configured"),
        ("print('{{' + {token!r})", "'databricks' printed no token."),
    ],
    ids=["missing", "logged out", "not json"],
)
def test_a_cli_without_a_token_leads_to_login(user, server, code, message):
    user.save(server.url)
    user.environment["DATABRICKS_TOKEN"] = PERSONAL_TOKEN
    user.install("az", "")
    if code:
        user.install("databricks", code.format(token=server.issue("cli")))
    error = user.work(status=3)
    assert "Run: flowbench login --profile dev" in error
    assert message in error
    assert "DATABRICKS_TOKEN is only used when DATABRICKS_HOST names" in error
    assert server.requests == user.calls("az") == []


@pytest.mark.parametrize(
    ("fields", "refuses", "flags"),
    [
        ({}, "", [f" --tenant {TENANT}"]),
        ({"azure_tenant_id": "own"}, "--tenant", [" --tenant own", ""]),
        ({"azure_workspace_resource_id": RESOURCE_ID}, "", [" --subscription sub-1"]),
        ({"azure_workspace_resource_id": RESOURCE_ID}, "sub-1", [" --subscription sub-1", f" --tenant {TENANT}"]),
    ],
    ids=["found tenant", "managed identity", "subscription", "no subscription"],
)
def test_the_azure_cli_gives_a_token(user, server, fields, refuses, flags):
    user.save(server.url, auth_type="azure-cli", **fields)
    answer = {"accessToken": server.issue("azure"), "expiresOn": in_an_hour().strftime("%Y-%m-%d %H:%M:%S.%f")}
    refusal = f"if {refuses!r} in arguments: sys.exit('Not for a managed identity')\n"
    user.install("az", f"{refusal}print(json.dumps({answer}))")
    assert user.login()["user"] == "azure"
    assert user.calls("az") == [AZ_CALL + each for each in flags]
    header = server.api_calls()[0].headers.get("x-databricks-azure-workspace-resource-id")
    assert header == fields.get("azure_workspace_resource_id")
