"""The kinds of input and of code for which `flowbench draft` makes rows."""

import pytest
from drafts import draft, one_notebook, rows_after, sources, tables_of
from flowbench_cli import CLUSTER, on_environment, write_bundle, write_pipeline

IN = "/Volumes/main/raw/in"
KEEP = ".where('amount > 100').select('order_id', 'amount').write.saveAsTable('main.gold.kept')"
FROM_PANDAS = "spark.createDataFrame(frame[frame['amount'] > 100][['order_id']]).write.saveAsTable('main.gold.kept')"
READERS = {
    "table": "spark.table('main.raw.orders')" + KEEP,
    "delta path": f"spark.read.format('delta').load('{IN}/orders')" + KEEP,
    "delta path in SQL": "spark.sql('select * from delta.`s3://lake/orders`')" + KEEP,
    "csv": f"spark.read.options(header=True, sep=';', inferSchema=True).csv('{IN}/orders_*.csv')" + KEEP,
    "parquet": "spark.read.parquet('dbfs:/mnt/raw/orders')" + KEEP,
    "partition folders": f"spark.read.parquet('{IN}/orders/year=*/month=*')" + KEEP,
    "nested json": f"""
        frame = spark.read.option("multiLine", True).json("{IN}/orders.json")
        frame = frame.selectExpr("head.order_id", "explode(lines) as line").select("order_id", "line.price.amount")
        frame{KEEP}
    """,
    "read_files": f"spark.sql(\"select * from read_files('{IN}/orders', format => 'csv')\")" + KEEP,
    "auto loader": f"""
        stream = spark.readStream.format("cloudFiles").option("cloudFiles.format", "json")
        stream = stream.option("cloudFiles.schemaLocation", "{IN}/_schema").load("{IN}/orders")
        writer = stream.writeStream.trigger(availableNow=True).option("checkpointLocation", "{IN}/_state")
        writer.toTable("main.bronze.orders").awaitTermination()
        spark.table("main.bronze.orders"){KEEP}
    """,
    "copy into": f"""
        spark.sql("create table main.bronze.orders")
        spark.sql('''copy into main.bronze.orders from '{IN}/orders' fileformat = csv
            format_options ('header' = 'true', 'inferSchema' = 'true') copy_options ('mergeSchema' = 'true')''')
        spark.table("main.bronze.orders"){KEEP}
    """,
    "listed folder": f"""
        for file in dbutils.fs.ls("{IN}/orders"):
            spark.read.option("header", True).csv(file.path){KEEP}
    """,
    "copied files": f"""
        for name in ("orders.csv", "readme.txt"):
            dbutils.fs.cp(f"{IN}/{{name}}", f"/Volumes/main/raw/kept/{{name}}")
        spark.read.option("header", True).csv("/Volumes/main/raw/kept/orders.csv"){KEEP}
    """,
    "copy into from one file": f"""
        spark.sql("create table main.gold.kept (order_id string)")
        spark.sql("copy into main.gold.kept from '{IN}/orders.json' fileformat = json")
    """,
    "table named as its column": """
        spark.sql("create table main.bronze.days as select * from main.raw.days where date is not null")
        spark.sql("select date.date, date.order_id, date.amount from main.bronze.days date")"""
    + KEEP,
    "counted rows": """
        spark.table("main.raw.orders").select("id").write.saveAsTable("main.gold.kept")
        assert (found := spark.table("main.gold.kept").count()) == 37, f"Expected 37 rows, found {found}."
    """,
    "joined twice": """
        spark.sql('''create table main.gold.kept as select * except (a.id, b.id) from main.raw.trips t
            join main.raw.zones a on a.id = t.start_id join main.raw.zones b on b.id = t.end_id''')
    """,
    "exported changes": f"spark.read.json('{IN}/orders').where(\"_change_type = 'insert'\")" + KEEP,
    "step from the row before": """
        steps = spark.sql("select rate - lag(rate) over (order by day) step from main.raw.rates")
        assert not steps.where("step <> 0").count()
        steps.write.saveAsTable("main.gold.kept")
    """,
    "pandas": f"import pandas\nframe = pandas.read_csv('{IN}/orders.csv')\n{FROM_PANDAS}",
    "union of stars": "spark.sql('select * from main.raw.web union all select * from main.raw.shop')" + KEEP,
    "insert by position": """
        spark.sql("create table main.gold.kept (order_id int, amount decimal(9, 2))")
        spark.sql("insert into main.gold.kept select * from main.raw.orders")
    """,
    "repeated key": """
        spark.sql('''create table main.gold.kept as
            select customer_id from main.raw.orders group by 1 having count(*) >= 3''')
    """,
    "field through a view": f"""
        spark.read.json("{IN}/orders").write.saveAsTable("main.bronze.orders")
        spark.sql("create view main.bronze.heads as select head from main.bronze.orders")
        spark.sql("select head.order_id, head.amount from main.bronze.heads"){KEEP}
    """,
    "comment on a column": """
        spark.sql("create table main.bronze.ids as select id from main.raw.ids")
        spark.sql("alter table main.bronze.ids alter column id comment 'The key'")
        spark.table("main.raw.orders")"""
    + KEEP,
    "list of broken rules": """
        from pyspark.sql import functions as F
        broken = [F.when(~F.col(f"gauge{n}").cast("double").between(1000 * n, 1001 * n), "off") for n in range(1, 7)]
        spark.table("main.raw.readings").where(F.concat_ws(";", *broken) == "").write.saveAsTable("main.gold.kept")
    """,
    "xml in a column": """
        spark.sql("create table main.gold.kept as select xpath_string(form, '/a/b') b from main.raw.forms")
    """,
    "value of a row": """
        first = spark.table("main.raw.orders").first()
        spark.createDataFrame([(first["order_id"],)], "id string").write.saveAsTable("main.gold.kept")
    """,
}


