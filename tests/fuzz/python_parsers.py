"""The rules that the Python parsers keep for any bytes. As a program, it fuzzes one of them with atheris.

Usage: python_parsers.py NAME CORPUS [LIBFUZZER_OPTION...]
"""

import json
import sys
import tempfile
from pathlib import Path

if __name__ == "__main__":
    import atheris

    atheris.instrument_imports(include=["flowbench_runtime"]).__enter__()

from flowbench_runtime import notebook_file
from flowbench_runtime.errors import NotSupportedLocally
from flowbench_runtime.sql.literals import bind, bind_braces
from flowbench_runtime.sql.tokens import split_statements, tokenize

FOLDER = tempfile.TemporaryDirectory()


def check_sql(data):
    text = data.decode(errors="replace")
    tokens = list(tokenize(text))
    assert "".join(token.text for token in tokens) == text
    statements = split_statements(text)
    for statement in statements:
        assert statement.text in text.split("\n", statement.line)[-1]

    def words(source):
        return [token.text for token in tokenize(source) if token.kind != "blank" and token.text != ";"]

    assert [word for statement in statements for word in words(statement.text)] == words(text)
    # Any text stays one string.
    assert [token.kind for token in tokenize(bind(":a", {"a": text}))] == ["blank", "string"]
    bind_braces(bind(text, {"a": 1}), {"a": "'"})


def read_notebook(name, data):
    file = Path(FOLDER.name, name)
    file.write_bytes(data)
    try:
        cells = notebook_file.read_cells(file)
        notebook_file.language_of(file)
        notebook_file.read_widgets(file)
        notebook_file.read_environment(file)
    except (notebook_file.BadNotebook, NotSupportedLocally):
        return
    for cell in cells:
        assert len(cell.lines) == cell.source.count("\n") + 1
        assert all(0 < line <= len(data.splitlines()) for line in cell.lines)


SOURCE = b"""# Databricks notebook source
# /// script
# [tool.databricks.environment]
# environment_version = "4"
# dependencies = ["a", 'b']
# ///
# DBTITLE 1,First
print(1)

# COMMAND ----------

# MAGIC %sql
# MAGIC SELECT 1
"""
OLDER_SOURCE = b"# Databricks notebook source\n# MAGIC %environment\n# MAGIC client: '2'\n# MAGIC dependencies: [a]\n"
PLATFORM = {
    "language": "sql",
    "widgets": {"a": {"widgetInfo": {"defaultValue": "1"}}},
    "environmentMetadata": {"client": "2"},
}
JUPYTER = {
    "metadata": {"application/vnd.databricks.v1+notebook": PLATFORM, "language_info": {"name": "python"}},
    "cells": [
        {
            "cell_type": "code",
            "metadata": {"application/vnd.databricks.v1+cell": {"title": "t"}},
            "source": ["%sh\n", "a"],
        },
        {"cell_type": "markdown", "source": "a\r\nb"},
    ],
}
SQL = b"SELECT ';', `a;`, r'\\' -- ;\n; /* /* ; */ */ "
SQL += b"BEGIN IF :a THEN SELECT CASE WHEN {{a}} THEN 1 END; END IF; END; $$;$$"
PARSERS = {
    "sql": (check_sql, [SQL]),
    "notebook": (lambda data: read_notebook("n.py", data), [SOURCE, OLDER_SOURCE]),
    "jupyter": (lambda data: read_notebook("n.ipynb", data), [json.dumps(JUPYTER, indent=1).encode()]),
}

if __name__ == "__main__":
    check, examples = PARSERS[sys.argv[1]]
    for number, example in enumerate(examples):
        Path(sys.argv[2], f"example-{number}").write_bytes(example)
    atheris.Setup([sys.argv[0], *sys.argv[2:]], check)
    atheris.Fuzz()
