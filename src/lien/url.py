"""The value types. Their methods are thin: the work is done in the modules that they call.

`URL` and `URI` share this file with their base because Cython gives a class its fast constructor
only when the base is in the same module.
"""

from __future__ import annotations

import cython

from lien.errors import InvalidURL

if not cython.compiled:
    from lien._core.chars import QUERY_SET
    from lien._core.codes import (
        ABSENT,
        ALL_SECTIONS,
        AUTHORITY,
        DOMAIN,
        EFFECTIVE_PORT,
        EXTENSION,
        FAILED,
        FOLDER,
        FRAGMENT,
        HOST,
        IP,
        IS_SECURE,
        MAX_PORT,
        MAX_URL_SIZE,
        NAME,
        NO_HOST,
        ORIGIN,
        PARAM,
        PASSWORD,
        PATH,
        PATH_SECTION,
        PORT,
        PUBLIC_SUFFIX,
        QUERY,
        REGISTRABLE_DOMAIN,
        RFC_3986,
        RFC_3987,
        SCHEME,
        SUBDOMAIN,
        SUFFIX_TABLE,
        UNICODE_HOST,
        USERINFO,
        USERNAME,
        WHATWG,
    )
    from lien._core.fields import append_field, locate, locate_level, next_segment, number_field
    from lien._core.guess import guess_url
    from lien._core.native import ascii_str, is_ascii, same_bytes, utf8, utf8_size
    from lien._core.normal import append_normal_form
    from lien._core.query import pack_patterns
    from lien._core.splice import locate_section, splice
    from lien._core.structs import (
        Buffer,
        Parser,
        Record,
        close_buffer,
        copy_record,
        open_buffer,
        open_parser,
    )
    from lien._core.tables import shared_table
    from lien._core.uri_parser import parse_uri
    from lien._core.url_parser import parse_url
    from lien._edits import (
        append_segments,
        apply_changes,
        bits_of,
        built_text,
        remove_last_segment,
    )
    from lien._pairs import pairs_of, text_with_pairs, text_without_pairs
    from lien._parts import Parts, ascii_uri_text, parts_of, resolved_uri_text
    from lien._relative import short_references
    from lien._strings import (
        bytes_of,
        checked_scheme,
        decoded_text,
        error_of,
        holds_text,
        in_page_encoding,
        readable_size,
        repaired,
        require_str,
        slice_of,
        text_of,
    )
    from lien.params import Params, params_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from ipaddress import IPv4Address, IPv6Address
    from os import PathLike
    from pathlib import PurePath
    from typing import Any, Literal, Self, Unpack

    from lien._edits import Changes
    from lien._network import SocketAddress
    from lien._pairs import Pairs

__all__ = ["URI", "URL"]


