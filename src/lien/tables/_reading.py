"""Open a table file of any format as batches of rows."""

from __future__ import annotations

import gzip
import shutil
import tempfile
import zlib
from collections.abc import Callable, Collection
from contextlib import ExitStack
from dataclasses import replace
from itertools import chain
from typing import Any

import pyarrow as pa

from lien.tables._delimited import read_delimited
from lien.tables._json_lines import read_json_lines, survey
from lien.tables._model import Batches, Reading, Rows
from lien.tables._text import text_blocks

_PARQUET_ROWS = 65_536
_OTHER_FILES = {
    b"PK\x03\x04": "a ZIP archive or a spreadsheet",
    b"\xd0\xcf\x11\xe0": "a spreadsheet",
    b"\x28\xb5\x2f\xfd": "compressed with Zstandard",
    b"\xfd7zX": "compressed with xz",
}


def read_table(
    file: Any, reading: Reading, outputs: Collection[str], note: Callable[[str], None]
) -> Batches:
    """`file` is buffered and binary. `outputs` are the formats that the rows will be written in."""
    can_seek = file.seekable() and file.tell() == 0
    try:
        with ExitStack() as stack:
            is_gzip = file.peek(2).startswith(b"\x1f\x8b")
            if is_gzip:
                file = stack.enter_context(gzip.GzipFile(fileobj=file, mode="rb"))
            magic = file.peek(4)[:4]
            if magic in _OTHER_FILES:
                raise ValueError(f"this is {_OTHER_FILES[magic]}; save or unpack it as CSV first")
            if magic != b"PAR1" and reading.format != "parquet":
                yield from _read_text(file, can_seek, reading, outputs, note)
                return
            if is_gzip or not can_seek:
                # Parquet is read from its end.
                copy = stack.enter_context(tempfile.TemporaryFile())
                shutil.copyfileobj(file, copy)
                file = copy
            yield from _read_parquet(file)
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise ValueError("the gzip data is cut short or damaged") from None
    except RecursionError:
        raise ValueError("a value is nested too deeply") from None


def _read_text(
    file: Any,
    can_seek: bool,
    reading: Reading,
    outputs: Collection[str],
    note: Callable[[str], None],
) -> Batches:
    rest = text_blocks(file, reading.encoding, note)
    first = next(rest, "")
    blocks = chain([first], rest)
    if reading.format is None and reading.delimiter is None and first.lstrip().startswith("{"):
        reading = replace(reading, format="jsonl")
    if reading.format != "jsonl":
        return read_delimited(blocks, reading, note)
    needs_cells = any(output != "jsonl" for output in outputs)
    types = None
    if needs_cells and can_seek:
        # A header must name the keys of the last row too.
        types = survey(blocks, typed={*outputs} <= {"parquet", "jsonl"})
        file.seek(0)
        blocks = chain(text_blocks(file, reading.encoding, note))
    return read_json_lines(blocks, types, needs_cells)


def _read_parquet(file: Any) -> Batches:
    from pyarrow.parquet import ParquetFile

    parquet = ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
    schema = parquet.schema_arrow
    # Arrow cannot filter views, and Parquet stores them as any other text.
    plain = {pa.string_view().id: pa.large_string(), pa.binary_view().id: pa.large_binary()}
    fields = [field.with_type(plain.get(field.type.id, field.type)) for field in schema]
    schema = pa.schema(fields, schema.metadata)
    if not parquet.metadata.num_rows:
        yield Rows(schema.empty_table())
    for batch in parquet.iter_batches(_PARQUET_ROWS, use_threads=False):
        yield Rows(pa.Table.from_arrays(batch.columns, schema=schema))
