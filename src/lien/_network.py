"""Name resolution, through the system's resolver."""

from __future__ import annotations

import socket
from typing import TYPE_CHECKING, TypeAlias, cast

from lien import hosts
from lien.errors import N_, InvalidURL

if TYPE_CHECKING:
    from lien.url import Reference

# What `socket.connect` takes: an address and a port, then for IPv6 a flow label and a scope.
SocketAddress: TypeAlias = tuple[str, int] | tuple[str, int, int, int]


def addresses(url: Reference) -> list[SocketAddress]:
    """Each address once, in the resolver's order of preference. An unknown port is 0."""
    if not url.host:
        raise InvalidURL("host-missing", N_("The URL has no host."))
    # Outside the web's schemes, an international host is percent-encoded, not Punycode.
    host = hosts.to_ascii(url.host).strip("[]")
    port = url.effective_port or 0
    if port > 0xFFFF:
        # A URI may hold such a port, and the resolver would wrap it around.
        raise InvalidURL("port-out-of-range", N_("A port is a number from 0 to 65535."))
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except UnicodeError:
        raise socket.gaierror(
            socket.EAI_NONAME, "The host has an empty or overlong label"
        ) from None
    return list(dict.fromkeys(cast("SocketAddress", entry[4]) for entry in found))
