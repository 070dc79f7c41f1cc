"""Git's remotes, as the section "Git URLs" of git-clone(1) describes them."""

from __future__ import annotations

import re
from dataclasses import KW_ONLY
from typing import Self

from lien.errors import N_, InvalidURL
from lien.schemes._server import path_text, plain_path, refuse_options, refuse_query, rooted
from lien.schemes._view import Address, refuse_controls, require_scheme, suffix, view
from lien.schemes.ssh import Remote
from lien.url import URL

_URL_START = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*+://")
_SCP_LIKE = re.compile(
    r"""(?P<login>(?:[^\s/:@\[]*+@)*+)
    (?![A-Za-z]:[/\\])  # a Windows drive
    (?P<host>\[[^\]/]++\]|[^\s/:@\[]++):
    (?!:|//)  # a remote helper, such as `ext::command`, or a URL
    (?![^/@]*+@[^/:]*+:)  # `user:password@host:path`
    (?P<path>.++)""",
    re.VERBOSE,
)


@view
class GitRemote(Remote):
    """A repository on a server, by URL or in the scp-like form `user@host:path`.

    That form goes over ssh and has an empty `scheme`. Its path is not percent-encoded, and may be
    relative to the home folder. `fragment` is URL text, where package managers name a revision.
    """

    SCHEMES = ("git", "git+http", "git+https", "git+ssh")
    _TRANSPORTS = (*SCHEMES, "ssh", "http", "https", "ftp", "ftps")

    _: KW_ONLY
    fragment: str | None = None

    def __post_init__(self) -> None:
        if self.scheme:
            require_scheme(self.scheme, self._TRANSPORTS)
            self._check_server()
            fragment = URL("git:").replace(fragment=self.fragment).fragment
            self._set(path=rooted(self.path), fragment=fragment)
            is_valid = self.path not in ("", "/")
        else:
            is_valid = self.port is None and not self.password and self.fragment is None
            self._set(port=None)
            self._check_server()
            refuse_controls(self.path)
            refuse_options(self.path)
            # Nothing can be escaped in this form, so each field must read back as itself.
            is_valid &= _scp_fields(str(self)) == (self.username, self.host, self.path)
        if not is_valid:
            raise _invalid()

    @property
    def effective_port(self) -> int | None:
        """The port, or else the transport's default."""
        return URL.build(scheme=self.scheme or "ssh", host="h", port=self.port).effective_port

    @classmethod
    def parse(cls, text: Address) -> Self:
        """Read a URL of any of Git's network transports, or the scp-like form."""
        if not isinstance(text, str) or _URL_START.match(text.strip()):
            return cls.from_url(URL(text))._read_from(str(text))
        fields = _scp_fields(text.strip())
        if not fields:
            raise _invalid()
        username, host, path = fields
        return cls(host, path, username=username)

    @classmethod
    def from_url(cls, url: URL) -> Self:
        refuse_query(url)
        return cls(path=plain_path(url.path), fragment=url.fragment, **cls._server_of(url))

    def __str__(self) -> str:
        if self.scheme:
            # pip reads `@` as the start of a revision only while it is not escaped.
            path = path_text(self.path).replace("%40", "@")
            return self._root() + path + suffix("#", self.fragment)
        return f"{self.username + '@' if self.username else ''}{self.host}:{self.path}"


def _scp_fields(text: str) -> tuple[str | None, str, str] | None:
    found = _SCP_LIKE.fullmatch(text.strip())
    return found and (found["login"][:-1] or None, found["host"], found["path"])


def _invalid() -> InvalidURL:
    reason = N_("A Git remote is scheme://host/path or user@host:path.")
    return InvalidURL("git-remote-invalid", reason)
