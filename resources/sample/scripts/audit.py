"""Notes each run, however it went."""

import sys

from pyspark.sql import SparkSession

table, trigger, cleaning = sys.argv[1:]
spark = SparkSession.builder.getOrCreate()
entry = spark.createDataFrame([(trigger, cleaning)], "trigger string, cleaning string")
entry.write.mode("append").saveAsTable(table)
print(f"Trigger: {trigger}. Cleaning: {cleaning}.")
