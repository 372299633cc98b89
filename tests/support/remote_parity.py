"""Runs scenarios locally and on `flowbench serve --as-databricks`, and compares their records.

As a program, it takes folders of conformance cases, and compares each `run` step of their case.json files.
"""

import argparse
import json
import re
import shutil
import sys
import tempfile
from pathlib import Path

from flowbench_cli import Flowbench
from remote_workspace import PROFILE, WAREHOUSE, Databricks, with_profile

#: What only a local record has, as docs/portable.md names it, and the ends of its paths. Where the other record has
#: a value there all the same, it is compared.
LOCAL_ONLY = {
    "assumed": r"/assumed",
    "tables": r"^(/then/\d+|/tasks/.+/child)?/tables/[^/]+",
    "reads": r"/reads",
    "writes": r"/writes",
    "error.file": r"/error/file",
    "error.line": r"/error/line",
    "error.details": r"/error/details",
    "error.missing": r"/error/missing",
    "cells[].line": r"/cells/\d+/line",
    "cells[].tables": r"/cells/\d+/tables",
    "cells[].images": r"/cells/\d+/images",
    "sql.row_count": r"/sql/row_count",
    "values": r"/child/tasks/[^/]+/values",
    "pipeline.events[].origin.source_code_location": r"/origin/source_code_location",
}
#: The kinds of task whose `logs` Databricks gives.
WITH_LOGS = ("notebook", "spark_python", "python_wheel", "spark_jar", "dbt")
#: What tells where a run took place.
OF_THE_PLACE = r"/(workspace|run_page_url|scratch|warnings|notices)"
#: Ids, times, names of copies and the wording of traces. Both records must have them.
OF_THE_RUN = r"/(id|child/name|pipeline_name|started_ms|duration_ms|timestamp|execution_time|dbt/log|error/trace)"
#: Maps whose keys are the user's, and so are never passed over.
USERS_OWN = r"/(parameters|values|queries|rows|input)/"
LOCAL_SCRATCH = "main.flowbench_scratch"
IDS = r"(?<![\w.])\d{15}\b|\b[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|(?<=Update )[0-9a-f]{6}\b"


class NotPortableError(Exception):
    pass


def is_passed_over(local, remote, path):
    endings = [OF_THE_PLACE]
    if remote is ... or remote in ([], {}):
        endings += LOCAL_ONLY.values()
    if ... not in (local, remote) and (local == "") == (remote == ""):
        endings.append(OF_THE_RUN)
    return re.search(f"({'|'.join(endings)})$", path) and not re.search(USERS_OWN, path)


def differences(local, remote, path=""):
    if is_passed_over(local, remote, path):
        return []
    if path.endswith("/error/message") and ... not in (local, remote):
        local, remote = local.strip(), remote.strip()  # The platform trims it.
    if isinstance(local, dict) and isinstance(remote, dict):
        pairs = [(key, local.get(key, ...), remote.get(key, ...)) for key in sorted(local | remote)]
    elif isinstance(local, list) and isinstance(remote, list) and len(local) == len(remote):
        pairs = zip(range(len(local)), local, remote, strict=True)
    elif type(local) is type(remote) and local == remote:
        return []
    else:
        return [f"{path}: {shown(local)} locally, {shown(remote)} on Databricks"]
    return [found for key, ours, theirs in pairs for found in differences(ours, theirs, f"{path}/{key}")]


def comparable(part):
    """Cuts a task to what its kind has on Databricks. dbt's logs are full of times, and in its threads' order."""
    if "attempts" in part and "logs" in part:
        for each in (part, *part["attempts"]):
            if part["type"] == "dbt":
                each["logs"] = re.findall(r"Done\. PASS=.*", each["logs"])
            elif part["type"] not in WITH_LOGS:
                del each["logs"]
            if part["type"] == "pipeline" and "error" in each:
                del each["error"]["trace"]
    return part


def normalised(record_text):
    """With the local name for its scratch schema, and without ids."""
    schema = json.loads(record_text).get("scratch", LOCAL_SCRATCH).partition(".")[2]
    text = re.sub(IDS, "0", record_text.replace(schema, LOCAL_SCRATCH.partition(".")[2]))
    return json.loads(text, object_hook=comparable)


def shown(value):
    return "absent" if value is ... else json.dumps(value)[:300]


class Comparison:
    """Of a local Flowbench with one whose profile leads to `databricks`."""

    def __init__(self, local, remote, databricks):
        self.local, self.remote, self.databricks = local, remote, databricks

    def records(self, bundle, *arguments):
        self.empty_catalogs()
        there = self.remote(
            "run", *arguments, "--json", "--profile", PROFILE, "--deploy", "--warehouse", WAREHOUSE, cwd=bundle
        )
        if there.returncode == 2:
            raise NotPortableError(there.stderr.partition("\n")[0].replace(f"{bundle}/", ""))
        here = self.local("run", *arguments, "--json", cwd=bundle)
        for result in (here, there):
            assert result.returncode in (0, 1), result.stderr
        return normalised(here.stdout), normalised(there.stdout)

    def __call__(self, bundle, *arguments):
        return differences(*self.records(bundle, *arguments))

    def empty_catalogs(self):
        """A local run starts without data."""
        sdk = self.databricks.sdk
        for catalog in list(sdk.catalogs.list()):
            for schema in list(sdk.schemas.list(catalog.name)):
                if schema.name != "default":
                    sdk.schemas.delete(schema.full_name, force=True)
            for table in list(sdk.tables.list(catalog.name, "default")):
                sdk.tables.delete(table.full_name)


def compare_case(compare, case, scratch_folder):
    """Yields each run's name, and its differences or why it is not portable."""
    bundle = shutil.copytree(case, scratch_folder / case.name, copy_function=shutil.copyfile)
    for step in json.loads((case / "case.json").read_text())["steps"]:
        for target, source in step.get("replace", {}).items():
            shutil.copyfile(bundle / source, bundle / target)
        command, *arguments = (word for word in step["args"] if word != "--json")
        if command == "run" and step["exit"] != 2:
            try:
                outcome = compare(bundle, *arguments)
            except NotPortableError as refusal:
                outcome = refusal
            except AssertionError as failure:
                outcome = [f"it could not run: {failure}"]
            yield " ".join([case.name, *arguments]), outcome


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--at-least", type=int, default=1, help="fail when fewer runs are portable")
    options = parser.parse_args()
    cases = sorted(file.parent for folder in options.folders for file in folder.rglob("case.json"))
    same = different = refused = 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for home in ("local", "remote", "databricks"):
            (folder / home).mkdir()
        local, databricks = Flowbench(folder / "local"), Databricks(folder / "databricks")
        try:
            compare = Comparison(local, with_profile(folder / "remote", databricks.url, databricks.token), databricks)
            for run, outcome in (each for case in cases for each in compare_case(compare, case, folder / "cases")):
                if isinstance(outcome, NotPortableError):
                    refused += 1
                    print(f"{run}: not portable: {outcome}", flush=True)
                else:
                    same, different = same + (not outcome), different + bool(outcome)
                    print("".join(f"{run}: {difference}\n" for difference in outcome), end="", flush=True)
        finally:
            local("stop")
            databricks.stop()
    print(f"{same + different} compared: {same} the same, {different} different. {refused} not portable")
    return 1 if different or same < options.at_least else 0


if __name__ == "__main__":
    sys.exit(main())
