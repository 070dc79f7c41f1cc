"""The links of HTML, from the tree that a browser builds."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property

import cython
import turbohtml
from turbohtml import Document, Element, Namespace

from lien._core.text import PADDING
from lien.links._attributes import (
    ONE_LINK,
    SPECIAL,
    STYLES,
    SVG_STYLES,
    attribute_links,
    is_special,
    link_role,
)
from lien.links._css import MAY_HOLD_LINKS, css_links
from lien.links._markup import texts_of
from lien.links._region import Region, line_starts
from lien.links._syntax import (
    ADD_QUOTES,
    ADD_VALUE,
    FOLDED_NEWLINES,
    NEVER_EMPTY,
    QUOTED,
    UNQUOTED,
)

if not cython.compiled:
    from lien.links._link import Context, Link

MAX_NESTED_PAGES = 8

_NAMES = frozenset([*ONE_LINK, *STYLES, *(name for _, name in SPECIAL), "srcdoc"])
_EQUALS = re.compile(r"[\t\n\f ]*+=[\t\n\f ]*+")
_NO_ROLES: dict[str, None] = {}
# A repeated start tag of these adds its attributes to the element that is already open.
_MERGED = ("html", "body")


def _selector(names: Iterable[str], *others: str) -> str:
    # No declaration holds a link without a parenthesis, and most have none.
    tests = [f'[{name}*="("]' if name in STYLES else f"[{name}]" for name in sorted(names)]
    return ",".join([*others, *tests]).replace(":", r"\:")


_EVERYTHING = _selector(_NAMES, "style")
# The elements that hold the links of most pages, and what else there may be.
_USUAL_TAGS = frozenset(
    [
        *(tag for name, roles in ONE_LINK.items() if name != "background" for tag in roles),
        *(tag for tag, _ in SPECIAL),
        *("style", "svg"),
    ]
)
_UNUSUAL = _selector(["style", "background"])
# A nested drawing matches too, so that none is searched twice.
_UNUSUAL_IN_SVG = _selector([*SVG_STYLES, "href", "xlink:href"], "svg svg")


def _parse(markup: str) -> Document:
    # As plain templates, shadow roots stay within the reach of a selector.
    return turbohtml.parse(markup, source_locations=True, allow_declarative_shadow_roots=False)


def _has_links(svg: Element) -> bool:
    return svg.matches(_UNUSUAL_IN_SVG) or svg.select_one(_UNUSUAL_IN_SVG) is not None


def _context_of(elements: list[Element], page: Context) -> Context:
    for element in elements:
        if element.tag == "base" and element.namespace is Namespace.HTML:
            href = element.attr("href")
            if href is not None and element.closest("template") is None:
                return page.with_base(href)
    return page


class HTML:
    def __init__(self, markup: Region, depth: int = 0) -> None:
        if depth > MAX_NESTED_PAGES:
            raise ValueError(f"srcdoc is nested deeper than the limit of {MAX_NESTED_PAGES} pages")
        self._markup = markup
        self._depth = depth
        self.tree = _parse(markup.text)

    @cached_property
    def _folded(self) -> Region:
        """The text that the parser's offsets count in."""
        return Region(self._markup, 0, len(self._markup.text), FOLDED_NEWLINES)

    def links(self, page: Context) -> list[Link]:
        elements = self._elements()
        context = _context_of(elements, page)
        value_of = self._value
        found = []
        seen: set[tuple[int, int] | None] = {None}
        for element in elements:
            tag = element.tag
            position = element.position
            # To repair misnested tags, the parser makes copies of an element.
            if position in seen and tag not in _MERGED:
                continue
            seen.add(position)
            for name in element.attrs:
                if name not in _NAMES:
                    continue
                role = ONE_LINK.get(name, _NO_ROLES).get(tag)
                if tag == "link" and name == "href":
                    role = link_role(element.attr)
                if role:
                    text = (element.attr(name) or "").strip(PADDING)
                    url = context.resolve(text)
                    found.append(Link(text, url, tag, name, role, context, (value_of, element)))
                else:
                    found += self._inner_links(element, name, page if tag == "base" else context)
            if tag == "style":
                for css in self._style_sheets(element):
                    found += css_links(css, context, tag)
        return found

    def _elements(self) -> list[Element]:
        """Those that may hold links. A search by tag is much quicker than one by attribute."""
        elements = list(self.tree.iter_elements(_USUAL_TAGS))
        drawings = [element for element in elements if element.tag == "svg"]
        if self.tree.select_one(_UNUSUAL) is None and not any(map(_has_links, drawings)):
            return elements
        return self.tree.select(_EVERYTHING)

    def _inner_links(self, element: Element, name: str, context: Context) -> Iterable[Link]:
        tag = element.tag
        if name == "srcdoc" and tag == "iframe":
            nested = HTML(self._value(element, name), depth=self._depth + 1)
            return nested.links(Context(context.base))
        is_style = name == "style" or (name in SVG_STYLES and element.namespace is Namespace.SVG)
        if (is_style and "(" in (element.attr(name) or "")) or is_special(tag, name, element.attr):
            return attribute_links(tag, name, self._value(element, name), element.attr, context)
        return ()

    def _value(self, element: Element, name: str) -> Region:
        start, end = self._attribute_span(element, name)
        page, name_end = self._folded, start + len(name)
        equals = _EQUALS.match(page.text, name_end)
        if not equals:
            return Region(Region(page, name_end, name_end, ADD_VALUE), 0, 0, QUOTED)
        start = equals.end()
        if start >= end:
            return Region(Region(page, start, start, ADD_QUOTES), 0, 0, QUOTED)
        if page.text[start] in "\"'":
            return Region(page, start + 1, end - 1, QUOTED)
        return Region(Region(page, start, end, NEVER_EMPTY), 0, end - start, UNQUOTED)

    def _attribute_span(self, element: Element, name: str) -> tuple[int, int]:
        location = element.source_location
        if location and (span := location.attrs.get(name)):
            return span.start_offset, span.end_offset
        # The tree does not say where a merged attribute came from.
        text = self._folded.text
        for token in turbohtml.tokenize(text, capture_source=True):
            if token.tag == element.tag and token.source and token.attr(name) == element.attr(name):
                offset = line_starts(text)[token.line - 1] + token.col
                alone = _parse(token.source).select(element.tag)[0]
                start, end = self._attribute_span(alone, name)
                return offset + start, offset + end
        raise ValueError(f"cannot tell where the {name} of <{element.tag}> stands")

    def _style_sheets(self, style: Element) -> Iterable[Region]:
        location = style.source_location
        holds_elements = any(isinstance(child, Element) for child in style.children)
        if not location or holds_elements or not MAY_HOLD_LINKS.search(style.text):
            return ()
        page, start = self._folded, location.start_tag.end_offset
        if location.end_tag:
            end = location.end_tag.start_offset
        elif style.namespace is Namespace.HTML:
            end = len(page.text)
        else:
            end = page.text.find("</", start) % (len(page.text) + 1)
        content = Region(page, start, end)
        # In SVG, a style element may hold entities and CDATA sections.
        return [content] if style.namespace is Namespace.HTML else texts_of(content)