@pytest.mark.parametrize("compute", [{}, {"new_cluster": CLUSTER}], ids=["connect", "classic"])
@pytest.mark.parametrize("reader", READERS)
def test_each_reader_gets_rows(flowbench, tmp_path, reader, compute):
    bundle = one_notebook(tmp_path, READERS[reader], **compute)
    assert draft(flowbench, bundle)["empty_outputs"] == []
    assert tables_of(flowbench, bundle)["main.gold.kept"]["count"] > 0


def test_pandas_gets_a_workbook(flowbench, tmp_path):
    code = f"import pandas\nframe = pandas.read_excel('{IN}/orders.xlsx', sheet_name='Q1')\n{FROM_PANDAS}"
    serverless = on_environment(3, "openpyxl")
    bundle = one_notebook(tmp_path, code, **serverless)
    assert sources(draft(flowbench, bundle)) == {f"{IN}/orders.xlsx": "uses"}
    assert tables_of(flowbench, bundle)["main.gold.kept"]["count"] > 0


def test_a_pipeline_gets_rows_for_its_quarantine_too(flowbench, tmp_path):
    source = f"""
        create streaming table raw as select * from stream read_files('{IN}/orders', format => 'json');
        create streaming table clean
            (constraint coded expect (code rlike '^[A-Z]{{2}}-[0-9]+$') on violation fail update)
            as select id, code, amount from stream raw where amount >= 0;
        create streaming table quarantine as select id from stream raw where amount < 0;
    """
    bundle = write_pipeline(tmp_path, {"orders.sql": source})
    draft(flowbench, bundle)
    tables = tables_of(flowbench, bundle)
    assert (tables["main.p.clean"]["count"] > 0, tables["main.p.quarantine"]["count"] > 0) == (True, True)


def test_the_flows_of_one_table_get_the_same_columns(flowbench, tmp_path):
    flow = "create flow {0} as insert into raw by name select * from stream read_files('{1}/{0}', format => 'csv');"
    flows = flow.format("north", IN) + flow.format("south", IN)
    source = f"create streaming table raw; {flows} create materialized view kept as select id, city from raw;"
    bundle = write_pipeline(tmp_path, {"orders.sql": source})
    assert draft(flowbench, bundle)["guesses"] == []
    assert {file.read_text().split()[0] for file in bundle.glob("tests/fixtures/*/*")} == {"id,city"}


def test_a_description_of_a_table_is_no_sample_of_it(flowbench, tmp_path):
    bundle = one_notebook(tmp_path, READERS["table"], {"docs/orders.json": '{"name": "orders", "columns": ["id"]}'})
    assert sources(draft(flowbench, bundle)) == {"main.raw.orders": "uses"}


def test_a_folder_named_data_is_no_sample_for_every_other(flowbench, tmp_path):
    code = f"spark.read.option('header', True).csv('{IN}/orders/data')" + KEEP
    bundle = one_notebook(tmp_path, code, {"data/weather.csv": "day,rain\n1,2\n"})
    assert sources(draft(flowbench, bundle)) == {f"{IN}/orders/data": "uses"}


