"""Jobs as people write them, on a few rows, for the benchmarks."""

import json
import shutil
from pathlib import Path

from flowbench_cli import notebook, notebook_task, pipeline_task, write_bundle, write_chain, write_files

ROOT = Path(__file__).resolve().parents[2]
SHARED_EXAMPLES = ROOT.parent / "shared" / "examples"
COUNTRIES = ["de", "fr", "jp", "us"]

_LAND = """
    import json
    for part in range(3):
        rows = [{"id": n % 40, "seq": n, "email": f" User{n % 40}@Example.test ", "cents": n * 37 % 9000,
                 "op": "delete" if n % 17 == 0 else "upsert"} for n in range(part * 30, part * 30 + 30)]
        dbutils.fs.put(f"/Volumes/main/raw/landing/changes/{part}.json", "\\n".join(map(json.dumps, rows)), True)
    spark.sql('''CREATE TABLE IF NOT EXISTS main.silver.accounts (id BIGINT, seq BIGINT, email STRING, cents BIGINT)
                 TBLPROPERTIES (delta.enableChangeDataFeed = true)''')
"""
_INGEST = """
    (spark.readStream.format("cloudFiles").option("cloudFiles.format", "json")
        .option("cloudFiles.inferColumnTypes", "true")
        .option("cloudFiles.schemaLocation", "/Volumes/main/raw/state/schema").load("/Volumes/main/raw/landing/changes")
        .writeStream.option("checkpointLocation", "/Volumes/main/raw/state/ingest").trigger(availableNow=True)
        .toTable("main.bronze.changes").awaitTermination())
"""
_UPSERT = """
    from delta.tables import DeltaTable
    from pyspark.sql import Window, functions as F

    def upsert(batch, number):
        newest = F.row_number().over(Window.partitionBy("id").orderBy(F.desc("seq")))
        latest = batch.withColumn("rank", newest).where("rank = 1")
        values = {name: f"s.{name}" for name in ("id", "seq", "email", "cents")}
        (DeltaTable.forName(batch.sparkSession, "main.silver.accounts").alias("t")
            .merge(latest.alias("s"), "s.id = t.id")
            .whenMatchedDelete("s.op = 'delete'").whenMatchedUpdate(set=values)
            .whenNotMatchedInsert("s.op != 'delete'", values).execute())

    (spark.readStream.table("main.bronze.changes").writeStream.foreachBatch(upsert)
        .option("checkpointLocation", "/Volumes/main/raw/state/upsert").trigger(availableNow=True).start()
        .awaitTermination())
"""
_ENRICH = """
    import pandas
    from pyspark.sql import functions as F

    domain = F.udf(lambda email: email.strip().lower().split("@")[1], "string")

    @F.pandas_udf("double")
    def with_tax(cents: pandas.Series) -> pandas.Series:
        return (cents * 1.19 / 100).round(2)

    accounts = spark.table("main.silver.accounts")
    (accounts.select("id", domain("email").alias("domain"), with_tax("cents").alias("gross"),
                     (F.col("id") % 3).alias("tier"))
        .write.partitionBy("tier").mode("overwrite").saveAsTable("main.gold.accounts"))
"""
_CORRECT = """
    spark.sql("UPDATE main.silver.accounts SET cents = 0 WHERE cents < 500")
    spark.sql("DELETE FROM main.gold.accounts WHERE tier = 2 AND gross < 20")
    spark.sql('''MERGE INTO main.gold.accounts t
                 USING (SELECT id FROM main.silver.accounts WHERE cents = 0) s ON s.id = t.id
                 WHEN MATCHED THEN UPDATE SET gross = 0''')
    changes = spark.read.option("readChangeFeed", "true").option("startingVersion", 1).table("main.silver.accounts")
    changes.groupBy("_change_type").count().write.mode("overwrite").saveAsTable("main.gold.audit")
    display(spark.sql("SELECT tier, round(sum(gross), 2) AS gross FROM main.gold.accounts GROUP BY tier ORDER BY tier"))
"""


def _with_scenario(bundle, **scenario):
    write_files(bundle, {"bench.flowbench.yml": json.dumps(scenario)})
    return bundle, "bench.flowbench.yml"


def changes(folder):
    """Auto Loader, a MERGE in foreachBatch, two UDFs, row changes and a change feed."""
    bundle = write_chain(folder, land=_LAND, ingest=_INGEST, upsert=_UPSERT, enrich=_ENRICH, correct=_CORRECT)
    queries = {"gold": "TABLE main.gold.accounts ORDER BY id", "audit": "TABLE main.gold.audit ORDER BY 1"}
    return _with_scenario(bundle, job="chain", queries=queries)


