"""Read CSV, TSV and plain lists. Every cell stays text.

Arrow reads the blocks that are regular. It would pass over a stray quote and cannot say where a
row is ragged, so Python's stricter reader takes the others.
"""

from __future__ import annotations

import csv
import io
from collections.abc import Callable, Iterator
from itertools import chain

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from lien.tables._delimiter import sniff_delimiter
from lien.tables._header import MAX_TITLE_ROWS, Record, find_header, trimmed
from lien.tables._model import BATCH_CELLS, TEXT, Batches, Reading, Rows
from lien.tables._text import MAX_ROW_SIZE, count_lines, too_long
from lien.tables._url_column import SAMPLE_ROWS, is_url

# Both readers need a delimiter, even for a single column.
_NO_DELIMITER = "\x1f"


def read_delimited(blocks: Iterator[str], reading: Reading, note: Callable[[str], None]) -> Batches:
    first = next(blocks, "")
    is_table = reading.format in ("csv", "tsv")
    delimiter = reading.delimiter
    if delimiter is None and reading.format != "list":
        delimiter = sniff_delimiter(first, reading.column, is_table)
        if reading.format == "tsv" and "\t" in first:
            delimiter = "\t"
    is_table = is_table or delimiter is not None
    parser = _Parser(
        delimiter or _NO_DELIMITER, reading.quotes if is_table else bool(reading.quotes)
    )

    records: list[Record] = []
    for block in chain([first], blocks):
        if records := parser.records(block):
            break
    if not records:
        parser.finish()
        raise ValueError("the file is empty")
    sample = [cells for _, cells in records[:SAMPLE_ROWS]]
    starts = [line for line, _ in records[:MAX_TITLE_ROWS]]
    if reading.header_line is None:
        titles, has_header = find_header(records[:SAMPLE_ROWS], reading.column, is_table)
    elif reading.header_line in starts:
        titles, has_header = starts.index(reading.header_line), True
    elif reading.header_line:
        raise ValueError(
            f"none of the first {MAX_TITLE_ROWS} rows starts at line {reading.header_line}"
        )
    else:
        titles, has_header = 0, False
    if titles:
        note(f"the table starts at line {records[titles][0]}; the title above it was left out")
    if has_header:
        names = _with_room_for_totals(sample[titles], sample[titles + 1 :])
    else:
        if reading.delimiter is None:
            _refuse_if_ambiguous(sample[titles:], delimiter, reading.format)
        width = max(map(len, sample[titles:]))
        names = [f"column{place + 1}" for place in range(width)] if width > 1 else ["url"]

    yield from _batches(records[titles + has_header :], names)
    del records, first
    for block in blocks:
        cells = parser.regular_table(block, names)
        yield from _batches(parser.records(block), names) if cells is None else [Rows(cells)]
    parser.finish()


def _with_room_for_totals(names: list[str], rows: list[list[str]]) -> list[str]:
    """Google Analytics puts a row of totals under the header, with a label past its last cell."""
    below = rows[0] if rows else []
    is_totals = len(below) == len(names) + 1 and not below[0] and below[-1].strip()
    return [*names, ""] if is_totals else names


def _refuse_if_ambiguous(rows: list[list[str]], delimiter: str | None, format: str | None) -> None:
    """Without a header, nothing tells `https://example.com/a,1` from two cells."""
    if delimiter is None and format != "list":
        texts = [row[0].strip() for row in rows]
        # A parser drops tabs, so even one would join two cells into a URL.
        doubts = ["\t"] if any("\t" in text for text in texts) else []
        if format is not None:
            doubts += [mark for mark in ",;|" if 2 * sum(mark in x for x in texts) > len(texts)]
        delimiter = next(iter(doubts), None)
    elif delimiter == "\t" or not is_url(rows[0][0]):
        return
    if delimiter is None:
        return
    shown = "\\t" if delimiter == "\t" else delimiter
    raise ValueError(
        f"there is no header, and '{shown}' may part cells or belong to the URLs. "
        f"Say which with --delimiter '{shown}' or --format list."
    )


