"""Finding links in HTML, XML and CSS."""

import re
import subprocess
import sys

import pytest

from lien import links

PAGE = "https://example.com/a/page.html"


def texts(page, **options):
    return [link.text for link in links.find(page, PAGE, **options)]


def urls(page, **options):
    return [link.url and str(link.url) for link in links.find(page, PAGE, **options)]


@pytest.mark.parametrize("kind", ["html", "xml"])
@pytest.mark.parametrize(
    ("markup", "tag", "attribute", "role"),
    [
        ('<a href="x"/>', "a", "href", "hyperlink"),
        ('<area href="x"/>', "area", "href", "hyperlink"),
        ('<a ping=" x "/>', "a", "ping", "form"),
        ('<link rel="Icon" href="x"/>', "link", "href", "resource"),
        ('<link rel="next" href="x"/>', "link", "href", "hyperlink"),
        ('<link rel="canonical" href="x"/>', "link", "href", "metadata"),
        ('<link rel="alternate" hreflang="fr" href="x"/>', "link", "href", "metadata"),
        ('<link rel="preload" imagesrcset="x 2x"/>', "link", "imagesrcset", "resource"),
        ('<script src="x"></script>', "script", "src", "resource"),
        ('<source srcset="x"/>', "source", "srcset", "resource"),
        ('<video poster="x"/>', "video", "poster", "resource"),
        ('<form action="x"/>', "form", "action", "form"),
        ('<button formaction="x"/>', "button", "formaction", "form"),
        ('<q cite="x"/>', "q", "cite", "hyperlink"),
        ('<object data="x"/>', "object", "data", "resource"),
        ('<p>text</p>\n<body background="x"/>', "body", "background", "resource"),
        ('<svg><use xlink:href="x"/></svg>', "use", "xlink:href", "resource"),
        ('<svg><feImage href="x"/></svg>', "feImage", "href", "resource"),
        ('<svg><g fill="url(x)"/></svg>', "g", "fill", "resource"),
        ("<svg><style><![CDATA[a{b:url(x)}]]></style></svg>", "style", None, "resource"),
        ("""<meta http-equiv="Refresh" content="0; URL='x'"/>""", "meta", "content", "hyperlink"),
        ('<meta http-equiv="refresh" content="5,x"/>', "meta", "content", "hyperlink"),
        ('<meta property="og:image" content="x"/>', "meta", "content", "metadata"),
        ('<p style="background: URL( &quot;x&quot; )"/>', "p", "style", "resource"),
        ('<p style="--a: url(x)"/>', "p", "style", "variable"),
        ("<style>@import 'x';</style>", "style", None, "resource"),
        ('<iframe srcdoc="&lt;img src=&quot;x&quot;>"/>', "img", "src", "resource"),
        ('<template><a href="x"/></template>', "a", "href", "hyperlink"),
        ('<p><template shadowrootmode="open"><a href="x"/></template>', "a", "href", "hyperlink"),
    ],
)
def test_each_place_is_found_and_rewritten(markup, tag, attribute, role, kind):
    (link,) = links.find(markup, PAGE, kind=kind)
    assert (link.text, link.source, str(link.url)) == ("x", "x", "https://example.com/a/x")
    assert (link.tag, link.attribute, link.role) == (tag, attribute, role)
    start = re.search(r"\bx\b", markup).start()
    expected = markup[:start] + "new" + markup[start + 1 :]
    assert links.rewrite(markup, PAGE, lambda _: "new", kind=kind) == expected


@pytest.mark.parametrize(
    "markup",
    [
        "<!-- <a href=x> --><script>'<a href=x>'</script><title><a href=x></title>",
        "<div data=x action=x src=x><meta name=description content=x>",
        "<meta property=og:image:width content=9><meta http-equiv=refresh content='5; '>",
        "<style>/* url(x) */ @namespace s url(x); a::after { content: 'url(x)' }</style>",
    ],
)
def test_what_is_no_link(markup):
    assert texts(markup) == []


def test_an_element_that_the_parser_copies_is_one_link():
    assert texts("<p><a href=x>1<p>2<p><b style='a:url(y)'><div>3</b>4") == ["x", "y"]


def test_srcset():
    srcset = "a,b.png, c.png 2x,d.png 1x (e, f),, data:image/png;base64,AA== 3x"
    assert texts(f'<img srcset="{srcset}">') == [
        *["a,b.png", "c.png", "d.png", "data:image/png;base64,AA=="]
    ]


