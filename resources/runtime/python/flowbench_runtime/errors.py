"""The exceptions that end a task early, and the reporting of a task's error."""

import functools
import os
import re
import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, NoReturn

from flowbench_runtime.installed_copies import InstalledCopies
from flowbench_runtime.protocol import ErrorReport

_OWN_FOLDER = os.path.dirname(__file__)
_HIDDEN_FRAMES = (_OWN_FOLDER, "/IPython/core/", "/pyspark/", "/py4j/", "<frozen importlib")
_JVM_STACK = "\n\nJVM stacktrace:"
_LONGEST_TEXT = 100_000
_LONGEST_DETAILS = 30_000


class NotebookExit(Exception):
    """Raised by `dbutils.notebook.exit`. As on Databricks, `except Exception` catches it."""

    def __init__(self, value: str) -> None:
        self.value = value


class PythonRestart(BaseException):
    """Ends the process, so that the notebook goes on in a new one after the cell at `position`."""

    def __init__(self, position: list[int]) -> None:
        self.position = position


class DescribedError(Exception):
    """Ends the task with an error that was described where it happened."""

    def __init__(self, description: ErrorReport) -> None:
        self.description = description


if TYPE_CHECKING or "FLOWBENCH_CLASSIC" not in os.environ:
    _JavaError = Exception
else:
    from py4j.protocol import Py4JJavaError as _JavaError


class Py4JJavaError(_JavaError):
    """The platform reports a failed `dbutils` call under this name. Classic PySpark has a real class to catch it by."""

    def __init__(self, message: str) -> None:
        Exception.__init__(self, message)

    def __str__(self) -> str:
        return str(self.args[0])


class NotSupportedLocally(BaseException):
    """Fails the task even when its code catches it: a pass would vouch for something that did not run."""

    first: ClassVar["NotSupportedLocally | None"] = None

    def __init__(self, feature: str, cause: str = "") -> None:
        advice = "Disable or stub the task, or run it on Databricks."
        super().__init__(f"Flowbench cannot run {feature} locally. {cause or advice}")
        NotSupportedLocally.first = NotSupportedLocally.first or self


class Missing:
    """A part of the platform that is not here. Naming it is harmless; calling it fails the task."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, member: str) -> "Missing":
        if member.startswith("_"):
            raise AttributeError(member)
        return Missing(f"{self._name}.{member}")

    def help(self, *args: object) -> None:
        print(f"Databricks describes {self._name} here.")

    def __call__(self, *args: object, **kwargs: object) -> NoReturn:
        raise NotSupportedLocally(self._name)


class ErrorReporter:
    def __init__(self, bundle_root: str) -> None:
        self._root = bundle_root
        #: The file and line being run, for an error that has no frame in the user's code.
        self.place: tuple[str, int] | None = None
        #: Maps the name of compiled code that is not a file to its source file, and to each line's number there.
        self.origins: dict[str, tuple[str, Sequence[int]]] = {}

    def describe(self, error: BaseException) -> ErrorReport:
        if isinstance(error, DescribedError):
            return error.description
        summary = traceback.TracebackException.from_exception(error)
        whole = "".join(summary.format())
        _hide_own_frames(summary)
        file, line = self._locate(error, summary.stack)
        return {
            "type": type(error).__name__,
            "message": message_of(error),
            "trace": "".join(map(_without_jvm_stack, summary.format()))[-_LONGEST_TEXT:],
            "details": whole[:_LONGEST_DETAILS],
            "file": file,
            "line": line,
        }

    def place_of(self, error: BaseException) -> tuple[str, int]:
        return self._locate(error, traceback.extract_tb(error.__traceback__))

    def present_place(self) -> tuple[str, int]:
        return self._locate(None, traceback.extract_stack())

    def origin(self, name: str, line: int) -> tuple[str, int]:
        """Returns the source file and line for a name and line in compiled code."""
        if name not in self.origins:
            return name, line
        file, lines = self.origins[name]
        return file, lines[min(max(line, 1), len(lines)) - 1]

    def _locate(self, error: BaseException | None, stack: traceback.StackSummary) -> tuple[str, int]:
        places = [(frame.filename, frame.lineno or 0) for frame in stack]
        if isinstance(error, SyntaxError) and error.filename:
            places.append((error.filename, error.lineno or 0))
        return self.innermost(places)

    def innermost(self, places: Sequence[tuple[str, int]]) -> tuple[str, int]:
        """Returns the last of these files and lines that is the user's own."""
        for name, line in [*reversed(places), *([self.place] if self.place else [])]:
            name, line = self.origin(name, line)
            if file := self._bundle_file(name):
                return file, line
        return "", self.place[1] if self.place else 0

    def _bundle_file(self, name: str) -> str | None:
        if not self._root:  # A run that another client submitted has no bundle.
            return name if name.startswith("/Workspace/") else None
        if not os.path.isabs(name):
            return None
        path = Path(os.path.normpath(name))
        if path.is_relative_to(self._root):
            return str(path.relative_to(self._root))
        source = self._installed_copies.source_of(path)
        return str(source.relative_to(self._root)) if source else None

    @functools.cached_property
    def _installed_copies(self) -> InstalledCopies:
        return InstalledCopies(Path(self._root))


def _argparse_message(error: BaseException) -> str | None:
    """Returns argparse's error message, if argparse caused the exit. Its SystemExit holds only the exit code."""
    if isinstance(error, SystemExit):
        for frame, _ in traceback.walk_tb(error.__traceback__):
            if frame.f_globals.get("__name__") == "argparse" and frame.f_code.co_name == "exit":
                return str(frame.f_locals.get("message") or "").strip()
    return None


def message_of(error: BaseException) -> str:
    if reason := _argparse_message(error):
        return reason
    try:
        return _without_jvm_stack(str(error))[:_LONGEST_TEXT]
    except Exception:
        return "<the exception cannot be printed>"


def _without_jvm_stack(text: str) -> str:
    """Removes the JVM's stack frames but keeps the causes, since only they say why a write failed."""
    head, found, stack = text.partition(_JVM_STACK)
    head = re.sub(r"\n\t+(?:at |Suppressed: |\.\.\. \d+ more).*", "", head)  # Py4J puts them into the message itself.
    causes = [line for line in stack.splitlines()[2:] if not line.startswith("\tat ")]
    return "\n".join([head, *causes]) + ("\n" if found and text.endswith("\n") else "")


def _hide_own_frames(summary: traceback.TracebackException) -> None:
    pending = [summary]
    while pending:
        part = pending.pop()
        part.stack[:] = [frame for frame in part.stack if not any(text in frame.filename for text in _HIDDEN_FRAMES)]
        pending += filter(None, [part.__cause__, part.__context__, *(getattr(part, "exceptions", None) or [])])
