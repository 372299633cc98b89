"""`doctor --prepare`, and where downloads come from."""

import json
import os
import shutil
import subprocess
import threading
import uuid
import zipfile
from pathlib import Path

import pytest
from flowbench_cli import ROOT, Flowbench, cells, notebook, notebook_task, write_bundle, write_files, write_pipeline
from mirrors import publish, serving

JARS = [line.split()[1] for line in (ROOT / "resources/runtime/jvm/jars.txt").read_text().splitlines()]


def without_network(flowbench, folder, *arguments):
    """Runs a command, and a workspace for it, where there is no network but loopback."""
    assert flowbench("stop").returncode == 0
    script = 'ip link set lo up; "$0" "$@"; status=$?; "$0" stop >&2; exit $status'
    command = ["unshare", "--map-root-user", "--net", "sh", "-c", script, flowbench.program, *arguments]
    return subprocess.run(command, cwd=folder, env=flowbench.environment, capture_output=True, text=True, timeout=600)


def test_after_prepare_a_bundles_tasks_need_no_index(tmp_path, meeting_place):
    names = {kind: f"{kind}-{uuid.uuid4().hex[:8]}" for kind in ("environment", "pip", "included", "body", "pipeline")}
    for name in names.values():
        publish(tmp_path / "index", name)
    imports = {kind: f"import {name.replace('-', '_')}" for kind, name in names.items()}
    ran = meeting_place / "ran"
    files = {
        "first.py": notebook(f"{imports['environment']}\nopen('{ran}', 'w').close()"),
        "second.py": notebook(cells(f"%pip install {names['pip']}", "%run ./shared", imports["pip"])),
        "shared.py": notebook(cells(f"%pip install -q {names['included']}", imports["included"])),
        "body.py": notebook(imports["body"]),
        "flow.py": "raise SystemExit",
        "uses.py": notebook(cells(f"%pip install {names['pipeline']}", imports["pipeline"])),
    }
    loop = {"inputs": "[1]", "task": notebook_task("body", environment_key="body")}
    tasks = [notebook_task("first", environment_key="environment"), notebook_task("second", "first")]
    tasks.append({"task_key": "loop", "for_each_task": loop})
    environments = [
        {"environment_key": key, "spec": {"environment_version": "4", "dependencies": [names[key]]}}
        for key in ("environment", "body")
    ]
    pipeline = {"name": "flow", "catalog": "main", "schema": "p", "libraries": [{"file": {"path": "flow.py"}}]}
    pipeline["environment"] = {"dependencies": [names["pipeline"]]}
    job = {"tasks": tasks, "environments": environments}
    bundle = write_bundle(tmp_path / "bundle", {"job": job}, files, pipelines={"flow": pipeline})

    with serving(tmp_path / "index") as index:
        write_files(tmp_path, {"pip.conf": f"[global]\nindex-url = {index.url}\n"})
        flowbench = Flowbench(tmp_path / "home", PIP_CONFIG_FILE=str(tmp_path / "pip.conf"))
        prepared = flowbench("doctor", "--prepare", "--json", cwd=bundle)
        flowbench("stop")
    assert prepared.returncode == 0, prepared.stdout
    assert not ran.exists()
    # A new set of packages that were all fetched needs none either.
    job["tasks"].append(notebook_task("uses", environment_key="body"))
    write_bundle(bundle, {"job": job}, {})

    result = without_network(flowbench, bundle, "run", "job")

    assert result.returncode == 0, result.stdout + result.stderr
    assert ran.exists()


def test_pip_in_a_shell_cell_uses_the_mirror_that_the_cell_does_not_see(tmp_path):
    name = f"p{uuid.uuid4().hex}"
    publish(tmp_path / "index", name)
    code = cells(f"%sh -e\npip install {name}\ntest -z $UV_DEFAULT_INDEX$UV_INDEX_URL", f"import {name}")
    with serving(tmp_path / "index") as index:
        write_files(tmp_path, {"pip.conf": f"[global]\nindex-url = {index.url}\n"})
        flowbench = Flowbench(tmp_path / "home", PIP_CONFIG_FILE=str(tmp_path / "pip.conf"))
        try:
            flowbench.run_notebook(tmp_path / "bundle", code)
        finally:
            flowbench("stop")

    assert any(name in request for request in index.requests)


