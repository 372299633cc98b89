# Databricks notebook source
books = int(dbutils.widgets.get("books"))
print(f"Counting in {dbutils.widgets.get('branch')}")

# COMMAND ----------

if books < 0:
    raise ValueError("a count cannot be negative")
dbutils.jobs.taskValues.set("books", books)
dbutils.jobs.taskValues.set("shelves", list("ABCDE"[:books]))