# Most values are short-lived, so their memory is reused without the allocator.
@cython.freelist(8)  # type: ignore[no-untyped-call]
@cython.cclass
class Reference:
    """What `URL` and `URI` share: one immutable text, read and edited by component.

    A component that has a syntax of its own, such as `path`, is URL text without its delimiter. A
    leaf, such as `name`, is plain text. An absent part is None and an empty one is "".
    """

    __match_args__ = ("scheme", "host", "path")

    def _hold(self, text: str, record: Record) -> None:
        if not cython.compiled:
            self._record = Record()
        elif self._text is not None:
            raise TypeError(f"a {type(self).__name__} cannot be changed")
        self._text: str = text
        copy_record(self._record, record)
        self._record.text = utf8(text)

    def _like(self, text: str) -> Self:
        """Parse `text` by the same standard."""
        return _parsed(text, self._record.standard)  # type: ignore[return-value]

    def _with_parts(self, parts: Parts) -> Self:
        if parts.sections == ALL_SECTIONS:
            return self._like(parts.text())
        old = self._record
        parser = cython.declare(Parser)
        section = cython.declare(Buffer)
        open_parser(parser)
        open_buffer(section)
        try:
            parts.write(section)
            if not splice(parser, old, parts.sections, section.data, section.size):
                # The error has to quote the whole text.
                span = locate_section(old, parts.sections)
                text = self._text
                return self._like(text[: span.start] + text_of(section) + text[span.end :])
            url = URL.__new__(URL)
            url._hold(ascii_str(parser.out.data, 0, parser.out.size), parser.url)
            return url  # type: ignore[return-value]
        finally:
            close_buffer(section)
            close_buffer(parser.out)

    def _with_query(self, text: str) -> Self:
        """A value from valid text that differs from this one's in the query alone."""
        old = self._record
        size = utf8_size(text)
        if size > MAX_URL_SIZE:
            return self._like(text)
        value = URL.__new__(URL) if old.standard == WHATWG else URI.__new__(URI)
        value._hold(text, old)
        value._record.size = size
        value._record.query_end = size - (old.size - old.query_end)
        return value  # type: ignore[return-value]

    def _slice(self, field: int) -> str | None:
        return slice_of(self._record, locate(self._record, field))

    def _field(self, field: int) -> str | None:
        out = cython.declare(Buffer)
        open_buffer(out)
        try:
            if not append_field(out, self._record, field):
                return None
            is_text = field <= PARAM or field == UNICODE_HOST
            return text_of(out) if is_text else ascii_str(out.data, 0, out.size)
        finally:
            close_buffer(out)

    def _level(self, field: int) -> str | None:
        if self._record.host_kind != DOMAIN:
            return self._field(field)
        level = locate_level(self._record, field, shared_table(SUFFIX_TABLE), True)
        return (
            None if level.start == ABSENT else ascii_str(self._record.text, level.start, level.end)
        )

    def _port(self, field: int) -> int | None:
        port = number_field(self._record, field)
        if port > MAX_PORT:
            # RFC 3986 sets no limit.
            return int((parts_of(self._record, ALL_SECTIONS).port or "").lstrip("0"))
        return None if port == ABSENT else port

    @property
    def authority(self) -> str | None:
        """The user information, host and port."""
        return self._slice(AUTHORITY)

    @property
    def userinfo(self) -> str | None:
        """The user name and password, still encoded."""
        return self._slice(USERINFO)

    @property
    def username(self) -> str | None:
        """The user name, decoded."""
        return self._field(USERNAME)

    @property
    def password(self) -> str | None:
        """The password, decoded."""
        return self._field(PASSWORD)

    @property
    def host(self) -> str | None:
        """The host without the port. An IPv6 address keeps its brackets."""
        return self._slice(HOST)

    @property
    def unicode_host(self) -> str | None:
        """The host with its Punycode decoded."""
        return self._field(UNICODE_HOST)

    @property
    def ip(self) -> IPv4Address | IPv6Address | None:
        """The host, if it is an IP address."""
        address = self._field(IP)
        if address is None:
            return None
        from ipaddress import ip_address

        return ip_address(address)

    @property
    def subdomain(self) -> str | None:
        """The labels before the registrable domain: `www` in `www.example.co.uk`."""
        return self._level(SUBDOMAIN)

    @property
    def registrable_domain(self) -> str | None:
        """The public suffix with one more label: `example.co.uk`."""
        return self._level(REGISTRABLE_DOMAIN)

    @property
    def public_suffix(self) -> str | None:
        """The part of the host under which anyone can register a name: `co.uk`."""
        return self._level(PUBLIC_SUFFIX)

    @property
    def port(self) -> int | None:
        """The port that the text holds."""
        return self._port(PORT)

    @property
    def effective_port(self) -> int | None:
        """The port, or else the scheme's default."""
        return self._port(EFFECTIVE_PORT)

    @property
    def is_secure(self) -> bool:
        """Whether the scheme is known to encrypt its transport."""
        return number_field(self._record, IS_SECURE) != 0

    @property
    def origin(self) -> str | None:
        """The scheme, host and port of a web URL. None stands for an opaque origin."""
        return self._field(ORIGIN)

    @property
    def path(self) -> str:
        """The path, still encoded."""
        return self._slice(PATH)  # type: ignore[return-value]

    @property
    def folder(self) -> str | None:
        """The path up to and with its last slash, still encoded."""
        return self._slice(FOLDER)

    @property
    def segments(self) -> tuple[str, ...]:
        """The segments of the path, decoded. A trailing slash leaves an empty one."""
        segments = []
        segment = next_segment(self._record, ABSENT)
        while segment.start != ABSENT:
            segments.append(decoded_text(self._record.text, segment, False))
            segment = next_segment(self._record, segment.end)
        return tuple(segments)

    @property
    def name(self) -> str | None:
        """The last segment, decoded."""
        return self._field(NAME)

    @property
    def extension(self) -> str | None:
        """The end of the name from its last dot, decoded: `.pdf`."""
        return self._field(EXTENSION)

    @property
    def query(self) -> str | None:
        """The query, still encoded."""
        return self._slice(QUERY)

    @property
    def params(self) -> Params:
        """The name-value pairs of the query."""
        query = self._slice(QUERY) or ""
        return params_of(query if is_ascii(query) else repaired(query, QUERY_SET, None), None)

    @property
    def fragment(self) -> str | None:
        """The fragment, still encoded."""
        return self._slice(FRAGMENT)

    def join(self, reference: str | Reference) -> Self:
        """Resolve a reference, such as a link, against this one.

        >>> URL("https://example.com/a/b").join("../c")
        URL('https://example.com/c')
        """
        return _joined(self, reference)  # type: ignore[return-value]

    def relative_to(self, base: str | Reference, *, root: bool = False) -> str:
        """The reference that leads here from `base`. With `root`, its path starts at the root.

        >>> URL("https://example.com/a/c").relative_to("https://example.com/a/b/")
        '../c'
        """
        return _reference_between(self._like(_text_from(base)), self, root)

    def replace(self, **changes: Unpack[Changes]) -> Self:
        """A copy with other parts. None removes one.

        URL text: scheme, authority, userinfo, host, path, folder, query, fragment.
        Plain values: username, password, port, segments, name, extension, params.

        >>> URL("http://example.com/a.doc?v=1").replace(scheme="https", extension=".pdf")
        URL('https://example.com/a.pdf?v=1')
        """
        bits = bits_of(changes)
        parts = parts_of(self._record, bits & ALL_SECTIONS)
        apply_changes(parts, changes, bits)
        return self._with_parts(parts)

    def child(self, *segments: object) -> Self:
        """A copy with one more path segment for each argument, whatever it holds.

        >>> URL("https://example.com/api?v=2").child("users", "a/b")
        URL('https://example.com/api/users/a%2Fb?v=2')
        """
        parts = parts_of(self._record, PATH_SECTION)
        append_segments(parts, segments)
        return self._with_parts(parts)

    def __truediv__(self, path: str) -> Self:
        if not isinstance(path, str):
            return NotImplemented
        parts = parts_of(self._record, PATH_SECTION)
        append_segments(parts, path.lstrip("/").split("/"))
        return self._with_parts(parts)

    @property
    def parent(self) -> Self:
        """A copy whose path is the enclosing folder."""
        parts = parts_of(self._record, PATH_SECTION)
        remove_last_segment(parts)
        return self._with_parts(parts)

    def _with_pairs(
        self, source: Pairs | None, named: Pairs, encoding: str | None, plus: bool, replacing: bool
    ) -> Self:
        is_empty = source is None and not named
        if type(plus) is not bool or (is_empty and (encoding is not None or plus)):
            raise TypeError("encoding and plus are options: pass such parameters in a mapping")
        pairs = pairs_of(named, encoding)
        if source is not None:
            pairs = pairs_of(source, encoding) + pairs
        return self._with_query(text_with_pairs(self._record, pairs, replacing, plus))

    def with_params(
        self,
        params: Pairs | None = None,
        /,
        *,
        encoding: str | None = None,
        plus: bool = False,
        **named: object,
    ) -> Self:
        """A copy with these parameters set, each in the place of its namesakes.

        A list repeats a name and None removes it. With `plus`, a space is written `+`.

        >>> URL("https://example.com/?page=1&q=a+b").with_params(page=2, tag=["x", "y z"])
        URL('https://example.com/?page=2&q=a+b&tag=x&tag=y%20z')
        """
        return self._with_pairs(params, named, encoding, plus, True)

    def add_params(
        self,
        params: Pairs | None = None,
        /,
        *,
        encoding: str | None = None,
        plus: bool = False,
        **named: object,
    ) -> Self:
        """As `with_params`, but the parameters go at the end and their namesakes stay."""
        return self._with_pairs(params, named, encoding, plus, False)

    def without_params(self, *names: str, encoding: str | None = None) -> Self:
        """A copy without the parameters of these names, in which `*` stands for any text.

        >>> URL("https://example.com/?id=1&utm_source=x").without_params("utm_*")
        URL('https://example.com/?id=1')
        """
        patterns = pack_patterns([bytes_of(name, encoding) for name in names])
        return self._with_query(text_without_pairs(self._record, patterns))

    def _normal_form(self, cleaning: bool, keep_fragment: bool) -> Self:
        out = cython.declare(Buffer)
        open_buffer(out)
        try:
            append_normal_form(out, self._record, cleaning, keep_fragment)
            return self if holds_text(out, self._text) else self._like(text_of(out))
        finally:
            close_buffer(out)

    def normalize(self) -> Self:
        """The normal form of RFC 3986, section 6, which has the same meaning.

        >>> URL("https://example.com/%7eall/why%3f").normalize()
        URL('https://example.com/~all/why%3F')
        """
        return self._normal_form(False, True)

    def clean(
        self,
        *,
        keep_fragment: bool = False,
        drop_params: Iterable[str] = (),
        drop_www: bool = False,
        drop_index: bool = False,
        drop_trailing_slash: bool = False,
        sort_params: bool = False,
        https: bool = False,
    ) -> Self:
        """A form for finding duplicates: normalised, without fragment, tracking or trailing dot.

        The options merge more, at the risk of merging pages that differ.

        >>> URL("http://www.example.com./?id=1&fbclid=z#top").clean(drop_www=True, https=True)
        URL('https://example.com/?id=1')
        """
        cleaned = self._normal_form(True, keep_fragment)
        if drop_params or drop_www or drop_index or drop_trailing_slash or sort_params or https:
            from lien._merging import merge_more

            return merge_more(
                cleaned, drop_params, drop_www, drop_index, drop_trailing_slash, sort_params, https
            )
        return cleaned

    def display(self) -> str:
        """The text for people: decoded, but for what would change its meaning or mislead."""
        from lien._display import display

        return display(self if is_ascii(self._text) else URI(ascii_uri_text(self._record)))

    def redacted(self) -> str:
        """The text for logs, with passwords, keys and tokens masked."""
        from lien._secrets import redact

        return redact(self._text)

    def same_origin(self, other: str | Reference) -> bool:
        """Whether scheme, host and port are the same. An opaque origin is like no other."""
        origin = self._field(ORIGIN)
        return origin is not None and origin == _as_reference(other)._field(ORIGIN)

    def same_site(self, other: str | Reference) -> bool:
        """Whether scheme and registrable domain are the same, as browsers judge for cookies."""
        site = _site_of(self)
        return site is not None and site == _site_of(_as_reference(other))

    def addresses(self) -> list[SocketAddress]:
        """The host's socket addresses, from the system resolver: lien's only look-up."""
        from lien._network import addresses

        return addresses(self)

    def __str__(self) -> str:
        return self._text

    def __format__(self, specification: str) -> str:
        return format(self._text, specification)

    def __hash__(self) -> int:
        return hash(self._text)

    def __eq__(self, other: object) -> bool:
        return self._text == _text_from(other) if type(other) is type(self) else NotImplemented

    def __lt__(self, other: Self) -> bool:
        return self._text < _text_from(other) if type(other) is type(self) else NotImplemented

    def __le__(self, other: Self) -> bool:
        return self._text <= _text_from(other) if type(other) is type(self) else NotImplemented

    def __gt__(self, other: Self) -> bool:
        return self._text > _text_from(other) if type(other) is type(self) else NotImplemented

    def __ge__(self, other: Self) -> bool:
        return self._text >= _text_from(other) if type(other) is type(self) else NotImplemented

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> Any:
        from lien._pydantic import core_schema_of

        return core_schema_of(cls, "uri" if cls is URL else "uri-reference")


