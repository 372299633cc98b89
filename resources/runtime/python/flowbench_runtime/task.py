"""One attempt of a task, from the fork to its report."""

import faulthandler
import io
import os
import sys

from flowbench_runtime import line_meter, missing_input, network, notebook_imports, notes, places, processes, runners
from flowbench_runtime.channel import Channel, Message
from flowbench_runtime.context import Context
from flowbench_runtime.errors import NotebookExit, NotSupportedLocally, PythonRestart


def run(request: Message, channel: Channel) -> None:
    _prepare_process(request)
    notes.listen(lambda text: channel.is_inherited or channel.call("warned", text=text))
    context = Context(request, channel)
    end: Message = {}
    failure: BaseException | None = None
    save_lines = line_meter.start(request["bundle_root"])
    try:
        if context.debugger:
            context.debugger.attach()
        try:
            runners.BY_KIND[request["kind"]](context)
        except NotebookExit as finish:
            end["output"] = finish.value
        if spark := context.connected_spark:
            save_lines()  # A stream may run until the task is cancelled.
            spark.await_streams()
    except PythonRestart as restart:
        end["resume"] = {"position": restart.position, "widgets": context.dbutils.widgets.defaults}
    except BaseException as error:
        failure = error
    if channel.is_inherited:
        code = failure.code if isinstance(failure, SystemExit) else failure is not None
        os._exit(code if isinstance(code, int) else code is not None)
    save_lines()
    if context.debugger and isinstance(failure, Exception):
        context.debugger.stop_at(failure)
    if unsupported := NotSupportedLocally.first:
        end = {"fault": "unsupported", "error": context.errors.describe(unsupported)}
    elif failure is not None:
        end = {"fault": "code", "error": _describe(context, failure)}
    if hosts := network.refused_hosts():
        _tell_of_refusal(network.refusal(", ".join(hosts)), end)
    channel.call("ended", has_children=processes.has_children(), **end)


def _describe(context: Context, failure: BaseException) -> Message:
    error = context.errors.describe(failure)
    spark = context.connected_spark
    if missing := missing_input.find(error["message"], spark.full_name if spark else str):
        error["missing"] = missing
    return error


def _tell_of_refusal(refusal: str, end: Message) -> None:
    if "error" not in end:
        notes.note(refusal)
    elif "network: allow" not in end["error"]["message"]:
        end["error"]["message"] += f"\n{refusal}"


def _prepare_process(request: Message) -> None:
    os.environ.update(request["variables"])
    network.guard()
    notebook_imports.hide_notebooks()
    # A task without a file of its own starts here, and may write here.
    places.sandbox_folder("driver").mkdir(exist_ok=True)
    os.chdir(places.sandbox_folder("driver"))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    faulthandler.enable(all_threads=False)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed()  # Or every fork would draw the same numbers.
