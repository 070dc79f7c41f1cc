"""The HTML page, the worksheet and the notebook's view, as a browser builds them."""

import re
from html.parser import HTMLParser

import pytest
from chromium import dumped_dom, run_chromium
from commands import lien

from lien import explain

HOSTILE = [
    "https://example.com/<script>document.title='ran'</script>?<b>=<img src=x onerror=alert(1)>",
    "https://example.com/%3Cscript%3Edocument.title='ran'%3C%2Fscript%3E#%3C/td%3E%3Ch4%3E",
    "javascript:document.title='ran'",
    "data:text/html,<script>document.title='ran'</script>",
    'mailto:a@example.org?subject="><a href=javascript:alert(1)>x</a>',
    "<script>document.title='ran'</script> is no address",
]
INERT_TAGS = {
    *["html", "head", "meta", "title", "style", "body", "main", "section", "div", "span", "p"],
    *["h1", "h2", "h3", "table", "thead", "tbody", "tr", "th", "td"],
    *["code", "pre", "small", "strong", "mark"],
}
INERT_ATTRIBUTES = {"lang", "charset", "http-equiv", "content", "name", "class", "scope", "colspan"}


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attrs)

    def handle_data(self, data):
        self.text += data


def saved(html, tmp_path):
    path = tmp_path / "page.html"
    path.write_text(html, encoding="utf-8")
    return path.as_uri()


@pytest.mark.parametrize("form", ["--format=html", "--worksheet", "notebook"])
def test_addresses_stay_text_in_chromium(form, tmp_path):
    if form == "notebook":
        html = "".join(explain(text, lang="en")._repr_html_() for text in HOSTILE)
    else:
        html = lien("explain", form, *HOSTILE).stdout
    dom = dumped_dom(saved(html, tmp_path), tmp_path)
    page = Page(dom)
    assert page.tags <= INERT_TAGS
    assert page.attributes <= INERT_ATTRIBUTES
    assert "<title>ran" not in dom
    assert [text for text in HOSTILE if text not in page.text] == []


def test_the_page_needs_no_other_file():
    html = lien("explain", "--format=html", "--lang=fr", "https://example.com/é").stdout
    assert html.startswith('<!DOCTYPE html>\n<html lang="fr">')
    assert not re.search(r"url\(|@import|src=|href=", html)
    assert '<div class="part domain"><code>example</code><small>domaine</small></div>' in html


def test_the_worksheet_is_blank_and_its_answers_are_on_a_second_page(tmp_path):
    html = lien("explain", "--worksheet", "https://example.com/a/b", "ftp://example.org/").stdout
    questions, answers = html.split('<section class="answers">')
    assert re.findall(r"<td>(.*?)</td>", questions) == [""] * 12
    assert 'class="diagram"' not in questions
    cells = re.findall(r"<td>(.*?)</td>", answers)
    assert cells[:6] == ["https", "example.com", "443", "/a/", "b", "yes"]

    pdf = tmp_path / "worksheet.pdf"
    run_chromium(saved(html, tmp_path), tmp_path, f"--print-to-pdf={pdf}")
    assert len(re.findall(rb"/Type /Page\b", pdf.read_bytes())) == 2
