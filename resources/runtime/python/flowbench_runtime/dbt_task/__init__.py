"""dbt tasks. The project runs on the real dbt and its Databricks adapter, whose connection leads to the engine."""
