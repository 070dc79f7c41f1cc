"""What each field of a parsed reference is. Attributes, columns and the CLI all read them here."""

from __future__ import annotations

import cython

if not cython.compiled:
    from lien._core.authority import is_host_as_typed, parse_lone_host
    from lien._core.chars import COLON, DOT, SLASH
    from lien._core.codes import (
        ABSENT,
        AUTHORITY,
        CLEAN,
        DOMAIN,
        EXTENSION,
        FILE,
        FOLDER,
        FRAGMENT,
        HOST,
        HTTP,
        HTTPS,
        IP,
        IPV4,
        IPV6,
        IS_SECURE,
        NAME,
        NO_HOST,
        NOT_SPECIAL,
        OPAQUE_HOST,
        ORIGIN,
        PASSWORD,
        PATH,
        PORT,
        QUERY,
        REGISTRABLE_DOMAIN,
        SCHEME,
        SECURE_SCHEME,
        SUBDOMAIN,
        SUFFIX_TABLE,
        TEXT,
        UNICODE_HOST,
        USERINFO,
        USERNAME,
        WHATWG,
    )
    from lien._core.escapes import append_decoded_text, escape_at
    from lien._core.idna import append_unicode_domain
    from lien._core.lookup import find_levels
    from lien._core.native import find
    from lien._core.normal import append_normal_form
    from lien._core.query import find_value
    from lien._core.structs import (
        Buffer,
        Bytes,
        Parser,
        Record,
        Span,
        append,
        close_buffer,
        open_parser,
    )
    from lien._core.tables import default_port, scheme_facts, shared_table
    from lien._core.text import find_last, is_word, read_port
    from lien._core.url_parser import has_opaque_path, parse_url


def _span_if(is_present: bool, start: int, end: int) -> Span:
    return Span(start, end) if is_present else Span(ABSENT, ABSENT)


def locate(url: Record, field: int) -> Span:
    """Where a field from TEXT to EXTENSION stands, without its delimiter and still encoded."""
    if field == HOST:
        return _span_if(url.host_kind != NO_HOST, url.host_start, url.host_end)
    if field == PATH:
        return Span(url.path_start, url.path_end)
    if field == QUERY:
        return _span_if(url.path_end < url.query_end, url.path_end + 1, url.query_end)
    if field == TEXT:
        return Span(0, url.size)
    if field == SCHEME:
        return _span_if(url.scheme_end > 0, 0, url.scheme_end)
    if field == FRAGMENT:
        return _span_if(url.query_end < url.size, url.query_end + 1, url.size)
    if field == AUTHORITY:
        return _span_if(url.host_kind != NO_HOST, url.authority_start, url.path_start)
    if field == USERINFO or field == USERNAME or field == PASSWORD:
        return _locate_credentials(url, field)
    return _locate_in_path(url, field)


def _locate_credentials(url: Record, field: int) -> Span:
    start = url.authority_start
    end = url.host_start - 1
    if end < start or field == USERINFO:
        return _span_if(start <= end, start, end)
    colon = find(url.text, COLON, start, end)
    return Span(start, colon) if field == USERNAME else _span_if(colon < end, colon + 1, end)


def _locate_in_path(url: Record, field: int) -> Span:
    if has_opaque_path(url):
        return Span(ABSENT, ABSENT)
    end = url.path_end
    name_start = max(find_last(url.text, SLASH, url.path_start, end) + 1, url.path_start)
    if field == FOLDER:
        return Span(url.path_start, name_start)
    return Span(name_start, end) if field == NAME else find_extension(url.text, name_start, end)


def find_extension(src: Bytes, start: int, end: int) -> Span:
    """The last dot of a name and what follows. A dot that starts or ends the name is not one."""
    for i in range(end - 1, start, -1):
        if src[i] == DOT:
            return _span_if(i + 1 < end, i, end)
        if escape_at(src, i, end) == DOT:
            return _span_if(i + 3 < end, i, end)
    return Span(ABSENT, ABSENT)


def number_field(url: Record, field: int) -> int:
    """PORT, EFFECTIVE_PORT or IS_SECURE, or ABSENT. A port is capped as `read_port` caps it."""
    if field == IS_SECURE:
        return 1 if scheme_facts(url.text, 0, url.scheme_end) & SECURE_SCHEME else 0
    if url.host_kind != NO_HOST and url.host_end + 1 < url.path_start:
        return read_port(url.text, url.host_end + 1, url.path_start)
    return ABSENT if field == PORT else default_port(url.text, url.scheme_end)


