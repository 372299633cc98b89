package org.apache.spark.sql.connect.flowbench

import org.apache.spark.sql.{SparkSession, SparkSessionExtensions}
import org.apache.spark.sql.catalyst.analysis._
import org.apache.spark.sql.catalyst.plans.logical._
import org.apache.spark.sql.catalyst.rules.Rule
import org.apache.spark.sql.connector.catalog.{CatalogManager, Identifier, LookupCatalog}
import org.apache.spark.sql.connector.catalog.CatalogManager.SESSION_CATALOG_NAME
import org.apache.spark.sql.execution.command.{SetCatalogCommand, SetNamespaceCommand}
import org.apache.spark.sql.internal.SQLConf

/** Makes every catalog name work, and sends to the session catalog the commands that only it can run. */
final class ThreePartNames extends (SparkSessionExtensions => Unit) {
  override def apply(extensions: SparkSessionExtensions): Unit = {
    extensions.injectHintResolutionRule(new ThreePartNames.BeforeResolution(_))
    extensions.injectResolutionRule(new ThreePartNames.NewTables(_))
  }
}

object ThreePartNames {
  private val SparksOwn = Set(SESSION_CATALOG_NAME, "system")

  def catalogFor(name: String, catalogs: CatalogManager): SandboxCatalog = {
    SQLConf.get.setConfString(s"spark.sql.catalog.$name", classOf[SandboxCatalog].getName)
    catalogs.catalog(name).asInstanceOf[SandboxCatalog]
  }

  private final class BeforeResolution(session: SparkSession) extends Rule[LogicalPlan] with LookupCatalog {
    override protected lazy val catalogManager: CatalogManager = session.sessionState.catalogManager

    override def apply(plan: LogicalPlan): LogicalPlan = plan.resolveOperatorsUp {
      case named @ UnresolvedRelation(parts, _, _) => named.copy(multipartIdentifier = known(parts, 3))
      case named: UnresolvedIdentifier => named.copy(nameParts = known(named.nameParts, 3))
      case named: UnresolvedNamespace => named.copy(multipartIdentifier = known(named.multipartIdentifier, 2))
      case use @ SetCatalogAndNamespace(named: UnresolvedNamespace) =>
        use.copy(child = named.copy(multipartIdentifier = used(named.multipartIdentifier)))
      case use @ SetNamespaceCommand(schema) => used(schema); use
      case use @ SetCatalogCommand(name) => useCatalog(name); use
      case create @ CreateView(named: UnresolvedIdentifier, _, _, _, _, _, _, _, _, _) =>
        create.copy(child = inSession(named)(_.foldNew))
      case drop @ DropView(named: UnresolvedIdentifier, _) if !isTemporary(named) =>
        drop.copy(child = inSession(named)(_.fold))
    }

    /** Registers the catalog that a name of full length starts with. Spark's own is no way out of the sandbox. */
    private def known(parts: Seq[String], fullLength: Int): Seq[String] =
      if (parts.length != fullLength || parts(1).startsWith(Sandbox.FoldedPrefix)) parts
      else if (parts.head.equalsIgnoreCase(SESSION_CATALOG_NAME)) known("hive_metastore" +: parts.tail, fullLength)
      else {
        if (!SparksOwn(parts.head)) catalogFor(parts.head, catalogManager)
        parts
      }

    private def useCatalog(name: String): Unit = {
      require(!SparksOwn(name), s"Flowbench cannot make $name the current catalog.")
      Sandbox.current.assumeCatalog(SchemaName.of(catalogFor(name, catalogManager).name, "").catalog)
    }

    /** Supplies the schema, and gives its full name. */
    private def used(name: Seq[String]): Seq[String] =
      (catalogManager.currentCatalog.name +: name).takeRight(2) match {
        case parts @ Seq(catalog, schema) if name.length <= 2 =>
          Sandbox.current.assume(SchemaName.of(catalog, schema))
          parts
        case _ => name
      }

    private def isTemporary(named: UnresolvedIdentifier): Boolean =
      session.sessionState.catalog.isTempView(named.nameParts)

    private def inSession(named: UnresolvedIdentifier)(fold: SandboxCatalog => Identifier => Identifier) =
      named.nameParts match {
        case CatalogAndIdentifier(catalog: SandboxCatalog, ident) =>
          val folded = fold(catalog)(ident)
          named.copy(nameParts = SESSION_CATALOG_NAME +: folded.namespace.toSeq :+ folded.name)
        case _ => named
      }
  }

  /** Delta's rules for clones, clustering and generated columns look only at the session catalog. */
  private final class NewTables(session: SparkSession) extends Rule[LogicalPlan] {
    override def apply(plan: LogicalPlan): LogicalPlan = plan.resolveOperatorsUp {
      case create: V2CreateTablePlan =>
        create.mapChildren {
          case named @ ResolvedIdentifier(catalog: SandboxCatalog, ident) =>
            named.copy(catalog = session.sessionState.catalogManager.v2SessionCatalog, identifier = catalog.foldNew(ident))
          case other => other
        }
    }
  }
}
