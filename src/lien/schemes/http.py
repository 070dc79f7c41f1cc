"""`http:` and `https:` (RFC 9110), as the request that a client makes."""

from __future__ import annotations

from dataclasses import field
from typing import Self

from lien.errors import N_, InvalidURL
from lien.schemes._server import Server
from lien.schemes._view import refuse_controls, suffix, view
from lien.url import URL


@view
class HTTP(Server):
    """A client connects to `host` and `port`, asks for `target` and sends `host_header`.

    `port` is always given. `target` is URL text: the path and the query, never the fragment.
    """

    SCHEMES = ("http", "https")

    target: str = "/"
    scheme: str = field(default="https", kw_only=True)
    host_header: str = field(init=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        refuse_controls(self.target)
        if not self.target.startswith("/"):
            reason = N_("The target of a request starts with a slash (RFC 9112).")
            raise InvalidURL("http-target-invalid", reason)
        path, mark, query = self.target.partition("?")
        url = URL.build(scheme=self.scheme, host="h", path=path, query=query if mark else None)
        self._set(
            target=_target_of(url),
            host_header=self.host + suffix(":", self.port),
            port=self.effective_port,
        )

    @classmethod
    def from_url(cls, url: URL) -> Self:
        return cls(target=_target_of(url), **cls._server_of(url))

    def __str__(self) -> str:
        return str(URL(self._root() + self.target))


def _target_of(url: URL) -> str:
    return url.path + suffix("?", url.query)
