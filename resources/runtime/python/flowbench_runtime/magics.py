"""The Databricks magics that IPython lacks or defines differently."""

import glob
import importlib
import os
import re
import shlex
import subprocess
import sys

from flowbench_runtime.context import Context
from flowbench_runtime.errors import NotSupportedLocally
from flowbench_runtime.notes import note

# pip's options, grouped by what they are translated to: a line of a requirements file, or an option of uv.
_LINE_OPTIONS = {"-r", "--requirement", "-c", "--constraint", "-e", "--editable", "-i", "--index-url"}
_LINE_OPTIONS |= {"--extra-index-url", "-f", "--find-links", "--only-binary", "--no-binary"}
_UV_OPTIONS = {"-U": "--upgrade", "--upgrade": "--upgrade", "--no-deps": "--no-deps", "--no-index": "--no-index"}
_UV_OPTIONS |= {"--pre": "--prerelease=allow"}
_IGNORED_WITH_VALUE = {
    "--trusted-host",
    "--upgrade-strategy",
    "--timeout",
    "--retries",
    "--progress-bar",
    "--root-user-action",
}


def register(context: Context) -> None:
    def pip(line: str) -> None:
        _pip(context, shlex.split(line, comments=True))

    def uv(line: str) -> None:
        words = shlex.split(line, comments=True)
        if words[:1] != ["pip"]:
            raise NotSupportedLocally(f"%uv {line}")
        _pip(context, words[1:])

    def restart_python(line: str) -> None:
        context.dbutils.library.restartPython()

    for magic in (pip, uv, restart_python):
        context.shell.register_magic_function(magic)


def run_shell_cell(source: str, must_succeed: bool) -> None:
    """As on the platform, the exit code of a %sh cell counts only with -e."""
    checked = re.match(r"-e\b", source)
    status = subprocess.call(["bash", "-ec" if checked else "-c", source[checked.end() if checked else 0 :]])
    importlib.invalidate_caches()
    if status and (checked or must_succeed):
        raise subprocess.CalledProcessError(status, "the shell cell")
    if status:
        note(
            "shell-failed",
            str(status),
            f"A %sh cell ended with exit code {status}. Only with -e does that fail its task.",
        )


def run_files_cell(context: Context, source: str) -> None:
    command, *words = shlex.split(source, comments=True)
    arguments = [word for word in words if not word.startswith("-")]
    flags = [True] if len(arguments) < len(words) else []  # -r or -f, which is each command's last parameter.
    result = getattr(context.dbutils.fs, command)(*arguments or (["/"] if command == "ls" else []), *flags)
    (context.display if isinstance(result, list) else print)(result)


def _pip(context: Context, words: list[str]) -> None:
    command = next((word for word in words if not word.startswith("-")), "")
    if command == "install":
        words.remove(command)
        context.packages.install(*_install_arguments(words))
    elif command == "uninstall":
        note(
            "no-effect",
            "%pip uninstall",
            "%pip uninstall was passed over. A later install replaces what it conflicts with.",
        )
    else:
        subprocess.check_call([sys.executable, "-m", "pip", *words])


def _install_arguments(words: list[str]) -> tuple[list[str], list[str]]:
    lines, options = [], []
    remaining = iter(words)
    for word in remaining:
        name, _, value = word.partition("=")
        if not word.startswith("-"):
            files = sorted(glob.glob(word)) if re.search(r"\.(whl|zip|tar\.gz)$", word) else []
            lines += list(map(os.path.abspath, files)) or [word]
        elif name in _LINE_OPTIONS:
            lines.append(f"{name} {value or next(remaining, '')}")
        elif name in _IGNORED_WITH_VALUE:
            value = value or next(remaining, "")
        elif word in _UV_OPTIONS or re.fullmatch("-q*Uq*", word):
            options.append(_UV_OPTIONS.get(word, "--upgrade"))
    if "--upgrade" in options:  # uv's --upgrade would also upgrade all dependencies of the named packages.
        named = (re.match(r"\w[\w.-]*", line) for line in lines)
        options = [option for option in options if option != "--upgrade"]
        options += [f"--upgrade-package={name[0]}" for name in named if name]
    return lines, options
