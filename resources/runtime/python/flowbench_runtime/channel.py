"""A task's line to the workspace."""

import contextlib
import json
import os
import socket
import sys
import threading
from typing import Any

Message = dict[str, Any]


def encode(message: Message) -> bytes:
    return json.dumps(message, ensure_ascii=False).encode(errors="replace") + b"\n"


class Channel:
    def __init__(self, connection: socket.socket) -> None:
        self._stream = connection.makefile("rwb")
        self._lock = threading.Lock()
        self._owner = os.getpid()

    @property
    def is_inherited(self) -> bool:
        """Whether this is a process that the task forked."""
        return os.getpid() != self._owner

    def call(self, event: str, **fields: Any) -> Message:
        """Waits for the reply, so that the event keeps its place among what the task prints."""
        if self.is_inherited:
            raise RuntimeError("Only the task's own process can do this, not one that it forked.")
        for stream in (sys.stdout, sys.stderr):
            with contextlib.suppress(Exception):  # The task may have closed or replaced it.
                stream.flush()
        with self._lock:
            self._stream.write(encode({"event": event, **fields}))
            self._stream.flush()
            reply: Message = json.loads(self._stream.readline())
        return reply
