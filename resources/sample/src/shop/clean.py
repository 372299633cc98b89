"""Turns the day's raw orders into orders that can be reported on."""

import argparse

from pyspark.sql import DataFrame, SparkSession, functions


def cleaned(raw: DataFrame, max_quantity: int) -> DataFrame:
    """Each order once, with its amount, and without quantities that must be typing mistakes."""
    quantity = functions.col("quantity")
    return (
        raw.dropDuplicates(["order_id"])
        .where(quantity.between(1, max_quantity))
        .withColumn("amount", (quantity * functions.col("unit_price")).cast("decimal(10,2)"))
    )


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--catalog", required=True)
    parser.add_argument("--schema", required=True)
    parser.add_argument("--max_quantity", type=int, required=True)
    options, _ = parser.parse_known_args()

    spark = SparkSession.builder.getOrCreate()
    schema = f"{options.catalog}.{options.schema}"
    orders = cleaned(spark.table(f"{schema}.raw_orders"), options.max_quantity)
    orders.write.mode("overwrite").saveAsTable(f"{schema}.orders")
    print(f"Wrote {schema}.orders")
