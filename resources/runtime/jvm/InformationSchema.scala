package org.apache.spark.sql.connect.flowbench

import java.io.File
import java.sql.Timestamp
import java.util.Locale

import org.apache.spark.sql.{Row, SparkSession}
import org.apache.spark.sql.catalyst.catalog.{CatalogTable, CatalogTableType}
import org.apache.spark.sql.catalyst.plans.logical.{LocalRelation, LogicalPlan, SubqueryAlias}
import org.apache.spark.sql.catalyst.types.DataTypeUtils
import org.apache.spark.sql.classic
import org.apache.spark.sql.delta.{DeltaLog, DeltaTableUtils}
import org.apache.spark.sql.types._
import org.json4s.{DefaultFormats, Formats}
import org.json4s.jackson.JsonMethods.parse

/** Builds a catalog's `information_schema` for each query. Under `system` it covers all catalogs. */
object InformationSchema {
  private implicit val formats: Formats = DefaultFormats

  // Python's `spark.dialect` uses these table properties for metadata that Delta cannot store.
  private val KindProperty = "flowbench.kind"
  private val QueryProperty = "flowbench.query"
  private val KeyPrefix = "flowbench.key."

  def isIn(name: Seq[String]): Boolean = name.length == 3 && name(1).equalsIgnoreCase("information_schema")

  def table(name: Seq[String], spark: SparkSession): Option[LogicalPlan] = {
    val Seq(catalog, _, view) = name.map(_.toLowerCase(Locale.ROOT)): @unchecked
    new Views(catalog, Sandbox.current, spark.asInstanceOf[classic.SparkSession]).byName.lift(view).map {
      case (columns, rows) =>
        val schema = StructType.fromDDL(columns.split(", ").map(c => if (c.contains(' ')) c else s"$c string").mkString(","))
        SubqueryAlias(name, LocalRelation.fromExternalRows(DataTypeUtils.toAttributes(schema), rows.map(Row.fromSeq)))
    }
  }

  private final class Entry(val schema: SchemaName, val stored: CatalogTable, spark: classic.SparkSession) {
    val name: Seq[String] = Seq(schema.catalog, schema.schema, stored.identifier.table)
    private val metadata = Option.when(DeltaTableUtils.isDeltaTable(stored))(DeltaLog.forTable(spark, stored).update().metadata)
    private val properties = metadata.fold(stored.properties)(_.configuration)

    def columns: StructType = metadata.fold(stored.schema)(_.schema)
    def partitions: Seq[String] = metadata.fold(stored.partitionColumnNames)(_.partitionColumns)
    def comment: String = metadata.fold(stored.comment.orNull)(_.description)
    def kind: String = properties.getOrElse(KindProperty, stored.tableType.name)
    def query: Option[String] = stored.viewText.orElse(properties.get(QueryProperty))
    def format: String = stored.provider.fold("UNKNOWN_DATA_SOURCE_FORMAT")(_.toUpperCase(Locale.ROOT))

    /** Returns the name, kind and columns of each key constraint. */
    def keys: Seq[(String, String, Seq[String])] = properties.toSeq.sorted.collect {
      case (key, json) if key.startsWith(KeyPrefix) =>
        (key.stripPrefix(KeyPrefix), (parse(json) \ "kind").extract[String], (parse(json) \ "columns").extract[Seq[String]])
    }
  }

  private final class Views(catalog: String, sandbox: Sandbox, spark: classic.SparkSession) {
    private val owner = sandbox.rules.user
    private val schemas = sandbox.listedSchemas.filter(schema => catalog == "system" || schema.catalog == catalog)
    private lazy val entries = schemas.flatMap(schema => sandbox.tablesIn(schema).map(new Entry(schema, _, spark)))

    private val Table = "table_catalog, table_schema, table_name"
    private val Key = s"constraint_catalog, constraint_schema, constraint_name, $Table"

    private def yesOrNo(holds: Boolean) = if (holds) "YES" else "NO"

    private def typeName(dataType: DataType): String = dataType match {
      case IntegerType => "INT"
      case _: DecimalType => "DECIMAL"
      case other => other.typeName.takeWhile(_ != '(').toUpperCase(Locale.ROOT)
    }

