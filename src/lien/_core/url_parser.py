"""The basic URL parser: https://url.spec.whatwg.org/#concept-basic-url-parser

The standard steps through states one character at a time. This reads one component at a time and
writes the serialised URL as it goes. A function that returns an index returns FAILED on a fault.
"""

from __future__ import annotations

import cython

if not cython.compiled:
    from lien._core.authority import parse_authority, parse_host
    from lien._core.chars import (
        BACKSLASH,
        CLASSES,
        COLON,
        ENDS_SPECIAL_AUTHORITY,
        HASH,
        IS_BACKSLASH,
        IS_LETTER,
        IS_SLASH,
        IS_TAB_OR_NEWLINE,
        NOT_SCHEME,
        QUESTION,
        SLASH,
        SPACE,
    )
    from lien._core.codes import (
        ABSENT,
        FAILED,
        FAULT_COUNT,
        FILE,
        FILE_INVALID_DRIVE_LETTER,
        FILE_INVALID_DRIVE_LETTER_HOST,
        FTP,
        HTTP,
        HTTPS,
        INVALID_REVERSE_SOLIDUS,
        INVALID_URL_UNIT,
        MAX_URL_SIZE,
        MISSING_SCHEME,
        MISSING_SOLIDUS,
        NO_HOST,
        NOT_SPECIAL,
        OPAQUE_HOST,
        URL_TOO_LONG,
        WHATWG,
        WS,
        WSS,
    )
    from lien._core.faults import fail, forget_notes, note
    from lien._core.native import append_word, word_at
    from lien._core.path import (
        is_drive_letter,
        parse_fragment,
        parse_opaque_path,
        parse_path,
        parse_query_and_fragment,
        shorten_path,
    )
    from lien._core.structs import (
        Buffer,
        Bytes,
        Parser,
        Record,
        append,
        append_byte,
        close_buffer,
        copy_record,
        open_buffer,
    )
    from lien._core.text import append_lower_case, find_class, has_control, is_word, starts_with


def parse_url(parser: Parser, src: Bytes, start: int, end: int) -> bool:
    """Parse a range of UTF-8 into `parser.url`, or leave the cause in `parser.fault`."""
    if end - start > MAX_URL_SIZE:
        return fail(parser, URL_TOO_LONG, start + MAX_URL_SIZE) != FAILED
    first = start
    last = end
    while first < last and src[first] <= SPACE:
        first += 1
    while first < last and src[last - 1] <= SPACE:
        last -= 1

    # Tabs and newlines are rare, so the input is first read as if it had none. Wherever one
    # stands, it either fails the parse or is noticed on its way to being escaped.
    parser.saw_tab_or_newline = False
    outcome = _parse_trimmed(parser, src, first, last)
    if parser.saw_tab_or_newline or (outcome == FAILED and has_control(src, first, last)):
        blank = find_class(src, IS_TAB_OR_NEWLINE, first, last)
        if blank < last:
            outcome = _parse_without_tabs_and_newlines(parser, src, first, last)
            note(parser, INVALID_URL_UNIT, blank)
    if last - first < end - start:
        note(parser, INVALID_URL_UNIT, start if first > start else last)

    if outcome == FAILED:
        return False
    # What could not be read back is refused as well.
    if parser.out.size > MAX_URL_SIZE:
        return fail(parser, URL_TOO_LONG, start) != FAILED
    parser.url.text = parser.out.data
    parser.url.size = parser.out.size
    parser.url.standard = WHATWG
    return True


def _parse_without_tabs_and_newlines(parser: Parser, src: Bytes, start: int, end: int) -> int:
    kept = cython.declare(Buffer)
    open_buffer(kept)
    forget_notes(parser)
    try:
        for i in range(start, end):
            if not CLASSES[src[i]] & IS_TAB_OR_NEWLINE:
                append_byte(kept, src[i])
        outcome = _parse_trimmed(parser, kept.data, 0, kept.size)
    finally:
        close_buffer(kept)
    if outcome == FAILED:
        parser.position = _index_of_kept_byte(src, start, end, parser.position)
    for fault in range(FAULT_COUNT):
        if parser.notes[fault] != ABSENT:
            parser.notes[fault] = _index_of_kept_byte(src, start, end, parser.notes[fault])
    return outcome


def _index_of_kept_byte(src: Bytes, start: int, end: int, rank: int) -> int:
    for i in range(start, end):
        if not CLASSES[src[i]] & IS_TAB_OR_NEWLINE:
            if not rank:
                return i
            rank -= 1
    return end


