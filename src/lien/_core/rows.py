"""What the loops over columns and over lines share: reading one row, and writing one text field."""

from __future__ import annotations

import cython

if not cython.compiled:
    from lien._core.codes import (
        ERROR,
        FAULT_NAME_WIDTH,
        FAULT_NAMES,
        INVALID_UNICODE,
        NO_FAULT,
        PARAM,
        WITHOUT_PARAMS,
    )
    from lien._core.fields import append_field, append_param
    from lien._core.guess import guess_url
    from lien._core.native import find, literal
    from lien._core.query import append_without_params
    from lien._core.structs import Buffer, Bytes, Parser, Record, Row, append
    from lien._core.text import find_invalid_utf8
    from lien._core.url_parser import parse_url


def read_row(parser: Parser, row: Row, guessing: bool, is_utf8: bool) -> int:
    """Parse a row, and return its fault or NO_FAULT. `is_utf8` says that this is known already."""
    if not is_utf8 and find_invalid_utf8(row.text, row.start, row.end) < row.end:
        return INVALID_UNICODE
    if guessing:
        parsed = guess_url(parser, row.text, row.start, row.end, literal(b""), 0)
    else:
        parsed = parse_url(parser, row.text, row.start, row.end)
    return NO_FAULT if parsed else parser.fault


def append_text_field(
    out: Buffer, url: Record, fault: int, field: int, argument: Bytes, size: int
) -> bool:
    """Write a text field of a row that was read with this outcome, and say whether it has it."""
    if field == ERROR:
        name = fault * FAULT_NAME_WIDTH
        append(out, FAULT_NAMES, name, find(FAULT_NAMES, 0, name, name + FAULT_NAME_WIDTH))
        return fault != NO_FAULT
    if fault != NO_FAULT:
        return False
    if field == PARAM:
        return append_param(out, url, argument, size)
    if field == WITHOUT_PARAMS:
        append_without_params(out, url, argument)
        return True
    return append_field(out, url, field)
