"""`lien table` on files as people save them, and from each format to each other."""

import csv
import datetime
import gzip
import io
import json
import os
import subprocess
import sys
from decimal import Decimal
from unittest import mock

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from click.testing import CliRunner
from commands import LIEN, environment, lien
from hypothesis import given, settings
from hypothesis import strategies as st

from lien.cli.table import command
from lien.tables import _text
from lien.tables._model import Reading
from lien.tables._reading import read_table

ROWS = [
    ["id", "url", "note"],
    ["007", "https://example.com/été?at=1,2,3,4", "Noël à Besançon; 5 €"],
    ["1.10", "example.org", 'two\nlines, "quoted"'],
    ["", "https://example.net/a;b", " NA "],
]
HOSTS = ["host", "example.com", "example.org", "example.net"]
WITH_HOSTS = [[*row, host] for row, host in zip(ROWS, HOSTS, strict=True)]


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(params=[_text.BLOCK_SIZE, 256], ids=["one block", "many blocks"])
def _any_block_size(request, monkeypatch):
    monkeypatch.setattr(_text, "BLOCK_SIZE", request.param)


def as_csv(rows, delimiter=",", lineterminator="\r\n", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=lineterminator, **options).writerows(rows)
    return text.getvalue()


def run(name, data, *options):
    with open(name, "wb") as file:
        file.write(data.encode() if isinstance(data, str) else data)
    return CliRunner().invoke(command, [name, *options])


def rows_of(result):
    assert result.exception is None or isinstance(result.exception, SystemExit), result.exception
    return list(csv.reader(io.StringIO(result.stdout_bytes.decode(), newline="")))


CLEAN = as_csv(ROWS)
VARIANTS = {
    "clean": CLEAN,
    "line feeds": as_csv(ROWS, lineterminator="\n"),
    "carriage returns": CLEAN.replace("\r\n", "\r"),
    "no last line break": CLEAN.removesuffix("\r\n"),
    "all quoted": as_csv(ROWS, quoting=csv.QUOTE_ALL),
    "semicolons": as_csv(ROWS, ";"),
    "tabs": as_csv(ROWS, "\t"),
    "bars": as_csv(ROWS, "|"),
    "byte order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": as_csv(ROWS, "\t").encode("utf-16"),
    "UTF-16, big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "Windows-1252": as_csv(ROWS, ";").encode("cp1252"),
    "gzip": gzip.compress(CLEAN.encode()),
    "empty rows": as_csv([[], ROWS[0], ["", "", ""], ROWS[1], [" "], *ROWS[2:], [], ["", " ", ""]]),
    "title": "Visits\n\n" + CLEAN,
    "padded title": as_csv([["Visits", "", ""], ["", "", ""], *ROWS], ";"),
    "title with commas": "Visits, by day, by page, 2026\n" + as_csv(ROWS, ";"),
    "title with a URL": "Site,https://example.com/\n" + CLEAN,
    "Excel's hint": "sep=;\n" + as_csv(ROWS, ";"),
    "trailing delimiters": as_csv([ROWS[0], *([*row, ""] for row in ROWS[1:])]),
}


@pytest.mark.parametrize("name", ["in.csv", "export"])
@pytest.mark.parametrize("variant", VARIANTS)
def test_variant_gives_the_same_rows(variant, name):
    assert rows_of(run(name, VARIANTS[variant], "--add", "host")) == WITH_HOSTS


@pytest.mark.parametrize("header", ["URL", " url ", "Page", "page.url", ""])
@pytest.mark.parametrize("title", ["", "Visits\n"])
def test_any_header(header, title):
    rows = rows_of(run("in.csv", title + CLEAN.replace("url", header), "--add", "host"))
    assert rows == [["id", header, "note", "host"], *WITH_HOSTS[1:]]


@pytest.mark.parametrize(
    ("name", "top", "header"),
    [
        ("in.csv", "Site,https://example.com/\nPage,n,m\n", ["Page", "n", "m"]),
        ("in.csv", "Generated,2026\nPage,n,m\n", ["Page", "n", "m"]),
        ("in.csv", "2026,1,31\nPage,n,m\n", ["Page", "n", "m"]),
        ("in.txt", "Visits\nPage,,\n", ["Page", "", ""]),
    ],
)
def test_header_above_urls_in_the_first_column(name, top, header):
    rows = [["https://a.com/x", "1", "2"], ["https://b.com/y", "3", "4"]]
    assert rows_of(run(name, top + as_csv(rows), "--dedupe")) == [header, *rows]


