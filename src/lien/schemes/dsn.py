"""Connection strings of databases, as libpq, MongoDB and SQLAlchemy write them."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from dataclasses import KW_ONLY, field
from typing import Self

from lien._strings import require_str
from lien.errors import N_, InvalidURL
from lien.params import Params
from lien.schemes._server import checked_host, checked_port
from lien.schemes._view import SECRET, Address, View, decode, encode, suffix, view
from lien.url import URL

# `URL` cannot split these: it takes one host only, and resolves `..` in the path of a file.
_DSN = re.compile(
    r"(?P<scheme>[^:+/]++)(?:\+(?P<driver>[^:/]++))?://"
    r"(?P<authority>[^/?#]*+)(?:/(?P<database>[^?#]*+))?(?:\?(?P<query>[^#]*+))?"
)
_HOST = re.compile(r"(\[[^\]]*+\]|[^:]*+)(?::([0-9]{1,5}+)?)?")
_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9.-]*+")
_DRIVER = re.compile(r"[\w.+-]++", re.ASCII)
# SQL Server names one after its host and a backslash.
_INSTANCE = re.compile(r"[\w$-]++", re.ASCII)
_SQL_SERVER = ("mssql", "sqlserver")
_NAME_OR_ADDRESS = re.compile(r"[\w.~()-]++|\[.*", re.ASCII)
# What follows a password that a raw `?` has cut, as in `user:pa?s=s@host/database`.
_CUT_IN_QUERY = re.compile(r"@[\w.,:-]++/")
_NOT_IN_DATABASE = re.compile(r"[?#\x00-\x1f\x7f\ud800-\udfff]|\s\Z")
_SOCKET_PARAMETERS = ("host", "unix_socket", "unix_sock", "socket")


@view
class DSN(View):
    """Where a database is, and how to log in. `parse` takes any scheme.

    Each of `hosts` is a name or the path of a socket, with a port or None. `database` is the path
    after its first slash, so `sqlite:////var/app.db` names `/var/app.db`.
    """

    SCHEMES = (
        *("mariadb", "mongodb", "mssql", "mysql", "oracle", "postgres", "postgresql"),
        *("redis", "rediss", "sqlite"),
    )

    scheme: str
    hosts: Sequence[tuple[str, int | None]] = ()
    database: str | None = None
    _: KW_ONLY
    driver: str | None = None
    username: str | None = None
    password: str | None = field(default=None, repr=False, metadata=SECRET)
    # A password may be among them, under any name that a driver has chosen.
    params: Params = field(default=Params(), repr=False, metadata=SECRET)
    # Drivers differ on which escapes they read in `database`, so it is written as it was read.
    _spelling: str = field(default="", repr=False, compare=False)

    def __post_init__(self) -> None:
        if not _SCHEME.fullmatch(self.scheme) or (
            self.driver and not _DRIVER.fullmatch(self.driver)
        ):
            raise _invalid()
        hosts = tuple(map(_checked_server, self.hosts))
        database = self.database
        if isinstance(database, os.PathLike):
            database = os.fspath(database)
        self._set(
            scheme=self.scheme.lower(),
            driver=self.driver.lower() if self.driver else None,
            hosts=() if hosts == (("", None),) else hosts,
            database=None if database is None else require_str(database, "database") or None,
            username=self.username or None,
            params=Params(self.params),
        )

    @property
    def socket(self) -> str | None:
        """The path of a Unix socket, whether it stands as a host or in a parameter."""
        places = [host for host, _ in self.hosts]
        places += [self.params.get(name) or "" for name in _SOCKET_PARAMETERS]
        return next(filter(_is_socket, places), None)

    @classmethod
    def parse(cls, text: Address) -> Self:
        """Read a connection string, which need not be a valid URL."""
        parts = _DSN.fullmatch(text.strip() if isinstance(text, str) else str(URL(text)))
        if not parts:
            raise _invalid()
        userinfo, _, places = parts["authority"].rpartition("@")
        username, colon, password = userinfo.partition(":")
        database, query = parts["database"] or "", parts["query"] or ""
        # An `@` further on means that a raw `/` or `?` has cut a password, which would then show.
        if parts["authority"] and ("@" in database or "@" in query.partition("=")[0]):
            raise _invalid()
        if parts["database"] is None and ":" in parts["authority"] and _CUT_IN_QUERY.search(query):
            raise _invalid()
        if parts["scheme"].lower() in _SQL_SERVER:
            places = re.sub(r",(?=[0-9]++\Z)", ":", places)
        return cls(
            parts["scheme"],
            [_host_and_port(place) for place in places.split(",")],
            decode(database),
            driver=parts["driver"],
            username=decode(username),
            password=decode(password) if colon else None,
            params=Params("?" + query),
            _spelling=database,
        )

    @classmethod
    def from_url(cls, url: URL) -> Self:
        return cls.parse(url)

    def __str__(self) -> str:
        login = encode(self.username or "") + suffix(":", self.password and encode(self.password))
        hosts = ",".join(
            (encode(host) if _is_socket(host) else host) + suffix(":", port)
            for host, port in self.hosts
        )
        return (
            f"{self.scheme}{suffix('+', self.driver)}://{login and login + '@'}{hosts}"
            + suffix("/", self._database_text(is_file=not login and not hosts))
            + suffix("?", str(self.params) or None)
        )

    def _database_text(self, is_file: bool) -> str | None:
        if self.database is None:
            return None
        text = self._spelling
        if decode(text) != self.database:
            if not is_file:
                # To AMQP, a slash is part of the name of a virtual host.
                return encode(self.database, ":" if self.scheme.startswith("amqp") else "/:")
            # SQLAlchemy 2.0 opens a file by its text, escapes and all.
            text = self.database.replace("%", "%25")
        text = _NOT_IN_DATABASE.sub(lambda char: encode(char[0]), text)
        return text if is_file else text.replace("@", "%40")


def _is_socket(place: str) -> bool:
    # `@` starts a name in Linux's abstract namespace.
    return place.startswith(("/", "@"))


def _checked_server(server: object) -> tuple[str, int | None]:
    if not isinstance(server, tuple | list) or len(server) != 2:
        raise TypeError("hosts must be pairs of a host and a port or None")
    return _checked_place(require_str(server[0], "a host")), checked_port(server[1], "db")


def _checked_place(place: str) -> str:
    """An empty host leaves the choice to the driver."""
    if not place or _is_socket(place):
        return place
    name, backslash, instance = place.partition("\\")
    host = checked_host(name)
    # A bare number is a misplaced port, and `db;password=x` is another kind of connection string.
    if name.isdigit() or not _NAME_OR_ADDRESS.fullmatch(host):
        raise _invalid()
    if backslash and not _INSTANCE.fullmatch(instance):
        raise _invalid()
    return host + backslash + instance


def _host_and_port(text: str) -> tuple[str, int | None]:
    parts = _HOST.fullmatch(text)
    if not parts:
        raise _invalid()
    return decode(parts[1]), int(parts[2]) if parts[2] else None


def _invalid() -> InvalidURL:
    reason = N_("A connection string is scheme://user:password@host:port,host:port/database.")
    hint = N_("Percent-encode /, ?, # and @ in a password or a name.")
    return InvalidURL("dsn-invalid", reason, None, hint)
