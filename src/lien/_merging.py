"""The options of `clean` that may merge addresses of different pages."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from lien.url import Reference

Value = TypeVar("Value", bound="Reference")

_INDEX_PAGE = re.compile(r"(index|default)\.(s?html?|xhtml|php|aspx?|jsp|cgi)", re.IGNORECASE)
_WWW = re.compile(r"(www\.)*")


def merge_more(
    url: Value,
    drop_params: Iterable[str],
    drop_www: bool,
    drop_index: bool,
    drop_trailing_slash: bool,
    sort_params: bool,
    https: bool,
) -> Value:
    if https and str(url).startswith("http:"):
        url = url.replace(scheme="https").normalize()
    if drop_www and url.host and url.subdomain:
        # Only the subdomain is searched, so that `www.com` stays.
        prefix = _WWW.match(url.subdomain + ".")
        url = url.replace(host=url.host.removeprefix(prefix[0] if prefix else ""))
    if (drop_index or drop_trailing_slash) and url.path.startswith("/"):
        path = _shorter_path(url.path, drop_index, drop_trailing_slash)
        # In a URI without a host, this can leave the `/.` that guarded a path of slashes.
        url = url.replace(path="/" if path == "/." else path)
    if drop_params:
        url = url.without_params(*([drop_params] if isinstance(drop_params, str) else drop_params))
    if sort_params and url.query:
        url = url.replace(query=str(url.params.sorted()))
    return url


def _shorter_path(path: str, drop_index: bool, drop_trailing_slash: bool) -> str:
    segments = path.split("/")
    # Each removal can uncover another, and cleaning twice must change nothing.
    while True:
        if drop_index and _INDEX_PAGE.fullmatch(segments[-1]):
            segments[-1] = ""
        if not drop_trailing_slash or segments[-1] or len(segments) == 2:
            return "/".join(segments)
        segments.pop()
