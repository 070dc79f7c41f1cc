import datetime
import enum
import ipaddress

import httpx
import numpy
import pytest

from lien import URI, URL, InvalidURL

PAGE = URL("https://example.com/a/b.txt?x=%fc#f")


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"path": "c#d?e"}, "https://example.com/c%23d%3Fe?x=%fc#f"),
        ({"path": "//c"}, "https://example.com//c?x=%fc#f"),
        ({"username": "a@b:c"}, "https://a%40b%3Ac@example.com/a/b.txt?x=%fc#f"),
        ({"host": "::1", "port": 0}, "https://[::1]:0/a/b.txt?x=%fc#f"),
        ({"host": ipaddress.ip_address("10.0.0.1")}, "https://10.0.0.1/a/b.txt?x=%fc#f"),
        (
            {"authority": "u:p/@bücher.example:8"},
            "https://u:p%2F@xn--bcher-kva.example:8/a/b.txt?x=%fc#f",
        ),
        (
            {"extension": "md", "name": "c/d.e", "folder": "/z"},
            "https://example.com/z/c%2Fd.md?x=%fc#f",
        ),
        ({"name": b"\xfc", "folder": None}, "https://example.com/%FC?x=%fc#f"),
        ({"path": None}, "https://example.com/?x=%fc#f"),
        ({"extension": None}, "https://example.com/a/b?x=%fc#f"),
        ({"segments": ["a\\b", 2]}, "https://example.com/a%5Cb/2?x=%fc#f"),
        ({"query": "a#b", "fragment": None}, "https://example.com/a/b.txt?a%23b"),
        ({"params": {}}, "https://example.com/a/b.txt#f"),
        ({"params": PAGE.params}, str(PAGE)),
    ],
)
def test_replace(changes, expected):
    assert str(PAGE.replace(**changes)) == expected


@pytest.mark.parametrize(
    ("url", "changes", "code"),
    [
        *[
            (PAGE, {"host": host}, "host-invalid-code-point")
            for host in ("a/b", "a@b", "a:80", "[::1]/]")
        ],
        (PAGE, {"host": ""}, "host-missing"),
        (PAGE, {"host": None}, "host-missing"),
        (PAGE, {"port": 65536}, "port-out-of-range"),
        (PAGE, {"scheme": "http://evil.example/"}, "scheme-invalid"),
        (PAGE, {"name": ".."}, "dot-segment"),
        (PAGE, {"name": "..a", "extension": None}, "dot-segment"),
        (PAGE, {"name": "\ud800"}, "invalid-unicode"),
        (URL("foo:example.com"), {"scheme": "http"}, "host-missing"),
        (URL("mailto:a@b"), {"path": "c"}, "opaque-path"),
        (URI("/a"), {"path": "//b"}, "path-invalid"),
        (URI("/a"), {"port": 1}, "host-missing"),
    ],
)
def test_refused_changes(url, changes, code):
    with pytest.raises(InvalidURL) as raised:
        url.replace(**changes)
    assert raised.value.code == code


@pytest.mark.parametrize(
    "changes",
    [
        {"hostname": "a"},
        {"port": True},
        {"path": 1},
        {"segments": "ab"},
        {"query": "", "params": {}},
    ],
)
def test_wrong_arguments(changes):
    with pytest.raises(TypeError):
        PAGE.replace(**changes)


def test_a_path_cannot_turn_into_a_host_or_a_scheme():
    assert URL("foo:/a").replace(path="//b").host is None
    assert URI("a").replace(name="b:c") == URI("b%3Ac")


def test_build():
    assert (
        str(URL.build(scheme="mailto", path="a@b", params={"cc": "c d"})) == "mailto:a@b?cc=c%20d"
    )
    assert str(URL.build(scheme="file", path="/a b")) == "file:///a%20b"
    assert str(URI.build(path="../é", fragment="[")) == "../%C3%A9#%5B"


@pytest.mark.parametrize(
    ("text", "parent"),
    [("/a/b?q", "/a/?q"), ("/a/b/", "/a/"), ("/a", "/"), ("/", "/"), ("a", ""), ("//h", "//h")],
)
def test_parent(text, parent):
    assert URI(text).parent == URI(parent)


def test_appending_stays_below_the_path():
    assert str(URL("https://h/api/") / "/%2e%2e/a?b") == "https://h/api/%252e%252e/a%3Fb"
    with pytest.raises(InvalidURL):
        URL("https://h/api") / "a/../../b"


class Order(enum.Enum):
    NEWEST = "new"


