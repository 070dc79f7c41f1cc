"""Every field of every row is what `URL` gives, whatever the layout and the number of threads."""

import gc
import threading
from ipaddress import ip_address
from unittest import mock

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from shared_data import cases
from strategies import any_texts, likely_url_texts, plain_text

from lien import URL, InvalidURL, _batches, columns, percent
from lien._fields import FIELDS

NAMES = [*FIELDS, "param.a", "param.utm_id", "param.é", "param."]
PADDING = ["https://padding.example/long-enough-for-a-view", None, "x"]


class ArrayCapsule:
    def __init__(self, rows):
        self.__arrow_c_array__ = pa.array(rows, pa.string()).__arrow_c_array__


class StreamCapsule:
    def __init__(self, rows):
        self.__arrow_c_stream__ = chunked(rows, pa.string_view()).__arrow_c_stream__


def sliced(rows, kind):
    return pa.array([*PADDING, *rows, *PADDING], kind).slice(len(PADDING), len(rows))


def chunked(rows, kind):
    return pa.chunked_array([sliced(part, kind) for part in (rows[:1], [], rows[1:])])


def dictionary(rows, kind, unused=()):
    """Its nulls are among the values, not among the indices."""
    values = list(dict.fromkeys([*unused, *rows]))
    indices = pa.array(map(values.index, rows), pa.uint16())
    return pa.DictionaryArray.from_arrays(indices, sliced(values, kind))


LAYOUTS = {
    "list": list,
    "iterator": iter,
    "bytes": lambda rows: [row and row.encode() for row in rows],
    "numpy objects": lambda rows: np.array(rows, object),
    "numpy strings": lambda rows: np.array(rows, np.dtypes.StringDType(na_object=None)),
    "string": lambda rows: pa.array(rows, pa.string()),
    "large_string": lambda rows: pa.array(rows, pa.large_string()),
    "string_view": lambda rows: pa.array(rows, pa.string_view()),
    "views of two buffers": lambda rows: pa.concat_arrays(chunked(rows, pa.string_view()).chunks),
    "sliced string": lambda rows: sliced(rows, pa.string()),
    "sliced binary_view": lambda rows: sliced(rows, pa.binary_view()),
    "chunked": lambda rows: chunked(rows, pa.large_string()),
    "dictionary": lambda rows: pa.array(rows, pa.string()).dictionary_encode(),
    "chunked dictionary": lambda rows: chunked(rows, pa.string()).dictionary_encode(),
    "dictionary of views": lambda rows: dictionary(rows, pa.string_view()),
    "large dictionary": lambda rows: dictionary(rows, pa.binary(), "abcdefghijklmnop"),
    "table": lambda rows: pa.table({"u": pa.array(rows, pa.string())}),
    "array capsule": ArrayCapsule,
    "stream capsule": StreamCapsule,
}
layouts = st.sampled_from(list(LAYOUTS)).map(LAYOUTS.get)
thread_counts = st.sampled_from([1, 2, 5, None])
cells = st.none() | any_texts | likely_url_texts


@pytest.fixture(autouse=True, scope="module")
def _small_batches():
    with mock.patch.object(_batches, "BATCH_ROWS", 3):
        yield


def scalar_field(url, name):
    if name.startswith("param."):
        return url.params.get(name.removeprefix("param."))
    match name:
        case "url":
            return str(url)
        case "clean":
            return str(url.clean())
        case "error":
            return None
        case "segments":
            return list(url.segments)
        case "params":
            return [{"name": key, "value": value} for key, value in url.params.items()]
    return getattr(url, name)


def scalar_row(text, names, parse):
    try:
        if text is None:
            return dict.fromkeys(names)
        url = parse(text)
    except InvalidURL as error:
        return {name: error.code if name == "error" else None for name in names}
    return {name: scalar_field(url, name) for name in names}


def rows_of(table):
    table.validate(full=True)
    assert table.schema.types == [columns.field_type(name) for name in table.column_names]
    rows = table.to_pylist()
    return [{**row, "ip": ip_address(row["ip"])} if row.get("ip") else row for row in rows]


