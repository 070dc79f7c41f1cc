"""`percent`, `Params` and `hosts`."""

from collections.abc import Mapping

import pytest

from lien import URL, InvalidURL, Params, hosts, percent


@pytest.mark.parametrize(
    ("part", "expected"),
    [
        ("component", "%20!%25%26'%2B%2F%3A%3F%5C~%23"),
        ("form", "+%21%25%26%27%2B%2F%3A%3F%5C%7E%23"),
        ("userinfo", "%20!%25&'+%2F%3A%3F%5C~%23"),
        ("path", "%20!%25&'+/:%3F%5C~%23"),
        ("segment", "%20!%25&'+%2F:%3F%5C~%23"),
        ("query", "%20!%25&%27+/:?\\~%23"),
        ("fragment", "%20!%25&'+/:?\\~#"),
        ("strict", "%20%21%25%26%27%2B%2F%3A%3F%5C~%23"),
    ],
)
def test_each_part(part, expected):
    assert percent.encode(" !%&'+/:?\\~#", part) == expected


def test_decoding():
    assert percent.decode("100% %zz %4") == "100% %zz %4"
    assert percent.decode(b"\xc3%A9") == "é"
    assert percent.decode("€%FC", encoding="latin-1") == "€ü"
    assert percent.decode("%81|", encoding="shift_jis") == "\u2212"
    assert percent.decode("%FC", errors="replace") == "\ufffd"


@pytest.mark.parametrize(
    ("text", "encoding", "position", "fits"),
    [
        ("é%41%FC", None, 4, "latin-1"),
        ("%80", None, 0, "windows-1252"),
        ("%C3%A9", "ascii", 0, "utf-8"),
    ],
)
def test_decoding_never_guesses(text, encoding, position, fits):
    with pytest.raises(InvalidURL, match=fits) as raised:
        percent.decode(text, encoding=encoding)
    assert raised.value.position == position


@pytest.mark.parametrize(
    ("error", "call"),
    [
        (InvalidURL, lambda: percent.encode("€", encoding="latin-1")),
        (InvalidURL, lambda: percent.encode("\ud800")),
        (InvalidURL, lambda: percent.decode("\ud800")),
        (InvalidURL, lambda: Params("a=\ud800")),
        (InvalidURL, lambda: hosts.to_ascii("a b")),
        (ValueError, lambda: percent.encode("a", "host")),
        (LookupError, lambda: percent.decode("a", encoding="klingon")),
        (LookupError, lambda: Params("a", encoding="klingon")),
        (TypeError, lambda: percent.encode(None)),
        (TypeError, lambda: Params(["ab"])),
        (TypeError, lambda: hosts.registrable_domain(None)),
    ],
)
def test_bad_input(error, call):
    with pytest.raises(error):
        call()


def test_params_read_like_a_mapping():
    params = Params("?a=1&%C3%A9=2&a=3&%FF")
    assert isinstance(params, Mapping)
    assert dict(params) == {"a": "1", "é": "2", "\ufffd": ""}
    assert (list(params), "b" in params, params.get("b", 0)) == (
        ["a", "é", "a", "\ufffd"],
        False,
        0,
    )
    with pytest.raises(KeyError):
        params["b"]


def test_many_look_ups_give_what_a_few_do():
    params = Params([(f"k{number % 50}", number) for number in range(100)])
    assert dict(params) == {f"k{number}": str(number) for number in range(50)}
    params.get_all("k1").clear()
    assert (params.get_all("k1"), params.get("k50")) == (["1", "51"], None)


def test_params_lose_no_byte():
    params = URL("https://h/?l=%fc&a+b").params
    assert (str(params), params.to_form()) == ("l=%fc&a+b", "l=%FC&a+b=")
    assert Params(params, encoding="latin-1")["l"] == "ü"
    assert str(URL("https://h/").with_params(params)) == "https://h/?l=%FC&a%20b="
    assert params == Params("l=%FC&a%20b=") != Params("l=%FD&a%20b=")


def test_levels_are_the_same_in_every_spelling():
    for host in ("WWW.食狮.公司.cn", "www.xn--85x722f.xn--55qx5d.cn", "www。食狮。xn--55qx5d。cn"):
        levels = hosts.subdomain(host), hosts.registrable_domain(host), hosts.public_suffix(host)
        assert levels == ("www", "xn--85x722f.xn--55qx5d.cn", "xn--55qx5d.cn")
    assert [hosts.public_suffix(host) for host in ("1.2.3.4", "[::1]", "", "a..")] == [None] * 4


def test_a_list_of_ones_own(tmp_path):
    path = tmp_path / "list.dat"
    text = "// rules\r\nCorp.Test note\r\n*.zone.test\r\n// ===BEGIN PRIVATE DOMAINS===\r\né.test"
    path.write_text(text, encoding="utf-8-sig")
    own = hosts.SuffixList(path)
    assert hosts.registrable_domain("a.b.corp.test", suffixes=own) == "b.corp.test"
    assert hosts.public_suffix("a.b.zone.test", suffixes=own) == "b.zone.test"
    assert hosts.public_suffix("a.é.test", suffixes=own) == "xn--9ca.test"
    assert hosts.public_suffix("a.é.test", suffixes=own, private=False) == "test"
    assert hosts.public_suffix("a.co.uk", suffixes=own) == "uk"

    path.write_text("test\n<html>")
    with pytest.raises(ValueError, match="line 2"):
        hosts.SuffixList(path)
