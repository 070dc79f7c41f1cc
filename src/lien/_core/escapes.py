"""Percent-encoding: https://url.spec.whatwg.org/#percent-encoded-bytes"""

from __future__ import annotations

import cython

if not cython.compiled:
    from lien._core.chars import (
        CLASSES,
        HEX_DIGITS,
        HEX_VALUES,
        LOWER_CASE,
        NOT_HEX,
        NOT_UNRESERVED,
        PERCENT,
        PLUS,
        SPACE,
    )
    from lien._core.codes import ABSENT
    from lien._core.native import find, move
    from lien._core.structs import Buffer, Bytes, append, reserve
    from lien._core.text import append_code_point, code_point_at, find_invalid_utf8, sequence_size


def escape_at(src: Bytes, start: int, end: int) -> int:
    """The byte that an escape at `start` stands for, or ABSENT if there is no escape there."""
    if end - start < 3 or src[start] != PERCENT:
        return ABSENT
    high = HEX_VALUES[src[start + 1]]
    low = HEX_VALUES[src[start + 2]]
    return ABSENT if high | low == NOT_HEX else high << 4 | low


def append_escape(out: Buffer, byte: int) -> None:
    reserve(out, 3)
    out.size = _store_escape(out.data, out.size, byte)


def _store_escape(data: bytearray, size: int, byte: int) -> int:
    data[size] = PERCENT
    data[size + 1] = HEX_DIGITS[byte >> 4]
    data[size + 2] = HEX_DIGITS[byte & 0xF]
    return size + 3


def append_encoded(out: Buffer, src: Bytes, start: int, end: int, escaped: int, plus: bool) -> None:
    """Escape the bytes in the classes `escaped`. With `plus`, a space becomes a plus sign."""
    reserve(out, 3 * (end - start))
    data = out.data
    size = out.size
    for i in range(start, end):
        byte = src[i]
        if not CLASSES[byte] & escaped:
            data[size] = byte
            size += 1
        elif plus and byte == SPACE:
            data[size] = PLUS
            size += 1
        else:
            size = _store_escape(data, size, byte)
    out.size = size


def append_repaired(out: Buffer, src: Bytes, start: int, end: int, escaped: int) -> None:
    """Encode URL text: as `append_encoded`, but the escapes that it has already are kept."""
    while start < end:
        percent = find(src, PERCENT, start, end)
        while percent < end and escape_at(src, percent, end) == ABSENT:
            percent = find(src, PERCENT, percent + 1, end)
        append_encoded(out, src, start, percent, escaped, False)
        start = min(percent + 3, end)
        append(out, src, percent, start)


def append_decoded(out: Buffer, src: Bytes, start: int, end: int, plus: bool) -> None:
    """Decode to bytes. With `plus`, a plus sign becomes a space."""
    reserve(out, end - start)
    data = out.data
    size = out.size
    while start < end:
        byte = src[start]
        if byte == PERCENT:
            decoded = escape_at(src, start, end)
            if decoded != ABSENT:
                byte = decoded
                start += 2
        elif byte == PLUS and plus:
            byte = SPACE
        data[size] = byte
        size += 1
        start += 1
    out.size = size


def append_decoded_text(out: Buffer, src: Bytes, start: int, end: int, form: bool) -> None:
    """Decode to well-formed UTF-8.

    Bytes that are not UTF-8 become U+FFFD in a form, as its standard says. Elsewhere they stay
    escaped, which still says what they were.
    """
    first = out.size
    append_decoded(out, src, start, end, form)
    invalid = find_invalid_utf8(out.data, first, out.size)
    if invalid < out.size:
        _mend_utf8(out, invalid, form)


def _mend_utf8(out: Buffer, start: int, replace: bool) -> None:
    # The mended text is written after the buffer's end, then moved over the original.
    end = out.size
    i = start
    while i < end:
        size = sequence_size(out.data, i, end)
        if size > 0 or replace:
            append_code_point(out, code_point_at(out.data, i, size))
            i += size if size > 0 else -size
        else:
            append_escape(out, out.data[i])
            i += 1
    move(out.data, start, end, out.size)
    out.size -= end - start


def append_normalized(out: Buffer, src: Bytes, start: int, end: int, lower_case: bool) -> None:
    """Respell escapes as RFC 3986 section 6.2.2 does: upper case, and none for the unreserved."""
    reserve(out, 3 * (end - start))
    data = out.data
    size = out.size
    while start < end:
        byte = src[start]
        needs_escape = False
        if byte == PERCENT:
            decoded = escape_at(src, start, end)
            if decoded != ABSENT:
                byte = decoded
                start += 2
            # A stray percent sign is escaped too, or it could join the digits decoded after it.
            needs_escape = CLASSES[byte] & NOT_UNRESERVED != 0
        if needs_escape:
            size = _store_escape(data, size, byte)
        else:
            data[size] = LOWER_CASE[byte] if lower_case else byte
            size += 1
        start += 1
    out.size = size
