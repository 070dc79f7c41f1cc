"""The validation errors that the URL parser recovers from."""

from __future__ import annotations

import cython

if not cython.compiled:
    from lien._core.chars import NOT_URL_CODE_POINT
    from lien._core.codes import ABSENT, FAILED, FAULT_COUNT
    from lien._core.faults import forget_notes
    from lien._core.guess import guess_url
    from lien._core.native import literal, utf8, utf8_size
    from lien._core.structs import Parser, close_buffer, open_parser
    from lien._core.url_parser import parse_url
    from lien._strings import readable_size


def validation_errors(text: str, base: str | None, guess: bool) -> list[tuple[str, int]]:
    """The code and first index of each, in the order of the text. A fatal error is not among them.

    `base`, if given, must be a valid URL. With `guess`, `text` is address-bar input.
    """
    from lien._core.codes import fault_name
    from lien._diagnosis import character_index

    parser = cython.declare(Parser)
    base_parser = cython.declare(Parser)
    open_parser(parser)
    open_parser(base_parser)
    parser.watched = NOT_URL_CODE_POINT
    forget_notes(parser)
    try:
        if base is not None:
            parser.base = base_parser.url
            parser.has_base = parse_url(base_parser, utf8(base), 0, utf8_size(base))
        size = readable_size(parser, text)
        if size == FAILED:
            return []
        if guess:
            parsed = guess_url(parser, utf8(text), 0, size, literal(b""), 0)
        else:
            parsed = parse_url(parser, utf8(text), 0, size)
        if not parsed:
            parser.notes[parser.fault] = ABSENT
        notes = [(parser.notes[fault], fault) for fault in range(FAULT_COUNT)]
    finally:
        close_buffer(parser.out)
        close_buffer(base_parser.out)
    notes.sort()
    return [(fault_name(fault), character_index(text, at)) for at, fault in notes if at != ABSENT]
