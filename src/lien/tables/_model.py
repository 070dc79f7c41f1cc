"""What the readers, the writers and the job between them share."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any

import pyarrow as pa

from lien._core.lines import escape_controls
from lien._secrets import excerpt

TEXT = pa.large_string()
# Rows that leave out most of their cells take far more room in a batch than in the file.
BATCH_CELLS = 1 << 20
_FORMATS = {
    ".csv": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
    ".parquet": "parquet",
    ".pq": "parquet",
    **dict.fromkeys([".jsonl", ".ndjson", ".json"], "jsonl"),
}


@dataclass(frozen=True)
class Reading:
    """What the user said about the input. The rest is found out."""

    format: str | None = None
    encoding: str | None = None
    delimiter: str | None = None
    quotes: bool | None = None
    column: str | None = None
    # 0 says that there is no header.
    header_line: int | None = None


@dataclass
class Rows:
    """A batch. Rows of JSON Lines also carry their text and all of their keys."""

    cells: pa.Table
    lines: pa.Array | None = None
    keys: set[str] = field(default_factory=set)

    def filter(self, mask: Any) -> Rows:
        return Rows(
            self.cells.filter(mask), None if self.lines is None else self.lines.filter(mask)
        )


# There is always a first batch, though it may have no rows.
Batches = Iterator[Rows]


def suffix_of(name: str) -> str:
    return PurePath(name.lower().removesuffix(".gz")).suffix


def format_of(name: str) -> str | None:
    return _FORMATS.get(suffix_of(name))


def listed(names: Iterable[str]) -> str:
    """Names from a file, fit for a message."""
    shown = [f"'{escape_controls(excerpt(name))}'" for name in names]
    return ", ".join(shown[:12]) + (", …" if len(shown) > 12 else "") or "none"