def test_rows_pass_the_tests_and_contracts_of_dbt(flowbench, tmp_path):
    files = {
        "dbt/dbt_project.yml": "name: shop\nprofile: shop\nconfig-version: 2\n",
        "dbt/models/orders.sql": "select id, state, customer_id from {{ source('raw', 'orders') }}",
        "dbt/models/customers.sql": "select * from {{ source('raw', 'customers') }}",
        "dbt/models/schema.yml": """
            sources: [{name: raw, database: main, schema: raw, tables: [{name: orders}, {name: customers}]}]
            models:
              - name: customers
                config: {materialized: table, contract: {enforced: true}}
                columns: [{name: customer_id, data_type: bigint}, {name: worth, data_type: "decimal(9,2)"}]
              - name: orders
                columns:
                  - {name: id, data_tests: [unique, not_null]}
                  - {name: state, data_tests: [accepted_values: {values: [packed, sent]}]}
                  - {name: customer_id, data_tests: [relationships: {to: "ref('customers')", field: customer_id}]}
        """,
    }
    dbt = {"project_directory": "dbt", "commands": ["dbt build"], "warehouse_id": "w", "catalog": "main", "schema": "s"}
    serverless = on_environment(3, "dbt-databricks", "dbt-core<1.12")
    job = serverless.pop("job") | {"tasks": [{"task_key": "dbt", "dbt_task": dbt, **serverless}]}
    bundle = write_bundle(tmp_path, {"job": job}, files)
    draft(flowbench, bundle)
    states = rows_after(flowbench, bundle, "select distinct state from main.s.orders")
    assert set() < {row["state"] for row in states} <= {"packed", "sent"}


def test_a_script_and_a_sql_file_share_an_input(flowbench, tmp_path):
    script = """
        import argparse
        from pyspark.sql import SparkSession
        parser = argparse.ArgumentParser()
        parser.add_argument("--source")
        spark = SparkSession.builder.getOrCreate()
        spark.table(parser.parse_args().source).write.saveAsTable("main.bronze.orders")
    """
    query = "create table main.gold.kept as select id from main.bronze.orders where day >= current_date() - 1"
    copy = {"python_file": "copy.py", "parameters": ["--source", "erp.sales.orders"]}
    sql = {"warehouse_id": "w", "file": {"path": "keep.sql"}}
    tasks = [
        {"task_key": "copy", "spark_python_task": copy, "new_cluster": CLUSTER},
        {"task_key": "keep", "sql_task": sql, "depends_on": [{"task_key": "copy"}]},
    ]
    bundle = write_bundle(tmp_path, {"job": {"tasks": tasks}}, {"copy.py": script, "keep.sql": query})
    assert sources(draft(flowbench, bundle)) == {"erp.sales.orders": "uses"}
    assert tables_of(flowbench, bundle)["main.gold.kept"]["count"] > 0


def test_a_pipelines_definitions_name_columns(flowbench, tmp_path):
    sources = {
        "a.sql": """
            CREATE STREAMING TABLE people (name STRING, born DATE, _rescued_data STRING, file STRING)
            AS SELECT *, _metadata.file_path file
            FROM STREAM read_files('/Volumes/main/raw/in/people', format => 'csv', header => true);
            CREATE MATERIALIZED VIEW laid_out CLUSTER BY (region) AS SELECT * FROM main.raw.stores;
        """,
        "b.py": """
            import dlt
            from pyspark.sql import functions as F
            rules = {row["name"]: row["constraint"] for row in spark.table("main.raw.rules").collect()}
            @dlt.table
            @dlt.expect_all_or_drop(rules)
            def raw():
                reader = spark.readStream.format("cloudFiles").option("cloudFiles.format", "parquet")
                return reader.load("/Volumes/main/raw/in/events")
            @dlt.view
            def events(): return dlt.read_stream("raw").withColumn("day", F.to_timestamp(F.col("day")))
            dlt.create_streaming_table("latest")
            dlt.create_auto_cdc_flow(target="latest", source="events", keys=["order_id"], sequence_by="day")
        """,
    }
    bundle = write_pipeline(tmp_path, sources)
    draft(flowbench, bundle)
    tables = tables_of(flowbench, bundle)

    assert all(tables[f"main.p.{name}"]["count"] > 0 for name in ("people", "laid_out", "latest"))
    assert rows_after(flowbench, bundle, "select * from main.p.people where born is not null")


@pytest.mark.parametrize("pattern", [r"day=(\d{4}-\d{2}-\d{2})", r"orders_(\d{4}-\d{2}-\d{2})\.json$"])
def test_a_file_is_named_as_the_code_expects(flowbench, tmp_path, pattern):
    code = f"""
        from pyspark.sql import functions as F
        frame = spark.read.json("/Volumes/main/raw/in/orders").withColumn("file", F.col("_metadata.file_path"))
        frame.select("id", F.regexp_extract("file", {pattern!r}, 1).cast("date").alias("on")).write.saveAsTable("out")
    """
    bundle = one_notebook(tmp_path, code)
    draft(flowbench, bundle)

    assert rows_after(flowbench, bundle, "select * from out where `on` = current_date()")


def test_a_guess_points_at_the_code_that_uses_the_column(flowbench, tmp_path):
    code = """
        # Keeps each order's country.
        joined = spark.table("main.raw.orders").join(spark.table("main.raw.buyers"), "buyer_id")
        joined.select("country").write.saveAsTable("main.gold.countries")
    """
    (guess,) = draft(flowbench, one_notebook(tmp_path, code))["guesses"]
    assert "'country' (main.py:4)" in str(guess)
