"""Reads SQL, for the dialect, for pipelines and for the checks before a run. Nothing here needs PySpark."""