def find_scheme_end(src: Bytes, start: int, end: int) -> int:
    """The colon after a scheme, or ABSENT: https://url.spec.whatwg.org/#scheme-state"""
    if start == end or not CLASSES[src[start]] & IS_LETTER:
        return ABSENT
    while start < end and not CLASSES[src[start]] & NOT_SCHEME:
        start += 1
    return start if start < end and src[start] == COLON else ABSENT


def special_scheme_kind(src: Bytes, start: int, end: int) -> int:
    """https://url.spec.whatwg.org/#special-scheme"""
    if is_word(src, start, end, b"https"):
        return HTTPS
    if is_word(src, start, end, b"http"):
        return HTTP
    if is_word(src, start, end, b"file"):
        return FILE
    if is_word(src, start, end, b"ftp"):
        return FTP
    if is_word(src, start, end, b"wss"):
        return WSS
    return WS if is_word(src, start, end, b"ws") else NOT_SPECIAL


def web_prefix_size(src: Bytes, start: int, end: int) -> int:
    """The size of the `https://` or `http://` that most URLs start with, or 0."""
    if end - start <= 8:
        return 0
    if word_at(src, start, b"https://"):
        return 8
    return 7 if word_at(src, start, b"http://") else 0


def _parse_trimmed(parser: Parser, src: Bytes, start: int, end: int) -> int:
    out = parser.out
    url = parser.url
    out.size = 0
    prefix_size = web_prefix_size(src, start, end)
    if prefix_size:
        # One word is copied whatever the scheme; what it holds too much is overwritten.
        append(out, src, start, start + 8)
        out.size = url.scheme_end = prefix_size - 3
        url.scheme_kind = HTTPS if prefix_size == 8 else HTTP
        out.size += 1
        return _parse_from_authority(parser, src, start + prefix_size, end)

    colon = find_scheme_end(src, start, end)
    if colon == ABSENT:
        return _parse_without_scheme(parser, src, start, end)
    append_lower_case(out, src, start, colon + 1)
    url.scheme_end = colon - start
    url.scheme_kind = special_scheme_kind(src, start, colon)
    start = colon + 1
    has_two_slashes = starts_with(src, start, end, b"//")

    if url.scheme_kind == NOT_SPECIAL:
        if has_two_slashes:
            return _parse_from_authority(parser, src, start + 2, end)
        url.host_kind = NO_HOST
        url.authority_start = url.host_start = url.host_end = url.path_start = out.size
        if start < end and src[start] == SLASH:
            parse_path(parser, src, start + 1, end)
        else:
            parse_opaque_path(parser, src, start, end)
        return end

    if not has_two_slashes:
        note(parser, MISSING_SOLIDUS, start)
    if url.scheme_kind == FILE:
        return _parse_file(parser, src, start, end)
    if parser.has_base and parser.base.scheme_kind == url.scheme_kind:
        return _parse_relative(parser, src, start, end)
    return _parse_from_authority(parser, src, start + 2 if has_two_slashes else start, end)


def has_opaque_path(url: Record) -> bool:
    """Whether a scheme is followed by text that is no hierarchy, as in `mailto:` or `urn:`."""
    if not url.scheme_end or url.host_kind != NO_HOST:
        return False
    return url.path_start == url.path_end or url.text[url.path_start] != SLASH


def _parse_without_scheme(parser: Parser, src: Bytes, start: int, end: int) -> int:
    """https://url.spec.whatwg.org/#no-scheme-state"""
    if not parser.has_base:
        return fail(parser, MISSING_SCHEME, start)
    base = parser.base
    if has_opaque_path(base) and (start == end or src[start] != HASH):
        return fail(parser, MISSING_SCHEME, start)
    _copy_base(parser, base.scheme_end + 1)
    if base.scheme_kind == FILE:
        return _parse_file(parser, src, start, end)
    return _parse_relative(parser, src, start, end)


def _copy_base(parser: Parser, size: int) -> None:
    """Start the output afresh with the first `size` bytes of the base."""
    copy_record(parser.url, parser.base)
    parser.out.size = 0
    append(parser.out, parser.base.text, 0, size)


def _copy_base_up_to_segment(parser: Parser, path_end: int) -> None:
    """Start the output with the base, cut at a place in its path where a segment can follow."""
    base = parser.base
    if base.host_kind != NO_HOST:
        _copy_base(parser, path_end)
    else:
        # This leaves out the `/.` that may guard the path; `parse_path` decides on it anew.
        _copy_base(parser, base.host_end)
        parser.url.path_start = base.host_end
        append(parser.out, base.text, base.path_start, path_end)


def _is_slash(parser: Parser, src: Bytes, start: int, end: int) -> bool:
    """Whether a slash stands here, or a backslash that a special URL takes for one."""
    if start == end:
        return False
    if src[start] == BACKSLASH and parser.url.scheme_kind != NOT_SPECIAL:
        note(parser, INVALID_REVERSE_SOLIDUS, start)
        return True
    return src[start] == SLASH


