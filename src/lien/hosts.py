"""Host names on their own: international spellings, and domain levels.

Each function reads its host as a browser does, so any spelling of a host gives the same answer,
in lower-case ASCII. A host that is not valid raises InvalidURL.
"""

from __future__ import annotations

import cython

if not cython.compiled:
    from lien._core.authority import parse_lone_host
    from lien._core.codes import (
        ABSENT,
        FAILED,
        HOST,
        MAX_URL_SIZE,
        PUBLIC_SUFFIX,
        REGISTRABLE_DOMAIN,
        SUBDOMAIN,
        SUFFIX_TABLE,
        UNICODE_HOST,
        URL_TOO_LONG,
    )
    from lien._core.faults import fail
    from lien._core.fields import append_field, locate_level
    from lien._core.native import ascii_str, utf8
    from lien._core.structs import Buffer, Parser, close_buffer, open_buffer, open_parser
    from lien._core.tables import shared_table
    from lien._strings import error_of, readable_size, require_str, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from os import PathLike

__all__ = [
    "SuffixList",
    "public_suffix",
    "registrable_domain",
    "subdomain",
    "to_ascii",
    "to_unicode",
]


class SuffixList:
    """A file in the format of the Public Suffix List, to use in place of the installed one."""

    def __init__(self, path: str | PathLike[str]) -> None:
        from lien._core.suffix_list import pack_list

        self._table = pack_list(path)


def _field(host: str, field: int, private: bool, suffixes: SuffixList | None) -> str | None:
    text = require_str(host, "a host")
    if not text:  # as in `file:///`
        return None
    parser = cython.declare(Parser)
    out = cython.declare(Buffer)
    open_parser(parser)
    open_buffer(out)
    try:
        size = readable_size(parser, text)
        if size > MAX_URL_SIZE:
            size = fail(parser, URL_TOO_LONG, MAX_URL_SIZE)
        if size == FAILED or not parse_lone_host(parser, utf8(text), 0, size):
            raise error_of(parser, text)
        if field == HOST or field == UNICODE_HOST:
            append_field(out, parser.url, field)
            return text_of(out)
        if suffixes is None:
            level = locate_level(parser.url, field, shared_table(SUFFIX_TABLE), private)
        elif not isinstance(suffixes, SuffixList):
            raise TypeError(f"suffixes must be a SuffixList, not {type(suffixes).__name__}")
        else:
            table = suffixes._table
            level = locate_level(parser.url, field, table, private)
        return None if level.start == ABSENT else ascii_str(parser.out.data, level.start, level.end)
    finally:
        close_buffer(out)
        close_buffer(parser.out)


def to_ascii(host: str) -> str:
    """The host as it stands in a URL: UTS #46 and Punycode for a domain.

    >>> to_ascii("Bücher.example")
    'xn--bcher-kva.example'
    """
    return _field(host, HOST, False, None) or ""


def to_unicode(host: str) -> str:
    """The host with its Punycode decoded. One whose Punycode is not valid stays in ASCII.

    >>> to_unicode("xn--bcher-kva.example")
    'bücher.example'
    """
    return _field(host, UNICODE_HOST, False, None) or ""


def public_suffix(
    host: str, *, private: bool = True, suffixes: SuffixList | None = None
) -> str | None:
    """The part under which anyone can register a name. An IP address has none.

    `private=False` leaves out the list's private section, with suffixes such as `github.io`.

    >>> public_suffix("www.example.co.uk")
    'co.uk'
    """
    return _field(host, PUBLIC_SUFFIX, private, suffixes)


def registrable_domain(
    host: str, *, private: bool = True, suffixes: SuffixList | None = None
) -> str | None:
    """The public suffix with one more label, if the host has one.

    >>> registrable_domain("www.example.co.uk")
    'example.co.uk'
    """
    return _field(host, REGISTRABLE_DOMAIN, private, suffixes)


def subdomain(host: str, *, private: bool = True, suffixes: SuffixList | None = None) -> str | None:
    """The labels before the registrable domain, if there are any.

    >>> subdomain("www.shop.example.co.uk")
    'www.shop'
    """
    return _field(host, SUBDOMAIN, private, suffixes)
