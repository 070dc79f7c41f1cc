"""IPv4 and IPv6 addresses: https://url.spec.whatwg.org/#host-parsing"""

from __future__ import annotations

import cython

if not cython.compiled:
    from lien._core.chars import (
        CLASSES,
        CLOSE_BRACKET,
        COLON,
        DOT,
        HEX_VALUES,
        IS_DIGIT,
        LOWER_X,
        NOT_HEX,
        OPEN_BRACKET,
        ZERO,
    )
    from lien._core.codes import (
        ABSENT,
        FAILED,
        IPV4_EMPTY_PART,
        IPV4_IN_IPV6_INVALID_CODE_POINT,
        IPV4_IN_IPV6_OUT_OF_RANGE_PART,
        IPV4_IN_IPV6_TOO_FEW_PARTS,
        IPV4_IN_IPV6_TOO_MANY_PIECES,
        IPV4_NON_DECIMAL_PART,
        IPV4_NON_NUMERIC_PART,
        IPV4_OUT_OF_RANGE_PART,
        IPV4_TOO_FEW_PARTS,
        IPV4_TOO_MANY_PARTS,
        IPV6_INVALID_CODE_POINT,
        IPV6_INVALID_COMPRESSION,
        IPV6_MULTIPLE_COMPRESSION,
        IPV6_PIECE_LEADING_ZERO,
        IPV6_TOO_FEW_PIECES,
        IPV6_TOO_MANY_PIECES,
    )
    from lien._core.faults import fail, note
    from lien._core.native import find
    from lien._core.structs import Address, Buffer, Bytes, Parser, append_byte
    from lien._core.text import append_number, is_digits

IPV4_ADDRESS_COUNT = 1 << 32


def ends_in_number(domain: Bytes, start: int, end: int) -> bool:
    """https://url.spec.whatwg.org/#ends-in-a-number-checker"""
    if domain[end - 1] == DOT:
        end -= 1
    i = end
    while i > start and HEX_VALUES[domain[i - 1]] != NOT_HEX:
        i -= 1
    if i == start or domain[i - 1] == DOT:
        return is_digits(domain, i, end)
    return _has_hex_prefix(domain, max(start, i - 2), i) and (
        i - 2 == start or domain[i - 3] == DOT
    )


def _has_hex_prefix(src: Bytes, start: int, end: int) -> bool:
    return end - start >= 2 and src[start] == ZERO and src[start + 1] == LOWER_X


def _ipv4_number(src: Bytes, start: int, end: int) -> int:
    """https://url.spec.whatwg.org/#ipv4-number-parser, capped before it can overflow."""
    if start == end:
        return ABSENT
    radix = 8 if src[start] == ZERO else 10
    if _has_hex_prefix(src, start, end):
        radix = 16
        start += 2
    number = 0
    for i in range(start, end):
        digit = HEX_VALUES[src[i]]
        if digit >= radix:
            return ABSENT
        number = min(number * radix + digit, IPV4_ADDRESS_COUNT)
    return number


def rewrite_ipv4(parser: Parser, start: int, position: int) -> int:
    """Replace the domain at the end of the output with the address that it spells.

    `position` is where that domain starts in the input.
    https://url.spec.whatwg.org/#concept-ipv4-parser
    """
    out = parser.out
    end = out.size
    shift = position - start
    if out.data[end - 1] == DOT:
        end -= 1
        note(parser, IPV4_EMPTY_PART, end + shift)
    parts = 1
    for i in range(start, end):
        if out.data[i] == DOT:
            parts += 1
            if parts > 4:
                return fail(parser, IPV4_TOO_MANY_PARTS, i + shift)
    if parts < 4:
        note(parser, IPV4_TOO_FEW_PARTS, position)

    address = 0
    too_large = ABSENT
    i = start
    for part in range(parts):
        part_end = find(out.data, DOT, i, end)
        number = _ipv4_number(out.data, i, part_end)
        if number == ABSENT:
            return fail(parser, IPV4_NON_NUMERIC_PART, i + shift)
        if out.data[i] == ZERO and part_end - i > 1:
            note(parser, IPV4_NON_DECIMAL_PART, i + shift)
        if number > 0xFF:
            note(parser, IPV4_OUT_OF_RANGE_PART, i + shift)
        # The last part fills all the bytes that are left.
        bits = 8 if part < parts - 1 else 8 * (5 - parts)
        if number >> bits and too_large == ABSENT:
            too_large = i
        address = address << bits | number
        i = part_end + 1
    if too_large != ABSENT:
        return fail(parser, IPV4_OUT_OF_RANGE_PART, too_large + shift)

    out.size = start
    for part in range(4):
        if part:
            append_byte(out, DOT)
        append_number(out, address >> 8 * (3 - part) & 0xFF, 10)
    return out.size


