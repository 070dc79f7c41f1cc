"""An explanation in words and rows, the same for a terminal and for a page."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lien._secrets import MASK
from lien.errors import N_
from lien.explaining._field_labels import FIELD_LABELS
from lien.explaining._language import translations
from lien.explaining._visible import shortened, visible
from lien.explaining.explanation import Escape, Explanation, Host, Part
from lien.explaining.findings import Finding

# A drawing is for people. The data and JSON hold everything.
MAX_ROWS = 100
MAX_VALUE_LENGTH = 500
MAX_CORRECTION_LENGTH = 4096
NOTHING = "—"
_CONTEXT_LENGTH = 200

PART_LABELS = {
    "scheme": N_("scheme"),
    "user": N_("user"),
    "password": N_("password"),
    "host": N_("host"),
    "prefix": N_("prefix"),
    "domain": N_("domain"),
    "extension": N_("extension"),
    "port": N_("port"),
    "folder": N_("folder"),
    "namespace": N_("namespace"),
    "resource": N_("resource"),
    "query": N_("parameters"),
    "fragment": N_("fragment"),
}
SEVERITY_LABELS = {"error": N_("error"), "warning": N_("warning"), "note": N_("note")}
SUMMARY_HEADINGS = (
    *(N_("Protocol"), N_("Server"), N_("Port")),
    *(N_("Folder"), N_("Resource"), N_("Secure")),
)
ESCAPE_HEADINGS = (N_("Escape"), N_("Character"), N_("Bytes"), N_("Code"))
INDEX_LEGEND = N_("(index.html): the address names a folder, and servers usually send this page.")

_KINDS = {
    "url": (N_("URL"), N_("says where a resource is and how to reach it")),
    "urn": (N_("URN"), N_("names a resource without saying where it is")),
    "invalid": (N_("invalid address"), None),
}
_REFERENCE_KINDS = {
    "network-path": N_("network path: it takes the scheme of the page that holds it"),
    "absolute-path": N_("absolute path: it starts from the root of the site"),
    "relative-path": N_("relative path: it starts from the page that holds it"),
    "same-document": N_("same document: it points inside the page that holds it"),
}
_HOST_KINDS = {"name": None, "ipv4": N_("IPv4 address"), "ipv6": N_("IPv6 address")}


class Row(NamedTuple):
    """`role` gives the colour. A row `is_detail` of the one above it."""

    role: str | None
    label: str
    value: str
    note: str = ""
    is_detail: bool = False


class Wording:
    """Every text that it gives is short and has no invisible character."""

    def __init__(self, lang: str) -> None:
        self.translate = translations(lang).gettext

    def rows(self, found: Explanation) -> Iterator[Row]:
        if found.reference_kind:
            note: str | None = _REFERENCE_KINDS[found.reference_kind]
            kind = N_("relative reference")
        else:
            kind, note = _KINDS[found.kind]
        yield self._row(None, N_("Kind"), self.translate(kind), note)
        if found.scheme:
            row = self._row("scheme", N_("Scheme"), found.scheme)
            yield row._replace(note=found.scheme_description or "")
        if found.username:
            yield self._row("user", N_("User"), found.username)
        if found.password:
            masked = N_("masked") if found.password == MASK else None
            yield self._row("password", N_("Password"), found.password, masked)
        if found.host:
            yield from self._host_rows(found.host)
        for address in found.addresses or ():
            yield self._row(None, N_("IP address"), address, is_detail=True)
        if found.port is not None:
            yield self._row("port", N_("Port"), str(found.port), _port_note(found))
        yield from self._path_rows(found)
        yield from self._parameter_rows(found)
        if found.fragment is not None:
            note = N_("a place in the resource; it is not sent to the server")
            yield self._row("fragment", N_("Fragment"), found.fragment, note)
        if found.is_secure is not None:
            note = N_("the connection is encrypted")
            if not found.is_secure:
                note = N_("the scheme does not guarantee encryption")
            yield self._row(None, N_("Secure"), self._yes_or_no(found.is_secure), note)
        if found.fields:
            yield self._row(None, N_("Fields"), "")
        for name, value in found.fields:
            yield self._row(None, FIELD_LABELS.get(name, name), value, is_detail=True)

    def _row(
        self,
        role: str | None,
        label: str,
        value: str,
        note: str | None = None,
        is_detail: bool = False,
    ) -> Row:
        note = self.translate(note) if note else ""
        return Row(role, self.translate(label), _cell(value), note, is_detail)

    def _host_rows(self, host: Host) -> Iterator[Row]:
        yield self._row("host", N_("Host"), host.name, _HOST_KINDS[host.kind])
        if host.unicode != host.name:
            yield self._row("host", N_("in Unicode"), host.unicode, is_detail=True)
        for role, value, note in (
            ("prefix", host.prefix, N_("chosen by the owner of the domain")),
            ("domain", host.domain, N_("the name that was registered")),
            ("extension", host.extension, N_("the top of the name, run by a registry")),
        ):
            if value:
                yield self._row(role, PART_LABELS[role], value, note, is_detail=True)

    def _path_rows(self, found: Explanation) -> Iterator[Row]:
        if found.folder:
            note = N_("the root") if found.folder == "/" else None
            if ".." in found.folder.split("/"):
                note = N_("each .. goes up one folder")
            yield self._row("folder", N_("Folder"), found.folder, note)
        if found.resource:
            yield self._row("resource", N_("Resource"), found.resource)
        elif found.default_resource:
            note = N_("for a folder, servers usually answer with index.html")
            yield self._row(None, N_("Resource"), NOTHING, note)

    def _parameter_rows(self, found: Explanation) -> Iterator[Row]:
        if found.parameters:
            yield self._row("query", N_("Parameters"), "")
        for pair in found.parameters[:MAX_ROWS]:
            name = shortened(pair.name, MAX_VALUE_LENGTH // 10)
            yield Row("query", name, _cell(pair.value), pair.meaning or "", True)
        if len(found.parameters) > MAX_ROWS:
            yield Row(None, "…", self._more(len(found.parameters)), "", True)

    def _more(self, count: int) -> str:
        return self.translate(N_("and {count} more")).format(count=count - MAX_ROWS)

    def _yes_or_no(self, answer: bool) -> str:
        return self.translate(N_("yes") if answer else N_("no"))

    def summary(self, found: Explanation) -> tuple[str, ...]:
        """The cells under SUMMARY_HEADINGS."""
        cells = (
            found.scheme,
            found.host and found.host.name,
            None if found.port is None else str(found.port),
            found.folder,
            found.resource or (found.default_resource and f"({found.default_resource})"),
            None if found.is_secure is None else self._yes_or_no(found.is_secure),
        )
        return tuple(_cell(cell) if cell else NOTHING for cell in cells)

    def correction(self, findings: Iterable[Finding]) -> str | None:
        """It is there to be copied, so it is shown whole or not at all."""
        corrected = next((found.corrected for found in findings if found.corrected), None)
        if corrected and len(corrected) > MAX_CORRECTION_LENGTH:
            return self.translate(N_("(too long to show: --format json gives it)"))
        return corrected and visible(corrected)

    def escape_rows(self, found: Explanation) -> Iterator[tuple[str, ...]]:
        """The cells under ESCAPE_HEADINGS."""
        for escape in found.escapes[:MAX_ROWS]:
            yield escape.text, self._character(escape), escape.bytes, escape.code or NOTHING
        if len(found.escapes) > MAX_ROWS:
            yield "…", self._more(len(found.escapes)), "", ""

    def _character(self, escape: Escape) -> str:
        if escape.character is None:
            return self.translate(N_("(not UTF-8)"))
        if escape.character == " ":
            return self.translate(N_("(space)"))
        return _cell(escape.character)


def drawn_parts(found: Explanation) -> Iterator[Part]:
    return (Part(part.role, shortened(part.text, MAX_VALUE_LENGTH)) for part in found.parts)


def around_caret(finding: Finding) -> tuple[str, str, str]:
    """The text before the characters of a finding, those characters, and the text after them."""
    text = finding.address
    start = finding.position or 0
    end = start + finding.length
    ellipsis = "…" if start > _CONTEXT_LENGTH else ""
    before = ellipsis + visible(text[max(start - _CONTEXT_LENGTH, 0) : start])
    marked = shortened(text[start:end], _CONTEXT_LENGTH)
    return before, marked, shortened(text[end:], _CONTEXT_LENGTH)


def request_lines(found: Explanation) -> list[str]:
    return [_cell(line) for line in (found.request or "").rstrip().splitlines()]


def _port_note(found: Explanation) -> str | None:
    if found.is_default_port is None:
        return None
    if found.is_default_port:
        return N_("the default for this scheme")
    return N_("not the default for this scheme")


def _cell(value: str) -> str:
    return shortened(value, MAX_VALUE_LENGTH)
