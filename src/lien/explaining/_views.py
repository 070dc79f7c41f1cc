"""What `lien.schemes` knows of an address: its typed fields, its request, its parameters' sense."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase

from lien import percent, schemes
from lien._core.tracking import TRACKING_PARAMETERS
from lien._secrets import MASK
from lien.errors import N_, InvalidURL
from lien.explaining._pieces import decoded
from lien.explaining.explanation import Parameter
from lien.params import Params
from lien.url import URI, URL

# These have rows of their own, or would say again what the rows say.
REPEATED_FIELDS = frozenset(
    [
        *("scheme", "host", "hosts", "port", "username", "password", "path", "folders"),
        *("query", "params", "fragment", "f_component", "target", "host_header", "_spelling"),
    ]
)
# A local number without a context is read as if it had this one. RFC 6761 reserves the name.
_SOME_CONTEXT = "context.invalid"
_SEARCHED_WORDS = {"q": N_("the words searched for")}
_GOOGLE_PARAMETERS = {
    **_SEARCHED_WORDS,
    "as_q": N_("words that must all appear"),
    "as_epq": N_("an exact phrase to find"),
    "as_oq": N_("words of which one must appear"),
    "as_eq": N_("words that must not appear"),
    "as_filetype": N_("only files of this type"),
    "as_sitesearch": N_("only pages of this site"),
    "as_qdr": N_("only recent pages: d, w, m or y for a day, week, month or year"),
    "hl": N_("the language of the interface"),
    "lr": N_("the language of the results"),
    "num": N_("the number of results on a page"),
    "start": N_("the number of results to skip"),
    "safe": N_("the filter for explicit content"),
    "ie": N_("the encoding of the words"),
}
_OTHER_ENGINES = ("bing.com", "duckduckgo.com", "ecosia.org", "qwant.com")
_CAMPAIGN_PARAMETERS = {
    "utm_source": N_("tracking ({tracker}): where the visit came from"),
    "utm_medium": N_("tracking ({tracker}): the channel, such as e-mail or an advert"),
    "utm_campaign": N_("tracking ({tracker}): the name of the campaign"),
}
_TRACKING = N_("tracking ({tracker}): the page does not need it")


def scheme_of(url: URL) -> schemes.Scheme | None:
    """The row of the table. `postgresql+psycopg` has that of its database."""
    if scheme := schemes.info(url.scheme):
        return scheme
    database = url.scheme.partition("+")[0]
    scheme = schemes.info(database) if database in schemes.DSN.SCHEMES else None
    # A driver may choose another port or add encryption, as `mongodb+srv` does.
    return scheme and dataclasses.replace(scheme, default_port=None)


def view_of(url: URL) -> schemes.View | None:
    try:
        view = schemes.parse(url)
    except InvalidURL as error:
        if error.code != "tel-context-missing":
            return None
        view = schemes.parse(f"{url};phone-context={_SOME_CONTEXT}")
    return view if isinstance(view, schemes.View) else None


def request_of(view: schemes.View | None) -> str | None:
    if not isinstance(view, schemes.HTTP):
        return None
    return f"GET {view.target} HTTP/1.1\r\nHost: {view.host_header}\r\n"


def fields_of(view: schemes.View | None, show_secrets: bool) -> Iterator[tuple[str, str]]:
    if view is None:
        return
    for field in dataclasses.fields(view):  # type: ignore[arg-type]
        value = getattr(view, field.name)
        is_file_name = field.name == "name" and isinstance(view, schemes.FTP)
        if field.name in REPEATED_FIELDS or is_file_name or value in (None, _SOME_CONTEXT):
            continue
        if field.metadata.get("secret") and not show_secrets:
            yield field.name, MASK
        elif isinstance(value, bytes):
            yield from _content_fields(value)
        elif isinstance(value, bool):
            continue
        elif text := _as_text(value):
            yield field.name, text
    if isinstance(view, schemes.URN) and (location := view.locate()):
        yield "location", str(location)


def _content_fields(data: bytes) -> Iterator[tuple[str, str]]:
    yield "size", str(len(data))
    try:
        yield "data", data.decode()
    except UnicodeDecodeError:
        return


def _as_text(value: object) -> str:
    if not isinstance(value, tuple):
        return str(value)
    items = (_pair_text(*item) if isinstance(item, tuple) else str(item) for item in value)
    return ", ".join(items)


def _pair_text(name: object, value: object) -> str:
    return str(name) if value is None else f"{name}={value}"


def parameters_of(reference: URL | URI, translate: Callable[[str], str]) -> Iterator[Parameter]:
    pairs = _pairs_of(reference.params)
    meanings = _search_parameters(reference) if pairs else {}
    # The core's own matching says which are tracking ones, so that few are looked up by name.
    untracked = set(reference.clean().params.keys()) if pairs else set()
    for name, value in pairs:
        tracker = None if name in untracked else _tracker_of(name)
        meaning = meanings.get(name)
        if tracker:
            meaning = _CAMPAIGN_PARAMETERS.get(name.lower(), _TRACKING)
        yield Parameter(
            name, value, meaning and translate(meaning).format(tracker=tracker), tracker
        )


def _pairs_of(params: Params) -> list[tuple[str, str]]:
    pairs = params.items()
    if not any("\ufffd" in name + value for name, value in pairs):
        return pairs
    # Latin-1 keeps each byte, so that what is not UTF-8 can stay encoded.
    return [
        (_from_latin1(name), _from_latin1(value))
        for name, value in Params(params, "latin-1").items()
    ]


def _from_latin1(text: str) -> str:
    return decoded(percent.encode(text, encoding="latin-1"))


def _tracker_of(name: str) -> str | None:
    matching = (who for key, who in TRACKING_PARAMETERS.items() if fnmatchcase(name.lower(), key))
    return next(matching, None)


def _search_parameters(reference: URL | URI) -> dict[str, str]:
    if reference.registrable_domain in _OTHER_ENGINES:
        return _SEARCHED_WORDS
    try:
        # Only the server and the path count: a search with an odd option is still a search.
        schemes.WebSearch.parse(reference.replace(query="q=any"))
    except InvalidURL:
        return {}
    return _GOOGLE_PARAMETERS
