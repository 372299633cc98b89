"""Measures the speed targets, and prints each figure beside its target. It asserts only that the work was done."""

import json
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from flowbench_cli import Flowbench, notebook, notebook_task, write_bundle, write_chain, write_pipeline

ROUNDS = 11
WARM_UP_ROUNDS = 8
WRITES = [f"CREATE TABLE main.bench.t{number} AS SELECT id, id * 2 AS twice FROM range(100)" for number in range(3)]
DATASETS = [
    "main.p.raw AS SELECT id, id % 7 AS kind FROM range(100)",
    "main.p.clean AS SELECT * FROM main.p.raw WHERE id > 9",
    "main.p.totals AS SELECT kind, sum(id) AS total FROM main.p.clean GROUP BY kind",
]
COLUMNS = [f"column_{number}" for number in range(100)]
UNTOUCHED = {
    "a query of 100 columns": f"SELECT {', '.join(f'sum({name}) AS {name}' for name in COLUMNS)} FROM t WHERE a = 'b'",
    "a table of 100 columns": f"CREATE TABLE a.b.c ({', '.join(f'{name} DECIMAL(9, 2)' for name in COLUMNS)})",
}


def seconds_of(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def spread(times):
    return f"{statistics.median(times):.3f} s ({min(times):.3f} to {max(times):.3f})"


def write_large_bundle(folder, jobs, tasks):
    """In block YAML, with a file for each job, a notebook for each task and a variable in each task."""
    files = {"databricks.yml": "bundle: {name: large}\ninclude: [jobs/*.yml]\nvariables: {catalog: {default: main}}\n"}
    for job in range(jobs):
        lines = ["resources:", "  jobs:", f"    job_{job}:", "      tasks:"]
        for task in range(tasks):
            files[f"src/{job}_{task}.py"] = notebook("pass")
            lines += [
                f"        - task_key: task_{task}",
                *(["          depends_on:", f"            - task_key: task_{task - 1}"] if task else []),
                "          notebook_task:",
                f"            notebook_path: ../src/{job}_{task}.py",
                "            base_parameters:",
                "              catalog: ${var.catalog}",
            ]
        files[f"jobs/{job}.yml"] = "\n".join(lines)
    return write_bundle(folder, {}, files)


def resolve(flowbench, folder, jobs, tasks, target):
    bundle = write_large_bundle(folder / f"large-{jobs}", jobs, tasks)
    resolved = json.loads(flowbench("resolve", cwd=bundle).stdout)["resources"]["jobs"]
    assert sum(len(job["tasks"]) for job in resolved.values()) == jobs * tasks
    peaks = []

    def once():
        process = subprocess.Popen([flowbench.program, "resolve"], cwd=bundle, stdout=subprocess.DEVNULL)
        peaks.append(os.wait4(process.pid, 0)[2].ru_maxrss / 1024)

    times = [seconds_of(once) for _ in range(ROUNDS)]
    print(f"resolve, {jobs} x {tasks} tasks: {spread(times)}, {max(peaks):.0f} MB; target {target} s, 60 MB")


def empty_notebooks(flowbench, folder):
    bundle = write_chain(folder / "empty", a="", b="", c="")
    flowbench.run(bundle, "chain")
    times = [seconds_of(lambda: flowbench.run(bundle, "chain")) for _ in range(ROUNDS)]
    print(f"three empty notebooks: {spread(times)}; target 0.3 s")


def empty_task(flowbench, folder):
    """From the start of each task to its end, by the record."""
    bundle = write_chain(folder / "one", **{f"t{number}": "pass" for number in range(101)})
    times = [task["duration_ms"] / 1000 for task in flowbench.run(bundle, "chain")["tasks"].values()]
    print(f"one empty notebook task: {spread(times)}; target 0.030 s")


def fifty_scenarios(flowbench, folder):
    """Each runs three notebooks in a row with a parameter of its own, and expects it back."""
    echo = notebook("dbutils.notebook.exit(dbutils.widgets.get('n'))")
    tasks = [notebook_task("a"), notebook_task("b", "a"), notebook_task("c", "b")]
    files = {"a.py": echo, "b.py": echo, "c.py": echo}
    for number in range(50):
        scenario = {"job": "job", "params": {"n": number}, "expect": {"tasks": {"c": {"output": number}}}}
        files[f"tests/{number}.flowbench.yml"] = json.dumps(scenario)
    bundle = write_bundle(
        folder / "fifty", {"job": {"parameters": [{"name": "n", "default": ""}], "tasks": tasks}}, files
    )

    def once():
        assert flowbench("test", "--junit", folder / "fifty.xml", cwd=bundle).stdout.endswith("50 passed, 0 failed\n")

    print(f"50 scenarios without Spark: {spread([seconds_of(once) for _ in range(5)])}; target 5 s")


def dialect_step(flowbench, folder):
    code = f"""
        import json, statistics, timeit
        from flowbench_runtime.spark.dialect import translate
        medians = {{}}
        for name, query in {UNTOUCHED!r}.items():
            assert translate(spark, query, {{"n": 1}}) == query
            times = timeit.repeat(lambda: translate(spark, query, {{"n": 1}}), number=1, repeat=101)
            medians[name] = statistics.median(times)
        dbutils.notebook.exit(json.dumps(medians))
    """
    output = flowbench.run(write_chain(folder / "dialect", main=code), "chain")["tasks"]["main"]["output"]
    for name, seconds in json.loads(output).items():
        print(f"dialect step, {name}: {seconds * 1000:.3f} ms; target 2 ms")


def beside_plain_statements(flowbench, folder, bundle, job, statements):
    """The baseline is one open connection to the same engine, timed around its statements alone."""
    code = f"""
        import time
        spark.sql("SELECT 1").collect()
        start = time.perf_counter()
        for query in {statements!r}:
            spark.sql(query)
        dbutils.notebook.exit(time.perf_counter() - start)
    """
    direct = write_bundle(
        folder / "direct", {"job": {"tasks": [notebook_task("direct")]}}, {"direct.py": notebook(code)}
    )
    assert len(flowbench.run(bundle, job)["tables"]) == len(statements)
    whole, straight = [], []
    for _ in range(WARM_UP_ROUNDS + ROUNDS):
        whole.append(seconds_of(lambda: flowbench.run(bundle, job)))
        straight.append(float(flowbench.run(direct, "job")["tasks"]["direct"]["output"]))
    whole, straight = whole[WARM_UP_ROUNDS:], straight[WARM_UP_ROUNDS:]
    extra = statistics.median(whole) / statistics.median(straight) - 1
    return f"{spread(whole)}, straight {spread(straight)}: {extra:+.0%}"


def table_writes(flowbench, folder):
    chain = write_chain(folder / "writes", **{f"t{n}": f"spark.sql({query!r})" for n, query in enumerate(WRITES)})
    print(f"three table writes: {beside_plain_statements(flowbench, folder, chain, 'chain', WRITES)}")


def pipeline(flowbench, folder):
    source = "".join(f"CREATE MATERIALIZED VIEW {definition};\n" for definition in DATASETS)
    bundle = write_pipeline(folder / "pipeline", {"all.sql": source})
    times = beside_plain_statements(flowbench, folder, bundle, "job", [f"CREATE TABLE {text}" for text in DATASETS])
    print(f"a pipeline of three datasets: {times}; target +50%")


def rerun(flowbench, folder):
    """Each of ten tasks writes a table. What counts is the whole command, less the last task's own time."""
    writes = {f"t{n}": f"spark.sql('CREATE TABLE main.bench.t{n} AS SELECT * FROM range(100)')" for n in range(10)}
    bundle = write_chain(folder / "rerun", **writes)
    first = flowbench.run(bundle, "chain")["id"]
    extras = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        record = flowbench.run(bundle, "chain", "--from", "t9", "--of", first)
        extras.append(time.perf_counter() - start - record["tasks"]["t9"]["duration_ms"] / 1000)
        assert len(record["tables"]) == 10
    print(f"a re-run of the last of ten tasks, beyond its own time: {spread(extras)}; target 0.7 s")


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        flowbench = Flowbench(folder / "home")
        try:
            resolve(flowbench, folder, 1, 1000, 0.35)
            resolve(flowbench, folder, 100, 20, 0.65)
            empty_notebooks(flowbench, folder)
            empty_task(flowbench, folder)
            fifty_scenarios(flowbench, folder)
            dialect_step(flowbench, folder)
            table_writes(flowbench, folder)
            pipeline(flowbench, folder)
            rerun(flowbench, folder)
        finally:
            flowbench("stop")


if __name__ == "__main__":
    main()
