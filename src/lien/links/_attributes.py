"""Which attributes of HTML and SVG hold links, and how each one's value is read."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from lien.links._css import css_links
from lien.links._link import Context, Link, Role
from lien.links._region import Region
from lien.links._syntax import LIST_ITEM, REFRESH, SRCSET_ITEM

# Gives the value of another attribute of the same element.
Lookup = Callable[[str], str | None]


def _tags(role: Role, names: str) -> dict[str, Role]:
    return dict.fromkeys(names.split(), role)


_SVG_REFERENCES = _tags("hyperlink", "a") | _tags(
    "resource",
    "use image script feImage filter pattern linearGradient radialGradient textPath mpath tref "
    "cursor animate animateMotion animateTransform set font-face-uri",
)
# Attributes whose whole value is one link, with its role on each element.
ONE_LINK: dict[str, dict[str, Role]] = {
    "href": _SVG_REFERENCES | _tags("hyperlink", "area"),
    "xlink:href": _SVG_REFERENCES,
    "src": _tags("resource", "img script iframe frame embed source track audio video input"),
    "poster": _tags("resource", "video"),
    "data": _tags("resource", "object"),
    "background": _tags("resource", "body table thead tbody tfoot tr td th"),
    "manifest": _tags("resource", "html"),
    "action": _tags("form", "form"),
    "formaction": _tags("form", "button input"),
    "cite": _tags("hyperlink", "blockquote q del ins"),
    "longdesc": _tags("hyperlink", "img iframe frame"),
}
SVG_STYLES = (
    *("fill", "stroke", "filter", "mask", "clip-path", "cursor"),
    *("marker-start", "marker-mid", "marker-end"),
)
STYLES = frozenset(["style", *SVG_STYLES])
# The other pairs of an element and an attribute that `attribute_links` reads.
SPECIAL = frozenset(
    [
        *[("link", "href"), ("base", "href"), ("meta", "content"), ("a", "ping"), ("area", "ping")],
        *[("img", "srcset"), ("source", "srcset"), ("link", "imagesrcset")],
    ]
)

_LOADED = frozenset(
    [
        *["stylesheet", "manifest", "preload", "modulepreload", "prefetch"],
        *["icon", "mask-icon", "apple-touch-icon", "apple-touch-icon-precomposed"],
    ]
)
_META_LINK = re.compile(
    r"og:(url|see_also|(image|video|audio)(:url|:secure_url)?)"
    r"|twitter:(url|image(:src)?|player(:stream)?)|msapplication-tileimage"
)
_WORD = re.compile(r"[^\t\n\f\r ]++")
# https://html.spec.whatwg.org/multipage/images.html#parse-a-srcset-attribute
_SRCSET_URL = re.compile(r"[^\t\n\f\r ,][^\t\n\f\r ]*+")
_DESCRIPTORS = re.compile(r"(?:[^,(]++|\([^)]*+\)?)*+")
# https://html.spec.whatwg.org/multipage/semantics.html#shared-declarative-refresh-steps
_REFRESH = re.compile(
    r"""\s*+[\d.]++(?=[\s;,])\s*+[;,]?+\s*+(?:url\s*+=\s*+)?+(["']?+)(?=.)""",
    re.IGNORECASE | re.ASCII | re.DOTALL,
)


def is_special(tag: str, name: str, lookup: Lookup) -> bool:
    """Whether `attribute_links` may find something, short of reading the value."""
    if tag == "meta" and name == "content":
        return _is_refresh(lookup) or any(
            _META_LINK.fullmatch((lookup(key) or "").strip().lower())
            for key in ("property", "name")
        )
    return (tag, name) in SPECIAL


def attribute_links(
    tag: str, name: str, value: Region, lookup: Lookup, context: Context
) -> Iterator[Link]:
    """The links in an attribute that is special, or one of the STYLES."""
    if name in STYLES:
        yield from css_links(value, context, tag, name)
    elif name == "ping":
        for word in _WORD.finditer(value.text):
            yield context.link(Region(value, *word.span(), LIST_ITEM), tag, name, "form")
    elif name.endswith("srcset"):
        for candidate in _image_candidates(value):
            yield context.link(candidate, tag, name, "resource")
    elif tag == "base":
        yield context.link(value, tag, name, "base")
    elif tag == "link":
        yield context.link(value, tag, name, link_role(lookup))
    elif not _is_refresh(lookup):
        yield context.link(value, tag, name, "metadata")
    elif start := _REFRESH.match(value.text):
        quote = start[1]
        end = value.text.find(quote, start.end()) if quote else -1
        target = Region(value, start.end(), len(value.text) if end < 0 else end, REFRESH[quote])
        yield context.link(target, tag, name, "hyperlink")


def _is_refresh(lookup: Lookup) -> bool:
    return (lookup("http-equiv") or "").lower() == "refresh"


def link_role(lookup: Lookup) -> Role:
    relations = (lookup("rel") or "").lower().split()
    if not _LOADED.isdisjoint(relations):
        return "resource"
    is_translation = "alternate" in relations and lookup("hreflang") is not None
    return "metadata" if is_translation or "canonical" in relations else "hyperlink"


def _image_candidates(srcset: Region) -> Iterator[Region]:
    position = 0
    while word := _SRCSET_URL.search(srcset.text, position):
        end = word.start() + len(word[0].rstrip(","))
        yield Region(srcset, word.start(), end, SRCSET_ITEM)
        descriptors = _DESCRIPTORS.match(srcset.text, end)
        assert descriptors
        position = descriptors.end()
