"""Cut Arrow columns into batches, run the kernel on them in threads, and wrap its buffers."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from numbers import Real
from typing import Any

from lien._core import codes
from lien._core.arrow import Batch, Strings
from lien._extras import needs_extra
from lien._fields import need_only_authority
from lien.url import Reference

with needs_extra("tables"):
    import pyarrow as pa

# A field's number and its argument.
Field = tuple[int, bytes]

# Large enough to hide Python's share of the work, small enough to spread it evenly.
BATCH_ROWS = 32_768

_TEXT = pa.large_string()
_PAIR = pa.struct([("name", _TEXT), ("value", _TEXT)])
_TYPES = {
    codes.PORT: pa.int32(),
    codes.EFFECTIVE_PORT: pa.int32(),
    codes.IS_SECURE: pa.bool_(),
    codes.SEGMENTS: pa.large_list(_TEXT),
    codes.PARAMS: pa.large_list(_PAIR),
}
# The layout of each type that the kernel reads, and whether it is known to hold UTF-8.
_LAYOUTS = {
    pa.string().id: (codes.SHORT_OFFSETS, True),
    pa.large_string().id: (codes.LONG_OFFSETS, True),
    pa.string_view().id: (codes.VIEWS, True),
    pa.binary().id: (codes.SHORT_OFFSETS, False),
    pa.large_binary().id: (codes.LONG_OFFSETS, False),
    pa.binary_view().id: (codes.VIEWS, False),
}


def compute() -> Any:
    """`pyarrow.compute`, which is slow to import and seldom needed."""
    import pyarrow.compute

    return pyarrow.compute


def arrow_type(field: int) -> pa.DataType:
    return _TYPES.get(field, _TEXT)


def strings_of(column: Any, *, drop_broken: bool = False) -> pa.ChunkedArray:
    """Any column of text as Arrow, without a copy if it is Arrow already.

    A `str` with a lone surrogate becomes bytes that are not UTF-8, or null with `drop_broken`.
    """
    if isinstance(column, str | bytes | Reference):
        raise TypeError("expected a column of URLs, not a single one: put it in a list")
    rows = _to_arrow(column, drop_broken)
    # An empty slice that came through the C interface may point past its buffers.
    rows = pa.chunked_array([chunk for chunk in rows.chunks if len(chunk)], rows.type)
    if pa.types.is_struct(rows.type) and rows.type.num_fields == 1:
        rows = rows.flatten()[0]
    if rows.null_count == len(rows) and rows.type.id not in _LAYOUTS:
        # A column with no value at all may have been given any type.
        return pa.chunked_array([pa.nulls(len(rows), _TEXT)])
    value_type = rows.type.value_type if pa.types.is_dictionary(rows.type) else rows.type
    if value_type.id not in _LAYOUTS:
        raise TypeError(f"expected a column of text, not of {rows.type}")
    return rows


def _to_arrow(column: Any, drop_broken: bool) -> pa.ChunkedArray:
    if isinstance(column, pa.ChunkedArray):
        return column
    if isinstance(column, pa.Array):
        return pa.chunked_array([column])
    # NumPy's and pandas's objects may be anything, as the items of a list may.
    if getattr(getattr(column, "dtype", None), "name", None) == "object":
        column = _items(column)
    if not isinstance(column, list | tuple):
        try:
            if hasattr(column, "__arrow_c_stream__"):
                return pa.chunked_array(column)
            if hasattr(column, "__arrow_c_array__"):
                return pa.chunked_array([pa.array(column)])
        except (pa.ArrowException, OverflowError, TypeError, ValueError):
            # pandas offers a stream that one odd cell can break.
            pass
        column = _items(column)
    try:
        array = pa.array(column)
    except (pa.ArrowException, OverflowError, TypeError, ValueError):
        array = None
    if array is None or array.type.id not in _LAYOUTS:
        array = pa.array([_cell_bytes(cell, drop_broken) for cell in column], pa.large_binary())
    return array if isinstance(array, pa.ChunkedArray) else pa.chunked_array([array])


def _items(column: Any) -> list[Any]:
    if isinstance(column, Mapping) or getattr(column, "ndim", 1) != 1:
        raise TypeError(f"expected one column of text, not a whole {type(column).__name__}")
    return list(column.tolist() if hasattr(column, "tolist") else column)


def _cell_bytes(cell: object, drop_broken: bool) -> bytes | None:
    """One cell of a mixed column. A number or a lone surrogate spoils only its own row."""
    if cell is None or isinstance(cell, bytes):
        return cell
    if type(cell).__name__ in ("NAType", "NaTType") or (isinstance(cell, Real) and cell != cell):
        return None
    try:
        return str(cell).encode()
    except UnicodeError:
        return None if drop_broken else str(cell).encode(errors="surrogatepass")


def run(
    rows: pa.ChunkedArray,
    fields: list[Field],
    base: pa.ChunkedArray | str | None,
    guess: bool,
    threads: int | None,
) -> list[pa.ChunkedArray]:
    """One array for each field."""
    if threads is not None and threads < 1:
        raise ValueError("threads must be at least 1")
    authority_only = need_only_authority(field for field, _ in fields)
    one_base = isinstance(base, str)

    def fill(task: tuple[Strings, int, int, Strings | None, pa.Array | None]) -> list[pa.Array]:
        strings, first, count, bases, indices = task
        batch = Batch(fields)
        batch.fill(strings, first, count, bases, one_base, guess, authority_only)
        arrays = [_array(batch, rank, field, count) for rank, (field, _) in enumerate(fields)]
        return arrays if indices is None else [array.take(indices) for array in arrays]

    tasks = list(_tasks(rows, base))
    workers = min(len(tasks), threads or _core_count()) if len(rows) > BATCH_ROWS else 1
    if workers > 1:
        with ThreadPoolExecutor(workers) as pool:
            batches = list(pool.map(fill, tasks))
    else:
        batches = list(map(fill, tasks))
    return [
        pa.chunked_array([arrays[rank] for arrays in batches], arrow_type(field))
        for rank, (field, _) in enumerate(fields)
    ]


def _core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _tasks(
    rows: pa.ChunkedArray, base: pa.ChunkedArray | str | None
) -> Iterator[tuple[Strings, int, int, Strings | None, pa.Array | None]]:
    """Ranges of rows with their bases and, for a dictionary, the indices to spread them over."""
    row_reader, base_reader = _Reader(), _Reader()
    one_base = base_reader.strings(pa.array([base])) if isinstance(base, str) else None
    has_base_column = base is not None and one_base is None
    for chunk, base_chunk in _aligned(rows, base if has_base_column else None):
        bases = base_reader.strings(base_chunk) if has_base_column else one_base
        # Each value of a dictionary is read once, unless that would leave the other cores idle.
        if (
            pa.types.is_dictionary(chunk.type)
            and not has_base_column
            and 0 < len(chunk.dictionary) <= max(min(len(chunk), BATCH_ROWS), len(chunk) // 8)
        ):
            values = row_reader.strings(chunk.dictionary)
            yield values, 0, len(chunk.dictionary), bases, chunk.indices
            continue
        strings = row_reader.strings(chunk)
        for first in range(0, len(chunk), BATCH_ROWS):
            yield strings, first, min(BATCH_ROWS, len(chunk) - first), bases, None


def _aligned(rows: pa.ChunkedArray, bases: pa.ChunkedArray | None) -> Iterator[tuple[Any, Any]]:
    if bases is None:
        return ((chunk, None) for chunk in rows.chunks)
    batches = pa.table({"rows": rows, "bases": bases}).to_batches()
    return ((batch[0], batch[1]) for batch in batches)


class _Reader:
    """Opens the chunks of one column for the kernel."""

    def __init__(self) -> None:
        self._identity: object = None
        self._values: Any = None

    def strings(self, array: pa.Array) -> Strings:
        if pa.types.is_dictionary(array.type):
            array = self._widened(array.dictionary).take(array.indices)
        return Strings(array, *_LAYOUTS[array.type.id])

    def _widened(self, values: pa.Array) -> pa.Array:
        """With long offsets, which `take` cannot overflow. Chunks often share one dictionary."""
        addresses = [buffer and buffer.address for buffer in values.buffers()]
        identity = addresses, values.offset, len(values)
        if identity != self._identity:
            is_utf8 = _LAYOUTS[values.type.id][1]
            self._identity = identity
            self._values = values.cast(_TEXT if is_utf8 else pa.large_binary())
        return self._values


def _array(batch: Batch, rank: int, field: int, count: int) -> pa.Array:
    validity, lists, offsets, values = (
        pa.foreign_buffer(address, size, batch) for address, size in batch.buffers(rank)
    )
    if field not in _TYPES:
        return pa.Array.from_buffers(_TEXT, count, [validity, offsets, values])
    if field not in (codes.SEGMENTS, codes.PARAMS):
        numbers = pa.Array.from_buffers(pa.int32(), count, [validity, values])
        return numbers.cast(pa.bool_()) if field == codes.IS_SECURE else numbers
    items = pa.Array.from_buffers(_TEXT, offsets.size // 8 - 1, [None, offsets, values])
    if field == codes.PARAMS:
        sides = [items.take(pa.arange(side, max(len(items), side), 2)) for side in (0, 1)]
        items = pa.StructArray.from_arrays(sides, fields=list(_PAIR))
    return pa.Array.from_buffers(_TYPES[field], count, [validity, lists], children=[items])
