"""What the views of `scheme://user@host:port/` share."""

from __future__ import annotations

import re
from dataclasses import KW_ONLY, field
from typing import Any, ClassVar

from lien import hosts
from lien._file_paths import decoded_path, encoded_path, name_bytes
from lien.errors import N_, InvalidURL
from lien.schemes._table import info
from lien.schemes._view import (
    SECRET,
    View,
    decode,
    encode,
    refuse_controls,
    require_scheme,
    suffix,
    view,
)
from lien.url import URL


@view
class Server(View):
    """A host with its port and credentials. `port` is None where the URL gives none."""

    # What may follow the user name, as in `fred;AUTH=GSSAPI`. Its field has this name, lower-cased.
    _LOGIN_PARAMETER: ClassVar[str | None] = None

    host: str
    _: KW_ONLY
    scheme: str = ""
    port: int | None = None
    username: str | None = None
    password: str | None = field(default=None, repr=False, metadata=SECRET)

    def __post_init__(self) -> None:
        require_scheme(self.scheme, self.SCHEMES)
        self._check_server()

    def _check_server(self) -> None:
        refuse_controls(self.username, self.password)
        self._set(
            host=checked_host(self.host),
            port=checked_port(self.port, self.scheme),
            username=self.username or None,
            password=self.password or None,
        )
        if name := self._LOGIN_PARAMETER:
            value = getattr(self, name.lower())
            refuse_controls(value)
            username, password = self.username or "", self.password or ""
            read_back = self._split_login(username + suffix(f";{name}=", value), password)
            if value == "" or read_back != (username, password, [value] if value else []):
                raise _bad_login()

    @classmethod
    def _split_login(cls, username: str, password: str) -> tuple[str, str, list[str]]:
        """The decoded user name and password without their parameter, and its values."""
        username, *values = re.split(f"(?ai);{cls._LOGIN_PARAMETER}=", username)
        return username, password, values

    @property
    def effective_port(self) -> int | None:
        """The port, or else the scheme's default."""
        scheme = info(self.scheme)
        return scheme.default_port if self.port is None and scheme else self.port

    @classmethod
    def _server_of(cls, url: URL) -> dict[str, Any]:
        """The fields of this class, as a URL gives them."""
        username, _, password = (url.userinfo or "").partition(":")
        found = {
            "scheme": url.scheme,
            "host": url.host or "",
            "port": url.port,
            "username": decode(username) or None,
            "password": decode(password) or None,
        }
        if name := cls._LOGIN_PARAMETER:
            # The URL Standard escapes `;` and `=` here, so they are looked for after decoding.
            login = cls._split_login(decode(username), decode(password))
            found["username"], found["password"], values = login
            if len(values) > 1:
                raise _bad_login()
            found[name.lower()] = values[0] if values else None
        return found

    def _root(self) -> str:
        """The URL up to its path."""
        login = encode(self.username or "")
        if name := self._LOGIN_PARAMETER:
            value = getattr(self, name.lower())
            login += suffix(f";{name}=", value and encode(value, "*+"))
        login += suffix(":", self.password and encode(self.password))
        if login or self.username is not None:
            login += "@"
        return f"{self.scheme}://{login}{self.host}{suffix(':', self.port)}"


def _bad_login() -> InvalidURL:
    reason = N_("A parameter after the user name needs a value, and comes only once.")
    return InvalidURL("login-invalid", reason)


def checked_host(host: str) -> str:
    """The host as a browser spells it. An IPv6 address may come without its brackets."""
    if not host:
        raise InvalidURL("host-missing", N_("The URL has no host."))
    is_bare_address = host.count(":") > 1 and not host.startswith("[")
    try:
        return hosts.to_ascii(f"[{host}]" if is_bare_address else host)
    except InvalidURL as error:
        raise InvalidURL(error.code, error.reason, None, error.hint) from None


def checked_port(port: int | None, scheme: str) -> int | None:
    """The port as a URL keeps it: the web's schemes drop their default."""
    return None if port is None else URL.build(scheme=scheme, host="h", port=port).port


def refuse_options(*arguments: str | None) -> None:
    """These fields become arguments of ssh, git or rsync, which would take them for options."""
    if any(argument.startswith("-") for argument in arguments if argument):
        reason = N_(
            "A host, a user or a path that starts with a hyphen would be read as an option."
        )
        raise InvalidURL("option-like", reason)


def refuse_query(url: URL) -> None:
    if url.query is not None:
        reason = N_("This scheme takes no query.")
        raise InvalidURL("query-unexpected", reason, None, N_("Write a question mark as %3F."))


def plain_path(path: str) -> str:
    """A path of the server's file system, decoded."""
    return decoded_path(path).decode(errors="surrogateescape")


def path_text(path: str) -> str:
    """The inverse of `plain_path`. It refuses what would not read back."""
    refuse_controls(path)
    return encoded_path(name_bytes(path))


def rooted(path: str) -> str:
    """The path as it follows a host, checked."""
    path = "/" + path if path and not path.startswith("/") else path
    path_text(path)
    return path
