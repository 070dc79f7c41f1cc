"""Columns of any type as text: plain, quoted for CSV, or as JSON."""

from __future__ import annotations

import base64
import functools
import json
from collections.abc import Callable
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from lien._core.lines import escape_controls
from lien.tables._model import TEXT

# What a spreadsheet runs (https://owasp.org/www-community/attacks/CSV_Injection), but for numbers.
_FORMULA = r"^[\t\r\n]|^\s*[=+\-@＝＋－＠]"
_STARTS = pa.array([*" \t\r\n\f=+-@＝＋－＠"], TEXT)
_NUMBER = r"^-\d+(\.\d+)?$"
_CONTROL = r"[\x00-\x1f\x7f-\x9f\x{2028}-\x{202e}\x{2066}-\x{2069}]"
_dump = json.JSONEncoder(ensure_ascii=False).encode


def joined(*pieces: Any, separator: str = "") -> Any:
    """Row by row, from columns and fixed texts."""
    texts = (
        pa.scalar(text, TEXT) if isinstance(text, str) else text for text in (*pieces, separator)
    )
    return pc.binary_join_element_wise(*texts)


def plain_texts(column: Any) -> pa.Array:
    """Lists and structs are spelled in JSON, and bytes in Base64. A null stays one."""
    column = _one_array(column)
    kind = column.type
    if pa.types.is_nested(kind) or isinstance(kind, pa.BaseExtensionType) or "binary" in str(kind):
        spell = _json_text if pa.types.is_nested(kind) else _leaf_text
        return pa.array([None if v is None else spell(v) for v in column.to_pylist()], TEXT)
    return column.cast(TEXT)


def json_texts(column: Any) -> pa.Array:
    column = _one_array(column)
    kind = column.type
    texts = plain_texts(column)
    if pa.types.is_floating(kind):
        # JSON has no number for these.
        texts = _edited(texts, "nan|inf", _dump)
    elif not any(test(kind) for test in _UNQUOTED):
        texts = _edited(texts, rf'["\\]|{_CONTROL}', lambda text: _dump(text)[1:-1])
        texts = joined('"', texts, '"')
    return texts.fill_null("null")


_UNQUOTED = (pa.types.is_integer, pa.types.is_decimal, pa.types.is_boolean, pa.types.is_nested)


def csv_texts(column: Any, special: str, is_derived: bool, for_terminal: bool) -> pa.Array:
    """A cell is quoted if it holds a line break or a character of `special`."""
    texts = plain_texts(column).fill_null("")
    if is_derived and pc.any(pc.is_in(pc.utf8_slice_codeunits(texts, 0, 1), _STARTS)).as_py():
        is_formula = pc.and_not(
            pc.match_substring_regex(texts, _FORMULA), pc.match_substring_regex(texts, _NUMBER)
        )
        texts = pc.if_else(is_formula, joined("'", texts), texts)
    if for_terminal:
        texts = _edited(texts, _CONTROL, escape_controls)
    # A spreadsheet may split at another delimiter, and so start a cell in the middle of ours.
    special = "\r\n" + ('",;\t' if is_derived else special)
    # One scan of the whole column spares most columns a search in each row.
    data = text_bytes(texts).to_pybytes()
    found = [pc.match_substring(texts, mark) for mark in special if mark.encode() in data]
    if not found:
        return texts
    needs_quotes = functools.reduce(pc.or_, found)
    quoted = joined('"', pc.replace_substring(texts.filter(needs_quotes), '"', '""'), '"')
    return pc.replace_with_mask(texts, needs_quotes, quoted)


def text_bytes(texts: pa.Array) -> pa.Buffer:
    """All the rows, end to end."""
    if not len(texts):
        return pa.py_buffer(b"")
    _, offsets, data = texts.buffers()
    places = memoryview(offsets).cast("b")[: 8 * (texts.offset + len(texts) + 1)].cast("q")
    return (data or pa.py_buffer(b""))[places[texts.offset] : places[-1]]


def _one_array(column: Any) -> pa.Array:
    if isinstance(column, pa.ChunkedArray):
        column = column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()
    return column.dictionary_decode() if pa.types.is_dictionary(column.type) else column


def _edited(texts: pa.Array, pattern: str, edit: Callable[[str], str]) -> pa.Array:
    """Only the few rows that match go through Python."""
    matches = pc.match_substring_regex(texts, pattern).fill_null(False)
    edits = [edit(text) for text in texts.filter(matches).to_pylist()]
    return pc.replace_with_mask(texts, matches, pa.array(edits, TEXT)) if edits else texts


def _json_text(value: Any) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_json_text, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_dump(k)}: {_json_text(v)}' for k, v in value.items())}}}"
    is_native = value is None or isinstance(value, str | int)
    return _dump(
        value
        if is_native or (isinstance(value, float) and value - value == 0)
        else _leaf_text(value)
    )


def _leaf_text(value: object) -> str:
    return base64.b64encode(value).decode() if isinstance(value, bytes) else str(value)
