"""The connection over which a task sends events to the workspace and receives replies."""

import contextlib
import itertools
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
        self._numbers = itertools.count(1)
        self._replies: dict[int, Message] = {}
        self._is_being_read = False
        self._turn = threading.Condition()
        self._owner = os.getpid()

    @property
    def is_inherited(self) -> bool:
        """Whether this is a process that the task forked."""
        return os.getpid() != self._owner

    def call(self, event: str, **fields: Any) -> Message:
        """Sends an event and returns the reply. Waiting keeps the event in order with the task's printed output."""
        if self.is_inherited:
            raise RuntimeError("Only the task's own process can do this, not one that it forked.")
        for stream in (sys.stdout, sys.stderr):
            with contextlib.suppress(Exception):  # The task may have closed or replaced it.
                stream.flush()
        with self._turn:
            number = next(self._numbers)
            self._stream.write(encode({"event": event, "call": number, **fields}))
            self._stream.flush()
            while number not in self._replies:
                if self._is_being_read:
                    self._turn.wait()
                else:
                    self._read_reply()
            return self._replies.pop(number)

    def _read_reply(self) -> None:
        """Reads one reply without holding the lock. It may be for another thread, as when notebooks run in parallel."""
        self._is_being_read = True
        self._turn.release()
        try:
            reply = json.loads(self._stream.readline())
        finally:
            self._turn.acquire()
            self._is_being_read = False
            self._turn.notify_all()
        self._replies[reply["call"]] = reply
