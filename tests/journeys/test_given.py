"""Data that a scenario gives, and the queries that read what a run left."""

import os
import subprocess

import pytest
from flowbench_cli import BIN, Flowbench, write_chain, write_files

CLEAN = [{"id": "1", "city": "Köln", "amount": "1.5"}, {"id": "2", "city": "a, b", "amount": None}]
SEEDS = {
    "clean.csv": 'id,city,amount\n1,Köln,1.5\n2,"a, b",\n',
    "windows.csv": '\ufeffid,city,amount\r\n1,Köln,1.5\r\n\r\n,,\r\n2,"a, b",\r\n',
    "german.csv": "id;city;amount\n1;Köln;1,5\n2;a, b;\n",
    "declared.csv": 'sep=,\nid, city, amount\n1, Köln, 1.5\n2, "a, b",',
    "tabs.tsv": "id\tcity\tamount\n1\tKöln\t1.5\n2\ta, b\t\n",
    "list.json": '[\n {"id": 1, "city": "Köln", "amount": 1.5},\n {"id": 2, "city": "a, b"}\n]',
    "lines.jsonl": '\ufeff{"id": 1, "city": "Köln", "amount": 1.5}\r\n\r\n{"id": 2, "city": "a, b", "amount": null}',
}


def run(flowbench, folder, scenario, code="pass", status=0):
    write_chain(folder, work=code)
    write_files(folder, {"s.flowbench.yml": "job: chain\n" + scenario})
    return flowbench.run(folder, "s.flowbench.yml", status=status)


def refusal(flowbench, folder, scenario):
    write_chain(folder, work="pass")
    write_files(folder, {"s.flowbench.yml": "job: chain\n" + scenario})
    result = flowbench("run", "s.flowbench.yml", cwd=folder)
    assert result.returncode == 2, result.stdout + result.stderr
    return result.stderr.partition("s.flowbench.yml:")[2]


def test_files_as_people_save_them_give_the_same_table(flowbench, tmp_path):
    tables, queries = "", ""
    for name, text in SEEDS.items():
        (tmp_path / name).write_bytes(text.encode())
        stem = name.partition(".")[0]
        tables += f"    main.raw.{stem}: {name}\n"
        queries += f"  {stem}: select * from main.raw.{stem} order by id\n"
    record = run(flowbench, tmp_path, f"given:\n  tables:\n{tables}queries:\n{queries}")
    assert list(record["queries"].values()) == [CLEAN] * len(SEEDS)
    assert record["tables"]["main.raw.german"]["columns"] == {"id": "int", "city": "string", "amount": "double"}
    assert (tmp_path / "windows.csv").read_bytes() == SEEDS["windows.csv"].encode()


def test_codes_keep_their_zeros_and_a_schema_goes_by_name(flowbench, tmp_path):
    write_files(tmp_path, {"codes.csv": 'zip,day,tags\n01067,2026-01-02,"{""a"": 1}"\n'})
    record = run(
        flowbench,
        tmp_path,
        """given:
  tables:
    ${scratch}.guessed: codes.csv
    ${scratch}.declared: {file: codes.csv, schema: "day date, zip string, tags map<string,int>"}
    ${scratch}.empty: {schema: id int}
queries:
  both: select zip, day from ${scratch}.guessed union all select zip, day from ${scratch}.declared
  tag: select tags.a from ${scratch}.declared
""",
    )
    assert record["queries"]["both"] == [{"zip": "01067", "day": "2026-01-02"}] * 2
    assert record["queries"]["tag"] == [{"a": "1"}]
    assert record["tables"]["main.flowbench_scratch.empty"] == {"count": 0, "columns": {"id": "int"}}
    assert record["assumed"] == []


@pytest.mark.parametrize(
    ("name", "content", "options", "words"),
    [
        ("a.csv", "id,city\n1,Köln\n".encode("cp1252"), "", ["Line 2", "encoding"]),
        ("a.csv", b"id,city\n1,a\n2,b,c\n3,d\n", "", ["Line 3"]),
        ("a.csv", b"Orders of May,\n\nid,city\n1,a\n", "", ["title", "skip_rows: 2"]),
        ("a.csv", b"id;amount\n1;1,234\n", "", ["'1,234'", "decimal"]),
        ("a.csv", b"id,id\n1,2\n", "", ["'id'"]),
        ("a.csv", b"id\nabc\n", ", schema: id int", ["abc"]),
        ("a.json", b'{"id": 1}\n{"id": \n', "", ["not JSON"]),
        ("a.xlsx", b"PK", "", ["a.xlsx", ".csv"]),
    ],
)
def test_a_doubtful_file_is_refused_with_its_cause(flowbench, tmp_path, name, content, options, words):
    (tmp_path / name).write_bytes(content)
    message = refusal(flowbench, tmp_path, f"given:\n  tables:\n    main.raw.a: {{file: {name}{options}}}")
    assert message.startswith("4:5: error")
    assert [word for word in words if word not in message] == []


def test_a_failing_statement_is_named_by_its_line(flowbench, tmp_path):
    message = refusal(flowbench, tmp_path, "given:\n  sql:\n    - select 1; -- fine\n    - select * from nowhere")
    assert message.startswith("5:")
    assert "nowhere" in message


