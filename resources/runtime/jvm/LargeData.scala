package org.apache.spark.sql.connect.flowbench

import org.apache.spark.connect.proto
import org.apache.spark.sql.SparkSession
import org.apache.spark.sql.catalyst.expressions.{Expression, MonotonicallyIncreasingID, SparkPartitionID}
import org.apache.spark.sql.catalyst.plans.logical.{LocalRelation, LogicalPlan, Range}
import org.apache.spark.sql.catalyst.rules.Rule
import org.apache.spark.sql.delta.Snapshot
import org.apache.spark.sql.delta.files.TahoeFileIndex
import org.apache.spark.sql.delta.flowbench.SmallLogs
import org.apache.spark.sql.execution.datasources.{HadoopFsRelation, LogicalRelation, TextBasedFileFormat}
import org.apache.spark.sql.internal.SQLConf

/** A session starts with the settings in `small_data.args`. This changes them once a query reads much data. */
object LargeData {
  private val ManyRows = 250000
  private val ManyBytes = 32 << 20
  /** For files in a compact format whose rows have not been counted. */
  private val ManyCompactBytes = 8 << 20

  private val threads = Runtime.getRuntime.availableProcessors.max(2)
  private val Partitions = "spark.sql.shuffle.partitions"
  private val forLargeData = Map(
    Partitions -> (threads * 4).toString,
    "spark.sql.leafNodeDefaultParallelism" -> threads.toString,
    "spark.sql.adaptive.enabled" -> "true",
    "spark.sql.codegen.wholeStage" -> "true",
    "spark.sql.parquet.compression.codec" -> "snappy",
    "spark.databricks.delta.stats.limitPushdown.enabled" -> "true",
    "spark.databricks.delta.optimizeMetadataQuery.enabled" -> "true")

  final class Watch(session: SparkSession) extends Rule[LogicalPlan] {
    override def apply(plan: LogicalPlan): LogicalPlan = {
      if (plan.collectWithSubqueries { case node if isLarge(node) => node }.nonEmpty) grow(session, plan.isStreaming)
      plan
    }
  }

  def isSessionSmall: Boolean = !SQLConf.get.wholeStageEnabled

  /** Spark Connect fixes a range's partitions before there is a plan to look at. */
  def noteRange(session: SparkSession, range: proto.Range): Unit =
    if (range.getStep != 0 && (BigInt(range.getEnd) - range.getStart) / range.getStep > ManyRows) grow(session, false)

  /** Spark would compute these for typed-in rows as if there were one partition, which makes ids consecutive. */
  def dependsOnPartition(expression: Expression): Boolean =
    expression.exists(part => part.isInstanceOf[MonotonicallyIncreasingID] || part.isInstanceOf[SparkPartitionID])

  def isLarge(table: Snapshot): Boolean =
    table.sizeInBytes > ManyBytes || SmallLogs.rowCount(table).fold(table.sizeInBytes > ManyCompactBytes)(_ > ManyRows)

  def isLarge(node: LogicalPlan): Boolean = node match {
    case range: Range => range.numElements > ManyRows
    case rows: LocalRelation => rows.data.sizeIs > ManyRows
    case LogicalRelation(files: HadoopFsRelation, _, _, _, _) => files.location match {
      case delta: TahoeFileIndex => isLarge(delta.deltaLog.unsafeVolatileSnapshot)
      case other if files.fileFormat.isInstanceOf[TextBasedFileFormat] => other.sizeInBytes > ManyBytes
      case other => other.sizeInBytes > ManyCompactBytes
    }
    case _ => false
  }

  private def grow(session: SparkSession, isStream: Boolean): Unit = {
    val conf = session.sessionState.conf
    for ((key, value) <- forLargeData if !(isStream &&
      key == Partitions)) { // A stream's checkpoint fixes its partitions.
      // A setting that the task has made is another string object, even when it has the same value.
      if (session.sparkContext.conf.getOption(key)
        .exists(_ eq conf.getConfString(key, null))) conf.setConfString(key, value)
    }
  }
}
