"""Cut XML into elements, with the place of every value.

An XML parser gives no such places, and stops at the first bare `&`, which is a fault to report.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from lien.links._region import Region
from lien.links._syntax import CDATA, XML, XML_ATTRIBUTE

_QUOTED = r"""(?:"[^"]*+"?|'[^']*+'?)"""
# Whatever is left open runs to the end, so that nothing is scanned twice.
_TOKEN = re.compile(
    r"<!--.*?(?:-->|\Z)|<!\[CDATA\[(?P<cdata>.*?)(?:\]\]>|\Z)"
    r"|<(?P<instruction>\?[^\s?]*+).*?(?:\?>|\Z)"
    rf"""|<!(?:[^<>"']++|{_QUOTED})*+>?|(?P<end></)[^>]*+>?"""
    rf"""|<(?P<name>[^\s<>/]++)(?:[^>"']++|{_QUOTED})*+>?|(?P<text>[^<]++)""",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""([^\s=<>"']++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'))?""")


@dataclass(eq=False)
class Element:
    name: str
    parent: Element | None
    attributes: dict[str, Region] = field(default_factory=dict)
    texts: list[Region] = field(default_factory=list)

    @property
    def tag(self) -> str:
        """The name without its prefix."""
        return self.name.rpartition(":")[2]

    @property
    def text(self) -> str:
        return "".join(text.text for text in self.texts)

    def attr(self, name: str) -> str | None:
        value = self.attributes.get(name)
        return value.text if value else None


def elements_of(xml: Region) -> list[Element]:
    """The elements and processing instructions, in document order."""
    elements = []
    current = None
    for token in _TOKEN.finditer(xml.text):
        kind = token.lastgroup
        if kind in ("name", "instruction"):
            element = Element(token[kind], current)
            for attribute in _ATTRIBUTE.finditer(xml.text, token.end(kind), token.end()):
                if (group := attribute.lastindex or 1) > 1:
                    value = Region(xml, *attribute.span(group), XML_ATTRIBUTE)
                    element.attributes.setdefault(attribute[1], value)
            elements.append(element)
            if kind == "name" and not token[0].endswith("/>"):
                current = element
        elif current and kind == "end":
            current = current.parent
        elif current and (text := _text_of(xml, token)):
            current.texts.append(text)
    return elements


def texts_of(content: Region) -> Iterator[Region]:
    """The runs of text and the CDATA sections."""
    return filter(None, (_text_of(content, token) for token in _TOKEN.finditer(content.text)))


def _text_of(xml: Region, token: re.Match[str]) -> Region | None:
    kind = token.lastgroup
    if kind not in ("text", "cdata") or token[kind].isspace():
        return None
    return Region(xml, *token.span(kind), XML if kind == "text" else CDATA)
