"""Importing this module gives a pandas Series a `url` accessor. Results keep the index.

>>> import pandas as pd
>>> pd.Series({"a": "example.com:81", "b": "http://"}).url.get("port").to_dict()
{'a': 81, 'b': None}
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import pandas as pd

from lien import columns
from lien._extras import needs_extra
from lien.url import Reference

with needs_extra("tables"):
    import pyarrow as pa

__all__ = ["URLAccessor"]

# The types that can hold a missing value, so that a port never turns into a float.
_DTYPES = {
    pa.large_string(): pd.StringDtype("pyarrow"),
    pa.int32(): pd.Int32Dtype(),
    pa.bool_(): pd.BooleanDtype(),
}


@pd.api.extensions.register_series_accessor("url")
class URLAccessor:
    """The functions of `lien.columns`, with their options. A second Series is aligned by label."""

    def __init__(self, series: pd.Series) -> None:
        self._rows = series

    def get(self, field: str, *, base: Any = None, **options: Any) -> pd.Series:
        """One field, as a Series of that name."""
        return self.extract([field], base=base, **options)[field]

    def extract(
        self, fields: str | Iterable[str], *, base: Any = None, **options: Any
    ) -> pd.DataFrame:
        """A column for each field. Each row is parsed once."""
        table = columns.extract(self._rows, fields, base=self._aligned(base), **options)
        arrays = {name: _pandas_array(table[name]) for name in table.column_names}
        return pd.DataFrame(arrays, index=self._rows.index, copy=False)

    def join(self, references: Any, **options: Any) -> pd.Series:
        """One reference, or a column of them, resolved against these URLs."""
        if isinstance(references, str | Reference):
            references = [str(references)] * len(self._rows)
        return self._series(columns.join(self._rows, self._aligned(references), **options))

    def without_params(self, *names: str, **options: Any) -> pd.Series:
        """The URLs without the parameters of these names, in which `*` stands for any text."""
        return self._series(columns.without_params(self._rows, *names, **options))

    def encode(self, part: str = "component", **options: Any) -> pd.Series:
        """The text, percent-encoded for a part of a URL."""
        return self._series(columns.encode(self._rows, part, **options))

    def decode(self, part: str = "component", **options: Any) -> pd.Series:
        """The text, percent-decoded."""
        return self._series(columns.decode(self._rows, part, **options))

    def _aligned(self, other: Any) -> Any:
        if not isinstance(other, pd.Series) or other.index.equals(self._rows.index):
            return other
        if not other.index.is_unique:
            raise ValueError(
                "the two Series have different indexes, and a label repeats: "
                "pass .to_numpy() to pair their rows by position"
            )
        return other.reindex(self._rows.index)

    def _series(self, array: pa.ChunkedArray) -> pd.Series:
        return pd.Series(_pandas_array(array), self._rows.index, name=self._rows.name, copy=False)


def _pandas_array(array: pa.ChunkedArray) -> Any:
    return (_DTYPES.get(array.type) or pd.ArrowDtype(array.type)).__from_arrow__(array)