def test_files_arrive_in_volumes_and_dbfs(flowbench, tmp_path):
    write_files(tmp_path, {"landing/a.txt": "a", "landing/deep/b.txt": "b"})
    record = run(
        flowbench,
        tmp_path,
        "given:\n  files:\n    /Volumes/main/raw/in: landing\n    /Volumes/main/raw/one: landing/a.txt\n"
        "    dbfs:/tmp/renamed.txt: landing/a.txt",
        """
        names = [entry.name for entry in dbutils.fs.ls("/Volumes/main/raw/in")]
        texts = [open("/Volumes/main/raw/one/a.txt").read(), dbutils.fs.head("dbfs:/tmp/renamed.txt")]
        dbutils.notebook.exit(" ".join(names + texts + [spark.read.text("/Volumes/main/raw/in/deep").first()[0]]))
        """,
    )
    assert record["tasks"]["work"]["output"] == "a.txt deep/ a a b"


def test_a_failed_or_cut_query_never_passes(flowbench, tmp_path):
    scenario = "queries: {gone: select * from nowhere, long: select * from range(200000)}"
    record = run(flowbench, tmp_path, scenario, status=1)
    assert record["result"] == "SUCCESS"
    assert [failure["path"] for failure in record["failures"]] == ["queries.gone", "queries.long"]


def test_secrets_come_from_the_file_the_environment_and_the_keychain(tmp_path):
    bundle = write_chain(
        tmp_path / "bundle",
        work="""
        texts = [dbutils.secrets.get("api", key) for key in ("plain", "variable", "kept")]
        print(*texts)
        dbutils.notebook.exit(" ".join(text[::-1] for text in texts))
        """,
    )
    secrets = "{plain: abc123, variable: {env: API_TOKEN}, kept: {keychain: %s}}"
    scenario = "job: chain\ngiven: {secrets: {api: " + secrets + "}}"
    write_files(bundle, {"s.flowbench.yml": scenario % "token", "lost.flowbench.yml": scenario % "other"})
    script = f"""
        printf password | gnome-keyring-daemon --unlock --components=secrets >/dev/null
        echo ghi789 | {BIN}/flowbench-keychain set token
        {BIN}/flowbench run s.flowbench.yml --json
        {BIN}/flowbench run lost.flowbench.yml
        echo "exit $?" >&2
    """
    program = Flowbench(tmp_path / "home", API_TOKEN="def456")
    private = {name: str(tmp_path) for name in ("XDG_DATA_HOME", "XDG_RUNTIME_DIR")}
    os.chmod(tmp_path, 0o700)
    try:
        result = subprocess.run(
            ["dbus-run-session", "sh", "-c", script],
            cwd=bundle,
            env=program.environment | private,
            capture_output=True,
            text=True,
            timeout=300,
            check=False,
        )
    finally:
        program("stop")
    assert '"321cba 654fed 987ihg"' in result.stdout, result.stderr
    assert "[REDACTED] [REDACTED] [REDACTED]" in result.stdout
    assert "no entry 'other'" in result.stderr
    assert "exit 2" in result.stderr
    stored = b"".join(path.read_bytes() for path in program.home.rglob("*") if path.is_file())
    assert b"def456" not in stored
    assert b"ghi789" not in stored


def test_numbers_and_dates_that_stay_text_get_a_warning(flowbench, tmp_path):
    write_files(tmp_path, {"a.csv": "zip,day,amount,city\n01067,02/01/2026,1.5,Oslo\n10115,03/01/2026,(2),Bonn\n"})
    record = run(flowbench, tmp_path, "given: {tables: {main.raw.a: a.csv}}")
    warned = [warning.split("'")[1:4:2] for warning in record["warnings"] if warning.startswith("main.raw.a")]
    assert warned == [["day", "02/01/2026"], ["amount", "(2)"]]


def test_a_parquet_file_keeps_its_types(flowbench, tmp_path, meeting_place):
    write = f"import pandas; pandas.DataFrame({{'id': [7], 'code': ['007']}}).to_parquet('{meeting_place}/a.parquet')"
    run(flowbench, tmp_path, "", write)
    (tmp_path / "a.parquet").write_bytes((meeting_place / "a.parquet").read_bytes())
    record = run(flowbench, tmp_path, "given: {tables: {main.raw.a: a.parquet}}")
    assert record["tables"]["main.raw.a"] == {"count": 1, "columns": {"id": "bigint", "code": "string"}}


def test_whole_numbers_as_pandas_writes_them_fit_an_integer_column(flowbench, tmp_path):
    write_files(tmp_path, {"a.csv": "id,n\n1,12.0\n2,\n", "b.csv": "id,n\n1,12.5\n"})
    scenario = "given: {tables: {main.raw.a: {file: a.csv, schema: 'id int, n int'}}}\n"
    record = run(flowbench, tmp_path, scenario + "queries: {q: select n from main.raw.a order by id}")
    assert record["queries"]["q"] == [{"n": "12"}, {"n": None}]
    assert "'12.5' in the column 'n'" in refusal(flowbench, tmp_path, scenario.replace("a.csv", "b.csv"))
