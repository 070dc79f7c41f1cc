"""Mask what may be a password before text is shown."""

from __future__ import annotations

import re

from lien._core.scheme_table import SCHEMES

MASK = "***"
EXCERPT_LENGTH = 80

_KNOWN_SCHEMES = frozenset(row[0] for row in SCHEMES)
# Each pattern is found anywhere, since one URL often carries another.
_PASSWORD = re.compile(r"(//[^/?#:]*+:)[^/?#]*@")
_ESCAPED_PASSWORD = re.compile(r"(%2F%2F[\w.~+-]{0,64}%3A)[^&#/]{0,256}(?=%40)", re.IGNORECASE)
# Hosting services take an access token in place of a user name.
_TOKEN = re.compile(r"(https?://)[\w-]{20,}+@", re.IGNORECASE)
# A password with a raw `/`, `?` or `#` leaves `user:123` to be read as a host and a port.
# `/@name` is a common path, though.
_CUT_PASSWORD = re.compile(r"^([^/?#]*+//(?!localhost:)[^/?#:.@\[]*+:)\d*+[/?#].*(?<!/)@", re.S)
_OPAQUE = re.compile(r"([a-z][a-z\d+.-]*+):(?![/\s])", re.IGNORECASE)
# What `user:password@example.org` leaves after the colon when its `@` is missing.
_HOST_LIKE = re.compile(r"[^/?#]*\.[a-z]{2,}+(?::\d++)?(?=[/?#]|\Z)", re.IGNORECASE)
# A personal number, and the token that opens an IMAP message (RFC 4467).
_SECRET_FIELD = re.compile(r"(urn:insee:|;urlauth=)[^?#]++", re.IGNORECASE)
_USER = re.compile(r"[^:@/?#]*+:(?!//)")
_SCHEME_AND_SLASHES = re.compile(r"[^:/\\@]*+(?::[a-z\d+]++)?:[/\\]++|[/\\]{2,}", re.IGNORECASE)
_PARAMETER = re.compile(r"[?&;#\s]([\w.%\[\]-]{1,64}+)=")
_PARAMETER_END = re.compile(r"[&#]|\Z")
# Each secret name holds one of these, which are much quicker to look for.
_SECRET_STEMS = (
    *("pass", "pw", "mdp", "secret", "token", "sig", "credential"),
    *("key", "auth", "jwt", "otp", "sess", "odbc"),
)
_SECRET_NAME = re.compile(
    r"pass(word|wd|phrase)|secret|token|signature|credential|(api|access|private|account)[_.-]?key"
    r"|(^|[_.\[-])(pass|pwd|pw|mdp|sig|auth|authorization|jwt|otp)\]?$|^key$|sess(ion)?[_.-]?id"
    # This one holds a whole connection string.
    r"|^odbc_connect$"
)


def is_secret_name(name: str) -> bool:
    """Whether a parameter of this name usually holds a password, a key or a token."""
    return _SECRET_NAME.search(name.lower()) is not None


def redact(text: str) -> str:
    """The text of a valid reference, with its secrets masked."""
    if "@" in text:
        text = _PASSWORD.sub(rf"\1{MASK}@", text)
        text = _TOKEN.sub(rf"\1{MASK}@", text)
        text = _CUT_PASSWORD.sub(rf"\1{MASK}@", text)
    text = _mask_opaque_password(text)
    lower_case = text.lower()
    if "urn:" in lower_case or "urlauth" in lower_case:
        text = _SECRET_FIELD.sub(rf"\1{MASK}", text)
    if "%40" in text:
        text = _ESCAPED_PASSWORD.sub(rf"\1{MASK}", text)
    may_have_secret = "=" in text and any(map(lower_case.__contains__, _SECRET_STEMS))
    return _mask_parameters(text) if may_have_secret else text


def redact_any(text: str) -> str:
    """Text that may be anything. Its structure is in doubt, so more is masked."""
    return redact(_mask_after_colon(text))


def excerpt(text: str) -> str:
    """The start of `redact_any(text)`."""
    # Cut twice: a token must be whole to be recognised.
    text = redact(_mask_after_colon(text)[: 8 * EXCERPT_LENGTH])
    return text if len(text) <= EXCERPT_LENGTH else text[: EXCERPT_LENGTH - 1] + "…"


def _mask_after_colon(text: str) -> str:
    slashes = _SCHEME_AND_SLASHES.match(text)
    start = slashes.end() if slashes else 0
    if text.startswith("[", start):
        start = max(text.find("]", start), start)
    colon = text.find(":", start)
    if colon >= 0:
        at_sign = text.rfind("@", colon)
        if at_sign >= 0:
            return text[: colon + 1] + MASK + text[at_sign:]
        if text.find("/", start, colon) < 0 and colon + 1 < len(text):
            return text[: colon + 1] + MASK
    return text


def _mask_opaque_password(text: str) -> str:
    """Handle `sip:user:password@host`, and `user:password@host`, where `user` reads as a scheme."""
    scheme = _OPAQUE.match(text)
    if not scheme:
        return text
    start = scheme.end()
    is_known = scheme[1].lower() in _KNOWN_SCHEMES
    at_sign = text.rfind("@", start)
    if at_sign < 0:
        host = None if is_known else _HOST_LIKE.match(text, start)
        return text[:start] + MASK + text[host.end() :] if host else text
    if user := _USER.match(text, start):
        start = user.end()
    elif is_known or f":{MASK}@" in text:
        return text
    return text[:start] + MASK + text[at_sign:]


def _mask_parameters(text: str) -> str:
    # Text may start with a parameter.
    text = "&" + text
    pieces = []
    copied, position = 1, 0
    while parameter := _PARAMETER.search(text, position):
        position = parameter.end()
        if is_secret_name(parameter[1]):
            value_end = _PARAMETER_END.search(text, position)
            if value_end and value_end.start() > position:
                pieces += [text[copied:position], MASK]
                copied = position = value_end.start()
    return "".join([*pieces, text[copied:]])
