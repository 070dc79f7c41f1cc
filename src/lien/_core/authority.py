"""The user information, host and port of a WHATWG URL."""

from __future__ import annotations

import cython

if not cython.compiled:
    from lien._core.chars import (
        AT,
        C0_CONTROL_SET,
        CLASSES,
        CLOSE_BRACKET,
        COLON,
        ENDS_AUTHORITY,
        ENDS_SPECIAL_AUTHORITY,
        FORBIDDEN_HOST,
        IS_AT_OR_COLON,
        IS_DIGIT,
        IS_TAB_OR_NEWLINE,
        MAY_END_NUMBER,
        OPEN_BRACKET,
        PERCENT,
        PLAIN_DOMAIN,
        USERINFO_SET,
    )
    from lien._core.codes import (
        ABSENT,
        DOMAIN,
        DOMAIN_PERCENT_ENCODED,
        DOMAIN_TO_ASCII,
        FAILED,
        HOST_INVALID_CODE_POINT,
        HOST_MISSING,
        HTTPS,
        INVALID_CREDENTIALS,
        IPV4,
        IPV6,
        IPV6_UNCLOSED,
        MAX_PORT,
        NOT_SPECIAL,
        OPAQUE_HOST,
        PORT_INVALID,
        PORT_OUT_OF_RANGE,
        SPECIAL_PORTS,
    )
    from lien._core.escapes import append_decoded, append_encoded, escape_at
    from lien._core.faults import fail, note, note_unless_url_unit
    from lien._core.idna import append_ascii_domain, is_valid_domain
    from lien._core.ip import append_ipv6, ends_in_number, parse_ipv6, rewrite_ipv4
    from lien._core.native import find, same_bytes
    from lien._core.structs import (
        Address,
        Buffer,
        Bytes,
        Parser,
        Record,
        append_byte,
        close_buffer,
        open_buffer,
        reserve,
    )
    from lien._core.text import all_ascii, append_number, find_class, find_last, read_port


def parse_authority(parser: Parser, src: Bytes, start: int, end: int) -> int:
    """Read from just after the slashes, and return where the path starts.

    https://url.spec.whatwg.org/#authority-state
    """
    out = parser.out
    url = parser.url
    url.authority_start = url.host_start = out.size
    special = url.scheme_kind != NOT_SPECIAL
    ends = ENDS_SPECIAL_AUTHORITY if special else ENDS_AUTHORITY

    stop = start
    if special:
        # Nearly every authority is a plain domain and nothing else, which one pass settles.
        stop = _copy_plain_domain(out, src, start, end)
        if stop > start and (stop == end or CLASSES[src[stop]] & ends):
            return _finish_domain(parser, start, stop)
        out.size = url.host_start
    stop = find_class(src, ends | IS_AT_OR_COLON, stop, end)
    if stop == end or CLASSES[src[stop]] & ends:
        return parse_host(parser, src, start, stop)

    stop = find_class(src, ends, stop, end)
    at_sign = find_last(src, AT, start, stop)
    if at_sign != ABSENT:
        note(parser, INVALID_CREDENTIALS, start)
        _copy_userinfo(parser, src, start, at_sign)
        start = at_sign + 1
    host_end = find_host_end(src, start, stop)
    if host_end == start:
        return fail(parser, HOST_MISSING, start)
    if parse_host(parser, src, start, host_end) == FAILED:
        return FAILED
    return _parse_port(parser, src, host_end + 1, stop) if host_end + 1 < stop else stop


def find_host_end(src: Bytes, start: int, end: int) -> int:
    """The colon before the port, which is the first one outside brackets, or `end`."""
    inside_brackets = False
    for i in range(start, end):
        if src[i] == COLON and not inside_brackets:
            return i
        if src[i] == OPEN_BRACKET or src[i] == CLOSE_BRACKET:
            inside_brackets = src[i] == OPEN_BRACKET
    return end


def _copy_userinfo(parser: Parser, src: Bytes, start: int, end: int) -> None:
    out = parser.out
    if find_class(src, IS_TAB_OR_NEWLINE, start, end) < end:
        parser.saw_tab_or_newline = True
    colon = find(src, COLON, start, end)
    append_encoded(out, src, start, colon, USERINFO_SET, False)
    if colon + 1 < end:
        append_byte(out, COLON)
        append_encoded(out, src, colon + 1, end, USERINFO_SET, False)
    if out.size > parser.url.authority_start:
        append_byte(out, AT)


def _parse_port(parser: Parser, src: Bytes, start: int, end: int) -> int:
    """https://url.spec.whatwg.org/#port-state"""
    for i in range(start, end):
        if not CLASSES[src[i]] & IS_DIGIT:
            return fail(parser, PORT_INVALID, i)
    port = read_port(src, start, end)
    if port > MAX_PORT:
        return fail(parser, PORT_OUT_OF_RANGE, start)
    if not port or port != SPECIAL_PORTS[parser.url.scheme_kind]:
        append_byte(parser.out, COLON)
        append_number(parser.out, port, 10)
    return end


