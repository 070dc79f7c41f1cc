"""Find the delimiter of a table."""

from __future__ import annotations

import re
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from lien.tables._header import MAX_TITLE_ROWS, may_be_key
from lien.tables._url_column import SAMPLE_ROWS, has_scheme, is_named, is_url

_SNIFF = """
    select Delimiter, len(Columns)
    from sniff_csv(?, all_varchar = true, skip = 0, quote = '"', escape = '"', comment = '')
"""


def sniff_delimiter(block: str, column: str | None, is_table: bool) -> str | None:
    """The delimiter, or None for a single column.

    URLs hold commas of their own, so only a delimiter that suits the header too will do.
    """
    lines = re.split(r"\r\n|\r|\n", block, maxsplit=SAMPLE_ROWS)[:SAMPLE_ROWS]
    lines = [line for line in lines if line.strip(' \t,;|"') and not line.startswith("# ")]
    if not re.search(r"[,;\t|]", "".join(lines)):
        return None
    words = [re.split(r'[,;\t|"]', line) for line in lines[:MAX_TITLE_ROWS]]
    named = [rank for rank, row in enumerate(words) if _names_urls(row, column)]
    above_urls = [rank - 1 for rank, row in enumerate(words) if any(map(_is_address, row))]
    if is_table:
        # A title may hold a URL too.
        above_urls.sort(key=lambda rank: rank < 0 or any(map(_is_address, words[rank])))
    top = [*named, *above_urls, 0][0]
    # If the rows are ragged, or the sample ends within quotes, the header alone has to say.
    samples = [lines, *([lines[top:]] if top > 0 else []), *([[lines[top]]] if top >= 0 else [])]
    # Without a header, a row can say, since what stands before a URL is no part of it.
    inner = [
        lines[rank]
        for rank, row in enumerate(words)
        if row[0] and not is_url(row[0]) and any(map(has_scheme, row))
    ]
    if not named and 2 * len(inner) > len(words):
        samples.append(inner[:1])
    delimiter = next(filter(None, map(_sniff, samples)), None)
    below = lines[top + 1 :]
    if delimiter and top >= 0:
        delimiter = _beside_urls(lines[top:], column) or delimiter
    if delimiter and (is_table or named or 2 * sum(delimiter in x for x in below) > len(below)):
        return delimiter
    return None


def _is_address(word: str) -> bool:
    return is_url(word) and not may_be_key(word)


def _beside_urls(lines: list[str], column: str | None) -> str | None:
    """The mark that sets the URLs apart, if the header has as many of it as most rows.

    Another mark may be as regular, such as the comma in `City, State` and in each cell below.
    """
    header, *rows = re.sub(r'"[^"]*+"', "", "\n".join(lines)).split("\n")
    marks = "".join(mark for mark in ",;\t|" if mark in header)
    if not marks or any(map(_is_address, re.split(f"[{marks}]", header))):
        return None
    votes = Counter(_mark_beside(row, marks, is_url) for row in rows)
    # The name of the column knows better than URLs, which may hold marks of their own.
    named = _mark_beside(header, marks, lambda name: is_named(name, column))
    for mark in [named] if named else [mark for mark in votes if 2 * votes[mark] > len(rows)]:
        if mark:
            fitting = sum(row.count(mark) == header.count(mark) for row in rows)
            return mark if 2 * fitting > len(rows) else None
    return None


def _mark_beside(line: str, marks: str, is_wanted: Callable[[str], bool]) -> str | None:
    """The mark before the first wanted word, or after it if that word starts the line."""
    pieces = re.split(f"([{marks}])", line)
    places = (place for place in range(0, len(pieces), 2) if is_wanted(pieces[place]))
    place = next(places, None)
    return None if place is None or len(pieces) == 1 else pieces[abs(place - 1)]


def _names_urls(row: list[str], column: str | None) -> bool:
    return any(is_named(name, column) for name in row) and not any(map(has_scheme, row))


def _sniff(lines: list[str]) -> str | None:
    import duckdb

    with tempfile.TemporaryDirectory() as folder, duckdb.connect() as connection:
        path = Path(folder, "sample.csv")
        path.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="")
        try:
            [(delimiter, width)] = connection.execute(_SNIFF, [str(path)]).fetchall()
        except duckdb.Error:
            return None
    return delimiter if width > 1 else None
