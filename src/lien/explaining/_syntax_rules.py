"""What the two parsers say of an address."""

from __future__ import annotations

import re
from collections.abc import Iterator

from lien._diagnosis import REASONS
from lien._validation import validation_errors
from lien.errors import N_, InvalidURL
from lien.explaining._escape_rules import STRAY_PERCENT
from lien.explaining._problem import Problem, problem_from
from lien.explaining._reading import Reading
from lien.url import URI, URL

# The rules for hosts and credentials report these, with more to say.
LEFT_TO_OTHER_RULES = ("invalid-credentials", "domain-to-ASCII")
DISGUISED_IPV4 = ("IPv4-too-few-parts", "IPv4-non-decimal-part", "IPv4-out-of-range-part")

_HOST_IN_PORT = re.compile(r"[^/?#@]*?\.[^\W\d]{2}|[^/?#@:]*+:\d")
_PORT_THEN_HOST = re.compile(r"\d{0,5}+,[\w\[]")
_GIT_LOGIN = re.compile(r"(?:(?:git\+)?ssh://)?git@")
_NON_ASCII = re.compile(r"[^\0-\x7f]+")


def recovered_errors(reading: Reading) -> dict[str, int]:
    """The URL Standard's validation errors that a browser recovers from, with their indexes."""
    if reading.is_file_path:
        # Its drive, backslashes and spaces are right for a path.
        return {}
    base = None if reading.base is None else str(reading.base)
    return dict(validation_errors(_without_stray_percents(reading), base, reading.is_guessed))


def _without_stray_percents(reading: Reading) -> str:
    """A parser gives the first bad character only, and a stray `%` has a finding of its own."""
    if reading.url is None or "%" not in reading.text:
        return reading.text
    return STRAY_PERCENT.sub("~", reading.text)


def fatal_problems(reading: Reading, error: InvalidURL) -> Iterator[Problem]:
    problem = problem_from(error)
    problem.is_doubtful = True
    if error.code == "not-an-address":
        problem.span = None
        problem.hint = error.hint or N_(
            "Start it with a scheme such as https://, or with ./ if it is a path."
        )
    elif error.code == "invalid-unicode":
        problem.hint = N_("If it comes from a file, name the encoding: --input-encoding cp1252.")
    if error.code in ("not-an-address", "several-addresses", "invalid-unicode"):
        yield problem
        return
    yield from _browser_problems(recovered_errors(reading))
    yield problem
    if error.code != "port-invalid" or not problem.span:
        return
    if _PORT_THEN_HOST.match(reading.text, problem.span[0]):
        problem.hint = N_("Database drivers accept several hosts, but a URL has only one.")
    elif _GIT_LOGIN.match(reading.text):
        problem.hint = N_("Git's short form is not a URL. Write ssh://git@host/path.")
    elif _lacks_at_sign(reading, problem.span[0]):
        problem.hint = None
        yield Problem(
            "missing-at-sign",
            "error",
            N_("A password seems to run into the host."),
            problem.span,
            N_("Put an @ between them, as in user:password@example.org."),
        )


def _lacks_at_sign(reading: Reading, position: int) -> bool:
    text = reading.text
    is_ipv6 = text.count(":", 0, position) > 2 or "::" in text
    return "@" not in text and not is_ipv6 and _HOST_IN_PORT.match(text, position) is not None


def syntax_problems(reading: Reading, url: URL, errors: dict[str, int]) -> Iterator[Problem]:
    if reading.is_guessed:
        message = N_("This is not a URL as it stands, though an address bar would accept it.")
        yield Problem("incomplete-address", "note", message, is_fixable=True)
    if errors:
        yield from _browser_problems(errors)
    if not reading.is_guessed and URI.parse(reading.text) is None:
        yield from _rfc_problems(_without_stray_percents(reading), errors)


def _browser_problems(errors: dict[str, int]) -> Iterator[Problem]:
    for code, index in errors.items():
        if code not in LEFT_TO_OTHER_RULES:
            yield Problem(code, "warning", REASONS[code], (index, index + 1), is_fixable=True)


def _rfc_problems(text: str, errors: dict[str, int]) -> Iterator[Problem]:
    try:
        URI(text, iri=True)
    except InvalidURL as error:
        # Most of what the RFC forbids is a validation error too, and once is enough.
        reported = {index for code, index in errors.items() if code not in LEFT_TO_OTHER_RULES}
        if error.position not in reported:
            problem = problem_from(error, "warning")
            problem.hint = None
            problem.is_fixable = True
            yield problem
    found = _NON_ASCII.search(text)
    if found and found.start() != errors.get("invalid-URL-unit"):
        yield Problem(
            "non-ascii",
            "note",
            N_("RFC 3986 allows only ASCII. Browsers encode the rest, but some programs do not."),
            found.span(),
            is_fixable=True,
        )
