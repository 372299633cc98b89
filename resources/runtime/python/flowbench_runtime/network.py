"""The Python side of the preloaded library's guard against outside connections."""

import contextlib
import ctypes
import json
import os
import socket
import tempfile
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

_PATIENT_CLIENTS = ("azure.", "botocore.", "databricks.", "google.", "mlflow.")


class NetworkRefused(Exception):
    """Raised for clients that would retry an `OSError` for minutes, and then report it without its cause."""


def _refusal(host: str) -> Exception:
    """Returns the error for a blocked host: normally a DNS failure, so that code which handles outages continues."""
    message = f"The task may not reach {host}. To allow it, put network: allow in the scenario."
    callers = (str(frame.f_globals.get("__name__")) for frame, _ in traceback.walk_stack(None))
    if any(caller.startswith(_PATIENT_CLIENTS) for caller in callers):
        return NetworkRefused(message)
    return socket.gaierror(socket.EAI_NONAME, message)


def guard(present_place: Callable[[], tuple[str, int]] = lambda: ("", 0)) -> None:
    """Blocks lookups of outside hosts, and logs each for the workspace as a tab-separated host, file and line."""
    if os.environ.get("FLOWBENCH_NETWORK") == "allow":
        os.environ["no_proxy"] = ",".join(filter(None, [os.environ.get("no_proxy"), "127.0.0.1"]))
        return
    look_up = socket.getaddrinfo

    def guarded(host: Any, *args: Any, **kwargs: Any) -> Any:
        name = host.encode() if isinstance(host, str) else host
        if name and ctypes.CDLL(None).flowbench_refuses_host(name):
            with open(os.environ["FLOWBENCH_REFUSED_HOSTS"], "a", encoding="utf-8") as log:
                print(name.decode(), *present_place(), sep="\t", file=log)
            raise _refusal(name.decode())
        return look_up(host, *args, **kwargs)

    socket.getaddrinfo = guarded


def offer_to_installers(variables: dict[str, str]) -> None:
    """Stores the installers' variables in an unnamed file, not in the environment, since they may hold passwords."""
    variables["FLOWBENCH_SHARED_FOLDERS"] += "\n" + os.environ["FLOWBENCH_SHARED_FOLDERS"]
    with tempfile.TemporaryFile("w", encoding="utf-8", dir=os.environ["FLOWBENCH_SANDBOX_DATA"]) as file:
        json.dump(variables, file)
        os.environ["FLOWBENCH_INSTALLER_SETTINGS"] = f"/proc/{os.getpid()}/fd/{os.dup(file.fileno())}"


@contextlib.contextmanager
def as_installer() -> Iterator[None]:
    """Temporarily enables the network, and the user's own settings for package indexes, proxies and Git."""
    before = dict(os.environ)
    os.environ.update(json.loads(Path(before["FLOWBENCH_INSTALLER_SETTINGS"]).read_bytes()))
    try:
        yield
    finally:
        for name in set(os.environ) - set(before):
            del os.environ[name]
        os.environ.update(before)
