"""Runs the commands of a dbt task, one after the other, in a copy of its project."""

import contextlib
import importlib
import itertools
import json
import os
import shlex
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import yaml

from flowbench_runtime import network
from flowbench_runtime.context import Context
from flowbench_runtime.dbt_task import adapter, memo, preload
from flowbench_runtime.dbt_task.progress import Progress
from flowbench_runtime.errors import NotSupportedLocally, message_of

_GENERATED_TARGET = "databricks_cluster"
_SHOWN_FAILURES = 10
_VARIABLES = {
    "DBT_SEND_ANONYMOUS_USAGE_STATS": "false",
    "DO_NOT_TRACK": "1",
    "DBT_USE_COLORS": "false",
    "DBT_USE_COLORS_FILE": "false",
    "DBT_TARGET_PATH": "target",
}


class DbtError(Exception):
    pass


def preload_dbt() -> None:
    os.environ.update(_VARIABLES)
    preload.load()


def run(context: Context) -> None:
    request = context.request
    original, artifacts = Path(request["path"]), Path(request["artifacts"])
    commands = [words for command in request["settings"]["commands"] for words in _parsed(command)]
    root = Path(next(iter(request["import_paths"]), request["bundle_root"] or original))  # A git_source comes first.
    os.chdir(_private_copy(original, root))
    os.environ.update(
        _VARIABLES,
        DBT_HOST=os.environ["DATABRICKS_HOST"],
        DBT_ACCESS_TOKEN=os.environ["DATABRICKS_TOKEN"],
        DBT_LOG_PATH=str(artifacts / "logs"),
        DBT_PROFILES_DIR=str(_profiles_folder(request["settings"], root)),
    )
    preload.forget_if_outdated()
    try:
        runner = importlib.import_module("dbt.cli.main").dbtRunner
    except ModuleNotFoundError as error:
        raise DbtError(f"dbt is not installed ({error}). Add dbt-databricks to the task's dependencies.") from None
    adapter.install(context)
    context.spark.engine()
    try:
        with memo.remembering():
            _run_commands(context, runner, commands)
    finally:
        # dbt's locks are files in /dev/shm, which Python removes only at an exit that a task never gets to.
        importlib.import_module("multiprocessing.util")._run_finalizers()


def _run_commands(context: Context, runner: Any, commands: list[list[str]]) -> None:
    original, artifacts = Path(context.request["path"]), Path(context.request["artifacts"])
    for number, words in enumerate(commands):
        words = list(map(os.path.expandvars, words))
        print("+", shlex.join(words))
        progress = Progress(context.channel, number, str(original))
        # `dbt deps` counts as installing libraries, which needs no `network: allow`.
        with network.as_installer() if "deps" in words[1:3] else contextlib.nullcontext():
            outcome = runner(callbacks=[progress]).invoke(words[1:])
        (artifacts / "target").mkdir(parents=True, exist_ok=True)
        for file in progress.target.glob("*.json"):
            shutil.copy(file, artifacts / "target")
        if not outcome.success:
            context.errors.place = next(((node["path"], 0) for node in progress.failures if "path" in node), None)
            causes = [f"{node['unique_id']}: {node['message']}" for node in progress.failures[:_SHOWN_FAILURES]]
            causes += [message_of(outcome.exception)] if outcome.exception else []
            raise DbtError("\n".join([f"{shlex.join(words)} failed.", *causes]))


def _parsed(command: str) -> Iterator[list[str]]:
    """Splits a line into dbt commands. Databricks uses a shell; here only quotes, variables and && are supported."""
    reader = shlex.shlex(command.replace("\\\n", " "), posix=True, punctuation_chars=True)
    reader.whitespace_split = True
    for is_joint, group in itertools.groupby(reader, lambda word: word == "&&"):
        words = list(group)
        if not is_joint and (words[0] != "dbt" or any(word and not word.strip(";|&<>()") for word in words)):
            raise NotSupportedLocally(f"the shell command {command}")
        if not is_joint:
            yield words


def _private_copy(project: Path, root: Path) -> Path:
    """Copies the project and symlinks the files around it, so that, as on Databricks, tasks share no build output."""
    if not (project / "dbt_project.yml").is_file():
        raise DbtError(f"There is no dbt_project.yml in {project}.")
    source = root if project.is_relative_to(root) else project
    copy = Path(os.environ["FLOWBENCH_TASK_PACKAGES"] + ".dbt", "project")
    for step in project.relative_to(source).parts:
        copy.mkdir(parents=True)
        for entry in source.iterdir():
            if entry.name != step:
                (copy / entry.name).symlink_to(entry.resolve())
        source, copy = source / step, copy / step
    shutil.copytree(project, copy, ignore=lambda folder, _: ["target", "logs"] if Path(folder) == project else [])
    return copy


def _profiles_folder(settings: Mapping[str, Any], root: Path) -> Path:
    if not settings.get("warehouse_id"):
        folder = Path(settings.get("profiles_directory", "."))
        return folder.absolute() if (folder / "profiles.yml").exists() else root / folder
    output = {
        "type": "databricks",
        "host": "{{ env_var('DBT_HOST') }}",
        "token": "{{ env_var('DBT_ACCESS_TOKEN') }}",
        "http_path": f"/sql/1.0/warehouses/{settings['warehouse_id']}",
        "catalog": settings.get("catalog") or "main",
        "schema": settings.get("schema") or "default",
        "threads": 4,
    }
    name = (yaml.safe_load(Path("dbt_project.yml").read_bytes()) or {}).get("profile") or "default"
    os.environ["DBT_PROFILE"] = name
    folder = Path(os.environ["FLOWBENCH_TASK_PACKAGES"] + ".dbt")
    profile = {name: {"target": _GENERATED_TARGET, "outputs": {_GENERATED_TARGET: output}}}
    (folder / "profiles.yml").write_text(json.dumps(profile))
    return folder
