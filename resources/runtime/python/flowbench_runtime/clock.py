"""Makes Python's clock follow the scenario's `now`."""

import importlib
import os
import sys
import time
import types


def follow_scenario() -> None:
    if (offset_ms := os.environ.get("FLOWBENCH_CLOCK_OFFSET_MS")) is None:
        return
    # Moving the C library's clock instead would break every wait with a deadline, which the kernel judges.
    time_machine = importlib.import_module("time_machine")
    time_machine.travel(time.time() + int(offset_ms) / 1000, tick=True).start()
    time.time()  # The clock ticks from its first reading.
    if channel := sys.modules.get("grpc._channel"):  # gRPC passes deadlines to native code, so it needs real time.
        vars(channel)["time"] = types.SimpleNamespace(**vars(time) | {"time": time_machine.escape_hatch.time.time})
