"""`ftp:` (RFC 1738, section 3.2)."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import field, replace
from typing import Self

from lien._file_paths import refuse_dot_segments
from lien.errors import N_, InvalidURL
from lien.schemes._server import Server
from lien.schemes._view import Address, decode, encode, refuse_controls, suffix, view
from lien.url import URL

_TYPE = re.compile(r";type=([^/;]*+)\Z", re.IGNORECASE)
_USERINFO = re.compile(r"[^:]*+://([^/\\?#]*)@")


@view
class FTP(Server):
    """A client enters each of `folders` in turn, then fetches `name`, or lists if it is empty.

    `typecode` is `a` for text, `i` for binary or `d` for a listing. An empty `username` or
    `password` is sent as it is, whereas None leaves it to the client (sections 3.1 and 3.2.1).
    """

    SCHEMES = ("ftp", "ftps")

    folders: Sequence[str] = ()
    name: str = ""
    typecode: str | None = None
    scheme: str = field(default="ftp", kw_only=True)

    def __post_init__(self) -> None:
        username, password = self.username, self.password
        super().__post_init__()
        # A password always follows a user name, if only an empty one.
        self._set(username=username if password is None else username or "", password=password)
        if isinstance(self.folders, str):
            raise TypeError("folders must be a list or a tuple, not text")
        self._set(folders=tuple(self.folders), typecode=checked_typecode(self.typecode))
        refuse_controls(*self.folders, self.name)
        refuse_dot_segments(self._path())

    @classmethod
    def parse(cls, text: Address) -> Self:
        """Text and a `URI` keep an empty user name or password. A `URL` has already lost it."""
        found = super().parse(text)
        if written := _USERINFO.match(str(text)):
            password = found.password or ("" if ":" in written[1] else None)
            found = replace(found, username=found.username or "", password=password)
        return found._read_from(str(text))

    @classmethod
    def from_url(cls, url: URL) -> Self:
        # The RFC has no query: a question mark is part of a name.
        path, typecode = _split_typecode(url.path[1:] + suffix("?", url.query))
        *folders, name = map(decode, path.split("/"))
        return cls(folders=folders, name=name, typecode=typecode, **cls._server_of(url))

    def _path(self) -> str:
        return "/".join(map(encode, [*self.folders, self.name]))

    def __str__(self) -> str:
        return f"{self._root()}/{self._path()}{suffix(';type=', self.typecode)}"


def _split_typecode(path: str) -> tuple[str, str | None]:
    found = _TYPE.search(path)
    return (path[: found.start()], found[1]) if found else (path, None)


def checked_typecode(typecode: str | None) -> str | None:
    if typecode not in (None, *"aidAID"):
        raise InvalidURL("ftp-type-invalid", N_("The type of a transfer is a, i or d (RFC 1738)."))
    return typecode and typecode.lower()
