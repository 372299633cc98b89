"""Tries a new engine with what jobs commonly do. Usage: engine_trial.py ENGINE_COMMAND...

Java archives the classes that the engine has loaded when it exits, and later starts map that archive instead.
"""

import json
import os
import subprocess
import sys
from typing import Any

from pyspark.sql import Window, functions
from pyspark.sql.connect.session import SparkSession

_SANDBOX = "s00000000000"
_FOLDER = "/Volumes/main/trial/files"
_STATEMENTS = """
    CREATE SCHEMA IF NOT EXISTS main.trial;
    USE main.trial;
    CREATE TABLE IF NOT EXISTS kept (id BIGINT NOT NULL, name STRING COMMENT 'a', price DECIMAL(10, 2), day DATE,
        key BIGINT GENERATED ALWAYS AS IDENTITY) TBLPROPERTIES (delta.enableChangeDataFeed = true);
    INSERT INTO kept (id, name, price, day) VALUES (1, 'a', 1.5, DATE '2026-01-01'), (9, 'b', NULL, current_date());
    MERGE INTO kept t USING sales s ON s.id = t.id WHEN MATCHED AND s.price > 0 THEN UPDATE SET name = s.name
        WHEN NOT MATCHED THEN INSERT (id, name) VALUES (s.id, s.name);
    UPDATE kept SET name = upper(trim(name)) WHERE id IN (1, 2);
    DELETE FROM kept WHERE name LIKE 'b%';
    OPTIMIZE kept;
    CREATE OR REPLACE VIEW named AS SELECT DISTINCT id, coalesce(name, 'x') AS name FROM kept WHERE id IS NOT NULL;
    CREATE OR REPLACE TABLE totals AS WITH joined AS (SELECT * FROM named n LEFT JOIN sales s USING (id, name))
        SELECT name, count(DISTINCT id) AS n, round(avg(price), 2) AS mean,
            CASE WHEN max(day) > '2026-01-01' THEN 1 END AS late
        FROM joined GROUP BY name HAVING sum(price) > 0 UNION ALL SELECT 'all', (SELECT count(*) FROM kept), 0, 0;
    ALTER TABLE totals SET TBLPROPERTIES (note = 'a');
    SELECT * FROM table_changes('kept', 1) ORDER BY id DESC LIMIT 3;
    SELECT * FROM system.information_schema.tables;
    DESCRIBE TABLE EXTENDED totals;
    SHOW TABLES;
    DROP TABLE totals
"""


def _use(spark: Any) -> None:
    rows = spark.createDataFrame([(1, "a", 1.5), (2, "b", None), (3, "a", 4.0)], "id long, name string, price double")
    rows = rows.withColumn("day", functions.to_date(functions.current_timestamp())).dropDuplicates(["id"])
    rows.write.partitionBy("day").mode("overwrite").saveAsTable("main.trial.sales")
    rows.write.mode("overwrite").option("replaceWhere", "id > 0").saveAsTable("main.trial.sales")
    for kind in ("csv", "json", "parquet"):
        rows.write.format(kind).option("header", True).save(f"{_FOLDER}/{kind}")
        spark.read.load(f"{_FOLDER}/{kind}", kind, header=True, inferSchema=True).collect()
    for statement in _STATEMENTS.split(";"):
        spark.sql(statement).collect()

    files = spark.readStream.schema(rows.schema).json(f"{_FOLDER}/json").select("*", "_metadata.file_path")
    for name, stream in {"landed": files, "copied": spark.readStream.table("sales")}.items():
        writer = stream.writeStream.option("checkpointLocation", f"{_FOLDER}/{name}").trigger(availableNow=True)
        writer.toTable(name).awaitTermination()

    rank = functions.row_number().over(Window.partitionBy("name").orderBy(functions.desc("id")))
    ranked = spark.table("landed").join(spark.range(3), "id").withColumn("rank", rank).drop("day").orderBy("id")
    ranked.createOrReplaceTempView("ranked")
    list(ranked.select(functions.to_json(functions.struct("*")).cast("string")).limit(9).toLocalIterator())
    spark.catalog.tableExists("ranked")


def main() -> None:
    with subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as engine:
        assert engine.stdin
        assert engine.stdout
        requests, replies = engine.stdin, (reply for reply in map(json.loads, engine.stdout) if "log" not in reply)

        def ask(op: str, **fields: Any) -> Any:
            print(
                json.dumps({"op": op, "id": 0, "sandbox": _SANDBOX, "user": "trial", **fields}),
                file=requests,
                flush=True,
            )
            if "error" in (reply := next(replies)):
                raise SystemExit(reply["error"])
            return reply

        port = (next(replies, None) or sys.exit("The engine did not start."))["port"]
        settings = ask("open", data=os.getcwd(), workspace=os.getcwd(), strict=False, network=False)["settings"]
        spark = SparkSession(
            f"sc://localhost:{port}/;token={os.environ['SPARK_CONNECT_AUTHENTICATE_TOKEN']};user_id=trial"
        )
        spark.client.disable_reattachable_execute()
        spark.conf._set_all(settings | {"spark.flowbench.task": "trial"}, silent=True)
        _use(spark)
        for op in ("uses", "disconnect", "describe", "release"):
            ask(op)
        print(json.dumps({"op": "exit"}), file=requests, flush=True)
        engine.stdout.read()
    os._exit(engine.returncode)  # PySpark would try to close its session.


main()
