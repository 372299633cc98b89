# Databricks notebook source
# MAGIC %md
# MAGIC Puts the web shop's export where the pipeline looks for new files.

# COMMAND ----------

dbutils.fs.cp(f"file:{dbutils.widgets.get('source')}", f"{dbutils.widgets.get('exports')}/orders.csv")
