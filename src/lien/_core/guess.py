"""Read what a person types in an address bar. No standard covers this: docs/editing.md does."""

from __future__ import annotations

import cython

if not cython.compiled:
    from lien._core.authority import find_host_end, is_host_as_typed, parse_lone_host
    from lien._core.chars import (
        APOSTROPHE,
        AT,
        BACKSLASH,
        BACKTICK,
        CLASSES,
        CLOSE_BRACKET,
        COLON,
        DELETE,
        DOT,
        ENDS_SPECIAL_AUTHORITY,
        EQUALS,
        GREATER_THAN,
        HEX_VALUES,
        IS_AT_OR_COLON,
        IS_BACKSLASH,
        IS_LETTER,
        IS_PERCENT,
        IS_SLASH,
        LESS_THAN,
        LINE_FEED,
        LOWER_CASE,
        NOT_HEX,
        NOT_UNRESERVED,
        OPEN_BRACKET,
        PATH_SET,
        QUESTION,
        QUOTE,
        SLASH,
        SPACE,
        STAR,
    )
    from lien._core.codes import (
        ABSENT,
        BARE_IPV6,
        DOMAIN,
        EMAIL,
        FAILED,
        FAULT_COUNT,
        FILE,
        FILE_PATH,
        FTP_SERVER,
        HAS_DEFAULT_PORT,
        HOST_TOO_LONG,
        HTTP,
        HTTPS,
        IPV4,
        IPV6,
        LOCAL_DOMAIN_TABLE,
        MAX_URL_SIZE,
        NO_SHAPE,
        NOT_AN_ADDRESS,
        NOT_SPECIAL,
        OPAQUE_HOST,
        PLAIN_SERVER,
        PORT_INVALID,
        PORT_OUT_OF_RANGE,
        SEVERAL_ADDRESSES,
        SPECIAL_PORTS,
        SUFFIX_TABLE,
        WEB_SERVER,
    )
    from lien._core.escapes import append_encoded
    from lien._core.faults import fail
    from lien._core.ip import parse_ipv6
    from lien._core.lookup import look_up
    from lien._core.native import append_word, find
    from lien._core.structs import (
        Address,
        Buffer,
        Bytes,
        Parser,
        Record,
        Span,
        append,
        append_byte,
        close_buffer,
        open_buffer,
        open_parser,
    )
    from lien._core.tables import scheme_facts, shared_table
    from lien._core.text import (
        code_point_at,
        find_class,
        find_last,
        is_digits,
        is_word,
        read_port,
        sequence_size,
        starts_with,
    )
    from lien._core.url_parser import (
        find_scheme_end,
        parse_url,
        special_scheme_kind,
        web_prefix_size,
    )


def guess_url(parser: Parser, src: Bytes, start: int, end: int, scheme: Bytes, size: int) -> bool:
    """As `parse_url`, but a bare host gets `scheme`, or the likeliest one if `size` is 0."""
    line_break = find(src, LINE_FEED, start, end)
    if line_break < end and end - start <= MAX_URL_SIZE:
        # A browser joins the lines, which suits a wrapped address but makes nonsense of a list.
        second = _find_second_address(src, start, end, scheme, size)
        if second != ABSENT:
            return fail(parser, SEVERAL_ADDRESSES, second) != FAILED
    return _guess_one(parser, src, start, end, scheme, size)


def _find_second_address(src: Bytes, start: int, end: int, scheme: Bytes, size: int) -> int:
    """The start of a later line that holds an address of its own, or ABSENT."""
    text = _unwrap(src, start, end)
    parser = cython.declare(Parser)
    open_parser(parser)
    try:
        start = find(src, LINE_FEED, text.start, text.end) + 1
        while start < text.end:
            stop = find(src, LINE_FEED, start, text.end)
            if starts_with(src, find(src, COLON, start, stop), stop, b"://"):
                return start
            # The rest of a wrapped path may read as that of a file.
            if (
                _guess_one(parser, src, start, stop, scheme, size)
                and parser.url.scheme_kind != FILE
            ):
                return start
            start = stop + 1
        return ABSENT
    finally:
        close_buffer(parser.out)


