"""Rewrites table names for Delta's Python API, which knows only Spark's session catalog and not the current one."""

from typing import Any

from delta.connect.tables import DeltaTable, DeltaTableBuilder

from flowbench_runtime.spark import creation_lock, folded_names, names


def install() -> None:
    for_name, table_name = DeltaTable.forName, DeltaTableBuilder.tableName
    execute = DeltaTableBuilder.execute

    def for_full_name(sparkSession: Any, tableOrViewName: str) -> DeltaTable:
        name = tableOrViewName
        if "/" not in name:
            parts = names.full_name(sparkSession, names.split(folded_names.unfold(name)))
            # Delta looks the catalog up before the engine has seen a plan that names it.
            sparkSession.conf.set(f"spark.sql.catalog.{parts[0]}", sparkSession.conf.get("spark.sql.catalog.main"))
            name = names.quoted(parts)
        return for_name(sparkSession, name)

    def folded_table_name(self: DeltaTableBuilder, identifier: str) -> DeltaTableBuilder:
        if "/" not in identifier:  # The builder cannot parse three parts.
            catalog, schema, table = names.full_name(self._spark, names.split(identifier))
            identifier = names.quoted([folded_names.fold(self._spark, catalog, schema), table])
        return table_name(self, identifier)

    def execute_with_lock(self: DeltaTableBuilder) -> DeltaTable:
        with creation_lock.lock_names([self._tableName or self._location or ""]):
            return execute(self)

    DeltaTableBuilder.execute = execute_with_lock  # type: ignore[method-assign]
    DeltaTable.forName = staticmethod(for_full_name)  # type: ignore[method-assign]
    DeltaTableBuilder.tableName = folded_table_name  # type: ignore[method-assign]
