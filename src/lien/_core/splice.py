"""Put a new section into a web URL, parsing that section alone, as the standard's setters do."""

from __future__ import annotations

import cython

if not cython.compiled:
    from lien._core.authority import parse_authority
    from lien._core.codes import (
        AUTHORITY_SECTION,
        FAILED,
        MAX_URL_SIZE,
        PATH_SECTION,
        QUERY_SECTION,
    )
    from lien._core.path import parse_fragment, parse_path, parse_query_and_fragment
    from lien._core.structs import Bytes, Parser, Record, Span, append, copy_record


def locate_section(url: Record, section: int) -> Span:
    if section == AUTHORITY_SECTION:
        return Span(url.authority_start, url.path_start)
    if section == PATH_SECTION:
        return Span(url.path_start, url.path_end)
    if section == QUERY_SECTION:
        return Span(url.path_end, url.query_end)
    return Span(url.query_end, url.size)


def splice(parser: Parser, old: Record, section: int, src: Bytes, size: int) -> bool:
    """Fill `parser.url`, and say whether it is valid.

    `old` has a special scheme other than `file`, under which no section changes how another reads.
    `src` holds no tab, no newline and no delimiter of a later section.
    """
    out = parser.out
    url = parser.url
    replaced = locate_section(old, section)
    copy_record(url, old)
    append(out, old.text, 0, replaced.start)
    if section == AUTHORITY_SECTION:
        if parse_authority(parser, src, 0, size) == FAILED:
            return False
        url.path_start = out.size
    elif section == PATH_SECTION:
        parse_path(parser, src, min(size, 1), size)
    elif section == QUERY_SECTION:
        parse_query_and_fragment(parser, src, 0, size)
    else:
        parse_fragment(parser, src, 0, size)
    if section < QUERY_SECTION:
        url.path_end = old.path_end + out.size - replaced.end
        url.query_end = old.query_end + out.size - replaced.end
    append(out, old.text, replaced.end, old.size)
    url.size = out.size
    return out.size <= MAX_URL_SIZE