def parse_ipv6(parser: Parser, address: Address, src: Bytes, start: int, end: int) -> int:
    """Read what stands between the brackets: https://url.spec.whatwg.org/#concept-ipv6-parser"""
    for piece in range(8):
        address.pieces[piece] = 0
    count = 0
    compress = ABSENT
    i = start
    if i < end and src[i] == COLON:
        if i + 1 == end or src[i + 1] != COLON:
            return fail(parser, IPV6_INVALID_COMPRESSION, i)
        i += 1
    while i < end:
        if count == 8:
            return fail(parser, IPV6_TOO_MANY_PIECES, i)
        if src[i] == COLON:
            if compress != ABSENT:
                return fail(parser, IPV6_MULTIPLE_COMPRESSION, i)
            i += 1
            count += 1
            compress = count
            continue
        piece_start = i
        value = 0
        while i < min(end, piece_start + 4) and HEX_VALUES[src[i]] != NOT_HEX:
            value = value << 4 | HEX_VALUES[src[i]]
            i += 1
        if i < end and src[i] == DOT:
            if _parse_embedded_ipv4(parser, address, count, src, piece_start, end) == FAILED:
                return FAILED
            count += 2
            break
        if i - piece_start > 1 and src[piece_start] == ZERO:
            note(parser, IPV6_PIECE_LEADING_ZERO, piece_start)
        if i < end:
            if src[i] != COLON or i + 1 == end:
                return fail(parser, IPV6_INVALID_CODE_POINT, i)
            i += 1
        address.pieces[count] = value
        count += 1

    if count < 8:
        if compress == ABSENT:
            return fail(parser, IPV6_TOO_FEW_PIECES, end)
        for piece in range(count - 1, compress - 1, -1):
            address.pieces[piece + 8 - count] = address.pieces[piece]
            address.pieces[piece] = 0
    return end


def _parse_embedded_ipv4(
    parser: Parser, address: Address, piece: int, src: Bytes, start: int, end: int
) -> int:
    if src[start] == DOT:
        return fail(parser, IPV4_IN_IPV6_INVALID_CODE_POINT, start)
    if piece > 6:
        return fail(parser, IPV4_IN_IPV6_TOO_MANY_PIECES, start)
    i = start
    for part in range(4):
        if i == end:
            return fail(parser, IPV4_IN_IPV6_TOO_FEW_PARTS, end)
        if part:
            if src[i] != DOT:
                return fail(parser, IPV4_IN_IPV6_INVALID_CODE_POINT, i)
            i += 1
        part_start = i
        number = 0
        while i < end and CLASSES[src[i]] & IS_DIGIT:
            if i > part_start and number == 0:
                return fail(parser, IPV4_IN_IPV6_INVALID_CODE_POINT, part_start)
            number = number * 10 + src[i] - ZERO
            if number > 0xFF:
                return fail(parser, IPV4_IN_IPV6_OUT_OF_RANGE_PART, part_start)
            i += 1
        if i == part_start:
            return fail(parser, IPV4_IN_IPV6_INVALID_CODE_POINT, i)
        address.pieces[piece + part // 2] = address.pieces[piece + part // 2] << 8 | number
    return end if i == end else fail(parser, IPV4_IN_IPV6_INVALID_CODE_POINT, i)


def append_ipv6(out: Buffer, address: Address) -> None:
    """https://url.spec.whatwg.org/#concept-ipv6-serializer, with the brackets."""
    longest_start = 8
    longest = 1
    run = 0
    for piece in range(8):
        run = 0 if address.pieces[piece] else run + 1
        if run > longest:
            longest = run
            longest_start = piece + 1 - run

    append_byte(out, OPEN_BRACKET)
    for piece in range(8):
        if piece == longest_start:
            append_byte(out, COLON)
            if piece == 0:
                append_byte(out, COLON)
        elif not longest_start < piece < longest_start + longest:
            append_number(out, address.pieces[piece], 16)
            if piece < 7:
                append_byte(out, COLON)
    append_byte(out, CLOSE_BRACKET)
