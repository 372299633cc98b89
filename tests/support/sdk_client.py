"""The real Databricks SDK, pointed at a local workspace."""

from databricks.sdk import WorkspaceClient
from databricks.sdk.config import Config


def client_for(flowbench):
    """Starts the workspace if it is not running."""
    said = flowbench.start("serve").stderr.readline()
    assert "listens" in said or "already running" in said, said
    endpoint = flowbench.endpoint()
    # The SDK would try a workspace that has crashed for five minutes.
    config = Config(host=endpoint["url"], token=endpoint["token"], auth_type="pat", retry_timeout_seconds=10)
    return WorkspaceClient(config=config)
