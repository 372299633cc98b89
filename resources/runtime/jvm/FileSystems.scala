package org.apache.spark.sql.connect.flowbench

import java.io.{File, FileNotFoundException, IOException}
import java.net.URI
import java.nio.file.Files

import org.apache.hadoop.conf.Configuration
import org.apache.hadoop.fs.{FileStatus, LocalFileSystem, Path, RawLocalFileSystem}
import org.apache.hadoop.fs.permission.FsPermission

/** Hadoop's own class starts `chmod` and `ls` processes, which cost more than a small write. */
abstract class QuietFileSystem extends RawLocalFileSystem {
  override def setPermission(path: Path, permission: FsPermission): Unit = ()

  // The base class climbs the path, whose parents need not be those of the file that it stands for.
  override def mkdirs(path: Path, permission: FsPermission): Boolean = mkdirs(path)
  override def mkdirs(path: Path): Boolean = Files.createDirectories(pathToFile(path).toPath) != null

  // For a file, the base class would tell the real path, and Spark would then find no data under its own.
  override def listStatus(path: Path): Array[FileStatus] =
    if (pathToFile(path).isFile) Array(getFileStatus(path)) else super.listStatus(path)

  override def getFileLinkStatus(path: Path): FileStatus = getFileStatus(path)

  override def getFileStatus(path: Path): FileStatus = {
    val file = pathToFile(path)
    if (!file.exists) throw new FileNotFoundException(s"File $path does not exist")
    new FileStatus(file.length, file.isDirectory, 1, 32L << 20, file.lastModified, makeQualified(path))
  }

  protected def isBelow(path: String, folder: String): Boolean = (path + "/").startsWith(folder + "/")
}

/**
 * `dbfs://SANDBOX/`, the default file system of a run's sessions, as `dbfs:/` is on Databricks. With the sandbox in
 * every qualified path, the caches that all sessions share (file systems, Delta logs) cannot mix two runs up.
 */
final class SandboxFileSystem extends QuietFileSystem {
  private var id: String = _

  // All sessions share the instance that has no id.
  private def sandbox: Sandbox = if (id == null) Sandbox.current else Sandbox.forId(id)

  override def initialize(uri: URI, conf: Configuration): Unit = {
    id = uri.getAuthority
    super.initialize(uri, conf)
  }

  override def checkPath(path: Path): Unit = if (path.toUri.getAuthority != null) super.checkPath(path)
  override def getUri: URI = URI.create(if (id == null) "dbfs:/" else s"dbfs://$id/")
  override def getScheme: String = "dbfs"
  override def getWorkingDirectory: Path = new Path(getUri)

  override def pathToFile(path: Path): File = {
    checkPath(path)
    val name = new Path("/", path.toUri.getPath).toUri.normalize.getPath
    def in(folder: String, prefix: String) = new File(sandbox.dataFolder, folder + name.drop(prefix.length))
    if (isBelow(name, "/..")) throw new IOException(s"The path $path leads out of DBFS.")
    else if (isBelow(name, SandboxFileSystem.Tables)) in("tables", SandboxFileSystem.Tables)
    else if (isBelow(name, "/Workspace")) new File(sandbox.workspaceFolder, name.drop("/Workspace".length))
    else if (isBelow(name, "/Volumes")) {
      val steps = name.split('/').drop(2)
      if (steps.length >= 3) new File(sandbox.dataFolder, "volumes/" + steps.take(3).mkString("/")).mkdirs()
      in("volumes", "/Volumes")
    } else in("dbfs", "")
  }
}

object SandboxFileSystem {
  val Tables = "/.tables"
}

/** `file:`, which must not reach this machine's own /Volumes, /Workspace or /dbfs. */
final class MachineFileSystem extends LocalFileSystem(new MachineFileSystem.Raw) {
  setWriteChecksum(false)
  setVerifyChecksum(false)
}

object MachineFileSystem {
  private final class Raw extends QuietFileSystem {
    override def pathToFile(path: Path): File = {
      val file = super.pathToFile(path)
      if (isBelow(file.getPath, "/Workspace")) {
        new File(Sandbox.current.workspaceFolder, file.getPath.drop("/Workspace".length))
      } else if (isBelow(file.getPath, "/Volumes") || isBelow(file.getPath, "/dbfs")) {
        throw new IOException(s"Flowbench cannot give Spark $path. Leave out file:, and write dbfs:/ for /dbfs/.")
      } else file
    }
  }
}
