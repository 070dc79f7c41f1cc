"""The address of a folder, and what lies under it."""

from __future__ import annotations

from lien import URL, percent

INDEX_NAMES = ("index.html", "index.htm", "index.xhtml")
_WEB = ("http", "https")


class Prefix:
    """A host and whole path segments. http and https count as the same site."""

    def __init__(self, url: URL) -> None:
        if url.query is not None or url.fragment is not None or url.userinfo is not None:
            raise ValueError("the address of a folder has no user name, query or fragment")
        if url.folder is None or not (url.host or url.scheme == "file"):
            raise ValueError("the address of a folder looks like https://example.com/docs/")
        is_folder = url.path.endswith("/") or url.name in INDEX_NAMES
        self.url = url.replace(path=url.folder if is_folder else url.path + "/")
        self._segments = [percent.decode_bytes(part) for part in self.url.path.split("/")[1:-1]]
        self._schemes = _WEB if url.scheme in _WEB else (url.scheme,)
        self._host = _bare(url.host)
        self._port = url.port

    def rest(self, url: URL) -> str | None:
        """The path of `url` after this prefix: "" or a text that starts with a slash."""
        if _bare(url.host) != self._host or url.port != self._port:
            return None
        if url.scheme not in self._schemes:
            return None
        depth = len(self._segments)
        if not depth:
            return url.path
        parts = url.path.split("/", depth + 1)
        if [percent.decode_bytes(part) for part in parts[1 : depth + 1]] != self._segments:
            return None
        return "/" + parts[-1] if len(parts) > depth + 1 else ""

    def __contains__(self, url: URL | None) -> bool:
        return url is not None and self.rest(url) is not None

    def carry(self, url: URL, other: Prefix) -> URL | None:
        """`url` at the same place under `other`, or None if it is not under this prefix."""
        rest = self.rest(url)
        if rest is None:
            return None
        root = other.url
        return root.replace(
            userinfo=url.userinfo,
            path=root.path[:-1] + rest or "/",
            query=url.query,
            fragment=url.fragment,
        )


def _bare(host: str | None) -> str:
    return (host or "").removesuffix(".")
