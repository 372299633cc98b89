import pytest
from sdk_client import client_for


@pytest.fixture(scope="session")
def workspace(flowbench):
    return client_for(flowbench)