@pytest.mark.parametrize("name", ["in.csv", "export"])
@pytest.mark.parametrize(
    "top",
    [
        [["1", "", "x"]],
        [["1", "n/a", "x"]],
        [["1", "NULL", ""]],
        [["1", "/a/b", "x"]],
        [["1", "", ""], ["2", "", ""]],
        [["1", "https://c.com/"]],
        [["1", "https://c.com/"], ["2", "", "x"]],
    ],
    ids=str,
)
def test_first_rows_are_kept_without_a_header(name, top):
    rows = [*top, ["3", "https://a.com/x", "y"], ["4", "https://b.com/y", "z"]]
    header, *read = rows_of(run(name, as_csv(rows), "--dedupe"))
    assert header == ["column1", "column2", "column3"]
    assert read == [[*row, ""][:3] for row in rows]


@pytest.mark.parametrize("name", ["in.csv", "in.txt"])
@pytest.mark.parametrize("delimiter", ";\t")
@pytest.mark.parametrize("header", ["url", "Site"])
def test_a_comma_in_every_row_is_not_the_delimiter(name, delimiter, header):
    rows = [[header, "City, State"], ["https://a.com", "Austin, TX"], ["https://b.com", "1,5"]]
    assert rows_of(run(name, as_csv(rows, delimiter), "--dedupe")) == rows


@pytest.mark.parametrize("name", ["company.website", "event.link", "user.home.page"])
@pytest.mark.parametrize("first", ["1", "x"])
def test_a_dotted_header_is_no_url(name, first):
    rows = [["key", name], [first, "https://a.com"], [first, "https://b.com"]]
    assert rows_of(run("in.csv", as_csv(rows), "--dedupe")) == rows


@pytest.mark.parametrize(
    ("text", "first_cells"),
    [
        ("name,link\na,no site,\nb,https://a.com,\nc,https://b.com,\n", "name a b c"),
        ("Client,Acme\nName,Website,\na,https://a.com,\nb,https://b.com,\n", "Name a b"),
        ("name,site,\na,,\nb,closed,2020\nc,https://a.com,\nd,https://b.com,\n", "name a b c d"),
        ("1,acme.site\n2,https://a.com\n3,https://b.com\n", "column1 1 2 3"),
        ("id,company.website\n1,a.com\n2,https://b.com\n", "id 1 2"),
        ("id,links.download\n1,https://a.com\n2,https://b.com\n", "id 1 2"),
        ("Report\n\nmy.website,id\nhttps://a.com,1\n", "my.website https://a.com"),
        ("a,b\tmy.website\n1,5\thttps://a.com\n2,5\thttps://b.com\n", "a,b 1,5 2,5"),
        ("T\n\npage|a, b\na.com/x;v|1,5\nb.com/x;v|2,5\n", "page a.com/x;v b.com/x;v"),
        ("url,tags (a;b)\na.com/p,x;y\nb.com/q,p;q\n", "url a.com/p b.com/q"),
        ("page,tags (a;b)\na.com/p,x;y\nb.com/q,p;q\n", "page a.com/p b.com/q"),
        ("url;City, State\na.com;Austin, TX\nb.com;Paris, TX\nc.com\n", "url a.com b.com c.com"),
        ("url|City, State\na.com|Austin, TX\nb.com|Paris, TX\n", "url a.com b.com"),
        ("page;a, b\na.com/@1,2;x, y\nb.com/@3,4;x, y\n", "page a.com/@1,2 b.com/@3,4"),
        ("a,b;page\n1,5;https://a.com\n2,5;https://b.com\n", "a,b 1,5 2,5"),
    ],
)
def test_the_header_and_the_delimiter_of_odd_tables(text, first_cells):
    assert [row[0] for row in rows_of(run("in.csv", text, "--dedupe"))] == first_cells.split()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,target\na,no site,\nb,https://a.com,\nc,https://b.com,\n", "may be the header"),
        ("name,site,city\nAcme, Inc.,a.com,Paris\nb,b.com,Rome\nc,c.com,Oslo\n", "has 4 cells"),
    ],
)
def test_a_row_does_not_become_the_header(text, message):
    assert message in str(run("in.csv", text, "--dedupe").exception)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ip,path\n203.0.113.4,/a\n203.0.113.4,/b\n", "'path' holds paths"),
        ("ip,request\n203.0.113.4,GET /a\n203.0.113.4,GET /b\n", "no column holds URLs"),
        ("page,source\n/a,t.co\n/b,t.co\n", "several columns fit"),
    ],
)
def test_the_visitors_of_a_log_are_not_taken_for_its_urls(text, message):
    assert message in str(run("in.csv", text, "--dedupe").exception)


