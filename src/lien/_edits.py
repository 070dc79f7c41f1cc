"""Change components. Each value is encoded or refused, so that it cannot leave its component."""

from __future__ import annotations

import cython

from lien.errors import InvalidURL

if not cython.compiled:
    from lien._core.chars import (
        C0_CONTROL_SET,
        FORBIDDEN_HOST,
        FRAGMENT_SET,
        NOT_UNRESERVED,
        NOT_URI_PATH,
        NOT_URI_QUERY,
        NOT_URI_SEGMENT,
        NOT_URI_USERINFO,
        PATH_SET,
        QUERY_SET,
        USERINFO_SET,
    )
    from lien._core.codes import (
        ABSENT,
        ALL_SECTIONS,
        AUTHORITY_SECTION,
        FRAGMENT_SECTION,
        MAX_PORT,
        NOT_SPECIAL,
        PATH_SECTION,
        QUERY_SECTION,
        RFC_3986,
        WHATWG,
    )
    from lien._core.fields import find_extension
    from lien._core.native import is_ascii, utf8, utf8_size, utf8_str
    from lien._core.structs import Span
    from lien._core.text import find_class, has_control, is_digits, read_port
    from lien._core.url_parser import special_scheme_kind
    from lien._pairs import plain_bytes
    from lien._parts import Parts, ascii_uri_host
    from lien._strings import (
        bytes_of,
        checked_scheme,
        decoded_bytes,
        encoded,
        repaired,
        require_str,
    )

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping
    from ipaddress import IPv4Address, IPv6Address
    from typing import Any, TypedDict

    from lien._pairs import Pairs

    class Changes(TypedDict, total=False):
        scheme: str | None
        authority: str | None
        userinfo: str | None
        username: str | None
        password: str | None
        host: str | IPv4Address | IPv6Address | None
        port: int | None
        path: str | None
        segments: Iterable[object] | None
        folder: str | None
        name: str | bytes | None
        extension: str | None
        query: str | None
        params: Pairs | None
        fragment: str | None


# The section of each field. A whole comes before its pieces, which is the order of the changes.
EDITABLE = {
    # A new scheme may change how any section reads.
    "scheme": ALL_SECTIONS,
    **dict.fromkeys(["authority", "userinfo", "username", "password"], AUTHORITY_SECTION),
    **dict.fromkeys(["host", "port"], AUTHORITY_SECTION),
    **dict.fromkeys(["path", "segments", "folder", "name", "extension"], PATH_SECTION),
    **dict.fromkeys(["query", "params"], QUERY_SECTION),
    "fragment": FRAGMENT_SECTION,
}
_FIELDS = tuple(EDITABLE)
_FIRST_FIELD_BIT = ALL_SECTIONS + 1
_BITS = {field: _FIRST_FIELD_BIT << rank | EDITABLE[field] for rank, field in enumerate(_FIELDS)}


def bits_of(changes: Mapping[str, Any]) -> int:
    """The sections that the changes touch and, above those, a bit for each field."""
    bits = 0
    for field in changes:
        bit = _BITS.get(field, 0)
        if not bit:
            raise TypeError(f"{field!r} cannot be set: choose from {', '.join(EDITABLE)}")
        bits |= bit
    if len(changes) > 1:
        if "segments" in changes and "path" in changes:
            raise TypeError("give either path or segments, not both")
        if "params" in changes and "query" in changes:
            raise TypeError("give either query or params, not both")
    return bits


def apply_changes(parts: Parts, changes: Mapping[str, Any], bits: int) -> None:
    bits //= _FIRST_FIELD_BIT
    rank = 0
    while bits:
        if bits & 1:
            _apply(parts, _FIELDS[rank], changes[_FIELDS[rank]])
        bits >>= 1
        rank += 1


