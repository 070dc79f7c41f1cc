"""Percent-encode plain text for a part of a URL, and decode it.

The parts are `component` (the default: safe anywhere), `form`, `userinfo`, `path`, `segment`,
`query`, `fragment` and `strict`, which keeps only the unreserved characters of RFC 3986.
"""

from __future__ import annotations

import cython

if not cython.compiled:
    from lien._core.chars import (
        C0_CONTROL_SET,
        COMPONENT_SET,
        FORM_SET,
        FRAGMENT_SET,
        IS_BACKSLASH,
        IS_PERCENT,
        IS_SLASH,
        NOT_UNRESERVED,
        PATH_SET,
        SPECIAL_QUERY_SET,
        USERINFO_SET,
    )
    from lien._core.escapes import append_decoded
    from lien._core.native import utf8, utf8_size, utf8_str
    from lien._core.structs import Buffer, Span, close_buffer, open_buffer
    from lien._strings import bytes_of, decoded_bytes, encoded, repaired, require_str

__all__ = ["PARTS", "decode", "decode_bytes", "encode"]

# The URL Standard's sets, plus what would not read back: a percent sign, a backslash in a path.
_ESCAPED = {
    "component": COMPONENT_SET,
    "form": FORM_SET,
    "userinfo": USERINFO_SET | IS_PERCENT,
    "path": PATH_SET | IS_PERCENT | IS_BACKSLASH,
    "segment": PATH_SET | IS_PERCENT | IS_BACKSLASH | IS_SLASH,
    "query": SPECIAL_QUERY_SET | IS_PERCENT,
    "fragment": FRAGMENT_SET | IS_PERCENT,
    "strict": NOT_UNRESERVED,
}
PARTS = tuple(_ESCAPED)


def _escaped_in(part: str) -> int:
    escaped = _ESCAPED.get(part)
    if escaped is None:
        raise ValueError(f"unknown part {part!r}: choose from {', '.join(PARTS)}")
    return escaped


def encode(text: str | bytes, part: str = "component", *, encoding: str | None = None) -> str:
    """Encode plain text, or bytes, for a part of a URL. `encoding` is UTF-8 by default.

    >>> encode("50% à/b"), encode("a b", "form"), encode("ü", encoding="latin-1")
    ('50%25%20%C3%A0%2Fb', 'a+b', '%FC')
    """
    escaped = _escaped_in(part)
    return encoded(bytes_of(text, encoding), escaped, escaped == FORM_SET)


def decode_bytes(text: str | bytes, part: str = "component") -> bytes:
    """Decode escapes to bytes. A stray `%` stays, and so does `+` outside a `form`.

    >>> decode_bytes("men%FC+1")
    b'men\\xfc+1'
    """
    data = bytes_of(text, None)
    return decoded_bytes(data, Span(0, len(data)), _escaped_in(part) == FORM_SET)


def decode(
    text: str | bytes,
    part: str = "component",
    *,
    encoding: str | None = None,
    errors: str = "strict",
) -> str:
    """Decode escapes to text. `encoding` is UTF-8 by default.

    Bytes that are not valid in it raise InvalidURL, unless `errors` names another of Python's
    error handlers, such as `replace`.

    >>> decode("%C3%89diteur+1"), decode("a+b", "form"), decode("%FC", encoding="latin-1")
    ('Éditeur+1', 'a b', 'ü')
    """
    plus = _escaped_in(part) == FORM_SET
    source = repaired(text, C0_CONTROL_SET, None) if isinstance(text, bytes) else text
    source = require_str(source, "text")
    if encoding is None:
        plain = _decode_utf8(source, plus)
        if plain is not None:
            return plain
    return _decode_in(source, part, encoding or "utf-8", errors)


def _decode_utf8(text: str, plus: bool) -> str | None:
    out = cython.declare(Buffer)
    open_buffer(out)
    try:
        size = utf8_size(text)
        append_decoded(out, utf8(text), 0, size, plus)
        if out.size == size and not plus:
            return text
        return utf8_str(out.data, 0, out.size)
    except UnicodeError:
        return None
    finally:
        close_buffer(out)


def _decode_in(text: str, part: str, encoding: str, errors: str) -> str:
    from lien._charsets import decode_runs

    return decode_runs(text, lambda run: decode_bytes(run, part), encoding, errors)