def _guess_one(parser: Parser, src: Bytes, start: int, end: int, scheme: Bytes, size: int) -> bool:
    if (web_prefix_size(src, start, end) and src[end - 1] <= DELETE) or end - start > MAX_URL_SIZE:
        return parse_url(parser, src, start, end)
    typed = _locate_address(src, start, end)
    start = typed.start
    end = typed.end
    if start == end:
        return fail(parser, NOT_AN_ADDRESS, start) != FAILED
    if _is_file_path(src, start, end):
        return _parse_completed(parser, src, start, end, FILE_PATH, scheme, size)
    if starts_with(src, start, end, b"//"):
        start += 2
    elif _has_real_scheme(src, start, end):
        return parse_url(parser, src, start, end)
    return _parse_completed(parser, src, start, end, _shape(src, start, end), scheme, size)


def _is_blank(point: int) -> bool:
    """Controls, spaces of any width, and the invisible marks that come along with a paste."""
    return (
        point <= SPACE
        or point == 0xA0
        or 0x2000 <= point <= 0x200B
        or 0x200E <= point <= 0x200F
        or 0x2028 <= point <= 0x202F
        or point == 0x2060
        or point == 0x3000
        or point == 0xFEFF
    )


def _is_pair(opening: int, closing: int) -> bool:
    if opening == QUOTE or opening == APOSTROPHE or opening == BACKTICK:
        return closing == opening
    if opening == 0x2018 or opening == 0x201C:  # curly quotes
        return closing == opening + 1
    if opening == 0xAB:  # guillemets
        return closing == 0xBB
    return opening == LESS_THAN and closing == GREATER_THAN


def _point_at(src: Bytes, start: int, end: int) -> int:
    return code_point_at(src, start, sequence_size(src, start, end))


def _last_point_start(src: Bytes, start: int, end: int) -> int:
    last = end - 1
    while last > max(start, end - 4) and src[last] & 0xC0 == 0x80:
        last -= 1
    return last


def strip_blanks(src: Bytes, start: int, end: int) -> Span:
    while start < end and _is_blank(_point_at(src, start, end)):
        start += sequence_size(src, start, end)
    while start < end and _is_blank(_point_at(src, _last_point_start(src, start, end), end)):
        end = _last_point_start(src, start, end)
    return Span(start, end)


def _unwrap(src: Bytes, start: int, end: int) -> Span:
    """The range without the blanks, quotes and angle brackets around it."""
    if start < end and CLASSES[src[start]] & IS_LETTER and SPACE < src[end - 1] <= DELETE:
        return Span(start, end)
    text = strip_blanks(src, start, end)
    while text.start < text.end:
        last = _last_point_start(src, text.start, text.end)
        opening = _point_at(src, text.start, text.end)
        if last == text.start or not _is_pair(opening, _point_at(src, last, text.end)):
            break
        text = strip_blanks(src, text.start + sequence_size(src, text.start, text.end), last)
    return text


def _locate_address(src: Bytes, start: int, end: int) -> Span:
    text = _unwrap(src, start, end)
    # RFC 3986, appendix C, still allows for this old label.
    if (
        starts_with(src, text.start, text.end, b"url:")
        and find_scheme_end(src, text.start + 4, text.end) != ABSENT
    ):
        return Span(text.start + 4, text.end)
    return text


def is_typed_path(text: str) -> bool:
    """Whether a guess reads this as the path of a file, such as `/tmp/a` or `C:/Users`."""
    data = text.encode(errors="replace")
    typed = _locate_address(data, 0, len(data))
    return _is_file_path(data, typed.start, typed.end)


def _is_file_path(src: Bytes, start: int, end: int) -> bool:
    if end - start < 2:
        return False
    if src[start] == SLASH:
        # `/search?q=1` is a request's target, which only a base could complete.
        has_query = find(src, EQUALS, find(src, QUESTION, start, end), end) < end
        second = src[start + 1]
        return second != SLASH and second != SPACE and second != STAR and not has_query
    if src[start] == BACKSLASH:
        return end - start > 2 and src[start + 1] == BACKSLASH
    return (
        end - start > 2
        and CLASSES[src[start]] & IS_LETTER != 0
        and src[start + 1] == COLON
        and CLASSES[src[start + 2]] & (IS_SLASH | IS_BACKSLASH) != 0
    )


