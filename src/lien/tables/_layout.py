"""How a delimited file is laid out: its delimiter, and where its header is, if it has one."""

from __future__ import annotations

import re
import tempfile
from collections import Counter
from pathlib import Path

from lien.tables._url_column import SAMPLE_ROWS, has_scheme, is_named, is_url

MAX_TITLE_ROWS = 30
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
    above_urls = [rank - 1 for rank, row in enumerate(words) if any(map(is_url, row))]
    if is_table:
        # A title may hold a URL too.
        above_urls.sort(key=lambda rank: rank < 0 or any(map(is_url, words[rank])))
    top = [*named, *above_urls, 0][0]
    # If the rows are ragged, or the sample ends within quotes, the header alone has to say.
    samples = [lines, *([lines[top:]] if top > 0 else []), *([[lines[top]]] if top >= 0 else [])]
    delimiter = next(filter(None, map(_sniff, samples)), None)
    below = lines[top + 1 :]
    if delimiter and (is_table or named or 2 * sum(delimiter in x for x in below) > len(below)):
        return delimiter
    return None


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


def find_header(rows: list[list[str]], column: str | None, expected: bool) -> tuple[int, bool]:
    """How many rows are a title above the table, and whether the next one is a header.

    `expected` says that a row without a URL at the top is a header, rather than a bad row.
    """
    filled = list(map(trimmed, rows))
    for index, row in enumerate(filled[:MAX_TITLE_ROWS]):
        for place in (place for place, name in enumerate(row) if is_named(name, column)):
            below = (later[place] for later in filled[index + 1 :] if place < len(later))
            if not any(map(has_scheme, row)) and (
                index == 0
                or (any(map(is_url, below)) and all(_is_title(top, row) for top in filled[:index]))
            ):
                return index, True

    # A comment above a list does not name its columns, whatever commas it holds.
    comments = next((rank for rank, row in enumerate(rows) if not row[0].startswith("# ")), 0)
    if comments and len(rows[comments]) > 1 and is_url(rows[comments][0]):
        return comments, False

    # A name such as `user.id` reads as an address, so only the columns of URLs are asked.
    places = {place for row in filled for place, cell in enumerate(row) if has_scheme(cell)}
    [(width, _)] = Counter(map(len, rows[::-1])).most_common(1)
    for index, row in enumerate(filled[:MAX_TITLE_ROWS]):
        is_wide = len(rows[index]) >= width
        if any(is_url(cell) for place, cell in enumerate(row) if place in places or not places):
            if is_url(row[0]) and index and len(rows[index - 1]) >= width > 1:
                # What looked like a title names the first column, and no other has a name.
                return index - 1, True
            if is_wide or is_url(row[0]) or not _is_header_next(filled[index + 1 : index + 4]):
                return index, False
        elif is_wide and len(row) >= min(width, 2):
            return index, expected
    return 0, expected


def _is_header_next(rows: list[list[str]]) -> bool:
    return any(not any(map(has_scheme, row)) for row in rows)


def _is_title(row: list[str], header: list[str]) -> bool:
    return 1 < len(row) < len(header) or not any(map(is_url, row))


def trimmed(row: list[str]) -> list[str]:
    """Without the blank cells at its end."""
    end = len(row)
    while end and not row[end - 1].strip():
        end -= 1
    return row[:end]
