"""Runs dbt tasks with the real dbt and its Databricks adapter, whose connection is redirected to the local engine."""
