import json

import pytest
from flowbench_runtime.notebook_file import find_notebook, read_cells

SOURCE = """# Databricks notebook source
# MAGIC %md Title
# MAGIC
# MAGIC Text

# COMMAND ----------

# DBTITLE 1,Count
x = 1

# COMMAND ----------

# COMMAND ----------

# MAGIC %sql
# MAGIC select 1
"""


def summary(file):
    return [(cell.language, cell.title, cell.source, cell.lines[0]) for cell in read_cells(file)]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_source_format(tmp_path, line_end):
    (tmp_path / "n.py").write_text(SOURCE, newline=line_end)

    assert summary(find_notebook(str(tmp_path / "n"))) == [
        ("markdown", "", "Title\n\nText", 2),
        ("python", "Count", "x = 1", 9),
        ("sql", "", "select 1", 16),
    ]


def test_a_sql_notebook_can_hold_python(tmp_path):
    text = "-- Databricks notebook source\nselect 1\n-- COMMAND ----------\n-- MAGIC %python\n-- MAGIC x = 1"
    (tmp_path / "n.sql").write_text(text)

    assert summary(tmp_path / "n.sql") == [("sql", "", "select 1", 2), ("python", "", "x = 1", 5)]


def test_jupyter_lines_count_in_the_file(tmp_path):
    cells = [{"cell_type": "code", "source": ["a = 1\n", "b = 2"]}, {"cell_type": "code", "source": "%sql\nselect 1"}]
    text = json.dumps({"cells": cells, "metadata": {}, "nbformat": 4}, indent=1)
    (tmp_path / "n.ipynb").write_text(text)

    python, sql = read_cells(tmp_path / "n.ipynb")
    assert [text.splitlines()[line - 1].strip() for line in python.lines] == ['"a = 1\\n",', '"b = 2"']
    assert (sql.language, sql.source) == ("sql", "select 1")


def test_a_plain_file_is_no_notebook(tmp_path):
    (tmp_path / "n.py").write_text("x = 1")

    with pytest.raises(FileNotFoundError, match="not a notebook"):
        find_notebook(str(tmp_path / "n"))
