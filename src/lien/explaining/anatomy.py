"""What an address is made of."""

from __future__ import annotations

from dataclasses import replace

from lien.errors import N_, InvalidURL
from lien.explaining._language import chosen_language, translations
from lien.explaining._masking import Shown
from lien.explaining._pieces import (
    decoded,
    escapes_of,
    folder_and_name,
    host_of,
    is_opaque,
    parts_of,
)
from lien.explaining._problem import Problem
from lien.explaining._reading import Reading, authority_spans, read, relative_reference
from lien.explaining.explanation import Explanation, ReferenceKind
from lien.explaining.findings import findings_from, problems_of
from lien.url import URI, URL

__all__ = ["explain"]


def explain(
    text: str | URL | URI,
    base: str | URL | None = None,
    *,
    strict: bool = False,
    dns: bool = False,
    lang: str | None = None,
    show_secrets: bool = False,
) -> Explanation:
    """The parts of an address, and the findings on it. Bad text has the kind `invalid`.

    The arguments are those of `check`. With `dns`, the system's resolver is asked for the host.

    >>> found = explain("https://fr.wikipedia.org/wiki/%C3%89diteur_de_texte")
    >>> found.host.domain, found.port, found.folder, found.resource
    ('wikipedia', 443, '/wiki/', 'Éditeur_de_texte')
    """
    lang = chosen_language(lang)
    reading = read(text, base, strict, any_path=True)
    shown = Shown(reading, show_secrets)
    # The kind already says so.
    problems = [found for found in problems_of(reading) if found.code != "relative-reference"]
    found = Explanation(address=shown.text, kind="invalid", lang=lang)
    if reading.url is not None:
        found = _described(found, reading, reading.url, shown, show_secrets)
        if dns and found.host is not None and found.url is not None:
            found = replace(found, addresses=_look_up(reading, reading.url, problems))
    return replace(found, findings=tuple(findings_from(problems, reading, lang, show_secrets)))


def _described(
    found: Explanation, reading: Reading, url: URL, shown: Shown, show_secrets: bool
) -> Explanation:
    """All is read from the masked address, so that no row or table can give a secret away."""
    found = replace(found, kind="url")
    if reading.base is not None and URL.parse(reading.text) is None:
        found = replace(found, kind="relative", reference_kind=_reference_kind(found.address))

    masked = url if show_secrets else URL.parse(url.redacted())
    as_shown = reading.parse_like(found.address)
    if masked is None or as_shown is None or not masked.host == as_shown.host == url.host:
        # What may be a password was read as a port and a path, so only the start can be shown.
        if reading.is_relative:
            return found
        host = None if shown.hides(authority_spans(reading.text, url)[1]) else host_of(url)
        return _with_scheme(replace(found, host=host), url, None, show_secrets)
    if reading.is_relative:
        return _with_components(found, relative_reference(found.address))
    return _with_scheme(_with_components(found, masked), url, masked, show_secrets)


def _reference_kind(text: str) -> ReferenceKind:
    if text.strip()[:1] in ("", "#"):
        return "same-document"
    start = text.strip()[:2].replace("\\", "/")
    if start == "//":
        return "network-path"
    return "absolute-path" if start.startswith("/") else "relative-path"


def _with_components(found: Explanation, reference: URL | URI) -> Explanation:
    from lien.explaining._views import parameters_of

    host = host_of(reference)
    folder, name = folder_and_name(reference)
    # In `mailto:` or `urn:`, what follows a question mark has a syntax of its own.
    has_parameters = not (is_opaque(reference) and reference.path)
    parameters = parameters_of(reference, translations(found.lang).gettext)
    return replace(
        found,
        url=str(reference),
        parts=parts_of(reference, host),
        username=reference.username or None,
        password=reference.password or None,
        host=host,
        port=reference.effective_port,
        folder="/".join(decoded(step).replace("/", "%2F") for step in folder.split("/")) or None,
        resource=decoded(name) or None,
        parameters=tuple(parameters) if has_parameters else (),
        fragment=reference.fragment and decoded(reference.fragment),
        escapes=escapes_of(found.address, str(reference)),
    )


def _with_scheme(
    found: Explanation, url: URL, masked: URL | None, show_secrets: bool
) -> Explanation:
    # `check` needs none of this for a web address, and it is slow to import.
    from lien.explaining._views import fields_of, request_of, scheme_of, view_of

    found = replace(found, scheme=url.scheme)
    if scheme := scheme_of(url):
        connects = scheme.default_port is not None
        found = replace(
            found,
            kind="urn" if scheme.kind == "URN" else found.kind,
            scheme_description=scheme.description_fr if found.lang == "fr" else scheme.description,
            is_secure=scheme.is_secure if connects else None,
            is_default_port=found.port == scheme.default_port if connects and masked else None,
        )
    if masked is None:
        return found
    view = view_of(masked)
    if view is None and url.scheme in ("urn", "imap", "imaps"):
        # A mask is no valid INSEE number or URLAUTH. The view marks those fields as secret.
        view = view_of(url.replace(query=masked.query, fragment=masked.fragment))
    request = request_of(view)
    return replace(
        found,
        fields=tuple(fields_of(view, show_secrets)),
        request=request,
        default_resource="index.html" if request and not found.resource else None,
    )


def _look_up(reading: Reading, url: URL, problems: list[Problem]) -> tuple[str, ...]:
    try:
        return tuple(dict.fromkeys(address[0] for address in url.addresses()))
    except (OSError, InvalidURL):
        message = N_("The resolver gave no address for the host.")
        hint = N_("Check its spelling, and the connection to the network.")
        span = authority_spans(reading.text, url)[1]
        problems.insert(0, Problem("dns-failure", "error", message, span, hint))
        return ()
