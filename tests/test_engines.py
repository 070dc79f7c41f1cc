"""Each adapter gives what `lien.columns` gives, in its engine's idiom."""

import gc
from decimal import Decimal

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import lien.duckdb
import lien.pandas
import lien.polars
from lien import URL, columns
from lien._fields import FIELDS

ROWS = ["https://u:p@WWW.Example.co.uk:81/a/é.pdf?a=1&utm_id=2#f", "example.com", "http://", None]
NAMES = [*FIELDS, "param.a"]
EXPECTED = columns.extract(ROWS, NAMES)
BASES = ["https://example.com/a/", "https://example.org/", "bad", None]
LINKS = ["b", None, "c", "http://example.net"]
JOINED = ["https://example.com/a/b", None, None, "http://example.net/"]
U = pl.col("u")


@pytest.mark.parametrize("engine", ["in-memory", "streaming"])
@pytest.mark.parametrize("dtype", [pl.String, pl.Categorical])
def test_polars_fields(engine, dtype):
    frame = pl.LazyFrame({"u": pl.Series(ROWS, dtype=dtype)})
    for query in (
        frame.select(U.url.get(name).alias(name) for name in NAMES),
        frame.select(U.url.extract(NAMES)).unnest("u"),
    ):
        result = query.collect(engine=engine)
        assert result.to_dicts() == EXPECTED.to_pylist()
        assert query.collect_schema() == result.schema
        assert query.filter(False).collect(engine=engine).schema == result.schema


def test_polars_streams_from_file_to_file(tmp_path):
    pl.DataFrame({"u": ROWS * 50_000}).write_parquet(tmp_path / "in", row_group_size=30_000)
    query = pl.scan_parquet(tmp_path / "in").select(U.url.get("host"))
    query.sink_parquet(tmp_path / "out")
    assert pl.read_parquet(tmp_path / "out")["u"].to_list() == EXPECTED["host"].to_pylist() * 50_000


@pytest.mark.parametrize("engine", ["in-memory", "streaming"])
@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        (pl.col("base").url.join(U), JOINED),
        (U.url.get("url", base=pl.col("base")), JOINED),
        (U.url.get("path", base=URL("https://example.com/x/")), ["/x/b", None, "/x/c", "/"]),
        (pl.lit("ws://h/x/").url.join(U), ["ws://h/x/b", None, "ws://h/x/c", JOINED[3]]),
        (pl.col("base").url.join(URL("ws://g")), ["ws://g/", "ws://g/", None, "ws://g/"]),
        (pl.col("base").url.join("/"), ["https://example.com/", BASES[1], None, None]),
        ((U + "?a=1&b").url.without_params("a"), [None, None, None, "http://example.net/?b"]),
        ((U + " é").url.encode("form").head(2), ["b+%C3%A9", None]),
        ((U + "%C3%A9").url.decode().head(2), ["bé", None]),
    ],
)
def test_polars_operations(expression, expected, engine):
    result = pl.LazyFrame({"base": BASES, "u": LINKS}).select(expression).collect(engine=engine)
    assert result.to_series().to_list() == expected


def test_polars_in_selections_and_groups():
    frame = pl.DataFrame({"u": ["a.com", "b.com", "c.com"], "v": ["d.com", None, None]})
    assert frame.select(pl.all().url.get("url")).row(0) == ("https://a.com/", "https://d.com/")
    groups = frame.group_by("v", maintain_order=True).agg(U.url.get("host"))
    assert groups["u"].to_list() == [["a.com"], ["b.com", "c.com"]]


def test_polars_errors():
    with pytest.raises(ValueError, match="Did you mean 'host'"):
        U.url.get("hots")
    with pytest.raises(ValueError, match="host-missing"):
        pl.DataFrame({"u": ROWS}).select(U.url.get("host", errors="raise"))


@pytest.mark.parametrize("dtype", [None, object, "string", "category", pd.ArrowDtype(pa.string())])
@pytest.mark.parametrize(
    "index",
    [pd.Index([7, 7, 1, 1], name="n"), pd.MultiIndex.from_product([[1, 2]] * 2)],
)
def test_pandas_keeps_the_index(dtype, index):
    series = pd.Series(ROWS, index, dtype)
    frame = series.url.extract(NAMES)
    pd.testing.assert_index_equal(frame.index, index)
    assert [pa.array(frame[name]).to_pylist() for name in NAMES] == [*EXPECTED.to_pydict().values()]
    pd.testing.assert_series_equal(
        series.url.get("port"), pd.Series([81, None, None, None], index, "Int32", "port")
    )


def test_pandas_odd_cells_spoil_only_their_row():
    series = pd.Series([URL("https://example.com"), float("nan"), pd.NA, "a.com/\ud800", "b.com"])
    frame = series.url.extract(["host", "error"]).fillna("")
    assert frame["host"].tolist() == ["example.com", "", "", "", "b.com"]
    assert frame["error"].tolist() == ["", "", "", "invalid-unicode", ""]
    assert pd.Series([1], dtype=object).url.get("error").tolist() == ["not-an-address"]
    with pytest.raises(TypeError, match="not a whole DataFrame"):
        columns.extract(pd.DataFrame({"u": ["a.com", 1]}), "host")
    assert pd.Series([float("nan")]).url.get("host").isna().all()
    assert pd.Series([], dtype=object).url.extract(NAMES).shape == (0, len(NAMES))


