import json
from xml.etree import ElementTree

import pytest
from flowbench_cli import cells, notebook, notebook_task, write_bundle, write_files

PYPROJECT = """
    [project]
    name = "tool"
    version = "1"
    [project.scripts]
    main = "tool.main:main"
"""
MAIN = """
    def main():
        return 1


    def unused():
        return 2
"""
SCRIPT = """
    import sys
    total = sum(
        [1, 2]
    )
    if sys.argv[1:] == ["never"]:
        print("never")
    if not total:  # pragma: no cover
        print("excluded")
"""
UDF = """
    from pyspark.sql.functions import udf
    @udf("int")
    def twice(n):
        if n < 0:
            return 0
        return n * 2
    assert spark.range(2).select(twice("id")).collect()[1][0] == 2
"""
IPYNB = {
    "nbformat": 4,
    "metadata": {},
    "cells": [
        {"cell_type": "markdown", "source": ["x = 0"]},
        {"cell_type": "code", "source": ["%time x = 1\n", "if x > 1:\n", "    print('missed')"]},
        {
            "cell_type": "code",
            "source": ["import inspect\n", "def f(): pass\n", "assert 'def f' in inspect.getsource(f)"],
        },
    ],
}


def coverage_of(flowbench, bundle, *flags, status=0):
    result = flowbench("test", "--json", *flags, cwd=bundle)
    assert result.returncode == status, result.stderr
    return json.loads(result.stdout)["coverage"]


def gaps_in(coverage):
    return {f"{goal['job']}.{goal['task']} {goal['kind']}" for goal in coverage["goals"] if not goal["reached_by"]}


def test_lines_are_those_of_the_repositorys_files(flowbench, tmp_path):
    tasks = [
        notebook_task("cells"),
        {"task_key": "jupyter", "notebook_task": {"notebook_path": "book.ipynb"}},
        {"task_key": "script", "environment_key": "e", "spark_python_task": {"python_file": "script.py"}},
        {
            "task_key": "wheel",
            "environment_key": "e",
            "python_wheel_task": {"package_name": "tool", "entry_point": "main"},
        },
    ]
    environments = [{"environment_key": "e", "spec": {"dependencies": ["./dist/*.whl"]}}]
    jobs = {"job": {"tasks": tasks, "environments": environments}, "other": {"tasks": [notebook_task("idle")]}}
    book = json.dumps(IPYNB, indent=1)
    files = {
        "cells.py": notebook(
            cells(UDF, "%sql SELECT 1", "%run ./shared", "dbutils.notebook.exit('')", "print('after')")
        ),
        "shared.py": notebook("shared = 1"),
        "idle.py": notebook("print('idle')"),
        "scratch.py": notebook("print('of no job')"),
        "book.ipynb": book,
        "script.py": SCRIPT,
        "pyproject.toml": PYPROJECT,
        "src/tool/__init__.py": "",
        "src/tool/main.py": MAIN,
        "src/tool/forgotten.py": "value = 1\n",
        "tests/all.flowbench.yml": "job: job",
    }
    bundle = write_bundle(tmp_path / "jobs [a]", jobs, files)
    config = json.loads((bundle / "databricks.yml").read_text())
    write_files(
        bundle,
        {"databricks.yml": json.dumps(config | {"artifacts": {"tool": {"type": "whl", "build": "uv build --wheel"}}})},
    )
    (tmp_path / ".git").mkdir()

    coverage = coverage_of(flowbench, bundle, "--cobertura", tmp_path / "coverage.xml")
    source = (bundle / "cells.py").read_text().splitlines()
    in_cells = [source.index("        return 0") + 1, len(source)]
    in_book = next(number for number, line in enumerate(book.splitlines(), 1) if "missed" in line)
    assert {name.removeprefix("jobs [a]/"): file["missed"] for name, file in coverage["files"].items()} == {
        "cells.py": "{}, {}".format(*in_cells),
        "shared.py": "",
        "idle.py": "2",
        "book.ipynb": str(in_book),
        "script.py": "6",
        "src/tool/main.py": "6",
        "src/tool/forgotten.py": "1",
    }
    report = ElementTree.parse(tmp_path / "coverage.xml").getroot()
    assert (report.findtext("sources/source"), report.get("lines-valid")) == (
        str(tmp_path),
        str(coverage["lines"]["total"]),
    )
    script = report.find(".//class[@filename='jobs [a]/script.py']")
    assert {line.get("number"): line.get("hits") for line in script.iter("line")} == {
        "1": "1",
        "2": "1",
        "5": "1",
        "6": "0",
    }


