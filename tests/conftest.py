from pathlib import Path

import pytest
from flowbench_cli import Flowbench, shared_folder


@pytest.fixture(scope="session")
def flowbench(tmp_path_factory):
    """One local workspace for all tests, so that Spark starts once."""
    program = Flowbench(tmp_path_factory.mktemp("home"))
    yield program
    program("stop")


@pytest.fixture
def own_flowbench(tmp_path_factory):
    """For a test that stops or starves its workspace."""
    program = Flowbench(tmp_path_factory.mktemp("home"))
    yield program
    program("stop")


@pytest.fixture
def meeting_place():
    with shared_folder() as folder:
        yield Path(folder)
