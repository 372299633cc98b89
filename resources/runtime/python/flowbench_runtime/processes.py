"""Tracks and kills a process's descendants on Linux."""

import contextlib
import ctypes
import os
import signal
from collections.abc import Container

_PR_SET_PDEATHSIG = 1
_PR_SET_CHILD_SUBREAPER = 36
_prctl = ctypes.CDLL(None).prctl


def adopt_orphans() -> None:
    """Makes descendants that lose their parent children of this process, daemons too."""
    _prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def die_with_parent() -> None:
    _prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL), 0, 0, 0)


def has_children() -> bool:
    try:
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except ChildProcessError:
        return False
    return True


def kill_children(spared: Container[int] = ()) -> None:
    """Kills all children except `spared`. After adopt_orphans(), this also kills all their descendants."""
    while doomed := [child for child in _children() if child not in spared]:
        for child in doomed:
            os.kill(child, signal.SIGKILL)
        for child in doomed:
            os.waitpid(child, 0)


def _children() -> list[int]:
    own = os.getpid()
    found = []
    for name in filter(str.isdigit, os.listdir("/proc")):
        with contextlib.suppress(OSError, IndexError), open(f"/proc/{name}/stat", "rb", buffering=0) as stat:
            if int(stat.read(1024).rpartition(b")")[2].split()[1]) == own:
                found.append(int(name))
    return found
