"""Fails a task when one of its streams has failed, as the platform does, whether or not its code waits for it."""

import functools
import time
from dataclasses import dataclass
from typing import Any

from pyspark.sql.connect.streaming.query import StreamingQuery, StreamingQueryManager
from pyspark.sql.connect.streaming.readwriter import DataStreamWriter

_POLL_SECONDS = 0.5
_await_termination = StreamingQuery.awaitTermination
_exception = StreamingQuery.exception


@dataclass(frozen=True)
class _Stream:
    query: StreamingQuery
    is_endless: bool


#: The streams whose end the task's code has not observed, by run id. Code that saw a failure may handle it.
_unseen: dict[str, _Stream] = {}


def _raise_first_failure(spared: str = "") -> None:
    for run_id, stream in list(_unseen.items()):
        if run_id != spared and not stream.query.isActive:
            _unseen.pop(run_id, None)
            if (error := _exception(stream.query)) is not None:
                raise error


def await_all(session: Any) -> None:
    """Waits for all active streams, and raises the first failure that the task's code has not observed."""
    while True:
        active = session.streams.active
        _raise_first_failure()
        if not active:
            return
        _await_termination(active[0], _POLL_SECONDS)  # type: ignore[arg-type]


def install() -> None:
    start, stop = DataStreamWriter._start_internal, StreamingQuery.stop
    await_any = StreamingQueryManager.awaitAnyTermination

    @functools.wraps(start)
    def start_watched(writer: DataStreamWriter, *args: Any, **kwargs: Any) -> StreamingQuery:
        query = start(writer, *args, **kwargs)
        _unseen[query.runId] = _Stream(query, not (writer._write_proto.available_now or writer._write_proto.once))
        return query

    @functools.wraps(_await_termination)
    def await_watching(query: StreamingQuery, timeout: Any = None) -> bool | None:
        own = _unseen.get(query.runId)
        # Waiting forever on one stream would hide the failure of another, so this polls.
        while timeout is None and own and own.is_endless and len(_unseen) > 1 and query.isActive:
            _raise_first_failure(spared=query.runId)
            time.sleep(_POLL_SECONDS)
        try:
            return _await_termination(query, timeout)
        except Exception:
            _unseen.pop(query.runId, None)
            raise

    @functools.wraps(_exception)
    def exception_seen(query: StreamingQuery) -> Any:
        if (error := _exception(query)) is not None:
            _unseen.pop(query.runId, None)
        return error

    @functools.wraps(stop)
    def stop_seen(query: StreamingQuery) -> None:
        if query.isActive:  # An error caused by stopping the stream is not a failure.
            _unseen.pop(query.runId, None)
        stop(query)

    @functools.wraps(await_any)
    def await_any_seen(manager: StreamingQueryManager, timeout: Any = None) -> bool | None:
        try:
            return await_any(manager, timeout)
        except Exception as error:
            for run_id in [run_id for run_id in _unseen if run_id in str(error)]:
                del _unseen[run_id]
            raise

    DataStreamWriter._start_internal = start_watched  # type: ignore[method-assign,assignment]
    StreamingQuery.awaitTermination = await_watching  # type: ignore[method-assign,assignment]
    StreamingQuery.exception = exception_seen  # type: ignore[method-assign,assignment]
    StreamingQuery.stop = stop_seen  # type: ignore[method-assign,assignment]
    StreamingQueryManager.awaitAnyTermination = await_any_seen  # type: ignore[method-assign,assignment]