def condition(key, *depends_on):
    return {
        "task_key": key,
        "depends_on": list(depends_on),
        "condition_task": {"op": "EQUAL_TO", "left": "a", "right": "a"},
    }


def test_written_scenarios_close_the_gaps_of_the_graph(flowbench, tmp_path):
    def task(key, *after, **settings):
        edges = [
            {"task_key": name, **({"outcome": outcome} if outcome else {})}
            for name, _, outcome in (a.partition(":") for a in after)
        ]
        return {"task_key": key, "depends_on": edges, "notebook_task": {"notebook_path": "n.py"}} | settings

    body = task("item", max_retries=1)
    tasks = [
        task("load", max_retries=2, min_retry_interval_millis=600_000),
        condition("outer", {"task_key": "load"}),
        condition("inner", {"task_key": "outer", "outcome": "false"}),
        task("usual", "outer:true"),
        task("rare", "inner:false"),
        task("joined", "usual", "rare"),
        condition("root"),
        task("never", "root", run_if="ALL_FAILED"),
        task("alarm", "usual", "rare", run_if="AT_LEAST_ONE_FAILED"),
        task("last_resort", "outer", run_if="ALL_FAILED"),
        task("off", disabled=True),
        {
            "task_key": "loop",
            "for_each_task": {"inputs": "[1]", "task": {k: v for k, v in body.items() if k != "depends_on"}},
        },
    ]
    job = {"parameters": [{"name": "needed", "default": ""}], "tasks": tasks}
    files = {
        "n.py": notebook("assert dbutils.widgets.get('needed')"),
        "tests/usual.flowbench.yml": "job: job\nparams: {needed: yes}",
        "tests/stubbed.flowbench.yml": "job: job\nparams: {needed: yes}\nstubs: {rare: {}}\n"
        "force_conditions: {outer: false, inner: false}",
    }
    bundle = write_bundle(tmp_path, {"job": job}, files)
    before = coverage_of(flowbench, bundle, "--write-missing", "--fail-under", "90", status=1)
    assert gaps_in(before) == {
        "job.load retry",
        "job.item retry",
        "job.inner true",
        "job.rare task",
        "job.never task",
        "job.never handler",
        "job.root false",
        "job.alarm task",
        "job.alarm handler",
        "job.last_resort task",
        "job.last_resort handler",
    }
    assert gaps_in(coverage_of(flowbench, bundle, "--fail-under", "90")) == {"job.never task", "job.never handler"}
    told = flowbench("test", "--write-missing", cwd=bundle).stdout
    assert "No forced condition or failing stub reaches job.never: never run" in told
    assert "Wrote" not in told


@pytest.mark.parametrize("is_cycle", [True, False])
def test_the_search_for_a_failure_ends_among_tangled_conditions(flowbench, tmp_path, is_cycle):
    """Each of 40 pairs of conditions depends on the pair above, which makes 2^40 ways up."""
    tasks, above = [notebook_task("load")], ["load", *["a39"] * is_cycle]
    for level in range(40):
        pair = [f"a{level}", f"b{level}"]
        tasks += [condition(key, *({"task_key": other} for other in above)) for key in pair]
        above = pair
    tasks.append(notebook_task("alarm", *above, run_if="ALL_FAILED"))
    jobs = {"tangle": {"tasks": tasks}, "job": {"tasks": [notebook_task("load")]}}
    files = {"load.py": notebook(""), "alarm.py": notebook(""), "tests/one.flowbench.yml": "job: job"}
    bundle = write_bundle(tmp_path, jobs, files)
    assert "tangle.alarm handler" in gaps_in(coverage_of(flowbench, bundle, "--write-missing"))
    assert (bundle / "tests/scenarios/tangle-alarm-handler.flowbench.yml").exists() != is_cycle