def _has_real_scheme(src: Bytes, start: int, end: int) -> bool:
    """Whether the word before a colon is a scheme, rather than a host, a user name or prose."""
    colon = find_scheme_end(src, start, end)
    if colon == ABSENT or colon + 1 == end or src[colon + 1] == SPACE or src[colon + 1] == COLON:
        return False
    if src[colon + 1] == SLASH or special_scheme_kind(src, start, colon) != NOT_SPECIAL:
        return True
    facts = scheme_facts(src, start, colon)
    authority_end = find_class(src, ENDS_SPECIAL_AUTHORITY, colon, end)
    if is_digits(src, colon + 1, authority_end):
        # `tel:112` is a URL, but `redis:6379` is a host named after its service.
        return facts != 0 and not facts & HAS_DEFAULT_PORT
    return facts != 0 or (
        not _is_label_and_word(src, start, colon, end)
        and find(src, DOT, start, colon) == colon
        and find(src, AT, colon, authority_end) == authority_end
        and find(src, SPACE, colon, end) == end
        and not is_word(src, start, colon, b"localhost")
        and not _is_bare_ipv6(src, start, end)
        and not _is_hex_pairs(src, start, end)
    )


def _is_label_and_word(src: Bytes, start: int, colon: int, end: int) -> bool:
    """Whether this is a note, such as `TODO:fix`, which starts with a capital."""
    for i in range(colon + 1, end):
        if not CLASSES[src[i]] & IS_LETTER:
            return False
    return LOWER_CASE[src[start]] != src[start]


def _is_hex_pairs(src: Bytes, start: int, end: int) -> bool:
    """Whether this is a hardware address or a key's fingerprint, such as `ab:01:cd:23:ef:45`."""
    for i in range(start, end):
        if src[i] != COLON if (i - start) % 3 == 2 else HEX_VALUES[src[i]] == NOT_HEX:
            return False
    return (end - start) % 3 == 2


def _is_bare_ipv6(src: Bytes, start: int, end: int) -> bool:
    parser = cython.declare(Parser)
    address = cython.declare(Address)
    open_parser(parser)
    return end - start > 2 and parse_ipv6(parser, address, src, start, end) != FAILED


def _locate_host(src: Bytes, start: int, end: int) -> Span:
    """The host in text that starts with an authority."""
    stop = find_class(src, ENDS_SPECIAL_AUTHORITY | IS_AT_OR_COLON, start, end)
    if stop == end or not CLASSES[src[stop]] & IS_AT_OR_COLON:
        return Span(start, stop)
    stop = find_class(src, ENDS_SPECIAL_AUTHORITY, stop, end)
    start = max(find_last(src, AT, start, stop) + 1, start)
    return Span(start, find_host_end(src, start, stop))


def _shape(src: Bytes, start: int, end: int) -> int:
    """What kind of address the text, which has no scheme, looks like."""
    host = _locate_host(src, start, end)
    host_start = host.start
    host_end = host.end
    stop = find_class(src, ENDS_SPECIAL_AUTHORITY, host_end, end)
    if host_end < stop and _is_bare_ipv6(src, start, end):
        return BARE_IPV6
    at_sign = host_start - 1 if host_start > start else ABSENT
    if host_start == host_end or at_sign == start or find(src, SPACE, start, stop) < stop:
        return NO_SHAPE
    has_port = is_digits(src, host_end + 1, stop)
    if at_sign != ABSENT and host_end == end and find(src, COLON, start, at_sign) == at_sign:
        return EMAIL if find(src, AT, start, end) == at_sign else NO_SHAPE
    if starts_with(src, host_start, host_end, b"ftp."):
        return FTP_SERVER if find(src, DOT, host_start + 4, host_end) < host_end else WEB_SERVER
    if has_port and read_port(src, host_end + 1, stop) == SPECIAL_PORTS[HTTPS]:
        return WEB_SERVER
    label_start = max(find_last(src, DOT, host_start, host_end) + 1, host_start)
    if (
        src[host_start] == OPEN_BRACKET
        or is_digits(src, label_start, host_end)
        or is_word(src, label_start, host_end, b"localhost")
        or (has_port and read_port(src, host_end + 1, stop) == SPECIAL_PORTS[HTTP])
    ):
        return PLAIN_SERVER
    return WEB_SERVER


