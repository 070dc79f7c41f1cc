"""`urn:` (RFC 8141)."""

from __future__ import annotations

import re
from dataclasses import KW_ONLY
from functools import cache
from typing import Any, ClassVar, Self, cast

from lien.errors import N_, InvalidURL
from lien.schemes._view import EquivalentView, require_scheme, suffix, view
from lien.url import URL

# Section 2.
_PCHAR = r"(?:[\w.~!$&'()*+,;=:@-]++|%[0-9A-Fa-f]{2})"
_NID = re.compile(r"[A-Za-z0-9][A-Za-z0-9-]{1,31}+(?<!-)")
_NSS = re.compile(rf"{_PCHAR}(?:{_PCHAR}|/)*+", re.ASCII)
_COMPONENT = re.compile(rf"{_PCHAR}(?:{_PCHAR}|[/?])*+", re.ASCII)
_FRAGMENT = re.compile(rf"(?:{_PCHAR}|[/?])*+", re.ASCII)


@view
class URN(EquivalentView):
    """A name: a namespace (`nid`) and a string in it (`nss`). All fields are URL text.

    Two are equal if they are equivalent (section 3), which leaves out the three components: one for
    the resolver, one for the resource, and the fragment. A known namespace gives a subclass.

    >>> URN("ISBN", "0-395-36341-1").isbn13
    '9780395363416'
    """

    SCHEMES = ("urn",)
    # Whether the name identifies a person.
    is_personal: ClassVar[bool] = False

    nid: str
    nss: str
    _: KW_ONLY
    r_component: str | None = None
    q_component: str | None = None
    f_component: str | None = None

    def __new__(cls, nid: str = "", *_: object, **__: object) -> Self:
        chosen: Any = _namespaces().get(nid.lower(), cls) if cls is URN else cls
        return cast("Self", object.__new__(chosen))

    def __post_init__(self) -> None:
        resolver, query = self.r_component, self.q_component
        if not (
            _NID.fullmatch(self.nid)
            and _NSS.fullmatch(self.nss)
            and (resolver is None or (_COMPONENT.fullmatch(resolver) and "?=" not in resolver))
            and (query is None or _COMPONENT.fullmatch(query))
            and _FRAGMENT.fullmatch(self.f_component or "")
        ):
            raise _invalid()
        self._set(nid=self.nid.lower())
        if type(self) in _namespaces().values():
            require_scheme(self.nid, (type(self).__name__.lower(),))
        self._read_name()

    def _read_name(self) -> None:
        """Check `nss` by the namespace's rules, and set the fields that it holds."""

    def _name_identity(self) -> object:
        """What two equivalent names of this namespace have in common."""
        first, *escaped = self.nss.split("%")
        return "%".join([first, *(piece[:2].upper() + piece[2:] for piece in escaped)])

    def locate(self) -> URL | None:
        """The address of the resource at a well-known resolver, if there is one.

        The q- and f-components become its query and fragment (section 2.3). Nothing is contacted.
        """
        url = self._location()
        return url and url.replace(query=self.q_component, fragment=self.f_component)

    def _location(self) -> URL | None:
        return None

    @classmethod
    def from_url(cls, url: URL) -> Self:
        nid, _, nss = url.path.partition(":")
        before, mark, query = suffix("?", url.query).partition("?=")
        if url.host is not None or before[:2] not in ("", "?+"):
            raise _invalid()
        return cls(
            nid,
            nss,
            r_component=before[2:] if before else None,
            q_component=query if mark else None,
            f_component=url.fragment,
        )

    def _identity(self) -> object:
        return self.nid, self._name_identity()

    def __str__(self) -> str:
        return (
            f"urn:{self.nid}:{self.nss}"
            + suffix("?+", self.r_component)
            + suffix("?=", self.q_component)
            + suffix("#", self.f_component)
        )


@cache
def _namespaces() -> dict[str, type[URN]]:
    # Their classes derive from URN, so they cannot be imported before it exists.
    from lien.schemes.namespaces import NAMESPACES

    return {namespace.__name__.lower(): namespace for namespace in NAMESPACES}


def _invalid() -> InvalidURL:
    reason = N_(
        "A URN is urn:namespace:name, then optionally ?+, ?= and # components, with other "
        "characters percent-encoded (RFC 8141)."
    )
    return InvalidURL("urn-invalid", reason)
