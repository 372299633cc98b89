"""The real Databricks SDK, pointed at a local workspace."""

from databricks.sdk import WorkspaceClient
from flowbench_cli import wait_until


def start_workspace(flowbench):
    """Gives its endpoint. It must not be running."""
    server = flowbench.start("serve")
    assert "listens" in server.stderr.readline()
    wait_until((flowbench.home / "workspace" / "endpoint.json").exists)
    return flowbench.endpoint()


def client_for(flowbench):
    """Starts the workspace if it is not running."""
    running = (flowbench.home / "workspace" / "endpoint.json").exists()
    endpoint = flowbench.endpoint() if running else start_workspace(flowbench)
    return WorkspaceClient(host=endpoint["url"], token=endpoint["token"], auth_type="pat")
