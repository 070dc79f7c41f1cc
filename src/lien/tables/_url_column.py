"""Find the column that holds the URLs."""

from __future__ import annotations

import re
from collections.abc import Callable

import pyarrow as pa

from lien.errors import InvalidURL
from lien.tables._model import listed
from lien.url import URL

SAMPLE_ROWS = 200
_SCHEME = re.compile(r"\s*+(?:[a-z][a-z\d+.-]*+://|mailto:)", re.IGNORECASE)


def has_scheme(cell: str) -> bool:
    return _SCHEME.match(cell) is not None


def is_url(cell: str) -> bool:
    """Whether a cell is meant as a URL: it has a scheme, or is an address such as `example.com`."""
    try:
        return has_scheme(cell) or bool(URL.guess(cell).host)
    except InvalidURL:
        return False


def is_named(name: str, wanted: str | None) -> bool:
    return name.strip().casefold() == (wanted or "url").strip().casefold()


def find_url_column(sample: pa.Table, wanted: str | None, has_base: bool) -> int:
    names = sample.column_names
    named = [index for index, name in enumerate(names) if is_named(name, wanted)]
    if wanted is not None:
        fitting = [index for index in named if names[index] == wanted] or named
        if not fitting and wanted.isdecimal() and 1 <= int(wanted) <= len(names):
            return int(wanted) - 1
        if not fitting:
            raise ValueError(f"no column is named {listed([wanted])}. There are: {listed(names)}.")
    elif len(names) == 1:
        return 0
    else:
        texts = list(map(_first_texts, sample.columns))
        paths = _mostly(_is_path, texts)
        fitting = (
            sorted({*named, *_mostly(has_scheme, texts)})
            or (paths if has_base else [])
            # Beside paths, a bare domain may as well be where each visitor came from.
            or sorted({*paths, *_mostly(_names_a_site, texts)})
        )
        if not fitting:
            raise ValueError(f"no column holds URLs. Choose with --column among: {listed(names)}.")
    if len(fitting) > 1:
        numbers = ", ".join(str(index + 1) for index in fitting[:12])
        raise ValueError(
            f"several columns fit: {listed(names[index] for index in fitting)}. "
            f"Give --column the name or the number ({numbers}) of one."
        )
    return fitting[0]


def holds_paths(column: pa.ChunkedArray) -> bool:
    return bool(_mostly(_is_path, [_first_texts(column)]))


def _is_path(cell: str) -> bool:
    return cell.startswith("/") and not cell.startswith("//")


def _names_a_site(cell: str) -> bool:
    """A bare IP address is more likely that of a client, in a log."""
    return is_url(cell) and (has_scheme(cell) or "/" in cell or URL.guess(cell).ip is None)


def _first_texts(column: pa.ChunkedArray) -> list[str]:
    if "string" not in str(column.type) and "binary" not in str(column.type):
        return []
    cells = column.drop_null()[: 10 * SAMPLE_ROWS].to_pylist()
    texts = (cell.decode(errors="replace") if isinstance(cell, bytes) else cell for cell in cells)
    return [text for text in texts if isinstance(text, str) and text.strip()][:SAMPLE_ROWS]


def _mostly(test: Callable[[str], bool], columns: list[list[str]]) -> list[int]:
    return [
        index
        for index, cells in enumerate(columns)
        if cells and 2 * sum(map(test, cells)) >= len(cells)
    ]
