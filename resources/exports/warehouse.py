import csv
import json
import os
import re
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import pytest
from pytest_databricks_lakeflow import Lakeflow

TYPE_PATTERNS = {
    "bigint": r"-?(0|[1-9]\d*)",
    "double": r"-?(0|[1-9]\d*)?(\.\d+)?([eE][-+]?\d+)?",
    "boolean": r"(?i:true|false)",
    "date": r"\d{4}-\d\d-\d\d",
    "timestamp": r"\d{4}-\d\d-\d\d([ T]\d\d:\d\d.*)?",
}


class Warehouse:
    """Runs SQL. It replaces nothing that it finds, and removes what it creates."""

    def __init__(self, lakeflow: Lakeflow, cleanup: ExitStack) -> None:
        self.lakeflow = lakeflow
        self.cleanup = cleanup
        self.id = os.environ.get("DATABRICKS_WAREHOUSE_ID")
        self.id = self.id or next(iter(lakeflow.ws.warehouses.list())).id
        self.created: set[str] = set()

    def sql(self, statement: str) -> list[dict[str, str | None]]:
        statements: Any = self.lakeflow.ws.statement_execution
        answer = statements.execute_statement(statement, warehouse_id=self.id)
        while answer.status.state.value in ("PENDING", "RUNNING"):
            time.sleep(0.5)
            answer = statements.get_statement(answer.statement_id)
        assert answer.status.state.value == "SUCCEEDED", answer.status.error
        rows = answer.result.data_array if answer.result else None
        if not rows:
            return []
        assert answer.result.next_chunk_index is None, "The result is too large."
        names = [column.name for column in answer.manifest.schema.columns]
        return [dict(zip(names, row, strict=True)) for row in rows]

    def has(self, kind: str, name: str) -> bool:
        parent, _, own = name.rpartition(".")
        rows = self.sql(f"SHOW {kind}S IN {quoted(parent)}")
        column = {"SCHEMA": 0, "TABLE": 1, "VOLUME": 1}[kind]
        return any(list(row.values())[column] == own.lower() for row in rows)

    def count(self, table: str) -> int:
        return int(str(self.sql(f"SELECT count(*) AS n FROM {quoted(table)}")[0]["n"]))

    def columns(self, table: str) -> dict[str, str]:
        rows = self.sql(f"DESCRIBE QUERY SELECT * FROM {quoted(table)}")
        return {str(row["col_name"]): str(row["data_type"]) for row in rows}

    def ensure(self, kind: str, name: str) -> None:
        """Creates a schema or a volume that is missing."""
        if not self.has(kind, name):
            self.sql(f"CREATE {kind} {quoted(name)}")
            cascade = " CASCADE" if kind == "SCHEMA" else ""
            self.cleanup.callback(self.sql, f"DROP {kind} {quoted(name)}{cascade}")

    def give_table(self, table: str, rows: list[dict[str, Any]], schema: str = "") -> None:
        self.ensure("SCHEMA", table.rpartition(".")[0])
        name = quoted(table)
        verb = "CREATE OR REPLACE" if table in self.created else "CREATE"
        self.sql(f"{verb} TABLE {name} ({schema or guess_schema(rows)})")
        self.created.add(table)
        self.cleanup.callback(self.sql, f"DROP TABLE IF EXISTS {name}")
        types = {key.lower(): kind for key, kind in self.columns(table).items()}
        tuples = []
        for row in rows:
            cells = {key.lower(): value for key, value in row.items()}
            assert cells.keys() <= types.keys(), f"{table} lacks a column of {row}."
            values = (literal(cells.get(key), kind) for key, kind in types.items())
            tuples.append(f"({', '.join(values)})")
        if tuples:
            self.sql(f"INSERT INTO {name} VALUES {', '.join(tuples)}")

    def give_files(self, target: str, source: Path) -> None:
        steps = target.strip("/").split("/")
        self.ensure("SCHEMA", ".".join(steps[1:3]))
        self.ensure("VOLUME", ".".join(steps[1:4]))
        files = self.lakeflow.ws.files
        is_folder = source.is_dir() or target.endswith("/") or len(steps) == 4
        for file in sorted(source.rglob("*")) if source.is_dir() else [source]:
            name = file.relative_to(source if source.is_dir() else source.parent)
            path = f"{target.rstrip('/')}/{name.as_posix()}" if is_folder else target
            if not file.is_dir():
                with file.open("rb") as content:
                    files.upload(path, content, overwrite=path in self.created)
                if path not in self.created:
                    self.cleanup.callback(files.delete, path)
                self.created.add(path)


@pytest.fixture
def warehouse(lakeflow: Lakeflow) -> Iterator[Warehouse]:
    with ExitStack() as cleanup:
        yield Warehouse(lakeflow, cleanup)


def read_rows(file: Path, delimiter: str = ",") -> list[dict[str, Any]]:
    with file.open(encoding="utf-8-sig", newline="") as content:
        if file.suffix.lower() in (".csv", ".tsv"):
            rows = csv.DictReader(content, delimiter=delimiter)
            return [{key: cell or None for key, cell in row.items()} for row in rows]
        whole = content.read().strip()
    lines = ",".join(line for line in whole.split("\n") if line.strip())
    return list(json.loads(whole if whole.startswith("[") else f"[{lines}]"))


def guess_schema(rows: list[dict[str, Any]]) -> str:
    columns = []
    for name in dict.fromkeys(name for row in rows for name in row):
        cells = [str(row[name]) for row in rows if row.get(name) is not None]
        fitting = (
            kind
            for kind, pattern in TYPE_PATTERNS.items()
            if cells and all(cell and re.fullmatch(pattern, cell) for cell in cells)
        )
        columns.append(f"`{name.replace('`', '``')}` {next(fitting, 'string')}")
    return ", ".join(columns)


def quoted(name: str) -> str:
    return ".".join(f"`{part.strip('`').replace('`', '``')}`" for part in name.split("."))


def literal(value: Any, kind: str = "") -> str:
    if value is None:
        return "NULL"
    plain = value if isinstance(value, str) else json.dumps(value)
    string = "'" + plain.replace("\\", "\\\\").replace("'", "\\'") + "'"
    if "<" in kind:
        return f"from_json({string}, {literal(kind)})"
    return f"CAST({string} AS {kind})" if kind else string
