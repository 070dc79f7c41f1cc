"""Check and locate by the grammars of RFC 3986 (appendix A) and RFC 3987 (section 2.2)."""

from __future__ import annotations

import cython

if not cython.compiled:
    from lien._core.chars import (
        AT,
        CLASSES,
        CLOSE_BRACKET,
        COLON,
        DELETE,
        DOT,
        ENDS_AUTHORITY,
        HASH,
        HEX_VALUES,
        IS_DIGIT,
        IS_LETTER,
        LOWER_CASE,
        LOWER_V,
        NOT_HEX,
        NOT_SCHEME,
        NOT_URI_HOST,
        NOT_URI_PATH,
        NOT_URI_QUERY,
        NOT_URI_SEGMENT,
        NOT_URI_USERINFO,
        OPEN_BRACKET,
        PERCENT,
        QUESTION,
        SLASH,
    )
    from lien._core.codes import (
        ABSENT,
        FAILED,
        HTTP,
        HTTPS,
        INVALID_CHARACTER,
        INVALID_ESCAPE,
        IPV6,
        IPV6_UNCLOSED,
        MAX_URL_SIZE,
        NO_HOST,
        OPAQUE_HOST,
        PORT_INVALID,
        RFC_3987,
        SCHEME_INVALID,
        URL_TOO_LONG,
    )
    from lien._core.escapes import escape_at
    from lien._core.faults import fail
    from lien._core.ip import parse_ipv6
    from lien._core.native import find
    from lien._core.structs import Address, Bytes, Parser, Record
    from lien._core.text import code_point_at, find_class, is_noncharacter, sequence_size
    from lien._core.url_parser import find_scheme_end, special_scheme_kind, web_prefix_size


def parse_uri(parser: Parser, src: Bytes, end: int, standard: int) -> bool:
    """Locate the components in `parser.url`, or leave the cause in `parser.fault`."""
    if end > MAX_URL_SIZE:
        return fail(parser, URL_TOO_LONG, MAX_URL_SIZE) != FAILED
    uri = parser.url
    uri.text = src
    uri.size = end
    uri.standard = standard
    i = _parse_scheme(uri, src, end)

    uri.host_kind = NO_HOST
    uri.authority_start = uri.host_start = uri.host_end = i
    if end - i >= 2 and src[i] == SLASH and src[i + 1] == SLASH:
        i = _parse_authority(parser, src, i + 2, end)
        if i == FAILED:
            return False
    elif not uri.scheme_end:
        # Section 4.2: a colon in the first segment would read as the end of a scheme.
        first_segment_end = _skip(uri, src, 0, end, NOT_URI_SEGMENT)
        colon = find(src, COLON, 0, first_segment_end)
        if colon < first_segment_end:
            misfit = find_class(src, NOT_SCHEME, 0, colon) if CLASSES[src[0]] & IS_LETTER else 0
            return fail(parser, SCHEME_INVALID, misfit) != FAILED

    uri.path_start = i
    i = uri.path_end = _skip(uri, src, i, end, NOT_URI_PATH)
    if i < end and src[i] == QUESTION:
        i = _skip(uri, src, i + 1, end, NOT_URI_QUERY)
        while i < end and _is_private_use(uri, src, i, end):
            i = _skip(uri, src, i + sequence_size(src, i, end), end, NOT_URI_QUERY)
    uri.query_end = i
    if i < end and src[i] == HASH:
        i = _skip(uri, src, i + 1, end, NOT_URI_QUERY)
    return i == end or _fail_at_character(parser, src, i) != FAILED


def _parse_scheme(uri: Record, src: Bytes, end: int) -> int:
    prefix_size = web_prefix_size(src, 0, end)
    if prefix_size:
        uri.scheme_end = prefix_size - 3
        uri.scheme_kind = HTTPS if prefix_size == 8 else HTTP
    else:
        uri.scheme_end = max(find_scheme_end(src, 0, end), 0)
        uri.scheme_kind = special_scheme_kind(src, 0, uri.scheme_end)
    return uri.scheme_end + 1 if uri.scheme_end else 0


