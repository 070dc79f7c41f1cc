"""What every typed view shares: parsing, a repr without secrets, and the coding of its fields."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import MISSING, dataclass, field, fields
from typing import ClassVar, Self, TypeAlias, TypeVar, dataclass_transform

from lien import percent
from lien._file_paths import name_bytes
from lien._secrets import MASK, mask_cut_password, redact
from lien.errors import N_, InvalidURL
from lien.url import URI, URL

Address: TypeAlias = str | URL | URI
Value = TypeVar("Value")

# The metadata of a field that holds a secret or personal data.
SECRET = {"secret": True}
_SHOWN_BYTES = 64
# All that `str.splitlines` breaks at is here. A tab breaks nothing.
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f\x85\u2028\u2029]")


class View:
    """The fields of one scheme's URLs. `parse` reads them, and `str` writes them back.

    A subclass is a frozen dataclass that sets `SCHEMES` and defines `from_url` and `__str__`. It
    checks its fields in `__post_init__`, so that a view that is built obeys the same rules as one
    that is parsed.
    """

    SCHEMES: ClassVar[tuple[str, ...]] = ()
    _may_hold_password = False

    @classmethod
    def parse(cls, text: Address) -> Self:
        """The view of a URL. Another scheme, or a fault in this one's syntax, raises InvalidURL."""
        url = text if isinstance(text, URL) else URL(text)
        require_scheme(url.scheme, cls.SCHEMES)
        return cls.from_url(url)._read_from(str(text))

    @classmethod
    def from_url(cls, url: URL) -> Self:
        """The view of a URL that is known to have one of `SCHEMES`."""
        raise NotImplementedError

    def _read_from(self, text: str) -> Self:
        """If a raw `/`, `?` or `#` has cut a password short, any field may hold a piece of it."""
        if mask_cut_password(text) != text:
            self._set(_may_hold_password=True)
        return self

    def _set(self, **values: object) -> None:
        """Store the checked form of fields, while the view is being made."""
        self.__dict__.update(values)

    def __repr__(self) -> str:
        if self._may_hold_password:
            return f"{type(self).__name__}({MASK})"
        shown = (
            f"{entry.name}={_shown(entry.name, value)}"
            for entry in fields(self)  # type: ignore[arg-type]
            if entry.init and entry.repr
            for value in [getattr(self, entry.name)]
            if entry.default is MISSING or value != entry.default
        )
        return f"{type(self).__name__}({', '.join(shown)})"


class EquivalentView(View):
    """A view whose RFC says which spellings are equivalent. Those are equal."""

    def _identity(self) -> object:
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, EquivalentView) or other.SCHEMES != self.SCHEMES:
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def view(cls: type[Value]) -> type[Value]:
    """Make a frozen dataclass that keeps the repr of `View`, and its own equality if it has one."""
    return dataclass(frozen=True, repr=False, eq=not issubclass(cls, EquivalentView))(cls)


def _shown(name: str, value: object) -> str:
    if name == "username" and MASK in redact(f"https://{value}@"):
        # An access token, which hosting services take in the place of a user name.
        return repr(MASK)
    if isinstance(value, bytes) and len(value) > _SHOWN_BYTES:
        return f"<{len(value)} bytes>"
    return repr(redact(value) if isinstance(value, str) else value)


def require_scheme(scheme: str, schemes: tuple[str, ...]) -> None:
    if scheme not in schemes:
        raise InvalidURL("scheme-mismatch", N_("The URL has another scheme than the one expected."))


def encode(text: str, keep: str = "") -> str:
    """Escape all but the unreserved characters and `keep`, which a scheme's grammar allows."""
    encoded = percent.encode(name_bytes(text), "strict")
    if "%" in encoded:
        for character in keep:
            encoded = encoded.replace(f"%{ord(character):02X}", character)
    return encoded


def decode(text: str, errors: str = "surrogateescape") -> str:
    """Decode a field. By default bytes that are not UTF-8 are kept, as in Python's file names."""
    if "%" not in text:
        return text
    try:
        return percent.decode(text, errors=errors)
    except InvalidURL as error:
        # Its position is one in the field, not in the URL.
        raise InvalidURL(error.code, error.reason, None, error.hint) from None


def refuse_controls(*texts: str | None) -> None:
    """A client sends these fields in lines, so a line break would add a command or a header."""
    if _CONTROL.search("".join(filter(None, texts))):
        reason = N_("A line break or a control character is not allowed in this field.")
        raise InvalidURL("control-character", reason)


def suffix(delimiter: str, value: object) -> str:
    """An optional part after its delimiter."""
    return "" if value is None else f"{delimiter}{value}"


def as_pairs(
    source: Mapping[str, Value] | Iterable[tuple[str, Value]],
) -> Iterable[tuple[str, Value]]:
    return source.items() if isinstance(source, Mapping) else source
