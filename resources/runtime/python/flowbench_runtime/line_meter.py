"""Measures which of the bundle's lines a process runs, when the run asks for that."""

import importlib
import os
import re
from collections.abc import Callable
from pathlib import Path

from flowbench_runtime.installed_copies import InstalledCopies

#: Separates the notebook's path from the cell's number in the name of a separately compiled cell.
CELL_MARK = ", cell "


def is_wanted() -> bool:
    return "FLOWBENCH_COVERAGE" in os.environ


def start(root: str) -> Callable[[], None]:
    """Starts coverage, and returns a function that saves it. Processes are killed, so no exit handler can save it."""
    if not is_wanted():
        return lambda: None
    os.environ["FLOWBENCH_COVERAGE_ROOT"] = root  # For Spark's workers.
    # Any file that may be a wheel's copy of a source file is traced. The report checks which ones really are.
    sources = [file for alike in InstalledCopies(Path(root)).sources.values() for file in alike]
    endings = {f"{file.parent.name}/{file.name}" if file.name == "__init__.py" else file.name for file in sources}
    meter = importlib.import_module("coverage").Coverage(
        data_file=os.path.join(os.environ["FLOWBENCH_COVERAGE"], "lines"),
        data_suffix=True,
        config_file=False,
        context=root,
        include=[f"{_as_pattern(root)}/*", *(f"*/{_as_pattern(ending)}" for ending in endings)],
    )
    meter.set_option("run:disable_warnings", ["no-data-collected"])
    meter.start()
    save: Callable[[], None] = meter.save
    return save


def start_in_worker() -> None:
    """Starts coverage in a Spark worker. It saves before each end marker, since the worker may be killed after it."""
    if not is_wanted():
        return
    save = start(os.environ["FLOWBENCH_COVERAGE_ROOT"])
    serializers = importlib.import_module("pyspark.serializers")
    write_int = serializers.write_int

    def save_and_write(value: int, stream: object) -> None:
        if value <= 0:  # Such a value is an end marker, not the length of a batch.
            save()
        write_int(value, stream)

    vars(serializers)["write_int"] = save_and_write


def _as_pattern(path: str) -> str:
    return re.sub(r"[*?[\]]", "?", path)
