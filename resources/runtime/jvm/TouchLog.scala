package org.apache.spark.sql.connect.flowbench

import java.io.File
import java.nio.file.{Files, Paths, StandardOpenOption}

import scala.util.Try

import org.apache.spark.sql.internal.SQLConf

/** Logs the files that Spark writes or removes for a task, so that a re-run knows which task changed each file. */
object TouchLog {
  // Failures are ignored: an unlogged change is attributed to every running task, so a re-run only gets more cautious.
  def note(file: File): Unit =
    for (log <- Option(SQLConf.get.getConfString("spark.flowbench.touchLog", null)) if log.nonEmpty) {
      Try(Files.writeString(Paths.get(log), s"$file\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND))
    }
}