def test_pandas_aligns_by_label():
    bases, links = pd.Series(BASES, name="page"), pd.Series(LINKS)
    expected = pd.Series(JOINED, dtype="string[pyarrow]", name="page")
    pd.testing.assert_series_equal(bases.url.join(links[::-1]), expected)
    assert links.url.get("url", base=bases[::-1]).equals(expected)
    bases.index = links.index = [0, 0, 1, 1]
    assert bases.url.join(links).tolist() == expected.tolist()
    with pytest.raises(ValueError, match="a label repeats"):
        bases.url.join(links[::-1])


def test_pandas_operations():
    series = pd.Series({"k": "http://h/a b?a=%C3%A9&b"})
    assert series.url.without_params("a").to_dict() == {"k": "http://h/a%20b?b"}
    assert series.url.join(URL("ws://g")).to_dict() == {"k": "ws://g/"}
    assert series.url.join("c").to_dict() == {"k": "http://h/c"}
    assert series.url.decode().to_dict() == {"k": "http://h/a b?a=é&b"}
    assert series.url.encode().url.decode().to_dict() == series.to_dict()


@pytest.fixture(scope="module")
def connection():
    with duckdb.connect() as connection:
        lien.duckdb.register(connection)
        connection.register("t", pa.table({"u": ROWS * 1500}))
        yield connection


def test_duckdb_fields(connection):
    calls = ", ".join([*(f"url_{name}(u)" for name in FIELDS), "url_param(u, 'a')"])
    expected = [tuple(row.values()) for row in EXPECTED.to_pylist()]
    assert connection.sql(f"select {calls} from t").fetchall() == expected * 1500
    lien.duckdb.register_extract(connection, "parts", NAMES)
    structs = connection.sql("select parts(u) from t").fetchall()
    assert [struct for (struct,) in structs] == EXPECTED.to_pylist() * 1500


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("url_host(null)", [None]),
        ("url_param('a.com?a=1', null)", [None]),
        ("url_param('a.com?a=1&b=2', unnest(['b', null, 'a', 'b']))", ["2", None, "1", "2"]),
        ("url_join('http://h/a/', unnest(['b', null]))", ["http://h/a/b", None]),
        ("url_join(null, 'http://h')", ["http://h/"]),
        ("url_without_params('ws://h?a&b&c', ['a', null, 'c*'])", ["ws://h/?b"]),
        ("url_without_params('ws://h?a&b', unnest([['a'], []]))", ["ws://h/?b", "ws://h/?a&b"]),
        ("url_percent_encode('a b', unnest(['form', 'path']))", ["a+b", "a%20b"]),
        ("url_percent_decode(unnest(['%C3%A9', '%FF']), 'path')", ["é", None]),
    ],
)
def test_duckdb_operations(connection, call, expected):
    assert [value for (value,) in connection.sql(f"select {call}").fetchall()] == expected


def test_duckdb_registers_again_with_other_options():
    connection = duckdb.connect()
    lien.duckdb.register(connection)
    lien.duckdb.register(connection, guess=False)
    lien.duckdb.register(connection, prefix="sure_", errors="raise")
    hosts = connection.sql("select url_host('a.com'), sure_host('a.com')").fetchall()
    assert hosts == [(None, "a.com")]
    with pytest.raises(duckdb.Error, match="host-missing"):
        connection.sql("select sure_host('http://')").fetchall()


def test_duckdb_functions_outlive_the_connection_that_made_them():
    connection = duckdb.connect()
    for _ in range(2):
        with connection.cursor() as cursor:
            lien.duckdb.register(cursor, prefix="pooled_")
        with pytest.raises(ValueError, match="may have other options"):
            lien.duckdb.register(connection.cursor(), prefix="pooled_", guess=False)
    del cursor
    gc.collect()
    assert connection.sql("select pooled_host('a.com')").fetchall() == [("a.com",)]


@pytest.mark.parametrize("engine", ["in-memory", "streaming"])
def test_polars_raises_only_for_the_rows_that_it_is_given(engine, tmp_path):
    pl.DataFrame({"u": ["a.com", None, "http://"]}).write_parquet(tmp_path / "a.parquet")
    query = pl.scan_parquet(tmp_path / "a.parquet").filter(U.url.get("error").is_null())
    query = query.filter(U.url.get("host", errors="raise") == "a.com")
    assert query.collect(engine=engine)["u"].to_list() == ["a.com"]


@pytest.mark.parametrize("other", [pl.Series(["a"]), ["a"], 1])
def test_polars_refuses_a_column_that_is_no_expression(other):
    for call in (U.url.join, lambda base: U.url.get("url", base=base)):
        with pytest.raises(TypeError, match="an expression"):
            call(other)


def test_an_odd_first_cell_spoils_only_its_row():
    cells = pd.Series([pd.NaT, Decimal("inf"), np.float32("nan"), "a.com"], dtype=object)
    for start in range(3):
        found = columns.extract(cells[start:], ["host", "error"]).to_pydict()
        assert found["host"] == [None, None, None, "a.com"][start:]
        assert found["error"] == [None, "not-an-address", None, None][start:]
