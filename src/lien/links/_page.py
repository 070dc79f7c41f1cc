"""A whole file: its encoding, its links, and edits that leave every other byte alone."""

from __future__ import annotations

import codecs
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import Any, AnyStr, NamedTuple

import webencodings

from lien._extras import needs_extra
from lien.links._link import Context, Kind, Link
from lien.links._markup import Element, elements_of
from lien.links._region import Source
from lien.url import URI, URL

with needs_extra("html"):
    import turbohtml
    from tinycss2.bytes import decode_stylesheet_bytes

    from lien.links._css import css_links
    from lien.links._html import HTML
    from lien.links._xml import xml_links

_XML_ENCODING = re.compile(rb"""<\?xml[^>]{0,200}?encoding\s*=\s*["'](?!(?i:utf-16))([\w.:-]+)""")


class Edit(NamedTuple):
    start: int
    end: int
    text: str


class Page:
    def __init__(
        self, content: str | bytes, url: URL, kind: Kind, encoding: str | None = None
    ) -> None:
        if kind not in ("html", "xml", "css"):
            raise ValueError(f"unknown kind {kind!r}: choose from html, xml, css")
        if not isinstance(content, str | bytes):
            raise TypeError(f"a page is a str or bytes, not {type(content).__name__}")
        self.url = url
        self.kind = kind
        declared = None if encoding is None else _encoding_named(encoding)
        if isinstance(content, str):
            self._encoding = declared or webencodings.UTF8
            self.text = content
        else:
            self._data = content
            self._encoding = self._sniff(content, declared)
            self.text = self._decode(content)
        self.source = Source(self.text)
        self.links = self._find_links()

    def _sniff(self, data: bytes, declared: Any) -> Any:
        label = declared and declared.name
        if self.kind == "css":
            return decode_stylesheet_bytes(data[:1024], label)[1]
        if self.kind == "html":
            # Most pages declare their encoding at once, which spares parsing them twice.
            for part in (data[: data.rfind(b">", 0, 1024) + 1], data):
                tree = turbohtml.parse(part, encoding=label)
                if tree.encoding_confidence == "certain":
                    return _encoding_named(tree.encoding or "")
            if not _XML_ENCODING.match(data):
                return _encoding_named(tree.encoding or "")
        if not declared and (declaration := _XML_ENCODING.match(data)):
            declared = _encoding_named(declaration[1].decode())
        return webencodings.decode(data[:4], declared or webencodings.UTF8)[1]

    @property
    def _errors(self) -> str:
        """The error handler that carries invalid input through unchanged."""
        return "surrogatepass" if self._encoding.name.startswith("utf-16") else "surrogateescape"

    def _decode(self, data: bytes) -> str:
        try:
            return str(self._encoding.codec_info.decode(data, self._errors)[0])
        except UnicodeDecodeError as error:
            raise ValueError(f"byte {error.start} is not valid {self._encoding.name}") from None

    def _encode(self, text: str) -> bytes:
        return bytes(self._encoding.codec_info.encode(text, self._errors)[0])

    @cached_property
    def _html(self) -> HTML:
        return HTML(self.source.content())

    @cached_property
    def _xml(self) -> list[Element]:
        return elements_of(self.source.content())

    def _find_links(self) -> list[Link]:
        name = self._encoding.name
        context = Context(self.url, None if name.startswith("utf-") else name)
        if self.kind == "html":
            return self._html.links(context)
        if self.kind == "xml":
            return list(xml_links(self._xml, context))
        return list(css_links(self.source.content(), context))

    def elements(self, selector: str) -> Iterable[Element | turbohtml.Element]:
        """The elements of a page, among which at least those that `selector` matches."""
        return self._html.tree.select(selector) if self.kind == "html" else self._xml

    def edits(self, change: Callable[[Link], str | URL | None]) -> list[Edit]:
        edits = []
        for link in self.links:
            new = change(link)
            if not isinstance(new, str | URL | URI | None):
                raise TypeError(f"a new link is a str, a URL or None, not {type(new).__name__}")
            if new is not None and str(new) != link.text:
                edits.append(Edit(*link.span, link._region.escape(str(new), self._fits)))
        return sorted(edits)

    def _fits(self, char: str) -> bool:
        try:
            return bool(
                self._encoding.codec_info.decode(self._encode(char), self._errors)[0] == char
            )
        except UnicodeError:
            return False

    def edited_text(self, edits: list[Edit]) -> str:
        return spliced(self.text, edits)

    def edited_bytes(self, edits: list[Edit]) -> bytes:
        if not edits:
            return self._data
        text = self.edited_text(edits)
        with suppress(UnicodeEncodeError):
            if self._encode(self.text) == self._data:
                return self._encode(text)
        # Some encodings have two spellings for one character, so the old bytes must be copied.
        offsets = self._byte_offsets(index for edit in edits for index in edit[:2])
        pieces = [(next(offsets), next(offsets), self._encode(edit.text)) for edit in edits]
        data = spliced(self._data, pieces)
        if self._decode(data) != text:
            raise ValueError(
                f"the links cannot be changed alone in this {self._encoding.name} text"
            )
        return data

    def _byte_offsets(self, indexes: Iterable[int]) -> Iterator[int]:
        decoder = self._encoding.codec_info.incrementaldecoder(self._errors)
        offset = decoded = 0
        for index in indexes:
            while decoded < index and offset < len(self._data):
                # No byte makes more than one character, so this step cannot go far past the index.
                step = max((index - decoded) // 2, 1)
                decoded += len(decoder.decode(self._data[offset : offset + step]))
                offset += step
            yield offset - (decoded - index)


def spliced(whole: AnyStr, edits: Iterable[tuple[int, int, AnyStr]]) -> AnyStr:
    pieces: list[AnyStr] = []
    copied = 0
    for start, end, new in edits:
        pieces.extend((whole[copied:start], new))
        copied = end
    pieces.append(whole[copied:])
    return whole[:0].join(pieces)


def _encoding_named(label: str) -> Any:
    """Take the labels of the Encoding Standard, and Python's spellings of them."""
    encoding = webencodings.lookup(label)
    with suppress(LookupError):
        encoding = encoding or webencodings.lookup(codecs.lookup(label).name)
    if encoding is None or encoding.name == "replacement":
        raise ValueError(f"browsers do not read the encoding {label[:40]!r}")
    return encoding
