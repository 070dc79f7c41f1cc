"""`lien.explain`: its data, its secrets, and its drawing in a terminal."""

import dataclasses
import json
import os
import socket
import subprocess

import pytest
from commands import LIEN, environment
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len
from strategies import any_texts

import lien
from lien import schemes
from lien.explaining import Escape, Host
from lien.explaining._field_labels import FIELD_LABELS
from lien.explaining._terminal import Terminal
from lien.explaining._views import REPEATED_FIELDS


def explain(text, *arguments, **options):
    return lien.explain(text, *arguments, **{"lang": "en", **options})


def every_form(found):
    terminal = Terminal(found.lang, plain=True)
    return [repr(found), str(found), found._repr_html_(), terminal.summary([found])]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("http://portquiz.net:1337/", ("url", "portquiz.net", 1337, False, "/", None, False)),
        (
            "https://fr.wikipedia.org/wiki/%C3%89diteur_de_texte",
            ("url", "fr.wikipedia.org", 443, True, "/wiki/", "Éditeur_de_texte", True),
        ),
        (
            "https://%77%77%77%2E%67%6F%6F%67%6C%65%2E%66%72",
            ("url", "www.google.fr", 443, True, "/", None, True),
        ),
        (
            "ftp://ftp.fr.debian.org/debian/README",
            ("url", "ftp.fr.debian.org", 21, True, "/debian/", "README", False),
        ),
        ("file:///C:/Users/a.odt", ("url", None, None, None, "/C:/Users/", "a.odt", None)),
        ("urn:ISBN:2-841-77132-6", ("urn", None, None, None, None, "ISBN:2-841-77132-6", None)),
        ("mailto:user@example.org", ("url", None, None, None, None, "user@example.org", None)),
        ("../page2", ("relative", None, None, None, "../", "page2", None)),
        ("..", ("relative", None, None, None, "..", None, None)),
        ("//h.test:81/a", ("relative", "h.test", 81, None, "/", "a", None)),
        ("example.com:80/a%2Fb/%FC", ("url", "example.com", 80, True, "/a%2Fb/", "%FC", False)),
        ("sftp://h.test:22/a", ("url", "h.test", 22, True, "/", "a", True)),
        ("urn:/a:b", ("urn", None, None, None, "/", "a:b", None)),
        ("\u2003//h:x", ("relative", None, None, None, "\u2003//", "h:x", None)),
        ("foo://h.test:7", ("url", "h.test", 7, None, None, None, None)),
        ("not an address", ("invalid", None, None, None, None, None, None)),
    ],
)
def test_parts(text, expected):
    found = explain(text)
    assert expected == (
        *(found.kind, found.host and found.host.name, found.port, found.is_default_port),
        *(found.folder, found.resource, found.is_secure),
    )


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("//h.test/a", "network-path"),
        ("/a", "absolute-path"),
        ("../page2", "relative-path"),
        ("page2.html", "relative-path"),
        ("?page=2", "relative-path"),
        ("#top", "same-document"),
    ],
)
def test_kinds_of_reference(text, kind):
    alone, on_a_page = explain(text), explain(text, "https://example.com/x/y")
    assert (alone.reference_kind, alone.url, alone.findings) == (kind, text, ())
    assert on_a_page.reference_kind == kind
    assert on_a_page.url == str(lien.URL(text, "https://example.com/x/y"))


@pytest.mark.parametrize(
    "host",
    [
        Host(
            "www.shop.example.co.uk",
            "www.shop.example.co.uk",
            "name",
            "www.shop",
            "example",
            "co.uk",
        ),
        Host("xn--bcher-kva.de", "bücher.de", "name", None, "xn--bcher-kva", "de"),
        Host("me.github.io", "me.github.io", "name", "me", "github", "io"),
        Host("example.com.", "example.com.", "name", None, "example", "com"),
        Host("localhost", "localhost", "name"),
        Host("192.0.2.1", "192.0.2.1", "ipv4"),
        Host("[::1]", "[::1]", "ipv6"),
    ],
)
def test_host_levels(host):
    assert explain(f"http://{host.unicode}/").host == host


