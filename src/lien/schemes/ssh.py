"""`ssh:` and `sftp:` (draft-ietf-secsh-scp-sftp-ssh-uri)."""

from __future__ import annotations

import re
from dataclasses import field
from typing import ClassVar, Self

from lien.schemes._server import Server, path_text, plain_path, refuse_options, refuse_query, rooted
from lien.schemes._view import suffix, view
from lien.schemes.ftp import checked_typecode
from lien.url import URL

# Parameters follow a semicolon, with commas between them. Unknown ones are to be ignored.
_PARAMETERS_START = re.compile(r";(?=[A-Za-z0-9-]++=)")
_PATH_PARAMETERS = re.compile(r"(?:[A-Za-z0-9-]++=[A-Za-z0-9-]*+(?:,|\Z))++")


@view
class Remote(Server):
    """A path on a host that `ssh` may be asked to reach."""

    path: str = ""

    def _check_server(self) -> None:
        written = self.host
        super()._check_server()
        # The host may be an alias of ssh's configuration, where letter case matters.
        is_over_ssh = self.scheme in ("", "ssh", "sftp", "git+ssh")
        if is_over_ssh and written.isascii() and written.lower() == self.host:
            self._set(host=written)
        refuse_options(self.host, self.username)


@view
class SSH(Remote):
    """A remote shell. `fingerprint` is that of the host's key. Git and others add a `path`."""

    SCHEMES: ClassVar[tuple[str, ...]] = ("ssh",)
    _LOGIN_PARAMETER = "fingerprint"

    scheme: str = field(default="ssh", kw_only=True)
    fingerprint: str | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        self._set(path=rooted(self.path))

    @classmethod
    def _split_login(cls, username: str, password: str) -> tuple[str, str, list[str]]:
        username, *parameters = _PARAMETERS_START.split(username)
        bare_password, *after_password = _PARAMETERS_START.split(password)
        # A password may well hold `;a=b`, so only a fingerprint shows that it has ended.
        if _values("fingerprint", after_password):
            password = bare_password
        return username, password, _values("fingerprint", parameters + after_password)

    @classmethod
    def from_url(cls, url: URL) -> Self:
        refuse_query(url)
        return cls(path=plain_path(url.path), **cls._server_of(url))

    def __str__(self) -> str:
        return self._root() + path_text(self.path)


@view
class SFTP(SSH):
    """A file. `path` is absolute, or starts with `/~/` for the home folder."""

    SCHEMES = ("sftp",)

    typecode: str | None = None
    scheme: str = field(default="sftp", kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        self._set(typecode=checked_typecode(self.typecode))
        if self.typecode and not self.path:
            self._set(path="/")

    @classmethod
    def from_url(cls, url: URL) -> Self:
        refuse_query(url)
        path, semicolon, parameters = url.path.rpartition(";")
        if not (semicolon and _PATH_PARAMETERS.fullmatch(parameters)):
            path, parameters = url.path, ""
        typecode = next(iter(_values("type", [parameters])), None)
        return cls(path=plain_path(path), typecode=typecode, **cls._server_of(url))

    def __str__(self) -> str:
        return super().__str__() + suffix(";type=", self.typecode)


def _values(wanted: str, lists: list[str]) -> list[str]:
    pairs = (piece.partition("=") for piece in ",".join(lists).split(","))
    return [value for name, _, value in pairs if name.lower() == wanted]
