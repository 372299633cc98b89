"""Measures which of the bundle's lines a process runs, when the run asks for that."""

import importlib
import os
import re
from collections.abc import Callable
from pathlib import Path

from flowbench_runtime.installed_copies import InstalledCopies

#: Stands between a notebook's file and the number of a cell that is compiled alone.
CELL_MARK = ", cell "


def is_wanted() -> bool:
    return "FLOWBENCH_COVERAGE" in os.environ


def start(root: str) -> Callable[[], None]:
    """Gives what saves the lines so far. Processes here are killed, so nothing saves them at exit."""
    if not is_wanted():
        return lambda: None
    os.environ["FLOWBENCH_COVERAGE_ROOT"] = root  # For Spark's workers.
    # Whatever may be a wheel's copy of a file is traced, and the report tells which is.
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
    """A worker may be killed as soon as it has answered, and every answer starts with a number."""
    if not is_wanted():
        return
    save = start(os.environ["FLOWBENCH_COVERAGE_ROOT"])
    serializers = importlib.import_module("pyspark.serializers")
    write_int = serializers.write_int

    def save_and_write(value: int, stream: object) -> None:
        if value <= 0:  # Not the length of a batch, but the end of them all.
            save()
        write_int(value, stream)

    vars(serializers)["write_int"] = save_and_write


def _as_pattern(path: str) -> str:
    return re.sub(r"[*?[\]]", "?", path)