class URL(Reference):
    """URL(text, base=None, *, encoding=None)\n--\n
    An absolute URL, read as a browser reads it (the WHATWG URL Standard) and kept canonical.

    `text` may be relative to `base`. `encoding` is that of a legacy page, for the query.

    >>> URL("HTTP://Bücher.example:80/a/../b c")
    URL('http://xn--bcher-kva.example/b%20c')
    """

    def __init__(
        self,
        text: str | Reference,
        base: str | Reference | None = None,
        *,
        encoding: str | None = None,
    ) -> None:
        if type(text) is str and base is None and encoding is None:
            _parse_url(self, text, None, None, True)
        else:
            _read_url(self, text, base, encoding, True)

    @staticmethod
    def parse(
        text: str | Reference, base: str | Reference | None = None, *, encoding: str | None = None
    ) -> URL | None:
        """As `URL(...)`, but None where that raises InvalidURL."""
        url = URL.__new__(URL)
        return url if _read_url(url, text, base, encoding, False) else None

    @staticmethod
    def guess(text: str, *, scheme: str | None = None) -> URL:
        """Read what a person types in an address bar. A host without a scheme gets `scheme`.

        >>> URL.guess("www.example.com"), URL.guess("localhost:9000")
        (URL('https://www.example.com/'), URL('http://localhost:9000/'))
        """
        url = URL.__new__(URL)
        _parse_url(
            url, _text_from(text), None, "" if scheme is None else checked_scheme(scheme), True
        )
        return url

    @staticmethod
    def build(**parts: Unpack[Changes]) -> URL:
        """A URL from the parts that `replace` takes.

        >>> URL.build(scheme="https", host="example.com", params={"q": "a&b"})
        URL('https://example.com/?q=a%26b')
        """
        return URL(built_text(WHATWG, parts))

    @staticmethod
    def from_path(path: str | bytes | PathLike[str] | PathLike[bytes]) -> URL:
        """The `file:` URL of a path (RFC 8089)."""
        from lien._file_paths import url_text_of

        return URL(url_text_of(path))

    def to_path(self, flavor: Literal["posix", "windows"] | None = None) -> PurePath:
        """The path that a `file:` URL names: a `Path` here, or a pure path of either flavor."""
        from lien._file_paths import path_of

        return path_of(self, flavor)

    @property
    def scheme(self) -> str:
        """The scheme, in lower case."""
        return self._slice(SCHEME)  # type: ignore[return-value]

    def __repr__(self) -> str:
        return f"URL({self.redacted()!r})"

    def __reduce__(self) -> tuple[type[URL], tuple[str]]:
        return URL, (self._text,)


