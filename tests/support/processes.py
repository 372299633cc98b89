"""The processes that belong to one Flowbench home folder: those that have its variable, and their descendants."""

import contextlib
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Process:
    id: int
    parent: int
    command: str


#: By home folder, the id and start time of each process that was ever found, so that an orphan is still known.
_found_before = {}


def processes_of(home):
    mark, known = f"FLOWBENCH_HOME={home}\0".encode(), _found_before.setdefault(str(home), set())
    running = {}
    for folder in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            state, parent, *fields = (folder / "stat").read_text().rpartition(") ")[2].split()
            command = (folder / "cmdline").read_text(errors="replace").replace("\0", " ")
            if state != "Z" and command:
                running[int(folder.name), fields[17]] = Process(int(folder.name), int(parent), command)
                if mark in (folder / "environ").read_bytes():
                    known.add((int(folder.name), fields[17]))
    while True:
        own = {key: process for key, process in running.items() if key in known}
        parents = {process.id for process in own.values()}
        children = {key for key, process in running.items() if process.parent in parents} - known
        if not children:
            return list(own.values())
        known |= children


def engines_of(home):
    return [process for process in processes_of(home) if "flowbench.Engine" in process.command]


def megabytes_of(process_id, field="VmRSS"):
    """`VmHWM` is the peak."""
    return int(Path(f"/proc/{process_id}/status").read_text().partition(field + ":")[2].split()[0]) / 1024
