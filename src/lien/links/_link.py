"""One link, and the context that it is resolved in."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, Literal

from lien._secrets import excerpt
from lien.links._region import Region
from lien.url import URL

Kind = Literal["html", "xml", "css"]
Role = Literal["hyperlink", "resource", "variable", "form", "metadata", "base"]

_UNDECODED_BYTE = re.compile(r"[\ud800-\udfff]")
_parse = URL.parse


class Context:
    """What a reference is resolved against. `encoding` is None for UTF-8."""

    def __init__(self, base: URL, encoding: str | None = None) -> None:
        self.base = base
        self.encoding = encoding

    def resolve(self, text: str) -> URL | None:
        if text.isascii():
            return _parse(text, self.base)
        return _parse(_UNDECODED_BYTE.sub("\ufffd", text), self.base, encoding=self.encoding)

    def at(self, base: URL) -> Context:
        return Context(base, self.encoding)

    def with_base(self, reference: str) -> Context:
        """https://html.spec.whatwg.org/multipage/semantics.html#set-the-frozen-base-url"""
        base = self.resolve(reference)
        return self if base is None or base.scheme in ("data", "javascript") else self.at(base)

    def link(self, region: Region, tag: str | None, attribute: str | None, role: Role) -> Link:
        region = region.trimmed()
        return Link(region.text, self.resolve(region.text), tag, attribute, role, self, region)


class Link:
    """A reference in a page or a text.

    `text` is the reference as its author wrote it, with the escapes of HTML or CSS read. `url` is
    where it leads, or None if it does not parse. `tag` and `attribute` may be None.
    """

    def __init__(
        self,
        text: str,
        url: URL | None,
        tag: str | None,
        attribute: str | None,
        role: Role,
        context: Context,
        place: Region | tuple[Callable[[Any, Any], Region], object],
    ) -> None:
        self.text = text
        self.url = url
        self.tag = tag
        self.attribute = attribute
        self.role = role
        self._context = context
        self._place = place

    @property
    def _region(self) -> Region:
        # Locating a link costs more than finding it, and most callers never ask.
        if not isinstance(self._place, Region):
            value_of, element = self._place
            self._place = value_of(element, self.attribute).trimmed()
        return self._place

    @property
    def base(self) -> URL:
        """What `text` is resolved against: the page's `<base>`, or else its address."""
        return self._context.base

    @property
    def span(self) -> tuple[int, int]:
        """The start and end of the link among the characters of the page."""
        return self._region.span()

    @property
    def source(self) -> str:
        """The link as it stands in the page, escapes and all."""
        start, end = self.span
        return self._region.source.text[start:end]

    @property
    def line(self) -> int:
        """The line where the link starts, from 1."""
        return self._region.source.line_and_column(self.span[0])[0]

    @property
    def column(self) -> int:
        """The character of its line where the link starts, from 1."""
        return self._region.source.line_and_column(self.span[0])[1]

    def __repr__(self) -> str:
        shown = self.url.redacted() if self.url else excerpt(self.text)
        return f"<Link {shown!r} at {self.line}:{self.column}>"
