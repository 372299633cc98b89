# Databricks notebook source
message = dbutils.widgets.get("message")
print(f"To the sales team: {message}")
dbutils.notebook.exit(message)
