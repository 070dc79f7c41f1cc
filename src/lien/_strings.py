"""The bridge between Python's strings and the kernels' bytes."""

from __future__ import annotations

import cython

from lien.errors import InvalidURL

if not cython.compiled:
    from lien._core.chars import CLASSES, IS_LETTER, IS_PERCENT, NOT_SCHEME, SPECIAL_QUERY_SET
    from lien._core.codes import (
        ABSENT,
        INVALID_UNICODE,
        MAX_URL_SIZE,
        NOT_SPECIAL,
        RFC_3987,
        URL_TOO_LONG,
        WS,
        WSS,
    )
    from lien._core.escapes import (
        append_decoded,
        append_decoded_text,
        append_encoded,
        append_repaired,
    )
    from lien._core.faults import fail
    from lien._core.native import (
        ascii_str,
        is_ascii,
        same_bytes,
        to_bytes,
        utf8,
        utf8_size,
        utf8_str,
    )
    from lien._core.structs import Buffer, Bytes, Parser, Record, Span, close_buffer, open_buffer
    from lien._core.text import all_ascii, find_class


def require_str(value: object, what: str) -> str:
    """`value` as an exact `str`."""
    if type(value) is str:
        return value
    if not isinstance(value, str):
        raise TypeError(f"{what} must be a str, not {type(value).__name__}")
    return str.__str__(value)


def readable_size(parser: Parser, text: str) -> int:
    """The size of `text` in UTF-8, or FAILED if it has no such form or is far too long."""
    if is_ascii(text):
        return len(text)
    if len(text) > MAX_URL_SIZE:
        return fail(parser, URL_TOO_LONG, MAX_URL_SIZE)
    try:
        return utf8_size(text)
    except UnicodeEncodeError as error:
        return fail(parser, INVALID_UNICODE, utf8_size(text[: error.start]))


def error_of(parser: Parser, text: str) -> Exception:
    from lien._diagnosis import diagnose

    return diagnose(text, parser.fault, parser.position)


def slice_of(url: Record, span: Span) -> str | None:
    if span.start == ABSENT:
        return None
    if url.standard == RFC_3987:
        return utf8_str(url.text, span.start, span.end)
    return ascii_str(url.text, span.start, span.end)


def bytes_of(value: str | bytes, encoding: str | None) -> bytes:
    """Text in an encoding, UTF-8 by default. Bytes stay as they are."""
    if isinstance(value, bytes):
        return bytes(value)
    text = require_str(value, "text")
    try:
        return text.encode() if encoding is None else text.encode(encoding)
    except UnicodeEncodeError as error:
        position = error.start
    from lien._charsets import unencodable

    raise unencodable(text, position)


def encoded(data: bytes, escaped: int, plus: bool) -> str:
    """Plain bytes as URL text. `escaped` must hold every byte outside ASCII."""
    out = cython.declare(Buffer)
    open_buffer(out)
    try:
        append_encoded(out, data, 0, len(data), escaped | IS_PERCENT, plus)
        return ascii_str(out.data, 0, out.size)
    finally:
        close_buffer(out)


def repaired(text: str | bytes, escaped: int, encoding: str | None) -> str:
    """URL text with the bytes in `escaped` encoded, and its own escapes as they were."""
    if type(text) is str and encoding is None and is_ascii(text):
        size = len(text)
        if find_class(utf8(text), escaped, 0, size) == size:
            return text
        return _repaired(utf8(text), size, escaped)
    data = bytes_of(text, encoding)
    return _repaired(data, len(data), escaped)


def _repaired(src: Bytes, size: int, escaped: int) -> str:
    out = cython.declare(Buffer)
    open_buffer(out)
    try:
        append_repaired(out, src, 0, size, escaped)
        return ascii_str(out.data, 0, out.size)
    finally:
        close_buffer(out)


def decoded_bytes(src: Bytes, span: Span, plus: bool) -> bytes:
    out = cython.declare(Buffer)
    open_buffer(out)
    try:
        append_decoded(out, src, span.start, span.end, plus)
        return to_bytes(out.data, 0, out.size)
    finally:
        close_buffer(out)


def decoded_text(src: Bytes, span: Span, form: bool) -> str:
    out = cython.declare(Buffer)
    open_buffer(out)
    try:
        append_decoded_text(out, src, span.start, span.end, form)
        return utf8_str(out.data, 0, out.size)
    finally:
        close_buffer(out)


def text_of(out: Buffer) -> str:
    if all_ascii(out.data, 0, out.size):
        return ascii_str(out.data, 0, out.size)
    return utf8_str(out.data, 0, out.size)


def holds_text(out: Buffer, text: str) -> bool:
    return out.size == utf8_size(text) and same_bytes(out.data, 0, utf8(text), 0, out.size)


def checked_scheme(value: object) -> str:
    scheme = require_str(value, "scheme")
    size = len(scheme)
    if size and is_ascii(scheme):
        name = utf8(scheme)
        if CLASSES[name[0]] & IS_LETTER and find_class(name, NOT_SCHEME, 0, size) == size:
            return scheme
    raise InvalidURL("scheme-invalid", "A scheme is a letter, then letters, digits, +, - or dots.")


def in_page_encoding(text: str, url: Record, encoding: str) -> str:
    """The text of `url` as it was typed, with its query in the encoding of a legacy page."""
    from lien._charsets import page_codec, with_legacy_query

    codec = page_codec(require_str(encoding, "encoding"))
    kind = url.scheme_kind
    # https://url.spec.whatwg.org/#query-state
    if codec is None or kind == NOT_SPECIAL or kind == WS or kind == WSS:
        return text
    return with_legacy_query(text, codec, _escape_query)


def _escape_query(data: bytes) -> str:
    return repaired(data, SPECIAL_QUERY_SET, None)
