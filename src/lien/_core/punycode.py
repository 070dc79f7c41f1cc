"""Punycode, RFC 3492. Its cost is quadratic, which MAX_IDNA_LENGTH keeps small."""

from __future__ import annotations

import cython

if not cython.compiled:
    from lien._core.chars import HYPHEN, MAX_CODE_POINT, PUNYCODE_DIGITS, PUNYCODE_VALUES
    from lien._core.codes import MAX_IDNA_LENGTH
    from lien._core.structs import Buffer, Bytes, CodePoints, append_byte
    from lien._core.text import find_last
    from lien._core.unicode_flags import BASE, DAMP, INITIAL_BIAS, INITIAL_N, SKEW, T_MAX, T_MIN


def _adapt(delta: int, count: int, is_first: bool) -> int:
    delta = delta // DAMP if is_first else delta // 2
    delta += delta // count
    bias = 0
    while delta > (BASE - T_MIN) * T_MAX // 2:
        delta //= BASE - T_MIN
        bias += BASE
    return bias + (BASE - T_MIN + 1) * delta // (delta + SKEW)


def _threshold(k: int, bias: int) -> int:
    return min(max(k - bias, T_MIN), T_MAX)


def _append_delta(out: Buffer, delta: int, bias: int) -> None:
    k = BASE
    threshold = _threshold(k, bias)
    while delta >= threshold:
        delta -= threshold
        append_byte(out, PUNYCODE_DIGITS[threshold + delta % (BASE - threshold)])
        delta //= BASE - threshold
        k += BASE
        threshold = _threshold(k, bias)
    append_byte(out, PUNYCODE_DIGITS[delta])


def append_punycode(out: Buffer, points: CodePoints, start: int, end: int) -> None:
    basic = 0
    following = MAX_CODE_POINT
    for i in range(start, end):
        point = points.at[i]
        if point < INITIAL_N:
            append_byte(out, point)
            basic += 1
        else:
            following = min(following, point)
    if basic:
        append_byte(out, HYPHEN)

    current = INITIAL_N
    bias = INITIAL_BIAS
    delta = 0
    handled = basic
    while handled < end - start:
        delta += (following - current) * (handled + 1)
        current = following
        following = MAX_CODE_POINT
        for i in range(start, end):
            point = points.at[i]
            delta += point < current
            following = min(following, point if point > current else MAX_CODE_POINT)
            if point == current:
                _append_delta(out, delta, bias)
                handled += 1
                bias = _adapt(delta, handled, handled == basic + 1)
                delta = 0
        delta += 1
        current += 1


def decode_punycode(label: CodePoints, src: Bytes, start: int, end: int) -> bool:
    """Fill `label` from lower-case ASCII, and say whether that was Punycode."""
    label.size = 0
    delimiter = find_last(src, HYPHEN, start, end)
    if delimiter > start:
        if delimiter - start > MAX_IDNA_LENGTH:
            return False
        label.size = delimiter - start
        for i in range(label.size):
            label.at[i] = src[start + i]
        start = delimiter + 1

    basic = label.size
    point = INITIAL_N
    bias = INITIAL_BIAS
    place = 0
    while start < end:
        previous_place = place
        weight = 1
        k = BASE
        while True:
            if start == end or PUNYCODE_VALUES[src[start]] >= BASE:
                return False
            digit = PUNYCODE_VALUES[src[start]]
            start += 1
            place += digit * weight
            # Past this no code point could result. It also keeps `weight` from overflowing.
            if place // MAX_IDNA_LENGTH > MAX_CODE_POINT:
                return False
            threshold = _threshold(k, bias)
            if digit < threshold:
                break
            weight *= BASE - threshold
            k += BASE
        bias = _adapt(place - previous_place, label.size + 1, label.size == basic)
        point += place // (label.size + 1)
        place %= label.size + 1
        if point > MAX_CODE_POINT or label.size == MAX_IDNA_LENGTH:
            return False
        for i in range(label.size, place, -1):
            label.at[i] = label.at[i - 1]
        label.at[place] = point
        label.size += 1
        place += 1
    return True