def test_meanings_of_parameters():
    query = "?q=caf%C3%A9+noir&num=900&UTM_source=news&fbclid=1&id=2"
    found = explain("https://www.google.fr/search" + query).parameters
    assert [(pair.value, pair.tracker) for pair in found] == [
        *[("café noir", None), ("900", None)],
        *[("news", "Google Analytics"), ("1", "Facebook"), ("2", None)],
    ]
    assert [pair.meaning for pair in found[:2]] == [
        "the words searched for",
        "the number of results on a page",
    ]
    assert "came from" in found[2].meaning
    assert explain("https://example.com/search" + query).parameters[0].meaning is None


def test_escapes():
    assert explain("http://h.test/%c3%a9 €%FC%20").escapes == (
        Escape("%C3%A9", "é", "C3 A9", "U+00E9"),
        Escape("%FC", None, "FC", None),
        Escape("%20", " ", "20", "U+0020"),
        Escape("%E2%82%AC", "€", "E2 82 AC", "U+20AC"),
    )


def test_request_and_index_page():
    found = explain("http://me@Bücher.example:8080/a b/?q=1#top")
    assert found.request == "GET /a%20b/?q=1 HTTP/1.1\r\nHost: xn--bcher-kva.example:8080\r\n"
    assert found.default_resource == "index.html"
    assert explain("ftp://h.test/a/").default_resource is None


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("mailto:a@b.fr,c@d.fr?subject=C++", {"to": "a@b.fr, c@d.fr", "subject": "C++"}),
        ("tel:+33-1-99-00-12-34;ext=12", {"number": "+33199001234", "extension": "12"}),
        ("data:text/plain;base64,b2s=", {"size": "2", "data": "ok", "media_type": "text/plain"}),
        ("postgresql://h.test/main", {"database": "main"}),
        ("tel:112", {"number": "112"}),
        ("tel:01.99.00.12.34;ext=12", {"number": "0199001234", "extension": "12"}),
        (
            "imaps://h.test/a/;UID=1;URLAUTH=anonymous",
            {"mailbox": "a", "uid": "1", "urlauth": "***"},
        ),
        ("https://h.test/a", {}),
    ],
)
def test_typed_fields(text, fields):
    assert dict(explain(text).fields) == fields


def test_each_field_of_a_view_has_a_label():
    views = [getattr(schemes, name) for name in schemes.__all__ if name != "WebSearch"]
    names = {
        field.name
        for view in views
        if dataclasses.is_dataclass(view) and issubclass(view, schemes.View)
        for field in dataclasses.fields(view)
        if field.type != "bool"
    }
    assert "isbn13" in names
    assert names - REPEATED_FIELDS - FIELD_LABELS.keys() == set()


def test_dns_is_used_only_when_asked(monkeypatch):
    asked = []

    def resolve(host, port, **options):
        asked.append(host)
        if host != "h.test":
            raise socket.gaierror(socket.EAI_NONAME, "unknown")
        return [(0, 0, 0, "", ("192.0.2.1", port)), (0, 0, 0, "", ("2001:db8::1", port, 0, 0))]

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    assert explain("https://h.test/").addresses is None
    for text in ["mailto:a@h.test", "../a", "http://me:12/secret@h.test/"]:
        assert explain(text, dns=True).addresses is None
    assert asked == []
    found = explain("https://h.test/", dns=True)
    assert found.addresses == ("192.0.2.1", "2001:db8::1")
    assert "2001:db8::1" in str(found)
    missing = explain("https://other.test/", dns=True)
    assert (missing.addresses, missing.findings[0].code) == ((), "dns-failure")


