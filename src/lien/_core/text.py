"""Small scans and writes that every kernel uses: UTF-8, classes and numbers."""

from __future__ import annotations

import cython

if not cython.compiled:
    from lien._core.chars import (
        CLASSES,
        DELETE,
        HEX_DIGITS,
        IS_DIGIT,
        LOWER_CASE,
        REPLACEMENT_CHARACTER,
        SPACE,
        ZERO,
    )
    from lien._core.codes import ABSENT, MAX_PORT
    from lien._core.native import word_size
    from lien._core.structs import Buffer, Bytes, append_byte

# What the URL parser ignores at both ends of its input.
PADDING = "".join(map(chr, range(0x21)))


def find_class(src: Bytes, classes: int, start: int, end: int) -> int:
    """The index of the first byte in any of `classes`, or `end`."""
    while start < end and not CLASSES[src[start]] & classes:
        start += 1
    return start


def find_last(src: Bytes, byte: int, start: int, end: int) -> int:
    """The index of the last `byte` in the range, or ABSENT."""
    while end > start:
        end -= 1
        if src[end] == byte:
            return end
    return ABSENT


def starts_with(src: Bytes, start: int, end: int, word: bytes) -> bool:
    """Whether the range starts with a lower-case ASCII word, in any letter case."""
    size = word_size(word)
    if end - start < size:
        return False
    for i in range(size):
        if LOWER_CASE[src[start + i]] != word[i]:
            return False
    return True


def is_word(src: Bytes, start: int, end: int, word: bytes) -> bool:
    return end - start == word_size(word) and starts_with(src, start, end, word)


def is_digits(src: Bytes, start: int, end: int) -> bool:
    for i in range(start, end):
        if not CLASSES[src[i]] & IS_DIGIT:
            return False
    return start < end


def read_port(src: Bytes, start: int, end: int) -> int:
    """The value of a run of digits, or MAX_PORT + 1 for anything larger."""
    port = 0
    for i in range(start, end):
        port = min(port * 10 + src[i] - ZERO, MAX_PORT + 1)
    return port


def append_lower_case(out: Buffer, src: Bytes, start: int, end: int) -> None:
    for i in range(start, end):
        append_byte(out, LOWER_CASE[src[i]])


def append_number(out: Buffer, number: int, radix: int) -> None:
    if number >= radix:
        append_number(out, number // radix, radix)
    append_byte(out, LOWER_CASE[HEX_DIGITS[number % radix]])


def sequence_size(src: Bytes, start: int, end: int) -> int:
    """The size of the UTF-8 sequence at `start`, negated if it is ill-formed.

    The ranges are those of table 3-7 in the Unicode Standard.
    """
    lead = src[start]
    if lead <= DELETE:
        return 1
    if not 0xC2 <= lead <= 0xF4:
        return -1
    size = 2 if lead < 0xE0 else 3 if lead < 0xF0 else 4
    lowest = 0xA0 if lead == 0xE0 else 0x90 if lead == 0xF0 else 0x80
    highest = 0x9F if lead == 0xED else 0x8F if lead == 0xF4 else 0xBF
    for count in range(1, size):
        if start + count == end or not lowest <= src[start + count] <= highest:
            return -count
        lowest = 0x80
        highest = 0xBF
    return size


def code_point_at(src: Bytes, start: int, size: int) -> int:
    """The code point of a sequence that `sequence_size` has measured."""
    if size < 0:
        return REPLACEMENT_CHARACTER
    point = src[start] if size == 1 else src[start] & (0x7F >> size)
    for i in range(start + 1, start + size):
        point = point << 6 | src[i] & 0x3F
    return point


def append_code_point(out: Buffer, point: int) -> None:
    following = 0 if point <= DELETE else 1 if point < 0x800 else 2 if point < 0x10000 else 3
    marker = (0xFF80 >> following) & 0xFF if following else 0
    append_byte(out, marker | point >> 6 * following)
    while following:
        following -= 1
        append_byte(out, 0x80 | point >> 6 * following & 0x3F)


def all_ascii(src: Bytes, start: int, end: int) -> bool:
    seen = 0
    # No early exit, so that the compiler can vectorise the loop.
    for i in range(start, end):
        seen |= src[i]
    return seen <= DELETE


def has_control(src: Bytes, start: int, end: int) -> bool:
    least = SPACE
    # As above.
    for i in range(start, end):
        least = min(least, src[i])
    return least < SPACE


def find_invalid_utf8(src: Bytes, start: int, end: int) -> int:
    """The index of the first ill-formed sequence, or `end`."""
    if all_ascii(src, start, end):
        return end
    while start < end:
        size = sequence_size(src, start, end)
        if size < 0:
            break
        start += size
    return start


def is_noncharacter(point: int) -> bool:
    return 0xFDD0 <= point <= 0xFDEF or point & 0xFFFE == 0xFFFE
