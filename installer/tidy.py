"""Runs clang-tidy on every source file of a build, except those that already passed with the same inputs.

Usage: tidy.py BUILD_FOLDER CACHE_FOLDER
"""

import functools
import hashlib
import json
import os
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
def digest_of(path: str) -> bytes:
    return hashlib.sha256(Path(path).read_bytes()).digest()


def project_inputs(entry: dict[str, str], options: list[str]) -> list[str]:
    """The file and the project's headers that it includes."""
    compiler = shlex.split(entry["command"])[0]
    rule = subprocess.run([compiler, "-MM", *options, entry["file"]], capture_output=True, text=True, check=True)
    return shlex.split(rule.stdout.replace("\\\n", " "))[1:]


def check(entry: dict[str, str], setup: bytes, cache: Path) -> bool:
    options = compiler_options(entry["command"])
    # The clone's own path stays out of the key, so that another clone finds the result.
    key = hashlib.sha256(setup + shlex.join([entry["file"], *options]).replace(str(ROOT), "").encode())
    for path in project_inputs(entry, options):
        if not path.endswith(".moc"):
            key.update(digest_of(path))
    passed = cache / key.hexdigest()
    if passed.exists():
        return True
    result = subprocess.run([CLANG_TIDY, "--quiet", entry["file"], "--", *options], capture_output=True, text=True)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
        return False
    passed.touch()
    return True


def main(build: Path, cache: Path) -> int:
    cache.mkdir(parents=True, exist_ok=True)
    entries = json.loads((build / "compile_commands.json").read_text(encoding="utf-8"))
    sources = {entry["file"]: entry for entry in entries if not Path(entry["file"]).is_relative_to(build)}
    setup = subprocess.check_output([CLANG_TIDY, "--version"]) + (ROOT / ".clang-tidy").read_bytes()
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda entry: check(entry, setup, cache), sources.values()))
    print(f"clang-tidy: {results.count(True)} of {len(results)} files are clean")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1]).resolve(), Path(sys.argv[2])))
