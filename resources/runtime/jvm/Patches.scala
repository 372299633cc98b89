package org.apache.spark.sql.connect.flowbench

import java.io.FileOutputStream
import java.util.jar.{JarEntry, JarOutputStream}

import scala.util.Using

import javassist.ClassPool

/**
 * Writes the JAR of patched Spark and Delta classes that comes first on the engine's class path. It runs once, when the
 * engine is installed, and fails if a pinned version lacks one of these methods. Usage: Patches JAR
 */
object Patches {
  /** `code` is Java, and runs before the method's own or replaces it. In it `$0` is `this`, and `$1` is the first argument. */
  private final case class Patch(className: String, method: String, code: String, replaces: Boolean = false)

  /** Returns what `call` gives, unless that is None. The method's own code then runs as if there were no patch. */
  private def shortcut(call: String, onHit: String = ""): String =
    s"{ scala.Option found = $call; if (found.isDefined()) { $onHit return ($$r) found.get(); } }"

  private val Own = getClass.getPackageName
  private val Spark = "org.apache.spark"
  private val Delta = s"$Spark.sql.delta"
  private val Logs = s"$Delta.flowbench.SmallLogs"

  private val all = Seq(
    Patch(s"$Delta.Snapshot", "stateDS", shortcut(s"$Logs.actions($$0)")),
    Patch(s"$Delta.Snapshot", "stateDF", shortcut(s"$Logs.actionFrame($$0)")),
    Patch(s"$Delta.Snapshot", "allFilesViaStateReconstruction", shortcut(s"$Logs.allFiles($$0)")),
    Patch(s"$Delta.SnapshotStateManager", "computedState",
      shortcut(s"$Logs.summary($$0)", onHit = "$0._computedStateTriggered_$eq(true);")),
    Patch(s"$Delta.stats.DataSkippingReaderBase", "filesForScan(Lscala/collection/immutable/Seq;Z)",
      shortcut(s"$Logs.scan($$0.snapshotToScan(), $$1, $$2)")),
    Patch(s"$Delta.files.TahoeBatchFileIndex", "matchingFiles",
      shortcut(s"$Logs.inPartitions($$0.addFiles(), $$0.partitionSchema(), $$1)")),
    Patch(s"$Spark.util.SerializableConfiguration", "writeObject",
      s"{ $$1.defaultWriteObject(); $Own.Shortcuts.writeSettings($$0.value(), $$1); }", replaces = true),
    Patch(s"$Spark.util.SerializableConfiguration", "readObject",
      s"{ $$0.value_$$eq($Own.Shortcuts.readSettings($$1)); }", replaces = true),
    // For Spark's own closures this only serializes them once more, to report earlier what fails anyway.
    Patch(s"$Spark.util.SparkClosureCleaner$$", "clean", s"if ($Own.Shortcuts.areOn()) return;"),
    // Log4j would walk the stack for each new logger, to choose among contexts of which there is only one.
    Patch("org.apache.logging.slf4j.Log4jLoggerFactory", "getContext", s"return $Own.Shortcuts.logContext();", replaces = true),
    Patch(s"$Spark.sql.connect.planner.SparkConnectPlanner", "transformRange",
      s"$Own.LargeData.noteRange($$0.session(), $$1);"),
    Patch(s"$Spark.sql.catalyst.optimizer.ConvertToLocalRelation$$", "hasUnevaluableExpr",
      s"if ($Own.LargeData.dependsOnPartition($$1)) return true;"))

  def main(arguments: Array[String]): Unit = Using.resource(new JarOutputStream(new FileOutputStream(arguments(0)))) { jar =>
    for ((name, patches) <- all.groupBy(_.className)) {
      val patched = ClassPool.getDefault.get(name)
      for (patch <- patches) {
        val methods = patched.getDeclaredMethods.filter { method =>
          (method.getName + method.getSignature).startsWith(if (patch.method.contains('(')) patch.method else patch.method + "(")
        }
        require(methods.length == 1, s"$name has ${methods.length} methods ${patch.method}")
        if (patch.replaces) methods.head.setBody(patch.code) else methods.head.insertBefore(patch.code)
      }
      jar.putNextEntry(new JarEntry(name.replace('.', '/') + ".class"))
      jar.write(patched.toBytecode)
    }
  }
}
