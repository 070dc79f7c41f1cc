"""Run the parser over Arrow's string buffers, without the GIL.

https://arrow.apache.org/docs/format/Columnar.html
"""

from __future__ import annotations

import cython

if not cython.compiled:
    from lien._core.chars import FORM_SET
    from lien._core.codes import (
        ABSENT,
        ENCODED,
        ERROR,
        INVALID_UNICODE,
        IS_SECURE,
        LONG_OFFSETS,
        MAX_INLINE_VIEW,
        NO_FAULT,
        PARAMS,
        PORT,
        SEGMENTS,
        SHORT_OFFSETS,
        VIEW_SIZE,
    )
    from lien._core.escapes import append_decoded, append_decoded_text, append_encoded
    from lien._core.fields import next_segment, number_field
    from lien._core.native import (
        address_of,
        append_int,
        append_long,
        bytes_at,
        literal,
        load_int,
        load_long,
    )
    from lien._core.query import find_name_end, next_pair, value_of
    from lien._core.rows import append_text_field, read_row
    from lien._core.structs import (
        Column,
        Parser,
        Record,
        Row,
        Span,
        append_byte,
        close_buffer,
        column_at,
        new_columns,
        new_texts,
        open_buffer,
        open_parser,
        release,
        reserve,
    )
    from lien._core.text import find_invalid_utf8

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Strings:
    """Read access to the buffers of one pyarrow array, which must be valid."""

    def __init__(self, array: Any, layout: int, is_utf8: bool) -> None:
        self.buffers = array.buffers()
        self.texts = new_texts(len(self.buffers))
        for index, buffer in enumerate(self.buffers):
            # Arrow may leave out a buffer that would be empty.
            is_empty = buffer is None or not buffer.size
            self.texts[index] = literal(b"") if is_empty else bytes_at(buffer.address, buffer.size)
        self.has_nulls = array.null_count > 0
        self.offset = array.offset
        self.layout = layout
        self.is_utf8 = is_utf8

    def __dealloc__(self) -> None:
        release(self.texts)

    def row(self, index: int) -> Row:
        index += self.offset
        places = self.texts[1]
        if self.has_nulls and not self.texts[0][index >> 3] >> (index & 7) & 1:
            return Row(places, ABSENT, ABSENT)
        if self.layout == SHORT_OFFSETS:
            return Row(self.texts[2], load_int(places, 4 * index), load_int(places, 4 * index + 4))
        if self.layout == LONG_OFFSETS:
            return Row(
                self.texts[2], load_long(places, 8 * index), load_long(places, 8 * index + 8)
            )
        view = VIEW_SIZE * index
        size = load_int(places, view)
        if size <= MAX_INLINE_VIEW:
            return Row(places, view + 4, view + 4 + size)
        start = load_int(places, view + 12)
        return Row(self.texts[2 + load_int(places, view + 8)], start, start + size)


