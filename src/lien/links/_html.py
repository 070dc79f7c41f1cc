"""The links of HTML, from the tree that a browser builds."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property, partial

import turbohtml
from turbohtml import Document, Element, Namespace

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
from lien.links._link import Context, Link
from lien.links._markup import texts_of
from lien.links._region import PADDING, Region, line_starts
from lien.links._syntax import (
    ADD_QUOTES,
    ADD_VALUE,
    FOLDED_NEWLINES,
    NEVER_EMPTY,
    QUOTED,
    UNQUOTED,
)

MAX_NESTED_PAGES = 8

_NAMES = frozenset([*ONE_LINK, *STYLES, *(name for _, name in SPECIAL), "srcdoc"])
_SVG_ONLY = frozenset([*SVG_STYLES, "xlink:href"])
_EQUALS = re.compile(r"[\t\n\f ]*+=[\t\n\f ]*+")
_NO_ROLES: dict[str, None] = {}
# A repeated start tag of these adds its attributes to the element that is already open.
_MERGED = ("html", "body")


def _selector(names: frozenset[str]) -> str:
    return ",".join(["style", *(f"[{name}]".replace(":", r"\:") for name in sorted(names))])


_SELECTOR, _SELECTOR_WITH_SVG = _selector(_NAMES - _SVG_ONLY), _selector(_NAMES)


def parse(markup: str | bytes, encoding: str | None = None) -> Document:
    # As plain templates, shadow roots stay within the reach of a selector.
    return turbohtml.parse(
        markup, encoding=encoding, source_locations=True, allow_declarative_shadow_roots=False
    )


class HTML:
    def __init__(self, markup: Region, tree: Document | None = None, depth: int = 0) -> None:
        if depth > MAX_NESTED_PAGES:
            raise ValueError(f"srcdoc is nested deeper than the limit of {MAX_NESTED_PAGES} pages")
        self._markup = markup
        self._depth = depth
        self.tree = parse(markup.text) if tree is None else tree

    @cached_property
    def _folded(self) -> Region:
        """The text that the parser's offsets count in."""
        return Region(self._markup, 0, len(self._markup.text), FOLDED_NEWLINES)

    def links(self, page: Context) -> list[Link]:
        context = self._context(page)
        resolve = context.resolve
        value_of = self._value
        has_svg = next(self.tree.iter_elements("svg"), None) is not None
        found = []
        seen: set[tuple[int, int] | None] = {None}
        for element in self.tree.select(_SELECTOR_WITH_SVG if has_svg else _SELECTOR):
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
                    place = partial(value_of, element, name)
                    found.append(Link(text, resolve(text), tag, name, role, context, place))
                else:
                    found += self._inner_links(element, name, page if tag == "base" else context)
            if tag == "style":
                for css in self._style_sheets(element):
                    found += css_links(css, context, tag)
        return found

    def _context(self, page: Context) -> Context:
        for base in self.tree.iter_elements("base"):
            href = base.attr("href")
            is_active = base.namespace is Namespace.HTML and base.closest("template") is None
            if href is not None and is_active:
                return page.with_base(href)
        return page

    def _inner_links(self, element: Element, name: str, context: Context) -> Iterable[Link]:
        tag = element.tag
        if name == "srcdoc" and tag == "iframe":
            nested = HTML(self._value(element, name), depth=self._depth + 1)
            return nested.links(Context(context.base))
        is_style = name in STYLES and MAY_HOLD_LINKS.search(element.attr(name) or "")
        if is_style or is_special(tag, name, element.attr):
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
                alone = parse(token.source).select(element.tag)[0]
                start, end = self._attribute_span(alone, name)
                return offset + start, offset + end
        raise ValueError(f"cannot tell where the {name} of <{element.tag}> stands")

    def _style_sheets(self, style: Element) -> Iterable[Region]:
        location = style.source_location
        if not location or not MAY_HOLD_LINKS.search(style.text):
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
