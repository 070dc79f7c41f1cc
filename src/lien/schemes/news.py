"""`news:` (RFC 5538)."""

from __future__ import annotations

import re
from dataclasses import KW_ONLY
from typing import Self

from lien._file_paths import refuse_dot_segments
from lien.errors import N_, InvalidURL
from lien.schemes._server import Server, refuse_query
from lien.schemes._view import decode, encode, refuse_controls, require_scheme, view
from lien.url import URL

# RFC 3977, sections 4.1 and 3.6. The `@` is what tells an article from a group.
_GROUP = re.compile(r"[^\s!,@\[\\\]]++")
_MESSAGE_ID = re.compile(r"(?=[!-~]++\Z)[^<>@]++@[^>]++")


@view
class News(Server):
    """Either a `group`, where `*` and `?` are wildcards, or the `message_id` of an article.

    The identifier has no angle brackets. An empty `host` stands for the reader's own server.
    """

    SCHEMES = ("news", "snews")

    host: str = ""
    _: KW_ONLY
    scheme: str = "news"
    group: str | None = None
    message_id: str | None = None

    def __post_init__(self) -> None:
        if self.host or self.port is not None or self.username or self.password:
            super().__post_init__()
        else:
            require_scheme(self.scheme, self.SCHEMES)
            self._set(username=None, password=None)
        refuse_controls(self.group)
        if self.message_id is None:
            is_valid = _GROUP.fullmatch(self.group or "") is not None
        else:
            is_valid = self.group is None and _MESSAGE_ID.fullmatch(self.message_id) is not None
        if not is_valid:
            raise _invalid()
        refuse_dot_segments(self._name())

    @classmethod
    def from_url(cls, url: URL) -> Self:
        refuse_query(url)
        written = url.path if url.host is None else url.path[1:] or "*"
        name = decode(written)
        if "@" in name:
            return cls(message_id=name, **cls._server_of(url))
        if "/" in written:
            # `group/12` is an article's number, which only `nntp:` has, and no group's name.
            raise _invalid()
        return cls(group=name, **cls._server_of(url))

    def _name(self) -> str:
        return encode(self.message_id or self.group or "", "@*+$")

    def __str__(self) -> str:
        return (f"{self._root()}/" if self.host else f"{self.scheme}:") + self._name()


def _invalid() -> InvalidURL:
    reason = N_("A news: URL names one group, or one article as id@domain (RFC 5538).")
    return InvalidURL("news-invalid", reason)
