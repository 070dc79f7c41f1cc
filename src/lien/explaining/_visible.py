"""Make any text safe to show: nothing in it moves the cursor, reorders a line or hides."""

from __future__ import annotations


def visible(text: str) -> str:
    """Unlike `escape_controls`, this leaves a backslash single: findings point at it."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def shortened(text: str, limit: int) -> str:
    return visible(text if len(text) <= limit else text[: limit - 1] + "…")