class Batch:
    """The fields of a range of rows. It owns the memory that the resulting arrays point into."""

    def __init__(self, fields: list[tuple[int, bytes]]) -> None:
        self.fields = fields
        self.columns = new_columns(len(fields))
        self.count = len(fields)
        for index in range(self.count):
            column = column_at(self.columns, index)
            argument = fields[index][1]
            column.field = fields[index][0]
            column.argument = argument
            column.argument_size = len(argument)
            open_buffer(column.validity)
            open_buffer(column.lists)
            open_buffer(column.offsets)
            open_buffer(column.values)

    def __dealloc__(self) -> None:
        for index in range(self.count):
            column = column_at(self.columns, index)
            close_buffer(column.validity)
            close_buffer(column.lists)
            close_buffer(column.offsets)
            close_buffer(column.values)
        release(self.columns)

    def buffers(self, index: int) -> list[tuple[int, int]]:
        """The address and size of a field's validity, list offsets, string offsets and values."""
        column = column_at(self.columns, index)
        return [
            (address_of(column.validity), column.validity.size),
            (address_of(column.lists), column.lists.size),
            (address_of(column.offsets), column.offsets.size),
            (address_of(column.values), column.values.size),
        ]

    def fill(
        self,
        rows: Strings,
        first: int,
        count: int,
        bases: Strings | None,
        one_base: bool,
        guessing: bool,
        authority_only: bool,
    ) -> None:
        """Read `count` rows from `first`, against the same rows of `bases` or its only one."""
        parser = cython.declare(Parser)
        base = cython.declare(Parser)
        open_parser(parser)
        open_parser(base)
        parser.authority_only = authority_only
        parser.base = base.url
        has_bases = bases is not None
        base_rows = rows if bases is None else bases
        try:
            with cython.nogil:
                self._start(count)
                base_fault = NO_FAULT
                for index in range(count):
                    if has_bases and (index == 0 or not one_base):
                        base_row = base_rows.row(0 if one_base else first + index)
                        parser.has_base = base_row.start != ABSENT
                        base_fault = NO_FAULT
                        if parser.has_base:
                            base_fault = read_row(base, base_row, False, base_rows.is_utf8)
                    row = rows.row(first + index)
                    self._add(parser, index, row, base_fault, guessing, rows.is_utf8)
        finally:
            close_buffer(parser.out)
            close_buffer(base.out)

    def _start(self, count: int) -> None:
        for index in range(self.count):
            column = column_at(self.columns, index)
            for _ in range((count + 7) // 8):
                append_byte(column.validity, 0xFF)
            append_long(column.lists, 0)
            append_long(column.offsets, 0)
            # Memory that is never written costs nothing, and growing later would copy.
            reserve(column.offsets, 8 * count)
            reserve(column.values, 32 * count)

    def _add(
        self, parser: Parser, index: int, row: Row, fault: int, guessing: bool, is_utf8: bool
    ) -> None:
        is_null = row.start == ABSENT
        first = column_at(self.columns, 0)
        if first.field >= ENCODED:
            if is_null or not _append_recoded(first, row):
                _set_null(first, index)
            append_long(first.offsets, first.values.size)
        else:
            if is_null:
                fault = INVALID_UNICODE
            elif fault == NO_FAULT:
                fault = read_row(parser, row, guessing, is_utf8)
            for rank in range(self.count):
                column = column_at(self.columns, rank)
                # A null row has no fields, and it has no error either.
                outcome = NO_FAULT if is_null and column.field == ERROR else fault
                if not _append_value(column, parser.url, outcome):
                    _set_null(column, index)


def _set_null(column: Column, index: int) -> None:
    column.validity.data[index >> 3] &= ~(1 << (index & 7))


def _append_value(column: Column, url: Record, fault: int) -> bool:
    field = column.field
    if PORT <= field <= IS_SECURE:
        number = number_field(url, field) if fault == NO_FAULT else ABSENT
        append_int(column.values, number)
        return number != ABSENT
    if field == SEGMENTS or field == PARAMS:
        if fault == NO_FAULT:
            _append_items(column, url)
        strings = column.offsets.size // 8 - 1
        append_long(column.lists, strings // 2 if field == PARAMS else strings)
        return fault == NO_FAULT
    is_present = append_text_field(
        column.values, url, fault, field, column.argument, column.argument_size
    )
    append_long(column.offsets, column.values.size)
    return is_present


def _append_items(column: Column, url: Record) -> None:
    """Write each segment, or the name and then the value of each pair."""
    if column.field == SEGMENTS:
        segment = next_segment(url, ABSENT)
        while segment.start != ABSENT:
            _append_item(column, url, segment)
            segment = next_segment(url, segment.end)
    else:
        pair = next_pair(url.text, url.path_end + 1, url.query_end)
        while pair.start != ABSENT:
            _append_item(column, url, Span(pair.start, find_name_end(url.text, pair)))
            _append_item(column, url, value_of(url.text, pair))
            pair = next_pair(url.text, pair.end, url.query_end)


def _append_item(column: Column, url: Record, span: Span) -> None:
    append_decoded_text(column.values, url.text, span.start, span.end, column.field == PARAMS)
    append_long(column.offsets, column.values.size)


def _append_recoded(column: Column, row: Row) -> bool:
    """Percent-encode or decode a row. The argument holds the classes to escape."""
    out = column.values
    escaped = load_int(column.argument, 0)
    if column.field == ENCODED:
        append_encoded(out, row.text, row.start, row.end, escaped, escaped == FORM_SET)
        return True
    first = out.size
    append_decoded(out, row.text, row.start, row.end, escaped == FORM_SET)
    if find_invalid_utf8(out.data, first, out.size) == out.size:
        return True
    out.size = first
    return False
