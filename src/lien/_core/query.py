"""The name-value pairs of a query: https://url.spec.whatwg.org/#urlencoded-parsing"""

from __future__ import annotations

import cython

if not cython.compiled:
    from lien._core.chars import AMPERSAND, EQUALS, LOWER_CASE, PERCENT, PLUS, QUESTION, SPACE, STAR
    from lien._core.codes import ABSENT
    from lien._core.escapes import append_decoded, append_normalized, escape_at
    from lien._core.native import append_int, find, load_int, to_bytes
    from lien._core.structs import (
        Buffer,
        Bytes,
        Record,
        Span,
        append,
        append_byte,
        close_buffer,
        open_buffer,
    )

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


def next_pair(src: Bytes, start: int, end: int) -> Span:
    """The first pair from `start` on that is not empty."""
    while start < end and src[start] == AMPERSAND:
        start += 1
    return Span(start, find(src, AMPERSAND, start, end)) if start < end else Span(ABSENT, ABSENT)


def find_name_end(src: Bytes, pair: Span) -> int:
    i = pair.start
    while i < pair.end and src[i] != EQUALS:
        i += 1
    return i


def value_of(src: Bytes, pair: Span) -> Span:
    return Span(min(find_name_end(src, pair) + 1, pair.end), pair.end)


def _has_name(src: Bytes, pair: Span, name: Bytes, size: int) -> bool:
    i = pair.start
    for rank in range(size):
        if i == pair.end or src[i] == EQUALS:
            return False
        byte = escape_at(src, i, pair.end) if src[i] == PERCENT else ABSENT
        if byte == ABSENT:
            byte = SPACE if src[i] == PLUS else src[i]
            i += 1
        else:
            i += 3
        if byte != name[rank]:
            return False
    return i == pair.end or src[i] == EQUALS


def find_value(src: Bytes, start: int, end: int, name: Bytes, size: int) -> Span:
    """The value, still encoded, of the first pair from `start` on whose name decodes to `name`."""
    pair = next_pair(src, start, end)
    while pair.start != ABSENT:
        if _has_name(src, pair, name, size):
            return value_of(src, pair)
        pair = next_pair(src, pair.end, end)
    return pair


def pack_patterns(patterns: Iterable[str | bytes]) -> bytes:
    """Pack names, in which `*` stands for any text, as sizes and bytes that end with ABSENT."""
    packed = cython.declare(Buffer)
    open_buffer(packed)
    try:
        for pattern in patterns:
            if not isinstance(pattern, str | bytes):
                raise TypeError(f"a parameter name must be a str, not {type(pattern).__name__}")
            name = pattern.encode() if isinstance(pattern, str) else pattern
            append_int(packed, len(name))
            append(packed, name, 0, len(name))
        append_int(packed, ABSENT)
        return to_bytes(packed.data, 0, packed.size)
    finally:
        close_buffer(packed)


def _matches(pattern: Bytes, start: int, end: int, name: Bytes, i: int, name_end: int) -> bool:
    after_star = ABSENT
    retry = i
    while i < name_end:
        if start < end and pattern[start] == STAR:
            start += 1
            after_star = start
            retry = i
        elif start < end and pattern[start] == name[i]:
            start += 1
            i += 1
        elif after_star == ABSENT:
            return False
        else:
            # Let the last star take one more byte.
            retry += 1
            start = after_star
            i = retry
    while start < end and pattern[start] == STAR:
        start += 1
    return start == end


def _matches_any(patterns: Bytes, name: Bytes, start: int, end: int) -> bool:
    offset = 0
    size = load_int(patterns, offset)
    while size != ABSENT:
        offset += 4
        if _matches(patterns, offset, offset + size, name, start, end):
            return True
        offset += size
        size = load_int(patterns, offset)
    return False


def append_query_without(out: Buffer, url: Record, patterns: Bytes, cleaning: bool) -> None:
    """Write the query, with its `?`, less the pairs whose names match. An emptied query is gone.

    When `cleaning`, names match in any letter case, escapes are normalised and empty pairs go.
    """
    src = url.text
    first = out.size
    start = url.path_end + 1
    while start <= url.query_end:
        pair = Span(start, find(src, AMPERSAND, start, url.query_end))
        start = pair.end + 1
        # The name is decoded into the room that the pair takes if it stays.
        written = out.size
        append_decoded(out, src, pair.start, find_name_end(src, pair), True)
        if cleaning:
            for i in range(written, out.size):
                out.data[i] = LOWER_CASE[out.data[i]]
        if pair.start == pair.end:
            is_dropped = cleaning
        else:
            is_dropped = _matches_any(patterns, out.data, written, out.size)
        out.size = written
        if is_dropped:
            continue
        append_byte(out, QUESTION if written == first else AMPERSAND)
        if cleaning:
            append_normalized(out, src, pair.start, pair.end, False)
        else:
            append(out, src, pair.start, pair.end)


def append_without_params(out: Buffer, url: Record, patterns: Bytes) -> None:
    append(out, url.text, 0, url.path_end)
    append_query_without(out, url, patterns, False)
    append(out, url.text, url.query_end, url.size)
