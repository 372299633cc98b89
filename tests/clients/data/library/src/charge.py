# Databricks notebook source
schema = dbutils.widgets.get("schema")
late_days = f"days - {int(dbutils.widgets.get('free_days'))}"
fines = spark.table(f"{schema}.loans").selectExpr("reader", f"10 * ({late_days}) AS cents").where("cents > 0")
fines.write.mode("overwrite").saveAsTable(f"{schema}.fines")
dbutils.jobs.taskValues.set("fines", spark.table(f"{schema}.fines").count())