def test_the_row_of_totals_of_an_analytics_export():
    text = "# Free form 1\n\nPage path,Views\n,123,Grand total\n/,100\n/a,23\n"
    assert rows_of(run("in.csv", text, "--add", "url", "--base", "https://a.com")) == [
        ["Page path", "Views", "", "url"],
        ["", "123", "Grand total", ""],
        ["/", "100", "", "https://a.com/"],
        ["/a", "23", "", "https://a.com/a"],
    ]


def test_a_base_does_not_make_urls_of_other_columns():
    options = "--add", "path", "--base", "https://a.com"
    assert "--column" in str(run("in.csv", "href,icon\na,a.png\nb,a.png\n", *options).exception)
    assert rows_of(run("in.csv", "url,icon\n/a,/a.png\n", *options))[1][-1] == "/a"
    text = "/a,200,text/html; charset=utf-8\n/b,200,text/html; charset=utf-8\n"
    assert rows_of(run("in.csv", text, *options, "--column", "1"))[1][-1] == "/a"


def test_a_base_makes_paths_the_column_of_urls():
    text = "Page,Views,Source\n/a,1,b.com\n/b?x=1,12,b.com\n"
    rows = rows_of(run("in.csv", text, "--add", "url", "--base", "https://a.com"))
    assert [row[-1] for row in rows[1:]] == ["https://a.com/a", "https://a.com/b?x=1"]


def test_references_without_a_header():
    result = run("in.csv", "/a\n/b\n", "--base", "https://a.com/", "--add", "path")
    assert rows_of(result) == [["url", "path"], ["/a", "/a"], ["/b", "/b"]]


def test_header_that_shows_a_scheme():
    rows = [["name", "Home page (https://...)"], ["Ann", "https://a.com/"]]
    assert rows_of(run("in.csv", as_csv(rows), "--dedupe")) == rows


@pytest.mark.parametrize(
    ("header", "end"), [("id,link", ","), ("id,", ""), ("2025,Page", ""), ("user.id,to", "")]
)
def test_odd_header_is_kept(header, end):
    rows = rows_of(run("in.csv", f"{header}\n1,a.com{end}\n2,b.com{end}\n", "--dedupe"))
    assert rows == [header.split(","), ["1", "a.com"], ["2", "b.com"]]


def test_doubtful_header_is_asked_for():
    text = "\n1,oops\n2,https://a.com/\n"
    assert "--header-line 2 or --header-line 0" in str(run("in.csv", text, "--dedupe").exception)
    rows = [["1", "oops"], ["2", "https://a.com/"]]
    assert rows_of(run("in.csv", text, "--dedupe", "--header-line", "2")) == rows
    assert rows_of(run("in.csv", text, "--dedupe", "--header-line", "0"))[1:] == rows
    assert "starts at line 9" in str(run("in.csv", text, "--dedupe", "--header-line=9").exception)


@pytest.mark.parametrize("top", ["# Links, 2026", "Links, 2026"])
def test_comma_in_the_title_of_a_list(top):
    lines = [top, "https://a.com/?at=1,2", "https://b.com/"]
    assert rows_of(run("in.txt", "\n".join(lines), "--dedupe"))[1:] == [[line] for line in lines]


@pytest.mark.usefixtures("_any_block_size")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("word", ["é", "Noël", "ñ €5", "Œuvre déjà vue", "Größe", "’", "«À»"])
def test_late_accent(encoding, word):
    rows = [["url", "note"], *[["https://example.com/", "plain"]] * 40, ["https://a.fr/", word]]
    assert rows_of(run("in.csv", as_csv(rows).encode(encoding), "-o", "-")) == rows


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("names", [["créé", "été"], ["São João", "Ação"], ["n°", "m²"], ["£", "™"]])
def test_header_full_of_accents(encoding, names):
    rows = [["url", *names], ["https://a.fr/", "1", "2"]]
    assert rows_of(run("in.csv", as_csv(rows, ";").encode(encoding), "-o", "-")) == rows


def test_another_code_page_draws_a_notice_and_can_be_named():
    data = "url,n\nhttps://example.com/a/long/path,Привет\n".encode("cp1251")
    assert "--encoding" in run("in.csv", data, "--dedupe").stderr
    assert "Привет" in run("in.csv", data, "--dedupe", "--encoding", "cp1251").stdout


