"""MIME types: https://mimesniff.spec.whatwg.org/#parsing-a-mime-type"""

from __future__ import annotations

import re

_WHITESPACE = "\t\n\r "
_TOKEN = re.compile(r"[!#$%&'*+.^_`|~0-9A-Za-z-]++")
_ESSENCE = re.compile(rf"({_TOKEN.pattern}/{_TOKEN.pattern})[{_WHITESPACE}]*+(?=;|\Z)")
_PARAMETER = re.compile(
    rf"""[;{_WHITESPACE}]++(?P<name>[^;=]*+)"""
    r"""(?:=(?:"(?P<quoted>(?:[^"\\]++|\\.?+)*+)[^;]*+|(?P<bare>[^;]*+)))?""",
    re.DOTALL,
)
_VALUE = re.compile(r"[\t -~\x80-\xff]*+")
_QUOTED_PAIR = re.compile(r"\\(.)", re.DOTALL)


def parse_mime_type(text: str) -> tuple[str, dict[str, str]] | None:
    """The essence and the parameters. Faulty and repeated parameters are passed over."""
    text = text.strip(_WHITESPACE)
    essence = _ESSENCE.match(text)
    if not essence:
        return None
    parameters: dict[str, str] = {}
    for name, quoted, bare in map(re.Match.groups, _PARAMETER.finditer(text, essence.end())):
        if quoted is None:
            value = (bare or "").rstrip(_WHITESPACE) or None
        else:
            value = _QUOTED_PAIR.sub(r"\1", quoted)
        if value is not None and _TOKEN.fullmatch(name) and _VALUE.fullmatch(value):
            parameters.setdefault(name.lower(), value)
    return essence[1].lower(), parameters


def mime_type_text(essence: str, parameters: dict[str, str]) -> str:
    return essence + "".join(f";{name}={_quoted(value)}" for name, value in parameters.items())


def _quoted(value: str) -> str:
    if _TOKEN.fullmatch(value):
        return value
    return '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'
