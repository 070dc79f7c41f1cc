"""Addresses in prose and logs."""

import pytest

from lien import links

A = "https://example.com"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"See {A}/a, {A}/b; or {A}?", [f"{A}/a", f"{A}/b", A]),
        (f"(see {A}/Ash_(tree))", [f"{A}/Ash_(tree)"]),
        (f"[{A}/a]({A}/b) **{A}/c** _{A}/d_ {A}/e_", [f"{A}/{x}" for x in [*"abcd", "e_"]]),
        (f"'{A}/a','b' {A}/l'eau", [f"{A}/a", f"{A}/l'eau"]),
        (f'"GET / HTTP/1.1" 200 "{A}/?a[]=1&b=2" "-"', [f"{A}/?a[]=1&b=2"]),
        (f"1,{A},{A}/a,{A}/w_1,h_2", [A, f"{A}/a", f"{A}/w_1,h_2"]),
        (f"{A}/?next={A}/b", [f"{A}/?next={A}/b"]),
        (f"« {A}/été » 请看{A}/中文。谢谢", [f"{A}/été", f"{A}/中文"]),
        (f"\x1b[4m{A}/a\x1b[0m one\\n{A}/b\\n", [f"{A}/a", f"{A}/b"]),
        (f"see-{A} git+ssh://git@example.com/a.git.", [A, "git+ssh://git@example.com/a.git"]),
        (
            "at http://[::1]:80/a) or ftp://me:p!w@a.example",
            ["http://[::1]:80/a", "ftp://me:p!w@a.example"],
        ),
        (
            "WWW.Example.com/a, mailto:me@example.com.",
            ["WWW.Example.com/a", "mailto:me@example.com"],
        ),
        ("https://mailto:,@a", ["https://mailto"]),
        (f"<{A}/q|a label> {A}/a|b", [f"{A}/q", f"{A}/a|b"]),
        ("file:///etc/hosts urn:isbn:0451450523.", ["file:///etc/hosts", "urn:isbn:0451450523"]),
        ("http:// and http://host:port/ ://a setup.py me@www.example.com hotel:5 www.", []),
    ],
)
def test_where_an_address_ends(text, expected):
    assert [link.text for link in links.in_text(text)] == expected


def test_url_and_place():
    (link,) = links.in_text("One.\r\nAt www.Example.com/é.")
    assert str(link.url) == "https://www.example.com/%C3%A9"
    assert (link.line, link.column, link.span, link.tag) == (2, 4, (9, 26), None)
