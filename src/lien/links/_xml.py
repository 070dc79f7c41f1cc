"""The links of XML: XHTML, SVG, sitemaps, and RSS and Atom feeds."""

from __future__ import annotations

import re
from collections.abc import Iterator

from lien.links._attributes import ONE_LINK, STYLES, attribute_links, is_special
from lien.links._css import css_links
from lien.links._html import HTML
from lien.links._link import Context, Link
from lien.links._markup import Element

# Each relative base is longer than the last, so the work grows as the square of their depth.
MAX_NESTED_BASES = 32

_FEED_ROOTS = frozenset(["urlset", "sitemapindex", "rss", "feed", "RDF"])
_FEED_START = re.compile(
    rb"(?:\xef\xbb\xbf)?(?:\s|<\?[^>]*+>|<!--.*?-->|<!DOCTYPE[^>]*+>)*+<(?:\w++:)?(?:%b)[\s>]"
    % "|".join(_FEED_ROOTS).encode(),
    re.DOTALL,
)
# Not `guid` and `id`: they name an entry for ever (RFC 4287, section 4.2.6), wherever it moves.
_FEED_TEXTS = frozenset(
    [
        *["loc", "content_loc", "player_loc", "thumbnail_loc"],
        *["link", "url", "uri", "icon", "logo", "comments", "commentRss", "docs", "new-feed-url"],
    ]
)
_FEED_ATTRIBUTES = frozenset(["href", "src", "url"])


def is_feed(data: bytes) -> bool:
    """Whether a file is a feed or a sitemap, whatever its name says."""
    return _FEED_START.match(data) is not None


def xml_links(elements: list[Element], page: Context) -> Iterator[Link]:
    root = next((element for element in elements if not element.name.startswith("?")), None)
    in_feed = root is not None and root.tag in _FEED_ROOTS
    hrefs = (element.attr("href") for element in elements if element.tag == "base")
    href = next((href for href in hrefs if href is not None), None)
    contexts: dict[Element | None, Context] = {None: page if href is None else page.with_base(href)}
    depths: dict[Context, int] = {}
    for element in elements:
        context = contexts[element.parent]
        # Feed readers honour xml:base. Browsers do not.
        if in_feed and (base := element.attributes.get("xml:base")):
            depth = depths.get(context, 0) + 1
            if depth > MAX_NESTED_BASES:
                raise ValueError(f"xml:base is nested deeper than the limit of {MAX_NESTED_BASES}")
            yield context.link(base, element.name, "xml:base", "base")
            context = context.at(context.with_base(base.text).base)
            depths[context] = depth
        contexts[element] = context
        if element.name == "?xml-stylesheet" and (sheet := element.attributes.get("href")):
            yield page.link(sheet, element.name, "href", "resource")
        elif in_feed:
            yield from _feed_links(element, context)
        else:
            yield from _page_links(element, page if element.tag == "base" else context)


def _page_links(element: Element, context: Context) -> Iterator[Link]:
    tag = element.tag
    for name, value in element.attributes.items():
        # The prefix of the XLink namespace is the author's choice.
        if role := ONE_LINK.get("xlink:href" if name.endswith(":href") else name, {}).get(tag):
            yield context.link(value, tag, name, role)
        elif name in STYLES or is_special(tag, name, element.attr):
            yield from attribute_links(tag, name, value, element.attr, context)
        elif name == "srcdoc" and tag == "iframe":
            yield from HTML(value).links(context)
    if tag == "style":
        for css in element.texts:
            yield from css_links(css, context, tag)


def _feed_links(element: Element, context: Context) -> Iterator[Link]:
    for name, value in element.attributes.items():
        if name in _FEED_ATTRIBUTES:
            yield context.link(value, element.name, name, "metadata")
        elif name in ("style", "srcset"):
            yield from attribute_links(element.tag, name, value, element.attr, context)
    if element.tag in _FEED_TEXTS and len(element.texts) == 1:
        # Some extensions put a number of comments under the same name.
        if not element.text.strip().isdigit():
            yield context.link(element.texts[0], element.name, None, "metadata")
    elif element.tag in ("description", "encoded") or element.attr("type") in ("html", "text/html"):
        for markup in element.texts:
            for link in HTML(markup).links(context):
                # An entry is shown far from its site, so its links too must be absolute.
                link.role = "base" if link.role == "base" else "metadata"
                yield link