def parse_host(parser: Parser, src: Bytes, start: int, end: int) -> int:
    """https://url.spec.whatwg.org/#concept-host-parser"""
    parser.url.host_start = parser.out.size
    if start < end and src[start] == OPEN_BRACKET:
        return _parse_bracketed_host(parser, src, start, end)
    if parser.url.scheme_kind == NOT_SPECIAL:
        return _parse_opaque_host(parser, src, start, end)
    if start == end:
        return fail(parser, HOST_MISSING, start)
    if _copy_plain_domain(parser.out, src, start, end) == end:
        return _finish_domain(parser, start, end)
    parser.out.size = parser.url.host_start
    if find(src, PERCENT, start, end) < end:
        outcome = _append_escaped_domain(parser, src, start, end)
    else:
        outcome = _append_domain(parser, src, start, end)
    return FAILED if outcome == FAILED else _finish_domain(parser, start, end)


def _parse_bracketed_host(parser: Parser, src: Bytes, start: int, end: int) -> int:
    address = cython.declare(Address)
    if src[end - 1] != CLOSE_BRACKET:
        return fail(parser, IPV6_UNCLOSED, min(find(src, CLOSE_BRACKET, start, end) + 1, end))
    if parse_ipv6(parser, address, src, start + 1, end - 1) == FAILED:
        return FAILED
    append_ipv6(parser.out, address)
    return _end_host(parser, IPV6, end)


def _parse_opaque_host(parser: Parser, src: Bytes, start: int, end: int) -> int:
    """https://url.spec.whatwg.org/#concept-opaque-host-parser"""
    forbidden = find_class(src, FORBIDDEN_HOST, start, end)
    if forbidden < end:
        return fail(parser, HOST_INVALID_CODE_POINT, forbidden)
    if parser.watched:
        for i in range(start, end):
            note_unless_url_unit(parser, src, i, end)
    append_encoded(parser.out, src, start, end, C0_CONTROL_SET, False)
    return _end_host(parser, OPAQUE_HOST, end)


def _copy_plain_domain(out: Buffer, src: Bytes, start: int, end: int) -> int:
    """Copy in lower case as far as the bytes are ASCII that a domain may hold."""
    reserve(out, end - start)
    data = out.data
    shift = out.size - start
    while start < end:
        byte = PLAIN_DOMAIN[src[start]]
        if not byte:
            break
        data[start + shift] = byte
        start += 1
    out.size = start + shift
    return start


def _append_domain(parser: Parser, src: Bytes, start: int, end: int) -> int:
    """https://url.spec.whatwg.org/#concept-domain-parser"""
    if not all_ascii(src, start, end):
        return append_ascii_domain(parser, src, start, end)
    stop = _copy_plain_domain(parser.out, src, start, end)
    return end if stop == end else fail(parser, DOMAIN_TO_ASCII, stop)


def _append_escaped_domain(parser: Parser, src: Bytes, start: int, end: int) -> int:
    decoded = cython.declare(Buffer)
    open_buffer(decoded)
    try:
        append_decoded(decoded, src, start, end, False)
        if decoded.size < end - start:
            note(parser, DOMAIN_PERCENT_ENCODED, find(src, PERCENT, start, end))
        outcome = _append_domain(parser, decoded.data, 0, decoded.size)
    finally:
        close_buffer(decoded)
    if outcome == FAILED:
        # Walk back from a position in the decoded domain to the same one in the input.
        for _ in range(parser.position):
            start += 1 if escape_at(src, start, end) == ABSENT else 3
        parser.position = start
    return outcome


def _finish_domain(parser: Parser, start: int, end: int) -> int:
    """Look at the domain just written, which came from this range of the input."""
    out = parser.out
    host_start = parser.url.host_start
    if parser.watched and not is_valid_domain(out.data, host_start, out.size, True):
        note(parser, DOMAIN_TO_ASCII, start)
    # The last byte alone spares most domains the call.
    if not CLASSES[out.data[out.size - 1]] & MAY_END_NUMBER or not ends_in_number(
        out.data, host_start, out.size
    ):
        return _end_host(parser, DOMAIN, end)
    if rewrite_ipv4(parser, host_start, start) == FAILED:
        return FAILED
    return _end_host(parser, IPV4, end)


def _end_host(parser: Parser, kind: int, position: int) -> int:
    parser.url.host_kind = kind
    parser.url.host_end = parser.out.size
    return position


def parse_lone_host(parser: Parser, src: Bytes, start: int, end: int) -> bool:
    """Parse a host as that of an https URL. It fills the output from the start."""
    parser.out.size = 0
    parser.url.scheme_kind = HTTPS
    parsed = parse_host(parser, src, start, end) != FAILED
    parser.url.text = parser.out.data
    return parsed


def is_host_as_typed(url: Record, src: Bytes, start: int, end: int) -> bool:
    """Whether parsing this range left it as it was."""
    size = end - start
    is_same_size = url.host_end - url.host_start == size
    return is_same_size and same_bytes(url.text, url.host_start, src, start, size)
