"""INSERT ... REPLACE ON and REPLACE USING, as one MERGE, so that the delete and the insert are one commit."""

import re

from flowbench_runtime.spark import names
from flowbench_runtime.spark.dialect import queries
from flowbench_runtime.spark.dialect.statement import Statement
from flowbench_runtime.sql.literals import quoted_name
from flowbench_runtime.sql.syntax import render, split

_SIGN = re.compile(r"\breplace\s+(?:on|using)\b", re.IGNORECASE)


def may_be_one(query: str) -> bool:
    return _SIGN.search(query) is not None


def translate(statement: Statement) -> str | None:
    if not statement.accept("INSERT INTO TABLE", "INSERT INTO"):
        return None
    table = names.quoted(statement.name())
    old = names.quoted(statement.name()) if statement.accept("AS") else "old"
    by_name = statement.accept("BY NAME")
    kind = statement.accept("REPLACE ON", "REPLACE USING")
    if not kind or not (condition := statement.take("group")):
        return None
    query, new = statement.take_rest(), "new"
    if len(query) == 3 and query[0].is_group and query[1].word == "AS":
        query, new = query[:1], quoted_name(query[2].value)
    session = statement.session
    rows = names.plain_sql(session, render(queries.translate(session, query)))
    given = list(map(quoted_name, rows.columns))
    filled = given if by_name else list(map(quoted_name, session.table(table).columns))
    if len(filled) != len(given):
        raise ValueError(f"[INSERT_COLUMN_ARITY_MISMATCH] {table} has {len(filled)} columns, the query {len(given)}.")
    keys = (render(entry).strip() for entry in split(condition.items))
    matches = render([condition]) if kind == "REPLACE ON" else " AND ".join(f"{old}.{k} = {new}.{k}" for k in keys)
    # Each row comes twice: once to find what it replaces, and once to be inserted.
    return f"""MERGE INTO {table} AS {old}
        USING (SELECT *, explode(array(true, false)) AS __replaces FROM {queries.temporary_view(rows)}) AS {new}
        ON {new}.__replaces AND {matches}
        WHEN MATCHED THEN DELETE
        WHEN NOT MATCHED AND NOT {new}.__replaces
            THEN INSERT ({", ".join(filled)}) VALUES ({", ".join(f"{new}.{name}" for name in given)})"""