def test_css():
    css = r"""@import url("a.css") screen; @IMPORT/**/"b.css"; @namespace "n";
        @font-face { src: url( c\ d\2e woff ) format("woff") }
        @media print { a { --v: 1; b: image-set("e.png" 1x type("image/png"), url(f.png) 2x) } }"""
    found = links.find(css, PAGE, kind="css")
    assert [link.text for link in found] == ["a.css", "b.css", "c d.woff", "e.png", "f.png"]
    assert {link.role for link in found} == {"resource"}
    assert (found[2].source, found[2].line) == (r"c\ d\2e woff", 2)


def test_deeply_nested_css():
    assert texts("(" * 5000 + "url(x)", kind="css") == ["x"]


def test_only_the_first_active_base_counts():
    bases = "<template><base href=/no/></template><base target=x><base href=../b/><base href=/no/>"
    assert urls("<a href=x></a>" + bases) == ["https://example.com/b/x"]
    assert urls("<base href='data:,'><a href=x>") == ["https://example.com/a/x"]
    assert urls("<base href=b/><a href=x>", with_base=True) == [
        *["https://example.com/a/b/", "https://example.com/a/b/x"]
    ]


def test_line_and_column_count_characters_of_the_source():
    page = "\ufeff<a href=1>\r\n😀&amp;<img\rsrcset='&#50; 1x,\r\n  3 2x'>"
    for content in (page, page.encode(), page.encode("utf-16-le")):
        found = [(link.source, link.line, link.column) for link in links.find(content, PAGE)]
        assert found == [("1", 1, 9), ("&#50;", 3, 9), ("3", 4, 3)]


@pytest.mark.parametrize(
    ("page", "options"),
    [
        (b"<meta charset=latin1><a href=\xe9?\xe9>", {}),
        (b"<a href=\xe9?\xe9>", {}),
        (b"<!--" + b"-" * 2000 + b"--><meta charset=latin2><a href=\xe9?\xe9>", {}),
        (b"<meta charset=utf-8><a href=\xe9?\xe9>", {"encoding": "latin-1"}),
        ("<a href=é?é>", {"encoding": "cp1252"}),
        (b'<?xml version="1.0" encoding="ISO-8859-1"?><a href="\xe9?\xe9"/>', {"kind": "xml"}),
        (b'@charset "iso-8859-1"; a { b: url(\xe9?\xe9) }', {"kind": "css"}),
    ],
)
def test_only_the_query_takes_the_encoding_of_the_page(page, options):
    assert urls(page, **options) == ["https://example.com/a/%C3%A9?%E9"]


def test_xhtml_is_not_read_as_html():
    page = '<script src="a"/><title/><![CDATA[<a href="no">]]><a href="b?c&copy=1&amp;d"/>'
    assert texts(page, kind="xml") == ["a", "b?c&copy=1&d"]


def test_feeds_and_sitemaps():
    rss = """<?xml-stylesheet href="s.xsl"?><rss><channel><link> a </link><item><guid>no</guid>
        <slash:comments>3</slash:comments><enclosure url="b"/>
        <description>&lt;a href="c?d&amp;amp;e"&gt;</description>
        <content:encoded><![CDATA[<img src="f">]]></content:encoded></item></channel></rss>"""
    assert texts(rss, kind="xml") == ["s.xsl", "a", "b", "c?d&e", "f"]
    atom = '<feed xml:base="/b/"><id>no</id><entry xml:base="c/"><link href="d"/></entry></feed>'
    assert urls(atom, kind="xml") == ["https://example.com/b/c/d"]
    sitemap = "<urlset><url><loc>a</loc><image:loc><![CDATA[b&c]]></image:loc></url></urlset>"
    assert texts(sitemap, kind="xml") == ["a", "b&c"]


def test_nested_bases_have_a_limit():
    def feed(depth):
        return "<feed>" + '<e xml:base="a/"/><e xml:base="a/">' * depth + '<link href="b"/>'

    assert texts(feed(32), kind="xml") == ["b"]
    with pytest.raises(ValueError, match="xml:base is nested deeper than the limit of 32"):
        texts(feed(33), kind="xml")


def test_repr_hides_a_password():
    (link,) = links.find("<a href=//me:hunter2@example.com>", PAGE)
    assert repr(link) == "<Link 'https://me:***@example.com/' at 1:9>"


@pytest.mark.parametrize(
    ("options", "message"), [({"kind": "pdf"}, "unknown kind"), ({"encoding": "x"}, "encoding")]
)
def test_bad_options(options, message):
    with pytest.raises(ValueError, match=message):
        links.find("", PAGE, **options)


def test_only_pages_need_the_extra():
    script = """import sys; sys.modules.update(turbohtml=None, tinycss2=None)
from lien import links
print(links.in_text("www.example.com")[0].url, links.escape("&"))
links.find("", "https://example.com/")"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.stdout == "https://www.example.com/ &amp;\n"
    assert "extra 'html'" in result.stderr
