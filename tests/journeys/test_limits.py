"""Input far past each limit, with too little memory to hold it."""

import json
import resource
import subprocess

import pytest
from flowbench_cli import notebook, notebook_task, write_bundle

MEMORY_CAP = 400 << 20
HUGE = 8 << 30


def capped(flowbench, bundle, *arguments):
    environment, cap = dict(flowbench.environment), MEMORY_CAP
    if "ASAN_OPTIONS" in environment:
        # AddressSanitizer reserves terabytes, and needs several times the memory. It has a cap of its own.
        environment["ASAN_OPTIONS"] += f":hard_rss_limit_mb={4 * MEMORY_CAP >> 20}"
        cap = resource.RLIM_INFINITY
    return subprocess.run(
        [flowbench.program, *arguments],
        cwd=bundle,
        env=environment,
        capture_output=True,
        text=True,
        timeout=120,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (cap, cap)),
    )


@pytest.fixture
def bundle(flowbench, tmp_path):
    folder = write_bundle(tmp_path, {"job": {"tasks": [notebook_task("a")]}}, {"a.py": notebook("pass")})
    flowbench.run(folder, "job")  # Or the workspace would start under the cap.
    return folder


ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))
DOUBLING = "".join(f"  v{n}: {{default: '${{var.v{n - 1}}}${{var.v{n - 1}}}'}}\n" for n in range(1, 60))
MANY_TASKS = {
    "resources": {"jobs": {"job": {"tasks": [notebook_task("a") | {"task_key": f"t{n}"} for n in range(20_000)]}}}
}


@pytest.mark.parametrize("file", ["databricks.yml", "s.flowbench.yml"])
@pytest.mark.parametrize(
    ("text", "cause"),
    [("a: " + "[" * 100_000, "100"), ("".join(" " * n + "a:\n" for n in range(2000)), "100"), (ALIASES, "alias")],
    ids=["brackets", "indents", "aliases"],
)
def test_yaml_that_is_deep_or_expands(flowbench, bundle, file, text, cause):
    (bundle / "s.flowbench.yml").write_text("job: job\n")
    (bundle / file).write_text(text)

    result = capped(flowbench, bundle, "run", "s.flowbench.yml")

    assert result.returncode == 2, result.stderr
    assert file in result.stderr
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ("bundle: {name: b}\nvariables:\n  v0: {default: xx}\n" + DOUBLING, "characters"),
        (json.dumps({"bundle": {"name": "b"}} | MANY_TASKS), "1000"),
    ],
    ids=["references", "tasks"],
)
def test_a_bundle_that_resolves_to_too_much(flowbench, bundle, config, cause):
    (bundle / "databricks.yml").write_text(config)

    result = capped(flowbench, bundle, "run", "job")

    assert result.returncode == 2, result.stderr
    assert cause in result.stderr.replace(",", "")


@pytest.mark.parametrize(
    ("file", "scenario"),
    [
        ("databricks.yml", {}),
        ("s.flowbench.yml", {}),
        ("a.py", {}),
        ("rows.csv", {"given": {"tables": {"main.a.b": "rows.csv"}}}),
        ("events.json", {"lineage": "events.json"}),
        ("unused.bin", {}),
    ],
)
def test_a_huge_file(flowbench, bundle, file, scenario):
    (bundle / "s.flowbench.yml").write_text(json.dumps({"job": "job"} | scenario))
    with open(bundle / file, "ab") as stream:
        stream.truncate(HUGE)  # It takes no room.

    checked = capped(flowbench, bundle, "check", "s.flowbench.yml")
    result = capped(flowbench, bundle, "run", "s.flowbench.yml")

    assert checked.returncode in (0, 1, 2), checked.stderr
    assert result.returncode == 2, result.stderr
    assert file in result.stderr
    assert " MB" in result.stderr
