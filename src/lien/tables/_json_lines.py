"""Read JSON Lines. Each line is kept as it was typed, and so is each number."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any

import pyarrow as pa

from lien.tables._model import BATCH_CELLS, TEXT, Batches, Rows, listed

MAX_KEYS = 1000
Types = dict[str, pa.DataType]


class _Number(str):
    __slots__ = ()


class _RepeatedKey(Exception):
    pass


def _checked_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        raise _RepeatedKey
    return members


def read_json_lines(blocks: Iterator[str], types: Types | None, needs_cells: bool) -> Batches:
    """Without `types`, the columns are the keys of the first rows, and hold text.

    `needs_cells` says that the lines will not be written, so every value must have a cell.
    """
    for first_line, lines, objects in _parsed(blocks, needs_cells):
        keys = set().union(*objects)
        if types is None:
            first_keys = dict.fromkeys(key for members in objects for key in members)
            types = dict.fromkeys(list(first_keys)[:MAX_KEYS], TEXT)
        if needs_cells and (late := keys - types.keys()):
            raise ValueError(
                f"the key {listed([min(late)])} first appears after line {first_line}, once the "
                "columns were set. Read from a file rather than a pipe, or write JSON Lines."
            )
        step = BATCH_CELLS // max(len(types), 1)
        for start in range(0, len(lines), step):
            part = objects[start : start + step]
            cells = pa.table({key: _column(part, key, kind) for key, kind in types.items()})
            yield Rows(cells, pa.array(lines[start : start + step], TEXT), keys)
    if types is None:
        raise ValueError("the file is empty")


def survey(blocks: Iterator[str], typed: bool) -> Types | None:
    """Every key of the file with, if `typed`, the narrowest type that holds its values exactly."""
    found: dict[str, set[pa.DataType]] = {}
    for _, _, objects in _parsed(blocks, False):
        for key in dict.fromkeys(key for members in objects for key in members):
            kinds = found.setdefault(key, set())
            if len(found) > MAX_KEYS:
                raise ValueError(f"the rows have more than {MAX_KEYS} keys; write JSON Lines")
            if typed and TEXT not in kinds:
                values = (members.get(key) for members in objects)
                kinds.update(_type_of(value) for value in values if value is not None)
    return {key: _common_type(kinds) for key, kinds in found.items()} or None


def _type_of(value: object) -> pa.DataType:
    """`int32` stands for an integer that a double can hold too."""
    if not isinstance(value, _Number):
        return pa.bool_() if isinstance(value, bool) else TEXT
    if len(value) > 40:
        return TEXT
    if value.lstrip("-").isdecimal():
        size = abs(int(value))
        return pa.int32() if size <= 2**53 else pa.int64() if size < 2**63 else TEXT
    try:
        return pa.float64() if Decimal(value) == Decimal(repr(float(value))) else TEXT
    except ArithmeticError:
        return TEXT


def _common_type(kinds: set[pa.DataType]) -> pa.DataType:
    holds = {pa.bool_(): set(), pa.int64(): {pa.int32()}, pa.float64(): {pa.int32()}}
    return next((kind for kind, more in holds.items() if kinds and kinds <= {kind, *more}), TEXT)


def _parsed(
    blocks: Iterable[str], refuse_repeats: bool
) -> Iterator[tuple[int, list[str], list[dict[str, Any]]]]:
    """For each block with rows: the number of lines before it, its lines and their objects."""
    decode = json.JSONDecoder(
        parse_int=_Number,
        parse_float=_Number,
        parse_constant=_Number,
        object_pairs_hook=_checked_object if refuse_repeats else None,
    ).decode
    before = 0
    for block in blocks:
        lines, objects = [], []
        texts = block.split("\n" if "\n" in block else "\r")
        for number, text in enumerate(texts, before + 1):
            if not (line := text.strip()):
                continue
            try:
                members = decode(line)
            except json.JSONDecodeError as error:
                raise _not_an_object(number, f"{error.msg} at column {error.colno}") from None
            except RecursionError:
                raise _not_an_object(number, "it is nested too deeply") from None
            except _RepeatedKey:
                raise ValueError(f"line {number} repeats a key; write JSON Lines") from None
            if not isinstance(members, dict):
                raise _not_an_object(number, "JSON Lines has one on each line")
            lines.append(line)
            objects.append(members)
        if lines:
            yield before, lines, objects
        before += len(texts) - 1


def _not_an_object(line: int, reason: str) -> ValueError:
    return ValueError(f"line {line} is not a JSON object: {reason}")


def _column(objects: list[dict[str, Any]], key: str, kind: pa.DataType) -> pa.Array:
    values = (members.get(key) for members in objects)
    texts = [cell if cell is None or isinstance(cell, str) else _spelled(cell) for cell in values]
    try:
        return pa.array(texts, TEXT).cast(kind)
    except UnicodeError:
        # JSON can spell half of a surrogate pair, which UTF-8 cannot: it stays an escape.
        return pa.array([text and text.encode(errors="backslashreplace") for text in texts], TEXT)


def _spelled(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_spelled, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_spelled(k)}: {_spelled(v)}' for k, v in value.items())}}}"
    return value if isinstance(value, _Number) else json.dumps(value, ensure_ascii=False)