def wide_pipeline(folder):
    """A pipeline of 16 datasets, with streams, expectations and AUTO CDC, and a notebook that reads its result."""
    sql = """
        CREATE STREAMING TABLE visits (CONSTRAINT has_page EXPECT (page IS NOT NULL) ON VIOLATION DROP ROW)
        AS SELECT * FROM STREAM(main.raw.visits);
        CREATE STREAMING TABLE users;
        CREATE FLOW newest AS AUTO CDC INTO users FROM STREAM(main.raw.users) KEYS (user) SEQUENCE BY seq;
        CREATE MATERIALIZED VIEW joined AS SELECT v.*, u.country FROM visits v JOIN users u USING (user);
    """
    for country in COUNTRIES:
        sql += f"""
            CREATE MATERIALIZED VIEW visits_{country} (CONSTRAINT long EXPECT (seconds > 5))
            AS SELECT * FROM joined WHERE country = '{country}';
            CREATE MATERIALIZED VIEW pages_{country}
            AS SELECT page, count(*) AS visits, sum(seconds) AS seconds FROM visits_{country} GROUP BY page;
            CREATE MATERIALIZED VIEW top_{country} AS SELECT '{country}' AS country, * FROM pages_{country}
            QUALIFY row_number() OVER (ORDER BY seconds DESC, page) <= 2;
        """
    sql += "CREATE MATERIALIZED VIEW top AS " + " UNION ALL ".join(f"TABLE top_{country}" for country in COUNTRIES)
    pipeline = {"name": "web", "catalog": "main", "schema": "web", "serverless": True}
    bundle = write_bundle(
        folder,
        {"job": {"tasks": [pipeline_task("update"), notebook_task("report", "update")]}},
        {"web.sql": sql, "report.py": notebook("display(spark.table('main.web.top').orderBy('country', 'page'))")},
        pipelines={"flow": pipeline | {"libraries": [{"file": {"path": "web.sql"}}]}},
    )
    visits = [{"user": n % 12, "page": f"/p{n % 5}" if n % 9 else None, "seconds": n * 7 % 60} for n in range(80)]
    users = [{"user": n % 12, "seq": n, "country": COUNTRIES[n % 7 % 4]} for n in range(30)]
    given = {"tables": {"main.raw.visits": {"rows": visits}, "main.raw.users": {"rows": users}}}
    return _with_scenario(bundle, job="job", given=given, queries={"top": "TABLE main.web.top ORDER BY country, page"})


def realistic_jobs(folder):
    """Returns each job's bundle and scenario, by name. Retail needs its `tests/rates_server.py` running."""
    sample = shutil.copytree(ROOT / "resources" / "sample", folder / "sample")
    jobs = {name: (sample, f"tests/scenarios/{name}.flowbench.yml") for name in ("busy-day", "reporting")}
    if (SHARED_EXAMPLES / "retail").is_dir():
        retail = shutil.copytree(SHARED_EXAMPLES / "retail", folder / "retail")
        shutil.copytree(SHARED_EXAMPLES / "retail-tests", retail / "tests")
        jobs["retail"] = (retail, "tests/scenarios/normal-day.flowbench.yml")
    return jobs | {"changes": changes(folder / "changes"), "wide pipeline": wide_pipeline(folder / "wide")}


def three_writes(folder):
    code = "spark.sql('CREATE TABLE main.bench.{} AS SELECT id, id * 2 AS twice FROM range(100)')"
    return write_chain(folder, **{name: code.format(name) for name in "abc"}), "chain"


def first_calls(folder):
    """Each task returns the seconds that its first call of a Python worker took."""
    timed = "import time\nspark.range(1).collect()\nstart = time.perf_counter()\n{}\n"
    timed += "dbutils.notebook.exit(time.perf_counter() - start)"
    stream = """spark.readStream.table("main.bench.source").writeStream.foreachBatch(lambda batch, _: batch.count())"""
    stream += """.trigger(availableNow=True).option("checkpointLocation", "/tmp/state").start().awaitTermination()"""
    return write_chain(
        folder,
        source="spark.range(4).write.saveAsTable('main.bench.source')",
        udf=timed.format("spark.range(4).select(udf(lambda n: n + 1, 'long')('id')).collect()"),
        foreachBatch=timed.format(stream),
    ), "chain"


def large_merge(folder):
    code = """
        rows = spark.range(10_000_000).selectExpr(
            "id", "id % 100000 AS shop", "hash(id) % 1000 AS cents", "string(id % 977) AS code")
        rows.write.saveAsTable("main.big.sales")
        shops = spark.range(100_000).selectExpr("id AS shop", "concat('r', id % 50) AS region")
        shops.write.saveAsTable("main.big.shops")
    """
    join = """
        sales = spark.table("main.big.sales")
        earlier = sales.selectExpr("id + 1 AS id", "cents AS before")
        joined = sales.join(spark.table("main.big.shops"), "shop").join(earlier, "id")
        totals = joined.groupBy("region", "code").sum("cents", "before")
        totals.toDF("r", "c", "a", "b").write.saveAsTable("main.big.totals")
    """
    merge = """
        spark.sql('''MERGE INTO main.big.sales t USING (SELECT id * 11 AS id FROM range(1000000)) s ON s.id = t.id
                     WHEN MATCHED THEN UPDATE SET cents = 0 WHEN NOT MATCHED THEN INSERT (id) VALUES (s.id)''')
    """
    return write_chain(folder, write=code, join=join, merge=merge), "chain"


def many_files(folder):
    files = {f"data/{n // 200}/{n}.txt": f"File {n}\n" * 20 for n in range(20_000)}
    return write_bundle(folder, {"job": {"tasks": [notebook_task("a")]}}, files | {"a.py": notebook("pass")}), "job"
