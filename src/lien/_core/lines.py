"""Turn lines of URLs into lines of fields, for `lien get`."""

from __future__ import annotations

import cython

if not cython.compiled:
    from lien._core.chars import (
        BACKSLASH,
        CARRIAGE_RETURN,
        CLOSE_BRACKET,
        DELETE,
        LINE_FEED,
        OPEN_BRACKET,
        QUOTE,
        SPACE,
        TAB,
    )
    from lien._core.codes import (
        ABSENT,
        IS_SECURE,
        NO_FAULT,
        NOT_AN_ADDRESS,
        PARAM,
        PARAMS,
        PORT,
        SEGMENTS,
        UNICODE_HOST,
        USERNAME,
    )
    from lien._core.escapes import append_decoded_text
    from lien._core.fields import next_segment, number_field
    from lien._core.guess import strip_blanks
    from lien._core.native import append_word, bytes_from, find, load_int, to_bytes, utf8_str
    from lien._core.query import find_name_end, next_pair, value_of
    from lien._core.rows import append_text_field, read_row
    from lien._core.structs import (
        Buffer,
        Bytes,
        Parser,
        Record,
        Row,
        Span,
        append,
        append_byte,
        close_buffer,
        open_buffer,
        open_parser,
        reserve,
    )
    from lien._core.text import (
        append_code_point,
        append_number,
        code_point_at,
        find_invalid_utf8,
        sequence_size,
    )
    from lien._core.url_parser import parse_url


class Formatter:
    """Writes each field after its own piece of literal text, then `ending`."""

    def __init__(
        self,
        fields: list[tuple[bytes, int, bytes]],
        ending: bytes,
        as_json: bool,
        base: bytes | None,
        guessing: bool,
        authority_only: bool,
    ) -> None:
        self.plan = _pack(fields)
        self.ending = ending
        self.as_json = as_json
        self.base = base
        self.guessing = guessing
        self.authority_only = authority_only

    def format(self, block: bytes) -> tuple[bytes, int, list[tuple[int, int, int]]]:
        """Format lines that each end in the same byte as the block.

        Returns the output, the number of lines, and the index, start and end of each bad one.
        """
        parser = cython.declare(Parser)
        base = cython.declare(Parser)
        out = cython.declare(Buffer)
        value = cython.declare(Buffer)
        open_parser(parser)
        open_parser(base)
        open_buffer(out)
        open_buffer(value)
        bad_lines = []
        count = start = 0
        size = len(block)
        try:
            reserve(out, size)
            parser.authority_only = self.authority_only
            parser.base = base.url
            if self.base is not None:
                parser.has_base = parse_url(base, self.base, 0, len(self.base))
            is_utf8 = find_invalid_utf8(block, 0, size) == size
            may_have_columns = self.guessing and find(block, TAB, 0, size) < size
            while start < size:
                end = find(block, block[size - 1], start, size)
                if not _is_blank(block, start, end):
                    if may_have_columns and _has_two_columns(block, start, end):
                        fault = NOT_AN_ADDRESS
                    else:
                        fault = read_row(parser, Row(block, start, end), self.guessing, is_utf8)
                    self._append_line(out, value, parser.url, fault)
                    if fault != NO_FAULT:
                        bad_lines.append((count, start, end))
                append_byte(out, LINE_FEED)
                count += 1
                start = end + 1
            return to_bytes(out.data, 0, out.size), count, bad_lines
        finally:
            close_buffer(parser.out)
            close_buffer(base.out)
            close_buffer(out)
            close_buffer(value)

    def _append_line(self, out: Buffer, value: Buffer, url: Record, fault: int) -> None:
        plan = self.plan
        offset = 0
        while offset < len(plan):
            field = load_int(plan, offset)
            literal_end = offset + 12 + load_int(plan, offset + 4)
            size = load_int(plan, offset + 8)
            if literal_end > offset + 12:
                append(out, plan, offset + 12, literal_end)
            offset = literal_end + size
            if PORT <= field <= PARAMS:
                is_present = fault == NO_FAULT and _append_json_value(out, value, url, field)
            elif self.as_json or USERNAME <= field <= PARAM or field == UNICODE_HOST:
                value.size = 0
                argument = bytes_from(plan, literal_end)
                is_present = append_text_field(value, url, fault, field, argument, size)
                if is_present:
                    _append_escaped(out, value, self.as_json)
            else:
                # URL text is printable ASCII, so it needs no escaping.
                is_present = append_text_field(out, url, fault, field, plan, 0)
            if self.as_json and not is_present:
                append_word(out, b"null")
        if self.ending:
            append(out, self.ending, 0, len(self.ending))


