"""Make any text safe to show: nothing in it moves the cursor, reorders a line or hides."""

from __future__ import annotations

from collections.abc import Iterator

from lien.explaining.explanation import Explanation, Part
from lien.explaining.findings import Finding

MAX_PART_LENGTH = 500
_CONTEXT_LENGTH = 200


def visible(text: str) -> str:
    """Unlike `escape_controls`, this leaves a backslash single: findings point at it."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def shortened(text: str, limit: int) -> str:
    return visible(text if len(text) <= limit else text[: limit - 1] + "…")


def drawn_parts(found: Explanation) -> Iterator[Part]:
    return (Part(part.role, shortened(part.text, MAX_PART_LENGTH)) for part in found.parts)


def around_caret(finding: Finding) -> tuple[str, str, str]:
    """The text before the characters of a finding, those characters, and the text after them."""
    text = finding.address
    start = finding.position or 0
    end = start + finding.length
    ellipsis = "…" if start > _CONTEXT_LENGTH else ""
    before = ellipsis + visible(text[max(start - _CONTEXT_LENGTH, 0) : start])
    marked = shortened(text[start:end], _CONTEXT_LENGTH)
    return before, marked, shortened(text[end:], _CONTEXT_LENGTH)