@pytest.mark.usefixtures("_any_block_size")
@pytest.mark.parametrize(
    ("last", "message"),
    [
        (b"a.com,1,2", "line 32 has 3 cells, but the table has 2 columns"),
        (b'a.com,"open\nb.com,x', "line 32: a quote is never closed"),
        (b'a.com,"5" disk', "line 32: text follows a closing quote"),
        (b"a.com,\x81\x8d", "line 32 is not in utf-8"),
    ],
)
def test_fault_is_named_and_leaves_the_output_alone(last, message, tmp_path):
    (tmp_path / "out.csv").write_text("before")
    data = b"url,note\n" + b"https://example.com/,plain\n" * 30 + last
    result = run("in.csv", data, "--add", "host", "-o", "out.csv", "--rejects", "bad.csv")
    assert message in str(result.exception)
    assert sorted(os.listdir()) == ["in.csv", "out.csv"]
    assert (tmp_path / "out.csv").read_text() == "before"


@pytest.mark.usefixtures("_any_block_size")
@pytest.mark.parametrize("last", ['b.org\tdisk 5"\tx', 'b.org\tx\tdisk 5"', 'b.org\t5"'])
def test_stray_quotes_in_tsv_do_not_swallow_rows(last):
    data = "url\ttitle\tnote\n" + "https://a.org/\tx\ty\n" * 30 + f'a.org\t"Hi\tx\n{last}\n'
    assert "line 32: a quote may open a cell" in str(run("in.tsv", data, "--add", "host").exception)
    assert len(rows_of(run("in.tsv", data, "--add", "host", "--no-quotes"))) == 33
    assert len(rows_of(run("in.tsv", data, "--add", "host", "--quotes"))) == 32


def test_plain_quotes_stay_as_typed_in_tsv():
    data = 'url\ta\tb\na.org\t"Heroes"\t5" disk\nb.org\t"\t"\n'
    assert "--no-quotes" in str(run("in.tsv", data, "--dedupe").exception)
    dittos = 'url\ta\tb\nb.org\t"\t"\n'
    assert "line 2: a quote may open" in str(run("in.tsv", dittos, "--dedupe").exception)
    assert run("in.tsv", data, "--dedupe", "--no-quotes", "--to", "tsv").stdout == data


def test_quotes_in_a_list_enclose_cells_when_asked():
    result = run("in.txt", '"https://a.org/""b"""\n', "--dedupe", "--quotes")
    assert rows_of(result) == [["url"], ['https://a.org/"b"']]


def test_a_placeholder_that_reads_url_is_no_header():
    rows = [
        ["Name", "Website"],
        ["a", ""],
        ["b", "url"],
        ["c", "http://a.org"],
        ["d", "http://b.org"],
    ]
    assert rows_of(run("in.csv", as_csv(rows), "--dedupe")) == rows


def test_a_quoted_tab_in_a_whole_row_is_part_of_its_cell():
    assert rows_of(run("in.tsv", 'url\ta\na.org\t"b\tc"\n', "--dedupe"))[1] == ["a.org", "b\tc"]


def test_tsv_from_a_spreadsheet_keeps_its_line_breaks():
    data = 'url\tnote\tid\na.org\t"two\nlines"\t1\n'
    assert rows_of(run("in.tsv", data, "--dedupe"))[1:] == [["a.org", "two\nlines", "1"]]


def test_a_list_written_to_a_text_file_stays_a_list(tmp_path):
    first, second = 'https://a.org/?at=1,2&q="x"\n', "https://b.org/\n"
    run("in.txt", first + second + first, "--dedupe", "-o", "out.txt")
    assert (tmp_path / "out.txt").read_text() == first + second
    run("in.txt", second, "--add", "host", "-o", "out.txt")
    assert (tmp_path / "out.txt").read_text() == "url,host\nhttps://b.org/,b.org\n"
    result = run("in.csv", 'url\n"a.org/\nb"\n', "--dedupe", "-o", "out.txt")
    assert "line break" in str(result.exception)


