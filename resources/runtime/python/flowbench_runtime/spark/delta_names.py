"""Delta's own API looks for a short table name in Spark's catalog, not in the current one. So it gets full names."""

from typing import Any

from delta.connect.tables import DeltaTable, DeltaTableBuilder

from flowbench_runtime import sql_text
from flowbench_runtime.spark import dialect


def _full_name(session: Any, name: str) -> str:
    return name if "/" in name else ".".join(map(sql_text.quoted_name, dialect.full_name_parts(session, name)))


def install() -> None:
    for_name, table_name = DeltaTable.forName, DeltaTableBuilder.tableName

    def for_full_name(sparkSession: Any, tableOrViewName: str) -> DeltaTable:
        return for_name(sparkSession, _full_name(sparkSession, tableOrViewName))

    def full_table_name(self: DeltaTableBuilder, identifier: str) -> DeltaTableBuilder:
        return table_name(self, _full_name(self._spark, identifier))

    DeltaTable.forName = staticmethod(for_full_name)  # type: ignore[method-assign]
    DeltaTableBuilder.tableName = full_table_name  # type: ignore[method-assign]
