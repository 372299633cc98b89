"""Runs clang-tidy on every source file of a build, except those that already passed with the same inputs.

Usage: tidy.py BUILD_FOLDER CACHE_FOLDER
"""

import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

CLANG_TIDY = "clang-tidy-22"
ROOT = Path(__file__).resolve().parent.parent


def compiler_options(command: str) -> list[str]:
    """Leaves out the output and GCC's precompiled header, so each file must include what it uses."""
    words = iter(shlex.split(command)[1:])
    options = []
    for word in words:
        if word in ("-o", "-c", "-include"):
            next(words)
        elif word != "-Winvalid-pch":
            options.append(word)
    return options


@functools.cache
def digest_of(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).digest()


@functools.cache
def included_by(file: Path) -> list[Path]:
    """The project's own files that `file` includes directly."""
    names = re.findall(r'^#include "(.+)"', file.read_text(encoding="utf-8"), re.MULTILINE)
    candidates = (folder / name for name in names for folder in (file.parent, ROOT, ROOT / "tests"))
    return [path.resolve() for path in candidates if path.is_file()]


def inputs_of(source: Path) -> list[Path]:
    found = [source]
    for file in found:
        found += [path for path in dict.fromkeys(included_by(file)) if path not in found]
    return found


def sources_of(build: Path) -> dict[Path, str]:
    """The compiler's command for each source. Those of a unity file are checked one by one."""
    commands: dict[Path, str] = {}
    for entry in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
        file = Path(entry["file"])
        commands |= dict.fromkeys(included_by(file) if file.parent.name == "Unity" else [file], entry["command"])
    return {file: command for file, command in commands.items() if not file.is_relative_to(build)}


def check(source: Path, command: str, setup: bytes, cache: Path) -> bool:
    options = compiler_options(command)
    # The clone's own path stays out of the key, so that another clone finds the result.
    key = hashlib.sha256(setup + shlex.join([str(source), *options]).replace(str(ROOT), "").encode())
    for path in inputs_of(source):
        key.update(digest_of(path))
    passed = cache / key.hexdigest()
    if passed.exists():
        return True
    result = subprocess.run([CLANG_TIDY, "--quiet", source, "--", *options], capture_output=True, text=True)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
        return False
    passed.touch()
    return True


def main(build: Path, cache: Path) -> int:
    cache.mkdir(parents=True, exist_ok=True)
    setup = subprocess.check_output([CLANG_TIDY, "--version"]) + (ROOT / ".clang-tidy").read_bytes()
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda item: check(item[0], item[1], setup, cache), sources_of(build).items()))
    print(f"clang-tidy: {results.count(True)} of {len(results)} files are clean")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1]).resolve(), Path(sys.argv[2])))
