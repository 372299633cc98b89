package org.apache.spark.sql.connect.flowbench

import java.io.{OutputStream, PrintStream}
import java.net.InetAddress
import java.nio.file.{Files, Paths, StandardOpenOption}
import java.security.Permission

import scala.annotation.nowarn

import org.apache.spark.{SparkConf, SparkContext}
import org.apache.spark.sql.connect.service.SparkConnectService
import org.apache.spark.util.MavenUtils

/** The JARs that tasks bring. */
object Libraries {
  /** Downloads into `cache` what is not there yet, and gives the files. */
  def resolve(coordinates: Seq[String], exclusions: Seq[String], repositories: Seq[String], cache: String): Seq[String] =
    synchronized {
      implicit val silence: PrintStream = new PrintStream(OutputStream.nullOutputStream)
      val settings = MavenUtils.buildIvySettings(Some(repositories.mkString(",")).filter(_.nonEmpty), Some(cache), false)
      isResolving.set(true)
      try MavenUtils.resolveMavenCoordinates(coordinates.mkString(","), settings, None, true, exclusions, false)
      finally isResolving.remove()
    }

  /** Spark would hand every session's JARs to the sessions that share a class loader, even once the files are gone. */
  final class Context extends SparkContext(new SparkConf) {
    override private[spark] def allAddedJars: Map[String, Long] = addedJars.get("default").fold(Map.empty[String, Long])(_.toMap)
  }

  /** Gives a session a class loader of its own. Spark decides that at the session's first request, so this is earlier. */
  def isolate(user: String): Unit =
    SparkConnectService.getOrCreateIsolatedSession(user, user).session.conf.set("spark.sql.artifact.isolation.enabled", true)

  private val isResolving = ThreadLocal.withInitial[Boolean](() => false)

  /** Spark alone has no driver for an outside system, so the guard costs nothing until a task brings a JAR. */
  @nowarn("cat=deprecation")
  lazy val guardNetwork: Unit = System.setSecurityManager(new SecurityManager {
    override def checkPermission(permission: Permission): Unit = ()
    override def checkPermission(permission: Permission, context: AnyRef): Unit = ()
    override def checkConnect(host: String, port: Int, context: AnyRef): Unit = checkConnect(host, port)
    override def checkConnect(host: String, port: Int): Unit =
      if (!isLocal(host) && !isResolving.get && !mayConnect) {
        // The task's code may catch the error, so the workspace is told too.
        for (log <- Sandbox.currentSetting("spark.flowbench.refusedHosts")) {
          Files.writeString(Paths.get(log), s"$host\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND)
        }
        throw new SecurityException(s"The task may not reach $host. To allow it, put network: allow in the scenario.")
      }
  })

  // A driver's own threads work for no session.
  private def mayConnect: Boolean =
    Sandbox.currentIfAny.fold(Sandbox.open.values.exists(_.rules.network))(_.rules.network)

  private val ownName = InetAddress.getLoopbackAddress.getHostName

  private def isLocal(host: String): Boolean = host == ownName || host.matches("""127(\.\d+){3}|0\.0\.0\.0|\[?(::1|(0:){7}1)\]?""")
}
