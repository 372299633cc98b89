"""Governance and tuning statements, which change no data. They are ignored, with a notice in the run record."""

from typing import Any

from flowbench_runtime.notes import note
from flowbench_runtime.spark import names, settings
from flowbench_runtime.spark.dialect.statement import Statement
from flowbench_runtime.sql.syntax import find

_TABLES = ("TABLE", "VIEW", "MATERIALIZED VIEW", "STREAMING TABLE")
_OTHER_OBJECTS = ("CATALOG", "SCHEMA", "DATABASE", "VOLUME", "FUNCTION")
_CHANGES = {
    "Tags": ("SET TAGS", "UNSET TAGS"),
    "Owners": ("SET OWNER TO", "OWNER TO"),
    "Row filters and column masks": ("SET ROW FILTER", "DROP ROW FILTER", "SET MASK", "DROP MASK"),
    "Automatic clustering and optimization": (
        "CLUSTER BY AUTO",
        *(f"{word} PREDICTIVE OPTIMIZATION" for word in ("ENABLE", "DISABLE", "INHERIT")),
    ),
    "Refresh schedules": ("ADD SCHEDULE", "ALTER SCHEDULE", "DROP SCHEDULE"),
}


def note_ignored(what: str) -> None:
    note("no-effect", what, f"{what} are accepted, and have no effect locally.")


def translate(statement: Statement) -> Any:
    if statement.accept("SET") and (equals := find(statement.nodes, "=")):
        key, value = (
            "".join(node.value for node in part) for part in (statement.nodes[1:equals], statement.nodes[equals + 1 :])
        )
        statement.take_rest()
        if key.upper() == "ANSI_MODE":
            return f"SET spark.sql.ansi.enabled = {value}"
        if settings.note_if_ignored(key, value):
            return statement.no_result()
    statement.position = 0
    if statement.accept("SHOW GRANTS", "SHOW GRANT"):
        statement.take_rest()
        note_ignored("Grants")
        return statement.session.createDataFrame(
            [], "Principal string, ActionType string, ObjectType string, ObjectKey string"
        )
    what, table = _subject(statement)
    if not what:
        return None
    statement.take_rest()  # The notice covers the whole statement.
    if table:
        statement.session.table(names.quoted(table)).schema  # noqa: B018  # Databricks too fails on a missing table.
    note_ignored(what)
    return statement.no_result()


def _subject(statement: Statement) -> tuple[str, list[str]]:
    """Returns what the statement sets, or "" if it is not an ignored kind, and the name of its table, if any."""
    if statement.accept("GRANT", "REVOKE", "DENY"):
        statement.position = find(statement.nodes, "ON") or 0
        return "Grants", statement.name() if statement.accept(*(f"ON {kind}" for kind in _TABLES)) else []
    if statement.accept("SET TAG ON", "UNSET TAG ON"):
        return "Tags", statement.name() if statement.accept(*_TABLES) else []
    if statement.accept("COMMENT ON CATALOG", "COMMENT ON VOLUME"):
        return "Comments on catalogs and volumes", []
    if statement.accept("ANALYZE TABLE"):
        return "Requests for statistics", statement.name()
    if statement.accept("CACHE SELECT"):
        return "Requests to the disk cache", []
    if statement.accept("ALTER") and (kind := statement.accept(*_TABLES, *_OTHER_OBJECTS)):
        name = statement.name()
        if statement.accept("ALTER COLUMN", "CHANGE COLUMN"):
            statement.name()
        for what, phrases in _CHANGES.items():
            if statement.accept(*phrases):
                return what, name if kind in _TABLES else []
    return "", []