def _apply(parts: Parts, field: str, value: Any) -> None:
    if field == "host":
        parts.host = None if value is None else _host(parts, value)
    elif field == "path":
        _set_path(parts, value, field)
    elif field == "scheme":
        _set_scheme(parts, value)
    elif field == "fragment":
        parts.fragment = _component(parts, value, field, FRAGMENT_SET, NOT_URI_QUERY)
    elif field == "query":
        parts.query = _component(parts, value, field, QUERY_SET, NOT_URI_QUERY)
    elif field == "params":
        from lien.params import Params

        parts.query = None if value is None else str(Params(value)) or None
        parts.query = _component(parts, parts.query, field, QUERY_SET, NOT_URI_QUERY)
    elif field == "port":
        parts.port = None if value is None else _port(value)
    elif field == "authority":
        _set_authority(parts, value)
    elif field in ("userinfo", "username", "password"):
        _set_credentials(parts, field, value)
    else:
        _set_piece_of_path(parts, field, value)


def _url_text(parts: Parts, value: object, field: str) -> str:
    text = require_str(value, field)
    # A browser drops tabs and newlines from URL text wherever they stand.
    if parts.standard != WHATWG or (is_ascii(text) and not has_control(utf8(text), 0, len(text))):
        return text
    return text.replace("\t", "").replace("\n", "").replace("\r", "")


def _component(parts: Parts, value: object, field: str, in_url: int, in_uri: int) -> str | None:
    if value is None:
        return None
    text = _url_text(parts, value, field)
    return repaired(text, in_url if parts.standard == WHATWG else in_uri, None)


def _set_scheme(parts: Parts, value: object) -> None:
    if value is None:
        parts.scheme = None
        parts.scheme_kind = NOT_SPECIAL
        parts.is_opaque = False
        return
    scheme = _url_text(parts, value, "scheme")
    parts.scheme = scheme = checked_scheme(scheme[:-1] if scheme.endswith(":") else scheme)
    parts.scheme_kind = special_scheme_kind(utf8(scheme), 0, len(scheme))
    if parts.scheme_kind != NOT_SPECIAL and "\\" in parts.path:
        # Under the new scheme it would turn into a slash.
        parts.path = parts.path.replace("\\", "%5C")


def _host(parts: Parts, value: object) -> str:
    # An address from `ipaddress` has this attribute.
    is_address = not isinstance(value, str) and hasattr(value, "packed")
    host = _url_text(parts, str(value) if is_address else value, "host")
    if is_ascii(host) and find_class(utf8(host), NOT_UNRESERVED, 0, len(host)) == len(host):
        return host
    if host.count(":") > 1 and host[0] != "[":
        host = f"[{host}]"
    is_literal = len(host) > 1 and host[0] == "[" and host[-1] == "]"
    name = bytes_of(host[1:-1].replace(":", "") if is_literal else host, None)
    if find_class(name, FORBIDDEN_HOST, 0, len(name)) < len(name):
        reason = "The host has a character that no host may have."
        hint = "Give the port, the path and the user separately."
        raise InvalidURL("host-invalid-code-point", reason, None, hint)
    if parts.standard == WHATWG and has_control(name, 0, len(name)):
        # At the end of the text, the parser would trim it.
        return repaired(host, C0_CONTROL_SET, None)
    return ascii_uri_host(host) if parts.standard == RFC_3986 and not is_literal else host


def _port(value: object) -> str:
    if isinstance(value, str):
        digits = bytes_of(value, None)
        if not is_digits(digits, 0, len(digits)):
            raise InvalidURL("port-invalid", "The port is not a number.")
        value = read_port(digits, 0, len(digits))
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"port must be an int, not {type(value).__name__}")
    port = value.__index__()
    if not 0 <= port <= MAX_PORT:
        raise InvalidURL("port-out-of-range", "A port is a number from 0 to 65535.")
    return str(port)


def _set_authority(parts: Parts, value: object) -> None:
    parts.userinfo = parts.host = parts.port = None
    if value is not None:
        userinfo, at_sign, host = _url_text(parts, value, "authority").rpartition("@")
        _set_credentials(parts, "userinfo", userinfo if at_sign else None)
        if host.rfind(":") > host.rfind("]"):
            host, _, port = host.rpartition(":")
            parts.port = _port(port) if port else None
        parts.host = _host(parts, host)


