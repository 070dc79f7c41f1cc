"""The places where a link can stand: how each one's escapes are read, and how they are written."""

from __future__ import annotations

import re
from collections.abc import Callable
from html.entities import html5
from typing import NamedTuple

from lien import percent

Escape = Callable[[str], str]


class Syntax(NamedTuple):
    escape: Escape = str
    # Spells a character that the file's encoding lacks.
    spell: Escape | None = None
    # What a reader replaces, and with what.
    escapes: re.Pattern[str] | None = None
    unescape: Escape = str


def _escaping(unsafe: str, spell: Escape) -> Escape:
    pattern = re.compile(unsafe)
    return lambda text: pattern.sub(lambda match: spell(match[0]), text)


_NAMES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}


def _reference(char: str) -> str:
    return _NAMES.get(char) or f"&#{ord(char)};"


def _read_in_attribute(escape: str) -> str:
    """The tokenizer knows when `&copy` is a character and when it is the name of a parameter."""
    from turbohtml import tokenize

    return next(tokenize(f'<a b="{escape}">')).attr("b") or ""


def _read_in_xml(escape: str) -> str:
    # XHTML's document types define HTML's entities.
    return _read_in_attribute(escape) if escape[1] == "#" else html5.get(escape[1:], escape)


def _css_escape(char: str) -> str:
    return "\\" + char if char in "\\\"'() " else f"\\{ord(char):x} "


_escape_quoted = _escaping(r"""[&<>"'\t\n\r]""", _reference)
_escape_unquoted = _escaping(r"""[&<>"'`\t\n\f\r ]""", _reference)
_escape_spaces = _escaping(r"[\t\n\f\r ]", percent.encode)
_HTML_ESCAPES = re.compile(r"&(?:#[0-9]++;?|#[xX][0-9a-fA-F]++;?|[0-9a-zA-Z]++[;=]?)|\0")
_XML_ESCAPES = re.compile(r"&(?:#[0-9]++|#x[0-9a-fA-F]++|[0-9a-zA-Z]++);")


def _in_list(text: str) -> str:
    if not text:
        raise ValueError("a link in a list, such as srcset, cannot be empty")
    return _escape_spaces(text)


def _in_srcset(text: str) -> str:
    """A comma at either end would be read as a separator."""
    text = _in_list(text)
    text = "./" + text if text.startswith(",") else text
    return text[:-1] + "%2C" if text.endswith(",") else text


def _in_refresh(text: str) -> str:
    return "./" + text if re.match(r"""(?i)["']|url\s*+=""", text) else text


VERBATIM = Syntax()
FOLDED_NEWLINES = Syntax(escapes=re.compile(r"\r\n?"), unescape=lambda _: "\n")

QUOTED = Syntax(_escape_quoted, _reference, _HTML_ESCAPES, _read_in_attribute)
UNQUOTED = QUOTED._replace(escape=_escape_unquoted)
XML = Syntax(_escape_quoted, _reference, _XML_ESCAPES, _read_in_xml)
# XML 1.0, section 3.3.3: a line end or a tab in an attribute reads as a space.
XML_ATTRIBUTE = XML._replace(
    escapes=re.compile(rf"{_XML_ESCAPES.pattern}|\r\n|[\t\n\r]"),
    unescape=lambda escape: " " if escape.isspace() else _read_in_xml(escape),
)
CDATA = Syntax(
    lambda text: text.replace("]]>", "]]]]><![CDATA[>"),
    lambda char: f"]]>{_reference(char)}<![CDATA[",
)
# Around a whole attribute value that has no quotes.
NEVER_EMPTY = Syntax(lambda text: text or '""')
ADD_QUOTES = Syntax(lambda text: f'"{text}"')
ADD_VALUE = Syntax(lambda text: f'="{text}"')

# Angle brackets are escaped so that no link can close a style element or a CDATA section.
CSS_STRING = Syntax(_escaping(r"""[\\"'<>\0-\x1f\x7f]""", _css_escape), _css_escape)
CSS_URL = Syntax(_escaping(r"""[\\"'<>()\0- \x7f]""", _css_escape), _css_escape)

LIST_ITEM = Syntax(_in_list)
SRCSET_ITEM = Syntax(_in_srcset)
REFRESH = {
    "": Syntax(_in_refresh),
    "'": Syntax(lambda text: text.replace("'", "%27")),
    '"': Syntax(lambda text: text.replace('"', "%22")),
}
