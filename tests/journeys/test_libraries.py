"""Wheels, folders, indexes, JARs and bundles written in Python."""

import json
import os
import subprocess
import uuid
from pathlib import Path

import pytest
from flowbench_cli import CLUSTER, notebook, notebook_task, write_bundle, write_files
from mirrors import publish, serving

PROJECT = '[project]\nname = "kit"\nversion = "1.0"\n[project.scripts]\nmain = "kit:main"\n'
BACKENDS = {
    "setuptools": ('requires = ["setuptools"]\nbuild-backend = "setuptools.build_meta"', "python -m build --wheel"),
    "poetry": ('requires = ["poetry-core"]\nbuild-backend = "poetry.core.masonry.api"', "poetry build -f wheel"),
    "hatch": ('requires = ["hatchling"]\nbuild-backend = "hatchling.build"', "hatch build -t wheel"),
    "uv": ('requires = ["uv_build"]\nbuild-backend = "uv_build"', "uv build --wheel"),
}


def project_files(backend, text):
    return {
        "pyproject.toml": f"{PROJECT}[build-system]\n{BACKENDS[backend][0]}\n",
        "src/kit/__init__.py": f"def main():\n    print({text!r})\ndef word():\n    return {text!r}\n",
    }


def environment(*dependencies):
    spec = {"environment_version": "2", "dependencies": dependencies}
    return {"environments": [{"environment_key": "own", "spec": spec}]}


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_wheel_is_rebuilt_when_and_only_when_its_sources_change(flowbench, tmp_path, backend):
    task = {
        "task_key": "t",
        "environment_key": "own",
        "python_wheel_task": {"package_name": "kit", "entry_point": "main"},
    }
    config = {
        "bundle": {"name": backend},
        "artifacts": {"kit": {"type": "whl", "build": BACKENDS[backend][1]}},
        "resources": {"jobs": {"job": {"tasks": [task], **environment("./dist/*.whl")}}},
    }
    first, second = uuid.uuid4().hex, uuid.uuid4().hex

    def run_after(files):
        result = flowbench("run", "job", "--json", cwd=write_files(tmp_path, files))
        assert result.returncode == 0, result.stderr
        return "Building kit" in result.stderr.splitlines(), json.loads(result.stdout)["tasks"]["t"]["logs"].strip()

    assert run_after({"databricks.yml": json.dumps(config), **project_files(backend, first)}) == (True, first)
    assert run_after({"notebooks/a.py": notebook("1"), "databricks.yml": json.dumps(config, indent=1)}) == (
        False,
        first,
    )
    assert run_after(project_files(backend, second)) == (True, second)
    assert run_after({"src/kit/more.py": ""}) == (True, second)


@pytest.mark.parametrize(
    ("backend", "dependency"),
    [
        ("hatch", "--editable ${workspace.file_path}"),
        ("setuptools", "-r ./lists/outer.txt"),
        ("hatch", "${workspace.file_path}"),
    ],
)
def test_a_folder_as_a_dependency(flowbench, tmp_path, backend, dependency):
    code = "import kit\nprint(kit.word(), spark.range(1).select(udf(kit.word)()).first()[0])"
    lists = {"lists/outer.txt": "\ufeff-r inner.txt\r\n", "lists/inner.txt": "-e ..  # the project\n"}
    for text in ("first", "second"):
        files = project_files(backend, text) | lists
        record = flowbench.run_notebook(tmp_path, code, files, job=environment(dependency), environment_key="own")

        assert record["tasks"]["main"]["logs"] == f"{text} {text}\n"
    assert not list(tmp_path.glob("**/*.egg-info"))


@pytest.fixture
def index(tmp_path_factory):
    """The address of a package index on loopback, and the version of the one package that it has."""
    folder = tmp_path_factory.mktemp("index")
    version = publish(folder, "house-kit")
    with serving(folder) as server:
        yield server.url, version


def test_a_clusters_settings_and_private_index(flowbench, tmp_path, index):
    address, version = index
    cluster = CLUSTER | {
        "spark_env_vars": {"PIP_INDEX_URL": "{{secrets/pip/index}}", "STAGE": "test"},
        "spark_conf": {"own.secret_scope": "1", "spark.databricks.sql.initial.catalog.name": "shop"},
    }
    code = f"""
        import house_kit, os
        assert house_kit.VERSION == {version!r} and spark.conf.get("own.secret_scope") == "1"
        assert spark.range(1).select(udf(lambda: os.environ["STAGE"])()).first()[0] == "test"
        assert spark.catalog.currentCatalog() == "shop"
        assert '"JobId"' in spark.conf.get("spark.databricks.clusterUsageTags.clusterAllTags")
    """
    scenario = {"given": {"secrets": {"pip": {"index": address}}}}
    libraries = [{"pypi": {"package": f"house-kit=={version}"}}]
    flowbench.run_notebook(tmp_path, code, scenario=scenario, new_cluster=cluster, libraries=libraries)


