# Databricks notebook source
# MAGIC %md
# MAGIC Loads one day of the web shop's export into `raw_orders`.

# COMMAND ----------

from pyspark.sql import functions

day = dbutils.widgets.get("day")
table = f"{dbutils.widgets.get('catalog')}.{dbutils.widgets.get('schema')}.raw_orders"
columns = "order_id int, day date, region string, product string, quantity int, unit_price decimal(8,2), coupon string"

export = spark.read.csv(f"file:{dbutils.widgets.get('source')}", schema=columns, header=True)
orders = export.where(functions.col("day") == day)
orders.write.mode("overwrite").saveAsTable(table)

# COMMAND ----------

regions = [row.region for row in orders.select("region").collect()]
dbutils.jobs.taskValues.set("row_count", len(regions))
dbutils.jobs.taskValues.set("regions", sorted(set(regions)))
print(f"Loaded {len(regions)} orders of {day}")

# COMMAND ----------

# MAGIC %sql
# MAGIC SELECT * FROM IDENTIFIER(:catalog || '.' || :schema || '.raw_orders') ORDER BY order_id
