package org.apache.spark.sql.connect.flowbench

import java.io.StringReader
import java.nio.charset.StandardCharsets.UTF_8
import java.time.{Instant, ZoneOffset}
import java.time.format.DateTimeFormatter
import java.util.UUID

import scala.util.Using

import com.univocity.parsers.csv.CsvParser
import org.apache.hadoop.fs.Path
import org.apache.spark.SparkContext
import org.apache.spark.sql.Row
import org.apache.spark.sql.catalyst.csv.CSVOptions
import org.apache.spark.sql.types.DataType
import org.json4s.JsonDSL._
import org.json4s.jackson.JsonMethods.compact

/** The parts of Python's `spark.file_reading` that have to run for each text file or record. */
object FileRecords {
  val CsvType: DataType =
    DataType.fromDDL("array<struct<cells: map<string, string>, named: array<string>, line: string, is_whole: boolean>>")

  /**
   * Returns a CSV file's rows. A cell is named by its file's header, or else by `names` in their order. `cells` leaves
   * out NULLs. `named` has the cell for each of `names`, since Spark searches a map from its start.
   */
  def ofCsv(text: String, settings: Map[String, String], names: scala.collection.Seq[String],
    byPosition: Boolean): Seq[Row] = {
    val options = new CSVOptions(settings, false, "UTC")
    val parsing = options.asParserSettings
    parsing.setLineSeparatorDetectionEnabled(options.lineSeparator.isEmpty)
    val parser = new CsvParser(parsing)
    parser.beginParsing(new StringReader(text))
    val lines = Iterator.continually(parser.parseNext()).takeWhile(_ != null)
      .map(_.toSeq -> parser.getContext.currentParsedContent).drop(settings.get("skiprows").fold(0)(_.toInt)).toList
    val (header, rows) = lines.splitAt(if (options.headerFlag) 1 else 0)
    val ignoresCase = settings.get("readercasesensitive").exists(_.equalsIgnoreCase("false"))
    val keys = header.headOption.filterNot(_ => byPosition).fold(names.toSeq)(_._1.map { key =>
      names.find(name => ignoresCase && name.equalsIgnoreCase(key)).getOrElse(key)
    })
    for ((values, line) <- rows) yield {
      val cells = values.zipWithIndex.map { case (value, index) =>
        keys.lift(index).flatMap(Option(_)).filter(_.nonEmpty).getOrElse(s"_c$index") ->
          Option(value).filter(_ != options.nullValue).orNull
      }.toMap.filter(_._2 != null)
      Row(cells, names.map(cells.getOrElse(_, null)), line.stripLineEnd, values.length == keys.length)
    }
  }

  /**
   * Writes a record below `badRecordsPath`, and returns false. The file is named by its content, since Spark may read
   * twice.
   */
  def keepBadRecord(folder: String, startedMs: Long, file: String, record: String): Boolean = {
    val entry = compact(("path" -> file) ~ ("record" -> record) ~ ("reason" -> "The record is malformed.")) + "\n"
    val time = DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmss").withZone(ZoneOffset.UTC)
      .format(Instant.ofEpochMilli(startedMs))
    val path = new Path(s"$folder/$time/bad_records/part-${UUID.nameUUIDFromBytes(entry.getBytes(UTF_8))}")
      .makeQualified(Sandbox.current.uri, new Path("/"))
    Using.resource(path.getFileSystem(SparkContext.getActive.get.hadoopConfiguration)
      .create(path))(_.write(entry.getBytes(UTF_8)))
    false
  }
}
