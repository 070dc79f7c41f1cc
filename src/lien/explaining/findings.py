"""What is wrong with an address."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from lien._secrets import redact
from lien.errors import N_, InvalidURL
from lien.explaining._disagreement import host_disagreements
from lien.explaining._escape_rules import HTML_AMPERSAND, escape_problems
from lien.explaining._host_rules import MAX_NAME_LENGTH, host_problems
from lien.explaining._language import chosen_language, translations
from lien.explaining._masking import Shown
from lien.explaining._problem import SEVERITIES, Problem, Severity, Words
from lien.explaining._reading import SOME_PAGE, Reading, read, relative_reference
from lien.explaining._syntax_rules import fatal_problems, recovered_errors, syntax_problems
from lien.explaining._visible import shortened
from lien.url import URI, URL

__all__ = ["Finding", "check"]

# No standard sets a limit, but the sitemap protocol and many servers stop here.
PORTABLE_LENGTH = 2048
# What is left of the text that an address was copied from. A browser makes a dead address of it.
_LEFT_BY_COPYING = re.compile(
    r"\\(?:[%_/*#()\[\]~&]|u00)"  # an escape of Markdown, JSON or LaTeX
    r"|\]\(|\S\s++(?:https?://|>)|\S\t++\S"  # a Markdown link, another address, a quote or a cell
    r"|\A[^\"<]*+[\">]\s*+\Z"  # the end of a wrapper
    r"|\A[^/]*+(?://[^/]*?)[\u2013\u2014]"  # a word processor's dash in the host
)


@dataclass(frozen=True, slots=True)
class Finding:
    """One thing that is wrong with an address.

    `code` is stable, while `message` and `hint` are translated. `address` is the text with its
    secrets masked, in which the finding concerns `length` characters from `position`. `corrected`
    is the address with every safe correction made, if this finding is among those that they cure.
    """

    code: str
    severity: Severity
    message: str
    hint: str | None
    address: str
    position: int | None
    length: int
    corrected: str | None


def check(
    text: str | URL | URI,
    base: str | URL | None = None,
    *,
    strict: bool = False,
    lang: str | None = None,
    show_secrets: bool = False,
) -> list[Finding]:
    """The findings on an address, gravest first. An ordinary address has none.

    `text` is read as an address bar reads it, unless it has a `base` or `strict` is set. `lang`
    is `en` or `fr`, by default from the locale.

    >>> [(found.code, found.corrected) for found in check("https://example.com/?a=1&amp;b=2")]
    [('html-entity', 'https://example.com/?a=1&b=2')]
    """
    if lang is not None:
        chosen_language(lang)
    reading = read(text, base, strict)
    problems = problems_of(reading)
    if not problems:
        return []
    return findings_from(problems, reading, chosen_language(lang), show_secrets)


def problems_of(reading: Reading) -> list[Problem]:
    url = reading.url
    if url is None:
        assert reading.error is not None
        return list(fatal_problems(reading, reading.error))
    errors = recovered_errors(reading)
    return [
        *host_disagreements(reading, url),
        *host_problems(reading, url, errors),
        *syntax_problems(reading, url, errors),
        *escape_problems(reading.text, url),
        *_general_problems(reading, url),
    ]


def _general_problems(reading: Reading, url: URL) -> Iterator[Problem]:
    scheme = url.scheme
    if reading.is_relative:
        yield Problem(
            "relative-reference",
            "warning",
            N_("This is a relative reference: where it leads depends on the page that holds it."),
            hint=N_("Give the address of that page as the base."),
        )
    elif scheme not in ("http", "https"):
        yield from _scheme_problems(reading, url)
    length = len(str(url))
    if reading.is_relative and url.host == SOME_PAGE.host:
        length -= len(SOME_PAGE.origin or "")
    # A `data:` URL is a whole file, and goes to no server.
    if length > PORTABLE_LENGTH and scheme != "data":
        yield Problem(
            "long-url",
            "warning",
            N_("The URL has {length} characters, and some programs stop at 2,048."),
            values={"length": length},
        )


def _scheme_problems(reading: Reading, url: URL) -> Iterator[Problem]:
    # It is slow to import, and a web address needs none of it.
    from lien import schemes
    from lien.explaining._views import scheme_of

    if scheme_of(url) is None:
        start = len(reading.text) - len(reading.text.lstrip())
        is_typed = reading.text[start : start + len(url.scheme)].lower() == url.scheme
        span = (start, start + len(url.scheme)) if is_typed else None
        message = N_("The scheme is not a well-known one. Check its spelling.")
        yield Problem("unknown-scheme", "note", message, span)
        return
    try:
        schemes.parse(url)
    except InvalidURL as error:
        # A view counts in the canonical text, if at all. A check digit ends the name.
        end = len(reading.text.partition("?")[0].partition("#")[0].rstrip())
        span = (end - 1, end) if error.code == "urn-check-digit" else None
        # Telephones dial `tel:112` as it stands.
        severity: Severity = "warning" if error.code == "tel-context-missing" else "error"
        # No respelling cures such an error.
        yield Problem(
            error.code, severity, error.reason, span, error.hint, is_doubtful=severity == "error"
        )


def findings_from(
    problems: list[Problem], reading: Reading, lang: str, show_secrets: bool
) -> list[Finding]:
    translate = translations(lang).gettext
    shown = Shown(reading, show_secrets)
    corrected = _corrected_text(reading, problems)
    if corrected is not None and not show_secrets:
        corrected = redact(corrected)

    findings = []
    for problem in sorted(problems, key=lambda problem: SEVERITIES.index(problem.severity)):
        values = {
            name: translate(value.message) if isinstance(value, Words) else _quoted(value)
            for name, value in problem.values.items()
        }
        message = translate(problem.message)
        hint = translate(problem.hint) if problem.hint else None
        if values:
            message = message.format_map(values)
            may_quote_secret = problem.span is not None and shown.hides(problem.span)
            hint = hint.format_map(values) if hint and not may_quote_secret else None
        span = shown.span(problem.span) if problem.span else None
        findings.append(
            Finding(
                problem.code,
                problem.severity,
                message,
                hint,
                shown.text,
                span[0] if span else None,
                span[1] - span[0] if span else 0,
                corrected if problem.is_fixable else None,
            )
        )
    return findings


def _quoted(value: object) -> str:
    return shortened(str(value), MAX_NAME_LENGTH)


def _corrected_text(reading: Reading, problems: list[Problem]) -> str | None:
    """Where a browser goes, spelled so that every parser agrees, and without HTML's `&amp;`."""
    if any(problem.is_doubtful for problem in problems):
        return None
    if not reading.is_file_path and _LEFT_BY_COPYING.search(reading.text):
        return None
    if not any(problem.is_fixable for problem in problems):
        return None
    text = reading.text
    if any(problem.code == "html-entity" for problem in problems):
        text = HTML_AMPERSAND.sub("&", text)
    if reading.url is not None and reading.url.scheme == "tel":
        # RFC 3966, section 5.1.1: a space is no separator, even encoded.
        number, semicolon, parameters = text.partition(";")
        text = number.replace(" ", "") + semicolon + parameters
    try:
        url = reading.parse_like(text)
        if url is None:
            return None
        if reading.is_relative:
            # How a host and a port are read depends on the scheme, which is not known.
            is_path = url.host == SOME_PAGE.host
            return str(relative_reference(text).to_ascii()) if is_path else None
        corrected = URI(url)
    except InvalidURL:
        return None
    # Some hosts have no spelling that both standards read alike.
    return str(corrected) if corrected.host == url.host else None
