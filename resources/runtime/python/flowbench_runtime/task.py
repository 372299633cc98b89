"""One attempt of a task, from the fork to its report."""

import faulthandler
import io
import os
import sys

from flowbench_runtime import processes, runners
from flowbench_runtime.channel import Channel, Message
from flowbench_runtime.context import Context
from flowbench_runtime.errors import NotebookExit, NotSupportedLocally


def run(request: Message, channel: Channel) -> None:
    _prepare_process(request)
    context = Context(request, channel)
    end: Message = {}
    failure: BaseException | None = None
    try:
        try:
            runners.BY_KIND[request["kind"]](context)
        except NotebookExit as finish:
            end["output"] = finish.value
        context.await_streams()
    except BaseException as error:
        failure = error
    if channel.is_inherited:
        code = failure.code if isinstance(failure, SystemExit) else failure is not None
        os._exit(code if isinstance(code, int) else code is not None)
    if unsupported := NotSupportedLocally.first:
        end = {"fault": "unsupported", "error": context.errors.describe(unsupported)}
    elif failure is not None:
        end = {"fault": "code", "error": context.errors.describe(failure)}
    channel.call("ended", has_children=processes.has_children(), **end)


def _prepare_process(request: Message) -> None:
    os.environ.update(request["variables"])
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    faulthandler.enable(all_threads=False)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed()  # Or every fork would draw the same numbers.
