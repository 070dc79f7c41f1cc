"""`pop:` (RFC 2384)."""

from __future__ import annotations

from dataclasses import field
from typing import Self

from lien.errors import N_, InvalidURL
from lien.schemes._server import Server, refuse_query
from lien.schemes._view import view
from lien.url import URL


@view
class MailServer(Server):
    """The login that POP and IMAP share. `auth` is a mechanism, or `*` for any."""

    _LOGIN_PARAMETER = "AUTH"

    auth: str | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.password:
            reason = N_("A POP or IMAP URL cannot hold a password (RFC 2384, RFC 5092).")
            raise InvalidURL("password-unexpected", reason)


@view
class POP(MailServer):
    """A mailbox on a POP3 server. `auth` is a SASL mechanism, `+APOP`, or `*` for any."""

    SCHEMES = ("pop",)

    scheme: str = field(default="pop", kw_only=True)

    @classmethod
    def from_url(cls, url: URL) -> Self:
        refuse_query(url)
        if url.path not in ("", "/"):
            reason = N_("A pop: URL is pop://user@host, without a path (RFC 2384).")
            raise InvalidURL("pop-invalid", reason)
        return cls(**cls._server_of(url))

    def __str__(self) -> str:
        return self._root()
