"""`file:` (RFC 8089)."""

from __future__ import annotations

import re
from pathlib import PurePath
from typing import Literal, Self

from lien._file_paths import encoded_path, name_bytes, relative_path_error
from lien.schemes._server import checked_host, plain_path
from lien.schemes._view import View, view
from lien.url import URL

_ENCODED_DRIVE = re.compile(r"\A(/[A-Za-z])%3A(?=/|\Z)")


@view
class File(View):
    """A file. `path` is decoded but keeps the URL's shape, as in `/C:/Users`.

    `host` is None for this computer, which `localhost` also names.
    """

    SCHEMES = ("file",)

    path: str
    host: str | None = None

    def __post_init__(self) -> None:
        if not self.path.startswith("/"):
            raise relative_path_error()
        self._set(host=checked_host(self.host) if self.host else None)
        self._set(host=URL(str(self)).host or None)

    @classmethod
    def from_url(cls, url: URL) -> Self:
        return cls(plain_path(url.path), url.host)

    def to_path(self, flavor: Literal["posix", "windows"] | None = None) -> PurePath:
        """As `URL.to_path`."""
        return URL(str(self)).to_path(flavor)

    def __str__(self) -> str:
        path = _ENCODED_DRIVE.sub(r"\1:", encoded_path(name_bytes(self.path)))
        return f"file://{self.host or ''}{path}"
