"""Find the header of a table, if it has one. Only rows above a header can be a title."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable

from lien.tables._url_column import has_scheme, is_named, is_url

MAX_TITLE_ROWS = 30

# A number, a date or a time.
_FIGURE = re.compile(r"[-+ ]*+\d[-+\d.,:/ %TZ]*+")
# What stands where a URL is missing.
_NO_VALUE = re.compile(r"[\W\d_]*+|\\N|\W*+(?:n/?a|nan|null|none|nil)\W*+", re.IGNORECASE)
_REFERENCE = re.compile(r"^\s*+\.{0,2}/|^[^(:]*+:/|\.(?:html?|php|aspx?|pdf|png|jpe?g)\b")
_URL_WORD = re.compile(r"ur[li]|link|href|page|site|add?ress|domain|host", re.IGNORECASE)
# The key of flattened JSON, such as `company.website`, may end as a domain does.
_DOTTED_NAME = re.compile(r"(?!www\.)(?:\w++\.)++([a-z]{4,}+)", re.IGNORECASE)

# A row's first line and its cells.
Record = tuple[int, list[str]]


def find_header(records: list[Record], column: str | None, is_table: bool) -> tuple[int, bool]:
    """How many rows are a title above the table, and whether the next one is a header.

    In a list, as opposed to a table, only the name of the column of URLs makes a header.
    """
    rows = _with_plain_names([cells for _, cells in records])
    filled = list(map(trimmed, rows))
    if (index := _row_that_names(filled, column)) is not None:
        return index, True

    # A comment above a list does not name its columns, whatever commas it holds.
    comments = next((rank for rank, row in enumerate(rows) if not row[0].startswith("# ")), 0)
    if comments and len(rows[comments]) > 1 and is_url(rows[comments][0]):
        return comments, False
    if not is_table:
        return 0, False

    places = _url_places(filled)
    width = _usual_width(rows)
    top = range(_count_rows_above_urls(rows, places, width))
    wide = [index for index in top if len(rows[index]) >= width]
    # A spreadsheet pads a title to the width of the table, and an export may not pad its header.
    candidates = [
        *(index for index in wide if len(filled[index]) >= min(width, 2)),
        *reversed(wide),
        *(index for index in reversed(top) if len(filled[index]) >= min(_usual_width(filled), 2)),
    ]
    if not candidates:
        return 0, False
    index = candidates[0]
    is_header = not places or _is_header(rows[index], rows[index + 1 :], places)
    is_contested = places and _follows_a_rival(rows, index) and not _says_url(rows[index], places)
    if is_header and is_contested:
        if _says_url(rows[index - 1], places):
            return index - 1, True
        is_header = None
    if is_header is None:
        line = records[index][0]
        raise ValueError(
            f"line {line} may be the header, or a row with a bad URL. "
            f"Say which with --header-line {line} or --header-line 0, or give the right line."
        )
    if is_header:
        return index, True
    # Only an unmistakable name makes a title of the rows above, which may be data.
    named = (
        index
        for index in candidates
        if any(_URL_WORD.fullmatch(cell) for at, cell in enumerate(rows[index]) if at in places)
    )
    return next(((index, True) for index in named), (0, False))


def may_be_key(word: str) -> bool:
    """Whether what reads as a domain may name a column of URLs, as `company.website` does."""
    name = _DOTTED_NAME.fullmatch(word)
    return name is not None and _URL_WORD.search(name[1]) is not None


def _with_plain_names(rows: list[list[str]]) -> list[list[str]]:
    """Take the dots out of a header, so that its names are not taken for addresses."""
    for index, row in enumerate(rows[:MAX_TITLE_ROWS]):
        if any(map(has_scheme, row)):
            break
        names = [(at, cell) for at, cell in enumerate(row) if _DOTTED_NAME.fullmatch(cell)]
        below = rows[index + 1 :]
        has_figures = _has_figures(row, below) if names else []
        for place, name in names:
            urls = list(filter(is_url, (later[place] for later in below if place < len(later))))
            is_unlike_urls = may_be_key(name) and urls and all(map(has_scheme, urls))
            if (has_figures and not all(has_figures)) or (
                not has_figures and len(row) > 1 and is_unlike_urls
            ):
                rows[index] = [cell.replace(".", " ") for cell in row]
    return rows


def _follows_a_rival(rows: list[list[str]], index: int) -> bool:
    """Whether the row above may be a header that lacks the delimiter in which all the rest end."""
    width = len(rows[index]) - 1
    if not index or width < 2 or not len(trimmed(rows[index - 1])) == len(rows[index - 1]) == width:
        return False
    return all(len(trimmed(row)) <= width for row in rows[index:])


def _says_url(row: list[str], places: set[int]) -> bool:
    # One word, as `no site` is what stands for a missing URL.
    cells = [cell.strip() for place, cell in enumerate(row) if place in places]
    return any(" " not in cell and _URL_WORD.search(cell) for cell in cells)


def _row_that_names(rows: list[list[str]], column: str | None) -> int | None:
    for index, row in enumerate(rows[:MAX_TITLE_ROWS]):
        for place in (place for place, name in enumerate(row) if is_named(name, column)):
            below = (later[place] for later in rows[index + 1 :] if place < len(later))
            if not any(map(has_scheme, row)) and (
                index == 0
                or (
                    any(map(is_url, below))
                    and all(_is_title(top, row, place) for top in rows[:index])
                )
            ):
                return index
    return None


def _is_title(row: list[str], header: list[str], place: int) -> bool:
    # Below a header such as `Name,Website`, a cell that reads `url` is a placeholder.
    if 1 < len(header) <= len(row) and _URL_WORD.search(row[place]):
        return False
    return 1 < len(row) < len(header) or not any(map(is_url, row))


def _url_places(rows: list[list[str]]) -> set[int]:
    """The columns of URLs. A name such as `user.id` reads as an address, so one is not enough."""

    def places(test: Callable[[str], object], least: int) -> set[int]:
        found = Counter(place for row in rows for place, cell in enumerate(row) if test(cell))
        return {place for place, count in found.items() if count >= least}

    return (
        places(has_scheme, 1)
        or places(is_url, 2)
        or places(is_url, 1)
        or places(_REFERENCE.search, 1)
    )


def _usual_width(rows: list[list[str]]) -> int:
    return Counter(map(len, rows[::-1])).most_common(1)[0][0]


def _count_rows_above_urls(rows: list[list[str]], places: set[int], width: int) -> int:
    for index, row in enumerate(rows[:MAX_TITLE_ROWS]):
        if any(is_url(cell) for place, cell in enumerate(row) if place in places):
            # A title may hold a URL too, but it is narrower than the header that follows.
            has_header = any(not any(map(has_scheme, x)) for x in rows[index + 1 : index + 4])
            if len(row) >= width or is_url(row[0]) or not has_header:
                return index
    return min(len(rows), MAX_TITLE_ROWS)


def _has_figures(row: list[str], below: list[list[str]]) -> list[bool]:
    """For each column of figures, whether this row has one too."""
    has_figures = []
    for place, cell in enumerate(row):
        cells = [later[place] for later in below if place < len(later) and later[place].strip()]
        if not cells or not all(map(_FIGURE.fullmatch, cells)):
            continue
        if (is_figure := bool(_FIGURE.fullmatch(cell))) or not _NO_VALUE.fullmatch(cell):
            has_figures.append(is_figure)
    return has_figures


def _is_header(row: list[str], below: list[list[str]], places: set[int]) -> bool | None:
    """Whether a row without a URL names the columns, or None if it may as well be data."""
    has_figures = _has_figures(row, below)
    if not all(has_figures):
        return True
    names = [
        cell
        for place, cell in enumerate(row)
        if place in places and not _NO_VALUE.fullmatch(cell) and not _REFERENCE.search(cell)
    ]
    if not names:
        return False
    # Years, too, may name columns of figures.
    return True if not has_figures or any(map(_URL_WORD.search, names)) else None


def trimmed(row: list[str]) -> list[str]:
    """Without the blank cells at its end."""
    end = len(row)
    while end and not row[end - 1].strip():
        end -= 1
    return row[:end]
