"""Write batches of rows, with the columns that lien adds after their own."""

from __future__ import annotations

import gzip
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from lien._files import replacing
from lien.tables._cells import csv_texts, joined, json_texts, plain_texts, text_bytes
from lien.tables._model import TEXT, Rows, listed

Added = dict[str, Any]
Write = Callable[[Rows, Added], None]


@contextmanager
def table_writer(
    name: str, format: str, plain_quotes: bool, note: Callable[[str], None]
) -> Iterator[Write]:
    """`-` is the standard output. A file takes its place only once the block ends well.

    With `plain_quotes`, the quotes in a file's own cells stay as typed in TSV.
    """
    with ExitStack() as stack:
        file: Any = sys.stdout.buffer
        if name != "-":
            file = stack.enter_context(stack.enter_context(replacing(name)).open("wb"))
        if name.lower().endswith(".gz"):
            file = stack.enter_context(gzip.GzipFile("", "wb", 6, file, mtime=0))
        if format == "parquet":
            yield _parquet_writer(file, stack, note)
        elif format == "jsonl":
            yield _json_writer(file, note)
        elif format == "list":
            yield _list_writer(file)
        elif format == "tsv":
            yield _csv_writer(file, "\t", plain_quotes)
        else:
            yield _csv_writer(file, ",")


def _list_writer(file: Any) -> Write:
    """A single column is written as it stands, with no header. Several need CSV."""
    write_csv = _csv_writer(file, ",")

    def write(rows: Rows, added: Added) -> None:
        if added or rows.cells.num_columns > 1:
            write_csv(rows, added)
            return
        texts = plain_texts(rows.cells[0]).fill_null("")
        if pc.any(pc.match_substring_regex(texts, r"[\r\n]")).as_py():
            raise ValueError("a cell holds a line break, which a list cannot; write CSV")
        file.write(text_bytes(joined(texts, "\n")))

    return write


def _csv_writer(file: Any, delimiter: str, plain_quotes: bool = False) -> Write:
    special = delimiter if plain_quotes else delimiter + '"'
    for_terminal = file.isatty()
    needs_header = True

    def write_lines(own: list[Any], added: list[Any]) -> None:
        texts = [
            csv_texts(column, special, place >= len(own), for_terminal)
            for place, column in enumerate(own + added)
        ]
        if len(texts) == 1:
            # An empty line would be no row.
            texts = [pc.if_else(pc.equal(texts[0], ""), pa.scalar('""', TEXT), texts[0])]
        file.write(text_bytes(joined(*texts[:-1], joined(texts[-1], "\n"), separator=delimiter)))

    def write(rows: Rows, added: Added) -> None:
        nonlocal needs_header
        if needs_header:
            needs_header = False
            write_lines(
                *([pa.array([n]) for n in names] for names in (rows.cells.column_names, added))
            )
        write_lines(rows.cells.columns, list(added.values()))

    return write


def _json_writer(file: Any, note: Callable[[str], None]) -> Write:
    def members(columns: Added) -> Any:
        keys = (json.dumps(name, ensure_ascii=False) + ": " for name in columns)
        return joined(*map(joined, keys, map(json_texts, columns.values())), separator=", ")

    def write(rows: Rows, added: Added) -> None:
        if rows.lines is None:
            lines = joined("{", members(_by_name(rows, added, note)), "}\n")
        elif added:
            # The new members go before the closing brace, and the rest stays as it was typed.
            start = pc.utf8_slice_codeunits(rows.lines, 0, -1)
            is_empty = pc.match_substring_regex(start, r"^\{\s*$")
            lines = joined(start, pc.if_else(is_empty, "", ", ").cast(TEXT), members(added), "}\n")
        else:
            lines = joined(rows.lines, "\n")
        file.write(text_bytes(lines))

    return write


def _parquet_writer(file: Any, stack: ExitStack, note: Callable[[str], None]) -> Write:
    from pyarrow.parquet import ParquetWriter

    writer = None

    def write(rows: Rows, added: Added) -> None:
        nonlocal writer
        table = pa.table(_by_name(rows, added, note), metadata=rows.cells.schema.metadata)
        if writer is None:
            writer = stack.enter_context(ParquetWriter(file, table.schema))
        if table.num_rows:
            writer.write_table(table)

    return write


def _by_name(rows: Rows, added: Added, note: Callable[[str], None]) -> Added:
    """JSON and Parquet need each name to be different."""
    names = rows.cells.column_names
    taken = {*names, *added}
    columns: Added = {}
    for place, (name, column) in enumerate(zip(names, rows.cells.columns, strict=True), 1):
        free = name
        while free in (columns if free == name else taken):
            free += f"_{place}"
        if free != name:
            note(f"column {place} repeats the name {listed([name])}, so it is {listed([free])}")
        columns[free] = column
    return {**columns, **added}