def _set_credentials(parts: Parts, field: str, value: object) -> None:
    if field == "userinfo":
        parts.userinfo = _component(parts, value, field, NOT_URI_USERINFO, NOT_URI_USERINFO)
        return
    leaf = ""
    if value is not None:
        leaf = encoded(bytes_of(require_str(value, field), None), USERINFO_SET, False)
    username, colon, password = (parts.userinfo or "").partition(":")
    if field == "username":
        userinfo = leaf + colon + password
    else:
        userinfo = username if value is None else f"{username}:{leaf}"
    # A URL has no empty user information, so clearing it must work where there is no host.
    is_empty = userinfo in ("", ":") if parts.standard == WHATWG else not userinfo and value is None
    parts.userinfo = None if is_empty else userinfo


def _require_hierarchy(parts: Parts) -> None:
    if parts.is_opaque:
        reason = "A URL such as mailto: or urn: has no path to edit."
        raise InvalidURL("opaque-path", reason, None, "Build a new one.")


def _set_path(parts: Parts, value: object, field: str) -> None:
    path = _component(parts, value, field, PATH_SET, NOT_URI_PATH) or ""
    if parts.standard == WHATWG:
        _require_hierarchy(parts)
        if path and path[0] == "\\" and parts.scheme_kind != NOT_SPECIAL:
            path = "/" + path[1:]
    parts.is_opaque = False
    parts.path = path


def _set_piece_of_path(parts: Parts, field: str, value: Any) -> None:
    _require_hierarchy(parts)
    name_start = parts.path.rfind("/") + 1
    folder, name = parts.path[:name_start], parts.path[name_start:]
    if field == "name":
        parts.path = folder if value is None else folder + _segment(value)
    elif field == "extension":
        parts.path = folder + _with_extension(name, value)
    elif field == "folder":
        _set_path(parts, value, field)
        parts.path += name if not parts.path or parts.path[-1] == "/" else "/" + name
    elif isinstance(value, (str, bytes)):
        raise TypeError("segments must be a list or a tuple, not text")
    else:
        is_rooted = parts.has_host() or not parts.path or parts.path[0] == "/"
        segments = [_segment(segment) for segment in (() if value is None else value)]
        parts.path = ("/" if is_rooted and segments else "") + "/".join(segments)


def _segment(value: object) -> str:
    plain = plain_bytes(value, None)
    _refuse_dots(plain)
    return encoded(plain, NOT_URI_SEGMENT, False)


def _refuse_dots(segment: bytes) -> None:
    # No spelling keeps these in a path: `%2E%2E` climbs as `..` does.
    if segment == b"." or segment == b"..":
        reason = "'.' and '..' cannot be path segments."
        raise InvalidURL("dot-segment", reason, None, "To resolve a reference, use join.")


def _with_extension(name: str, value: object) -> str:
    extension = "" if value is None else require_str(value, "extension")
    if not name or extension == ".":
        raise InvalidURL("path-invalid", "An extension needs a name before it and text of its own.")
    old = find_extension(utf8(name), 0, utf8_size(name))
    name = name if old.start == ABSENT else utf8_str(utf8(name), 0, old.start)
    if extension:
        name += encoded(bytes_of("." + extension.removeprefix("."), None), NOT_URI_SEGMENT, False)
    _refuse_dots(decoded_bytes(utf8(name), Span(0, utf8_size(name)), False))
    return name


def append_segments(parts: Parts, segments: Iterable[object]) -> None:
    _require_hierarchy(parts)
    added = [_segment(segment) for segment in segments]
    if added:
        needs_slash = parts.path[-1] != "/" if parts.path else parts.has_host()
        parts.path += ("/" if needs_slash else "") + "/".join(added)


def remove_last_segment(parts: Parts) -> None:
    _require_hierarchy(parts)
    if parts.path != "/":
        folder, slash, last = parts.path.removesuffix("/").rpartition("/")
        # Only a URI holds these, and removing one would not lead upwards.
        _refuse_dots(bytes_of(last, None))
        parts.path = folder + slash


def built_text(standard: int, changes: Mapping[str, Any]) -> str:
    parts = Parts(standard)
    apply_changes(parts, changes, bits_of(changes))
    # `mailto` and `a@example.org` make a URL whose path is not rooted.
    parts.is_opaque = (
        parts.host is None and parts.scheme_kind == NOT_SPECIAL and not parts.path.startswith("/")
    )
    return parts.text()
