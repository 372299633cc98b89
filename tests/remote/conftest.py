import pytest
from fault_proxy import FaultProxy
from remote_workspace import Databricks, with_profile


@pytest.fixture(scope="session")
def databricks(tmp_path_factory):
    """One for all tests, so that Spark starts once."""
    workspace = Databricks(tmp_path_factory.mktemp("databricks"))
    yield workspace
    workspace.stop()


@pytest.fixture
def own_databricks(tmp_path_factory):
    """For a test that stops its workspace, or counts all that is in it."""
    workspace = Databricks(tmp_path_factory.mktemp("databricks"))
    yield workspace
    workspace.stop()


@pytest.fixture
def remote_for(tmp_path_factory):
    """Makes a Flowbench with a new home, whose profile `test` has this host, this token and any other fields."""
    programs = []

    def make(url, token=None, **fields):
        programs.append(with_profile(tmp_path_factory.mktemp("home"), url, token, **fields))
        return programs[-1]

    yield make
    for program in programs:
        program("stop")


@pytest.fixture
def remote(databricks, remote_for):
    return remote_for(databricks.url, databricks.token)


@pytest.fixture
def proxy_for():
    proxies = []

    def make(workspace):
        proxies.append(FaultProxy(workspace.url, workspace.token))
        return proxies[-1]

    yield make
    for proxy in proxies:
        proxy.close()


@pytest.fixture
def proxy(databricks, proxy_for):
    return proxy_for(databricks)


@pytest.fixture
def proxied(proxy, remote_for):
    """Like `remote`, but it reaches the workspace through `proxy`."""
    return remote_for(proxy.url, proxy.token)
