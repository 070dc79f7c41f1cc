"""The URN namespaces that have rules of their own. Each class is named after its namespace."""

from __future__ import annotations

import re
import uuid as uuids
from dataclasses import field

from lien.errors import N_, InvalidURL
from lien.schemes._view import SECRET, decode, view
from lien.schemes.urn import URN
from lien.url import URL

_CORSICA = {"2A": "19", "2B": "18"}


@view
class ISBN(URN):
    """A book (RFC 3187, RFC 8254). `isbn10` is None for a number that starts with 979."""

    isbn13: str = field(init=False)
    isbn10: str | None = field(init=False)

    def _read_name(self) -> None:
        number = _matched(
            r"\d{9}[\dX]|97[89]\d{10}",
            self.nss.replace("-", "").upper(),
            N_("An ISBN has 10 digits, or 13 that start with 978 or 979."),
        )[0]
        stem = number[:-1] if len(number) == 13 else "978" + number[:-1]
        total = sum(int(digit) * (3 if rank % 2 else 1) for rank, digit in enumerate(stem))
        isbn13 = stem + str(-total % 10)
        isbn10 = stem[3:] + _modulo_11(stem[3:]) if stem.startswith("978") else None
        _check_digit(number in (isbn13, isbn10))
        self._set(isbn13=isbn13, isbn10=isbn10)

    def _name_identity(self) -> object:
        return self.isbn13

    def _location(self) -> URL:
        return URL("https://openlibrary.org/isbn").child(self.isbn13)


@view
class ISSN(URN):
    """A periodical (RFC 3044, RFC 8254). `issn` has the form `1234-5679`."""

    issn: str = field(init=False)

    def _read_name(self) -> None:
        reason = N_("An ISSN has 8 digits, of which the last may be X.")
        first, second, check = _matched(
            r"(\d{4})-?(\d{3})([\dX])", self.nss.upper(), reason
        ).groups()
        _check_digit(check == _modulo_11(first + second))
        self._set(issn=f"{first}-{second}{check}")

    def _name_identity(self) -> object:
        return self.issn

    def _location(self) -> URL:
        return URL("https://portal.issn.org/resource/ISSN").child(self.issn)


@view
class UUID(URN):
    """A universally unique identifier (RFC 9562)."""

    uuid: uuids.UUID = field(init=False)

    def _read_name(self) -> None:
        reason = N_("A UUID has hexadecimal digits in groups of 8, 4, 4, 4 and 12 (RFC 9562).")
        _matched(r"[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}", self.nss.lower(), reason)
        self._set(nss=self.nss.lower(), uuid=uuids.UUID(self.nss))

    def _name_identity(self) -> object:
        return self.uuid


@view
class OID(URN):
    """An object identifier (RFC 3061), whose numbers are `arcs`."""

    arcs: tuple[int, ...] = field(init=False)

    def _read_name(self) -> None:
        reason = N_("An OID is numbers without leading zeros, with dots between them (RFC 3061).")
        # The bound keeps `int` quick. The longest arcs in use, UUIDs, have 39 digits.
        arc = r"(?:0|[1-9]\d{0,99}+)"
        _matched(rf"{arc}(?:\.{arc})*+", self.nss, reason)
        self._set(arcs=tuple(map(int, self.nss.split("."))))

    def _location(self) -> URL:
        return URL("https://oid-base.com/get").child(self.nss)


@view
class DOI(URN):
    """A digital object identifier (ISO 26324). `doi` is plain text, such as `10.1000/182`."""

    doi: str = field(init=False)

    def _read_name(self) -> None:
        reason = N_("A DOI is 10., a registrant's number, a slash and a name.")
        # The resolver also takes a colon in the place of the first slash.
        parts = _matched(r"(10(?:\.\d++)++)[/:](.++)", decode(self.nss, "strict"), reason)
        self._set(doi="/".join(parts.groups()))

    def _name_identity(self) -> object:
        # Only the case of ASCII letters is ignored.
        return self.doi.encode().lower()

    def _location(self) -> URL:
        prefix, name = self.doi.split("/", 1)
        # A name of dots cannot be a segment, and the resolver takes an encoded slash too.
        segments = [self.doi] if name in (".", "..") else [prefix, name]
        return URL("https://doi.org").child(*segments)


@view
class IETF(URN):
    """A document or a parameter of the IETF (RFC 2648, RFC 3553), as a `series` and a `name`."""

    series: str = field(init=False)
    name: str = field(init=False)

    def _read_name(self) -> None:
        _matched(
            r"(?:rfc|std|bcp|fyi):\d++|(?:id|mtg):[a-z\d-]++|params:.++"
            r"|(?!(?:rfc|std|bcp|fyi|id|mtg|params)(?::|\Z))[a-z\d-]++(?::[^%]++)?",
            self.nss.lower(),
            N_("An IETF name is a series and a document, as in rfc:3986 (RFC 2648)."),
        )
        series, _, name = self.nss.partition(":")
        series = series.lower()
        self._set(series=series, name=name if series == "params" else name.lower())

    def _name_identity(self) -> object:
        # Only the names of parameters are case-sensitive.
        name = (
            str(super()._name_identity()).partition(":")[2]
            if self.series == "params"
            else self.name
        )
        return self.series, name

    def _location(self) -> URL | None:
        if self.series == "id":
            return URL("https://datatracker.ietf.org/doc/html").child(f"draft-{self.name}")
        if self.series not in ("rfc", "std", "bcp", "fyi"):
            return None
        folder = "rfc" if self.series == "rfc" else "info"
        return URL("https://www.rfc-editor.org").child(folder, self.series + self.name.lstrip("0"))


@view
class INSEE(URN):
    """The French personal number (NIR) with its key. The namespace is not registered with IANA.

    It is personal data, so no part of it is in the repr.
    """

    is_personal = True

    nss: str = field(repr=False, metadata=SECRET)
    number: str = field(init=False, repr=False, metadata=SECRET)
    key: str = field(init=False, repr=False, metadata=SECRET)

    def _read_name(self) -> None:
        number, key = _matched(
            r"([1-9]\d{4}(?:\d\d|2[AB])\d{6})(\d\d)",
            re.sub(r"[.-]|%20", "", self.nss).upper(),
            N_("An INSEE number has 13 digits, then a key of 2."),
        ).groups()
        department = _CORSICA.get(number[5:7], number[5:7])
        _check_digit(int(key) == 97 - int(number[:5] + department + number[7:]) % 97)
        self._set(number=number, key=key)

    def _name_identity(self) -> object:
        return self.number


NAMESPACES = (DOI, IETF, INSEE, ISBN, ISSN, OID, UUID)


def _matched(pattern: str, name: str, reason: str) -> re.Match[str]:
    found = re.fullmatch(pattern, name, re.ASCII)
    if not found:
        raise InvalidURL("urn-name-invalid", reason)
    return found


def _modulo_11(digits: str) -> str:
    total = sum(weight * int(digit) for weight, digit in enumerate(reversed(digits), 2))
    return "0123456789X"[-total % 11]


def _check_digit(is_right: bool) -> None:
    if not is_right:
        reason = N_("The check digit does not match the rest of the number.")
        raise InvalidURL("urn-check-digit", reason, None, N_("Look for a mistyped digit."))
