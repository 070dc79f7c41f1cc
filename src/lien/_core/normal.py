"""Normal forms: RFC 3986, section 6, and the looser one that finds duplicates."""

from __future__ import annotations

import cython

if not cython.compiled:
    from lien._core.chars import COLON, DOT, SLASH, ZERO
    from lien._core.codes import FILE, NO_HOST, NOT_SPECIAL, TRACKING_TABLE, WHATWG
    from lien._core.escapes import append_normalized
    from lien._core.native import append_word, find, move, word_size
    from lien._core.path import remove_dot_segments
    from lien._core.query import append_query_without
    from lien._core.structs import Buffer, Record, append, append_byte, reserve
    from lien._core.tables import default_port, shared_table
    from lien._core.text import append_lower_case, read_port


def append_normal_form(out: Buffer, url: Record, cleaning: bool, keep_fragment: bool) -> None:
    """Write the normalised text. `cleaning` drops tracking and a host's trailing dot too."""
    src = url.text
    append_lower_case(out, src, 0, url.authority_start)
    if url.host_kind != NO_HOST:
        append_normalized(out, src, url.authority_start, url.host_start, False)
        _append_host(out, url, cleaning)
        _append_port(out, url)
    _append_path(out, url)
    if not cleaning:
        append_normalized(out, src, url.path_end, url.query_end, False)
    elif url.path_end < url.query_end:
        append_query_without(out, url, shared_table(TRACKING_TABLE), True)
    if keep_fragment:
        append_normalized(out, src, url.query_end, url.size, False)


def _append_host(out: Buffer, url: Record, cleaning: bool) -> None:
    first = out.size
    append_normalized(out, url.text, url.host_start, url.host_end, True)
    # One dot marks the DNS root. Several make another name, as does `localhost.` in a file URL.
    if (
        cleaning
        and out.size - first > 1
        and out.data[out.size - 1] == DOT
        and out.data[out.size - 2] != DOT
        and url.scheme_kind != FILE
    ):
        out.size -= 1


def _append_port(out: Buffer, url: Record) -> None:
    start = url.host_end + 1
    while start + 1 < url.path_start and url.text[start] == ZERO:
        start += 1
    if start < url.path_start and (
        read_port(url.text, start, url.path_start) != default_port(url.text, url.scheme_end)
    ):
        append_byte(out, COLON)
        append(out, url.text, start, url.path_start)


def _append_path(out: Buffer, url: Record) -> None:
    first = out.size
    is_relative = url.host_kind == NO_HOST and not url.scheme_end
    is_rooted = url.path_start < url.path_end and url.text[url.path_start] == SLASH
    if url.standard == WHATWG:
        # Its dot segments are gone already, and a `/.` before it is a guard that must stay.
        start = url.host_end if url.host_kind == NO_HOST else url.path_start
        append_normalized(out, url.text, start, url.path_end, False)
        if url.scheme_kind == FILE:
            # Decoding `%43|` makes a drive letter.
            remove_dot_segments(out, first, first, False, True)
    elif url.path_start == url.path_end:
        if url.host_kind != NO_HOST and url.scheme_kind != NOT_SPECIAL:
            append_byte(out, SLASH)
    else:
        append_normalized(out, url.text, url.path_start, url.path_end, False)
        resolve_uri_path(out, first, url.host_kind != NO_HOST, is_relative and not is_rooted)


def resolve_uri_path(out: Buffer, start: int, has_host: bool, keeps_parents: bool) -> None:
    """Remove the dot segments of an RFC 3986 path that ends the buffer (section 5.2.4).

    `keeps_parents` is for a relative-path reference, whose leading `..` still mean something.
    """
    if out.size > start and out.data[start] == SLASH:
        remove_dot_segments(out, start, start, False, False)
        if not has_host and out.size - start > 1 and out.data[start + 1] == SLASH:
            _repeat_before(out, start, b"/.", 1)
    elif out.size > start:
        _repeat_before(out, start, b"/", 1)
        parents = remove_dot_segments(out, start, start, False, False)
        move(out.data, start, start + 1, out.size)
        out.size -= 1
        segment_end = find(out.data, SLASH, start, out.size)
        has_colon = find(out.data, COLON, start, segment_end) < segment_end
        if keeps_parents and parents:
            _repeat_before(out, start, b"../", parents)
        elif start == segment_end < out.size or (
            keeps_parents and (has_colon or start == out.size)
        ):
            # Bare, it would read as a rooted path, a scheme or the same document.
            _repeat_before(out, start, b"./", 1)


def _repeat_before(out: Buffer, start: int, word: bytes, count: int) -> None:
    end = out.size
    added = count * word_size(word)
    reserve(out, added)
    move(out.data, start + added, start, end)
    out.size = start
    for _ in range(count):
        append_word(out, word)
    out.size = end + added
