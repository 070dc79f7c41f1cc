"""Vectorised SQL functions for DuckDB.

>>> import duckdb
>>> connection = duckdb.connect()
>>> register(connection)
>>> connection.sql("select url_host('Example.com/a'), url_error('http://')").fetchall()
[('example.com', 'host-missing')]
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from lien import columns
from lien._extras import needs_extra
from lien._fields import FIELDS, PARAM_PREFIX

with needs_extra("tables"):
    import duckdb
    import pyarrow as pa

__all__ = ["register", "register_extract"]

_TEXT = "VARCHAR"
# By name, then by options. A function stays in its database when the connection that made it
# closes, and DuckDB would then call into freed memory.
_KEPT_ALIVE: dict[str, dict[Hashable, Callable[..., Any]]] = {}


def register(
    connection: duckdb.DuckDBPyConnection,
    *,
    prefix: str = "url_",
    guess: bool = True,
    errors: columns.Errors = "null",
) -> None:
    """Add a function for each field, such as `url_host(url)`, and these:

    `url_param(url, name)`, `url_join(base, reference)`, `url_without_params(url, [name, ...])`,
    `url_percent_encode(text, part)` and `url_percent_decode(text, part)`.
    """

    def get(field: str, rows: Any) -> Any:
        return columns.extract(rows, field, guess=guess, errors=errors)[0]

    def drop(rows: Any, names: list[str | None]) -> Any:
        known = (name for name in names if name is not None)
        return columns.without_params(rows, *known, guess=guess, errors=errors)

    create = partial(_create, connection, (prefix, guess, errors))
    for field in FIELDS:
        create(prefix + field, partial(get, field), [_TEXT])
    create(prefix + "join", partial(columns.join, errors=errors), [_TEXT, _TEXT])
    with_argument: dict[str, tuple[Callable[[Any, Any], Any], str]] = {
        "param": (lambda rows, name: get(PARAM_PREFIX + name, rows), _TEXT),
        "without_params": (drop, _TEXT + "[]"),
        # DuckDB has its own `url_encode` and `url_decode`.
        "percent_encode": (columns.encode, _TEXT),
        "percent_decode": (partial(columns.decode, errors=errors), _TEXT),
    }
    for name, (function, kind) in with_argument.items():
        create(prefix + name, partial(_by_argument, function), [_TEXT, kind])


def register_extract(
    connection: duckdb.DuckDBPyConnection,
    name: str,
    fields: str | Iterable[str],
    *,
    guess: bool = True,
    errors: columns.Errors = "null",
) -> None:
    """Add a function that gives a struct of several fields, for which each row is parsed once."""
    names = [fields] if isinstance(fields, str) else list(fields)

    def extract(rows: Any) -> Any:
        return columns.extract(rows, names, guess=guess, errors=errors).to_struct_array()

    _create(connection, (tuple(names), guess, errors), name, extract, [_TEXT])


def _create(
    connection: duckdb.DuckDBPyConnection,
    options: Hashable,
    name: str,
    function: Callable[..., Any],
    parameters: list[str],
) -> None:
    nothing = function(*(pa.chunked_array([], pa.string()) for _ in parameters))
    (result,) = connection.from_arrow(pa.table({"result": nothing})).types
    # DuckDB counts the parameters of the signature.
    unary, binary = (lambda rows: function(rows)), (lambda rows, other: function(rows, other))
    versions = _KEPT_ALIVE.setdefault(name, {})
    is_new = options not in versions
    with suppress(duckdb.InvalidInputException):
        connection.remove_function(name)
    try:
        connection.create_function(  # type: ignore[call-overload]  # Its enums move about.
            name,
            versions.setdefault(options, unary if len(parameters) == 1 else binary),
            [connection.sqltype(parameter) for parameter in parameters],
            result,
            type="arrow",
            # By default DuckDB refuses a null result for an argument that is not null.
            null_handling="special",
        )
    except duckdb.CatalogException:
        # Only the connection that made a function can replace it.
        if is_new:
            del versions[options]
        if list(versions) != [options]:
            raise ValueError(
                f"the database has a function {name} that may have other options: "
                "use it as it is, or choose another name or prefix"
            ) from None


def _by_argument(function: Callable[[Any, Any], Any], rows: Any, arguments: Any) -> Any:
    """Call once for each value of the argument, which in SQL may differ from row to row."""
    if len(arguments) and not arguments.null_count and arguments[1:].equals(arguments[:-1]):
        return function(rows, arguments[0].as_py())
    groups: dict[Any, list[int]] = {}
    for index, argument in enumerate(arguments.to_pylist()):
        if argument is not None:
            key = tuple(argument) if isinstance(argument, list) else argument
            groups.setdefault(key, []).append(index)
    results = [None] * len(rows)
    for argument, indices in groups.items():
        values = function(rows.take(indices), argument).to_pylist()
        for index, value in zip(indices, values, strict=True):
            results[index] = value
    return pa.array(results, pa.large_string())
