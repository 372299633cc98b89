"""What the workspace runs to warm Spark up: the commonest ways to write and read a table."""

from pyspark.sql import SparkSession


def write() -> None:
    """Writes two tables. It is kept short, since it competes for the machine with any run that starts meanwhile."""
    spark = SparkSession.builder.getOrCreate()
    spark.sql("CREATE TABLE main.warm.numbers AS SELECT id, string(id % 2) AS kind FROM range(4)")
    spark.range(4).write.mode("overwrite").saveAsTable("main.warm.more")


def write_and_read() -> None:
    write()
    SparkSession.builder.getOrCreate().table("main.warm.numbers").groupBy("kind").count().collect()
