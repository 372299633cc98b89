"""Secrets, through the Databricks SDK."""

import base64

import pytest
from databricks.sdk import errors
from databricks.sdk.service.workspace import ScopeBackendType
from sdk_client import client_for
from sdk_data import run_code, unique


@pytest.fixture
def scope(workspace):
    name = unique("scope")
    workspace.secrets.create_scope(name)
    return name


def test_secrets_are_put_listed_read_and_deleted(workspace, scope):
    api = workspace.secrets
    api.put_secret(scope, "text", string_value="old")
    api.put_secret(scope, "text", string_value="wälnut")
    api.put_secret(scope, "bytes", bytes_value=base64.b64encode(b"hazel\0").decode())

    assert [secret.key for secret in api.list_secrets(scope)] == ["bytes", "text"]
    assert [workspace.dbutils.secrets.get(scope, key) for key in ("text", "bytes")] == ["wälnut", "hazel\0"]
    api.delete_secret(scope, "text")
    with pytest.raises(errors.ResourceDoesNotExist):
        api.get_secret(scope, "text")
    assert scope in [entry.name for entry in api.list_scopes()]
    api.delete_scope(scope)
    assert scope not in [entry.name for entry in api.list_scopes()]
    with pytest.raises(errors.ResourceDoesNotExist):
        api.put_secret(scope, "text", string_value="new")


def test_refusals_are_typed_and_lose_nothing(workspace, scope):
    api = workspace.secrets
    api.put_secret(scope, "key", string_value="walnut")
    with pytest.raises(errors.ResourceAlreadyExists):
        api.create_scope(scope)
    with pytest.raises(errors.InvalidParameterValue, match="AZURE_KEYVAULT"):
        api.create_scope("vault", scope_backend_type=ScopeBackendType.AZURE_KEYVAULT)
    with pytest.raises(errors.InvalidParameterValue, match="letters"):
        api.create_scope("a/b")
    for cause, value in {
        "Exactly one": {},
        "128 KB": {"string_value": "x" * 131_073},
        "UTF-8": {"bytes_value": "/w=="},
    }.items():
        with pytest.raises(errors.InvalidParameterValue, match=cause):
            api.put_secret(scope, "key", **value)
    assert workspace.dbutils.secrets.get(scope, "key") == "walnut"


def test_a_task_reads_a_secret_and_shows_it_redacted(workspace, scope):
    workspace.secrets.put_secret(scope, "key", string_value="pecan-pie")
    code = f"""
        value = dbutils.secrets.get("{scope}", "key")
        dbutils.notebook.exit(f"{{value}} {{value[::-1]}}")
    """
    assert run_code(workspace, code) == "[REDACTED] eip-nacep"


def test_a_scenario_neither_sees_nor_changes_them(flowbench, workspace, scope, tmp_path):
    workspace.secrets.put_secret(scope, "key", string_value="lasting")
    code = f"""
        from databricks.sdk import WorkspaceClient
        api = WorkspaceClient().secrets
        assert not list(api.list_scopes())
        api.create_scope("{scope}")
        api.put_secret("{scope}", "key", string_value="scenario")
    """
    flowbench.run_notebook(tmp_path, code)
    assert workspace.dbutils.secrets.get(scope, "key") == "lasting"


def test_they_survive_a_restart_and_are_not_stored_in_clear(own_flowbench, tmp_path):
    own_flowbench.environment["XDG_CONFIG_HOME"] = str(tmp_path)
    api = client_for(own_flowbench).secrets
    for scope in ("kept", "gone"):
        api.create_scope(scope)
    api.put_secret("kept", "key", string_value="macadamia")
    api.delete_scope("gone")
    own_flowbench("stop")

    holders = [file for file in own_flowbench.home.rglob("*") if file.is_file() and b"macadamia" in file.read_bytes()]
    assert holders == []
    assert (tmp_path / "flowbench/secrets.key").stat().st_mode & 0o077 == 0
    restarted = client_for(own_flowbench)
    assert [scope.name for scope in restarted.secrets.list_scopes()] == ["kept"]
    assert restarted.dbutils.secrets.get("kept", "key") == "macadamia"