class URI(Reference):
    """URI(text, iri=False)\n--\n
    A reference of RFC 3986, absolute or relative, checked and kept exactly as written.

    With `iri`, it may hold characters outside ASCII (RFC 3987). Made from a `URL`, it encodes what
    browsers allow and the RFC does not.

    >>> URI("../a?b").path
    '../a'
    """

    def __init__(self, text: str | Reference, iri: bool = False) -> None:
        _read_uri(self, text, iri, True)

    @staticmethod
    def parse(text: str | Reference, iri: bool = False) -> URI | None:
        """As `URI(...)`, but None where that raises InvalidURL."""
        uri = URI.__new__(URI)
        return uri if _read_uri(uri, text, iri, False) else None

    @staticmethod
    def build(**parts: Unpack[Changes]) -> URI:
        """A reference from the parts that `replace` takes."""
        return URI(built_text(RFC_3986, parts))

    @property
    def scheme(self) -> str | None:
        """The scheme, as written."""
        return self._slice(SCHEME)

    @property
    def kind(self) -> Literal["absolute", "network-path", "absolute-path", "relative-path"]:
        """Which of the four kinds of reference this is (RFC 3986, section 4.2)."""
        if self._record.scheme_end:
            return "absolute"
        if self._record.host_kind != NO_HOST:
            return "network-path"
        return "absolute-path" if self._text.startswith("/") else "relative-path"

    def to_ascii(self) -> URI:
        """The plain URI that an IRI stands for (RFC 3987, section 3.1)."""
        return URI(ascii_uri_text(self._record))

    def __repr__(self) -> str:
        return (
            f"URI({self.redacted()!r}{', iri=True' if self._record.standard == RFC_3987 else ''})"
        )

    def __reduce__(self) -> tuple[type[URI], tuple[str, bool]]:
        return URI, (self._text, self._record.standard == RFC_3987)