def test_an_unpinned_package_moves_on_after_a_day_when_its_index_answers(tmp_path):
    name = f"p{uuid.uuid4().hex}"
    first = publish(tmp_path / "index", name)
    environment = {"environment_key": "own", "spec": {"environment_version": "4", "dependencies": [name]}}
    job = {"tasks": [notebook_task("a", environment_key="own")], "environments": [environment]}
    bundle = write_bundle(
        tmp_path / "bundle", {"job": job}, {"a.py": notebook(f"import {name}\ndbutils.notebook.exit({name}.VERSION)")}
    )
    flowbench = Flowbench(tmp_path / "home", PIP_CONFIG_FILE=str(tmp_path / "pip.conf"))
    environments = Path(flowbench.cache(), "environments")
    others = set(environments.glob("*.current"))

    def version(days_later=0):
        for mark in set(environments.glob("*.current")) - others if days_later else ():
            os.utime(mark, (0, mark.stat().st_mtime - days_later * 86_400))
        try:
            return flowbench.run(bundle, "job")["tasks"]["a"]["output"]
        finally:
            flowbench("stop")

    with serving(tmp_path / "index") as index:
        write_files(tmp_path, {"pip.conf": f"[global]\nindex-url = {index.url}\n"})
        assert version() == first
        shutil.rmtree(tmp_path / "index" / name)
        second = publish(tmp_path / "index", name)
        assert [version(), version(days_later=2)] == [first, second]
    assert version(days_later=2) == second


def test_prepare_names_each_task_whose_packages_cannot_be_had(tmp_path):
    tasks = [notebook_task("a"), notebook_task("b", "a")]
    files = {f"{key}.py": notebook(cells(f"%pip install absent-{key}")) for key in "ab"}
    bundle = write_bundle(tmp_path / "bundle", {"job": {"tasks": tasks}}, files)
    with serving(tmp_path) as index:
        flowbench = Flowbench(tmp_path / "home", UV_DEFAULT_INDEX=index.url)
        result = flowbench("doctor", "--prepare", "--json", cwd=bundle)
        flowbench("stop")

    detail = json.loads(result.stdout)["bundle"]["detail"]
    assert result.returncode == 3
    assert all(text in detail for text in ("job.a: ", "absent-a", "job.b: ", "absent-b"))


def test_a_wheel_is_built_again_without_a_network(own_flowbench, tmp_path):
    files = {
        "pyproject.toml": '[project]\nname = "kit"\nversion = "1"\n[project.scripts]\nmain = "kit:main"\n'
        '[build-system]\nrequires = ["hatchling"]\nbuild-backend = "hatchling.build"\n',
        "kit/__init__.py": f"def main():\n    import tenacity  # {uuid.uuid4()}\n",
        "more.yml": json.dumps({"artifacts": {"kit": {"type": "whl", "build": "uv build --wheel"}}}),
    }
    task = {
        "task_key": "t",
        "environment_key": "e",
        "python_wheel_task": {"package_name": "kit", "entry_point": "main"},
    }
    spec = {"environment_version": "4", "dependencies": ["dist/*.whl"]}
    bundle = write_bundle(
        tmp_path, {"job": {"tasks": [task], "environments": [{"environment_key": "e", "spec": spec}]}}, files
    )
    config = json.loads((bundle / "databricks.yml").read_text())
    (bundle / "databricks.yml").write_text(json.dumps(config | {"include": ["more.yml"]}))
    assert own_flowbench("doctor", "--prepare", cwd=bundle).returncode == 0
    text = uuid.uuid4().hex
    write_files(bundle, {"kit/__init__.py": f"def main():\n    import tenacity\n    print({text!r})\n"})

    result = without_network(own_flowbench, bundle, "run", "job", "--json")

    assert result.returncode == 0, result.stdout + result.stderr
    assert json.loads(result.stdout)["tasks"]["t"]["logs"] == text + "\n"


