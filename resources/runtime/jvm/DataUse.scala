package org.apache.spark.sql.connect.flowbench

import java.util

import scala.collection.concurrent.TrieMap

import io.delta.storage.LocalLogStore
import org.apache.hadoop.conf.Configuration
import org.apache.hadoop.fs.Path
import org.apache.spark.scheduler.{SparkListener, SparkListenerEvent}
import org.apache.spark.sql.catalyst.plans.logical.{Command, LogicalPlan}
import org.apache.spark.sql.classic.SparkSession
import org.apache.spark.sql.delta.DeltaLogFileIndex
import org.apache.spark.sql.delta.files.TahoeFileIndex
import org.apache.spark.sql.execution.datasources.{HadoopFsRelation, InsertIntoHadoopFsRelationCommand, LogicalRelation}
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd
import org.apache.spark.sql.internal.SQLConf
import org.json4s.JObject
import org.json4s.JsonDSL._

/** What each task has read and written. Reads come from the plans that Spark ran, and writes from Delta's commits. */
object DataUse extends SparkListener {
  private val TaskSetting = "spark.flowbench.task"
  private val MostNames = 200

  private final case class Use(task: String, isWrite: Boolean, path: String)
  private val uses = TrieMap.empty[Use, Unit]

  def note(conf: SQLConf, isWrite: Boolean, path: Path): Unit =
    for (task <- Option(conf.getConfString(TaskSetting, null))) uses(Use(task, isWrite, SandboxFileSystem.shown(path))) = ()

  override def onOtherEvent(event: SparkListenerEvent): Unit = event match {
    case end: SparkListenerSQLExecutionEnd if end.qe != null && end.executionFailure.isEmpty =>
      val conf = end.qe.sparkSession.sessionState.conf
      end.qe.analyzed match {
        case write: InsertIntoHadoopFsRelationCommand =>
          note(conf, true, write.outputPath)
          scanned(write.query).foreach(note(conf, false, _))
        case _: Command => // Defining a view reads nothing, and a command that does read runs a plan for it.
        case query => scanned(query).foreach(note(conf, false, _))
      }
    case _ =>
  }

  private def scanned(plan: LogicalPlan): Seq[Path] =
    plan.collectWithSubqueries { case LogicalRelation(files: HadoopFsRelation, _, _, _, _) => files.location }.flatMap {
      case _: DeltaLogFileIndex => Nil
      case delta: TahoeFileIndex => Seq(delta.path)
      case files => files.rootPaths
    }

  /** Tells the task's uses, with tables by name and other data by path. */
  def of(task: String, sandbox: Sandbox, spark: SparkSession): JObject = {
    spark.sparkContext.listenerBus.waitUntilEmpty()
    val tables = Tables.of(sandbox).map { case (name, table) => SandboxFileSystem.shown(new Path(table.location)) -> name }.toMap
    // A table that was dropped or renamed is still known by its folder.
    def nameOf(path: String) = tables.getOrElse(path,
      if (SandboxFileSystem.isBelow(path, SandboxFileSystem.Tables)) path.split('/').slice(2, 5).mkString(".") else path)
    def names(isWrite: Boolean) =
      uses.keys.filter(use => use.task == task && use.isWrite == isWrite).map(use => nameOf(use.path))
        .filterNot(_.startsWith(Sandbox.InternalCatalog)).toList.distinct.sorted
    ("reads" -> names(false).take(MostNames)) ~ ("writes" -> names(true).take(MostNames))
  }

  def forget(task: String): Unit = uses.keys.filter(_.task == task).foreach(uses.remove)
}

final class NotingLogStore(conf: Configuration) extends LocalLogStore(conf) {
  override def write(path: Path, actions: util.Iterator[String], overwrite: java.lang.Boolean, conf: Configuration): Unit = {
    super.write(path, actions, overwrite, conf)
    if (path.getName.matches("""\d+\.json""")) DataUse.note(SQLConf.get, true, path.getParent.getParent)
  }
}
