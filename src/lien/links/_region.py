"""Text within text, such as a string in CSS in an attribute, and the way back to the file."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property

from lien._core.text import PADDING
from lien.links._syntax import VERBATIM, Syntax

BYTE_ORDER_MARK = "\ufeff"

_LINE_END = re.compile(r"\r\n?|\n")


def line_starts(text: str, line_end: re.Pattern[str] = _LINE_END) -> list[int]:
    return [0, *(match.end() for match in line_end.finditer(text))]


class Source:
    """The characters of a whole file."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.start = int(text.startswith(BYTE_ORDER_MARK))

    @cached_property
    def _line_starts(self) -> list[int]:
        return [self.start, *line_starts(self.text)[1:]]

    def line_and_column(self, index: int) -> tuple[int, int]:
        line = bisect_right(self._line_starts, index)
        return line, index - self._line_starts[line - 1] + 1

    def content(self) -> Region:
        return Region(self, self.start, len(self.text))


class Region:
    """A slice of its parent's text, read by one syntax."""

    def __init__(
        self, parent: Region | Source, start: int, end: int, syntax: Syntax = VERBATIM
    ) -> None:
        self.parent = parent
        self.start = start
        self.end = end
        self.syntax = syntax
        self.source: Source = parent if isinstance(parent, Source) else parent.source
        self._text: str | None = None
        # Where each escape ends, in this text and in the slice.
        self._inner_ends = [0]
        self._outer_ends = [0]

    @property
    def text(self) -> str:
        """The slice with its escapes read."""
        if self._text is None:
            text = self.parent.text[self.start : self.end]
            escapes = self.syntax.escapes
            self._text = escapes.sub(self._unescape, text) if escapes else text
        return self._text

    def _unescape(self, escape: re.Match[str]) -> str:
        plain = self.syntax.unescape(escape[0])
        if len(plain) != len(escape[0]):
            between = escape.start() - self._outer_ends[-1]
            self._inner_ends.append(self._inner_ends[-1] + between + len(plain))
            self._outer_ends.append(escape.end())
        return plain

    def trimmed(self) -> Region:
        text = self.text
        end = len(text.rstrip(PADDING))
        start = end - len(text.strip(PADDING))
        return self if end - start == len(text) else Region(self, start, end)

    def span(self) -> tuple[int, int]:
        """Where the slice stands in the file."""
        start, end, parent = self.start, self.end, self.parent
        while isinstance(parent, Region):
            start, end, parent = parent._outer(start), parent._outer(end), parent.parent
        return start, end

    def _outer(self, index: int) -> int:
        last = bisect_right(self._inner_ends, index) - 1
        return self.start + self._outer_ends[last] + index - self._inner_ends[last]

    def escape(self, text: str, fits: Callable[[str], bool]) -> str:
        """What to write in the file so that this region reads as `text`."""
        region: Region | Source = self
        while isinstance(region, Region):
            text, spell = region.syntax.escape(text), region.syntax.spell
            if spell and not text.isascii():
                text = "".join(char if fits(char) else spell(char) for char in text)
            region = region.parent
        return text
