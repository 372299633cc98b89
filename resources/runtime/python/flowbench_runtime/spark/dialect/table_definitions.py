"""CREATE TABLE and ALTER TABLE. Keys are informational, so they are kept as table properties for information_schema."""

import json
import re
from collections.abc import Mapping
from typing import Any

from flowbench_runtime.notes import note
from flowbench_runtime.spark import folded_names, names
from flowbench_runtime.spark.dialect.noted import note_ignored
from flowbench_runtime.spark.dialect.statement import Statement, settings_in
from flowbench_runtime.sql.literals import literal, quoted_name
from flowbench_runtime.sql.syntax import Node, find, parse, render, split

_KEY_PREFIX = "flowbench.key."
_KEY_KINDS = {"PRIMARY KEY": "pk", "FOREIGN KEY": "fk", "UNIQUE": "uk"}
_KEY_OPTIONS = (
    "NOT ENFORCED",
    "DEFERRABLE",
    "INITIALLY DEFERRED",
    "NORELY",
    "RELY",
    "ENABLE NOVALIDATE",
    "MATCH FULL",
    "ON UPDATE NO ACTION",
    "ON DELETE NO ACTION",
    "TIMESERIES",
)
_CREATE_TABLE = re.compile(r"(?:\s|--[^\n]*\n)*create\s+(?:or\s+replace\s+)?table\s")
_SIGNS_OF_CHANGE = ("primary", "foreign", "references", "unique", "mask", "filter", "auto", "like", "clone", "delta.")
# Delta refuses these, or needs a library for them.
_PLATFORM_PROPERTIES = re.compile(
    r"delta\.(isolationLevel|autoOptimize\.autoCompact|universalFormat\..*|enableIcebergCompat.*|feature\.catalog.*)",
    re.IGNORECASE,
)


def is_plain(query: str) -> bool:
    """Returns True for a CREATE TABLE that surely has no Databricks-only syntax, and so needs no parsing."""
    lower = query.lower()
    return _CREATE_TABLE.match(lower) is not None and not any(sign in lower for sign in _SIGNS_OF_CHANGE)


def translate(statement: Statement) -> Any:
    if statement.accept("ALTER TABLE"):
        return _alter_table(statement, statement.name())
    if statement.accept("COMMENT ON VIEW"):
        return f"COMMENT ON TABLE{render(statement.take_rest())}"
    if statement.accept("COMMENT ON COLUMN"):
        *table, column = statement.name()
        text = "''" if statement.accept("IS NULL") or not statement.accept("IS") else render(statement.take_rest())
        return f"ALTER TABLE {names.quoted(table)} ALTER COLUMN {quoted_name(column)} COMMENT {text}"
    return create_table(statement)


def create_table(statement: Statement) -> str | None:
    if not statement.accept("CREATE TABLE", "CREATE OR REPLACE TABLE", "CREATE EXTERNAL TABLE", "REPLACE TABLE"):
        return None
    statement.accept("IF NOT EXISTS")
    start = render(statement.taken)
    name = statement.name()
    head = render(statement.taken)
    if statement.accept("LIKE"):
        target, source = (_folded(statement.session, parts) for parts in (name, statement.name()))
        return f"{start} {target} LIKE {source}{render(statement.take_rest())}"
    if statement.accept("DEEP CLONE", "CLONE"):
        note("imitated", "DEEP CLONE", "A deep clone copies only the rows and columns locally.")
        return f"{head} AS SELECT * FROM{render(statement.take_rest())}"
    keys: dict[str, str] = {}
    columns = statement.take("group")
    if not name or (columns and columns.items and columns.items[0].word in ("SELECT", "WITH")):
        return None
    if columns:
        entries, keys = without_keys(split(columns.items), name[-1])
        head += f"{columns.lead}({','.join(map(render, entries))}{columns.text})"
    rest = statement.take_rest()
    query = next((i for i, node in enumerate(rest) if node.word in ("AS", "SELECT")), len(rest))
    return f"{head}{table_clauses(statement.session, rest[:query], keys)}{render(rest[query:])}"


def table_clauses(session: Any, clauses: list[Node], added: Mapping[str, str]) -> str:
    """Returns the clauses as SQL, without the Databricks-only ones and with the `added` table properties."""
    if (at := find(clauses, "CLUSTER BY AUTO")) is not None:
        note_ignored("Automatic clustering and optimization")
        clauses = clauses[:at] + clauses[at + 3 :]
    if (at := find(clauses, "WITH ROW FILTER")) is not None:
        note_ignored("Row filters and column masks")
        clauses = clauses[:at] + clauses[(find(clauses, "ON", at) or at) + 2 :]
    properties = dict(added)
    if (at := find(clauses, "TBLPROPERTIES")) is not None and at + 1 < len(clauses):
        given = settings_in(session, clauses[at + 1].items)
        if not added and _portable(given) == given:
            return render(clauses)
        properties.update(_portable(given))
        clauses = clauses[:at] + clauses[at + 2 :]
    return render(clauses) + (f" TBLPROPERTIES {_listed(properties)} " if properties else "")


def without_keys(entries: list[list[Node]], table: str) -> tuple[list[list[Node]], dict[str, str]]:
    """Returns a column list's entries without keys and masks, and the table properties that record the keys."""
    kept: list[list[Node]] = []
    keys: dict[str, str] = {}
    for entry in filter(None, entries):
        if key := _take_key(Statement(None, entry), table, None):
            keys.update(key)
        else:
            kept.append(_column_without_keys(entry, table, keys))
    described = (json.loads(text) for text in keys.values())
    required = {column.lower() for key in described if key["kind"] == "PRIMARY KEY" for column in key["columns"]}
    return [
        entry + parse(" NOT NULL") if entry[0].value.lower() in required and find(entry, "NOT NULL") is None else entry
        for entry in kept
    ], keys


