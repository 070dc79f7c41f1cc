"""`lien.check`: each finding, its caret, its correction, and silence on ordinary URLs."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from shared_data import cases, corpus
from strategies import any_texts

import lien
from lien import URI, URL


def check(text, *arguments, **options):
    return lien.check(text, *arguments, **{"lang": "en", **options})


def finding(code, text, **options):
    (found,) = [found for found in check(text, **options) if found.code == code]
    return found


def marked(found):
    if found.position is None:
        return None
    return found.address[found.position : found.position + found.length]


LONG_LABEL = "a" * 64 + ".example"
LONG_NAME = "abcdefghi." * 25 + "info"
# The text, a code that it draws, its severity, what the caret marks, and the correction.
FINDINGS = [
    ("http://h.test/a b", "invalid-URL-unit", "warning", " ", "http://h.test/a%20b"),
    ("http://h.test/é|", "invalid-URL-unit", "warning", "|", "http://h.test/%C3%A9%7C"),
    ("http://h.test/%?a[", "invalid-URL-unit", "warning", "[", "http://h.test/%25?a%5B"),
    ("http://h.test/a\\b", "invalid-reverse-solidus", "warning", "\\", "http://h.test/a/b"),
    ("http://h.test/a\\%20b", "invalid-reverse-solidus", "warning", "\\", None),
    ("http://h.test/a\\_b", "invalid-reverse-solidus", "warning", "\\", None),
    ("http://h.test\\/a\\/b", "invalid-reverse-solidus", "warning", "\\", None),
    ("http://h.test/?a\\u0026b", "invalid-URL-unit", "warning", "\\", None),
    ("http://h.test/a](http://h.test/a)", "invalid-URL-unit", "warning", "]", None),
    ("http://h.test/a http://h.test/b", "invalid-URL-unit", "warning", " ", None),
    ("http://h.test/a\tTitle", "invalid-URL-unit", "warning", "\t", None),
    ("http://h.test/a/\n> b", "invalid-URL-unit", "warning", "\n", None),
    ('http://h.test/a"', "invalid-URL-unit", "warning", '"', None),
    ("http://a\u2013b.test/", "non-ascii", "note", "\u2013", None),
    ("tel:+33 1 99 00 12 34", "invalid-URL-unit", "warning", " ", "tel:+33199001234"),
    ("http://h.test/R&amp;D/a", "html-entity", "warning", "&amp;", "http://h.test/R&D/a"),
    ("http://h.test/?q=l&#39;a", "html-entity", "warning", "&#39;", None),
    ("http://me:#secret@h.test/", "password-or-port", "note", "***", None),
    ("http://me:2024#secret@h.test/", "password-or-port", "note", "***", None),
    ("http://%68.test", "domain-percent-encoded", "warning", "%", "http://h.test/"),
    ("http://h.test:99999/", "port-out-of-range", "error", "9", None),
    ("http://[::1", "IPv6-unclosed", "error", "", None),
    ("https://https://h.test/", "repeated-scheme", "warning", "https://", None),
    ("http://https//h.test/", "repeated-scheme", "warning", "https//", None),
    ("https://a.testhttp://h.test/", "repeated-scheme", "warning", "http://", None),
    ("mailto:a b@h.test", "invalid-URL-unit", "warning", " ", None),
    ("hello world", "not-an-address", "error", None, None),
    ("page2.html", "not-an-address", "error", None, None),
    ("www.example.com/a", "incomplete-address", "note", None, "https://www.example.com/a"),
    ("../page2", "relative-reference", "warning", None, None),
    ("../a b?c d", "invalid-URL-unit", "warning", " ", "../a%20b?c%20d"),
    ("https://a@b@h.test/", "invalid-character", "warning", "@", "https://a%40b@h.test/"),
    ('https://"h.test/', "invalid-character", "warning", '"', None),
    ("http://h.test/été", "non-ascii", "note", "é", "http://h.test/%C3%A9t%C3%A9"),
    ("http://h.test/%C%A0", "invalid-escape", "error", "%C", None),
    ("http://h.test/%u00e9", "invalid-escape", "error", "%u00e9", None),
    ("http://h.test/100%", "invalid-escape", "error", "%", "http://h.test/100%25"),
    ("http://h.test/a%2520b", "double-encoding", "warning", "%2520", None),
    ("http://h.test/?q=%25C3%25A9", "double-encoding", "warning", "%25C3%25A9", None),
    ("http://h.test/%C3%A9%E9", "non-utf8-escape", "warning", "%E9", None),
    ("http://h.test/?a&amp;b&amp;amp;c", "html-entity", "warning", "&amp;", "http://h.test/?a&b&c"),
    ("http://h.test/?a&#038;b", "html-entity", "warning", "&#038;", "http://h.test/?a&b"),
    ("http://h.test/?a&amp%3Bb", "html-entity", "warning", "&amp%3B", "http://h.test/?a&b"),
    ("http://me:secretexample.org:676/", "missing-at-sign", "error", "***", None),
    ("ftp://me:secretexample.org/", "missing-at-sign", "error", "***", None),
    ("https://me:secret@h.test/", "invalid-credentials", "warning", "me:***", None),
    ("redis://:secret@h.test/", "invalid-credentials", "warning", ":***", None),
    ("http://me:secret@h.test/", "cleartext-credentials", "error", "me:***", None),
    ("ftp://me:secret@h.test/", "cleartext-credentials", "error", "me:***", None),
    ("http://me:12/secret@h.test/", "password-or-port", "note", "***", None),
    ("https://bank.com@h.test/", "user-like-host", "warning", "bank.com", None),
    ("https://bank.com:443@h.test/", "user-like-host", "warning", "bank.com", None),
    ("https://bank.com∕in@h.test/", "user-like-host", "warning", "bank.com∕in", None),
    ("https://аpple.com/", "misleading-host", "warning", "аpple.com", None),
    ("https://xn--pple-43d.com:8/", "misleading-host", "warning", "xn--pple-43d.com", None),
    ("http://2130706433/", "disguised-ip", "warning", "2130706433", None),
    ("http://010.0.0.1/", "disguised-ip", "warning", "010.0.0.1", None),
    ("http://%31.2.3.4/", "disguised-ip", "warning", "%31.2.3.4", None),
    ("http://①.2.3.4/", "disguised-ip", "warning", "①.2.3.4", None),
    ("http://[::ffff:7f00:1]:8/", "disguised-ip", "warning", "[::ffff:7f00:1]", None),
    (f"http://{LONG_LABEL}/", "dns-label-too-long", "error", LONG_LABEL, None),
    (f"ssh://{LONG_LABEL}/", "dns-label-too-long", "error", LONG_LABEL, None),
    (f"http://{LONG_NAME}/", "dns-name-too-long", "error", LONG_NAME, None),
    ("http://a..test/", "dns-empty-label", "error", "a..test", None),
    ("http://a_b.test/", "domain-to-ASCII", "note", "a_b.test", None),
    ("http://h.test/".ljust(2049, "a"), "long-url", "warning", None, None),
    ("urn:isbn:2-841-77132-7", "urn-check-digit", "error", "7", None),
    ("tel:112", "tel-context-missing", "warning", None, None),
    ("tel:112;ext=a", "tel-parameter-invalid", "error", None, None),
    ("htp+x://h.test/", "unknown-scheme", "note", "htp+x", None),
    ("htp://h.test/", "unknown-scheme", "note", "htp", None),
    ("http://a.test\\@b.test/", "host-disagreement", "error", "a.test", None),
    ("/\\b.test/", "host-disagreement", "error", "b.test", None),
    ("http:///h.test/", "host-disagreement", "warning", "h.test", "http://h.test/"),
]


@pytest.mark.parametrize(
    ("text", "code", "severity", "under_caret", "corrected"), FINDINGS, ids=lambda x: str(x)[:40]
)
def test_finding(text, code, severity, under_caret, corrected):
    found = finding(code, text)
    assert (found.severity, marked(found), found.corrected) == (severity, under_caret, corrected)
    assert finding(code, text, lang="fr").message != found.message


def test_the_manual_lists_each_code():
    manual = (Path(__file__).parents[1] / "docs/check.md").read_text(encoding="utf-8")
    sources = "".join(
        path.read_text(encoding="utf-8")
        for path in Path(lien.__file__).with_name("explaining").glob("*.py")
    )
    codes = set(re.findall(r'Problem\(\s*"([\w-]+)"', sources))
    assert len(codes) > 15
    assert [code for code in codes if f"`{code}`" not in manual] == []


@pytest.mark.parametrize(
    "text",
    [
        "https://example.com",
        "HTTPS://Example.COM:443/a/../b?x=1&y=a+b#top",
        "https://fr.wikipedia.org/wiki/%C3%89diteur_de_texte",
        "https://xn--bcher-kva.example/",
        "https://medium.com/@someone?sale=50%2541",
        "https://example.com/login?next=https%3A%2F%2Fexample.org%2Fa%2520b",
        "https://example.com/?volts=2&amps=3",
        "http://localhost:8000/@vite/client",
        "http://192.0.2.1:8080/",
        "http://[2001:db8::1]/",
        "http://[::ffff:192.0.2.1]/",
        "http://" + "a" * 63 + ".example/",
        "http://" + LONG_NAME[1:] + "/",
        "http://h.test/".ljust(2048, "a"),
        "ssh://git@example.com/team/app.git",
        "postgresql+psycopg://db.example/main",
        "mongodb+srv://cluster.example/main",
        "file://localhost/etc/hosts",
        "file:///C:/Users/Public/Desktop/document.odt",
        "mailto:user@example.org?subject=Hi",
        "urn:ISBN:2-841-77132-6",
        "data:image/png;base64," + "AAAA" * 1000,
        "data:application/octet-stream,%FF%FE",
    ],
    ids=lambda text: text[:50],
)
def test_an_ordinary_address_draws_nothing(text):
    assert check(text) == []


@pytest.mark.parametrize("name", ["web", "books"])
def test_little_of_the_corpus_draws_anything(name):
    lines = corpus(name)
    drawn = [findings for findings in map(check, lines) if findings]
    assert len(drawn) < len(lines) * 0.02
    assert sum(findings[0].severity == "error" for findings in drawn) <= 1


def test_one_fault_is_one_finding():
    for text in ["http://h.test/%C%A0", "http://h.test/%C3%A", "http://h.test/a|b"]:
        assert len(check(text)) == 1


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("postgresql://a.test:5432,b.test:5432/main", "several hosts"),
        ("git@example.com:team/app.git", "ssh://git@host/path"),
        ("ssh://git@example.com:team/app.git", "ssh://git@host/path"),
    ],
)
def test_what_is_no_url_but_is_in_common_use_gets_advice_that_fits(text, advice):
    (found,) = check(text)
    assert (found.code, advice in found.hint) == ("port-invalid", True)


def test_a_hint_is_safe_to_print():
    assert "b\\x1b.test" in finding("host-disagreement", "http://a.test\\@b\x1b.test/").hint


def test_hints_name_what_was_meant():
    assert "“ü”, which UTF-8 writes %C3%BC" in check("http://h.test/men%FC")[0].hint
    assert check("http://h.test/a%252520b")[0].hint == "%252520 was probably meant to be %20."
    assert finding("disguised-ip", "http://0x7f.1/").hint == "A browser connects to 127.0.0.1."


@pytest.mark.parametrize(
    ("text", "base", "browser", "rfc", "urllib"),
    [
        ("http://a.test\\@b.test/", None, "a.test", "invalid", "b.test"),
        ("http:a.test/b c", None, "a.test", "no host", "no host"),
        ("\\\\b.test/", "https://a.test/", "b.test", "invalid", "a.test"),
        ("///b.test/", "https://a.test/", "b.test", "no host", "a.test"),
        ("https:b.test", "https://a.test/", "a.test", "no host", "a.test"),
    ],
)
def test_disagreement_names_each_host(text, base, browser, rfc, urllib):
    hint = finding("host-disagreement", text, base=base).hint
    assert hint == f"Browser: {browser}. RFC 3986: {rfc}. Python's urllib.parse: {urllib}."


def test_a_user_name_may_be_an_email_address_or_have_a_dot():
    for user in ["john.doe", "ann.fr%40example.org"]:
        assert [found.code for found in check(f"https://{user}@h.test/")] == ["invalid-credentials"]


def test_base_and_strict():
    assert check("page2.html", "https://example.com/") == []
    assert check("a b", URL("https://example.com/"))[0].corrected == "https://example.com/a%20b"
    assert check("example.com", strict=True)[0].code == "missing-scheme-non-relative-URL"
    assert check(URL("https://example.com/")) == []
    with pytest.raises(TypeError):
        check(None)


def test_carets_move_with_a_mask():
    text = "https://me:a-long-secret@h.test/?token=abcdefgh&q=a b"
    found = finding("invalid-URL-unit", text)
    assert found.address[found.position :] == " b"
    assert found.corrected == "https://me:***@h.test/?token=***&q=a%20b"
    assert finding("invalid-URL-unit", text, show_secrets=True).position == text.index(" ")


def test_a_hint_does_not_quote_a_secret():
    assert finding("non-utf8-escape", "https://me:s%E9cret@h.test/").hint is None


def test_what_browsers_refuse_is_an_error():
    for case in cases("urltestdata"):
        if case["base"] is None or URL.parse(case["base"]):
            findings = check(case["input"], case["base"], strict=True)
            if case.get("failure"):
                assert findings[0].severity == "error", case


@given(any_texts)
def test_any_text(text):
    for found in check(text, show_secrets=True):
        assert found.address == text
        assert found.position is None or 0 <= found.position <= len(text)
        if found.corrected is not None:
            assert URI.parse(found.corrected) is not None
            again = check(found.corrected, show_secrets=True)
            assert [each.code for each in again if each.corrected] == []


@pytest.mark.parametrize("piece", ["../", "@", "%", "%25", "%E9", "&a=1", "&amp;", ".", "[", "***"])
def test_long_runs(piece):
    for start in ["http://h.test/?token=a&", "http://", ""]:
        findings = check(start + piece * 200_000)
        assert findings
        assert all(len(found.message + (found.hint or "")) < 1000 for found in findings)


def test_import_is_lazy_and_the_functions_stay_callable():
    script = """
import sys, lien
assert "lien.explaining" not in sys.modules and "check" in dir(lien)
assert lien.check("https://example.com/") == []
assert not {"rich", "jinja2", "lien.schemes"} & sys.modules.keys()
import lien.cli.check, lien.cli.explain
assert lien.explain("a").kind == "relative" and callable(lien.check)
assert not hasattr(lien, "nothing")
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_path_is_a_path_whatever_its_names_hold():
    assert [finding.code for finding in check("C:/a b/file:x")] == ["incomplete-address"]
