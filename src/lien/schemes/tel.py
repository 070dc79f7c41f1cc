"""`tel:` (RFC 3966)."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import KW_ONLY
from typing import Self

from lien.errors import N_, InvalidURL
from lien.schemes._view import EquivalentView, as_pairs, decode, encode, suffix, view
from lien.url import URL

# The RFC's visual separators, and the spaces that people write in their place.
_SEPARATORS = str.maketrans("", "", "-.() \u00a0\u202f")
_GLOBAL = re.compile(r"\+[0-9]++")
_LOCAL = re.compile(r"[0-9A-Fa-f*#]++")
_DIGITS = re.compile(r"[0-9]++")
_NAME = re.compile(r"[A-Za-z0-9-]++")
_DOMAIN = re.compile(r"(?:[A-Za-z0-9][A-Za-z0-9-]*+(?<!-)(?:\.|\Z))++")
_OWN_FIELDS = ("ext", "isub", "phone-context")
# What the grammar allows in a value, less the brackets that RFC 3986 does not.
_KEPT = "!$&'()*/:"


@view
class Tel(EquivalentView):
    """A number without its separators. A local one needs a `context`: a domain or a prefix.

    `parameters` are the other ones, sorted by name, with None for one that has no value.
    Values keep their letter case, which equality ignores (section 4).
    """

    SCHEMES = ("tel",)

    number: str
    _: KW_ONLY
    extension: str | None = None
    subaddress: str | None = None
    context: str | None = None
    parameters: Sequence[tuple[str, str | None]] = ()

    def __post_init__(self) -> None:
        number = self.number.translate(_SEPARATORS)
        is_global = _GLOBAL.fullmatch(number) is not None
        if not (is_global or _LOCAL.fullmatch(number)):
            reason = N_("A telephone number is made of digits and separators (RFC 3966).")
            raise InvalidURL("tel-number-invalid", reason)
        pairs = [(name.lower(), value) for name, value in as_pairs(self.parameters)]
        others = dict(pairs)
        extension = self.extension and self.extension.translate(_SEPARATORS)
        if (
            len(others) < len(pairs)
            or not all(_NAME.fullmatch(name) and name not in _OWN_FIELDS for name in others)
            or "" in (self.subaddress, *others.values())
            or None not in (extension, self.subaddress)
            or not (extension is None or _DIGITS.fullmatch(extension))
        ):
            raise _bad_parameter()
        # This comes last: `check` takes a missing context lightly, so it must hide no other fault.
        if is_global != (self.context is None):
            reason = N_("A telephone number has either a leading + or a phone-context (RFC 3966).")
            if is_global:
                raise InvalidURL("tel-context-unexpected", reason)
            hint = N_("If it can be called from abroad, start with + and the country code.")
            raise InvalidURL("tel-context-missing", reason, None, hint)
        self._set(
            number=number.upper(),
            extension=extension,
            context=None if self.context is None else _checked_context(self.context),
            parameters=tuple(sorted(pairs)),
        )

    @property
    def is_global(self) -> bool:
        """Whether the number starts with + and a country code."""
        return self.context is None

    @classmethod
    def from_url(cls, url: URL) -> Self:
        # Neither a query nor a fragment exists here, and `*21#` without its end is another number.
        number, *pieces = str(url).removeprefix("tel:").split(";")
        parameters: dict[str, str | None] = {}
        for piece in pieces:
            name, equals, value = piece.partition("=")
            name = name.lower()
            if name in parameters or (name in _OWN_FIELDS and not equals):
                raise _bad_parameter()
            parameters[name] = decode(value) if equals else None
        extension, subaddress, context = (parameters.pop(name, None) for name in _OWN_FIELDS)
        return cls(
            decode(number),
            extension=extension,
            subaddress=subaddress,
            context=context,
            parameters=tuple(parameters.items()),
        )

    def _identity(self) -> str:
        return str(self).lower()

    def __str__(self) -> str:
        others = (
            f";{name}{suffix('=', value and encode(value, _KEPT + '+'))}"
            for name, value in self.parameters
        )
        return (
            f"tel:{encode(self.number, '+*')}"
            + suffix(";ext=", self.extension)
            + suffix(";isub=", self.subaddress and encode(self.subaddress, _KEPT))
            + suffix(";phone-context=", self.context)
            + "".join(others)
        )


def _checked_context(context: str) -> str:
    if _GLOBAL.fullmatch(prefix := context.translate(_SEPARATORS)):
        return prefix
    if _DOMAIN.fullmatch(context) and context.rstrip(".").rpartition(".")[2][0].isalpha():
        return context.lower()
    raise _bad_parameter()


def _bad_parameter() -> InvalidURL:
    reason = N_(
        "Each parameter of a telephone number comes once: ext holds digits and excludes isub, and "
        "phone-context holds a domain or a + prefix (RFC 3966)."
    )
    return InvalidURL("tel-parameter-invalid", reason)
