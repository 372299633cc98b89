"""Lets a debugger stop a task's Python, through debugpy."""

import importlib
import importlib.machinery
import json
import os
import socket
import sys
import threading
from pathlib import Path
from types import CodeType
from typing import Any

from flowbench_runtime import notebook_file, places, tables
from flowbench_runtime.channel import Channel
from flowbench_runtime.errors import NotSupportedLocally
from flowbench_runtime.installed_copies import InstalledCopies
from flowbench_runtime.protocol import TaskRequest

_LOOPBACK = "127.0.0.1"
_KINDS = ("notebook", "script", "wheel", "pipeline")


class Debugger:
    def __init__(self, request: TaskRequest, channel: Channel) -> None:
        self._options = request["debug"]
        self._root = Path(request["bundle_root"])
        self._channel = channel
        self._listings: dict[Path, Path] = {}
        self._stopped_threads = 0

    @classmethod
    def wanted_by(cls, request: TaskRequest, channel: Channel) -> "Debugger | None":
        return cls(request, channel) if request["debug"] and request["kind"] in _KINDS else None

    def attach(self) -> None:
        """Starts debugpy, and blocks until a client has connected and set its breakpoints."""
        self._report_pause("Starting the debugger.")
        listings = places.sandbox_folder("listings")
        self._write_listings(listings)
        # Stepping stays in the user's code.
        os.environ.update(IDE_PROJECT_ROOTS=f"{self._root}:{listings}", PYDEVD_DISABLE_FILE_VALIDATION="1")
        os.environ["PYDEVD_WARN_EVALUATION_TIMEOUT"] = "3600"  # An evaluation may have to start Spark.
        threading.current_thread().name = self._options["task"]
        debugpy = importlib.import_module("debugpy")
        debugpy.configure(subProcess=False)
        self._map_paths()
        self._name_copies_by_their_sources()
        self._report_stops()
        if self._options["connects"]:
            debugpy.connect((_LOOPBACK, self._options["port"]))
        else:
            port = _free(self._options["port"])
            _admit_only_own_user(port)
            debugpy.listen((_LOOPBACK, port), in_process_debug_adapter=True)
            self._report_pause(f"Waiting for a debugger on {_LOOPBACK}:{port}.")
        debugpy.wait_for_client()
        self._report_pause("")

    def stop_at(self, error: BaseException) -> None:
        """Pauses the debugger at `error`, if the client has asked to break on uncaught exceptions."""
        importlib.import_module("debugpy").trigger_exception_handler(error)

    def listing_of(self, file: Path) -> Path | None:
        return self._listings.get(file)

    def _report_pause(self, reason: str) -> None:
        if not self._channel.is_inherited:
            self._channel.call("paused", reason=reason)

    def _write_listings(self, folder: Path) -> None:
        """Writes a .py file for each .ipynb, since breakpoints need one. Its lines match the application's listing."""
        for file in self._root.rglob("*.ipynb"):
            try:
                cells = notebook_file.read_cells(file)
            except (ValueError, NotSupportedLocally):  # The task that runs this notebook reports the error.
                NotSupportedLocally.first = None
                continue
            text = ""
            for cell in cells:
                if cell.language == "python":
                    text += "\n" * (cell.listed_line - 1 - text.count("\n")) + cell.source
            listing = self._listings[file] = folder / f"{file.relative_to(self._root)}.py"
            listing.parent.mkdir(parents=True, exist_ok=True)
            if not listing.exists():
                listing.write_text(text, encoding="utf-8")

    def _map_paths(self) -> None:
        """Maps the bundle's local paths to workspace paths, so that the client needs no path mappings of its own."""
        local = Path(self._options["local_root"])
        pairs = [(local / file.relative_to(self._root), listing) for file, listing in self._listings.items()]
        paths: Any = importlib.import_module("pydevd_file_utils")
        paths.setup_client_server_paths([(str(there), str(here)) for there, here in [*pairs, (local, self._root)]])
        # For a path from the client, the folder's mapping would otherwise win over a notebook's own mapping.
        to_workspace = paths.map_file_to_server
        paths.map_file_to_server = lambda name: str(dict(pairs).get(Path(name)) or to_workspace(name))

    def _name_copies_by_their_sources(self) -> None:
        """Compiles a wheel's installed modules under their source paths in the bundle, where the breakpoints are."""
        copies = InstalledCopies(self._root)
        get_code = importlib.machinery.SourceFileLoader.get_code

        def get_source_code(loader: Any, name: str) -> CodeType | None:
            if source := copies.source_of(Path(loader.path)):
                return compile(source.read_bytes(), source, "exec", dont_inherit=True)
            return get_code(loader, name)

        importlib.machinery.SourceFileLoader.get_code = get_source_code  # type: ignore[method-assign, assignment]

    def _report_stops(self) -> None:
        """Reports each stop so that the workspace pauses timeouts. debugpy has no in-process event for a stop."""
        engine = importlib.import_module("pydevd").PyDB
        wait = engine.do_wait_suspend

        def wait_and_report(*args: Any, **kwargs: Any) -> None:
            self._stopped_threads += 1
            self._report_pause("Stopped in the debugger.")
            unsupported = NotSupportedLocally.first
            try:
                wait(*args, **kwargs)
            finally:
                NotSupportedLocally.first = unsupported  # Inspecting variables must not fail the task.
                self._stopped_threads -= 1
                if not self._stopped_threads:
                    self._report_pause("")

        engine.do_wait_suspend = wait_and_report


def rows_of(value: object) -> str:
    """Returns a data frame's rows as JSON. The desktop application evaluates this in the debugger to show them."""
    if (table := tables.table_of(value)) is None:
        raise TypeError(f"A {type(value).__name__} is neither a data frame nor a list of records.")
    return json.dumps(table)


def _free(port: int) -> int:
    """Returns `port`, or any free port if a parallel iteration or a calling notebook already uses it."""
    try:
        server = socket.create_server((_LOOPBACK, port))
    except OSError:
        server = socket.create_server((_LOOPBACK, 0))
    with server:
        return int(server.getsockname()[1])


def _admit_only_own_user(port: int) -> None:
    """Rejects other users' connections: a debugger can run any code, and every account can reach a loopback port."""
    accept = socket.socket.accept

    def accept_own(server: socket.socket) -> tuple[socket.socket, Any]:
        while True:
            connection, peer = accept(server)
            if server.getsockname() != (_LOOPBACK, port) or _owner_of(peer, port) == os.getuid():
                return connection, peer
            connection.close()

    socket.socket.accept = accept_own  # type: ignore[method-assign,assignment]


def _owner_of(peer: tuple[str, int], server_port: int) -> int | None:
    """Returns the peer socket's user id from /proc/net, or None. Only an established socket shows its true owner."""
    host = int.from_bytes(socket.inet_aton(peer[0]), sys.byteorder)
    for table in Path("/proc/net").glob("tcp*"):
        for _, own, other, state, *_, user in (line.split()[:8] for line in table.read_text().splitlines()[1:]):
            if own.endswith(f"{host:08X}:{peer[1]:04X}") and other.endswith(f":{server_port:04X}") and state == "01":
                return int(user)
    return None
