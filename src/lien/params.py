"""The parameters of a query or a form."""

from __future__ import annotations

from collections.abc import Mapping

import cython

if not cython.compiled:
    from lien._core.chars import QUERY_SET
    from lien._core.codes import ABSENT
    from lien._core.native import is_ascii, utf8
    from lien._core.query import find_name_end, find_value, next_pair, value_of
    from lien._core.structs import Span
    from lien._pairs import pairs_of, query_of
    from lien._strings import decoded_bytes, decoded_text, repaired, require_str

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from typing_extensions import TypeVar

    from lien._pairs import Pairs

    Default = TypeVar("Default", default=None)

__all__ = ["Params"]

# Scanning is quicker for a few names, but would make reading every name quadratic.
SCANS_BEFORE_INDEXING = 16


class Params:
    """Params(source='', encoding=None)\n--\n
    An ordered, immutable list of name-value pairs that also reads like a mapping.

    It is made from a query, with or without its `?`, or from a mapping or pairs. A repeated name
    gives its first value. The query is kept as written and decoded on demand, in `encoding`
    (UTF-8 by default); as in a browser, bytes that are not valid in it read as U+FFFD.

    >>> params = Params("tag=a&tag=b+c")
    >>> params["tag"], params.get_all("tag"), len(params)
    ('a', ['a', 'b c'], 2)
    """

    def __init__(self, source: str | bytes | Pairs = "", encoding: str | None = None) -> None:
        if cython.compiled and self._query is not None:
            raise TypeError("Params cannot be changed")
        if encoding is not None:
            "".encode(encoding)
        if isinstance(source, Params):
            query = source._query
            encoding = encoding or source._encoding
        elif isinstance(source, (str, bytes)):
            query = repaired(source, QUERY_SET, encoding).removeprefix("?")
        else:
            query = query_of(pairs_of(source, encoding), False)
        self._query: str = query
        self._encoding: str | None = encoding
        self._index: dict[str, list[str]] | None = None
        self._scans = 0

    def _decode(self, span: Span) -> str:
        if self._encoding is None:
            return decoded_text(utf8(self._query), span, True)
        return decoded_bytes(utf8(self._query), span, True).decode(self._encoding, "replace")

    def _find(self, name: object, limit: int) -> list[str]:
        """The values of a name, up to `limit` of them."""
        wanted = require_str(name, "a parameter name")
        size = len(self._query)
        self._scans += 1
        # Several spellings may decode to a name outside ASCII, so it is compared once decoded.
        if (
            self._scans > SCANS_BEFORE_INDEXING
            or self._encoding is not None
            or not is_ascii(wanted)
        ):
            return self._indexed().get(wanted, [])[: None if limit == ABSENT else limit]
        values: list[str] = []
        start = 0
        while len(values) != limit:
            value = find_value(utf8(self._query), start, size, utf8(wanted), len(wanted))
            if value.start == ABSENT:
                break
            values.append(self._decode(value))
            start = value.end
        return values

    def _indexed(self) -> dict[str, list[str]]:
        if self._index is not None:
            return self._index
        index: dict[str, list[str]] = {}
        for name, value in self.items():
            index.setdefault(name, []).append(value)
        # Set once, so that no thread frees an index that another is reading.
        with cython.critical_section(self):  # type: ignore[no-untyped-call]
            if self._index is None:
                self._index = index
        return index

    def __getitem__(self, name: str) -> str:
        values = self._find(name, 1)
        if not values:
            raise KeyError(name)
        return values[0]

    def get(self, name: str, default: Default = None) -> str | Default:  # type: ignore[assignment]
        """The first value of `name`, or `default`."""
        values = self._find(name, 1)
        return values[0] if values else default

    def get_all(self, name: str) -> list[str]:
        """Every value of `name`, in order."""
        return self._find(name, ABSENT)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and len(self._find(name, 1)) > 0

    def items(self) -> list[tuple[str, str]]:
        """Every pair, in order."""
        items = []
        size = len(self._query)
        src = utf8(self._query)
        pair = next_pair(src, 0, size)
        while pair.start != ABSENT:
            name = self._decode(Span(pair.start, find_name_end(src, pair)))
            items.append((name, self._decode(value_of(src, pair))))
            pair = next_pair(src, pair.end, size)
        return items

    def keys(self) -> list[str]:
        """The name of every pair, in order."""
        return [name for name, _ in self.items()]

    def values(self) -> list[str]:
        """The value of every pair, in order."""
        return [value for _, value in self.items()]

    def __iter__(self) -> Iterator[str]:
        return iter(self.keys())

    def _written_pairs(self) -> list[str]:
        return [pair for pair in self._query.split("&") if pair]

    def __len__(self) -> int:
        return len(self._written_pairs())

    def _byte_pairs(self) -> list[tuple[bytes, bytes]]:
        # Latin-1 gives each byte a character of its own.
        items = params_of(self._query, "latin-1").items()
        return [(name.encode("latin-1"), value.encode("latin-1")) for name, value in items]

    def sorted(self) -> Params:
        """The pairs as written, in the stable order by name of `URLSearchParams.sort`."""
        keys = [name.encode("utf-16-be") for name in self.keys()]
        pairs = self._written_pairs()
        order = list(range(len(pairs)))
        order.sort(key=keys.__getitem__)
        return params_of("&".join([pairs[i] for i in order]), self._encoding)

    def to_form(self) -> str:
        """The pairs as `application/x-www-form-urlencoded`, with `+` for a space."""
        return query_of(pairs_of(self, None), True)

    def __str__(self) -> str:
        return self._query

    def __repr__(self) -> str:
        from lien._secrets import redact

        encoding = "" if self._encoding is None else f", encoding={self._encoding!r}"
        return f"Params({redact(self._query)!r}{encoding})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Params):
            return NotImplemented
        if self._encoding == other._encoding:
            # Bytes that do not decode still tell two queries apart.
            return self._byte_pairs() == other._byte_pairs()
        return self.items() == other.items()

    def __hash__(self) -> int:
        return hash(tuple(self.items()))

    def __reduce__(self) -> tuple[type[Params], tuple[str, str | None]]:
        return Params, ("?" + self._query, self._encoding)


Mapping.register(Params)


def params_of(query: str, encoding: str | None) -> Params:
    """Params over ASCII text that is known to be a query."""
    params = Params.__new__(Params)
    params._query = query
    params._encoding = encoding
    params._index = None
    params._scans = 0
    return params
