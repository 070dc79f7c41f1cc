"""Column functions for PySpark, which run `lien.columns` on each Arrow batch.

A column is a `Column` or its name. lien must be installed on the executors too.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from lien._extras import needs_extra

with needs_extra("spark"):
    import pyarrow as pa
    from pyspark.sql import Column
    from pyspark.sql.functions import arrow_udf  # type: ignore[attr-defined]
    from pyspark.sql.pandas.types import from_arrow_type

from lien import columns
from lien.url import URL

__all__ = ["decode", "encode", "extract", "get", "join", "without_params"]


def get(
    urls: Column | str,
    field: str,
    *,
    base: str | URL | Column | None = None,
    guess: bool = True,
    errors: columns.Errors = "null",
) -> Column:
    """One field. A `base` is one URL, or a `Column`."""
    return _extract(lambda table: table[0], urls, [field], base, guess, errors).alias(field)


def extract(
    urls: Column | str,
    fields: str | Iterable[str],
    *,
    base: str | URL | Column | None = None,
    guess: bool = True,
    errors: columns.Errors = "null",
) -> Column:
    """A struct of several fields, for which each row is parsed once."""
    names = [fields] if isinstance(fields, str) else list(fields)
    return _extract(lambda table: table.to_struct_array(), urls, names, base, guess, errors)


def join(
    bases: Column | str, references: Column | str, *, errors: columns.Errors = "null"
) -> Column:
    """Each reference resolved against its base. Use `lit` for a single one of either."""
    return _mapped("url_join", partial(columns.join, errors=errors), bases, references)


def without_params(
    urls: Column | str, *names: str, guess: bool = True, errors: columns.Errors = "null"
) -> Column:
    """The URLs without the parameters of these names, in which `*` stands for any text."""

    def drop(rows: Any, threads: int) -> Any:
        return columns.without_params(rows, *names, guess=guess, errors=errors, threads=threads)

    return _mapped("url_without_params", drop, urls)


def encode(texts: Column | str, part: str = "component") -> Column:
    """The text, percent-encoded for a part of a URL."""
    return _mapped("percent_encode", partial(columns.encode, part=part), texts)


def decode(
    texts: Column | str, part: str = "component", *, errors: columns.Errors = "null"
) -> Column:
    """The text, percent-decoded."""
    return _mapped("percent_decode", partial(columns.decode, part=part, errors=errors), texts)


def _extract(
    pick: Callable[[Any], Any],
    urls: Column | str,
    names: list[str],
    base: Any,
    guess: bool,
    errors: columns.Errors,
) -> Column:
    base_columns = [base] if isinstance(base, Column) else []
    # A Column cannot be sent to the executors.
    one_base = None if base_columns else base

    def run(rows: Any, base: Any = one_base, *, threads: int) -> Any:
        return pick(
            columns.extract(rows, names, base=base, guess=guess, errors=errors, threads=threads)
        )

    return _mapped("url_extract", run, urls, *base_columns)


def _mapped(name: str, function: Callable[..., Any], *inputs: Column | str) -> Column:
    # A run on no rows gives the type, and refuses a wrong argument before any job starts.
    result_type = from_arrow_type(function(*([] for _ in inputs), threads=1).type)

    def run(*batch):  # type: ignore[no-untyped-def]  # Spark would evaluate the annotations.
        # Spark runs a task on each core already.
        return pa.concat_arrays(function(*batch, threads=1).chunks)

    run.__name__ = name
    column: Column = arrow_udf(run, result_type)(*inputs)
    return column
