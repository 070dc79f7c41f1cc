"""A reference as separate components, and the guards that let them be joined safely."""

from __future__ import annotations

import cython

from lien.errors import InvalidURL

if not cython.compiled:
    from lien._core.chars import (
        AT,
        COLON,
        HASH,
        NOT_URI_HOST,
        NOT_URI_PATH,
        NOT_URI_QUERY,
        NOT_URI_USERINFO,
        QUESTION,
        SLASH,
    )
    from lien._core.codes import (
        ABSENT,
        ALL_SECTIONS,
        AUTHORITY_SECTION,
        FILE,
        FRAGMENT,
        FRAGMENT_SECTION,
        HOST,
        NO_HOST,
        NOT_SPECIAL,
        PATH,
        PATH_SECTION,
        QUERY,
        QUERY_SECTION,
        SCHEME,
        USERINFO,
        WHATWG,
    )
    from lien._core.fields import locate
    from lien._core.native import append_word, utf8, utf8_size, utf8_str
    from lien._core.normal import resolve_uri_path
    from lien._core.structs import (
        Buffer,
        Record,
        Span,
        append,
        append_byte,
        close_buffer,
        open_buffer,
    )
    from lien._core.text import find_last
    from lien._core.url_parser import has_opaque_path, special_scheme_kind
    from lien._strings import repaired, slice_of, text_of


@cython.freelist(2)  # type: ignore[no-untyped-call]
@cython.cclass
class Parts:
    """Components as URL text, without their delimiters. None is an absent one.

    Only the components in `sections` are held, which is one section or all.
    """

    def __init__(self, standard: int) -> None:
        self.standard = standard
        self.sections = ALL_SECTIONS
        self.scheme: str | None = None
        self.scheme_kind = NOT_SPECIAL
        self.userinfo: str | None = None
        self.host: str | None = None
        self.port: str | None = None
        self.path = ""
        self.query: str | None = None
        self.fragment: str | None = None
        self.is_opaque = False

    def has_host(self) -> bool:
        return self.host is not None or self.sections == PATH_SECTION

    def write(self, out: Buffer) -> None:
        """Join the components so that each is read back as itself (RFC 3986, section 5.3)."""
        if self.standard == WHATWG and self.sections & AUTHORITY_SECTION:
            self._meet_url_rules()
        if self.sections == ALL_SECTIONS:
            if self.host is None:
                self._guard_bare_path()
            elif self.is_opaque:
                raise InvalidURL("opaque-path", "A URL such as mailto: or urn: cannot have a host.")
            _append_between(out, 0, self.scheme, COLON)
            if self.host is not None:
                append_word(out, b"//")
        _append_between(out, 0, self.userinfo, AT)
        _append_between(out, 0, self.host, 0)
        _append_between(out, COLON, self.port, 0)
        if self.path:
            needs_slash = self.has_host() and self.path[0] != "/"
            _append_between(out, SLASH if needs_slash else 0, self.path, 0)
        _append_between(out, QUESTION, self.query, 0)
        _append_between(out, HASH, self.fragment, 0)

    def text(self) -> str:
        out = cython.declare(Buffer)
        open_buffer(out)
        try:
            self.write(out)
            return text_of(out)
        finally:
            close_buffer(out)

    def _meet_url_rules(self) -> None:
        if self.scheme is None and self.sections == ALL_SECTIONS:
            raise InvalidURL("missing-scheme-non-relative-URL", "A URL needs a scheme.")
        kind = self.scheme_kind
        if kind == FILE:
            self.host = self.host or ""
            if self.userinfo or self.port is not None:
                raise InvalidURL("host-invalid-code-point", "A file URL has no user and no port.")
        elif kind != NOT_SPECIAL and not self.host:
            # The parser would take the path for the host.
            raise InvalidURL("host-missing", "The URL has no host.")
        elif self.host is None and not self.is_opaque and not self.path.startswith("/"):
            self.path = "/" + self.path

    def _guard_bare_path(self) -> None:
        if self.userinfo is not None or self.port is not None:
            raise InvalidURL("host-missing", "A user or a port needs a host.")
        if self.path.startswith("//"):
            if self.standard != WHATWG:
                raise InvalidURL("path-invalid", "Without a host, a path cannot start with //.")
            self.path = "/." + self.path
        elif self.scheme is None:
            first, slash, rest = self.path.partition("/")
            self.path = first.replace(":", "%3A") + slash + rest


