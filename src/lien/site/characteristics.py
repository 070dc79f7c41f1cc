"""Find a page by what it is rather than where it is: its Uniform Resource Characteristics."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable

from lien.links._page import Page

# The meta names of each field, without the `dc.` or `dcterms.` of Dublin Core.
_META_NAMES = {
    "title": ["title", "og:title", "citation_title"],
    "author": [
        "author",
        "creator",
        "contributor",
        "article:author",
        "book:author",
        "citation_author",
    ],
    "date": [
        *["date", "created", "issued", "modified", "article:published_time", "book:release_date"],
        *["citation_date", "citation_publication_date"],
    ],
    "language": ["language", "content-language", "og:locale", "citation_language"],
    "identifier": ["identifier", "isbn", "book:isbn", "citation_isbn", "citation_doi"],
    "subject": ["subject", "keywords"],
    "publisher": ["publisher", "citation_publisher"],
    "description": ["description", "abstract", "og:description"],
}
_FIELD_OF = {name: field for field, names in _META_NAMES.items() for name in names}
_ALIASES = {"year": "date", "lang": "language", "isbn": "identifier", "urn": "identifier"}
FIELDS = (*_META_NAMES, *_ALIASES)

_DUBLIN_CORE = re.compile(r"(?:dc|dcterms)[.:](\w+).*")
# Letters and marks that Unicode does not decompose, and that people type more simply.
_PLAIN = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ı": "i", "’": "'"})
_ISBN_LABEL = re.compile(r"^(?:urn:)?isbn:?")

Criterion = tuple[str, str]


def criterion_of(text: str) -> Criterion:
    name, _, value = text.partition("=")
    name = name.strip().lower()
    if name not in FIELDS:
        raise ValueError(f"unknown field {name[:40]!r}: write FIELD=TEXT with {', '.join(FIELDS)}")
    field = _ALIASES.get(name, name)
    if not (wanted := _folded(field, value)):
        raise ValueError(f"nothing to look for: write {name}=TEXT")
    return field, wanted


def characteristics_of(page: Page) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}

    def note(field: str | None, value: str | None) -> None:
        value = " ".join((value or "").split())
        if field and value and value not in found.setdefault(field, []):
            found[field].append(value)

    for element in page.elements("html, title:not(svg title), meta, link[rel]"):
        if element.tag == "html":
            note("language", element.attr("lang") or element.attr("xml:lang"))
        elif element.tag == "title":
            note("title", element.text)
        elif element.tag == "meta":
            for key in ("name", "property", "http-equiv"):
                name = (element.attr(key) or "").strip().lower()
                note(_FIELD_OF.get(_DUBLIN_CORE.sub(r"\1", name)), element.attr("content"))
        elif element.tag == "link":
            term = _DUBLIN_CORE.fullmatch((element.attr("rel") or "").lower())
            note(_FIELD_OF.get(term[1]) if term else None, element.attr("href"))
    return found


def meets(characteristics: dict[str, list[str]], criteria: Iterable[Criterion]) -> bool:
    return all(
        any(
            _matches(field, wanted, _folded(field, value))
            for value in characteristics.get(field, ())
        )
        for field, wanted in criteria
    )


def _matches(field: str, wanted: str, value: str) -> bool:
    if field == "language":
        # `ca` is Catalan, and no fragment of `fr-CA`.
        return any(tag.strip().startswith(wanted) for tag in re.split("[,;]", value))
    # Word by word, so that `victor hugo` finds `Hugo, Victor`.
    return all(word in value for word in wanted.replace(",", " ").split())


def _folded(field: str, text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    text = "".join(char for char in letters if not unicodedata.combining(char))
    text = text.translate(_PLAIN).strip()
    if field == "identifier":
        # Hyphens carry no meaning in an ISBN, and its label is often left out.
        text = re.sub(r"[\s-]", "", text)
        return _ISBN_LABEL.sub("", text) or text
    return text.replace("_", "-") if field == "language" else text