@pytest.mark.parametrize(
    "text",
    [
        "https://me:hunter2%C3%9E@h.test/a b",
        "https://me:hunter2Þ@h.test/",
        "me:hunter2@h.test.com/a",
        "<https://me:hunter2@h.test/>",
        "http:\\\\me:hunter2@h.test\\a",
        "http:me:hunter2@h.test/",
        "ht\ttp:/\n/me:hunter2@h.test/",
        "//me:hunter2@h.test/",
        "/\\me:hunter2@h.test/",
        "http://me:hunter2h.test:676/",
        "http://me:hunter2/x@h.test/",
        "http://me:12/hunter2@h.test/",
        "http://me:12\\hunter2@h.test/",
        "http://me:a@hunter2\\b@h.test/",
        "http://me:hunter2@h test/",
        "https://h.test/?access_token=hunter2%DE&amp;a=1",
        "https://h.test/?to\tken=hunter2",
        "https://h.test/#id_token=hunter2",
        "https://h.test/?next=https%3A%2F%2Fme%3Ahunter2%40b.test",
        "../a?password=hunter2",
        "/a?to\tken=hunter2",
        "postgresql://me:hunter2@h1:5432,h2:5433/main",
        "postgresql://h.test/main?password=hunter2",
        "feed:https://me:hunter2@h.test/rss",
        "sip:me:hunter2@h.test",
        "imap://me@h.test/INBOX/;uid=20;urlauth=anonymous:internal:" + "de" * 16 + "hunter2",
        "urn:insee:hunter2",
        "urn:insee:100000000000146?=a=1&token=hunter2",
    ],
)
def test_secrets_stay_masked(text):
    for base in [None, "https://me:hunter2@base.test/"]:
        shown = [*every_form(explain(text, base)), repr(lien.check(text, base))]
        assert not [form for form in shown if "hunter2" in form or "Þ" in form or "%DE" in form]
    assert "hunter2" in repr(explain(text, show_secrets=True))
    assert "page.invalid" not in repr(explain(text))


def test_a_personal_number_is_masked_but_checked():
    found = explain("urn:insee:255081416802538")
    assert (dict(found.fields)["number"], found.findings) == ("***", ())
    assert not [form for form in every_form(found) if "2550814" in form]


@pytest.mark.parametrize(
    ("text", "url"),
    [
        (r"C:\Users\Public\my file.odt", "file:///C:/Users/Public/my%20file.odt"),
        ("C:/Users/document.odt", "file:///C:/Users/document.odt"),
        (r"\\nas\pub\a.txt", "file://nas/pub/a.txt"),
    ],
)
def test_a_windows_path_is_neither_masked_nor_faulty(text, url):
    found = explain(text)
    assert (found.address, found.url) == (text, url)
    assert [(each.code, each.corrected) for each in found.findings] == [("incomplete-address", url)]


def test_a_database_with_a_driver_is_described():
    found = explain("postgresql+psycopg://h.test/main")
    assert (found.scheme_description, found.is_secure) == ("A PostgreSQL database", None)


@pytest.mark.parametrize("start", ["https://h.test/?", "https://", "data:,", "tel:", ""])
@pytest.mark.parametrize("piece", ["%", "&a=1", "../", "@", ".", " a"])
def test_a_drawing_of_a_long_run_is_short(start, piece):
    found = explain(start + piece * 30_000 + "x")
    assert max(map(len, every_form(found)[1:])) < 25_000


def test_a_parameter_that_is_not_utf8_keeps_its_bytes():
    pairs = explain("https://h.test/?a=caf%E9&%FC=%C3%A9+1").parameters
    assert [(pair.name, pair.value) for pair in pairs] == [("a", "caf%E9"), ("%FC", "é 1")]


