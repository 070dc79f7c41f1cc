"""The names of fields, which mean the same in columns and on the command line as on `URL`."""

from __future__ import annotations

from collections.abc import Iterable

from lien._core import codes
from lien.url import URL

_UP_TO_THE_PORT = {
    "scheme": codes.SCHEME,
    "authority": codes.AUTHORITY,
    "userinfo": codes.USERINFO,
    "username": codes.USERNAME,
    "password": codes.PASSWORD,
    "host": codes.HOST,
    "unicode_host": codes.UNICODE_HOST,
    "ip": codes.IP,
    "subdomain": codes.SUBDOMAIN,
    "registrable_domain": codes.REGISTRABLE_DOMAIN,
    "public_suffix": codes.PUBLIC_SUFFIX,
    "port": codes.PORT,
    "effective_port": codes.EFFECTIVE_PORT,
    "is_secure": codes.IS_SECURE,
    "origin": codes.ORIGIN,
}
FIELDS = {
    "url": codes.TEXT,
    **_UP_TO_THE_PORT,
    "path": codes.PATH,
    "folder": codes.FOLDER,
    "segments": codes.SEGMENTS,
    "name": codes.NAME,
    "extension": codes.EXTENSION,
    "query": codes.QUERY,
    "params": codes.PARAMS,
    "fragment": codes.FRAGMENT,
    "clean": codes.CLEAN,
    "error": codes.ERROR,
}
PARAM_PREFIX = "param."
# Nothing after the port can fail, so the error needs no more than the authority either.
_AUTHORITY_FIELDS = frozenset([*_UP_TO_THE_PORT.values(), codes.ERROR])


def field_code(name: str) -> tuple[int, bytes]:
    """A field's number, and the name of the parameter if it is one."""
    if not isinstance(name, str):
        raise TypeError(f"a field name must be a str, not {type(name).__name__}")
    if name in FIELDS:
        return FIELDS[name], b""
    if name.startswith(PARAM_PREFIX):
        return codes.PARAM, name.removeprefix(PARAM_PREFIX).encode(errors="replace")

    from difflib import get_close_matches

    from lien._secrets import excerpt

    alike = [field for field in FIELDS if field.endswith("_" + name)]
    alike += get_close_matches(name[:40].lower(), FIELDS, 1)
    advice = f"Did you mean {alike[0]!r}? " if alike else ""
    choices = ", ".join([*FIELDS, PARAM_PREFIX + "NAME"])
    raise ValueError(f"Unknown field {excerpt(name)!r}. {advice}The fields are: {choices}.")


def field_value(url: URL, name: str) -> object:
    """A field of one URL."""
    if name.startswith(PARAM_PREFIX):
        return url.params.get(name.removeprefix(PARAM_PREFIX))
    if name in ("url", "clean"):
        return str(url.clean() if name == "clean" else url)
    return None if name == "error" else getattr(url, name)


def need_only_authority(fields: Iterable[int]) -> bool:
    return _AUTHORITY_FIELDS.issuperset(fields)
