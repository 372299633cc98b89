package org.apache.spark.sql.connect.flowbench

import scala.collection.concurrent.TrieMap

import org.apache.spark.TaskContext

/**
 * Counts rows as a pipeline's flow writes them, so that the counts are those of the very rows that were written, in a
 * batch and in a stream alike. Executors share the driver's process, so they share this object too.
 */
object Tallies {
  private final class Share(val attempt: Long, val counts: Array[Long])

  /** The counts by key, then by batch and partition. If Spark recomputes a partition, only the last attempt counts. */
  private val shares = TrieMap.empty[String, TrieMap[(String, Int), Share]]

  /** Counts the row, and each of its flags that is set. Returns the last flag. */
  def add(key: String, flags: Seq[Boolean]): Boolean = {
    val task = TaskContext.get()
    val part = (task.getLocalProperty("streaming.sql.batchId"), task.partitionId())
    val parts = shares.getOrElseUpdate(key, TrieMap.empty)
    val share = parts.get(part).filter(_.attempt == task.taskAttemptId()).getOrElse {
      parts(part) = new Share(task.taskAttemptId(), new Array(flags.length + 1))
      parts(part)
    }
    for ((isSet, index) <- (true +: flags).zipWithIndex if isSet) share.counts(index) += 1
    flags.last
  }

  /** Returns the row count and then each flag's count, or an empty list if there were no rows. Removes the key. */
  def take(key: String): Seq[Long] =
    shares.remove(key).toSeq.flatMap(_.values).map(_.counts.toSeq).transpose.map(_.sum)
}
