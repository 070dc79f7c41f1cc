"""What each scheme is for, and the fields inside its URLs.

>>> parse("mailto:a@example.org?subject=C++%20tips")
Mailto(to=('a@example.org',), subject='C++ tips')
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from lien.schemes._table import KNOWN, Scheme, info, table_key
from lien.schemes._view import Address, View
from lien.schemes.about import About
from lien.schemes.data import Data
from lien.schemes.dsn import DSN
from lien.schemes.feed import Feed
from lien.schemes.file import File
from lien.schemes.ftp import FTP
from lien.schemes.git import GitRemote
from lien.schemes.http import HTTP
from lien.schemes.imap import IMAP
from lien.schemes.mailto import Mailto
from lien.schemes.namespaces import DOI, IETF, INSEE, ISBN, ISSN, OID, UUID
from lien.schemes.news import News
from lien.schemes.pop import POP
from lien.schemes.rsync import Rsync
from lien.schemes.search import WebSearch
from lien.schemes.ssh import SFTP, SSH
from lien.schemes.tel import Tel
from lien.schemes.urn import URN
from lien.url import URL

__all__ = [
    "DOI", "DSN", "FTP", "HTTP", "IETF", "IMAP", "INSEE", "ISBN", "ISSN", "OID", "POP", "SFTP",
    "SSH", "URN", "UUID", "About", "Data", "Feed", "File", "GitRemote", "Mailto", "News",
    "Registry", "Rsync", "Scheme", "Tel", "View", "WebSearch", "info", "parse",
]  # fmt: skip

_VIEWS: dict[str, type[View]] = {
    scheme: view
    for view in (
        About, Data, DSN, Feed, File, FTP, GitRemote, HTTP, IMAP, Mailto, News, POP, Rsync, SFTP,
        SSH, Tel, URN,
    )
    for scheme in view.SCHEMES
}  # fmt: skip
# Read before the URL is, since a connection string with several hosts is no valid URL.
_SCHEME = re.compile(r"\s*+([A-Za-z][\w+.-]*+):", re.ASCII)


class Registry:
    """The known schemes, plus descriptions and views of your own, which take precedence.

    Nothing outside this object changes.

    >>> mine = Registry(Scheme("gemini", "A Gemini page", default_port=1965, is_secure=True))
    >>> mine.effective_port("gemini://example.org/"), info("gemini")
    (1965, None)
    """

    def __init__(self, *additions: Scheme | type[View]) -> None:
        self._schemes = dict(KNOWN)
        self._views = dict(_VIEWS)
        for addition in additions:
            if isinstance(addition, Scheme):
                self._schemes[table_key(addition.name)] = addition
            else:
                self._views.update(dict.fromkeys(map(table_key, addition.SCHEMES), addition))

    def __iter__(self) -> Iterator[Scheme]:
        return iter(self._schemes.values())

    def info(self, name: str) -> Scheme | None:
        """As `schemes.info`."""
        return self._schemes.get(table_key(name))

    def parse(self, text: Address) -> View | URL:
        """As `schemes.parse`."""
        written = _SCHEME.match(text) if isinstance(text, str) else None
        scheme = written[1].lower() if written else URL(text).scheme
        view = self._views.get(scheme)
        without_driver = self._views.get(scheme.partition("+")[0])
        if view is None and without_driver and issubclass(without_driver, DSN):
            view = without_driver
        return view.parse(text) if view else URL(text)

    def effective_port(self, text: Address) -> int | None:
        """As `URL.effective_port`, with these schemes."""
        url = URL(text)
        scheme = self.info(url.scheme)
        return scheme.default_port if url.port is None and scheme else url.port

    def is_secure(self, text: Address) -> bool:
        """As `URL.is_secure`, with these schemes."""
        scheme = self.info(URL(text).scheme)
        return scheme is not None and scheme.is_secure


_BUILT_IN = Registry()


def parse(text: Address) -> View | URL:
    """The typed view of a URL, or the `URL` itself if its scheme has none.

    A fault in the scheme's own syntax raises InvalidURL, which names the rule.

    >>> parse("tel:+1-201-555-0123"), parse("gemini://example.org/")
    (Tel(number='+12015550123'), URL('gemini://example.org/'))
    """
    return _BUILT_IN.parse(text)
