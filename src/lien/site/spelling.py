"""Write a link in another form, keeping as much as possible of how its author spelled it."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Literal

from lien import URL, percent
from lien.links import Link
from lien.links._link import Context
from lien.site.prefix import Prefix

Form = Literal["absolute", "network-path", "root", "relative"]
Change = Callable[[Link], str | None]

_SUFFIX = re.compile(r"[?#]")
# Two bases that differ in everything: the parts that a reference takes from them tell its form.
_PROBES = URL("http://a.invalid/a/"), URL("https://b.invalid/b/")
# Code that a server or a script fills in, and that a new start or an escape would break.
_TEMPLATE_CODE = re.compile(r"<!--#|<[?%]|\{[{%]|\$\{")


def is_template(link: Link) -> bool:
    return _TEMPLATE_CODE.search(link.source) is not None


def form_of(text: str, context: Context) -> Form:
    first, second = (context.at(probe).resolve(text) for probe in _PROBES)
    if first is None or second is None or first == second:
        return "absolute"
    if first.host == second.host:
        return "network-path"
    return "root" if text.startswith(("/", "\\")) else "relative"


def written_as(form: Form, target: URL, context: Context, old_text: str) -> str:
    """A reference to `target`, in `form` if that can lead there and else absolute."""
    text = str(target)
    if form == "network-path" and target.scheme == context.base.scheme:
        text = text.partition(":")[2]
    elif form in ("root", "relative"):
        text = target.relative_to(context.base, root=form == "root")
    respelled = _respelled(text, old_text)
    return respelled if respelled == text or context.resolve(respelled) == target else text


def _respelled(new: str, old: str) -> str:
    """`new` with the query, fragment and last segments of `old`, where `é` was not yet `%C3%A9`."""
    if "%" not in new:
        return new
    new_path, old_path = (_SUFFIX.split(text, maxsplit=1)[0] for text in (new, old))
    segments, old_segments = new_path.split("/"), old_path.split("/")
    for back in range(1, min(len(segments), len(old_segments)) + 1):
        if _bytes_of(segments[-back]) != _bytes_of(old_segments[-back]):
            break
        segments[-back] = old_segments[-back]
    return "/".join(segments) + old[len(old_path) :]


def _bytes_of(segment: str) -> bytes:
    return percent.decode_bytes(segment.encode(errors="replace"))


def relativizing(site: Prefix, root: bool) -> Change:
    wanted: Form = "root" if root else "relative"

    def change(link: Link) -> str | None:
        url, context = link.url, link._context
        if url is None or url not in site or link.role in ("metadata", "base"):
            return None
        # A link to another scheme or user cannot be relative and still lead to the same URL.
        if (url.scheme, url.authority) != (link.base.scheme, link.base.authority):
            return None
        if _must_stay(link) or form_of(link.text, context) == wanted:
            return None
        text = written_as(wanted, url, context, link.text)
        if text.startswith("#") and link.role == "resource":
            # Alone, a fragment would name an element of the page that shows the resource.
            text = url.replace(fragment=None).relative_to(link.base) + text
        return text

    return change


def absolutize(link: Link) -> str | None:
    if link.url is None or _must_stay(link) or form_of(link.text, link._context) == "absolute":
        return None
    return written_as("absolute", link.url, link._context, link.text)


def _must_stay(link: Link) -> bool:
    """With an address before it, `#top` would reload the page, and `url(#clip)` would fail.

    A CSS variable is resolved where it is used, which may be any other style sheet.
    """
    return link.text[:1] in ("", "#") or link.role == "variable"
