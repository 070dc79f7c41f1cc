"""Whether a browser, RFC 3986 and `urllib.parse` find the same host in a text.

A program that checks an address with one and fetches it with another can be led astray.
"""

from __future__ import annotations

from collections.abc import Iterator
from urllib.parse import urljoin, urlsplit

from lien import hosts, percent
from lien.errors import N_, InvalidURL
from lien.explaining._problem import Problem, Words
from lien.explaining._reading import SOME_PAGE, Reading, authority_spans
from lien.url import URI, URL


def host_disagreements(reading: Reading, url: URL) -> Iterator[Problem]:
    # No parser guesses, and none can stumble on text that starts in the canonical way.
    if reading.is_guessed or reading.text.startswith(f"{url.scheme}://{url.host}/"):
        return
    seen = {
        "browser": url.host or "",
        "rfc": _rfc_host(reading.text, reading.base),
        "urllib": _urllib_host(reading.text, reading.base),
    }
    # A parser that refuses the text leads nowhere, and other findings say why it does.
    distinct = {_comparable(host, url.scheme) for host in seen.values() if host is not None}
    if len(distinct) < 2:
        return
    has_rival_hosts = len(distinct - {""}) > 1
    yield Problem(
        "host-disagreement",
        "error" if has_rival_hosts else "warning",
        N_("Programs disagree about the host of this address."),
        authority_spans(reading.text, url)[1],
        N_("Browser: {browser}. RFC 3986: {rfc}. Python's urllib.parse: {urllib}."),
        {parser: _in_words(host) for parser, host in seen.items()},
        is_fixable=not has_rival_hosts,
        is_doubtful=has_rival_hosts,
    )


def _rfc_host(text: str, base: URL | None) -> str | None:
    """The host, "" if there is none, or None if the grammar fails before the host is settled."""
    try:
        reference = URI(text, iri=True)
    except InvalidURL as error:
        valid_head = URI.parse(text[: error.position], iri=True)
        if valid_head is None or not _is_past_authority(valid_head):
            return None
        reference = valid_head
    if base is not None and reference.kind in ("absolute-path", "relative-path"):
        return base.host or ""
    return reference.host or ""


def _is_past_authority(head: URI) -> bool:
    has_path = len(head.path) > (1 if head.host is None else 0)
    return has_path or head.query is not None or head.fragment is not None


def _urllib_host(text: str, base: URL | None) -> str | None:
    try:
        parts = urlsplit(text)
        if base is not None and (parts.scheme or parts.netloc):
            parts = urlsplit(urljoin(str(base), text))
        elif base is not None:
            return base.host or ""
        host = parts.hostname or ""
    except ValueError:
        return None
    return f"[{host}]" if ":" in host else host


def _comparable(host: str, scheme: str) -> str:
    """One spelling for each host: a difference of case or encoding is not a disagreement."""
    try:
        host = hosts.to_ascii(host)
    except InvalidURL:
        host = percent.decode(host, errors="replace").lower()
    return "" if scheme == "file" and host == "localhost" else host


def _in_words(host: str | None) -> str | Words:
    if host is None:
        return Words(N_("invalid"))
    if host == SOME_PAGE.host:
        return Words(N_("the host of the page"))
    return host or Words(N_("no host"))