def test_diagram():
    assert str(explain("https://me:pw@www.h.fr:81/a/b?c=1#d")).split("\n\n")[0].split("\n") == [
        "https://me:***@www.h.fr:81/a/b?c=1#d",
        "┬────   ┬─ ┬── ┬── ┬ ┬─ ┬─┬──┬ ┬── ┬",
        "scheme  │  │   │   │ │  │ │  │ │   fragment",
        "        │  │   │   │ │  │ │  │ parameters",
        "        │  │   │   │ │  │ │  resource",
        "        │  │   │   │ │  │ folder",
        "        │  │   │   │ │  port",
        "        │  │   │   │ extension",
        "        │  │   │   domain",
        "        │  │   prefix",
        "        │  password",
        "        user",
    ]


def test_wide_characters_keep_labels_and_carets_in_place():
    lines = str(explain("../日本語/a b")).split("\n")
    caret = next(rank for rank, line in enumerate(lines) if line.strip() == "^")
    assert lines[caret].index("^") == cell_len(lines[caret - 1].partition("日")[0] + "日本語/a")
    assert str(explain("../日本語/a")).split("\n")[1] == "┬─────────┬"


@pytest.mark.parametrize("width", [20, 32, 50, 80])
@pytest.mark.parametrize("lang", ["en", "fr"])
def test_it_fits_and_loses_nothing(width, lang):
    text = "https://www.例え.jp/長い名前のフォルダーがここにあります/a b?utm_source=x&q=%FC#end"
    found = explain(text, lang=lang)
    terminal = Terminal(lang, plain=True, width=width)
    drawn = terminal.explanation(found) + terminal.summary([found])
    corrected = found.findings[0].corrected
    lines = [line for line in drawn.split("\n") if corrected not in line]
    assert max(map(cell_len, lines)) <= width
    assert set("長い名前のフォルダーがここにあります") <= set(terminal.summary([found]))


def test_nothing_invisible_is_drawn():
    found = explain("http://h.test/\x1b[2J%1B%E2%80%AE[red]x[/red]\u202e?%0A=%9B%C2%9B#%07")
    for form in every_form(found)[1:]:
        assert form.replace("\n", "").isprintable()
    assert "/\\x1b[2J\\x1b\\u202e[red]x[/" in str(found)


def test_french_keeps_its_no_break_spaces():
    for form in every_form(explain("http://h.test/%FC", lang="fr"))[1:3]:
        assert "«\xa0ü\xa0»" in form


def test_a_drawing_is_short_but_the_data_is_whole():
    found = explain("https://h.test/" + "a/" * 50_000 + "?" + "&a=1" * 50_000)
    assert len(found.parameters) == 50_000
    assert "and 49900 more" in str(found)
    assert max(map(len, every_form(found)[1:])) < 30_000


@given(any_texts, st.sampled_from([None, "https://example.com/a/b", "foo:/a"]), st.booleans())
def test_any_text(text, base, show_secrets):
    found = explain(text, base, show_secrets=show_secrets)
    assert "".join(part.text for part in found.parts) == (found.url or "")
    assert json.loads(json.dumps(found.to_dict()))["kind"] == found.kind
    assert str(found).replace("\n", "").isprintable()
    assert "page.invalid" not in repr(found)
    if found.kind == "invalid":
        assert found.findings[0].severity == "error"


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
@pytest.mark.parametrize("command", ["explain", "check"])
@pytest.mark.parametrize(("no_color", "is_coloured"), [("", True), ("1", False)])
def test_colours_in_a_terminal(command, no_color, is_coloured):
    reader, writer = os.openpty()
    settings = environment(TERM="xterm", NO_COLOR=no_color)
    subprocess.run([*LIEN, command, "../a"], stdout=writer, env=settings, check=True)
    printed = os.read(reader, 1 << 16)
    os.close(reader)
    os.close(writer)
    assert b"relative" in printed
    assert (b"\x1b[" in printed) == is_coloured


def test_a_missing_colon_is_a_slip_rather_than_a_folder():
    found = explain("https//example.org")
    assert found.url is None
    assert "colon" in found.findings[0].hint
