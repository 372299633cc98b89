from datetime import timedelta

import pytest
from pytest_databricks_lakeflow import Lakeflow

SETTINGS = {
    "catalog": "main",
    "poll_interval": timedelta(milliseconds=50),
    "timeout": timedelta(minutes=10),
    "keep_failed": False,
    "run_as_task": True,
}


@pytest.fixture(scope="session")
def lakeflow():
    return Lakeflow(**SETTINGS)


@pytest.fixture
def lakeflow_with():
    return lambda **settings: Lakeflow(**SETTINGS | settings)


@pytest.fixture(autouse=True)
def no_logged_warnings(caplog):
    """The plugin logs a call that failed, and goes on."""
    yield
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelname == "WARNING"] == []
