"""Find the links of a page, a style sheet or plain text, and change them and nothing else."""

from __future__ import annotations

from collections.abc import Callable
from typing import AnyStr

from lien.links._link import Kind, Link
from lien.links._prose import in_text
from lien.links._syntax import QUOTED
from lien.url import URI, URL

__all__ = ["Link", "escape", "find", "in_text", "rewrite"]


def find(
    page: str | bytes,
    url: str | URL,
    *,
    kind: Kind = "html",
    encoding: str | None = None,
    with_base: bool = False,
) -> list[Link]:
    """The links of the page that is served at `url`. This needs the extra `html`.

    `kind` is `html`, `css`, or `xml` for XHTML, SVG, sitemaps and feeds. `encoding` is the one that
    the server declares, if any. `<base>` is always honoured, but listed only `with_base`.

    >>> [str(link.url) for link in find('<img src="../a.png">', "https://example.com/b/c")]
    ['https://example.com/a.png']
    """
    from lien.links._page import Page

    found = Page(page, URL(url), kind, encoding).links
    return [link for link in found if with_base or link.role != "base"]


def rewrite(
    page: AnyStr,
    url: str | URL,
    change: Callable[[Link], str | URL | None],
    *,
    kind: Kind = "html",
    encoding: str | None = None,
    with_base: bool = False,
) -> AnyStr:
    """The page with each link replaced by what `change` returns for it, unless that is None.

    The new text is escaped for its place. The other arguments are those of `find`.

    >>> rewrite("<a href=a>", "https://example.com/", lambda link: link.text + "?b&c")
    '<a href=a?b&amp;c>'
    """
    from lien.links._page import Page

    parsed = Page(page, URL(url), kind, encoding)
    edits = parsed.edits(lambda link: change(link) if with_base or link.role != "base" else None)
    return parsed.edited_text(edits) if isinstance(page, str) else parsed.edited_bytes(edits)


def escape(url: str | URL | URI) -> str:
    """A URL as it is written in a quoted attribute of HTML or XML.

    >>> escape('/search?q="a"&page=2')
    '/search?q=&quot;a&quot;&amp;page=2'
    """
    if not isinstance(url, str | URL | URI):
        raise TypeError(f"expected a URL or a str, not {type(url).__name__}")
    return QUOTED.escape(str(url))