    private def volumesOf(schema: SchemaName): Seq[String] =
      Option(new File(sandbox.dataFolder, s"volumes/${schema.catalog}/${schema.schema}").list()).toSeq.flatten.sorted

    val byName: PartialFunction[String, (String, Seq[Seq[Any]])] = {
      case "catalogs" =>
        "catalog_name, catalog_owner, comment" -> schemas.map(_.catalog).distinct.map(Seq(_, owner, null))
      case "schemata" =>
        "catalog_name, schema_name, schema_owner, comment" -> schemas.map { schema =>
          val comment = sandbox.store.getDatabase(sandbox.folded(schema)).description
          Seq(schema.catalog, schema.schema, owner, Some(comment).filter(_.nonEmpty).orNull)
        }
      case "tables" =>
        (s"$Table, table_type, is_insertable_into, commit_action, table_owner, comment, created timestamp, " +
          "created_by, last_altered timestamp, last_altered_by, data_source_format") -> entries.map { entry =>
          val created = new Timestamp(entry.stored.createTime)
          entry.name ++ Seq[Any](entry.kind, yesOrNo(entry.stored.tableType != CatalogTableType.VIEW), "PRESERVE", owner,
            entry.comment, created, owner, created, owner, entry.format)
        }
      case "columns" =>
        (s"$Table, column_name, ordinal_position int, column_default, is_nullable, full_data_type, data_type, " +
          "numeric_precision int, numeric_scale int, partition_index int, comment") ->
          (for (entry <- entries; (column, index) <- entry.columns.zipWithIndex) yield {
            val decimal = Some(column.dataType).collect { case decimal: DecimalType => decimal }
            entry.name ++ Seq[Any](column.name, index, column.getCurrentDefaultValue().orNull, yesOrNo(column.nullable),
              column.dataType.catalogString, typeName(column.dataType), decimal.map(d => Int.box(d.precision)).orNull,
              decimal.map(d => Int.box(d.scale)).orNull,
              Some(entry.partitions.indexOf(column.name)).filter(_ >= 0).map(Int.box).orNull, column.getComment().orNull)
          })
      case "views" =>
        s"$Table, view_definition" -> entries.flatMap(entry => entry.query.map(entry.name :+ _))
      case "routines" =>
        "routine_catalog, routine_schema, routine_name, specific_name, routine_owner, routine_type" ->
          (for (schema <- schemas; name <- sandbox.store.listFunctions(sandbox.folded(schema), "*"))
            yield Seq(schema.catalog, schema.schema, name, name, owner, "FUNCTION"))
      case "volumes" =>
        "volume_catalog, volume_schema, volume_name, volume_type, volume_owner, comment" ->
          (for (schema <- schemas; name <- volumesOf(schema))
            yield Seq(schema.catalog, schema.schema, name, "MANAGED", owner, null))
      case "table_constraints" =>
        s"$Key, constraint_type, enforced" ->
          (for (entry <- entries; (name, kind, _) <- entry.keys) yield entry.name.init ++ (name +: entry.name) ++ Seq(kind, "NO"))
      case "key_column_usage" =>
        s"$Key, column_name, ordinal_position int" ->
          (for (entry <- entries; (name, _, columns) <- entry.keys; (column, index) <- columns.zipWithIndex)
            yield entry.name.init ++ (name +: entry.name) ++ Seq[Any](column, index + 1))
      // Tags, masks, row filters and foreign key targets are accepted but not stored, so these views are empty.
      case "referential_constraints" =>
        ("constraint_catalog, constraint_schema, constraint_name, unique_constraint_catalog, " +
          "unique_constraint_schema, unique_constraint_name") -> Nil
      case "table_tags" => "catalog_name, schema_name, table_name, tag_name, tag_value" -> Nil
      case "column_tags" => "catalog_name, schema_name, table_name, column_name, tag_name, tag_value" -> Nil
      case "row_filters" => s"$Table, filter_name, target_columns" -> Nil
      case "column_masks" => s"$Table, column_name, mask_name, using_columns" -> Nil
    }
  }
}