def _pack(fields: list[tuple[bytes, int, bytes]]) -> bytes:
    """For each field: its number, the sizes of its literal and of its argument, then those two."""
    from struct import pack

    packed = [
        pack("=iii", field, len(before), len(argument)) + before + argument
        for before, field, argument in fields
    ]
    return b"".join(packed)


def _is_blank(src: Bytes, start: int, end: int) -> bool:
    if start < end and SPACE < src[start] <= DELETE:
        return False
    text = strip_blanks(src, start, end)
    return text.start == text.end


def _has_two_columns(src: Bytes, start: int, end: int) -> bool:
    text = strip_blanks(src, start, end)
    return find(src, TAB, text.start, text.end) < text.end


def is_blank(line: str) -> bool:
    data = line.encode(errors="surrogateescape")
    return _is_blank(data, 0, len(data))


def has_two_columns(line: str) -> bool:
    data = line.encode(errors="surrogateescape")
    return _has_two_columns(data, 0, len(data))


def _append_json_value(out: Buffer, value: Buffer, url: Record, field: int) -> bool:
    """Write a number, a boolean or a list, which have the same form in every style."""
    if field == SEGMENTS or field == PARAMS:
        _append_list(out, value, url, field)
        return True
    number = number_field(url, field)
    if field != IS_SECURE:
        if number != ABSENT:
            append_number(out, number, 10)
    elif number:
        append_word(out, b"true")
    else:
        append_word(out, b"false")
    return number != ABSENT


def _append_list(out: Buffer, value: Buffer, url: Record, field: int) -> None:
    append_byte(out, OPEN_BRACKET)
    first = out.size
    src = url.text
    is_form = field == PARAMS
    item = next_pair(src, url.path_end + 1, url.query_end) if is_form else next_segment(url, ABSENT)
    while item.start != ABSENT:
        if out.size > first:
            append_word(out, b", ")
        if is_form:
            append_byte(out, OPEN_BRACKET)
            _append_item(out, value, src, Span(item.start, find_name_end(src, item)), True)
            append_word(out, b", ")
            _append_item(out, value, src, value_of(src, item), True)
            append_byte(out, CLOSE_BRACKET)
            item = next_pair(src, item.end, url.query_end)
        else:
            _append_item(out, value, src, item, False)
            item = next_segment(url, item.end)
    append_byte(out, CLOSE_BRACKET)


def _append_item(out: Buffer, value: Buffer, src: Bytes, span: Span, is_form: bool) -> None:
    value.size = 0
    append_decoded_text(value, src, span.start, span.end, is_form)
    _append_escaped(out, value, True)


def _is_control(point: int) -> bool:
    """Whether a character could break a line, drive a terminal or reorder what follows it."""
    return (
        point < SPACE
        or DELETE <= point < 0xA0
        or 0x2028 <= point <= 0x202E
        or 0x2066 <= point <= 0x2069
    )


def _append_escaped(out: Buffer, value: Buffer, quoted: bool) -> None:
    """Write text with the backslash escapes of JSON, and within quotes if asked."""
    if quoted:
        append_byte(out, QUOTE)
    i = 0
    while i < value.size:
        point = value.data[i]
        size = 1
        if point > DELETE:
            size = sequence_size(value.data, i, value.size)
            point = code_point_at(value.data, i, size)
        if point == BACKSLASH or (quoted and point == QUOTE):
            append_byte(out, BACKSLASH)
        if _is_control(point):
            _append_control(out, point)
        elif size == 1:
            append_byte(out, point)
        else:
            append_code_point(out, point)
        i += max(size, 1)
    if quoted:
        append_byte(out, QUOTE)


def _append_control(out: Buffer, point: int) -> None:
    if point == TAB:
        append_word(out, b"\\t")
    elif point == LINE_FEED:
        append_word(out, b"\\n")
    elif point == CARRIAGE_RETURN:
        append_word(out, b"\\r")
    else:
        append_word(out, b"\\u")
        for shift in range(12, -4, -4):
            append_number(out, point >> shift & 0xF, 16)


def escape_controls(text: str) -> str:
    """Decoded text, made safe for one cell of a line on a terminal."""
    out = cython.declare(Buffer)
    value = cython.declare(Buffer)
    open_buffer(out)
    open_buffer(value)
    data = text.encode(errors="replace")
    try:
        append(value, data, 0, len(data))
        _append_escaped(out, value, False)
        return utf8_str(out.data, 0, out.size)
    finally:
        close_buffer(out)
        close_buffer(value)