class _Parser:
    """Takes the blocks of a file in turn. A quoted cell may run on from one to the next."""

    def __init__(self, delimiter: str, quotes: bool | None) -> None:
        self.delimiter = delimiter
        self.quotes = quotes is not False
        # Spreadsheets quote the cells of TSV, but most other programs write quotes as plain text.
        self.doubts_quotes = quotes is None and delimiter == "\t"
        self.width = 0
        self.line = 1
        self.unfinished = ""
        csv.field_size_limit(2 * MAX_ROW_SIZE)

    def records(self, block: str) -> list[Record]:
        """The rows that are not blank."""
        lines = io.StringIO(self.unfinished + block, newline="").readlines()
        # The empty line at the end is reached only by a quote that is still open.
        reader = csv.reader(
            chain(lines, [""]),
            delimiter=self.delimiter,
            quoting=csv.QUOTE_MINIMAL if self.quotes else csv.QUOTE_NONE,
            strict=True,
        )
        records = []
        done = 0
        try:
            for cells in reader:
                # One line that its quotes make as wide as the table leaves no doubt.
                if self.doubts_quotes and (len(cells) < self.width or reader.line_num > done + 1):
                    _refuse_stray_quotes(cells, self.line + done)
                self.width = max(self.width, len(cells))
                if "".join(cells).strip():
                    is_whole = self.delimiter == _NO_DELIMITER and len(cells) > 1
                    records.append(
                        (self.line + done, [_NO_DELIMITER.join(cells)] if is_whole else cells)
                    )
                done = min(reader.line_num, len(lines))
        except csv.Error:
            if reader.line_num <= len(lines):
                raise _stray_quote(self.line + done, "text follows a closing quote") from None
        self.line += done
        self.unfinished = "".join(lines[done:])
        if len(self.unfinished) > MAX_ROW_SIZE:
            raise too_long(self.line)
        return records

    def regular_table(self, block: str, names: list[str]) -> pa.Table | None:
        """The rows that are not blank, if all are whole, well quoted and as wide as the header."""
        # Arrow would take a leading U+FEFF for a byte order mark.
        if self.unfinished or block.startswith("\ufeff"):
            return None
        data = block.encode()
        has_quotes = self.quotes and b'"' in data
        if has_quotes and not self._is_well_quoted(data):
            return None
        places = list(map(str, range(len(names))))
        try:
            table = pyarrow.csv.read_csv(
                pa.BufferReader(data),
                pyarrow.csv.ReadOptions(
                    use_threads=False, block_size=len(data) + 1, column_names=places
                ),
                pyarrow.csv.ParseOptions(
                    delimiter=self.delimiter,
                    quote_char=has_quotes and '"',
                    newlines_in_values=has_quotes,
                ),
                pyarrow.csv.ConvertOptions(
                    check_utf8=False, column_types=dict.fromkeys(places, TEXT)
                ),
            )
        except pa.ArrowInvalid:
            return None
        self.line += count_lines(block)
        return _without_blank_rows(table).rename_columns(names)

    def _is_well_quoted(self, data: bytes) -> bool:
        ends = rf"\x{ord(self.delimiter):02x}\r\n"
        quoted = r'[^"\t]' if self.doubts_quotes else '[^"]'
        cell = rf'(?:"(?:{quoted}|"")*"|[^"{ends}][^{ends}]*)?'
        pattern = rf"\A{cell}(?:[{ends}]{cell})*\z"
        return bool(pc.match_substring_regex(pa.scalar(data), pattern).as_py())

    def finish(self) -> None:
        if self.unfinished:
            raise _stray_quote(self.line, "a quote is never closed")


def _stray_quote(line: int, problem: str) -> ValueError:
    return ValueError(f"line {line}: {problem}. If quotes are plain text here, pass --no-quotes.")


def _refuse_stray_quotes(cells: list[str], line: int) -> None:
    """Two stray quotes look like one cell, which would swallow the cells and rows between them."""
    if any("\t" in cell for cell in cells):
        raise ValueError(
            f"line {line}: a quote may open a cell that holds tabs, or be plain text. "
            "Say which with --quotes or --no-quotes."
        )


def _without_blank_rows(table: pa.Table) -> pa.Table:
    is_blank = pa.scalar(True)
    for column in table.columns:
        is_blank = pc.and_(is_blank, is_blank_cell(column))
        if not pc.any(is_blank).as_py():
            return table
    return table.filter(pc.invert(is_blank))


def is_blank_cell(texts: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.or_(pc.equal(pc.binary_length(texts), 0), pc.utf8_is_space(texts))


def _batches(records: list[Record], names: list[str]) -> Batches:
    width = len(names)
    for line, cells in records:
        if len(cells) > width and len(trimmed(cells)) > width:
            raise ValueError(
                f"line {line} has {len(trimmed(cells))} cells, but the table has {width} columns. "
                "Quote a cell that holds the delimiter, or name the right one with --delimiter."
            )
    step = BATCH_CELLS // width + 1
    for start in range(0, max(len(records), 1), step):
        rows = [cells + [""] * (width - len(cells)) for _, cells in records[start : start + step]]
        arrays = [pa.array([row[place] for row in rows], TEXT) for place in range(width)]
        yield Rows(pa.Table.from_arrays(arrays, names))
