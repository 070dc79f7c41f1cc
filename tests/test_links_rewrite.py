"""A rewrite changes the links, and no other byte."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lien import links

PAGE = "https://example.com/a/page.html"
PLACES = [
    *[("html", f"<a href={value} id=z>") for value in ("x", "'x'", '" x\r\n"')],
    ("html", "<a href>"),
    ("html", "<a href= >"),
    ("html", "<p style=a:url(x)>"),
    ("html", "<p style='a:url(\"x\")'>"),
    ("html", "<style>\r\n@import 'x';\fa{b:url( x )}</style>"),
    ("html", "<svg><style>a{b:url(x)}</style></svg>"),
    ("html", "<iframe srcdoc='<p style=a:url(x)>'></iframe>"),
    ("html", "<meta http-equiv=refresh content='0;url=&#120;'>"),
    ("xml", "<urlset><loc>x</loc><a href='x'/></urlset>"),
    ("xml", "<style><![CDATA[a{b:url(x)}]]></style>"),
    ("css", "a{b:url(x);c:url('x')}"),
]
AWKWARD = [*"&\"'<>()\\ \t\n\r`=;,#aé€😀", "&amp;", "&copy", "</style>", "]]>", "*/"]
new_texts = st.lists(st.sampled_from(AWKWARD)).map(lambda parts: "".join(["/", *parts, "z"]))
SOUP = [
    *["<a href=", "<img srcset=", "<b style=", "<body background=", "<style>", "</style>", "<svg>"],
    *["<table>", "<p>", "</a>", "</b>", "<select>", "<option>", "<selectedcontent>", "<!--", "-->"],
    *[
        "url(",
        ")",
        ">",
        ">",
        '"',
        "'",
        " ",
        "\r\n",
        "\r",
        "x",
        ",",
        "&amp;",
        "&not",
        "😀",
        "\0",
        "\\",
    ],
]


@given(st.sampled_from(PLACES), new_texts, st.sampled_from(["utf-8", "latin1", "shift_jis"]))
def test_new_text_reads_back(place, new, encoding):
    kind, page = place
    options = {"kind": kind, "encoding": encoding}
    count = len(links.find(page, PAGE, **options))
    changed = links.rewrite(page.encode(), PAGE, lambda _: new, **options)
    assert count
    assert [link.text for link in links.find(changed, PAGE, **options)] == [new] * count


@given(st.lists(st.sampled_from(SOUP), max_size=30).map("".join))
def test_spans_are_right_in_tag_soup(page):
    found = links.find(page, PAGE)
    for link in found:
        if not set(link.source) & set("&\\\r\0"):
            assert link.source == link.text
    changed = links.rewrite(page, PAGE, lambda _: "new")
    assert [link.text for link in links.find(changed, PAGE)] == ["new"] * len(found)


@pytest.mark.parametrize(
    "before",
    [
        "\ufeff😀&eacute;\r\n\r".encode(),
        b"<meta charset=utf-8>\xff\xe2\x82 \xed\xa0\x80\0\r\n",
        b"<meta charset=windows-1252>\x81\x80\xe9",
        # Two spellings of one character, and half a character.
        b"<meta charset=shift_jis>\x87\x90\x81\xe0\xfa\x40\x82 ",
        b"<meta charset=big5>\xa2\xcc\xa4\x51\xff",
        b"<meta charset=iso-2022-jp>\x1b$@0!\x1b(B",
    ],
)
def test_other_bytes_survive(before):
    page = before + b"<a href='%s'>" + before + b"<img src=%s>" + before
    assert links.rewrite(page % (b"a", b"b"), PAGE, lambda link: link.text * 2) == page % (
        b"aa",
        b"bb",
    )


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16(encoding):
    old, new = (f"\ufeff😀\ud800<a href={x}>".encode(encoding, "surrogatepass") for x in "aé")
    assert links.rewrite(old, PAGE, lambda _: "é") == new


def test_a_link_keeps_its_invalid_bytes():
    page = b"<meta charset=utf-8><a href=caf\xe9>"
    assert str(links.find(page, PAGE)[0].url) == "https://example.com/a/caf%EF%BF%BD"
    assert links.rewrite(page, PAGE, lambda link: link.text + "s") == page[:-1] + b"s>"


def test_the_same_text_keeps_its_spelling():
    page = "<a href='?a&b&#99;'>"
    assert links.rewrite(page, PAGE, lambda link: link.text) == page


@pytest.mark.parametrize(
    ("page", "new", "expected"),
    [
        ("<a href=x id=y>", "", '<a href="" id=y>'),
        ("<img srcset='x 1x'>", ",a b,", "<img srcset='./,a%20b%2C 1x'>"),
        ("<a ping='x'>", "a b", "<a ping='a%20b'>"),
        (
            "<meta http-equiv=refresh content=\"0;url='x'\">",
            "a'b",
            "<meta http-equiv=refresh content=\"0;url='a%27b'\">",
        ),
    ],
)
def test_text_that_would_be_read_as_a_separator(page, new, expected):
    assert links.rewrite(page, PAGE, lambda _: new) == expected


def test_bad_results():
    with pytest.raises(TypeError, match="not bool"):
        links.rewrite("<a href=x>", PAGE, lambda _: False)
    with pytest.raises(ValueError, match="cannot be empty"):
        links.rewrite("<img srcset='x 1x'>", PAGE, lambda _: "")
