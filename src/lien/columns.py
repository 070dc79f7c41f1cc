"""Whole columns of URLs, through the same parser as `URL`, as Arrow in and out.

A column is a list, a NumPy array, a pandas or Polars series, or anything else that Arrow can read.
A bad row gives nulls, or with `errors="raise"` an InvalidURL. `threads` defaults to all cores.
"""

from __future__ import annotations

import struct
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Literal

from lien import percent
from lien._batches import Field, arrow_type, compute, run, strings_of
from lien._core import codes
from lien._core.query import pack_patterns
from lien._extras import needs_extra
from lien._fields import field_code
from lien.errors import InvalidURL
from lien.url import URL, Reference

with needs_extra("tables"):
    import pyarrow as pa

__all__ = ["decode", "encode", "extract", "field_type", "join", "without_params"]

Errors = Literal["null", "raise"]


def field_type(field: str) -> pa.DataType:
    """The Arrow type of a field."""
    return arrow_type(field_code(field)[0])


def extract(
    urls: Any,
    fields: str | Iterable[str],
    *,
    base: Any = None,
    guess: bool = True,
    errors: Errors = "null",
    threads: int | None = None,
) -> pa.Table:
    """A table of the named fields, with one row for each row of `urls`.

    Rows are read as `URL.guess` reads them, or as `URL` does if `guess` is false. With a `base`,
    which is one URL or a column, they are references.

    >>> extract(["example.com/?a=1", "http://"], ["host", "param.a", "error"]).to_pydict()
    {'host': ['example.com', None], 'param.a': ['1', None], 'error': [None, 'host-missing']}
    """
    names = [fields] if isinstance(fields, str) else list(dict.fromkeys(fields))
    if not names:
        raise ValueError("name at least one field")
    arrays = _parse(urls, list(map(field_code, names)), base, guess, errors, threads)
    return pa.Table.from_arrays(arrays, names)


def join(
    base: Any, references: Any, *, errors: Errors = "null", threads: int | None = None
) -> pa.ChunkedArray:
    """Each reference resolved against `base`, which is one URL or a column.

    >>> join(["https://example.com/a/", "https://example.org/"], ["b", "c"]).to_pylist()
    ['https://example.com/a/b', 'https://example.org/c']
    """
    return _parse(references, [(codes.TEXT, b"")], base, False, errors, threads)[0]


def without_params(
    urls: Any, *names: str, guess: bool = True, errors: Errors = "null", threads: int | None = None
) -> pa.ChunkedArray:
    """Each URL without the parameters of these names, in which `*` stands for any text.

    >>> without_params(["https://example.com/?id=1&utm_source=x"], "utm_*").to_pylist()
    ['https://example.com/?id=1']
    """
    field = (codes.WITHOUT_PARAMS, pack_patterns(names))
    return _parse(urls, [field], None, guess, errors, threads)[0]


def encode(texts: Any, part: str = "component", *, threads: int | None = None) -> pa.ChunkedArray:
    """Each row through `percent.encode`, in UTF-8."""
    rows = strings_of(texts, drop_broken=True)
    return run(rows, [_recoding(codes.ENCODED, part)], None, False, threads)[0]


def decode(
    texts: Any, part: str = "component", *, errors: Errors = "null", threads: int | None = None
) -> pa.ChunkedArray:
    """Each row through `percent.decode`, in UTF-8."""
    rows = strings_of(texts)
    decoded = run(rows, [_recoding(codes.DECODED, part)], None, False, threads)[0]
    if _is_raising(errors) and decoded.null_count > rows.null_count:
        # A dictionary may hide nulls among its values. Encoding leaves exactly the null rows null.
        is_bad = compute().and_(decoded.is_null(), encode(rows, threads=threads).is_valid())
        if (index := _first_true(is_bad)) >= 0:
            with _naming_row(index):
                percent.decode(rows[index].as_py(), part)
    return decoded


def _recoding(direction: int, part: str) -> Field:
    return direction, struct.pack("=i", percent._escaped_in(part))


def _is_raising(errors: str) -> bool:
    if errors not in ("null", "raise"):
        raise ValueError(f"errors must be 'null' or 'raise', not {errors!r}")
    return errors == "raise"


def _parse(
    urls: Any, fields: list[Field], base: Any, guess: bool, errors: str, threads: int | None
) -> list[pa.ChunkedArray]:
    rows = strings_of(urls)
    if isinstance(base, str | Reference):
        base = str(URL(base))
    elif base is not None:
        base = strings_of(base)
        if len(base) != len(rows):
            raise ValueError(f"there are {len(rows)} rows but {len(base)} bases")
    guess = guess and base is None
    if not _is_raising(errors):
        return run(rows, fields, base, guess, threads)

    *arrays, faults = run(rows, [*fields, (codes.ERROR, b"")], base, guess, threads)
    if faults.null_count < len(faults):
        index = _first_true(faults.is_valid())
        row_base = base if base is None or isinstance(base, str) else _text_at(base, index)
        with _naming_row(index):
            URL.guess(_text_at(rows, index)) if guess else URL(_text_at(rows, index), row_base)
    return arrays


def _first_true(mask: pa.ChunkedArray) -> int:
    return int(compute().index(mask, True).as_py())


def _text_at(rows: pa.ChunkedArray, index: int) -> Any:
    value = rows[index].as_py()
    return value.decode(errors="surrogateescape") if isinstance(value, bytes) else value


@contextmanager
def _naming_row(index: int) -> Iterator[None]:
    """Raise the scalar function's own error, with the row's index in it."""
    try:
        yield
    except InvalidURL as error:
        reason = f"Row {index}: {error.reason}"
        raise InvalidURL(error.code, reason, error.position, error.hint, error.excerpt) from None
