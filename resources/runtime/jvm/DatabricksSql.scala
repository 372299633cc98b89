package org.apache.spark.sql.connect.flowbench

import java.io.StringReader

import scala.jdk.CollectionConverters._

import com.univocity.parsers.csv.CsvParser
import org.apache.spark.sql.SparkSessionExtensions
import org.apache.spark.sql.catalyst.FunctionIdentifier
import org.apache.spark.sql.catalyst.analysis._
import org.apache.spark.sql.catalyst.csv.CSVOptions
import org.apache.spark.sql.catalyst.expressions._
import org.apache.spark.sql.catalyst.plans.logical._
import org.apache.spark.sql.catalyst.rules.Rule
import org.apache.spark.sql.execution.datasources.{HadoopFsRelation, LogicalRelation}
import org.apache.spark.sql.execution.streaming.runtime.StreamingRelation
import org.apache.spark.sql.types.{ArrayType, BooleanType, LongType, MapType, StringType}

/** Implements the parts of Databricks SQL that need plan rewrites. Python's `spark.dialect` rewrites the SQL text. */
final class DatabricksSql extends (SparkSessionExtensions => Unit) {
  import DatabricksSql._

  override def apply(extensions: SparkSessionExtensions): Unit = {
    extensions.injectHintResolutionRule(_ => Qualify)
    extensions.injectHintResolutionRule(_ => JsonPaths)
    extensions.injectResolutionRule(_ => ScenarioClock)
    extensions.injectPostHocResolutionRule(_ => SandboxValues)
    extensions.injectPlanNormalizationRule(_ => CachedFrames.OfSandbox)
    extensions.injectPlanNormalizationRule(new LargeData.Watch(_))
    def define(name: String)(build: Seq[Expression] => Expression): Unit =
      extensions.injectFunction((FunctionIdentifier(name), new ExpressionInfo(getClass.getName, name), build))
    for ((alias, name) <- Seq("iff" -> "if", "getdate" -> "now", "charindex" -> "locate")) {
      define(alias)(FunctionRegistry.builtin.lookupFunction(FunctionIdentifier(name), _))
    }
    define(JsonPaths.Function)(JsonPaths.byType)
    define("flowbench_tally")(ScalaUDF(Tallies.add _, BooleanType, _, udfDeterministic = false))
    define("flowbench_tallies")(ScalaUDF(Tallies.take _, ArrayType(LongType), _, udfDeterministic = false))
    define("flowbench_csv_records")(ScalaUDF(csvRecords _, ArrayType(MapType(StringType, StringType)), _))
  }
}

object DatabricksSql {
  /** Python's `spark.dialect` turns a QUALIFY condition into a last column. This rule filters by it and drops it. */
  private object Qualify extends Rule[LogicalPlan] {
    private val Marked = "flowbench_qualify"
    private val Used = "flowbench_qualified"

    override def apply(plan: LogicalPlan): LogicalPlan = plan.resolveOperatorsDown {
      case select if isMarked(select) =>
        val kept = Filter(UnresolvedAttribute(Seq(Used)), used(select))
        Project(Seq(UnresolvedStarExceptOrReplace(None, Seq(Seq(Used)), None)), kept)
    }

    private def isMarked(plan: LogicalPlan): Boolean = plan match {
      case UnresolvedHaving(_, below) => isMarked(below)
      case _: Project | _: Aggregate => plan.expressions.exists { case a: Alias => a.name == Marked; case _ => false }
      case _ => false
    }

    private def used(plan: LogicalPlan): LogicalPlan = plan match {
      case _: UnresolvedHaving => plan.mapChildren(used)
      case _ => plan.mapExpressions { case a: Alias if a.name == Marked => Alias(a.child, Used)(); case other => other }
    }
  }

  /** Spark supports `raw:owner` only on variants. This makes it a function, resolved once `raw` has a type. */
  private object JsonPaths extends Rule[LogicalPlan] {
    val Function = "flowbench_json_path"

    override def apply(plan: LogicalPlan): LogicalPlan = plan.resolveExpressions {
      case SemiStructuredExtract(value, path) => UnresolvedFunction(Function, Seq(value, Literal(path)), false)
    }

    def byType(arguments: Seq[Expression]): Expression =
      if (arguments.head.dataType == StringType) GetJsonObject(arguments.head, arguments.last)
      else SemiStructuredExtract(arguments.head, arguments.last.eval().toString)
  }

  /** Makes `current_user()` return the workspace's user, and removes the sandbox id from file paths in results. */
  private object SandboxValues extends Rule[LogicalPlan] {
    override def apply(plan: LogicalPlan): LogicalPlan = {
      // Delta finds its files again by these paths, so those of its own scans have to stay.
      lazy val scans = plan.collectLeaves().collect {
        case scan @ LogicalRelation(files: HadoopFsRelation, _, _, _, _) => scan -> files.location.getClass.getName
        case scan: StreamingRelation => scan -> scan.dataSource.providingClass.getName
      }
      lazy val plain = scans.collect { case (scan, source) if !source.contains(".delta.") => scan }
      plan.resolveOperatorsUp { case node =>
        node.transformExpressionsUp {
          case _: CurrentUser => Literal(Sandbox.current.rules.user)
          case path @ GetStructField(metadata: Attribute, _, Some("file_path"))
              if metadata.name == "_metadata" && plain.exists(_.outputSet.contains(metadata)) => withoutSandbox(path)
          case path: InputFileName if plain.nonEmpty && plain.length == scans.length => withoutSandbox(path)
        }
      }
    }

    private def withoutSandbox(path: Expression): Expression =
      new RegExpReplace(path, Literal("^dbfs://[a-z0-9]+/"), Literal("dbfs:/"))
  }

  /** Returns a CSV file's rows by column name. Auto Loader uses each file's header, where Spark goes by position. */
  private def csvRecords(text: String, settings: Map[String, String]): Seq[Map[String, String]] = {
    val options = new CSVOptions(settings, false, "UTC")
    val parsing = options.asParserSettings
    parsing.setLineSeparatorDetectionEnabled(options.lineSeparator.isEmpty)
    val lines = new CsvParser(parsing).parseAll(new StringReader(text)).asScala.toSeq
      .drop(settings.get("skiprows").fold(0)(_.toInt))
    val header = if (options.headerFlag) lines.headOption.fold(Seq.empty[String])(_.toSeq) else Nil
    for (line <- if (options.headerFlag) lines.drop(1) else lines) yield {
      line.zipWithIndex.map { case (value, index) =>
        header.lift(index).flatMap(Option(_)).filter(_.nonEmpty).getOrElse(s"_c$index") ->
          Option(value).filter(_ != options.nullValue).orNull
      }.toMap
    }
  }
}
