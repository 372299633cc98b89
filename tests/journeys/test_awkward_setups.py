"""A bundle as people really keep it, on machines as they really set them up, gives the record of a clean one."""

import json
import os
import subprocess

import pytest
from flowbench_cli import Flowbench, cells, notebook

FILES = {
    "databricks.yml": """\
bundle:
  name: café
include:
  - resources/*.yml
variables:
  greeting:
    default: |
      grüß
      İstanbul
""",
    "resources/job.yml": """\
resources:
  jobs:
    job:
      parameters:
        - {name: limit, default: "1234.5"}
      tasks:
        - task_key: LIST_ITEMS
          notebook_task:
            notebook_path: ../src/größe 1.py
            base_parameters: {greeting: "${var.greeting}"}
        - task_key: above
          depends_on: [{task_key: LIST_ITEMS}]
          condition_task:
            {op: GREATER_THAN, left: "{{tasks.LIST_ITEMS.values.share}}", right: "{{job.parameters.limit}}"}
        - task_key: report
          depends_on: [{task_key: above, outcome: "true"}]
          sql_task: {warehouse_id: w, file: {path: ../src/report.sql}}
""",
    "src/größe 1.py": notebook(
        cells(
            "from datetime import datetime",
            "print(repr(dbutils.widgets.get('greeting')), datetime.fromtimestamp(0), f'{1e6:n}')",
            "%sh -e\necho ok",
            "dbutils.jobs.taskValues.set('share', 1234.75)\nprint('''a\nb''')",
        )
    ),
    "src/report.sql": "-- Größe\nSELECT name, amount, CAST(at AS STRING) AS at, "
    "upper('i') AS i, format_number(amount, 1) AS f\nFROM main.s.t;\n",
    "tests/rows.csv": "name,amount,at\nJürgen,1234.5,2026-03-29 02:30:00\n",
    "tests/s.flowbench.yml": """\
name: Prüfung
job: job
given:
  tables:
    main.s.t: {file: rows.csv, schema: "name STRING, amount DOUBLE, at TIMESTAMP"}
expect:
  tasks:
    LIST_ITEMS: {values: {share: 1234.75}}
""",
}


def write(folder, encode=str.encode):
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(encode(text))
    return folder


def steady(value):
    if isinstance(value, dict):
        return {key: steady(item) for key, item in value.items() if key != "id" and not key.endswith("_ms")}
    return list(map(steady, value)) if isinstance(value, list) else value


def record_of(flowbench, bundle):
    return steady(flowbench.run(bundle, "tests/s.flowbench.yml"))


@pytest.fixture(scope="module")
def clean(flowbench, tmp_path_factory):
    record = record_of(flowbench, write(tmp_path_factory.mktemp("clean")))
    assert record["tasks"]["LIST_ITEMS"]["logs"] == "'grüß\\nİstanbul\\n' 1970-01-01 00:00:00 1e+06\nok\na\nb\n"
    assert "2026-03-29 02:30:00" in json.dumps(record["tasks"]["report"]["sql"])
    return record


def test_a_byte_order_mark_and_windows_line_ends(flowbench, clean, tmp_path):
    bundle = write(tmp_path, lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"))

    # Databricks takes no such notebook, so a pass would be false.
    refused = flowbench("run", "tests/s.flowbench.yml", cwd=bundle)
    assert (refused.returncode, "starts with a byte order mark" in refused.stderr) == (2, True)
    source = bundle / "src/größe 1.py"
    source.write_bytes(source.read_bytes()[3:])

    record = record_of(flowbench, bundle)

    sql = record["tasks"]["report"]["sql"]
    sql["query_text"] = sql["query_text"].replace("\r\n", "\n")  # As on the platform, it is the file as written.
    assert record == clean


def test_links_and_awkward_folder_names(flowbench, clean, tmp_path):
    bundle = write(tmp_path / "my [próject] 100% #1 'a' $b" / "bundle")
    for name in ("databricks.yml", "resources", "src/report.sql", "tests/rows.csv"):
        (bundle / name).rename(target := tmp_path / name.replace("/", "-"))
        (bundle / name).symlink_to(target)
    (bundle / "src/loop").symlink_to("..")
    (bundle / "broken").symlink_to("nowhere")
    (tmp_path / "link").symlink_to(bundle)

    assert record_of(flowbench, tmp_path / "link") == clean


def test_a_read_only_folder(flowbench, clean, tmp_path):
    bundle = write(tmp_path)
    script = 'mount --bind -o ro "$1" "$1" && cd "$1" && ! touch x && exec "$0" run tests/s.flowbench.yml --json'

    result = subprocess.run(
        ["unshare", "--map-root-user", "--mount", "sh", "-c", script, flowbench.program, bundle],
        env=flowbench.environment,
        capture_output=True,
    )

    assert steady(json.loads(result.stdout)) == clean


@pytest.mark.parametrize(("locale", "zone"), [("tr_TR.UTF-8", "Europe/Berlin"), ("C", "Pacific/Chatham")])
def test_other_locales_and_time_zones(clean, tmp_path, locale, zone):
    assert locale.replace("UTF-8", "utf8") in subprocess.check_output(["locale", "-a"], text=True).split()
    flowbench = Flowbench(tmp_path / "hö me", LC_ALL=locale, LANGUAGE="de", TZ=zone, TMPDIR=str(tmp_path / "tém p"))
    os.mkdir(flowbench.environment["TMPDIR"])
    try:
        assert record_of(flowbench, write(tmp_path / "bündel")) == clean
    finally:
        flowbench("stop")