def _append_between(out: Buffer, before: int, text: str | None, after: int) -> None:
    if text is not None:
        if before:
            append_byte(out, before)
        append(out, utf8(text), 0, utf8_size(text))
        if after:
            append_byte(out, after)


def parts_of(url: Record, sections: int) -> Parts:
    """The components of at least these sections. Only one of a web URL can be edited alone."""
    is_web = url.standard == WHATWG and url.scheme_kind != NOT_SPECIAL and url.scheme_kind != FILE
    if not is_web or not sections or sections & (sections - 1):
        sections = ALL_SECTIONS
    parts = Parts.__new__(Parts)
    if not cython.compiled:
        Parts.__init__(parts, url.standard)
    # Compiled, the components start as None.
    parts.standard = url.standard
    parts.sections = sections
    parts.scheme_kind = url.scheme_kind
    parts.path = ""
    if sections == ALL_SECTIONS:
        parts.scheme = slice_of(url, locate(url, SCHEME))
        parts.scheme_kind = special_scheme_kind(url.text, 0, url.scheme_end)
        parts.is_opaque = has_opaque_path(url)
    if sections & AUTHORITY_SECTION and url.host_kind != NO_HOST:
        if url.authority_start < url.host_start:
            parts.userinfo = slice_of(url, locate(url, USERINFO))
        parts.host = slice_of(url, locate(url, HOST))
        if url.host_end < url.path_start:
            parts.port = slice_of(url, Span(url.host_end + 1, url.path_start))
    if sections & PATH_SECTION:
        parts.path = slice_of(url, locate(url, PATH)) or ""
    if sections & QUERY_SECTION:
        parts.query = slice_of(url, locate(url, QUERY))
    if sections & FRAGMENT_SECTION:
        parts.fragment = slice_of(url, locate(url, FRAGMENT))
    return parts


def ascii_uri_text(url: Record) -> str:
    """A URL or an IRI, with whatever RFC 3986 does not allow percent-encoded."""
    parts = parts_of(url, ALL_SECTIONS)
    if parts.userinfo:
        parts.userinfo = repaired(parts.userinfo, NOT_URI_USERINFO, None)
    if parts.host and parts.host[0] != "[":
        parts.host = ascii_uri_host(parts.host)
    parts.path = repaired(parts.path, NOT_URI_PATH, None)
    if parts.query:
        parts.query = repaired(parts.query, NOT_URI_QUERY, None)
    if parts.fragment:
        parts.fragment = repaired(parts.fragment, NOT_URI_QUERY, None)
    return parts.text()


def ascii_uri_host(host: str) -> str:
    """Punycode where the name is a valid domain (RFC 3987, section 3.1), and escapes otherwise."""
    if not host.isascii():
        from lien.hosts import to_ascii

        try:
            return repaired(to_ascii(host), NOT_URI_HOST, None)
        except InvalidURL:
            pass
    return repaired(host, NOT_URI_HOST, None)


def resolved_uri_text(base: Record, reference: Record) -> str:
    """RFC 3986, section 5.2.2. A base that is itself relative gives a relative result."""
    out = cython.declare(Buffer)
    open_buffer(out)
    try:
        is_local = not reference.scheme_end and reference.host_kind == NO_HOST
        if is_local and reference.path_end == 0:
            append(out, base.text, 0, base.path_end if reference.query_end else base.query_end)
        elif is_local:
            append(out, base.text, 0, base.path_start)
            if reference.text[0] != SLASH:
                _append_folder(out, base)
            append(out, reference.text, 0, reference.path_end)
            has_host = base.host_kind != NO_HOST
            resolve_uri_path(out, base.path_start, has_host, base.path_start == 0)
        else:
            if base.scheme_end and not reference.scheme_end:
                append(out, base.text, 0, base.scheme_end + 1)
            path_start = out.size + reference.path_start
            append(out, reference.text, 0, reference.path_end)
            resolve_uri_path(out, path_start, reference.host_kind != NO_HOST, False)
        append(out, reference.text, reference.path_end, reference.size)
        return utf8_str(out.data, 0, out.size)
    finally:
        close_buffer(out)


def _append_folder(out: Buffer, base: Record) -> None:
    """The base's share of a merged path: RFC 3986, section 5.2.3."""
    slash = find_last(base.text, SLASH, base.path_start, base.path_end)
    if slash != ABSENT:
        append(out, base.text, base.path_start, slash + 1)
    elif base.host_kind != NO_HOST:
        append_byte(out, SLASH)
