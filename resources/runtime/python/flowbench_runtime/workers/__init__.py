"""The Python processes that Spark starts for a task's UDFs and `foreachBatch` functions."""
