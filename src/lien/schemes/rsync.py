"""`rsync:` (RFC 5781)."""

from __future__ import annotations

from dataclasses import field
from typing import Self

from lien.errors import N_, InvalidURL
from lien.schemes._server import Server, path_text, plain_path, refuse_options, refuse_query, rooted
from lien.schemes._view import view
from lien.url import URL


@view
class Rsync(Server):
    """A `path` in one of a daemon's modules. Without a `module`, the daemon lists them.

    The path keeps its trailing slash, which rsync reads as "the contents of".
    """

    SCHEMES = ("rsync",)

    module: str | None = None
    path: str = ""
    scheme: str = field(default="rsync", kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        refuse_options(self.host, self.username, self.module)
        self._set(module=self.module or None, path=rooted(self.path))
        if "/" in self.module if self.module else self.path:
            reason = N_("An rsync: URL is rsync://host/module/path (RFC 5781).")
            raise InvalidURL("rsync-invalid", reason)
        path_text(self.module or "")

    @classmethod
    def from_url(cls, url: URL) -> Self:
        refuse_query(url)
        module, slash, path = plain_path(url.path)[1:].partition("/")
        return cls(module=module, path=slash + path, **cls._server_of(url))

    def __str__(self) -> str:
        return f"{self._root()}/{path_text((self.module or '') + self.path)}"