@pytest.mark.parametrize("layout", LAYOUTS)
@settings(max_examples=settings().max_examples // 10)
@given(st.lists(cells, max_size=12), st.booleans())
def test_every_field_equals_the_scalar(layout, rows, guess):
    expected = [scalar_row(row, NAMES, URL.guess if guess else URL) for row in rows]
    for threads in (1, 2, 5, None):
        table = columns.extract(LAYOUTS[layout](rows), NAMES, guess=guess, threads=threads)
        assert rows_of(table) == expected


@given(st.lists(cells, max_size=8), st.lists(st.sampled_from(NAMES), min_size=1, max_size=3))
def test_a_field_does_not_depend_on_the_others(rows, names):
    """With only a host or a port to give, the parser stops early."""
    expected = [scalar_row(row, names, URL.guess) for row in rows]
    assert rows_of(columns.extract(rows, names)) == expected


@given(st.lists(st.tuples(cells, cells), max_size=8), layouts, layouts, thread_counts)
def test_column_of_bases(pairs, layout, base_layout, threads):
    rows, bases = [row for row, _ in pairs], [base for _, base in pairs]
    for names in (NAMES, ["host", "port", "error"]):
        table = columns.extract(layout(rows), names, base=base_layout(bases), threads=threads)
        assert rows_of(table) == [
            scalar_row(row, names, lambda text, base=base: URL(text, base)) for row, base in pairs
        ]


@given(st.lists(cells, max_size=8), likely_url_texts.filter(URL.parse), layouts, thread_counts)
def test_one_base(rows, base, layout, threads):
    expected = [scalar_row(row, ["url"], URL(base).join)["url"] for row in rows]
    assert columns.join(base, layout(rows), threads=threads).to_pylist() == expected


def test_web_platform_tests():
    usable = cases("urltestdata")
    table = columns.extract(
        [case["input"] for case in usable], ["url", "error"], base=[case["base"] for case in usable]
    )
    for case, row in zip(usable, table.to_pylist(), strict=True):
        if row["error"] != "invalid-unicode":
            assert row["url"] == case.get("href"), case


@given(
    st.lists(cells, max_size=8), st.lists(st.sampled_from(["a", "utm_*", "*", "é", ""])), layouts
)
def test_without_params(rows, names, layout):
    def parse(text):
        return URL.guess(text).without_params(*names)

    expected = [scalar_row(row, ["url"], parse)["url"] for row in rows]
    assert columns.without_params(layout(rows), *names).to_pylist() == expected


def or_none(function, text, part):
    try:
        return None if text is None else function(text, part)
    except InvalidURL:
        return None


@given(st.lists(st.none() | plain_text, max_size=8), st.sampled_from(percent.PARTS), layouts)
def test_percent_codec(rows, part, layout):
    for whole, scalar in [(columns.encode, percent.encode), (columns.decode, percent.decode)]:
        result = whole(layout(rows), part)
        result.validate(full=True)
        assert result.to_pylist() == [or_none(scalar, row, part) for row in rows]


def test_text_that_is_not_unicode_spoils_only_its_row():
    rows = ["a.com/\ud800", b"a.com/\xff", "a.com"]
    assert columns.extract(rows, "error")[0].to_pylist() == ["invalid-unicode"] * 2 + [None]
    assert columns.encode(rows).to_pylist() == [None, "a.com%2F%FF", "a.com"]
    assert columns.decode(rows).to_pylist() == [None, None, "a.com"]


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_raising_names_the_first_bad_row(layout):
    good = ["https://example.com/", None] * 2
    assert columns.extract(layout(good), "host", errors="raise").num_rows == 4
    assert len(columns.decode(layout(good), errors="raise")) == 4
    with pytest.raises(InvalidURL, match=r"Row 4: .*port-invalid") as raised:
        columns.extract(layout([*good, "http://u:hunter2@h:x", "http://"]), "path", errors="raise")
    assert "hunter2" not in str(raised.value)
    with pytest.raises(InvalidURL, match="Row 4: "):
        columns.decode(layout([*good, "%FF"]), errors="raise")
    with pytest.raises(InvalidURL, match=r"Row 1: .*host-missing"):
        columns.join(layout(["http://h", "http://"]), ["a", "b"], errors="raise")


@pytest.mark.parametrize("row", ["http://h/\ud800", b"http://h/\xff"])
def test_raising_on_broken_text(row):
    with pytest.raises(InvalidURL, match="Row 0"):
        columns.extract([row], "host", errors="raise")
    with pytest.raises(InvalidURL, match="Row 0"):
        columns.decode([row], errors="raise")


@pytest.mark.parametrize(
    ("arguments", "options", "error", "message"),
    [
        (("a.com", "host"), {}, TypeError, "put it in a list"),
        ((pa.array([1]), "host"), {}, TypeError, "column of text, not of int64"),
        ((pa.table({"a": ["x"], "b": ["y"]}), "host"), {}, TypeError, "column of text"),
        (({"u": ["a.com"]}, "host"), {}, TypeError, "not a whole dict"),
        ((np.array([["a.com"]]), "host"), {}, TypeError, "not a whole ndarray"),
        (([], "hots"), {}, ValueError, "Did you mean 'host'"),
        (([], []), {}, ValueError, "at least one field"),
        (([], "host"), {"threads": 0}, ValueError, "at least 1"),
        (([], "host"), {"errors": "ignore"}, ValueError, "'null' or 'raise'"),
        (([], "host"), {"base": "/a"}, InvalidURL, "missing-scheme"),
        ((["a"], "host"), {"base": []}, ValueError, "1 rows but 0 bases"),
    ],
)
def test_wrong_arguments(arguments, options, error, message):
    with pytest.raises(error, match=message):
        columns.extract(*arguments, **options)


def test_batches_run_in_other_threads():
    seen = set()
    wrap = _batches._array

    def spy(*arguments):
        seen.add(threading.get_ident())
        return wrap(*arguments)

    with mock.patch.object(_batches, "_array", spy):
        columns.extract(["a.com"] * 30, "host", threads=2)
    assert seen
    assert threading.get_ident() not in seen


def test_result_outlives_its_input_and_its_table():
    hosts = columns.extract(pa.array(["a.com", "b.com"] * 9), ["path", "host"])["host"][1:]
    gc.collect()
    columns.extract(["c.org"] * 18, ["path", "host"])
    assert hosts.to_pylist() == ["b.com", *["a.com", "b.com"] * 8]
