"""How a parser records what is wrong with its input."""

from __future__ import annotations

import cython

if not cython.compiled:
    from lien._core.chars import CLASSES, DELETE, NOT_URL_CODE_POINT, PERCENT
    from lien._core.codes import ABSENT, FAILED, FAULT_COUNT, INVALID_URL_UNIT
    from lien._core.escapes import escape_at
    from lien._core.structs import Bytes, Parser
    from lien._core.text import code_point_at, is_noncharacter, sequence_size


def fail(parser: Parser, fault: int, position: int) -> int:
    """Record the fault that ends a parse."""
    parser.fault = fault
    parser.position = position
    return FAILED


def note(parser: Parser, fault: int, position: int) -> None:
    """Record a validation error that the parser recovers from, if it is asked to validate."""
    if parser.watched and not 0 <= parser.notes[fault] <= position:
        parser.notes[fault] = position


def forget_notes(parser: Parser) -> None:
    for fault in range(FAULT_COUNT):
        parser.notes[fault] = ABSENT


def note_unless_url_unit(parser: Parser, src: Bytes, start: int, end: int) -> None:
    """https://url.spec.whatwg.org/#url-units"""
    byte = src[start]
    if byte == PERCENT:
        is_unit = escape_at(src, start, end) != ABSENT
    elif byte <= DELETE:
        is_unit = not CLASSES[byte] & NOT_URL_CODE_POINT
    else:
        # A continuation byte reads as U+FFFD, which is a unit: its lead byte has been judged.
        point = code_point_at(src, start, sequence_size(src, start, end))
        is_unit = point >= 0xA0 and not is_noncharacter(point)
    if not is_unit:
        note(parser, INVALID_URL_UNIT, start)