def test_a_library_stays_on_a_shared_cluster(flowbench, tmp_path):
    def task(key, *after, cluster="a", version=None):
        libraries = [{"pypi": {"package": f"inflection=={version}"}}] if version else []
        return notebook_task(key, *after, job_cluster_key=cluster, libraries=libraries)

    code = """
        import importlib.metadata
        dbutils.notebook.exit([found.version for found in importlib.metadata.distributions(name="inflection")])
    """
    tasks = [task("first", version="0.5.1"), task("next", "first"), task("own", "next", version="0.5.0")]
    tasks.append(task("elsewhere", "first", cluster="b"))
    tasks.append(task("unrun", "elsewhere", cluster="b", version="0.5.1") | {"run_if": "ALL_FAILED"})
    tasks.append(task("after", "unrun", "elsewhere", cluster="b") | {"run_if": "ALL_DONE"})
    job = {"tasks": tasks, "job_clusters": [{"job_cluster_key": key, "new_cluster": CLUSTER} for key in "ab"]}
    files = {f"{entry['task_key']}.py": notebook(code) for entry in tasks}
    found = flowbench.run(write_bundle(tmp_path, {"job": job}, files), "job")["tasks"]

    assert [found[key]["output"] for key in ("next", "own", "elsewhere", "after")] == [
        "['0.5.1']",
        "['0.5.0']",
        "[]",
        "[]",
    ]


def test_a_maven_library_reaches_its_own_task_alone(flowbench, tmp_path):
    read = 'spark.read.format("jdbc").options(url="jdbc:h2:mem:", driver="org.h2.Driver", query="select 7 n").load()'
    libraries = [{"maven": {"coordinates": "com.h2database:h2:2.2.224"}}]
    flowbench.run_notebook(tmp_path, f"assert {read}.first()[0] == 7", new_cluster=CLUSTER, libraries=libraries)
    code = f"assert spark.range(9).repartition(2).count() == 9\nwith fails('org.h2.Driver'): {read}.first()"
    flowbench.run_notebook(tmp_path, code, new_cluster=CLUSTER)


PROGRAM = """
    import org.apache.spark.sql.SparkSession
    object Count {
      def main(arguments: Array[String]): Unit = {
        val spark = SparkSession.builder().getOrCreate()
        import spark.implicits._
        require(arguments(0).toInt > 0, "no rows")
        spark.range(arguments(0).toInt).map(_ * 2).write.saveAsTable(arguments(1))
        println("sum " + spark.sql(s"select sum(value) from ${arguments(1)}").head().getLong(0))
      }
    }
"""


def test_jar_and_spark_submit_tasks(flowbench, tmp_path):
    spark = max(Path(flowbench.cache()).glob("engine/spark-*/pyspark/jars"))
    write_files(tmp_path, {"Count.scala": PROGRAM})
    compiler = ["java", "-cp", f"{spark}/*", "scala.tools.nsc.Main", "-usejavacp", "-d", "count.jar", "Count.scala"]
    subprocess.run(compiler, cwd=tmp_path, check=True)

    def jar(*parameters):
        settings = {"main_class_name": "Count", "parameters": parameters}
        return {"spark_jar_task": settings, "libraries": [{"jar": "count.jar"}]}

    root = "${workspace.file_path}"
    script = ["--conf", "own=5", f"--py-files={root}/lib/part.py", f"{root}/submit.py", "--flag"]
    kinds = {
        "jar": jar("3", "shop.s.a"),
        "failing": jar("0"),
        "submitted": {"spark_submit_task": {"parameters": ["--class", "Count", f"{root}/count.jar", "4", "shop.s.b"]}},
        "script": {"spark_submit_task": {"parameters": script}},
    }
    tasks = [{"task_key": key, "new_cluster": CLUSTER, **kind} for key, kind in kinds.items()]
    files = {"lib/part.py": "", "submit.py": "import part, sys\nprint(sys.argv[1:], spark.conf.get('own'))"}
    record = flowbench.run(write_bundle(tmp_path, {"job": {"tasks": tasks}}, files), "job", status=1)

    tasks = record["tasks"]
    assert [tasks[key]["logs"] for key in ("jar", "submitted", "script")] == ["sum 6\n", "sum 12\n", "['--flag'] 5\n"]
    assert (tasks["jar"]["writes"], record["tables"]["shop.s.b"]["count"]) == (["shop.s.a"], 4)
    assert tasks["failing"]["error"]["type"] == "IllegalArgumentException"


