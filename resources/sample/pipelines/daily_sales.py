from pyspark import pipelines as dp
from pyspark.sql import functions


@dp.materialized_view
def daily_sales():
    revenue = functions.sum(functions.col("quantity") * functions.col("unit_price"))
    return spark.read.table("valid_orders").groupBy("day", "product").agg(revenue.alias("revenue"))
