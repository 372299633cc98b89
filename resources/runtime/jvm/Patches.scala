package org.apache.spark.sql.connect.flowbench

import java.io.FileOutputStream
import java.util.jar.{JarEntry, JarOutputStream}

import scala.util.Using

import javassist.{ClassPool, CtBehavior}
import javassist.expr.{ExprEditor, MethodCall}

/**
 * Writes the JAR of patched Spark and Delta classes that comes first on the engine's class path. It runs once, when the
 * engine is installed, and fails if a pinned version lacks one of these methods. Usage: Patches JAR
 */
object Patches {
  /** `code` is Java, in which `$0` is `this`, `$1` is the first argument and `$_` is the result. */
  private final case class Patch(className: String, method: String, code: String, add: Placement = Before)

  private type Placement = (CtBehavior, String) => Unit
  private val Before: Placement = _.insertBefore(_)
  private val After: Placement = _.insertAfter(_)
  private val Instead: Placement = _.setBody(_)

  /** Replaces the method's calls of `callee`. In the code, `$proceed($$)` makes the call after all. */
  private def insteadOfCall(callee: String): Placement = (method, code) => {
    var isFound = false
    method.instrument(new ExprEditor {
      override def edit(call: MethodCall): Unit = if (call.getMethodName == callee) {
        call.replace(code)
        isFound = true
      }
    })
    require(isFound, s"${method.getLongName} does not call $callee")
  }

  /** Returns what `call` gives, unless that is None. The method's own code then runs as if there were no patch. */
  private def shortcut(call: String, onHit: String = ""): String =
    s"{ scala.Option found = $call; if (found.isDefined()) { $onHit return ($$r) found.get(); } }"

  private val Own = getClass.getPackageName
  private val Spark = "org.apache.spark"
  private val Delta = s"$Spark.sql.delta"
  private val Logs = s"$Delta.flowbench.SmallLogs"

  private val StartOfQuery = "$anonfun$withNewExecutionId0$8"

  private val forSpeed = Seq(
    // Each query's plan would be described twice for Spark's web pages, which are off.
    Patch(s"$Spark.sql.execution.SQLExecution$$", StartOfQuery, """$_ = "";""", insteadOfCall("explainString")),
    Patch(s"$Spark.sql.execution.SQLExecution$$", StartOfQuery, "$_ = $0.EMPTY();", insteadOfCall("fromSparkPlan")),
    Patch(s"$Delta.files.TransactionalWrite$$$$anon$$1", "<init>",
      s"$$_ = $Own.Shortcuts.columnsWithStatistics($$proceed($$$$));", insteadOfCall("configuredDeltaStatsColumnSpec")),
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
      s"{ $$1.defaultWriteObject(); $Own.Shortcuts.writeSettings($$0.value(), $$1); }", Instead),
    Patch(s"$Spark.util.SerializableConfiguration", "readObject",
      s"{ $$0.value_$$eq($Own.Shortcuts.readSettings($$1)); }", Instead),
    // For Spark's own closures this only serializes them once more, to report earlier what fails anyway.
    Patch(s"$Spark.util.SparkClosureCleaner$$", "clean", s"if ($Own.Shortcuts.areOn()) return;"),
    // Log4j would walk the stack for each new logger, to choose among contexts of which there is only one.
    Patch("org.apache.logging.slf4j.Log4jLoggerFactory", "getContext", s"return $Own.Shortcuts.logContext();",
      Instead),
    Patch(s"$Spark.sql.connect.planner.SparkConnectPlanner", "transformRange",
      s"$Own.LargeData.noteRange($$0.session(), $$1);"),
    Patch(s"$Spark.sql.catalyst.optimizer.ConvertToLocalRelation$$", "hasUnevaluableExpr",
      s"if ($Own.LargeData.dependsOnPartition($$1)) return true;"))

  private val forDatabricksSql = Seq(
    Patch(s"$Spark.sql.execution.SparkSqlParser", "parseInternal", s"$$1 = $Own.JsonPaths.parsable($$1);"),
    Patch("io.delta.sql.parser.DeltaSqlParser", "parsePlanWithParameters",
      s"$$1 = $Own.DatabricksSql.withArguments($$1, $$2);"),
    Patch(s"$Spark.sql.catalyst.CurrentUserContext$$", "getCurrentUser", shortcut(s"$Own.DatabricksSql.currentUser()")),
    // Unity Catalog allows all in a name but dots, blanks, slashes and control characters.
    Patch(s"$Spark.sql.catalyst.catalog.SessionCatalog", "validateName",
      """if ($1.matches("[^. /\\p{Cntrl}]+")) return;"""),
    // It looks for the functions that a new one calls in the session catalog, where none is under its own name.
    Patch(s"$Spark.sql.execution.command.CreateSQLFunctionCommand", "checkCyclicFunctionReference", "return;",
      Instead),
    Patch(s"$Spark.sql.connector.catalog.CatalogV2Implicits$$MultipartIdentifierHelper", "asFunctionIdentifier",
      shortcut(s"$Own.ThreePartNames.functionNamed($$0.parts)")),
    Patch(s"$Spark.sql.catalyst.catalog.SQLFunction", "getExpressionAndQuery",
      s"$$_ = $Own.FunctionBodies.withFullNames($$0, $$_);", After),
    // Spark marks temporary views only in listings of the session catalog.
    Patch(s"$Spark.sql.execution.datasources.v2.ShowTablesExec", "isTempView",
      "if ($1.namespace().length == 0) return true;"),
    Patch(s"$Spark.sql.scripting.SqlScriptingExecution", "handleException", s"$Own.Signals.noteHandled($$1);"),
    Patch(s"$Delta.DeltaConfigsBase", "validateConfigurations", shortcut(s"$Own.TableCommands.validated($$1)")),
    Patch(s"$Delta.commands.CloneTableBaseUtils", "handleNewDataFiles",
      s"return $Own.TableCommands.copiedFiles($$2, $$3, $$4);", Instead),
    Patch(s"$Delta.OptimisticTransactionImpl", "commitImpl",
      s"$Own.ComputeRules.checkCommit($$0.snapshot().metadata(), $$0.metadata(), $$2);"))

  private val forDrafts = Seq(
    Patch(s"$Spark.sql.catalyst.expressions.ExtractValue$$", "apply",
      shortcut(s"$Own.drafting.MissingPart$$.MODULE$$.putOff($$1, $$2)")),
    Patch(s"$Delta.ResolveDeltaMergeInto$$", "resolveReferencesAndSchema",
      s"$$1 = $Own.drafting.Targets.ofMerge($$1);"))

  def main(arguments: Array[String]): Unit =
    Using.resource(new JarOutputStream(new FileOutputStream(arguments(0)))) { jar =>
      for ((name, patches) <- (forSpeed ++ forDatabricksSql ++ forDrafts).groupBy(_.className)) {
        jar.putNextEntry(new JarEntry(name.replace('.', '/') + ".class"))
        jar.write(patched(name, patches))
      }
    }

  private def patched(name: String, patches: Seq[Patch]): Array[Byte] = {
    val owner = ClassPool.getDefault.get(name)
    for (patch <- patches) {
      val start = if (patch.method.contains('(')) patch.method else patch.method + "("
      val methods = owner.getDeclaredBehaviors
        .filter(method => (method.getMethodInfo.getName + method.getSignature).startsWith(start))
      require(methods.length == 1, s"$name has ${methods.length} methods ${patch.method}")
      patch.add(methods.head, patch.code)
    }
    owner.toBytecode
  }
}