@pytest.mark.usefixtures("_any_block_size")
@pytest.mark.parametrize("end", ["é\n".encode("cp1252"), "é".encode()[:1]], ids=["mixed", "cut"])
def test_broken_utf8_is_refused(end):
    data = "url,n\na.fr,Café\n".encode() + b"https://example.com/,\n" * 30 + b"a.fr,Caf" + end
    assert "line 33 is not in utf-8" in str(run("in.csv", data, "--add", "host").exception)


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("in.csv", CLEAN.encode("utf-16-le"), "--encoding"),
        ("in.csv.gz", gzip.compress(CLEAN.encode())[:-9], "cut short"),
        ("in.xlsx", b"PK\x03\x04\0\0", "spreadsheet"),
        ("in.parquet", b"PAR1 and no more", "Parquet"),
        ("in.csv", b"\n \n", "empty"),
        ("in.jsonl", b"\n", "empty"),
        ("in.jsonl", b'{"a":' * 500_000, "nested too deeply"),
        ("in.jsonl", b'{"url": "a.com", "n": 1, "n": 2}', "line 1 repeats a key"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unreadable_file(name, data, message):
    assert message in str(run(name, data, "--add", "host").exception)


def test_named_encoding():
    result = run("in.csv", "url\na.pl/Łódź\n".encode("cp1250"), "--encoding", "cp1250", "--dedupe")
    assert rows_of(result) == [["url"], ["a.pl/Łódź"]]


def test_row_past_the_limit(monkeypatch):
    monkeypatch.setattr(_text, "BLOCK_SIZE", 64)
    monkeypatch.setattr(_text, "MAX_ROW_SIZE", 256)
    result = run("in.txt", "a.com\n" + "a" * 999, "--dedupe")
    assert "line 2: the row is over the limit" in str(result.exception)


cells = st.text(' ,;"\n\r\t\\a0é\ufeff', max_size=5)


@settings(max_examples=settings().max_examples // 2)
@given(
    st.lists(st.lists(cells, min_size=2, max_size=2)), st.integers(8, 64), st.sampled_from(",\t")
)
def test_blocks_may_end_anywhere(rows, size, delimiter):
    file = io.BufferedReader(io.BytesIO(as_csv([["url", "n"], *rows], delimiter).encode()))
    with mock.patch.object(_text, "BLOCK_SIZE", size):
        reading = Reading("csv", delimiter=delimiter, quotes=True)
        batches = list(read_table(file, reading, [], print))
    read = [list(row.values()) for batch in batches for row in batch.cells.to_pylist()]
    assert read == [row for row in rows if "".join(row).strip()]


@pytest.mark.usefixtures("_any_block_size")
@pytest.mark.parametrize("suffix", ["csv.gz", "tsv", "jsonl", "jsonl.gz", "parquet", "parquet.gz"])
def test_round_trip(suffix, tmp_path):
    run("in.csv", as_csv([ROWS[0], *ROWS[1:] * 9]), "--add", "host", "-o", f"out.{suffix}")
    back = run("again", (tmp_path / f"out.{suffix}").read_bytes(), "-o", "-")
    assert rows_of(back) == [WITH_HOSTS[0], *WITH_HOSTS[1:] * 9]


@pytest.mark.usefixtures("_any_block_size")
def test_dedupe_and_rejects_across_blocks(tmp_path):
    text = "".join(f"https://example.com/{n % 2}?utm_id={n}\nhttp://\n" for n in range(30))
    rows = rows_of(run("in.txt", text, "--dedupe", "--rejects", "bad.jsonl"))
    assert [url for (url,) in rows[1:]] == [*text.split()[:3], *["http://"] * 29]
    assert list(map(json.loads, (tmp_path / "bad.jsonl").read_text().splitlines())) == [
        {"url": "http://", "row": row, "error": "host-missing"} for row in range(2, 62, 2)
    ]


def test_late_json_key(monkeypatch):
    monkeypatch.setattr(_text, "BLOCK_SIZE", 64)
    text = '{"url": "a.com"}\n' * 9 + '{"url": "b.com", "host": 1.10}\n'
    rows = rows_of(run("in.jsonl", text, "--add", "host"))
    assert (rows[0], rows[-1]) == (["url", "host", "lien_host"], ["b.com", "1.10", "b.com"])
    assert "--prefix" in str(run("in.jsonl", text, "--add", "host", "--to", "jsonl").exception)
    pipe = io.BufferedReader(io.BytesIO(text.encode()))
    with mock.patch.object(pipe, "seekable", bool), pytest.raises(ValueError, match="'host' first"):
        list(read_table(pipe, Reading(), ["csv"], print))


def test_json_to_parquet_keeps_values():
    text = """{"url": "a.com?q==1", "n": 1, "x": 1, "ok": true, "big": 1, "mix": 1, "deep": [1.10]}
    {"url": null, "n": 9007199254740993, "x": 0.5, "big": 0.10000000000000000001, "mix": "007"}"""
    run("in.jsonl", text, "--add", "param.q,effective_port", "-o", "out.parquet")
    assert pq.read_table("out.parquet").to_pydict() == {
        "url": ["a.com?q==1", None],
        "n": [1, 9007199254740993],
        "x": [1.0, 0.5],
        "ok": [True, None],
        "big": ["1", "0.10000000000000000001"],
        "mix": ["1", "007"],
        "deep": ["[1.10]", None],
        "param.q": ["=1", None],
        "effective_port": [443, None],
    }


def test_parquet_keeps_its_types(tmp_path):
    table = pa.table(
        {
            "page": pa.array(["https://a.com/x", None]).dictionary_encode(),
            "price": [Decimal("1.10"), None],
            "day": [datetime.date(2026, 1, 2), None],
            "score": [0.5, float("nan")],
            "tags": [[{"k": b"\xff"}], None],
            "raw": [b"\xff", None],
        }
    )
    pq.write_table(table, "typed.parquet")
    data = (tmp_path / "typed.parquet").read_bytes()
    run("in.parquet", data, "--add", "host", "--dedupe", "-o", "out.parquet")
    written = pq.read_table("out.parquet")
    assert written.drop_columns(["host", "score"]).equals(table.drop_columns("score"))
    assert lien("table", "-", "--add", "segments", "--to", "jsonl", stdin=data).stdout == (
        '{"page": "https://a.com/x", "price": 1.10, "day": "2026-01-02", "score": 0.5, '
        '"tags": [{"k": "/w=="}], "raw": "/w==", "segments": ["x"]}\n'
        '{"page": null, "price": null, "day": null, "score": "nan", '
        '"tags": null, "raw": null, "segments": null}\n'
    )
    assert "holds date32" in str(run("in.parquet", data, "--dedupe", "--column", "day").exception)


def test_parquet_of_views(tmp_path):
    pq.write_table(pa.table({"u": pa.array(["a.com", None] * 2, pa.string_view())}), "views")
    result = run("in.parquet", (tmp_path / "views").read_bytes(), "--dedupe")
    assert rows_of(result) == [["u"], ["a.com"], [""], [""]]


@pytest.mark.parametrize("suffix", ["csv", "parquet"])
def test_header_alone(suffix, tmp_path):
    run("in.csv", "id,url\n", "--add", "host,params", "--dedupe", "-o", f"out.{suffix}")
    back = run(f"again.{suffix}", (tmp_path / f"out.{suffix}").read_bytes(), "--rejects", "r.csv")
    assert rows_of(back) == [["id", "url", "host", "params"]]


def test_output_may_replace_the_input(tmp_path):
    run("in.csv", CLEAN, "--add", "host", "-o", "in.csv")
    assert (tmp_path / "in.csv").read_bytes() == as_csv(WITH_HOSTS, lineterminator="\n").encode()


def test_appending_to_the_input_is_refused(tmp_path):
    (tmp_path / "in.txt").write_text("a.com\n")
    with open("in.txt", "a") as file:
        process = subprocess.run(
            [*LIEN, "table", "in.txt", "--dedupe"], stdout=file, stderr=subprocess.PIPE
        )
    assert (process.returncode, (tmp_path / "in.txt").read_text()) == (2, "a.com\n")


@pytest.mark.skipif(sys.platform == "win32", reason="needs named pipes")
def test_a_pipe_is_written_to_and_not_replaced():
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    run("in.txt", "a.com\n", "-o", "pipe")
    assert os.read(reader, 99) == b"url\na.com\n"
    os.close(reader)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(
    ("stream", "expected"), [("stderr", b"100%"), ("stdout", b"a.com/?q=%1B[2J,\\u001b[2J")]
)
def test_on_a_terminal(stream, expected):
    ours, theirs = os.openpty()
    with open("in.txt", "w") as file:
        file.write("a.com/?q=%1B[2J\n")
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, stream: theirs}
    arguments = [*LIEN, "table", "in.txt", "--add", "param.q"]
    subprocess.run(arguments, env=environment(TERM="xterm"), check=True, **streams)
    assert expected in os.read(ours, 1 << 16)
    os.close(ours)
    os.close(theirs)


def test_missing_extra(tmp_path):
    (tmp_path / "pyarrow.py").write_text("raise ModuleNotFoundError(name='pyarrow')")
    result = lien("table", "-", "--add", "host", env={"PYTHONPATH": str(tmp_path)})
    assert result.returncode == 1
    assert "pip install '.[tables]'" in result.stderr
