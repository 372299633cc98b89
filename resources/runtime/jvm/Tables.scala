package org.apache.spark.sql.connect.flowbench

import org.apache.spark.sql.catalyst.catalog.{CatalogTable, CatalogTableType}
import org.apache.spark.sql.classic.SparkSession
import org.apache.spark.sql.delta.{DeltaLog, DeltaTableUtils, Snapshot}
import org.apache.spark.sql.types.StructType
import org.json4s.{JArray, JObject, JString}
import org.json4s.JsonDSL._

/** Lists and summarizes a sandbox's tables for the run record. */
object Tables {
  def of(sandbox: Sandbox): Seq[(String, CatalogTable)] =
    for {
      schema <- sandbox.listedSchemas
      name <- sandbox.store.listTables(sandbox.folded(schema))
      table = sandbox.store.getTable(sandbox.folded(schema), name)
      if table.tableType != CatalogTableType.VIEW
    } yield s"$schema.$name" -> table

  /** Returns each table's row count and columns. It skips generated sample tables, which are only listed as assumed. */
  def describe(sandbox: Sandbox, spark: SparkSession): JObject =
    JObject(of(sandbox).toList.filterNot(table => sandbox.assumed.contains(table._1)).map { case (name, table) =>
      def frame = spark.table(table.identifier)
      val snapshot = Option.when(DeltaTableUtils.isDeltaTable(table))(DeltaLog.forTable(spark, table).update())
      name -> summary(snapshot.flatMap(loggedCount).getOrElse(frame.count()), snapshot.fold(frame.schema)(_.schema))
    })

  private def summary(count: Long, schema: StructType): JObject =
    ("count" -> count) ~
      ("columns" -> JArray(schema.toList.map(f => JArray(List(JString(f.name), JString(f.dataType.catalogString))))))

  /** A small table's checksum lists its files with their row counts, which spares a Spark job. */
  private def loggedCount(snapshot: Snapshot): Option[Long] =
    snapshot.checksumOpt.flatMap(_.allFiles).map(_.map(_.numLogicalRecords)).collect {
      case counts if counts.forall(_.isDefined) => counts.flatten.sum
    }
}
