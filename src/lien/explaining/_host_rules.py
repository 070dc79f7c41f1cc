"""Hosts that cannot exist or that mislead, and what stands before them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from lien._display import is_misleading
from lien._secrets import mask_cut_password
from lien.errors import N_, InvalidURL
from lien.explaining._problem import Problem
from lien.explaining._reading import Reading, Span, authority_spans
from lien.explaining._syntax_rules import DISGUISED_IPV4
from lien.url import URL

# RFC 1035, section 2.3.4: 255 bytes in a message leave 253 characters in writing.
MAX_LABEL_LENGTH = 63
MAX_NAME_LENGTH = 253

_CLEARTEXT_SCHEMES = ("http", "ws", "ftp", "telnet")
_REPEATED_SCHEME = re.compile(r"\s*+https?://[^/?#]*?(https?:?//)", re.IGNORECASE)
_NAME = re.compile(r"[\w.-]{1,253}")


def host_problems(reading: Reading, url: URL, errors: dict[str, int]) -> Iterator[Problem]:
    host = url.host
    if not host:
        return
    if host.endswith(("http", "https")) and (repeat := _REPEATED_SCHEME.match(reading.text)):
        yield Problem(
            "repeated-scheme",
            "warning",
            N_("A second scheme follows the first, so a browser reads it as part of the host."),
            repeat.span(1),
            N_("An address may have been pasted into another. Keep one of them."),
            is_doubtful=True,
        )
    may_be_cut = "@" in reading.text and url.userinfo is None
    is_plain = reading.text.isascii() and "xn--" not in host and host[0] != "["
    # Under a web scheme, the parser has already held the host to the limits of DNS.
    if is_plain and not errors and not may_be_cut and url.origin is not None:
        return
    user_span, span = authority_spans(reading.text, url)
    if may_be_cut and mask_cut_password(text := reading.text.strip()) != text:
        yield Problem(
            "password-or-port",
            "note",
            N_("What follows the colon is read as a port, but may be the start of a password."),
            (span[1] + 1, span[1] + 2),
            N_("If this is a password, percent-encode the /, ? or # that comes before the @."),
            is_doubtful=True,
        )
    if "invalid-credentials" in errors:
        yield from _credential_problems(reading.text, url, user_span)
    if url.ip is not None:
        yield from _disguised_address(reading.text, url, span, errors)
        return
    if "xn--" in host:
        yield from _misleading_name(url, span)
    if too_much := _dns_problem(host, span):
        yield too_much
    elif "domain-to-ASCII" in errors:
        yield Problem(
            "domain-to-ASCII",
            "note",
            N_("Browsers accept this host, but it breaks the strict rules for domain names."),
            span,
            N_("Look for a comma, an underscore, a misplaced hyphen, a final dot or bad Punycode."),
        )


def _credential_problems(text: str, url: URL, span: Span) -> Iterator[Problem]:
    is_web = url.origin is not None
    if url.password and url.scheme in _CLEARTEXT_SCHEMES:
        yield Problem(
            "cleartext-credentials",
            "error",
            N_("The password would cross the network unencrypted."),
            span,
            N_("Use an encrypted scheme such as https or sftp, and keep the password out of it."),
        )
    elif url.password or is_web:
        # A lone user name is the ordinary way to write `ssh://git@host`.
        yield Problem(
            "invalid-credentials",
            "warning",
            N_("The URL includes a user name or a password."),
            span,
            N_("Addresses end up in logs, histories and bookmarks.") if url.password else None,
        )
    if is_web and _looks_like_host(url.username or ""):
        colon = text.find(":", *span)
        yield Problem(
            "user-like-host",
            "warning",
            N_("What precedes the @ looks like a host, but is only a user name."),
            span if colon < 0 else (span[0], colon),
            N_("The real host is {host}."),
            {"host": url.host},
            is_doubtful=True,
        )


def _looks_like_host(username: str) -> bool:
    name = _NAME.match(username)
    # Many services take an e-mail address as the user name.
    if not name or username.startswith("@", name.end()):
        return False
    try:
        return "." in (URL.guess(name[0]).host or "")
    except InvalidURL:
        return False


def _disguised_address(
    text: str, url: URL, span: Span, errors: dict[str, int]
) -> Iterator[Problem]:
    address = getattr(url.ip, "ipv4_mapped", None)
    if address is not None:
        is_disguised = str(address) not in text[slice(*span)]
    else:
        address = url.ip
        is_disguised = any(code in errors for code in DISGUISED_IPV4) or (
            "domain-percent-encoded" in errors or not text[slice(*span)].isascii()
        )
    if is_disguised:
        yield Problem(
            "disguised-ip",
            "warning",
            N_("The host is an IP address in an unusual spelling."),
            span,
            N_("A browser connects to {address}."),
            {"address": address},
            # Whoever wrote 010 may have meant ten, where a browser reads eight.
            is_doubtful=True,
        )


def _misleading_name(url: URL, span: Span) -> Iterator[Problem]:
    labels = (url.unicode_host or "").rstrip(".").split(".")
    if any(is_misleading(label, labels[-1]) for label in labels):
        yield Problem(
            "misleading-host",
            "warning",
            N_("The host mixes scripts, or has characters that pass for others."),
            span,
            N_("The real host is {host}."),
            {"host": url.host},
            is_doubtful=True,
        )


def _dns_problem(host: str, span: Span) -> Problem | None:
    # Escapes mark a socket's path and commas a list of servers: neither is one DNS name.
    if "%" in host or "," in host:
        return None
    name = host.removesuffix(".")
    if len(name) > MAX_NAME_LENGTH:
        message = N_("The host has {length} characters, and DNS allows 253.")
        return Problem("dns-name-too-long", "error", message, span, values={"length": len(name)})
    lengths = [len(label) for label in name.split(".")]
    if max(lengths) > MAX_LABEL_LENGTH:
        message = N_("A label of the host has {length} characters, and DNS allows 63.")
        values: dict[str, object] = {"length": max(lengths)}
        return Problem("dns-label-too-long", "error", message, span, values=values)
    if min(lengths) == 0:
        message = N_("The host starts with a dot or has two in a row, which DNS does not allow.")
        return Problem("dns-empty-label", "error", message, span)
    return None