def _text_from(value: object) -> str:
    if type(value) is str:
        return value
    if isinstance(value, Reference):
        reference = value  # typed in url.pxd, which opens its C attributes
        return require_str(reference._text, "a URL")
    return require_str(value, "a URL")


def _parsed(text: str, standard: int) -> Reference:
    if standard == WHATWG:
        url = URL.__new__(URL)
        _parse_url(url, text, None, None, True)
        return url
    uri = URI.__new__(URI)
    _read_uri(uri, text, standard == RFC_3987, True)
    return uri


def _joined(base: Reference, reference: str | Reference) -> Reference:
    standard = base._record.standard
    if standard == WHATWG:
        url = URL.__new__(URL)
        _parse_url(url, _text_from(reference), base, None, True)
        return url
    other = reference if isinstance(reference, URI) else URI(reference, standard == RFC_3987)
    resolved = resolved_uri_text(base._record, other._record)
    return _parsed(resolved, max(standard, other._record.standard))


def _reference_between(base: Reference, target: Reference, root: bool) -> str:
    references = short_references(base._record, target._record, root)
    references.append(target._text)
    for reference in references:
        try:
            if _joined(base, reference) == target:
                return reference
        except InvalidURL:
            continue
    reason = "No reference resolves from this base to this target."
    raise InvalidURL("no-reference", reason, None, "Make both absolute, and normalize them.")