def table_properties(session: Any, name: list[str]) -> dict[str, str]:
    return dict(map(tuple, names.plain_sql(session, f"SHOW TBLPROPERTIES {names.quoted(name)}").collect()))


def _column_without_keys(entry: list[Node], table: str, keys: dict[str, str]) -> list[Node]:
    kept = entry[:2]
    options = Statement(None, entry[2:])
    while options.rest:
        if options.rest[0].word not in ("CONSTRAINT", "PRIMARY", "FOREIGN", "REFERENCES", "UNIQUE", "MASK") or kept[
            -1
        ].word in ("<", ","):
            kept.append(options.rest[0])
            options.position += 1
        elif options.accept("MASK"):
            note_ignored("Row filters and column masks")
            options.name()
            if options.accept("USING COLUMNS"):
                options.take("group")
        elif key := _take_key(options, table, entry[0].value):
            keys.update(key)
        else:
            return kept + options.rest
    return kept


def _take_key(clause: Statement, table: str, column: str | None) -> dict[str, str]:
    """Reads a table or column key constraint as a property. For any other clause it consumes nothing and returns {}."""
    start = clause.position
    name = clause.name() if clause.accept("CONSTRAINT") else []
    kind = clause.accept(*_KEY_KINDS) or ("FOREIGN KEY" if column and find(clause.rest, "REFERENCES") == 0 else "")
    listed = None if column else clause.take("group")
    if not kind or not (column or listed):
        clause.position = start
        return {}
    columns = [entry[0].value for entry in split(listed.items)] if listed else [str(column)]
    if clause.accept("REFERENCES"):
        clause.name()
        clause.take("group")
    while clause.accept(*_KEY_OPTIONS):
        pass
    default = "_".join([table, *([] if kind == "PRIMARY KEY" else columns), _KEY_KINDS[kind]])
    return {_KEY_PREFIX + (name[0] if name else default).lower(): json.dumps({"kind": kind, "columns": columns})}


def _alter_table(statement: Statement, name: list[str]) -> Any:
    session, alter = statement.session, f"ALTER TABLE {names.quoted(name)}"
    if statement.accept("ADD"):
        key = _take_key(statement, name[-1], None)
        return f"{alter} SET TBLPROPERTIES {_listed(key)}" if key else None
    if statement.accept("SET TBLPROPERTIES") and (listed := statement.take("group")):
        properties = _portable(settings_in(session, listed.items))
        return f"{alter} SET TBLPROPERTIES {_listed(properties)}" if properties else statement.no_result()
    if kind := statement.accept("DROP CONSTRAINT", "DROP PRIMARY KEY", "DROP FOREIGN KEY"):
        return _drop_key(statement, name, kind.removeprefix("DROP "))
    if statement.accept("ALTER COLUMN", "CHANGE COLUMN", "ALTER"):
        column = statement.name()
        if change := statement.accept("SET NOT NULL", "DROP NOT NULL"):
            # Delta cannot make a column required afterwards. A check has the same effect.
            check = quoted_name("_".join([*column, "not_null"]))
            names.plain_sql(session, f"{alter} DROP CONSTRAINT IF EXISTS {check}")
            if change == "SET NOT NULL":
                return f"{alter} ADD CONSTRAINT {check} CHECK ({names.quoted(column)} IS NOT NULL)"
    return None


def _drop_key(statement: Statement, name: list[str], kind: str) -> Any:
    may_be_missing = statement.accept("IF EXISTS")
    properties = table_properties(statement.session, name)
    keys = {key: json.loads(text) for key, text in properties.items() if key.startswith(_KEY_PREFIX)}
    if kind == "CONSTRAINT":
        dropped = [key for key in [_KEY_PREFIX + "".join(statement.name()).lower()] if key in keys]
    else:
        listed = statement.take("group")
        columns = [entry[0].value for entry in split(listed.items)] if listed else None
        dropped = [key for key, facts in keys.items() if facts["kind"] == kind and columns in (None, facts["columns"])]
    statement.accept("CASCADE", "RESTRICT")
    if dropped:
        return f"ALTER TABLE {names.quoted(name)} UNSET TBLPROPERTIES ({', '.join(map(literal, dropped))})"
    if kind != "CONSTRAINT" and not may_be_missing:
        raise ValueError(f"The table {'.'.join(name)} has no such {kind.lower()}.")
    return None if kind == "CONSTRAINT" else statement.no_result()


def _folded(session: Any, name: list[str]) -> str:
    """Returns the table's name in Spark's session catalog, for a command that accepts no catalog."""
    catalog, schema, table = names.full_name(session, name)
    names.require_schema(session, [catalog, schema])
    return names.quoted([folded_names.fold(session, catalog, schema), table])


def _portable(properties: Mapping[str, str]) -> dict[str, str]:
    for key in filter(_PLATFORM_PROPERTIES.fullmatch, properties):
        note("no-effect", key, f"The table property {key} has no effect locally.")
    return {key: value for key, value in properties.items() if not _PLATFORM_PROPERTIES.fullmatch(key)}


def _listed(properties: Mapping[str, str]) -> str:
    return f"({', '.join(f'{literal(key)} = {literal(value)}' for key, value in properties.items())})"
