"""The URL of a web search on Google."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import KW_ONLY
from typing import Self

import webencodings

from lien import hosts
from lien._strings import require_str
from lien.errors import N_, InvalidURL
from lien.params import Params
from lien.schemes._server import checked_host
from lien.schemes._view import View, view
from lien.url import URL

PERIODS = {"day": "d", "week": "w", "month": "m", "year": "y"}
MAX_RESULTS = 100
_UNITS = {"second": "s", "minute": "n", "hour": "h", **PERIODS}
_COUNTED_PERIOD = re.compile(rf"[0-9]++ (?:{'|'.join(_UNITS)})s?")
# With `e` in its switch, a parameter names what to leave out.
_EXCLUDABLE = {"as_sitesearch": ("as_dt", "site"), "as_filetype": ("as_ft", "filetype")}
# The tools above a page of results write the period among other settings: `tbs=qdr:w,sbd:1`.
_PERIOD_IN_TOOLS = re.compile(r"(?:^|,)qdr:([hndswmy][0-9]*+)(?:,|$)")
_WORD = re.compile(r'-?"[^"]*+"|\S++')
_LANGUAGE = re.compile(r"([A-Za-z]{2,3})(?:[-_]([A-Za-z0-9]{2,8}))?")
_FILETYPE = re.compile(r"\.?([A-Za-z0-9]{1,16})")
_SITE = re.compile(r"(?:https?://)?(\.?)([^\s/]++)(\S*+)", re.IGNORECASE)
# Google's own domains are google.com and those of countries, such as google.fr and google.co.uk.
_GOOGLE = re.compile(r"(?:www\.)?google\.(?:com|cat|(?:com?\.)?[a-z]{2})")


@view
class WebSearch(View):
    """What a search asks for. It only makes and reads URLs: nothing is contacted.

    `language` is that of the interface and `results_language` that of the pages, such as `fr` or
    `fr|en`. `count` is the number of results, from 1 to 100. `within` is `day`, `week`, `month` or
    `year`, or a count such as `3 days`.

    >>> WebSearch("C++ tips", count=20).url
    URL('https://www.google.com/search?q=C%2B%2B+tips&num=20')
    """

    SCHEMES = ("http", "https")

    query: str
    _: KW_ONLY
    language: str | None = None
    count: int | None = None
    results_language: str | None = None
    filetype: str | None = None
    site: str | None = None
    within: str | None = None
    host: str = "www.google.com"

    def __post_init__(self) -> None:
        host = checked_host(self.host)
        if not _GOOGLE.fullmatch(host):
            raise _not_a_search()
        if not require_str(self.query, "query").strip():
            raise InvalidURL("search-query-missing", N_("A search needs at least one word."))
        count = self.count
        if count is not None and not (type(count) is int and 1 <= count <= MAX_RESULTS):
            raise _bad_count()
        self._set(
            host=host,
            language=_language(self.language),
            results_language=_languages(self.results_language),
            within=_period(self.within),
            filetype=_filetype(self.filetype),
            site=_site(self.site),
        )

    @property
    def url(self) -> URL:
        """The address of the page of results."""
        languages = self.results_language
        params = {
            "q": self.query,
            "hl": self.language,
            "num": self.count,
            "lr": languages and "lang_" + languages.replace("|", "|lang_"),
            "as_filetype": self.filetype,
            "as_sitesearch": self.site,
            "as_qdr": self.within and _period_code(self.within),
        }
        return URL(f"https://{self.host}/search").with_params(params, plus=True)

    @classmethod
    def from_url(cls, url: URL) -> Self:
        """Other parameters, such as those that trace a visit, are passed over."""
        if url.path not in ("/search", "/", "/webhp"):
            raise _not_a_search()
        params = url.params
        # The form of the advanced search sends its blank fields too, and `all` for any date.
        count, period = params.get("num"), params.get("as_qdr") or "all"
        if chosen := _PERIOD_IN_TOOLS.search(params.get("tbs", "")):
            period = chosen[1]
        if count and not re.fullmatch(r"[0-9]{1,3}", count):
            raise _bad_count()
        return cls(
            _words(params),
            language=params.get("hl") or None,
            count=int(count) if count else None,
            results_language=params.get("lr", "").replace("lang_", "") or None,
            filetype=_unless_excluded(params, "as_filetype"),
            site=_unless_excluded(params, "as_sitesearch"),
            within=None if period == "all" else _read_period(period),
            host=url.host or "",
        )

    def __str__(self) -> str:
        return str(self.url)


def _words(params: Params) -> str:
    """The query, with the fields of the advanced search as the operators that they stand for."""
    # They are in the encoding that `ie` names. Bytes that do not fit it are refused, not lost.
    encoding = webencodings.lookup(params.get("ie") or "") or webencodings.UTF8
    as_bytes = Params(params, "latin-1")

    def read(name: str) -> str:
        try:
            return str(encoding.codec_info.decode(as_bytes.get(name, "").encode("latin-1"))[0])
        except UnicodeDecodeError:
            reason = N_("The decoded bytes are not valid in this encoding.")
            raise InvalidURL("invalid-encoding", reason) from None

    words = [read("q"), read("as_q")]
    if phrase := read("as_epq").strip('" '):
        words.append(f'"{phrase}"')
    words.append(" OR ".join(word for word in _WORD.findall(read("as_oq")) if word != "OR"))
    words += ["-" + word.removeprefix("-") for word in _WORD.findall(read("as_eq"))]
    for name, (switch, operator) in _EXCLUDABLE.items():
        if params.get(switch) == "e" and read(name):
            words.append(f"-{operator}:{read(name)}")
    return " ".join(filter(None, words))


def _unless_excluded(params: Params, name: str) -> str | None:
    return None if params.get(_EXCLUDABLE[name][0]) == "e" else params.get(name) or None


def _read_period(code: str) -> str:
    """`d` is `day` and `d3` is `3 days`. An unknown code is left for the view to refuse."""
    for unit, letter in _UNITS.items():
        if parts := re.fullmatch(f"{letter}([0-9]*+)", code):
            if parts[1] not in ("", "1"):
                return f"{parts[1]} {unit}s"
            return unit if unit in PERIODS else f"1 {unit}"
    return code


def _period_code(period: str) -> str:
    count, _, unit = period.rpartition(" ")
    return _UNITS[unit.removesuffix("s")] + ("" if count == "1" else count)


def _period(period: str | None) -> str | None:
    if period is None:
        return None
    if period not in PERIODS and not _COUNTED_PERIOD.fullmatch(period):
        raise _bad_option(N_("The period is day, week, month or year, or a count such as 3 days."))
    return _read_period(_period_code(period))


def _languages(codes: str | None) -> str | None:
    return None if codes is None else "|".join(_language(code) or "" for code in codes.split("|"))


def _language(code: str | None) -> str | None:
    if code is None:
        return None
    parts = _LANGUAGE.fullmatch(code)
    if not parts:
        raise _bad_option(N_("A language is a code such as fr or pt-BR."))
    language, variant = parts[1].lower(), parts[2]
    if not variant:
        return language
    return f"{language}-{variant.upper() if len(variant) == 2 else variant}"


def _filetype(extension: str | None) -> str | None:
    if extension is None:
        return None
    parts = _FILETYPE.fullmatch(extension)
    if not parts:
        raise _bad_option(N_("A file type is an extension such as pdf."))
    return parts[1].lower()


def _site(site: str | None) -> str | None:
    """A domain, an ending such as `.edu`, or a domain and a path."""
    if site is None:
        return None
    if parts := _SITE.fullmatch(site):
        dot, host, path = parts.groups()
        with suppress(InvalidURL):
            return dot + hosts.to_ascii(host) + ("" if path == "/" else path)
    raise _bad_option(N_("A site is a domain such as example.org."))


def _bad_option(reason: str) -> InvalidURL:
    return InvalidURL("search-option-invalid", reason)


def _bad_count() -> InvalidURL:
    return _bad_option(N_("The number of results is from 1 to 100."))


def _not_a_search() -> InvalidURL:
    return InvalidURL("search-invalid", N_("This is not the address of a Google search."))
