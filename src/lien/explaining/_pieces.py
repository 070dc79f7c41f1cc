"""Cut a reference into labelled pieces: its parts, the levels of its host, its escapes."""

from __future__ import annotations

import re
from collections.abc import Iterator

from lien import hosts, percent
from lien.errors import InvalidURL
from lien.explaining.explanation import Escape, Host, Part
from lien.url import URI, URL

_ESCAPES = re.compile(r"(?:%[0-9A-Fa-f]{2})++")


def host_of(reference: URL | URI) -> Host | None:
    name = reference.host
    if not name:
        return None
    if reference.ip is not None:
        return Host(name, name, "ipv4" if reference.ip.version == 4 else "ipv6")
    unicode = reference.unicode_host or name
    try:
        # The private section of the list would make an extension of `github.io`.
        prefix = hosts.subdomain(name, private=False)
        registrable = hosts.registrable_domain(name, private=False)
    except InvalidURL:
        registrable = None
    if registrable is None:
        return Host(name, unicode, "name")
    domain, _, extension = registrable.removesuffix(".").partition(".")
    return Host(name, unicode, "name", prefix, domain, extension)


def is_opaque(reference: URL | URI) -> bool:
    """Whether the path is one piece, as in `mailto:` and `urn:`, rather than folders."""
    return bool(reference.scheme) and reference.host is None and not reference.path.startswith("/")


def folder_and_name(reference: URL | URI) -> tuple[str, str]:
    """The two halves of the path, still encoded."""
    if is_opaque(reference):
        return "", reference.path
    folder, slash, name = reference.path.rpartition("/")
    return (reference.path, "") if name in (".", "..") else (folder + slash, name)


def parts_of(reference: URL | URI, host: Host | None) -> tuple[Part, ...]:
    return tuple(Part(role, text) for role, text in _pieces(reference, host) if text)


def _pieces(reference: URL | URI, host: Host | None) -> Iterator[tuple[str | None, str]]:
    if reference.scheme:
        yield "scheme", reference.scheme
        yield None, ":"
    if reference.authority is not None:
        yield None, "//"
        yield from _authority_pieces(reference, host)
    elif str(reference).startswith(f"{reference.scheme}:/.//"):
        yield None, "/."

    folder, name = folder_and_name(reference)
    if (reference.scheme or "").lower() == "urn" and not folder and ":" in name:
        namespace, _, name = name.partition(":")
        yield "namespace", namespace
        yield None, ":"
    yield "folder", folder
    yield "resource", name
    for role, delimiter, text in (
        ("query", "?", reference.query),
        ("fragment", "#", reference.fragment),
    ):
        if text is not None:
            yield None, delimiter
            yield role, text


def _authority_pieces(reference: URL | URI, host: Host | None) -> Iterator[tuple[str | None, str]]:
    if reference.userinfo is not None:
        user, colon, password = reference.userinfo.partition(":")
        yield from (("user", user), (None, colon), ("password", password), (None, "@"))
    name = reference.host or ""
    levels = [host.prefix, host.domain, host.extension] if host else []
    if host and host.domain and name.removesuffix(".") == ".".join(filter(None, levels)):
        if host.prefix:
            yield from (("prefix", host.prefix), (None, "."))
        yield from (("domain", host.domain), (None, "."), ("extension", host.extension or ""))
        yield None, "." if name.endswith(".") else ""
    else:
        yield "host", name
    host_and_port = (reference.authority or "").rpartition("@")[2]
    yield None, host_and_port[len(name) : len(name) + 1]
    yield "port", host_and_port[len(name) + 1 :]


def decoded(text: str) -> str:
    """Text that is not UTF-8 stays encoded, rather than lose its bytes."""
    try:
        return percent.decode(text)
    except InvalidURL:
        return text


def escapes_of(*texts: str) -> tuple[Escape, ...]:
    """Each distinct escape, in the order of its first appearance."""
    runs = dict.fromkeys(run for text in texts for run in _ESCAPES.findall(text))
    meant = (percent.decode(run, errors="surrogateescape") for run in runs)
    return tuple(map(_escape, dict.fromkeys(char for text in meant for char in text)))


def _escape(char: str) -> Escape:
    digits = char.encode(errors="surrogateescape").hex(" ").upper()
    text = "%" + digits.replace(" ", "%")
    if "\ud800" <= char <= "\udfff":
        return Escape(text, None, digits, None)
    return Escape(text, char, digits, f"U+{ord(char):04X}")
