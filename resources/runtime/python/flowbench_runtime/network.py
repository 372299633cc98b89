"""The Python side of the preloaded library's guard against outside connections."""

import contextlib
import ctypes
import json
import os
import socket
from collections.abc import Iterator
from pathlib import Path
from typing import Any


class NetworkRefused(Exception):
    """No `OSError`, which clients would retry for minutes and then report without its cause."""


def refusal(hosts: str) -> str:
    return f"The task may not reach {hosts}. To allow it, put network: allow in the scenario."


def guard() -> None:
    if os.environ.get("FLOWBENCH_NETWORK") == "allow":
        os.environ["no_proxy"] = ",".join(filter(None, [os.environ.get("no_proxy"), "127.0.0.1"]))
        return
    # A proxy on this machine would lead round the guard. Package installs get it back.
    proxies = {name: os.environ.pop(name) for name in list(os.environ) if name.lower() in _PROXY_VARIABLES}
    if proxies:
        os.environ["FLOWBENCH_PROXIES"] = json.dumps(proxies)
    look_up = socket.getaddrinfo

    def guarded(host: Any, *args: Any, **kwargs: Any) -> Any:
        name = host.encode() if isinstance(host, str) else host
        if name and ctypes.CDLL(None).flowbench_refuses_host(name):
            raise NetworkRefused(refusal(name.decode()))
        return look_up(host, *args, **kwargs)

    socket.getaddrinfo = guarded


@contextlib.contextmanager
def allowed() -> Iterator[None]:
    before = dict(os.environ)
    os.environ.update(json.loads(before.get("FLOWBENCH_PROXIES", "{}")), FLOWBENCH_NETWORK="allow")
    try:
        yield
    finally:
        for name in set(os.environ) - set(before):
            del os.environ[name]
        os.environ.update(before)


def refused_hosts() -> list[str]:
    """Those that the task, its child processes and its UDFs have tried."""
    log = Path(os.environ["FLOWBENCH_REFUSED_HOSTS"])
    return sorted(set(log.read_text(errors="replace").split())) if log.exists() else []


_PROXY_VARIABLES = ("http_proxy", "https_proxy", "all_proxy", "ftp_proxy", "grpc_proxy")
