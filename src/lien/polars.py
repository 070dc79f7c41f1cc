"""Importing this module gives Polars expressions a `url` namespace, for eager and lazy queries.

>>> import polars as pl
>>> pl.DataFrame({"u": ["example.com/a", "http://"]}).select(pl.col("u").url.get("path"))["u"].to_list()
['/a', None]
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import polars as pl

from lien import columns
from lien._extras import needs_extra
from lien.errors import InvalidURL
from lien.url import URL, Reference

with needs_extra("tables"):
    import pyarrow as pa

__all__ = ["URLNamespace"]


@pl.api.register_expr_namespace("url")
class URLNamespace:
    """The functions of `lien.columns`. A `base` is one URL, or an expression for a column."""

    def __init__(self, expression: pl.Expr) -> None:
        self._rows = expression

    def get(
        self,
        field: str,
        *,
        base: str | URL | pl.Expr | None = None,
        guess: bool = True,
        errors: columns.Errors = "null",
    ) -> pl.Expr:
        """One field."""
        return self._extract(lambda table: table[0], [field], base, guess, errors)

    def extract(
        self,
        fields: str | Iterable[str],
        *,
        base: str | URL | pl.Expr | None = None,
        guess: bool = True,
        errors: columns.Errors = "null",
    ) -> pl.Expr:
        """A struct of several fields, for which each row is parsed once."""
        names = [fields] if isinstance(fields, str) else list(fields)
        return self._extract(lambda table: table.to_struct_array(), names, base, guess, errors)

    def join(self, references: str | URL | pl.Expr, *, errors: columns.Errors = "null") -> pl.Expr:
        """One reference, or a column of them, resolved against these URLs."""
        return _mapped(
            partial(columns.join, errors=errors), errors, self._rows, _expression(references)
        )

    def without_params(
        self, *names: str, guess: bool = True, errors: columns.Errors = "null"
    ) -> pl.Expr:
        """The URLs without the parameters of these names, in which `*` stands for any text."""

        def drop(rows: Any, threads: int) -> Any:
            return columns.without_params(rows, *names, guess=guess, errors=errors, threads=threads)

        return _mapped(drop, errors, self._rows)

    def encode(self, part: str = "component") -> pl.Expr:
        """The text, percent-encoded for a part of a URL."""
        return _mapped(partial(columns.encode, part=part), "null", self._rows)

    def decode(self, part: str = "component", *, errors: columns.Errors = "null") -> pl.Expr:
        """The text, percent-decoded."""
        return _mapped(partial(columns.decode, part=part, errors=errors), errors, self._rows)

    def _extract(
        self,
        pick: Callable[[Any], Any],
        names: list[str],
        base: Any,
        guess: bool,
        errors: columns.Errors,
    ) -> pl.Expr:
        def extract(rows: Any, base: Any = base, *, threads: int) -> Any:
            return pick(
                columns.extract(rows, names, base=base, guess=guess, errors=errors, threads=threads)
            )

        if base is None or isinstance(base, str | Reference):
            return _mapped(extract, errors, self._rows)
        return _mapped(extract, errors, self._rows, _expression(base))


def _expression(value: object) -> pl.Expr:
    if isinstance(value, pl.Expr):
        return value
    if isinstance(value, str | Reference):
        return pl.lit(str(value))
    kind = type(value).__name__
    raise TypeError(f"expected a URL or an expression such as pl.col('name'), not {kind}")


def _mapped(function: Callable[..., Any], errors: columns.Errors, *inputs: pl.Expr) -> pl.Expr:
    # A run on no rows gives a lazy query its schema, and refuses a wrong argument at once.
    dtype = _series("", function(*([] for _ in inputs), threads=1)).dtype

    def run(batch: Sequence[pl.Series]) -> pl.Series:
        # A literal comes as a single row.
        size = next((len(rows) for rows in batch if len(rows) != 1), 1)
        full = [rows if len(rows) == size else rows.new_from_index(0, size) for rows in batch]
        try:
            return _series(batch[0].name, function(*full, threads=pl.thread_pool_size()))
        except InvalidURL as error:
            # Polars rebuilds an exception from its message alone, which InvalidURL does not allow.
            raise ValueError(str(error)) from None

    # Polars moves an element-wise function into a scan or before a filter, where it would raise on
    # rows that the query never gives it.
    may_move = errors != "raise"
    if len(inputs) == 1:
        # Unlike `pl.map_batches`, this maps each column of a selection such as `pl.all()`.
        return inputs[0].map_batches(lambda rows: run([rows]), dtype, is_elementwise=may_move)
    return pl.map_batches(inputs, run, dtype, is_elementwise=may_move)


def _series(name: str, array: pa.ChunkedArray) -> pl.Series:
    # Polars 1 crashes on a list of text that `pl.Series` has taken from Arrow directly.
    return pl.DataFrame(pl.from_arrow(pa.table([array], ["_"]), rechunk=False))["_"].alias(name)
