"""The path, query and fragment of a WHATWG URL. Nothing here can fail."""

from __future__ import annotations

import cython

if not cython.compiled:
    from lien._core.chars import (
        C0_CONTROL_SET,
        CLASSES,
        COLON,
        DOT,
        ENDS_PATH,
        FRAGMENT_SET,
        HASH,
        IS_BACKSLASH,
        IS_HASH,
        IS_LETTER,
        IS_SLASH,
        IS_TAB_OR_NEWLINE,
        PATH_SET,
        PIPE,
        QUERY_SET,
        QUESTION,
        SLASH,
        SPACE,
        SPECIAL_QUERY_SET,
    )
    from lien._core.codes import (
        ABSENT,
        BLOCK_SIZE,
        FILE,
        INVALID_REVERSE_SOLIDUS,
        NO_HOST,
        NOT_SPECIAL,
    )
    from lien._core.escapes import append_escape, escape_at
    from lien._core.faults import note, note_unless_url_unit
    from lien._core.native import copy_block, move
    from lien._core.structs import Buffer, Bytes, Parser, Record, append_byte, reserve


def _copy_component(
    parser: Parser, src: Bytes, start: int, end: int, escaped: int, ends: int
) -> int:
    """Copy up to a byte in `ends`, escaping the bytes in `escaped`, and return where it stopped."""
    out = parser.out
    stops = escaped | ends | parser.watched
    # A slash before a dot is noted without a branch, which a path would often mispredict.
    pairs = 0
    previous = IS_SLASH
    while True:
        reserve(out, end - start)
        data = out.data
        shift = out.size - start
        last_block = end - BLOCK_SIZE if end - start >= BLOCK_SIZE else ABSENT
        while start < end and last_block != ABSENT:
            # The last block overlaps the one before it, so that no tail is left.
            block = min(start, last_block)
            seen = 0
            before = previous
            for i in range(BLOCK_SIZE):
                classes = CLASSES[src[block + i]]
                pairs |= before & classes >> 1
                before = classes
                seen |= classes
            if seen & stops:
                break
            copy_block(data, block + shift, src, block)
            previous = before
            start = block + BLOCK_SIZE
        while start < end and not CLASSES[src[start]] & stops:
            classes = CLASSES[src[start]]
            pairs |= previous & classes >> 1
            previous = classes
            data[start + shift] = src[start]
            start += 1
        out.size = start + shift
        if start == end or CLASSES[src[start]] & ends:
            parser.may_have_dot_segment = pairs & IS_SLASH != 0
            return start
        classes = _copy_unusual_byte(parser, src, start, end, escaped)
        pairs |= previous & classes >> 1
        previous = classes
        start += 1


def _copy_unusual_byte(parser: Parser, src: Bytes, start: int, end: int, escaped: int) -> int:
    """Copy a byte that needs a closer look, and return the classes of what it was read as."""
    byte = src[start]
    classes = CLASSES[byte]
    if classes & escaped & IS_BACKSLASH:
        note(parser, INVALID_REVERSE_SOLIDUS, start)
        append_byte(parser.out, SLASH)
        return IS_SLASH
    if classes & IS_TAB_OR_NEWLINE:
        parser.saw_tab_or_newline = True
    if parser.watched:
        note_unless_url_unit(parser, src, start, end)
    if classes & escaped:
        append_escape(parser.out, byte)
    else:
        append_byte(parser.out, byte)
    return classes


def parse_path(parser: Parser, src: Bytes, start: int, end: int) -> None:
    """Add segments to the path written so far, then finish the URL.

    `start` is past the slash that opens the first one. https://url.spec.whatwg.org/#path-state
    """
    out = parser.out
    url = parser.url
    first_slash = out.size
    append_byte(out, SLASH)
    escaped = PATH_SET if url.scheme_kind == NOT_SPECIAL else PATH_SET | IS_BACKSLASH
    start = _copy_component(parser, src, start, end, escaped, ENDS_PATH)
    if parser.may_have_dot_segment or url.scheme_kind == FILE:
        remove_dot_segments(out, url.path_start, first_slash, True, url.scheme_kind == FILE)
    if (
        url.host_kind == NO_HOST
        and out.size - url.path_start > 1
        and out.data[url.path_start + 1] == SLASH
    ):
        _guard_leading_slashes(out, url)
    parse_query_and_fragment(parser, src, start, end)


