"""The `pip` of a task's shell commands and child processes. It installs into a folder of that task alone."""

import importlib.metadata
import json
import os
import re
import subprocess
import sys
import tempfile

# These only quieten pip, or mean nothing to uv.
_DROPPED = ("--user", "--no-warn-script-location", "--no-warn-conflicts", "-y", "--yes", "--root-user-action=ignore")


def _normal(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def main(arguments: list[str]) -> int:
    with open(os.environ["FLOWBENCH_INSTALLER_SETTINGS"], encoding="utf-8") as file:
        variables = {**os.environ, **json.load(file)}
    # An index that the task or its cluster names beats this machine's.
    variables.update({name: value for name, value in os.environ.items() if name.startswith(("PIP_", "UV_"))})
    # uv bypasses the C library for some files, so it needs a temporary folder whose path is not remapped.
    variables["TMPDIR"] = os.environ["FLOWBENCH_TASK_PACKAGES"]
    command = [os.environ["FLOWBENCH_UV"], "pip", *(word for word in arguments if word not in _DROPPED)]
    command += ["--python", sys.executable, "--cache-dir", os.environ["FLOWBENCH_UV_CACHE"]]
    if arguments[:1] in (["list"], ["freeze"], ["show"], ["check"]):
        return subprocess.call(command, env=variables)
    command += ["--target", os.environ["FLOWBENCH_TASK_PACKAGES"]]
    if arguments[:1] != ["install"]:
        return subprocess.call(command, env=variables)
    # uv looks only at the target folder, and would install again what the environment has.
    present = {_normal(package.name) for package in importlib.metadata.distributions()}
    named = {_normal(re.split(r"[^\w.-]", word)[0]) for word in arguments}
    with tempfile.NamedTemporaryFile("w") as excludes:
        print(*(present - named), "pyspark", "databricks-connect", "delta-spark", sep="\n", file=excludes, flush=True)
        return subprocess.call([*command, "--excludes", excludes.name], env=variables)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
