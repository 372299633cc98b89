package org.apache.spark.sql.connect.flowbench

import java.io.File
import java.nio.file.{Files, Paths, StandardOpenOption}

import scala.util.Try

import org.apache.spark.sql.internal.SQLConf

/** Lists the files that Spark writes or removes for a task, which tells a re-run whose work they are. */
object TouchLog {
  // Without its line, a change counts for every task that was running, so a failure here only makes a re-run wary.
  def note(file: File): Unit =
    for (log <- Option(SQLConf.get.getConfString("spark.flowbench.touchLog", null)) if log.nonEmpty) {
      Try(Files.writeString(Paths.get(log), s"$file\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND))
    }
}
