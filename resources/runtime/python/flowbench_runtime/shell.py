"""The IPython shell that runs Python cells."""

import ast
import base64
import importlib
import linecache
import os
import re
import tempfile
import warnings
from collections.abc import Callable
from typing import Any

from IPython.core.compilerop import CachingCompiler
from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.error import UsageError
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from flowbench_runtime.errors import NotSupportedLocally

# The platform gives these another meaning, and IPython's would install into an environment that tasks share.
_PLATFORM_MAGICS = ("run", "pip", "uv", "conda", "mamba", "micromamba")


class _CellCompiler(CachingCompiler):
    """Compiles a cell under the name and line numbers that it has in its file."""

    file_name = ""
    first_line = 1

    def cache(self, transformed_code: str, number: int = 0, raw_code: str | None = None) -> str:
        if not os.path.isfile(self.file_name):
            lines = (raw_code or transformed_code).splitlines(keepends=True)
            linecache.cache[self.file_name] = (len(transformed_code), None, lines, self.file_name)
        return self.file_name

    def ast_parse(self, source: str, filename: str = "<unknown>", symbol: str = "exec") -> ast.AST:
        placed = "\n" * (self.first_line - 1) + source
        tree: ast.AST = super().ast_parse(placed, filename, symbol)  # type: ignore[no-untyped-call]
        return tree


class _LastValue(DisplayHook):
    def __call__(self, result: object = None) -> None:
        if result is not None and not self.silenced:
            print(repr(result))

    silenced = False


class _Publisher(DisplayPublisher):
    """Receives the output of IPython's own `display` and of matplotlib."""

    show_picture: Callable[[bytes], None]

    def publish(self, data: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        if png := data.get("image/png"):
            self.show_picture(png if isinstance(png, bytes) else base64.b64decode(png))
        else:
            print(data.get("text/markdown") or data.get("text/plain", ""))

    def clear_output(self, wait: bool = False) -> None:
        """Does nothing, since output goes to a log that cannot be cleared."""


class NotebookShell(InteractiveShell):
    compile: _CellCompiler
    display_pub: _Publisher
    displayhook: _LastValue

    @classmethod
    def prepared(cls) -> "NotebookShell":
        """Returns this process's shell. The warm interpreter creates it once, and each forked task gets a copy."""
        if not cls.initialized():
            config = Config({"HistoryManager": {"enabled": False}})
            with tempfile.TemporaryDirectory() as unused_profile:
                shell = cls.instance(
                    config=config,
                    ipython_dir=unused_profile,
                    compiler_class=_CellCompiler,
                    displayhook_class=_LastValue,
                    display_pub_class=_Publisher,
                    automagic=False,
                    colors="NoColor",
                )
            for name in _PLATFORM_MAGICS:
                shell.magics_manager.magics["line"].pop(name, None)
            warnings.filterwarnings("ignore", "To exit: use")
            shell.run_python("pass", "<warm-up>", 1)
        return cls.instance()

    def run_python(self, source: str, file_name: str, first_line: int) -> None:
        """Runs a cell, and re-raises its exception. `file_name` need not be a real file."""
        self.compile.file_name = file_name
        self.compile.first_line = first_line
        self.displayhook.silenced = source.rstrip().endswith(";")
        result = self.run_cell(source)
        error = result.error_before_exec if result.error_before_exec is not None else result.error_in_exec
        if isinstance(error, UsageError) and (magic := re.search(r"`(%+[\w-]+)` not found", str(error))):
            raise NotSupportedLocally(f"the magic {magic[1]}").with_traceback(error.__traceback__)
        if error is not None:
            raise error

    def system(self, cmd: str) -> None:
        self.system_raw(cmd)
        importlib.invalidate_caches()  # It may have installed a package.

    def enable_gui(self, gui: str | None = None) -> None:
        """Does nothing, since `%matplotlib inline` needs no event loop."""

    def init_virtualenv(self) -> None:
        """Does nothing, since the interpreter already runs in the task's environment."""

    def showtraceback(self, *args: Any, **kwargs: Any) -> None:
        """Does nothing, since the task reports its own error."""

    showsyntaxerror = showindentationerror = showtraceback
