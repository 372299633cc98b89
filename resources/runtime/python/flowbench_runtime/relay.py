"""Forks tasks, and carries their output and calls to the workspace as lines of JSON."""

import codecs
import contextlib
import fcntl
import functools
import json
import os
import selectors
import signal
import socket
import time
import traceback
from collections.abc import Callable
from typing import NoReturn

from flowbench_runtime import processes
from flowbench_runtime.channel import Channel, Message, encode
from flowbench_runtime.protocol import TaskRequest

_READ_BYTES = 1 << 16
_KEPT_BYTES = 6 << 20  # More than the workspace keeps, so that it knows when a log was cut.
_BATCH_SECONDS = 0.05
_BYTES_PER_SECOND = 4 << 20


class _Lines:
    def __init__(self) -> None:
        self._partial = bytearray()

    def feed(self, data: bytes) -> list[Message]:
        self._partial += data
        if b"\n" not in data:
            return []
        *lines, self._partial = self._partial.split(b"\n")
        return [json.loads(line) for line in lines]


class _Task:
    def __init__(self, number: int, pid: int, output: int, calls: socket.socket) -> None:
        self.number = number
        self.pid = pid
        self.output = output
        self.calls = calls
        self.call_lines = _Lines()
        self.unsent = bytearray()
        self.decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self.next_batch = 0.0
        self.end: Message | None = None


class Relay:
    def __init__(
        self, requests: int, events: int, run_task: Callable[[TaskRequest, Channel], None], spared: int
    ) -> None:
        """`spared` is the one child process that is no task and must live on."""
        self._spared = spared
        self._requests = requests
        self._request_lines = _Lines()
        self._events = os.fdopen(events, "wb")
        self._run_task = run_task
        self._tasks: dict[int, _Task] = {}
        self._selector = selectors.PollSelector()
        self._child_signals, self._wakeup = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)

    def serve(self) -> NoReturn:
        """Serves until the workspace closes its end or dies, and then kills every task."""
        processes.adopt_orphans()
        signal.set_wakeup_fd(self._wakeup, warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        self._selector.register(self._requests, selectors.EVENT_READ, self._read_requests)
        self._selector.register(self._child_signals, selectors.EVENT_READ, self._reap)
        try:
            while True:
                self._step()
        except (EOFError, BrokenPipeError):
            pass
        finally:
            processes.kill_children()
        os._exit(0)

    def _step(self) -> None:
        due = [task.next_batch for task in self._tasks.values() if task.unsent]
        for key, _ in self._selector.select(min(due) - time.monotonic() if due else None):
            if self._selector.get_map().get(key.fd) is key:  # An earlier handler may have ended its task.
                key.data()
        for task in self._tasks.values():
            if task.next_batch <= time.monotonic():
                self._send_output(task)

    def _send(self, message: Message) -> None:
        self._events.write(encode(message))
        self._events.flush()

    def _read_requests(self) -> None:
        data = os.read(self._requests, _READ_BYTES)
        if not data:
            raise EOFError
        for request in self._request_lines.feed(data):
            task = self._tasks.get(request["id"])
            if request["op"] == "start":
                self._start(request["id"], request["task"])
            elif task and request["op"] == "kill":
                os.kill(task.pid, signal.SIGKILL)
            elif task:
                with contextlib.suppress(ConnectionError):
                    task.calls.sendall(encode(request))

    def _start(self, number: int, request: TaskRequest) -> None:
        output, task_output = os.pipe()
        calls, task_calls = socket.socketpair()
        pid = os.fork()
        if pid == 0:
            os.close(output)
            calls.close()
            self._become_task(request, task_output, task_calls)
        self._send({"id": number, "event": "started"})
        os.close(task_output)
        task_calls.close()
        os.set_blocking(output, False)
        task = self._tasks[number] = _Task(number, pid, output, calls)
        self._selector.register(output, selectors.EVENT_READ, functools.partial(self._read_output, task))
        self._selector.register(calls, selectors.EVENT_READ, functools.partial(self._read_calls, task))

    def _become_task(self, request: TaskRequest, output: int, calls: socket.socket) -> NoReturn:
        try:
            os.setpgid(0, 0)  # Not setsid: Linux shares CPU time by session, so tasks would starve the UI.
            processes.die_with_parent()
            processes.adopt_orphans()
            signal.set_wakeup_fd(-1)
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            os.dup2(output, 1)
            os.dup2(output, 2)
            self._events.close()
            for descriptor in (output, self._requests, self._child_signals, self._wakeup):
                os.close(descriptor)
            for other in self._tasks.values():
                self._close(other)
            self._run_task(request, Channel(calls))
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)

    def _read_output(self, task: _Task) -> None:
        """Drains the pipe. A task that prints faster than batches are sent loses its middle output, never the end."""
        with contextlib.suppress(BlockingIOError):
            data = os.read(task.output, fcntl.fcntl(task.output, fcntl.F_GETPIPE_SZ))
            if not data:
                self._unwatch(task.output)
            task.unsent += data
            del task.unsent[:-_KEPT_BYTES]

    def _send_output(self, task: _Task) -> None:
        if task.unsent:
            self._send({"id": task.number, "event": "printed", "text": task.decoder.decode(task.unsent)})
            task.next_batch = time.monotonic() + _BATCH_SECONDS + len(task.unsent) / _BYTES_PER_SECOND
            task.unsent.clear()

    def _read_calls(self, task: _Task) -> None:
        try:
            data = task.calls.recv(_READ_BYTES)
            calls = task.call_lines.feed(data)
        except (ConnectionError, ValueError):
            data, calls = b"", []
            os.kill(task.pid, signal.SIGKILL)
        if not data:
            self._unwatch(task.calls.fileno())
        for call in calls:
            if call["event"] == "ended":
                task.end = call
                os.kill(task.pid, signal.SIGKILL)
                if not call["has_children"]:  # Nothing else runs, so do not wait while its memory is freed.
                    self._finish(task, 0)
                    return
            else:
                self._read_output(task)
                self._send_output(task)
                self._send({**call, "id": task.number})

    def _reap(self) -> None:
        os.read(self._child_signals, _READ_BYTES)
        exit_codes = {}
        for task in self._tasks.values():
            pid, status = os.waitpid(task.pid, os.WNOHANG)
            if pid:
                exit_codes[task] = os.waitstatus_to_exitcode(status)
        processes.kill_children(spared={self._spared, *(task.pid for task in self._tasks.values())})
        for task, exit_code in exit_codes.items():
            self._finish(task, exit_code)

    def _finish(self, task: _Task, exit_code: int) -> None:
        del self._tasks[task.number]
        self._read_output(task)
        self._send_output(task)
        self._unwatch(task.output)
        self._unwatch(task.calls.fileno())
        self._close(task)
        self._send({**(task.end or {"event": "crashed", "exit_code": exit_code}), "id": task.number})

    def _unwatch(self, descriptor: int) -> None:
        with contextlib.suppress(KeyError):
            self._selector.unregister(descriptor)

    @staticmethod
    def _close(task: _Task) -> None:
        os.close(task.output)
        task.calls.close()
