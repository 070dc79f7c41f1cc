"""Faults in a site's links that can be seen without a network."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from lien import URL, percent
from lien.links import Link
from lien.links._page import Page
from lien.site.folder import Entry, Folder

_IN_XML = (
    r"(?P<bare>&)(?!(?:#[0-9]++|#x[0-9a-fA-F]++|[^\W\d][\w.:-]*+);)"
    # XML 1.0, section 2.4: here an ampersand stands for itself.
    r"|<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:\]\]>|\Z)|<\?(?!xml-stylesheet).*?(?:\?>|\Z)|<![^<>]*+"
)
_BARE_AMPERSAND = {
    "xml": re.compile(_IN_XML, re.DOTALL),
    # Where XHTML is served as HTML, `&amp;` would break a script or a style.
    "html": re.compile(
        _IN_XML + r"|(?<=<)(?i:(script|style)\b)(?P<attributes>[^>]*+).*?(?:(?i:</\2)|\Z)",
        re.DOTALL,
    ),
}
_XHTML = re.compile(r"<\?xml|<!DOCTYPE[^>]*XHTML", re.IGNORECASE)
_MESSAGES = {
    "missing": ("missing-file", "no such file"),
    "no-index": ("missing-file", "the folder has no index.html"),
    "wrong-case": ("wrong-case", "the file is spelled {}"),
    "outside": ("outside", "{} is a symlink that leads outside the folder"),
}


class Finding(NamedTuple):
    file: str
    line: int
    column: int
    code: str
    link: str
    message: str


class Checker:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._anchors: dict[Entry, frozenset[str] | None] = {}

    def findings(self, file: Entry, page: Page) -> list[Finding]:
        if file.is_page and file not in self._anchors:
            self._anchors[file] = _anchors_in(page)
        found = [
            Finding(file.name, link.line, link.column, code, link.text, message)
            for link in page.links
            for code, message in self._faults(link, page)
        ]
        if page.kind == "xml" or (file.is_page and _XHTML.search(page.text, 0, 1024)):
            found += (
                Finding(file.name, *place, "bare-ampersand", text, "XHTML needs & written as &amp;")
                for place, text in _bare_ampersands(page).items()
            )
        return sorted(found)

    def _faults(self, link: Link, page: Page) -> Iterator[tuple[str, str]]:
        url = link.url
        if url is None:
            yield "invalid-url", "not a valid URL"
            return
        # `C:\site\a.gif` reads as a URL whose scheme is one letter.
        if page.url.scheme != "file" and (url.scheme == "file" or len(url.scheme) == 1):
            yield "local-file", "a web page cannot reach a file on its author's computer"
        if page.url.scheme == "https" and url.scheme == "http" and _is_mixed_content(link, url):
            yield "mixed-content", "an https page uses it over http"
        # `url(#gradient)` names an element of whichever page uses the style.
        is_local = link.role in ("resource", "variable") and link.text[:1] in ("", "#")
        if url in self._folder.base and link.role != "base" and not is_local:
            status, target = self._folder.target_of(url)
            if status != "found":
                code, message = _MESSAGES[status]
                yield code, message.format(target and target.name)
            if target and status != "outside" and not self._has_anchor(target, url.fragment):
                yield "missing-anchor", f"no such anchor in {target.name}"

    def _has_anchor(self, file: Entry, fragment: str | None) -> bool:
        """https://html.spec.whatwg.org/multipage/browsing-the-web.html#the-indicated-part-of-the-document"""
        # After `:~:` comes text to highlight, and `#!` or `#/` starts a script's route.
        name = (fragment or "").partition(":~:")[0]
        if not file.is_page or name.lower() in ("", "top") or name.startswith(("!", "/")):
            return True
        if file not in self._anchors:
            try:
                self._anchors[file] = _anchors_in(self._folder.page(file))
            except (OSError, ValueError):
                # The page is reported when its own turn comes.
                self._anchors[file] = None
        anchors = self._anchors[file]
        return (
            anchors is None or name in anchors or percent.decode(name, errors="replace") in anchors
        )


def _anchors_in(page: Page) -> frozenset[str]:
    names = set()
    for element in page.elements("[id], a[name]"):
        names.add(element.attr("id"))
        if element.tag == "a":
            names.add(element.attr("name"))
    return frozenset(filter(None, names))


def _bare_ampersands(page: Page) -> dict[tuple[int, int], str]:
    """By line and column: each link that has one, and each one outside the links."""
    links = sorted((link for link in page.links if "&" in link.text), key=lambda link: link.span)
    found = {}
    for index in _bare_indexes(page.text, page.kind, 0, len(page.text)):
        rank = bisect_right(links, index, key=lambda link: link.span[0])
        if rank and index < (link := links[rank - 1]).span[1]:
            found[link.line, link.column] = link.text
        else:
            found[page.source.line_and_column(index)] = "&"
    return found


def _bare_indexes(text: str, kind: str, start: int, end: int) -> Iterator[int]:
    for match in _BARE_AMPERSAND[kind].finditer(text, start, end):
        if match.lastgroup == "bare":
            yield match.start()
        elif match.lastgroup == "attributes":
            yield from _bare_indexes(text, "xml", *match.span("attributes"))


def _is_mixed_content(link: Link, url: URL) -> bool:
    """Browsers trust the machine that they run on."""
    is_loopback = url.ip.is_loopback if url.ip else f".{url.host}".endswith(".localhost")
    return link.role in ("resource", "variable", "form") and not is_loopback
