"""Mask what may be a password before text is shown. Where in doubt, this masks."""

from __future__ import annotations

import re

from lien._core.scheme_table import SCHEMES

MASK = "***"
EXCERPT_LENGTH = 80
# How many layers of percent-encoding are undone to find a secret in a nested URL.
_MAX_NESTING = 3

# Schemes whose text goes on without `//`. After any other word, a colon may start a password.
_OPAQUE_SCHEMES = {name for name, port, *_ in SCHEMES if port is None}
_OPAQUE_SCHEMES |= {"sip", "sips", "news", "snews"}
# `site:example.org` is what a search says, and no user with a password.
_KNOWN_SCHEMES = {row[0] for row in SCHEMES} | {"site"}
_DATABASES = {"amqp", "amqps", "mariadb", "mongodb", "mssql", "mysql", "oracle", "redis", "rediss"}
_DATABASES |= {"postgres", "postgresql"}

# These two are found anywhere, since one URL often carries another.
_PASSWORD = re.compile(r"(//(?>[^/?#:]*?(?::|%3[Aa])))[^/?#]*@")
# Hosting services take an access token in place of a user name.
_TOKEN = re.compile(r"(^|//)(?=[a-zA-Z_-]*+\d)[\w-]{20,}+(?=(?::[^/?#@]*+)?@)")
# A raw `/`, `?` or `#` in a password ends the authority early. What is left reads as a host and an
# unusual port (`user:12/`), or, after a raw `@`, as a host without a dot (`user:p@ss/`).
_CUT_PASSWORD = re.compile(
    r"^([^/?#]*+//[^/?#:@\[]*+:)"
    r"(?:(?!(?:\d{4,5}|80|443|2[12])/(?![?#][^/=@]++@))\d*+[/?#].*|[^/?#]*@[^/?#.@]*+[/?#][^=]*)(?<!/)@",
    re.DOTALL,
)
# If the password starts with one of these, the parser also drops the colon, as an empty port.
_CUT_AT_START = re.compile(
    r"^(([^/?#:]*+)://[^/?#:@\[.]++(/?[?#]|/))([^=]*[^/=])={0,2}@(?=[\w.,:-]++(?:[/?]|\Z))"
)
# In an address that was encoded whole.
_ENCODED_PASSWORD = re.compile(
    r"(%2F%2F(?>(?:(?!%2F)[^/?#&])*?%3A))(?:(?!%[23]F)[^/?#&])*(?=%40)", re.IGNORECASE
)
_OPAQUE = re.compile(r"([a-z][a-z\d+.-]*+):(?![/\s])", re.IGNORECASE)
_USER = re.compile(r"[^:@/?#]*+:(?!//)")
_VERSION = re.compile(r"@v?\d++(\.\d++){0,2}(?![.\d])")
# What `user:password@example.org` leaves after the colon when its `@` is missing.
_HOST_LIKE = re.compile(r"(?!\\)[^/?#:]*\.[a-z]{2,7}+(?::\d++)?(?=[/?#]|\Z)", re.IGNORECASE)
_SCHEME_AND_SLASHES = re.compile(r"[^:/\\@]*+(?::[a-z\d+]++)?:[/\\]++|[/\\]{2,}", re.IGNORECASE)
# Also with the punctuation of a sentence after it.
_PORT = re.compile(r":\d{0,5}+(?:[/\\?#]|\Z)|:\d{2,5}+[.,;)\]>\"']++\Z")

# A personal number, and the token that opens an IMAP message (RFC 4467).
_SECRET_FIELD = re.compile(r"(urn:insee:|;urlauth=)[^?#]++", re.IGNORECASE)
_PARAMETER = re.compile(r"[?&;#=\s]([\w.%\[\]-]{1,64}+)(?==)")
_VALUE = re.compile(r"[^&#]*+")
_VALUE_IN_PATH = re.compile(r"[^/?#;]*+")
_WEB_PATH = re.compile(r"&https?://[^?#]*+")
_ESCAPED_DELIMITER = re.compile(r"%(?:25)*+(?:3[Dd]|40)")
_SECRET_NAME = re.compile(
    r"pass(word|wd|phrase)|secret(?!ar)|token(?!s|iz)|signature|credential|sess(ion)?[_.-]?id"
    r"|mot[_. -]?de[_. -]?passe"
    r"|(^|(api|app|auth|access|private|account|subscription)[_.-]?)key(id)?$"
    r"|(^|[_.\[ -])(pass|pwd|pw|mdp|sig|auth|authorization|jwt|otp)\]?$"
)


def is_secret_name(name: str) -> bool:
    """Whether a parameter of this name usually holds a password, a key or a token."""
    return _SECRET_NAME.search(name.lower()) is not None


