"""The Spark functions, on a local Spark with two workers."""

import os
import shutil
import sys

import pytest

from lien import columns
from lien._fields import FIELDS

pytest.importorskip("pyspark", reason="needs the extra 'spark'")
if not (shutil.which("java") or os.environ.get("JAVA_HOME")):
    pytest.skip("Spark needs Java 17 or later", allow_module_level=True)

from pyspark.errors import PythonException
from pyspark.sql import SparkSession
from pyspark.sql.functions import col, lit

from lien import spark as url

ROWS = ["https://u:p@WWW.Example.co.uk:81/a/é.pdf?a=1&utm_id=2#f", "example.com", "http://", None]
ROWS *= 3


@pytest.fixture(scope="module")
def frame(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        session = (
            SparkSession.builder.master("local[2]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.ui.enabled", "false")
            .config("spark.sql.warehouse.dir", str(tmp_path_factory.mktemp("warehouse")))
            .config("spark.sql.execution.arrow.maxRecordsPerBatch", "4")
            .getOrCreate()
        )
        yield session.createDataFrame([(row, "../x") for row in ROWS], "u string, link string")
        session.stop()


def test_every_field(frame):
    names = [*FIELDS, "param.a"]
    rows = frame.select(url.extract("u", names).alias("all")).select("all.*").collect()
    assert [row.asDict(True) for row in rows] == columns.extract(ROWS, names).to_pylist()


def test_other_functions(frame):
    rows = frame.select(
        url.get("u", "port"),
        url.get("u", "error", guess=False),
        url.get("link", "path", base=col("u")),
        url.get("link", "url", base="https://example.org/a/b/"),
        url.join("u", lit("y")),
        url.without_params("u", "utm_*", "a"),
        url.encode("link"),
        url.decode(lit("a+%C3%A9"), "form"),
    ).collect()
    site = "https://u:p@www.example.co.uk:81"
    assert rows[0].port == 81
    assert rows[1].error == "missing-scheme-non-relative-URL"
    assert rows[0][2:] == (
        *("/x", "https://example.org/a/x", f"{site}/a/y", f"{site}/a/%C3%A9.pdf#f"),
        *("..%2Fx", "a é"),
    )
    assert rows[3][:3] == (None, None, None)


def test_raises_only_when_asked(frame):
    with pytest.raises(PythonException, match="host-missing"):
        frame.select(url.get("u", "host", errors="raise")).collect()


def test_wrong_field_fails_before_the_job(frame):
    with pytest.raises(ValueError, match="Did you mean 'host'"):
        url.get("u", "hots")
