"""Runs a JAR's main class in a Java process of its own, which joins the task's session over Spark Connect."""

import os
import re
import subprocess
import zipfile
from pathlib import Path

from flowbench_runtime.context import Context
from flowbench_runtime.errors import NotSupportedLocally

# With these JARs on the class path, SparkSession.builder would start a second Spark.
_SERVER_ONLY = ("spark-sql_", "spark-connect_", "spark-catalyst_", "spark-hive", "spark-repl_")
_OPTIONS = (
    "--add-opens=java.base/java.nio=ALL-UNNAMED",
    "--add-opens=java.base/sun.util.calendar=ALL-UNNAMED",
    "-Dio.netty.tryReflectionSetAccessible=true",
    "-Duser.timezone=UTC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
)
_UNCAUGHT = re.compile(r'Exception in thread "main" (?:[\w$]+\.)*([\w$]+)(?:: (.*))?')
_NOT_HERE = {
    r"NoClassDefFoundError: com/databricks/": "a JAR that uses Databricks' own Java classes",
    r"UNSUPPORTED_CONNECT_FEATURE|A master URL must be set": "a JAR that needs a SparkContext or RDDs",
    r"(NoSuchMethod|NoClassDefFound|IncompatibleClassChange)Error: .*(scala|org.apache.spark)": (
        "a JAR that was not built for Spark 4 and Scala 2.13"
    ),
}


def run_jar(context: Context) -> None:
    engine = context.spark.engine()
    jars = engine["jars"]
    folder = Path(os.environ["FLOWBENCH_ENGINE_PYTHON"], "pyspark", "jars")
    spark_jars = [*folder.glob("connect-repl/spark-connect-client-jvm_*"), *folder.glob("*.jar")]
    class_path = [*(str(jar) for jar in spark_jars if not jar.name.startswith(_SERVER_ONLY)), *jars]
    main_class = context.request["main_class"] or _main_class_of(jars[0])
    logging = Path(__file__).parents[2] / "jvm" / "client.properties"
    command = [
        engine["java"],
        *_OPTIONS,
        f"-Dlog4j2.configurationFile={logging}",
        "-cp",
        ":".join(class_path),
        main_class,
    ]
    variables = {**os.environ, "SPARK_REMOTE": engine["url"]}
    last_lines: list[str] = []
    with subprocess.Popen(
        [*command, *context.request["arguments"]],
        env=variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as java:
        for line in java.stdout or ():
            print(line, end="")
            last_lines = [*last_lines[-999:], line]
    if java.returncode:
        raise _failure("".join(last_lines), java.returncode)


def _main_class_of(jar: str) -> str:
    with zipfile.ZipFile(jar) as archive:
        manifest = re.sub(r"\r?\n ", "", archive.read("META-INF/MANIFEST.MF").decode())
    if match := re.search(r"^Main-Class: *(\S+)", manifest, re.MULTILINE):
        return match[1]
    raise ValueError(f"The task names no main class, and neither does {os.path.basename(jar)}.")


def _failure(output: str, status: int) -> BaseException:
    for pattern, feature in _NOT_HERE.items():
        if re.search(pattern, output):
            return NotSupportedLocally(feature)
    if uncaught := _UNCAUGHT.search(output):
        error: Exception = type(uncaught[1], (Exception,), {"__module__": "builtins"})(uncaught[2] or "")
        return error
    return RuntimeError(f"Java ended with exit code {status}. {output[-500:]}".strip())