def append_field(out: Buffer, url: Record, field: int) -> bool:
    """Write a text field other than PARAM, and say whether the URL has it."""
    if field <= EXTENSION:
        span = locate(url, field)
        if span.start == ABSENT:
            return False
        if field < USERNAME:
            append(out, url.text, span.start, span.end)
        else:
            append_decoded_text(out, url.text, span.start, span.end, False)
        return True
    if field == CLEAN:
        append_normal_form(out, url, True, False)
        return True
    if field == ORIGIN:
        return _append_origin(out, url)
    if url.host_kind == OPAQUE_HOST:
        return _append_opaque_host_field(out, url, field)
    return url.host_kind != NO_HOST and _append_host_field(out, url, field)


def append_param(out: Buffer, url: Record, name: Bytes, size: int) -> bool:
    value = find_value(url.text, url.path_end + 1, url.query_end, name, size)
    if value.start == ABSENT:
        return False
    append_decoded_text(out, url.text, value.start, value.end, True)
    return True


def next_segment(url: Record, previous_end: int) -> Span:
    """The path segment after the one that ends at `previous_end`, or the first after ABSENT."""
    start = previous_end + 1
    if previous_end == ABSENT:
        if url.path_start == url.path_end or has_opaque_path(url):
            return Span(ABSENT, ABSENT)
        start = url.path_start + 1 if url.text[url.path_start] == SLASH else url.path_start
    if start > url.path_end:
        return Span(ABSENT, ABSENT)
    return Span(start, find(url.text, SLASH, start, url.path_end))


def _append_host_field(out: Buffer, url: Record, field: int) -> bool:
    start = url.host_start
    end = url.host_end
    if field == UNICODE_HOST:
        if url.host_kind != DOMAIN or not append_unicode_domain(out, url.text, start, end):
            append(out, url.text, start, end)
        return True
    if field != IP:
        level = locate_level(url, field, shared_table(SUFFIX_TABLE), True)
        if level.start != ABSENT:
            append(out, url.text, level.start, level.end)
        return level.start != ABSENT
    if url.host_kind == IPV4:
        append(out, url.text, start, end)
    elif url.host_kind == IPV6:
        append(out, url.text, start + 1, end - 1)
    return url.host_kind == IPV4 or url.host_kind == IPV6


def locate_level(url: Record, field: int, suffixes: Bytes, private: bool) -> Span:
    """Where SUBDOMAIN, REGISTRABLE_DOMAIN or PUBLIC_SUFFIX stands in a parsed domain."""
    if url.host_kind != DOMAIN:
        return Span(ABSENT, ABSENT)
    label = find_levels(suffixes, private, url.text, url.host_start, url.host_end)
    if field == SUBDOMAIN:
        return _span_if(label.start > url.host_start, url.host_start, label.start - 1)
    return Span(label.start if field == REGISTRABLE_DOMAIN else label.end, url.host_end)


def _append_opaque_host_field(out: Buffer, url: Record, field: int) -> bool:
    """Answer for a host that no standard interprets, as in `ssh://`, as if it were a web host."""
    parser = cython.declare(Parser)
    open_parser(parser)
    try:
        is_host = parse_lone_host(parser, url.text, url.host_start, url.host_end)
        if is_host and parser.url.host_kind == IPV4:
            # Only browsers read `0x7f.1` or `2130706433` as addresses.
            is_host = is_host_as_typed(parser.url, url.text, url.host_start, url.host_end)
        if is_host:
            return _append_host_field(out, parser.url, field)
        return _append_host_field(out, url, field)
    finally:
        close_buffer(parser.out)


def _append_origin(out: Buffer, url: Record) -> bool:
    """https://url.spec.whatwg.org/#origin. An opaque origin counts as absent."""
    is_blob = is_word(url.text, 0, url.scheme_end, b"blob")
    if url.standard == WHATWG and not is_blob:
        return _append_tuple_origin(out, url)
    parser = cython.declare(Parser)
    open_parser(parser)
    try:
        if not parse_url(parser, url.text, url.path_start if is_blob else 0, url.path_end):
            return False
        if is_blob and parser.url.scheme_kind != HTTP and parser.url.scheme_kind != HTTPS:
            return False
        return (is_blob or url.host_start < url.host_end) and _append_tuple_origin(out, parser.url)
    finally:
        close_buffer(parser.out)


def _append_tuple_origin(out: Buffer, url: Record) -> bool:
    if url.scheme_kind == NOT_SPECIAL or url.scheme_kind == FILE:
        return False
    append(out, url.text, 0, url.authority_start)
    append(out, url.text, url.host_start, url.path_start)
    return True
