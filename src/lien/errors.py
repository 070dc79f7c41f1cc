"""The one exception that bad input raises."""

from __future__ import annotations


def N_(message: str) -> str:
    """Mark a message for the gettext catalogues, from which `explain` and `check` translate it."""
    return message


class InvalidURL(ValueError):
    """Text that is no valid URL, or a value that cannot be part of one.

    `code` names the fault, in the URL Standard's words where it has some. `position` is the index
    of the first offending character, if there is one. `reason` and `hint` are fixed English
    sentences: what is wrong, and a likely fix. `excerpt` is a short piece of the input, with
    whatever may be a password masked.
    """

    def __init__(
        self,
        code: str,
        reason: str,
        position: int | None = None,
        hint: str | None = None,
        excerpt: str | None = None,
    ) -> None:
        super().__init__(code, reason, position, hint, excerpt)
        self.code = code
        self.reason = reason
        self.position = position
        self.hint = hint
        self.excerpt = excerpt

    def __str__(self) -> str:
        where = "" if self.position is None else f" at index {self.position}"
        quoted = "" if self.excerpt is None else f" in {self.excerpt!r}"
        hint = f" {self.hint}" if self.hint else ""
        return f"{self.reason.removesuffix('.')} ({self.code}{where}{quoted}).{hint}"