def redact(text: str, nesting: int = 0) -> str:
    """The text of a valid reference, with its secrets masked."""
    if "@" in text:
        text = _CUT_AT_START.sub(_mask_unless_path, mask_cut_password(text))
        text = _PASSWORD.sub(rf"\1{MASK}@", text)
        text = _TOKEN.sub(rf"\1{MASK}", text)
    text = _mask_opaque_password(text)
    lower_case = text.lower()
    if "urn:" in lower_case or "urlauth" in lower_case:
        text = _SECRET_FIELD.sub(rf"\1{MASK}", text)
    if "=" in text:
        text = _mask_parameters(text, nesting)
    return _ENCODED_PASSWORD.sub(rf"\1{MASK}", text) if "%40" in text else text


def mask_cut_password(text: str) -> str:
    """For text that is yet to be parsed, which may remove the sign that there was a password."""
    return _CUT_PASSWORD.sub(rf"\1{MASK}@", text) if "@" in text else text


def redact_any(text: str) -> str:
    """Text that may be anything. Its structure is in doubt, so more is masked."""
    return redact(_mask_after_colon(text))


def excerpt(text: str) -> str:
    """The start of `redact_any(text)`."""
    # Cut twice: a token must be whole to be recognised.
    text = redact(_mask_after_colon(text)[: 8 * EXCERPT_LENGTH])
    return text if len(text) <= EXCERPT_LENGTH else text[: EXCERPT_LENGTH - 1] + "…"


def _mask_unless_path(match: re.Match[str]) -> str:
    scheme, mark, secret = match.group(2, 3, 4)
    # An `@` is ordinary in the path of a page, a file or a repository, and in a script's route.
    is_login = scheme.partition("+")[0].lower() in _DATABASES or (mark != "/" and "/" not in secret)
    return f"{match[1]}{MASK}@" if is_login else match[0]


def _mask_after_colon(text: str) -> str:
    slashes = _SCHEME_AND_SLASHES.match(text)
    start = slashes.end() if slashes else 0
    if text.startswith("[", start) and "@" not in text:
        return text
    colon = text.find(":", start)
    if colon < 0:
        return text
    at_sign = text.rfind("@", colon)
    if at_sign >= 0:
        return text[: colon + 1] + MASK + text[at_sign:]
    is_in_path = text.find("/", start, colon) >= 0
    if is_in_path or _PORT.match(text, colon) or text[:colon].lower() in _OPAQUE_SCHEMES:
        return text
    return text[: colon + 1] + MASK


def _mask_opaque_password(text: str) -> str:
    """Handle `sip:user:password@host`, and `user:password@host`, where `user` reads as a scheme."""
    scheme = _OPAQUE.match(text)
    if not scheme:
        return text
    name, start = scheme[1].lower(), scheme.end()
    at_sign = text.rfind("@", start)
    if at_sign < 0:
        host = None if name in _KNOWN_SCHEMES else _HOST_LIKE.match(text, start)
        return text[:start] + MASK + text[host.end() :] if host else text
    if user := _USER.match(text, start):
        start = user.end()
    elif name in _OPAQUE_SCHEMES or f":{MASK}@" in text or _VERSION.match(text, at_sign):
        return text
    return text[:start] + MASK + text[at_sign:]


def _decoded(text: str) -> str:
    from urllib.parse import unquote

    return unquote(text)


def _mask_parameters(text: str, nesting: int) -> str:
    # Text may start with a parameter.
    text = "&" + text
    web_path = _WEB_PATH.match(text)
    pieces = []
    copied, searched = 1, 0
    for parameter in _PARAMETER.finditer(text):
        start = parameter.end() + 1
        if start <= copied:
            continue
        name = parameter[1]
        is_secret = is_secret_name(_decoded(name) if "%" in name else name)
        if not is_secret and start <= searched:
            continue
        is_in_path = web_path and start < web_path.end() and parameter[0][0] == ";"
        value = (_VALUE_IN_PATH if is_in_path else _VALUE).match(text, start)
        if value and value[0]:
            searched = value.end()
            if is_secret or _holds_secret(value[0], nesting):
                pieces += [text[copied:start], MASK]
                copied = value.end()
    return "".join([*pieces, text[copied:]])


def _holds_secret(value: str, nesting: int) -> bool:
    """Whether an encoded value, such as the URL to return to after a login, has a secret inside."""
    if "%" not in value or not _ESCAPED_DELIMITER.search(value):
        return False
    nested = _decoded(value)
    if nesting == _MAX_NESTING or redact(nested, nesting + 1) != nested:
        return True
    return "=" not in nested and _holds_secret(nested, nesting + 1)
