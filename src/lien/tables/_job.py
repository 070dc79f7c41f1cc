"""Add fields to the rows of a table, and keep count of what was found."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from lien import columns
from lien.tables._cells import plain_texts
from lien.tables._delimited import is_blank_cell
from lien.tables._model import TEXT, Batches, Rows, listed
from lien.tables._url_column import find_url_column, holds_paths
from lien.tables._writing import Write
from lien.url import URL


@dataclass
class Tally:
    rows: int = 0
    without_url: int = 0
    duplicates: int = 0
    causes: Counter[str] = field(default_factory=Counter)
    values: Counter[str | None] = field(default_factory=Counter)


@dataclass
class Job:
    fields: list[str]
    prefix: str
    column: str | None
    base: URL | None
    guess: bool
    dedupe: bool
    counted: str | None
    note: Callable[[str], None]
    tally: Tally = field(default_factory=Tally)
    _seen: set[str] = field(default_factory=set)

    def run(self, batches: Batches, write: Write | None, reject: Write | None) -> None:
        first = next(batches)
        place = find_url_column(first.cells, self.column, self.base is not None)
        if self.guess and self.base is None and holds_paths(first.cells[place]):
            raise ValueError(
                f"the column {listed([first.cells.column_names[place]])} holds paths. "
                "Give their site with --base, or --base file:/// if they are files."
            )
        taken = {*first.cells.column_names, *first.keys}
        names = self._free_names(self.fields, taken)
        reject_names = self._free_names(["row", "error"] if reject else [], taken)
        wanted = [*self.fields, "error"]
        wanted += ["clean"] * self.dedupe + ([self.counted] if self.counted else [])

        for rows in chain([first], batches):
            if clash := rows.keys.intersection([*names, *reject_names]):
                raise ValueError(
                    f"a late row has its own key {listed(clash)}; name the new ones with --prefix"
                )
            urls = _urls(rows.cells, place)
            found = columns.extract(urls, wanted, base=self.base, guess=self.guess)
            if reject:
                is_bad = found["error"].is_valid().combine_chunks()
                numbers = pc.add(pc.indices_nonzero(is_bad).cast(pa.int64()), self.tally.rows + 1)
                details = [numbers, found["error"].drop_null()]
                reject(rows.filter(is_bad), dict(zip(reject_names, details, strict=True)))
            self.tally.rows += len(urls)
            self.tally.without_url += urls.null_count
            _count(self.tally.causes, found["error"].drop_null())
            if self.dedupe:
                rows, found = self._without_duplicates(rows, found)
            if self.counted:
                is_read = pc.is_null(found["error"]) if self.counted != "error" else None
                values = found[self.counted]
                _count(self.tally.values, values if is_read is None else values.filter(is_read))
            if write:
                write(rows, {name: found[field] for name, field in names.items()})

    def _free_names(self, fields: Iterable[str], taken: set[str]) -> dict[str, str]:
        """Each field by the name of its column. Some programs ignore the case of names."""
        folded = {name.strip().casefold() for name in taken}
        names = {}
        for name in fields:
            usual = free = self.prefix + name
            while free.casefold() in folded:
                free = "lien_" + free
            if free != usual:
                self.note(
                    f"there is a column {listed([usual])}, so the new one is {listed([free])}"
                )
            names[free] = name
        return names

    def _without_duplicates(self, rows: Rows, found: pa.Table) -> tuple[Rows, pa.Table]:
        seen = self._seen
        is_first = []
        for clean in found["clean"].to_pylist():
            is_first.append(clean not in seen)
            # Bad rows have no clean form, and are never merged.
            if clean is not None:
                seen.add(clean)
        self.tally.duplicates += is_first.count(False)
        mask = pa.array(is_first, pa.bool_())
        return rows.filter(mask), found.filter(mask)


def _urls(cells: pa.Table, place: int) -> Any:
    """The column as text, in which an empty cell is a missing URL rather than a bad one."""
    column = cells[place]
    kind = column.type.value_type if pa.types.is_dictionary(column.type) else column.type
    if kind in (pa.binary(), pa.large_binary(), pa.binary_view()):
        return column
    if kind not in (pa.string(), TEXT, pa.string_view(), pa.null()):
        raise ValueError(f"the column {listed([cells.column_names[place]])} holds {kind}, not text")
    texts = column.cast(TEXT)
    is_blank = is_blank_cell(texts)
    return pc.if_else(is_blank, None, texts) if pc.any(is_blank).as_py() else texts


def _count(counter: Counter[Any], column: pa.ChunkedArray) -> None:
    values, counts = plain_texts(column).value_counts().flatten()
    counter.update(dict(zip(values.to_pylist(), counts.to_pylist(), strict=True)))
