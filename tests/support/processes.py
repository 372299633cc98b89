"""The processes that belong to one Flowbench home folder, found by the variable that they all inherit."""

import contextlib
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Process:
    id: int
    parent: int
    command: str


def processes_of(home):
    mark, found = f"FLOWBENCH_HOME={home}\0".encode(), []
    for folder in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if mark in (folder / "environ").read_bytes():
                parent = int((folder / "stat").read_text().rpartition(") ")[2].split()[1])
                found.append(Process(int(folder.name), parent, (folder / "cmdline").read_text().replace("\0", " ")))
    return found


def engines_of(home):
    return [process for process in processes_of(home) if "flowbench.Engine" in process.command]


def megabytes_of(process_id, field="VmRSS"):
    """`VmHWM` is the peak."""
    return int(Path(f"/proc/{process_id}/status").read_text().partition(field + ":")[2].split()[0]) / 1024
