"""Measures launches, large runs and memory, each beside its baseline. It asserts only that the work was done."""

import contextlib
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bench import WRITES, seconds_of, spread
from flowbench_cli import BIN, Flowbench, notebook, write_bundle, write_chain
from processes import engines_of, megabytes_of

EMPTY = {"n.py": notebook("pass")}
PLAIN_SCRIPT = """
import sys
from pyspark.sql import SparkSession
settings = {
    "spark.driver.host": "127.0.0.1", "spark.driver.bindAddress": "127.0.0.1", "spark.ui.enabled": "false",
    "spark.driver.extraClassPath": sys.argv[1], "spark.sql.shuffle.partitions": "1",
    "spark.databricks.delta.snapshotPartitions": "1", "spark.sql.extensions": "io.delta.sql.DeltaSparkSessionExtension",
    "spark.sql.catalog.spark_catalog": "org.apache.spark.sql.delta.catalog.DeltaCatalog",
}
spark = SparkSession.builder.master("local[2]").config(map=settings).getOrCreate()
spark.sql(sys.argv[2].replace("main.bench.", "").replace(" AS SELECT", " USING DELTA AS SELECT"))
"""


def empty_task(key, **settings):
    return {"task_key": key, "notebook_task": {"notebook_path": "n.py"}} | settings


def write_layers(folder, count):
    """Ten tasks wide. Each depends on two of the layer before."""
    above = [
        {number - 10, number - number % 10 - 10 + (number + 1) % 10} if number >= 10 else () for number in range(count)
    ]
    tasks = [empty_task(f"t{n}", depends_on=[{"task_key": f"t{other}"} for other in above[n]]) for n in range(count)]
    return write_bundle(folder, {"job": {"tasks": tasks}}, EMPTY)


def write_loop(folder, count):
    loop = {"inputs": json.dumps(list(range(count)), separators=",:"), "concurrency": 4, "task": empty_task("body")}
    return write_bundle(folder, {"job": {"tasks": [{"task_key": "loop", "for_each_task": loop}]}}, EMPTY)


@contextlib.contextmanager
def window(flowbench, *arguments):
    """It has been drawn."""
    command = [BIN / "scripted_window", *arguments]
    with subprocess.Popen(command, env=flowbench.environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline() == "drawn\n"
            yield process
        finally:
            process.kill()


def launches(flowbench, folder):
    def seconds_to_draw(*arguments):
        start = time.perf_counter()
        with window(flowbench, *arguments):
            return time.perf_counter() - start

    for count, target in ((20, 0.5), (1000, 2)):
        bundle = write_layers(folder / f"launch-{count}", count)
        rounds = [(seconds_to_draw("launch", bundle), seconds_to_draw("bare")) for _ in range(7)]
        own, bare = zip(*rounds, strict=True)
        print(
            f"launch to a graph of {count} tasks: {spread(own)}; an empty Qt window {spread(bare)}; target {target} s"
        )


def growth(flowbench, folder):
    for what, write in (("empty tasks", write_layers), ("iterations", write_loop)):
        figures = []
        for count in (100, 1000):
            flowbench("stop")
            flowbench.run(write_layers(folder / "warm", 1), "job")
            bundle = write(folder / f"{what}-{count}", count)
            start = time.perf_counter()
            run = subprocess.Popen(
                [flowbench.program, "run", "job"],
                cwd=bundle,
                env=flowbench.environment,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            _, status, usage = os.wait4(run.pid, 0)
            assert status == 0
            peak = usage.ru_maxrss / 1024 + megabytes_of(flowbench.endpoint()["pid"], "VmHWM")
            figures.append((time.perf_counter() - start, peak))
        (few_s, few_mb), (many_s, many_mb) = figures
        print(
            f"1,000 {what}: {many_s:.1f} s, {many_mb:.0f} MB; 100: {few_s:.1f} s, {few_mb:.0f} MB; "
            f"{many_s / few_s:.1f} and {many_mb / few_mb:.1f} times; target 30 s, and 12 times"
        )


def memory(flowbench, folder):
    flowbench("stop")
    bundle = write_layers(folder / "memory", 3)
    (bundle / "s.flowbench.yml").write_text("job: job\n")
    sizes = []
    with window(flowbench, "work", bundle / "s.flowbench.yml") as process:
        while len(sizes) < 200:
            if (line := process.stdout.readline()).startswith("ran "):
                assert line.endswith("passed\n")
                sizes.append((megabytes_of(process.pid), megabytes_of(flowbench.endpoint()["pid"])))
            assert line
    for index, (name, target) in enumerate((("window", 200), ("workspace", 40))):
        print(
            f"memory of the {name} after 200 runs: {sizes[-1][index]:.0f} MB; "
            f"after 20: {sizes[19][index]:.0f} MB; target {target} MB, flat"
        )


def spark(flowbench, folder):
    bundle = write_chain(folder / "writes", **{f"t{n}": f"spark.sql({query!r})" for n, query in enumerate(WRITES)})
    firsts, times, sizes = [], [], []
    for _ in range(3):
        flowbench("stop")
        with window(flowbench, "launch", bundle):
            time.sleep(20)
            firsts.append(seconds_of(lambda: flowbench.run(bundle, "chain")))
    for _ in range(200):
        times.append(seconds_of(lambda: flowbench.run(bundle, "chain")))
        sizes.append(megabytes_of(engines_of(flowbench.home)[0].id))
    warm = statistics.median(times[8:19])
    ratio = statistics.median(firsts) / warm
    print(f"three tables, 20 s after opening: {spread(firsts)}; warm {warm:.2f} s: {ratio:.2f} times; target 1.5")
    print(
        f"memory of Spark after 200 such runs: {sizes[-1]:.0f} MB; "
        f"after 20, 100: {sizes[19]:.0f}, {sizes[99]:.0f} MB; target flat"
    )
    flowbench("stop")

    engine = Path(flowbench.cache(), "engine")
    (own_spark,), (delta,) = ([path for path in engine.glob(name) if path.is_dir()] for name in ("spark-*", "delta-*"))
    environment = os.environ | {"PYTHONPATH": str(own_spark), "SPARK_LOCAL_IP": "127.0.0.1"}

    def plain_scripts():
        for query in WRITES:
            command = [sys.executable, "-c", PLAIN_SCRIPT, delta / "*", query]
            subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)

    plain = seconds_of(plain_scripts)
    assert len(list(folder.glob("spark-warehouse/*/_delta_log"))) == len(WRITES)
    print(f"three tables, warm: {warm:.2f} s; three plain scripts {plain:.1f} s: {plain / warm:.0f} times; target 10")


def main(names):
    with tempfile.TemporaryDirectory() as name:
        flowbench = Flowbench(Path(name, "home"))
        try:
            for part in (launches, growth, memory, spark):
                if part.__name__ in names or not names:
                    part(flowbench, Path(name))
        finally:
            flowbench("stop")


if __name__ == "__main__":
    main(sys.argv[1:])