def _parse_relative(parser: Parser, src: Bytes, start: int, end: int) -> int:
    """https://url.spec.whatwg.org/#relative-state"""
    base = parser.base
    if _is_slash(parser, src, start, end):
        if _is_slash(parser, src, start + 1, end):
            return _parse_from_authority(parser, src, start + 2, end)
        _copy_base_up_to_segment(parser, base.path_start)
        parse_path(parser, src, start + 1, end)
    elif start == end or src[start] == HASH:
        _copy_base(parser, base.query_end)
        parse_fragment(parser, src, start, end)
    elif src[start] == QUESTION:
        _copy_base(parser, base.path_end)
        parse_query_and_fragment(parser, src, start, end)
    else:
        is_file = base.scheme_kind == FILE
        folder_end = shorten_path(base.text, base.path_start, base.path_end, is_file)
        if is_file and _starts_with_drive_letter(src, start, end):
            note(parser, FILE_INVALID_DRIVE_LETTER, start)
            folder_end = base.path_start
        _copy_base_up_to_segment(parser, folder_end)
        parse_path(parser, src, start, end)
    return end


def _parse_from_authority(parser: Parser, src: Bytes, start: int, end: int) -> int:
    append_word(parser.out, b"//")
    if parser.url.scheme_kind != NOT_SPECIAL:
        while start < end and CLASSES[src[start]] & (IS_SLASH | IS_BACKSLASH):
            note(parser, MISSING_SOLIDUS, start)
            start += 1
    start = parse_authority(parser, src, start, end)
    return FAILED if start == FAILED else _parse_from_path(parser, src, start, end)


def _parse_from_path(parser: Parser, src: Bytes, start: int, end: int) -> int:
    """https://url.spec.whatwg.org/#path-start-state"""
    url = parser.url
    url.path_start = parser.out.size
    # The rest may be skipped only if, escaped in full, it could not pass the size limit.
    if (
        parser.authority_only
        and not parser.saw_tab_or_newline
        and url.path_start + 3 * (end - start) < MAX_URL_SIZE
    ):
        url.path_end = url.query_end = url.path_start
    elif _is_slash(parser, src, start, end):
        parse_path(parser, src, start + 1, end)
    elif url.scheme_kind != NOT_SPECIAL:
        parse_path(parser, src, start, end)
    else:
        parse_query_and_fragment(parser, src, start, end)
    return end


def _starts_with_drive_letter(src: Bytes, start: int, end: int) -> bool:
    """https://url.spec.whatwg.org/#start-with-a-windows-drive-letter"""
    if not is_drive_letter(src, start, min(start + 2, end)):
        return False
    return start + 2 == end or CLASSES[src[start + 2]] & ENDS_SPECIAL_AUTHORITY != 0


def _parse_file(parser: Parser, src: Bytes, start: int, end: int) -> int:
    """https://url.spec.whatwg.org/#file-state"""
    has_one_slash = _is_slash(parser, src, start, end)
    if has_one_slash and _is_slash(parser, src, start + 1, end):
        return _parse_file_host(parser, src, start + 2, end)
    if not parser.has_base or parser.base.scheme_kind != FILE:
        _start_local_file(parser)
    elif not has_one_slash:
        return _parse_relative(parser, src, start, end)
    else:
        base = parser.base
        keeps_drive = not _starts_with_drive_letter(src, start + 1, end) and (
            _starts_with_drive_letter(base.text, base.path_start + 1, base.path_end)
        )
        _copy_base(parser, base.path_start + 3 if keeps_drive else base.path_start)
    parse_path(parser, src, start + has_one_slash, end)
    return end


def _start_local_file(parser: Parser) -> None:
    url = parser.url
    parser.out.size = url.scheme_end + 1
    append_word(parser.out, b"//")
    url.authority_start = url.host_start = url.host_end = url.path_start = parser.out.size
    url.host_kind = OPAQUE_HOST


def _parse_file_host(parser: Parser, src: Bytes, start: int, end: int) -> int:
    """https://url.spec.whatwg.org/#file-host-state"""
    _start_local_file(parser)
    host_end = find_class(src, ENDS_SPECIAL_AUTHORITY, start, end)
    if is_drive_letter(src, start, host_end):
        note(parser, FILE_INVALID_DRIVE_LETTER_HOST, start)
        parse_path(parser, src, start, end)
        return end
    if start < host_end:
        if parse_host(parser, src, start, host_end) == FAILED:
            return FAILED
        if is_word(parser.out.data, parser.url.host_start, parser.out.size, b"localhost"):
            _start_local_file(parser)
    return _parse_from_path(parser, src, host_end, end)
