"""The text of an address as it may be shown, and where each of its characters went."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator

from lien._secrets import MASK, redact, redact_any
from lien.explaining._reading import SOME_PAGE, Reading, Span


class Shown:
    """An address with its secrets masked, unless `show_secrets` is set."""

    def __init__(self, reading: Reading, show_secrets: bool) -> None:
        self.text = reading.text if show_secrets else _masked(reading)
        self._typed = reading.text
        self._kept = list(_kept_pieces(self._typed, self.text))

    def span(self, span: Span) -> Span | None:
        """The same characters in the shown text, or the mask that hides them."""
        start = self._index(span[0], past_mask=False)
        if start is None:
            return None
        return start, max(self._index(span[1], past_mask=True) or len(self.text), start)

    def hides(self, span: Span) -> bool:
        """Whether quoting these characters could give away part of a secret."""
        typed, _, size = self._kept[self._rank(span[0])]
        return span[1] > typed + size

    def _rank(self, index: int) -> int:
        return bisect_right(self._kept, index, key=lambda piece: piece[0]) - 1

    def _index(self, index: int, past_mask: bool) -> int | None:
        typed, shown, size = self._kept[self._rank(index)]
        if index <= typed + size:
            return shown + index - typed
        if not self.text.startswith(MASK, shown + size):
            return None
        return shown + size + (len(MASK) if past_mask else 0)


def _masked(reading: Reading) -> str:
    if reading.url is None:
        return redact_any(reading.text)
    if reading.is_file_path and reading.url.redacted() == str(reading.url):
        # A drive's colon starts no password.
        return reading.text
    # `redact` expects a tidy URL. An odd spelling, such as `http:\\me:secret@host`, may get by it.
    for text in map(redact, (reading.text, redact_any(reading.text))):
        url = reading.parse_like(text)
        if url is not None and redact(str(url)) == str(url):
            return text
    canonical = redact(str(reading.url))
    return canonical.removeprefix(SOME_PAGE.origin or "") if reading.is_relative else canonical


def _kept_pieces(typed: str, shown: str) -> Iterator[tuple[int, int, int]]:
    """For each piece between masks: its index in both texts, and its size."""
    first, *others = [shown] if shown == typed else shown.split(MASK)
    if not typed.startswith(first):
        yield 0, 0, 0
        return
    yield 0, 0, len(first)
    typed_end = shown_end = len(first)
    for rank, piece in enumerate(others, 1):
        if rank == len(others) and typed.endswith(piece, typed_end):
            start = len(typed) - len(piece)
        else:
            start = typed.find(piece, typed_end)
        if start < 0:
            return
        yield start, shown_end + len(MASK), len(piece)
        typed_end = start + len(piece)
        shown_end += len(MASK) + len(piece)
