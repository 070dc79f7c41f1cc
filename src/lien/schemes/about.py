"""`about:` (RFC 6694)."""

from __future__ import annotations

from typing import Self

from lien.errors import N_, InvalidURL
from lien.schemes._view import View, decode, encode, view
from lien.url import URL


@view
class About(View):
    """A page of the browser itself. `query` and `fragment` are URL text."""

    SCHEMES = ("about",)

    token: str
    query: str | None = None
    fragment: str | None = None

    def __post_init__(self) -> None:
        url = self._url()
        self._set(query=url.query, fragment=url.fragment)

    @classmethod
    def from_url(cls, url: URL) -> Self:
        if url.host is not None or "/" in url.path:
            reason = N_("An about: URL holds one word, without slashes (RFC 6694).")
            raise InvalidURL("about-invalid", reason)
        return cls(decode(url.path), url.query, url.fragment)

    def _url(self) -> URL:
        token = encode(self.token, "!$&'()*+,;=:@")
        return URL(f"about:{token}").replace(query=self.query, fragment=self.fragment)

    def __str__(self) -> str:
        return str(self._url())
