"""Damage that an address takes when it is encoded, decoded or copied out of a page."""

from __future__ import annotations

import re
from collections.abc import Iterator

from lien import percent
from lien.errors import N_, InvalidURL
from lien.explaining._problem import Problem
from lien.url import URL

STRAY_PERCENT = re.compile(r"%(?![\da-f]{2})", re.IGNORECASE | re.ASCII)
HTML_AMPERSAND = re.compile(r"&(?:amp(?:;|%3B)|#0*+38;|#x0*+26;)++", re.IGNORECASE)
_OTHER_ENTITY = re.compile(
    r"&(?:quot|apos|lt|gt|nbsp|#(?!0*+38;|x0*+26;)x?[\da-f]{2,6}+);", re.IGNORECASE
)

# A percent sign that starts an escape with a digit lost, or one of JavaScript's `escape`.
_DAMAGED_ESCAPE = re.compile(r"%(?:[\da-f](?![\da-f])|u[\da-f]{4})", re.IGNORECASE | re.ASCII)
_HIGH_BYTES = re.compile(r"(?:%[89a-f][\da-f])++", re.IGNORECASE | re.ASCII)
# Nothing encodes a letter or a digit, so `%2541` is rather a percent sign before 41.
_ENCODED_TWICE = re.compile(
    r"%(?:25)++(?:2[0-9a-cf]|3[a-f]|40|5[b-e]|7[b-d]|[c-f][\da-f](?:%(?:25)++[89ab][\da-f]){1,3})",
    re.IGNORECASE | re.ASCII,
)
_VALUE = re.compile(r"[^/?&=#;]++")
_ENCODED_DELIMITER = re.compile(r"%(?:2F|3[DF])", re.IGNORECASE)
_LONGEST_QUOTE = 12 * len("%00")


def escape_problems(text: str, url: URL) -> Iterator[Problem]:
    if "%" in text:
        stray = _stray_percent(text)
        # The bytes of a `data:` URL need not be text.
        legacy = None if url.scheme == "data" else _not_utf8(text)
        yield from filter(None, [stray, _double_encoding(text), legacy])
    # Markup is at home in `data:` and `javascript:`.
    if "&" in text and (url.host or url.query is not None):
        yield from _entities(text, 0 if url.host else text.find("?"))


def _entities(text: str, start: int) -> Iterator[Problem]:
    if other := _OTHER_ENTITY.search(text, start):
        message = N_("A character is still written as in HTML.")
        yield Problem("html-entity", "warning", message, other.span(), is_doubtful=True)
    elif ampersand := HTML_AMPERSAND.search(text, start):
        message = N_("A character is still written as in HTML.")
        if "?" in text[: ampersand.start()]:
            message = N_("An & is still written as in HTML, which changes the next parameter.")
        yield Problem("html-entity", "warning", message, ampersand.span(), is_fixable=True)


def _stray_percent(text: str) -> Problem | None:
    damaged = _DAMAGED_ESCAPE.search(text)
    stray = damaged or STRAY_PERCENT.search(text)
    if not stray:
        return None
    return Problem(
        "invalid-escape",
        "error",
        N_("A percent sign is not followed by two hexadecimal digits."),
        stray.span(),
        N_("A digit may be missing. A percent sign itself is written %25.")
        if damaged
        else N_("Write a percent sign as %25."),
        is_fixable=not damaged,
        is_doubtful=bool(damaged),
    )


def _double_encoding(text: str) -> Problem | None:
    if "%25" not in text:
        return None
    for value in _VALUE.finditer(text):
        found = _ENCODED_TWICE.search(text, *value.span())
        # An address inside another is rightly encoded once more.
        if found and not _ENCODED_DELIMITER.search(value[0]):
            written = found[0][:_LONGEST_QUOTE]
            return Problem(
                "double-encoding",
                "warning",
                N_("An escape seems to have been encoded a second time."),
                found.span(),
                N_("{written} was probably meant to be {meant}."),
                {"written": written, "meant": re.sub(r"%(?:25)++", "%", written)},
            )
    return None


def _not_utf8(text: str) -> Problem | None:
    for run in _HIGH_BYTES.finditer(text):
        try:
            percent.decode(run[0])
        except InvalidURL as error:
            start = run.start() + (error.position or 0)
            # What is left of a damaged escape is no sign of another encoding.
            if _DAMAGED_ESCAPE.fullmatch(text, max(start - 2, 0), start):
                continue
            if _DAMAGED_ESCAPE.match(text, run.end()):
                continue
            written = text[start : start + len("%00")]
            meant = percent.decode(written, encoding="windows-1252", errors="ignore")
            # Accents come one or two at a time. A long run is another alphabet.
            is_western = meant and len(run[0]) <= len("%00%00")
            return Problem(
                "non-utf8-escape",
                "warning",
                N_("An escape is not valid UTF-8, which most servers expect."),
                (start, start + len(written)),
                N_("In Latin-1, {written} is “{meant}”, which UTF-8 writes {utf8}.")
                if is_western
                else None,
                {"written": written, "meant": meant, "utf8": percent.encode(meant)},
            )
    return None
