package org.apache.spark.sql.connect.flowbench

import java.io.{ObjectInputStream, ObjectOutputStream}

import scala.jdk.CollectionConverters._

import org.apache.hadoop.conf.Configuration
import org.apache.logging.log4j.LogManager
import org.apache.logging.log4j.spi.LoggerContext
import org.apache.spark.sql.delta.stats.DeltaStatsColumnSpec

/** Quicker ways to do what Spark does for a cluster, when all of it runs in one process. `Patches` calls these. */
object Shortcuts {
  /** A session turns all shortcuts off with this setting, which is how the tests compare the two ways. */
  def areOn: Boolean = !Sandbox.currentSetting("spark.flowbench.shortcuts").contains("false")

  /** Least and greatest values let Delta skip files, which pays only for large data. It still counts each file's rows. */
  def columnsWithStatistics(configured: DeltaStatsColumnSpec): DeltaStatsColumnSpec =
    if (areOn && LargeData.isSessionSmall) DeltaStatsColumnSpec(None, Some(0)) else configured

  lazy val logContext: LoggerContext = LogManager.getContext(false)

  /** Hadoop would also write where each setting came from, and start a gzip stream for each. */
  def writeSettings(settings: Configuration, stream: ObjectOutputStream): Unit = {
    val entries = settings.iterator.asScala.toSeq
    stream.writeObject(entries.iterator.flatMap(entry => Seq(entry.getKey, entry.getValue)).mkString)
    stream.writeObject(entries.iterator.flatMap(entry => Seq(entry.getKey.length, entry.getValue.length)).toArray)
  }

  def readSettings(stream: ObjectInputStream): Configuration = {
    val text = stream.readObject().asInstanceOf[String]
    val ends = stream.readObject().asInstanceOf[Array[Int]].scanLeft(0)(_ + _)
    val settings = new Configuration(false)
    for (key <- 0 until ends.length - 1 by 2) {
      settings.set(text.substring(ends(key), ends(key + 1)), text.substring(ends(key + 1), ends(key + 2)))
    }
    settings
  }
}
