# Databricks notebook source
loans = [("r1", 20), ("r1", 15), ("r2", 30), ("r3", 3)]
table = f"{dbutils.widgets.get('schema')}.loans"
spark.createDataFrame(loans, "reader string, days int").write.mode("overwrite").saveAsTable(table)