def _fail_at_character(parser: Parser, src: Bytes, position: int) -> int:
    return fail(parser, INVALID_ESCAPE if src[position] == PERCENT else INVALID_CHARACTER, position)


def _skip(uri: Record, src: Bytes, start: int, end: int, stops: int) -> int:
    """The first byte in `stops` that is not part of an escape or of an IRI's own characters."""
    while True:
        while start < end and not CLASSES[src[start]] & stops:
            start += 1
        if start == end:
            return end
        if src[start] == PERCENT and escape_at(src, start, end) != ABSENT:
            start += 3
        elif src[start] > DELETE and uri.standard == RFC_3987 and _is_ucschar(src, start, end):
            start += sequence_size(src, start, end)
        else:
            return start


def _is_ucschar(src: Bytes, start: int, end: int) -> bool:
    point = code_point_at(src, start, sequence_size(src, start, end))
    # RFC 3987, section 4.1, takes the bidirectional formatting characters out.
    if 0x200E <= point <= 0x200F or 0x202A <= point <= 0x202E or is_noncharacter(point):
        return False
    return (
        0xA0 <= point <= 0xD7FF
        or 0xF900 <= point <= 0xFFEF
        or 0x10000 <= point <= 0xDFFFF
        or 0xE1000 <= point <= 0xEFFFF
    )


def _is_private_use(uri: Record, src: Bytes, start: int, end: int) -> bool:
    """The rule `iprivate`, which only the query of an IRI takes."""
    point = code_point_at(src, start, sequence_size(src, start, end))
    is_private = 0xE000 <= point <= 0xF8FF or (point >= 0xF0000 and not is_noncharacter(point))
    return is_private and uri.standard == RFC_3987


def _parse_authority(parser: Parser, src: Bytes, start: int, end: int) -> int:
    uri = parser.url
    uri.authority_start = uri.host_start = start
    uri.host_kind = OPAQUE_HOST
    i = uri.host_end = _skip(uri, src, start, end, NOT_URI_HOST)
    if i == end or CLASSES[src[i]] & ENDS_AUTHORITY:
        return i

    end = find_class(src, ENDS_AUTHORITY, i, end)
    at_sign = find(src, AT, i, end)
    if at_sign < end:
        i = _skip(uri, src, i, at_sign, NOT_URI_USERINFO)
        if i < at_sign:
            return _fail_at_character(parser, src, i)
        start = uri.host_start = at_sign + 1
    if start < end and src[start] == OPEN_BRACKET:
        i = _parse_ip_literal(parser, src, start, end)
        if i == FAILED:
            return FAILED
    else:
        i = _skip(uri, src, start, end, NOT_URI_HOST)
    uri.host_end = i

    if i < end and src[i] != COLON:
        return _fail_at_character(parser, src, i)
    for digit in range(i + 1, end):
        if not CLASSES[src[digit]] & IS_DIGIT:
            return fail(parser, PORT_INVALID, digit)
    return end


def _parse_ip_literal(parser: Parser, src: Bytes, start: int, end: int) -> int:
    address = cython.declare(Address)
    close = find(src, CLOSE_BRACKET, start, end)
    if close == end:
        return fail(parser, IPV6_UNCLOSED, end)
    if LOWER_CASE[src[start + 1]] != LOWER_V:
        parser.url.host_kind = IPV6
        return FAILED if parse_ipv6(parser, address, src, start + 1, close) == FAILED else close + 1

    # The rule `IPvFuture`: a version in hexadecimal, a dot, and text without escapes.
    dot = start + 2
    while HEX_VALUES[src[dot]] != NOT_HEX:
        dot += 1
    if dot == start + 2 or src[dot] != DOT:
        return fail(parser, INVALID_CHARACTER, dot)
    misfit = find_class(src, NOT_URI_USERINFO, dot + 1, close)
    if misfit < close or misfit == dot + 1:
        return fail(parser, INVALID_CHARACTER, misfit)
    return close + 1