@pytest.mark.parametrize(
    ("query", "arguments", "expected"),
    [
        ("?a=1&b&a=2", {"a": [3, True]}, "?a=3&a=true&b"),
        ("?a%5b%5d=1&&c+d=2", {"a[]": "&", "c d": 0.5}, "?a%5b%5d=%26&&c+d=0.5"),
        ("?a=1", {"a": None}, ""),
        (
            "",
            {"a": bytearray(b"ab"), "b": ipaddress.ip_network("10.0.0.0/30")},
            "?a=ab&b=10.0.0.0%2F30",
        ),
        ("", {"a": numpy.float32(0.1), "b": numpy.array([True, False])}, "?a=0.1&b=true&b=false"),
        ("", {"a": numpy.datetime64("2030-01-02", "ns")}, "?a=2030-01-02T00%3A00%3A00.000000000"),
        ("", httpx.QueryParams("a=1&a=2"), "?a=1&a=2"),
        ("?", {"a": None}, "?"),
        ("", {"on": datetime.date(2030, 1, 2), "by": Order.NEWEST}, "?on=2030-01-02&by=new"),
        ("?a=0", [("a", 1), ("b", b"\xfc"), ("a", 2)], "?a=1&a=2&b=%FC"),
    ],
)
def test_with_params(query, arguments, expected):
    assert str(URI(f"/p{query}#f").with_params(arguments)) == f"/p{expected}#f"


def test_options_of_parameters():
    url = URI("?%E9=1&b=2")
    assert str(url.with_params({"é": "ü x"}, encoding="latin-1", plus=True)) == "?%E9=%FC+x&b=2"
    assert str(url.without_params("é", encoding="latin-1")) == "?b=2"
    assert URL("a:?a[]=1&ab=2&xaby=3&c").without_params("a[]", "*b*y").query == "ab=2&c"
    for wrong in (
        {"encoding": "utf-8"},
        {"q": 1, "plus": "1"},
        {"a": {"b": 1}},
        {"a": numpy.eye(2)},
    ):
        with pytest.raises(TypeError):
            url.with_params(**wrong)


@pytest.mark.parametrize(
    ("base", "target", "reference", "from_root"),
    [
        ("/a/b?q", "/a/b?q#f", "#f", "/a/b?q#f"),
        ("/a/b?q", "/a/b?r", "?r", "/a/b?r"),
        ("/a/b?q", "/a/b", "b", "/a/b"),
        ("/a/b", "/a/", "./", "/a/"),
        ("/a/b/", "/a/b", "../b", "/a/b"),
        ("/ab/c", "/a/c", "../a/c", "/a/c"),
        ("/", "//x", ".//x", "/.//x"),
    ],
)
def test_relative_to(base, target, reference, from_root):
    url = URL("https://h" + target)
    assert url.relative_to("https://h" + base) == reference
    assert url.relative_to("https://h" + base, root=True) == from_root


@pytest.mark.parametrize(
    ("option", "text", "expected"),
    [
        ({}, "https://h/?UTM_Source=a&&gclid=b", "https://h/"),
        ({}, "https://h/%%34%31", "https://h/%2541"),
        ({"keep_fragment": True}, "https://h/#%7e", "https://h/#~"),
        ({"drop_params": ["ref"]}, "https://h/?ref=a&b", "https://h/?b"),
        ({"drop_www": True}, "https://www.www.com/", "https://www.com/"),
        ({"drop_index": True}, "https://h/a/Index.HTML?q", "https://h/a/?q"),
        ({"drop_trailing_slash": True}, "https://h/a//", "https://h/a"),
        ({"sort_params": True}, "https://h/?b=2&a&b=1", "https://h/?a&b=2&b=1"),
        ({"https": True}, "http://h:443/", "https://h/"),
    ],
)
def test_clean(option, text, expected):
    assert str(URL(text).clean(**option)) == expected


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("https://例え.テスト/é?q=é#é", "https://例え.テスト/é?q=é#é"),
        ("https://пример.рф/", "https://пример.рф/"),
        ("https://аррӏе.com/", "https://xn--80ak6aa92e.com/"),
        (
            "https://h/a b\u00a0\u200b／\u3164%FC%C3",
            "https://h/a%20b%C2%A0%E2%80%8B%EF%BC%8F%E3%85%A4%FC%C3",
        ),
    ],
)
def test_display(text, shown):
    assert URL(text).display() == shown


def test_cleaning_leaves_no_guard_behind():
    assert URI("foo:/.//").clean(drop_trailing_slash=True) == URI("foo:/")


def test_display_protects_an_iri_too():
    assert (
        URI("http://ex\u0430mple.com/é⁄", iri=True).display()
        == "http://xn--exmple-4nf.com/é%E2%81%84"
    )


def test_a_control_at_the_end_of_a_host_is_not_trimmed_away():
    assert URL("sc://a").replace(host="b\x01") == URL("sc://b%01")
    for edit in (URL("http://a/").replace, lambda **parts: URL.build(scheme="http", **parts)):
        with pytest.raises(InvalidURL, match="domain-to-ASCII"):
            edit(host="b\x01", path="")


def test_a_huge_host_is_displayed_in_a_form_that_parses():
    url = URL("http://é." + "a\u0915." * 1000)
    assert URL(url.display()) == url
