"""`feed:`, which wraps the web address of an RSS or Atom feed."""

from __future__ import annotations

from typing import Self

from lien.errors import N_, InvalidURL
from lien.schemes._view import View, view
from lien.url import URL

_WEB = ("http", "https")


@view
class Feed(View):
    """`url` is where to fetch the feed. `feed://host/path` stands for plain http."""

    SCHEMES = ("feed",)

    url: URL

    def __post_init__(self) -> None:
        self._set(url=_web_url(self.url))

    @classmethod
    def from_url(cls, url: URL) -> Self:
        rest = str(url).removeprefix("feed:")
        if url.host in _WEB and url.path.startswith("//"):
            # `feed://https://host/` is a common slip, from which a parser drops the colon.
            rest = rest[2:].replace("//", "://", 1)
        elif url.host:
            rest = "http:" + rest
        return cls(_web_url(rest))

    def __str__(self) -> str:
        return f"feed:{self.url}"


def _web_url(text: str | URL) -> URL:
    url = URL.parse(text)
    if url is None or url.scheme not in _WEB:
        raise InvalidURL("feed-invalid", N_("A feed: URL holds an http or https address."))
    return url
