"""Decide what a pasted text is: a URL, a relative reference, or neither."""

from __future__ import annotations

import re
from dataclasses import dataclass

from lien._core.guess import is_typed_path
from lien._core.text import PADDING
from lien._strings import require_str
from lien.errors import InvalidURL
from lien.url import URI, URL

# A reference without a base is judged as a link on this page. RFC 6761 reserves the name.
SOME_PAGE = URL("https://page.invalid/")

_RELATIVE_START = re.compile(r"[/?#]|\.\.?(?:[/\\?#]|\Z)")
_BEFORE_ADDRESS = re.compile(r"[^\w/\\\[%]*+")
_WEB_AUTHORITY = re.compile(r"[/\\\t\n\r]*+([^/\\?#]*+)")
_OTHER_AUTHORITY = re.compile(r"/{0,2}+([^/?#]*+)")

Span = tuple[int, int]


@dataclass(slots=True)
class Reading:
    """A text with the URL that a browser makes of it, or else with the error."""

    text: str
    base: URL | None
    url: URL | None = None
    error: InvalidURL | None = None
    is_guessed: bool = False

    @property
    def is_relative(self) -> bool:
        """Whether this is a reference whose base is unknown."""
        return self.base is SOME_PAGE

    @property
    def is_file_path(self) -> bool:
        """Whether this is a path, such as `C:/Users`, for which a `file:` URL was guessed."""
        return self.is_guessed and self.url is not None and is_typed_path(self.text)

    def parse_like(self, text: str) -> URL | None:
        """Read another text by the same rules."""
        return (_guessed(text) if self.is_guessed else _resolved(text, self.base)).url


def read(text: object, base: str | URL | None, strict: bool, *, any_path: bool = False) -> Reading:
    """Read as `lien get` does, except that `/a`, `../a`, `?a` and `#a` stay relative.

    With `any_path`, so does whatever else is no address but is a valid reference, such as `a`,
    unless it is a known slip, such as `https//example.com`.
    """
    text = str(text) if isinstance(text, (URL, URI)) else require_str(text, "an address")
    if base is not None or strict:
        return _resolved(text, None if base is None else URL(base))
    if _RELATIVE_START.match(text.strip(PADDING)):
        return _resolved(text, SOME_PAGE)
    reading = _guessed(text)
    if reading.url is not None:
        reading.is_guessed = str(reading.url) != text and reading.url != URL.parse(text)
    elif any_path and text.strip(PADDING) and not (reading.error and reading.error.hint):
        reference = URI.parse(text.strip(PADDING), iri=True)
        if reference is not None and reference.scheme is None:
            return _resolved(text, SOME_PAGE)
    return reading


def _resolved(text: str, base: URL | None) -> Reading:
    try:
        return Reading(text, base, URL(text, base))
    except InvalidURL as error:
        return Reading(text, base, error=error)


def _guessed(text: str) -> Reading:
    try:
        return Reading(text, None, URL.guess(text))
    except InvalidURL as error:
        return Reading(text, None, error=error, is_guessed=True)


def authority_spans(text: str, url: URL) -> tuple[Span, Span]:
    """Where the user information and the host were typed. This only places carets."""
    start = _BEFORE_ADDRESS.match(text).end()  # type: ignore[union-attr]
    if text[start : start + len(url.scheme) + 1].lower() == f"{url.scheme}:":
        start += len(url.scheme) + 1
    pattern = _WEB_AUTHORITY if url.origin else _OTHER_AUTHORITY
    start, end = pattern.match(text, start).span(1)  # type: ignore[union-attr]
    at_sign = text.rfind("@", start, end)
    host_start = max(at_sign + 1, start)
    colon = text.find(":", max(text.rfind("]", host_start, end), host_start), end)
    return (start, max(at_sign, start)), (host_start, end if colon < 0 else colon)


def relative_reference(text: str) -> URI:
    """The reference that a text without a scheme stands for, with what RFC 3986 forbids encoded."""
    text = text.strip(PADDING)
    if reference := URI.parse(text, iri=True):
        return reference
    url = SOME_PAGE.join(text)
    if url.host != SOME_PAGE.host:
        return URI(str(URI(url)).removeprefix(f"{url.scheme}:"))
    path = re.split(r"[?#]", text, maxsplit=1)[0].replace("\\", "/")
    return URI.build(path=path, query=url.query, fragment=url.fragment)
