"""The data that `explain` returns."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import Any, Literal

from lien.explaining.findings import Finding

__all__ = ["Escape", "Explanation", "Host", "Parameter", "Part"]

Kind = Literal["url", "urn", "relative", "invalid"]
ReferenceKind = Literal["network-path", "absolute-path", "relative-path", "same-document"]


@dataclass(frozen=True, slots=True)
class Part:
    """A piece of the address. A delimiter, such as `://`, has no role."""

    role: str | None
    text: str


@dataclass(frozen=True, slots=True)
class Host:
    """A host and its levels: `www`, `example` and `co.uk` in `www.example.co.uk`."""

    name: str
    unicode: str
    kind: Literal["name", "ipv4", "ipv6"]
    prefix: str | None = None
    domain: str | None = None
    extension: str | None = None


@dataclass(frozen=True, slots=True)
class Parameter:
    """A decoded pair of the query. `tracker` names who reads it, if it only serves tracking."""

    name: str
    value: str
    meaning: str | None
    tracker: str | None


@dataclass(frozen=True, slots=True)
class Escape:
    """The escapes of one character. A byte that is not UTF-8 has no character and no code."""

    text: str
    character: str | None
    bytes: str
    code: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Explanation:
    """What an address is made of. It prints as text, and draws itself in a notebook.

    `address` is the text as given and `url` is what it was read as, which `parts` spell out.
    `folder`, `resource`, `parameters` and `fragment` are decoded. `is_secure` is None where no
    connection is made, or the scheme is unknown.
    """

    address: str
    kind: Kind
    reference_kind: ReferenceKind | None = None
    url: str | None = None
    parts: tuple[Part, ...] = ()
    scheme: str | None = None
    scheme_description: str | None = None
    username: str | None = None
    password: str | None = None
    host: Host | None = None
    addresses: tuple[str, ...] | None = None
    port: int | None = None
    is_default_port: bool | None = None
    folder: str | None = None
    resource: str | None = None
    default_resource: str | None = None
    parameters: tuple[Parameter, ...] = ()
    fragment: str | None = None
    is_secure: bool | None = None
    fields: tuple[tuple[str, str], ...] = ()
    escapes: tuple[Escape, ...] = ()
    request: str | None = None
    findings: tuple[Finding, ...] = ()
    lang: str = "en"

    def to_dict(self) -> dict[str, Any]:
        """Plain values, as `lien explain --format json` prints them."""
        return {**asdict(self), "fields": dict(self.fields)}

    def __str__(self) -> str:
        from lien.explaining._terminal import Terminal

        return Terminal(self.lang, plain=True).explanation(self).rstrip("\n")

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        from lien.explaining._page import notebook_html

        return notebook_html(self)