def _parse_completed(
    parser: Parser, src: Bytes, start: int, end: int, shape: int, scheme: Bytes, size: int
) -> bool:
    """Write out the URL that the text stands for, parse it, and refuse a host that is no host."""
    if shape == NO_SHAPE:
        return fail(parser, NOT_AN_ADDRESS, start) != FAILED
    text = cython.declare(Buffer)
    open_buffer(text)
    try:
        if shape == EMAIL:
            domain = find(src, AT, start, end) + 1
            if not parse_lone_host(parser, src, domain, end) or not _is_likely_domain(parser.url):
                return fail(parser, NOT_AN_ADDRESS, start) != FAILED
        shift = start - _complete(text, src, start, end, shape, scheme, size)
        if not parse_url(parser, text.data, 0, text.size):
            parser.position = min(max(parser.position + shift, start), end)
            _shift_notes(parser, shift, start, end)
            if parser.fault == PORT_INVALID or parser.fault == PORT_OUT_OF_RANGE:
                if find(src, DOT, start, parser.position) < parser.position:
                    return False
            elif shape == FILE_PATH or parser.fault == HOST_TOO_LONG:
                return False
            return fail(parser, NOT_AN_ADDRESS, start) != FAILED
    finally:
        close_buffer(text)
    _shift_notes(parser, shift, start, end)
    if shape == FILE_PATH or shape == EMAIL or _is_likely_server(parser.url, src, start, end):
        return True
    return fail(parser, NOT_AN_ADDRESS, start) != FAILED


def _shift_notes(parser: Parser, shift: int, start: int, end: int) -> None:
    if parser.watched:
        for fault in range(FAULT_COUNT):
            if parser.notes[fault] != ABSENT:
                parser.notes[fault] = min(max(parser.notes[fault] + shift, start), end)


def _complete(
    out: Buffer, src: Bytes, start: int, end: int, shape: int, scheme: Bytes, size: int
) -> int:
    """Write the text with what it lacks before it, and return the size of that prefix."""
    if shape == EMAIL:
        append_word(out, b"mailto:")
    elif shape == FILE_PATH:
        append_word(out, b"file:")
        if src[start] != BACKSLASH:
            append_word(out, b"//")
    elif size:
        append(out, scheme, 0, size)
        append_word(out, b"://")
    elif shape == WEB_SERVER:
        append_word(out, b"https://")
    elif shape == FTP_SERVER:
        append_word(out, b"ftp://")
    else:
        append_word(out, b"http://")
    if shape == BARE_IPV6:
        append_byte(out, OPEN_BRACKET)
    prefix_size = out.size
    if shape == EMAIL or shape == FILE_PATH:
        # These are plain text, and only a Windows path separates with backslashes.
        backslash = IS_BACKSLASH if src[start] == SLASH else 0
        append_encoded(out, src, start, end, PATH_SET | IS_PERCENT | backslash, False)
    else:
        append(out, src, start, end)
    if shape == BARE_IPV6:
        append_byte(out, CLOSE_BRACKET)
    return prefix_size


def _is_likely_server(url: Record, src: Bytes, start: int, end: int) -> bool:
    """Whether the host that came out of a guess is one that a person would have meant."""
    typed = _locate_host(src, start, end)
    has_port = typed.end + 1 < find_class(src, ENDS_SPECIAL_AUTHORITY, typed.end, end)
    if url.host_kind != OPAQUE_HOST:
        return _is_likely_host(url, src, typed.start, typed.end, has_port)
    # The caller's scheme is one that leaves hosts unread.
    host = cython.declare(Parser)
    open_parser(host)
    try:
        if not parse_lone_host(host, src, typed.start, typed.end):
            return False
        return _is_likely_host(host.url, src, typed.start, typed.end, has_port)
    finally:
        close_buffer(host.out)


def _is_likely_host(host: Record, src: Bytes, start: int, end: int, has_port: bool) -> bool:
    if host.host_kind == IPV4:
        # `3.14` and `2027` are numbers, though a browser could connect to them.
        return is_host_as_typed(host, src, start, end)
    return host.host_kind == IPV6 or (_is_host_name(host) if has_port else _is_likely_domain(host))


def _is_host_name(host: Record) -> bool:
    previous = DOT
    for i in range(host.host_start, host.host_end):
        byte = host.text[i]
        if CLASSES[byte] & NOT_UNRESERVED or byte == previous == DOT:
            return False
        previous = byte
    return host.host_kind == DOMAIN


def _is_likely_domain(host: Record) -> bool:
    """Whether a name ends in a top-level domain, which `report.pdf` and `N` do not."""
    if not _is_host_name(host):
        return False
    src = host.text
    end = host.host_end - 1 if src[host.host_end - 1] == DOT else host.host_end
    start = max(find_last(src, DOT, host.host_start, end) + 1, host.host_start)
    if is_word(src, start, end, b"localhost"):
        return True
    return start > host.host_start and (
        look_up(shared_table(SUFFIX_TABLE), src, start, end) != 0
        or look_up(shared_table(LOCAL_DOMAIN_TABLE), src, start, end) != 0
        or (start > host.host_start + 4 and starts_with(src, host.host_start, end, b"www."))
    )
