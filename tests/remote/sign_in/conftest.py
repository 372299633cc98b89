import os
import subprocess
from contextlib import contextmanager

import pytest
from flowbench_cli import wait_until
from oauth_server import OAuthServer
from signing_user import User


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, text=True, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@pytest.fixture
def server_for():
    servers = []

    def make(**options):
        servers.append(OAuthServer(**options))
        return servers[-1]

    yield make
    for each in servers:
        each.close()


@pytest.fixture
def server(server_for):
    return server_for()


@pytest.fixture
def user(tmp_path, server):
    person = User(tmp_path)
    yield person
    assert person.leaks(server.secrets) == []


@pytest.fixture
def keyring(user, tmp_path_factory):
    """Gives the user a real gnome-keyring, on a bus of its own. Its value is the bus's process."""
    sockets = tmp_path_factory.mktemp("bus")
    private = {"PATH": os.environ["PATH"], "HOME": str(user.home), "XDG_RUNTIME_DIR": str(sockets)}
    bus_flags = ("--session", "--nofork", "--print-address", f"--address=unix:path={sockets}/bus")
    with running("dbus-daemon", *bus_flags, env=private, stdout=subprocess.PIPE) as bus:
        address = {"DBUS_SESSION_BUS_ADDRESS": bus.stdout.readline().strip()}
        flags = ("--foreground", "--unlock", "--components=secrets")
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL}
        with running("gnome-keyring-daemon", *flags, env=private | address, **pipes) as daemon:
            daemon.stdin.write("password")
            daemon.stdin.close()
            ask = ["dbus-send", "--print-reply", "--dest=org.freedesktop.DBus", "/", "org.freedesktop.DBus.ListNames"]
            wait_until(lambda: b"org.freedesktop.secrets" in subprocess.check_output(ask, env=private | address))
            user.environment |= address
            yield bus
