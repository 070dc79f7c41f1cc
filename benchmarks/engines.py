"""The host of each row in each engine, beside what its users would write otherwise."""

import itertools
import os
import shutil
import sys
import tempfile
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

import pyarrow as pa
import pyarrow.parquet
from timing import race

ROWS = 1_000_000
# The usual stand-in for a parser. It neither validates nor normalises.
HOST_PATTERN = r"^[a-zA-Z][a-zA-Z0-9+.-]*://(?:[^/?#@]*@)?([^/?#:]+)"


def with_pandas(job, table):
    import lien.pandas  # noqa: F401

    urls = table.to_pandas()["u"]
    rivals = {
        "lien": lambda: urls.url.get("host"),
        "map(urlsplit)": lambda: urls.map(lambda url: urlsplit(url).hostname),
        "a regex": lambda: urls.str.extract(HOST_PATTERN),
    }
    return race(job, rivals, count=ROWS)


def with_polars(job, table):
    # As in frames.py, which may share this process.
    os.environ["POLARS_MAX_THREADS"] = "1"
    import polars as pl
    import polars_istr

    import lien.polars  # noqa: F401

    frame, urls = pl.from_arrow(table), pl.col("u")
    expressions = {
        "lien": urls.url.get("host"),
        "polars-istr": polars_istr.url_host("u"),
        "map_elements(urlsplit)": urls.map_elements(lambda url: urlsplit(url).hostname, pl.String),
        "a regex": urls.str.extract(HOST_PATTERN),
    }
    rivals = {name: partial(frame.select, host) for name, host in expressions.items()}
    return race(job, rivals, count=ROWS)


def with_duckdb(job, table):
    import duckdb

    import lien.duckdb

    with duckdb.connect() as connection:
        lien.duckdb.register(connection)
        connection.create_function(
            "split_host", lambda url: urlsplit(url).hostname or "", ["VARCHAR"], "VARCHAR"
        )
        connection.from_arrow(table).create("t")
        calls = {
            "lien": "url_host(u)",
            "a urlsplit function": "split_host(u)",
            "a regex": f"regexp_extract(u, '{HOST_PATTERN}', 1)",
        }

        def query(call):
            return connection.sql(f"select sum(strlen({call})) from t").fetchall()

        return race(job, {name: partial(query, call) for name, call in calls.items()}, count=ROWS)


def with_spark(job, table):
    from pyspark.sql import SparkSession
    from pyspark.sql import functions as F

    import lien.spark

    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable)
    builder = SparkSession.builder.master("local[2]").config("spark.ui.enabled", "false")
    builder = builder.config("spark.driver.host", "127.0.0.1")
    builder = builder.config("spark.ui.showConsoleProgress", "false")
    with tempfile.TemporaryDirectory() as folder, builder.getOrCreate() as session:
        path = str(Path(folder, "urls.parquet"))
        pyarrow.parquet.write_table(table, path, row_group_size=ROWS // 8, use_dictionary=False)
        frame = session.read.parquet(path).repartition(2).cache()
        frame.count()
        hosts = {
            "lien": lien.spark.get("u", "host"),
            # `parse_url` itself ends the job at the first row that Java refuses.
            "try_parse_url": F.try_parse_url("u", F.lit("HOST")),
            "a urlsplit UDF": F.udf(lambda url: urlsplit(url).hostname)("u"),
        }

        def query(host):
            return frame.select(F.sum(F.length(host))).collect()

        return race(job, {name: partial(query, host) for name, host in hosts.items()}, count=ROWS)


def run(inputs, wanted):
    table = pa.table({"u": list(itertools.islice(itertools.cycle(inputs.real), ROWS))})
    jobs = {
        "Hosts in pandas": with_pandas,
        "Hosts in Polars, one thread": with_polars,
        "Hosts in DuckDB": with_duckdb,
    }
    if shutil.which("java") and find_spec("pyspark"):
        jobs["Hosts in Spark, two workers"] = with_spark
    else:
        print("Spark left out: it needs Java and the extra 'spark'", file=sys.stderr)
    for job, race_in in jobs.items():
        if wanted(job):
            yield race_in(job, table)