def _as_reference(value: str | Reference) -> Reference:
    return value if isinstance(value, Reference) else URL(value)


def _site_of(reference: Reference) -> tuple[str, str | None] | None:
    """https://html.spec.whatwg.org/multipage/browsers.html#obtain-a-site"""
    origin = reference._field(ORIGIN)
    if origin is None:
        return None
    url = URL(origin)
    return url.scheme, url.registrable_domain or url.host


def _read_url(url: URL, text: object, base: object, encoding: str | None, raising: bool) -> bool:
    source = _text_from(text)
    base_url = None
    if type(base) is URL:
        base_url = base
    elif base is not None:
        base_url = URL.__new__(URL)
        try:
            if not _parse_url(base_url, _text_from(base), None, None, raising):
                return False
        except InvalidURL as error:
            from lien._diagnosis import in_base

            raise in_base(error) from None
    if encoding is not None:
        # The scheme decides whether the encoding applies, and faults are placed in the real input.
        draft = URL.__new__(URL)
        if not _parse_url(draft, source, base_url, None, raising):
            return False
        source = in_page_encoding(source, draft._record, encoding)
    return _parse_url(url, source, base_url, None, raising)


def _parse_url(
    url: URL, text: str, base: Reference | None, guess: str | None, raising: bool
) -> bool:
    """Fill `url`. For address-bar input, `guess` is the scheme to add, or "" for the likeliest."""
    parser = cython.declare(Parser)
    open_parser(parser)
    if base is not None:
        parser.base = base._record
        parser.has_base = base._text is not None
    try:
        size = len(text) if is_ascii(text) else readable_size(parser, text)
        if size == FAILED:
            parsed = False
        elif guess is None:
            parsed = parse_url(parser, utf8(text), 0, size)
        else:
            parsed = guess_url(parser, utf8(text), 0, size, utf8(guess), len(guess))
        if parsed:
            out = parser.out
            is_unchanged = out.size == size and same_bytes(out.data, 0, utf8(text), 0, size)
            url._hold(text if is_unchanged else ascii_str(out.data, 0, out.size), parser.url)
        elif raising:
            raise error_of(parser, text)
        return parsed
    finally:
        close_buffer(parser.out)


def _read_uri(uri: URI, text: object, iri: bool, raising: bool) -> bool:
    if type(text) is URL:
        url = text
        source = ascii_uri_text(url._record)
    else:
        source = _text_from(text)
        iri = iri or (type(text) is URI and not is_ascii(source))
    parser = cython.declare(Parser)
    open_parser(parser)
    size = readable_size(parser, source)
    if size != FAILED and parse_uri(parser, utf8(source), size, RFC_3987 if iri else RFC_3986):
        uri._hold(source, parser.url)
        return True
    if raising:
        raise error_of(parser, source)
    return False