def test_tasks_for_outside_services_stand_in_and_unknown_ones_fail(flowbench, tmp_path):
    kinds = {
        "dashboard": {"dashboard_task": {"dashboard_id": "1"}},
        "power_bi": {"power_bi_task": {"connection_resource_name": "c"}},
        "clean_room": {"clean_rooms_notebook_task": {"clean_room_name": "a", "notebook_name": "b"}},
        "new": {"weaving_task": {"yarn": "wool"}},
    }
    tasks = [{"task_key": key, **kind} for key, kind in kinds.items()]
    found = flowbench.run(write_bundle(tmp_path, {"job": {"tasks": tasks}}, {}), "job", status=1)["tasks"]

    assert all(found[key]["state"] == "SUCCESS" and found[key]["stand_in"] for key in ("dashboard", "power_bi"))
    assert all("stub the task" in found[key]["error"]["message"] for key in ("clean_room", "new"))


def test_a_script_without_compute_runs_but_does_not_validate(flowbench, tmp_path):
    task = {"task_key": "t", "spark_python_task": {"python_file": "a.py"}}
    bundle = write_bundle(tmp_path, {"job": {"tasks": [task]}}, {"a.py": "print(1)"})

    assert any("A deploy would fail" in warning for warning in flowbench.run(bundle, "job")["warnings"])
    assert [flowbench(command, cwd=bundle).returncode for command in ("resolve", "check")] == [2, 1]


def test_git_source_runs_from_the_checkout(flowbench, tmp_path):
    write_files(tmp_path, {"shared/part.py": "N = 0", ".git/HEAD": ""})
    task = {"task_key": "t", "notebook_task": {"notebook_path": "deploy/divide", "source": "GIT"}}
    job = {
        "tasks": [task],
        "git_source": {"git_url": "https://example.com/r", "git_provider": "gitHub", "git_branch": "b"},
    }
    files = {"divide.py": notebook("from shared.part import N\n1 / N")}
    record = flowbench.run(write_bundle(tmp_path / "deploy", {"job": job}, files), "job", status=1)

    error = record["tasks"]["t"]["error"]
    assert (error["type"], error["file"], error["line"]) == ("ZeroDivisionError", "divide.py", 3)
    assert any("own checkout" in warning for warning in record["warnings"])


PYTHON_BUNDLE = {
    "databricks.yml": """
        bundle: {name: made}
        include: [jobs/*.yml]
        variables: {word: {default: LoudWord}}
        python: {resources: ["resources:load"], mutators: ["resources:tag"]}
        targets: {dev: {mode: development, default: true}}
    """,
    "jobs/written.yml": """
        resources: {jobs: {written: {name: written, tasks: [{task_key: t, notebook_task: {notebook_path: ../say.py}}]}}}
    """,
    "say.py": notebook("dbutils.notebook.exit(dbutils.widgets.get('word'))"),
    "pyproject.toml": '[project]\nname = "made"\nversion = "1"\n[dependency-groups]\ndev = ["inflection==0.5.1"]\n',
    "resources/__init__.py": """
        import dataclasses, os, pathlib
        import inflection
        from databricks.bundles.core import Resources, job_mutator
        from databricks.bundles.jobs import JobParameterDefinition

        pathlib.Path(os.environ["WITNESS"]).touch()

        def load(bundle):
            resources = Resources()
            task = {"task_key": "t", "notebook_task": {"notebook_path": "say.py"}}
            resources.add_job("coded", {"name": "coded ${var.word}", "tasks": [task]})
            return resources

        @job_mutator
        def tag(bundle, job):
            word = inflection.underscore(bundle.variables["word"])
            return dataclasses.replace(job, parameters=[JobParameterDefinition(name="word", default=word)])
    """,
}


def test_a_bundle_in_python_loads_only_when_trusted(flowbench, tmp_path, monkeypatch):
    bundle = write_files(tmp_path / "bundle", PYTHON_BUNDLE)
    before = sorted(bundle.rglob("*"))
    monkeypatch.setitem(flowbench.environment, "WITNESS", os.fspath(tmp_path / "ran"))

    untrusted = flowbench("run", "coded", cwd=bundle)
    assert (untrusted.returncode, (tmp_path / "ran").exists()) == (2, False)
    assert "--trust" in untrusted.stderr
    unchanged = flowbench.run(bundle, "written", status=1)
    assert "mutators-not-run" in unchanged["failures"][-1]["expected"]

    jobs = json.loads(flowbench("resolve", "--trust", cwd=bundle).stdout)["resources"]["jobs"]
    assert [jobs[key]["name"] for key in ("coded", "written")] == [
        "[dev tester] coded LoudWord",
        "[dev tester] written",
    ]
    for key in jobs:
        assert flowbench.run(bundle, key, "--trust")["tasks"]["t"]["output"] == "loud_word"
    assert sorted(bundle.rglob("*")) == before

    source = bundle / "resources" / "__init__.py"
    source.write_text(source.read_text().replace("Resources()", "Resources(1 / 0)"))
    broken = flowbench("resolve", "--trust", cwd=bundle)
    assert broken.returncode == 2
    assert "resources/__init__.py:" in broken.stderr
    assert "ZeroDivisionError" in broken.stderr
