"""Jobs that are in a workspace before Flowbench comes to look."""

import json
import tempfile

from remote_workspace import PROFILE, with_profile


def deploy(databricks, folder, name):
    """Deploys a bundle of `write_bundle`, under a name that no other test's has."""
    config = folder / "databricks.yml"
    config.write_text(json.dumps(json.loads(config.read_text()) | {"bundle": {"name": name}}))
    with tempfile.TemporaryDirectory() as home:
        program = with_profile(home, databricks.url, databricks.token)
        result = program("databricks", "bundle", "deploy", "--profile", PROFILE, cwd=folder)
    assert result.returncode == 0, result.stderr


def job_named(databricks, name):
    (job,) = databricks.sdk.jobs.list(name=name)
    return job.job_id
