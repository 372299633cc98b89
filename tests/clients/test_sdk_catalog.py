"""Schemas, tables and volumes, through the Databricks SDK and as Spark sees them."""

import io
import os
import signal

import pytest
from databricks.sdk import errors
from databricks.sdk.service.catalog import VolumeType
from flowbench_cli import wait_until
from sdk_client import client_for
from sdk_data import LONG_SLEEP, execute, rows_of, run_code, unique

AWKWARD = "it's ${x} :p1 \\ ü"


def engine_phase(workspace):
    return workspace.api_client.do("GET", "/api/flowbench/1/status")["engine"]["phase"]


def names(entries):
    return [entry.name for entry in entries]


def test_spark_sees_the_schemas_of_the_api_and_the_api_those_of_spark(workspace):
    catalog = unique("catalog")
    rows_of(workspace, f"CREATE SCHEMA {catalog}.`by-sql` COMMENT 'from SQL'")
    created = workspace.schemas.create("By-Äpi", catalog, comment=AWKWARD, properties={"a b": AWKWARD, "old": "1"})

    assert (created.full_name, created.comment) == (f"{catalog}.by-äpi", AWKWARD)
    assert created.properties == {"a b": AWKWARD, "old": "1"}
    listed = [[schema.name, schema.comment] for schema in workspace.schemas.list(catalog, max_results=1)]
    query = f"SELECT schema_name, comment FROM {catalog}.information_schema.schemata ORDER BY 1"
    assert listed == rows_of(workspace, query) == [["by-sql", "from SQL"], ["by-äpi", AWKWARD], ["default", None]]

    updated = workspace.schemas.update(created.full_name, comment="new", properties={"new": "2"})
    assert (updated.comment, updated.properties) == ("new", {"new": "2"})
    workspace.schemas.delete(f"{catalog}.by-sql")
    assert rows_of(workspace, query) == [["by-äpi", "new"], ["default", None]]


def test_a_catalog_comes_and_goes_with_all_that_it_holds(workspace):
    name = unique("catalog")
    assert workspace.catalogs.create(name).name == workspace.catalogs.get(name).name == name
    workspace.schemas.create("raw", name, storage_root="s3://lake/raw")
    schema = workspace.schemas.update(f"{name}.raw", comment="new")
    workspace.volumes.create(name, "raw", "landing", VolumeType.MANAGED)

    assert (schema.storage_root, schema.properties) == ("s3://lake/raw", None)
    assert rows_of(workspace, "SHOW CATALOGS") == [[catalog.name] for catalog in workspace.catalogs.list(max_results=1)]
    with pytest.raises(errors.BadRequest, match="not empty"):
        workspace.catalogs.delete(name)
    workspace.catalogs.delete(name, force=True)
    assert [name] not in rows_of(workspace, "SHOW CATALOGS")
    for call, gone in [(workspace.catalogs.get, name), (workspace.volumes.read, f"{name}.raw.landing")]:
        with pytest.raises(errors.NotFound):
            call(gone)


def test_an_external_volume_and_table_are_at_their_location(workspace):
    name = unique("far")
    location = f"s3://lake/{name}"
    volume = workspace.volumes.create("main", "default", name, VolumeType.EXTERNAL, storage_location=location)
    workspace.files.upload(f"/Volumes/main/default/{name}/a.txt", io.BytesIO(b"ebb"))
    workspace.volumes.delete(volume.full_name)
    rows_of(workspace, f"CREATE TABLE {name} LOCATION '{location}_table' AS SELECT * FROM text.`{location}`")

    assert (volume.volume_type, volume.storage_location) == (VolumeType.EXTERNAL, location)
    assert rows_of(workspace, f"SELECT * FROM {name}") == [["ebb"]]
    table = workspace.tables.get(f"main.default.{name}")
    assert (table.table_type.value, names(table.columns)) == ("EXTERNAL", ["value"])
    assert table.storage_location == f"{location}_table"


def test_tables_are_described_as_they_are_now(workspace):
    name = unique("tables")
    schema = f"main.{name}"
    rows_of(
        workspace,
        f"CREATE TABLE {schema}.tides (level decimal(4,1) NOT NULL COMMENT 'metres', port string) "
        "PARTITIONED BY (port) COMMENT 'by port' TBLPROPERTIES ('source' = 'gauge')",
    )
    rows_of(workspace, f"ALTER TABLE {schema}.tides ADD COLUMN notes map<string, array<bigint>>")
    rows_of(workspace, f"CREATE VIEW {schema}.ports AS SELECT port FROM {schema}.tides")

    table = workspace.tables.get(f"{schema}.TIDES")
    assert (table.table_type.value, table.data_source_format.value) == ("MANAGED", "DELTA")
    assert (table.comment, table.properties["source"]) == ("by port", "gauge")
    assert [
        (c.name, c.type_name.value, c.type_text, c.nullable, c.partition_index, c.comment) for c in table.columns
    ] == [
        ("level", "DECIMAL", "decimal(4,1)", False, None, "metres"),
        ("port", "STRING", "string", True, 0, None),
        ("notes", "MAP", "map<string,array<bigint>>", True, None, None),
    ]
    view, _ = workspace.tables.list("main", name, max_results=1)
    assert (view.table_type.value, names(view.columns)) == ("VIEW", ["port"])
    assert view.view_definition == f"SELECT port FROM {schema}.tides"
    with pytest.raises(errors.BadRequest, match="not empty"):
        workspace.schemas.delete(schema)

    for full_name in (view.full_name, table.full_name):
        assert workspace.tables.exists(full_name).table_exists
        workspace.tables.delete(full_name)
        assert not workspace.tables.exists(full_name).table_exists
    assert rows_of(workspace, f"SHOW TABLES IN {schema}") == []