def _guard_leading_slashes(out: Buffer, url: Record) -> None:
    """Put `/.` before a path that would read as a host: https://url.spec.whatwg.org/#url-serializing"""
    reserve(out, 2)
    move(out.data, url.path_start + 2, url.path_start, out.size)
    out.data[url.path_start + 1] = DOT
    out.size += 2
    url.path_start += 2


def parse_opaque_path(parser: Parser, src: Bytes, start: int, end: int) -> None:
    """https://url.spec.whatwg.org/#cannot-be-a-base-url-path-state"""
    stop = _copy_component(parser, src, start, end, C0_CONTROL_SET, ENDS_PATH)
    if start < stop < end and src[stop - 1] == SPACE:
        # Left as it is, the space would be trimmed once the query and fragment were removed.
        parser.out.size -= 1
        append_escape(parser.out, SPACE)
    parse_query_and_fragment(parser, src, stop, end)


def parse_query_and_fragment(parser: Parser, src: Bytes, start: int, end: int) -> None:
    """Finish a URL whose path is written. `start` is at a `?`, a `#` or the end."""
    parser.url.path_end = parser.out.size
    if start < end and src[start] == QUESTION:
        append_byte(parser.out, QUESTION)
        escaped = QUERY_SET if parser.url.scheme_kind == NOT_SPECIAL else SPECIAL_QUERY_SET
        start = _copy_component(parser, src, start + 1, end, escaped, IS_HASH)
    parse_fragment(parser, src, start, end)


def parse_fragment(parser: Parser, src: Bytes, start: int, end: int) -> None:
    """Finish a URL whose query is written. `start` is at a `#` or the end."""
    parser.url.query_end = parser.out.size
    if start < end:
        append_byte(parser.out, HASH)
        _copy_component(parser, src, start + 1, end, FRAGMENT_SET, 0)


def is_drive_letter(src: Bytes, start: int, end: int) -> bool:
    """https://url.spec.whatwg.org/#windows-drive-letter"""
    return (
        end - start == 2
        and CLASSES[src[start]] & IS_LETTER != 0
        and (src[start + 1] == COLON or src[start + 1] == PIPE)
    )


def shorten_path(src: Bytes, start: int, end: int, is_file: bool) -> int:
    """Where a path ends without its last segment: https://url.spec.whatwg.org/#shorten-a-urls-path"""
    if is_file and is_drive_letter(src, start + 1, end):
        return end
    while end > start:
        end -= 1
        if src[end] == SLASH:
            break
    return end


def _count_dots(src: Bytes, start: int, end: int, escapes: bool) -> int:
    """1 for a `.` segment, 2 for `..`, and 0 for any other."""
    dots = 0
    while start < end and dots < 2:
        if src[start] == DOT:
            start += 1
        elif escapes and escape_at(src, start, end) == DOT:
            start += 3
        else:
            return 0
        dots += 1
    return dots if start == end else 0


def remove_dot_segments(out: Buffer, start: int, slash: int, escapes: bool, is_file: bool) -> int:
    """Resolve `.` and `..` in place, in a path that starts with a slash and ends the buffer.

    None stands before `slash`. With `escapes`, `%2e` counts as a dot. Returns how many `..` found
    nothing to remove.
    """
    data = out.data
    end = out.size
    size = slash
    unmatched = 0
    while slash < end:
        next_slash = slash + 1
        while next_slash < end and data[next_slash] != SLASH:
            next_slash += 1
        dots = _count_dots(data, slash + 1, next_slash, escapes)
        if dots == 2:
            unmatched += 1 if size == start else 0
            size = shorten_path(data, start, size, is_file)
        if not dots:
            if is_file and size == start and is_drive_letter(data, slash + 1, next_slash):
                data[slash + 2] = COLON
            if size < slash:
                move(data, size, slash, next_slash)
            size += next_slash - slash
        elif next_slash == end:
            data[size] = SLASH
            size += 1
        slash = next_slash
    out.size = size
    return unmatched
