"""The links of CSS: `url()`, `@import` and `image-set()`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import tinycss2

from lien._core.text import PADDING
from lien.links._link import Context, Link, Role
from lien.links._region import Region, line_starts
from lien.links._syntax import CSS_STRING, CSS_URL

MAY_HOLD_LINKS = re.compile(r"url\(|src\(|image-set\(|@import|\\", re.IGNORECASE)

_TAKE_STRINGS = frozenset(["url", "src", "image-set", "-webkit-image-set"])
_LINE_END = re.compile(r"\r\n|[\r\n\f]")
# The tokenizer tells where a token starts, but not where it ends.
_URL = re.compile(
    r"[^(]*+\([ \t\r\n\f]*+((?:[^\\) \t\r\n\f]++|\\[0-9a-fA-F]{1,6}+(?:\r\n|[ \t\r\n\f])?|\\.?)*+)",
    re.DOTALL,
)
_STRINGS = {quote: re.compile(rf"{quote}((?:[^\\{quote}]++|\\.?)*+)", re.DOTALL) for quote in "'\""}


@dataclass
class _Block:
    tokens: Iterator[Any]
    in_variable: bool = False
    takes_strings: bool = False
    previous: Any = None
    # The property or at-keyword that the current declaration or rule starts with.
    head: str = ""


def css_links(
    css: Region, context: Context, tag: str | None = None, attribute: str | None = None
) -> Iterator[Link]:
    text = css.text
    if not MAY_HOLD_LINKS.search(text):
        return
    starts = line_starts(text, _LINE_END)
    tokens = tinycss2.parse_component_value_list(text, skip_comments=True)
    for token, role in _link_tokens(tokens):
        start = starts[token.source_line - 1] + token.source_column - 1
        is_string = token.type == "string"
        written = (_STRINGS[text[start]] if is_string else _URL).match(text, start)
        assert written
        region = Region(css, *written.span(1), CSS_STRING if is_string else CSS_URL)
        reference = token.value.strip(PADDING)
        # With escapes, a last space may be part of one.
        region = region.trimmed() if region.text.strip(PADDING) == reference else region
        url = context.resolve(reference)
        yield Link(reference, url, tag, attribute, role, context, region)


def _link_tokens(tokens: list[Any]) -> Iterator[tuple[Any, Role]]:
    # A stack, since blocks may nest deeper than Python can recurse.
    stack = [_Block(iter(tokens))]
    while stack:
        block = stack[-1]
        token = next(block.tokens, None)
        if token is None:
            stack.pop()
            continue
        if token.type == "whitespace":
            continue
        previous, block.previous = block.previous, token
        if previous is None or previous == ";" or previous.type == "{} block":
            block.head = token.value if token.type == "ident" else ""
        if token.type == "at-keyword":
            block.head = "@" + token.lower_value
        in_variable = block.in_variable or block.head.startswith("--")
        is_import = (
            block.head == "@import" and previous is not None and previous.type == "at-keyword"
        )
        if token.type == "url" or (token.type == "string" and (block.takes_strings or is_import)):
            yield token, "variable" if in_variable else "resource"
        elif token.type == "function":
            takes_strings = token.lower_name in _TAKE_STRINGS
            stack.append(_Block(iter(token.arguments), in_variable, takes_strings))
        elif token.type.endswith("block"):
            stack.append(_Block(iter(token.content), in_variable))
        elif block.head == "@namespace":
            # The URL of a namespace is a name, not a link.
            next((skipped for skipped in block.tokens if skipped == ";"), None)
            block.previous = None