def test_volumes_agree_with_spark_and_go_with_their_schema(workspace):
    name = unique("volumes")
    workspace.volumes.create("main", name, "by_api", VolumeType.MANAGED, comment="old")
    rows_of(workspace, f"CREATE VOLUME main.{name}.by_sql")
    workspace.files.upload(f"/Volumes/main/{name}/by_api/a.txt", io.BytesIO(b"ebb"))

    assert workspace.volumes.update(f"main.{name}.by_api", comment="new").comment == "new"
    assert names(workspace.volumes.list("main", name, max_results=1)) == ["by_api", "by_sql"]
    assert rows_of(workspace, f"SELECT * FROM text.`/Volumes/main/{name}/by_api`") == [["ebb"]]
    with pytest.raises(errors.ResourceAlreadyExists):
        workspace.volumes.create("main", name, "by_sql", VolumeType.MANAGED)
    workspace.volumes.delete(f"main.{name}.by_sql")
    assert rows_of(workspace, f"SHOW VOLUMES IN main.{name}") == [[name, "by_api"]]

    workspace.schemas.delete(f"main.{name}", force=True)
    with pytest.raises(errors.NotFound):
        workspace.files.get_metadata(f"/Volumes/main/{name}/by_api/a.txt")


def test_refusals_are_typed(workspace):
    for call, name in [
        (workspace.catalogs.get, "absent"),
        (workspace.schemas.get, "main.absent"),
        (workspace.schemas.delete, "main.absent"),
        (workspace.tables.get, "main.default.absent"),
        (workspace.tables.delete, "main.default.absent"),
        (workspace.volumes.read, "main.default.absent"),
    ]:
        with pytest.raises(errors.NotFound, match="absent"):
            call(name)
    with pytest.raises(errors.NotFound):
        list(workspace.tables.list("main", "absent"))
    with pytest.raises(errors.ResourceAlreadyExists):
        workspace.schemas.create("default", "main")
    with pytest.raises(errors.InvalidParameterValue, match="3 parts"):
        workspace.tables.get("main.default")
    for name in ("..", "a/b", "a b"):
        with pytest.raises(errors.InvalidParameterValue, match="no valid name"):
            workspace.volumes.create("main", "default", name, VolumeType.MANAGED)
    with pytest.raises(errors.InvalidParameterValue, match="must not contain"):
        workspace.volumes.create("main", "default", "far", VolumeType.EXTERNAL, storage_location="s3://../../far")
    assert workspace.metastores.current().default_catalog_name == "main"


def test_a_scenarios_task_reaches_its_own_sandbox(flowbench, workspace, tmp_path):
    name = unique("scenario")
    code = f"""
        import io
        from databricks.sdk import WorkspaceClient
        client = WorkspaceClient()
        client.schemas.create("{name}", "main")
        client.files.upload("/Volumes/main/{name}/v/a.txt", io.BytesIO(b"own"))
        query = "SELECT * FROM text.`/Volumes/main/{name}/v`"
        response = client.statement_execution.execute_statement(query, "w", wait_timeout="50s")
        assert response.result.data_array == [["own"]] and spark.catalog.databaseExists("main.{name}")
    """
    flowbench.run_notebook(tmp_path, code)
    with pytest.raises(errors.NotFound):
        list(workspace.volumes.list("main", name))


def test_the_persistent_sandbox_outlives_spark_and_the_workspace(own_flowbench):
    workspace = client_for(own_flowbench)
    for name in ("Tide-ü", "gone"):
        workspace.schemas.create(name, "port", comment=AWKWARD, properties={"a": "b"})
    workspace.schemas.delete("port.gone")
    workspace.files.upload("/Volumes/port/default/v/a.txt", io.BytesIO(b"ebb"))
    workspace.workspace.mkdirs("/Shared/kept")
    assert engine_phase(workspace) == "STOPPED"

    schemas = "SELECT schema_name, comment FROM port.information_schema.schemata ORDER BY 1"
    assert rows_of(workspace, schemas) == [["default", None], ["tide-ü", AWKWARD]]
    rows_of(workspace, "CREATE TABLE port.default.levels AS SELECT 1 AS n")
    ((engine,),) = rows_of(workspace, "SELECT reflect('java.lang.ProcessHandle', 'current')")
    hold = f"SELECT reflect('java.lang.System', 'setProperty', 'held', 'yes'), {LONG_SLEEP}"
    held = workspace.statement_execution.execute_statement(hold, "w", wait_timeout="0s").statement_id
    wait_until(lambda: rows_of(workspace, "SELECT reflect('java.lang.System', 'getProperty', 'held')") == [["yes"]])
    os.kill(int(engine), signal.SIGKILL)
    error = wait_until(lambda: workspace.statement_execution.get_statement(held).status.error)
    assert (error.error_code.value, error.message[:17]) == ("INTERNAL_ERROR", "Spark has stopped")
    run_code(workspace, "spark.sql('INSERT INTO port.default.levels VALUES (2)')")
    own_flowbench("stop")

    workspace = client_for(own_flowbench)
    assert names(workspace.tables.get("port.default.levels").columns) == ["n"]
    assert workspace.files.download("/Volumes/port/default/v/a.txt").contents.read() == b"ebb"
    assert workspace.workspace.get_status("/Shared/kept").path == "/Shared/kept"
    assert rows_of(workspace, "SELECT n FROM port.default.levels ORDER BY n") == [["1"], ["2"]]
    workspace.schemas.delete("port.default", force=True)
    assert "NOT_FOUND" in execute(workspace, "SELECT * FROM port.default.levels").status.error.message
