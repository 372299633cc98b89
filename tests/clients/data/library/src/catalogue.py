from pyspark import pipelines


@pipelines.materialized_view
def copies():
    return spark.range(int(spark.conf.get("copies")))