@pytest.fixture
def maven(flowbench, tmp_path):
    """A mirror with Delta's files, and a cache that lacks them. No Java works, so a prepare ends after them."""
    assert flowbench("doctor", "--prepare").returncode == 0
    real, cache = Path(flowbench.cache()), tmp_path / "cache"
    (cache / "engine").mkdir(parents=True)
    for part in [*real.glob("engine/spark-*"), *(real / name for name in ("tools", "python", "environments"))]:
        (cache / part.relative_to(real)).symlink_to(part)
    for jar in JARS:
        (tmp_path / "mirror" / jar).parent.mkdir(parents=True)
        shutil.copy(next(real.glob(f"engine/delta-*/{Path(jar).name}")), tmp_path / "mirror" / jar)
    write_files(tmp_path, {"java/bin/java": "#!/bin/sh\nexit 1\n"})
    (tmp_path / "java/bin/java").chmod(0o755)
    with serving(tmp_path / "mirror") as server:
        server.program = lambda **more: Flowbench(
            tmp_path / "home", FLOWBENCH_CACHE=str(cache), JAVA_HOME=str(tmp_path / "java"), HOME=str(tmp_path), **more
        )
        server.has_all = lambda: (
            len(list(cache.glob("engine/delta-*/*.jar"))) == len(JARS) and any(cache.glob("engine/delta-*/.complete"))
        )
        yield server


def test_a_download_that_is_cut_off_or_killed_starts_again(maven, tmp_path):
    mirror = f"<mirror><id>a</id><url>{maven.url}/</url><mirrorOf>central</mirrorOf></mirror>"
    write_files(tmp_path, {".m2/settings.xml": f"<settings><mirrors>{mirror}</mirrors></settings>"})
    program, whole = maven.program(), maven.send

    maven.send = lambda content, stream: stream.write(content[:100])
    cut_off = program("doctor", "--prepare")
    assert (cut_off.returncode, maven.has_all()) == (3, False)
    assert f"Cannot download {maven.url}/{JARS[0]}" in cut_off.stdout

    maven.send = lambda content, stream: stream.write(content[::-1])
    assert "has the wrong checksum" in program("doctor", "--prepare").stdout

    is_halfway, is_killed = threading.Event(), threading.Event()

    def stall_on_the_second(content, stream):
        if maven.requests[-1].endswith(JARS[1]):
            is_halfway.set()
            is_killed.wait(60)
        stream.write(content)

    maven.send = stall_on_the_second
    command = program.start("doctor", "--prepare")
    assert is_halfway.wait(60)
    command.kill()
    command.communicate()
    is_killed.set()
    assert not maven.has_all()

    maven.send = whole
    assert "Cannot compile the Spark extension" in program("doctor", "--prepare").stdout
    assert maven.has_all()


def test_downloads_go_through_the_proxy(maven, tmp_path):
    write_files(tmp_path, {"home/settings.ini": "[engine]\nmaven_repository=http://mirror.invalid\n"})

    maven.program(http_proxy=maven.url, no_proxy="")("doctor", "--prepare")

    assert maven.requests == [f"http://mirror.invalid/{jar}" for jar in JARS]
    assert maven.has_all()


def test_a_pipelines_maven_library_is_fetched_ahead_through_the_proxy(tmp_path):
    group = f"g{uuid.uuid4().hex}"
    stem = f"{group}/kit/1/kit-1"
    names = f"<groupId>{group}</groupId><artifactId>kit</artifactId><version>1</version>"
    write_files(tmp_path / "mirror", {f"{stem}.pom": f"<project><modelVersion>4.0.0</modelVersion>{names}</project>"})
    with zipfile.ZipFile(tmp_path / "mirror" / f"{stem}.jar", "w") as jar:
        jar.writestr("kit.txt", "")
    write_files(tmp_path, {"home/settings.ini": "[engine]\nmaven_repository=http://mirror.invalid\n"})
    libraries = [{"file": {"path": "src/flow.sql"}}, {"maven": {"coordinates": f"{group}:kit:1"}}]
    source = {"flow.sql": "CREATE MATERIALIZED VIEW one AS SELECT 1 AS id"}
    clusters = [{"label": "default", "num_workers": 1}]
    bundle = write_pipeline(tmp_path / "bundle", source, libraries=libraries, serverless=None, clusters=clusters)

    with serving(tmp_path / "mirror") as proxy:
        flowbench = Flowbench(tmp_path / "home", http_proxy=proxy.url, no_proxy="")
        prepared = flowbench("doctor", "--prepare", cwd=bundle)
        flowbench("stop")

    assert prepared.returncode == 0, prepared.stdout
    assert f"http://mirror.invalid/{stem}.jar" in proxy.requests
    result = without_network(flowbench, bundle, "run", "job")
    assert result.returncode == 0, result.stdout + result.stderr
