"""The real pytest-databricks-lakeflow, in a pytest of its own, on the suite in `data/library` and on exported tests."""

import shutil
from collections import Counter

import pytest
from flowbench_cli import ROOT
from user_shell import run_pytest

LIBRARY = ROOT / "tests" / "clients" / "data" / "library"
SAMPLE = ROOT / "resources" / "sample"


@pytest.mark.parametrize(("suite", "tests"), [("flow", 16), ("settings", 7), ("tables", 7), ("data", 5)])
def test_the_plugins_suite_passes(flowbench, workspace, tmp_path, suite, tests):
    project = shutil.copytree(LIBRARY, tmp_path / "library")
    outcomes, printed = run_pytest(flowbench, project, f"tests/test_{suite}.py", "--lakeflow-destroy")
    assert Counter(outcomes.values()) == {"passed": tests}, printed
    assert list(workspace.jobs.list(name="[dev tester] Returns")) == []


def test_the_samples_exported_tests_pass_and_can_fail(flowbench, tmp_path):
    project = shutil.copytree(SAMPLE, tmp_path / "shop")
    scenarios = sorted((project / "tests" / "scenarios").iterdir())
    wrong = project / "wrong.flowbench.yml"
    wrong.write_text("{name: wrong, job: sales_notice, expect: {tasks: {write: {output: This is no test.}}}}")
    for number, scenario in enumerate([*scenarios, wrong]):
        # No form but a scenario can expect notifications.
        flags = ["--partial"] if "notifications" in scenario.read_text() else []
        exported = flowbench("export", scenario, "--as", "pytest", *flags)
        assert exported.returncode == 0, exported.stderr
        (project / f"test_{number}.py").write_text(exported.stdout)

    outcomes, printed = run_pytest(flowbench, project, "--no-lakeflow-keep-failed", "--lakeflow-destroy")
    assert outcomes.pop("test_wrong") == "failure"
    assert "This is a test." in printed
    assert Counter(outcomes.values()) == {"passed": len(scenarios)}, printed
