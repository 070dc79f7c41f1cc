"""Addresses in prose and logs, where only convention says where one ends."""

from __future__ import annotations

import re
from collections.abc import Iterator

from lien.errors import InvalidURL
from lien.links._link import Context, Link
from lien.links._region import Region, Source
from lien.url import URL

_MAX_SCHEME_LENGTH = 64
# It starts at the punctuation and looks back for the word, since `re` skips fast to a set of marks.
_MARK = re.compile(
    r"[:.](?:(?<=:)//|(?<=(?<![\w.@/-])(www\.))(?=[\w-]++\.\w)"
    r"|(?<=\b(mailto:))(?=[^\s@:]++@)|(?<=\b(urn:))(?=[\w-]++:\w)"
    r"|(?<=\b(tel:|sms:))(?=\+?\d)|(?<=\b(magnet:))(?=\?))",
    re.IGNORECASE | re.ASCII,
)
# `git+https` is one scheme, but in `see-https` or `\nhttps` the word before is no part of it.
_WEB_SCHEME = re.compile(r"(?:[a-z]++\+)?https?\Z", re.IGNORECASE | re.ASCII)
_SCHEME = re.compile(r"[a-z][a-z\d]*+(?:[+-][a-z\d]++)*+\Z", re.IGNORECASE | re.ASCII)
_STOP = r'\s\0-\x1f\x7f-\x9f<>"`\\«»“”„‹›…—\u200b\ufeff、。〈-】〔〕！（），：；？'
_UP_TO_BOUNDARY = re.compile(
    rf"(?:[^{_STOP}()\[\]{{}}'‘’,;|]++|[,;|](?!https?://))*+(.?)", re.DOTALL
)
# A parser allows commas and the like in a host, but no real host has them.
_AUTHORITY = re.compile(
    rf"(?:[^{_STOP}/?#@,]{{0,1024}}+@)*+(?:\[[\w:.]*+\])?[^{_STOP}/?#,;!|*'’()\[\]{{}}&=]*+"
)
_OPENERS = {")": "(", "]": "[", "}": "{"}
_QUOTES = {"'": "'", "‘": "’"}
_SENTENCE_PUNCTUATION = ".,;:!?'‘’*|([{"


def addresses(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of everything that looks like an address."""
    position = 0
    while mark := _MARK.search(text, position):
        start = mark.start(mark.lastindex) if mark.lastindex else _scheme_start(mark)
        rest = mark.end()
        if start < position:
            position = rest
            continue
        position = _end(text, start, rest, mark[0] != ":")
        if position > rest:
            yield start, position


def _scheme_start(slashes: re.Match[str]) -> int:
    """Where the scheme before `://` starts, or -1."""
    text, end = slashes.string, slashes.start()
    earliest = max(slashes.pos, end - _MAX_SCHEME_LENGTH)
    scheme = _WEB_SCHEME.search(text, earliest, end) or _SCHEME.search(text, earliest, end)
    return scheme.start() if scheme else -1


def _end(text: str, start: int, rest: int, has_host: bool) -> int:
    before = text[start - 1 : start]
    authority = _AUTHORITY.match(text, rest) if has_host else None
    end = authority.end() if authority else rest
    if not has_host or text.startswith(("/", "?", "#"), end):
        end = _first_boundary(text, end, _QUOTES.get(before))
    if before == "<" and (bar := text.find("|", rest, end)) >= 0:
        # Slack writes `<address|label>`.
        end = bar
    # Markdown's emphasis, which is otherwise a usual last character.
    trailing = _SENTENCE_PUNCTUATION + (before if before in "_~" else "")
    return rest + len(text[rest:end].rstrip(trailing))


def _first_boundary(text: str, start: int, closing_quote: str | None) -> int:
    """A bracket belongs to the address only if the address opened it."""
    depths = {"(": 0, "[": 0, "{": 0}
    for boundary in _UP_TO_BOUNDARY.finditer(text, start):
        char = boundary[1]
        if char in depths:
            depths[char] += 1
        elif char in _OPENERS and depths[_OPENERS[char]]:
            depths[_OPENERS[char]] -= 1
        elif char == closing_quote or char not in ("'", "‘", "’"):
            break
    return boundary.start(1)


def url_of(address: str) -> URL:
    return URL("https://" + address if address[:4].lower() == "www." else address)


def in_text(text: str) -> list[Link]:
    """The addresses in plain text, without the punctuation around them.

    >>> [link.text for link in in_text("See www.example.com, or <ftp://example.org/a>.")]
    ['www.example.com', 'ftp://example.org/a']
    """
    source = Source(text)
    found = []
    for start, end in addresses(text):
        try:
            url = url_of(text[start:end])
        except InvalidURL:
            continue
        place = Region(source, start, end)
        found.append(Link(text[start:end], url, None, None, "hyperlink", Context(url), place))
    return found
