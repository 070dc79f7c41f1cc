"""Write Python values as the name-value pairs of a query, alone or into a URL."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

import cython

if not cython.compiled:
    from lien._core.chars import AMPERSAND, EQUALS, FORM_SET, NOT_UNRESERVED, QUESTION
    from lien._core.escapes import append_decoded, append_encoded
    from lien._core.native import ascii_str, find, to_bytes, utf8_str
    from lien._core.query import append_without_params, find_name_end
    from lien._core.structs import (
        Buffer,
        Bytes,
        Record,
        Span,
        append,
        append_byte,
        close_buffer,
        open_buffer,
    )
    from lien._strings import bytes_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeAlias

    from lien.params import Params

    Pairs: TypeAlias = Mapping[Any, object] | Iterable[tuple[Any, object]] | Params


def plain_bytes(value: object, encoding: str | None) -> bytes:
    """One value, such as text, a number, a date or a UUID, as the bytes to encode."""
    if isinstance(value, (str, bytes)):
        return bytes_of(value, encoding)
    if isinstance(value, (bytearray, memoryview)):
        return bytes(value)
    if isinstance(value, bool):
        return b"true" if value else b"false"
    if type(value) is not int and type(value) is not float:
        if hasattr(value, "_value_"):  # an Enum's member
            return plain_bytes(value._value_, encoding)
        if hasattr(value, "dtype") and value.dtype == "bool" and not getattr(value, "ndim", 0):
            return plain_bytes(bool(value), encoding)  # NumPy's own boolean
        has_text = isinstance(value, (int, float)) or type(value).__str__ is not object.__str__
        if not has_text or hasattr(value, "__len__"):
            raise TypeError(f"a {type(value).__name__} cannot be written in a URL")
    return bytes_of(str(value), encoding)


def _values_of(value: object, encoding: str | None) -> list[bytes]:
    if value is None:
        return []
    if isinstance(value, (str, bytes, int, float, bytearray, memoryview, Mapping)):
        return [plain_bytes(value, encoding)]
    # An IP network can be iterated, but has a text form of its own. An array's is only for show.
    is_list = type(value).__str__ is object.__str__ or hasattr(value, "__len__")
    if is_list and isinstance(value, Iterable):
        return [plain_bytes(item, encoding) for item in value if item is not None]
    return [plain_bytes(value, encoding)]


def pairs_of(source: Pairs | None, encoding: str | None) -> list[tuple[bytes, list[bytes]]]:
    """Each name of a mapping or of a list of pairs, with the values to repeat it for."""
    if source is None:
        return []
    if type(source) is dict:
        return [(plain_bytes(k, encoding), _values_of(v, encoding)) for k, v in source.items()]
    if isinstance(source, (str, bytes)) or not isinstance(source, Iterable):
        raise TypeError(f"parameters must be a mapping or pairs, not {type(source).__name__}")
    if hasattr(source, "_byte_pairs"):  # Params, whose bytes may be in any encoding
        return [(name, [value]) for name, value in source._byte_pairs()]
    if hasattr(source, "multi_items"):  # httpx and Starlette, whose `items` omits repeats
        return pairs_of(source.multi_items(), encoding)
    pairs = []
    for pair in source.items() if isinstance(source, Mapping) else source:
        if isinstance(pair, (str, bytes)):
            raise TypeError("parameters must be a mapping or pairs, not a list of text")
        name, value = pair
        pairs.append((plain_bytes(name, encoding), _values_of(value, encoding)))
    return pairs


def _append_pairs(
    out: Buffer, first: int, name: Bytes, spelling: Span, values: list[bytes], escaped: int
) -> None:
    """Write a name once for each value, into a query that starts at `first`."""
    for value in values:
        append_byte(out, QUESTION if out.size == first else AMPERSAND)
        append(out, name, spelling.start, spelling.end)
        append_byte(out, EQUALS)
        append_encoded(out, value, 0, len(value), escaped, escaped == FORM_SET)


def _append_new_pairs(
    out: Buffer, first: int, pairs: list[tuple[bytes, list[bytes]]], escaped: int
) -> None:
    spelling = cython.declare(Buffer)
    open_buffer(spelling)
    try:
        for name, values in pairs:
            spelling.size = 0
            append_encoded(spelling, name, 0, len(name), escaped, escaped == FORM_SET)
            _append_pairs(out, first, spelling.data, Span(0, spelling.size), values, escaped)
    finally:
        close_buffer(spelling)


def query_of(pairs: list[tuple[bytes, list[bytes]]], plus: bool) -> str:
    out = cython.declare(Buffer)
    open_buffer(out)
    try:
        _append_new_pairs(out, 0, pairs, FORM_SET if plus else NOT_UNRESERVED)
        return ascii_str(out.data, min(1, out.size), out.size)
    finally:
        close_buffer(out)


def text_with_pairs(
    url: Record, pairs: list[tuple[bytes, list[bytes]]], replacing: bool, plus: bool
) -> str:
    """The URL with these pairs added. When `replacing`, they take the place of their namesakes."""
    escaped = FORM_SET if plus else NOT_UNRESERVED
    out = cython.declare(Buffer)
    open_buffer(out)
    try:
        append(out, url.text, 0, url.path_end)
        if url.query_end - url.path_end <= 1:
            _append_new_pairs(out, url.path_end, pairs, escaped)
            if out.size == url.path_end:
                append(out, url.text, url.path_end, url.query_end)
        elif replacing:
            _append_replaced_query(out, url, pairs, escaped)
        else:
            append(out, url.text, url.path_end, url.query_end)
            _append_new_pairs(out, url.path_end, pairs, escaped)
        append(out, url.text, url.query_end, url.size)
        return utf8_str(out.data, 0, out.size)
    finally:
        close_buffer(out)


def _append_replaced_query(
    out: Buffer, url: Record, pairs: list[tuple[bytes, list[bytes]]], escaped: int
) -> None:
    unwritten: dict[bytes, list[bytes]] = {}
    # One bit for each size of name spares most pairs the look-up.
    sizes = 0
    for name, values in pairs:
        merged = unwritten.setdefault(name, values)
        if merged is not values:
            merged.extend(values)
        sizes |= 1 << len(name) % 31

    src = url.text
    start = url.path_end + 1
    while start <= url.query_end:
        pair = Span(start, find(src, AMPERSAND, start, url.query_end))
        start = pair.end + 1
        spelling = Span(pair.start, find_name_end(src, pair))
        written = out.size
        append_decoded(out, src, spelling.start, spelling.end, True)
        new_values = None
        if sizes >> (out.size - written) % 31 & 1 and pair.start < pair.end:
            new_values = unwritten.get(to_bytes(out.data, written, out.size))
        out.size = written
        if new_values is None:
            append_byte(out, QUESTION if out.size == url.path_end else AMPERSAND)
            append(out, src, pair.start, pair.end)
        else:
            # Emptied once written, so that later namesakes are dropped.
            _append_pairs(out, url.path_end, src, spelling, new_values, escaped)
            del new_values[:]
    _append_new_pairs(out, url.path_end, [item for item in unwritten.items() if item[1]], escaped)


def text_without_pairs(url: Record, patterns: bytes) -> str:
    out = cython.declare(Buffer)
    open_buffer(out)
    try:
        append_without_params(out, url, patterns)
        return utf8_str(out.data, 0, out.size)
    finally:
        close_buffer(out)
