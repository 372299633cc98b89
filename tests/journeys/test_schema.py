"""`flowbench schema` has to agree with Flowbench's own check of a scenario."""

import json
import re

import jsonschema
import pytest
import yaml
from flowbench_cli import ROOT, notebook, notebook_task, write_bundle


@pytest.fixture(scope="module")
def validator(flowbench):
    schema = json.loads(flowbench("schema").stdout)
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(schema)


def as_an_editor_reads(text):
    """Editors follow YAML 1.2, in which a date is text."""
    return json.loads(json.dumps(yaml.safe_load(text), default=str))


def test_the_samples_scenarios_and_the_manuals_are_valid(validator):
    texts = [file.read_text() for file in ROOT.glob("resources/sample/**/*.flowbench.yml")]
    for page in ROOT.glob("docs/*.md"):
        blocks = re.findall(r"```yaml\n(.*?)```", page.read_text(), re.DOTALL)
        texts += [block for block in blocks if re.search(r"^(job|task|pipeline|given|expect|lineage):", block, re.M)]

    assert len(texts) > 12
    assert [error.message for text in texts for error in validator.iter_errors(as_an_editor_reads(text))] == []


@pytest.mark.parametrize(
    ("keys", "is_valid"),
    [
        ("timeout: 5m\nkeep: true\nstrict: 'true'\nnow: 2026-03-02", True),
        ("accept: [blocked-host, {unsupported-call: [a]}]\nparams:\nteardown: [select 1]", True),
        ("expect: {tasks: {a: {attempts: {$count: 1}, state: {$regex: S}}, $count: 1}}", True),
        ("then: [{given: {tables: {c.s.t: {rows: [{a: 1}]}}}, expect: {result: FAILED}}]", True),
        ("timeuot: 5m", False),
        ("timeout: soon", False),
        ("network: maybe", False),
        ("task_params: {a: 1}", False),
        ("task_overrides: {a: {max_retries: -2}}", False),
        ("given: {tables: {c.s.t: {rwos: []}}}", False),
        ("then: [{strict: true}]", False),
        ("lineage: {job.event.begin: {}}", False),
        ("expect: {tasks: {a: {stat: SUCCESS}}}", False),
        ("expect: {tasks: {a: {attempts: [{state: FINE}]}}}", False),
        ("expect: {passed: true}", False),
    ],
)
def test_the_schema_and_plan_agree(flowbench, validator, tmp_path, keys, is_valid):
    text = f"job: job\n{keys}\n"
    write_bundle(tmp_path, {"job": {"tasks": [notebook_task("a")]}}, {"a.py": notebook(""), "s.flowbench.yml": text})

    assert validator.is_valid(as_an_editor_reads(text)) == is_valid
    assert flowbench("plan", "s.flowbench.yml", cwd=tmp_path).returncode == (0 if is_valid else 2)


def test_each_key_has_a_description(validator):
    keys = validator.schema["properties"]

    assert all(key["description"] for key in [*keys.values(), *keys["given"]["properties"].values()])
    assert (keys["network"]["default"], keys["strict"]["default"]) == ("deny", False)
