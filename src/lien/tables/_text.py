"""A file's bytes as blocks of whole lines of text."""

from __future__ import annotations

import codecs
from collections.abc import Callable, Iterator
from typing import IO

import webencodings

BLOCK_SIZE = 4 << 20
MAX_ROW_SIZE = 32 << 20
_NAME_THE_ENCODING = "Name the file's encoding, as in --encoding cp1252 or --encoding utf-16-le."


def text_blocks(
    file: IO[bytes], encoding: str | None, note: Callable[[str], None]
) -> Iterator[str]:
    decoder = None
    pending = ""
    line = 1
    while True:
        data = file.read(BLOCK_SIZE)
        is_last = len(data) < BLOCK_SIZE
        # ASCII reads the same either way, so the choice waits for the first block that differs.
        if decoder is None and (encoding or not data.isascii()):
            data += file.readline(MAX_ROW_SIZE)
            encoding = encoding or _encoding_of(data, note)
            decoder = codecs.getincrementaldecoder(encoding)()
            if line == 1 and not pending:
                # As in a browser, a byte order mark overrides the name.
                named = webencodings.Encoding(encoding, codecs.lookup(encoding))
                decoder = webencodings.IncrementalDecoder(named, "strict")
        try:
            pending += decoder.decode(data, is_last) if decoder else data.decode()
        except UnicodeDecodeError as error:
            line += count_lines(
                pending + error.object[: error.start].decode(encoding or "", "ignore")
            )
            raise ValueError(f"line {line} is not in {encoding}. {_NAME_THE_ENCODING}") from None
        if line == 1 and "\0" in pending[:64]:
            raise ValueError(f"this is not a text file, or not in UTF-8. {_NAME_THE_ENCODING}")
        # A carriage return at the very end may be half of a line break.
        end = len(pending) if is_last else max(pending.rfind("\n"), pending.rfind("\r", 0, -1)) + 1
        block, pending = pending[:end], pending[end:]
        if block:
            line += count_lines(block)
            yield block
        if is_last:
            return
        if len(pending) > MAX_ROW_SIZE:
            raise too_long(line)


def _encoding_of(data: bytes, note: Callable[[str], None]) -> str:
    """One line decides: a stray byte further down must not turn each `é` above it into `Ã©`."""
    from charset_normalizer import from_bytes

    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    line = next(line for line in data.splitlines() if not line.isascii())
    # Scores mean little on one line, so this asks only which of the two can read it.
    matches = from_bytes(
        line, cp_isolation=["utf_8", "cp1252"], threshold=1e9, preemptive_behaviour=False
    )
    if [match.encoding for match in matches] != ["cp1252"]:
        return "utf-8"
    note("the file is not UTF-8, and was read as Windows-1252; --encoding names another")
    return "cp1252"


def count_lines(text: str) -> int:
    return text.count("\n") or text.count("\r")


def too_long(line: int) -> ValueError:
    return ValueError(f"line {line}: the row is over the limit of 32 MiB, or has an unclosed quote")
