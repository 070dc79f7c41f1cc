"""Move a site to another host, scheme or path prefix.

When the prefix changes, `/a` means one page on the old site and another on the new one. For a
second run to change nothing, a link is only ever written in a form that this run would leave alone.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from lien import URL
from lien.links import Link
from lien.links._link import Context
from lien.links._page import Page
from lien.links._region import Source
from lien.site.folder import Folder
from lien.site.prefix import Prefix
from lien.site.spelling import Form, form_of, is_template, written_as

_MAX_MENTION_LENGTH = 2000
# As JSON, JavaScript, URLs and HTML escape it.
_SLASH = r"\\?/|\\u002F|\\x2F|%(?:25)?2F|&#x2F;|&#47;"
_AFTER_ESCAPE = r"(?<=%\w\w)|(?<=%25\w\w)|(?<=\\u\w{4})|(?<=\\x\w\w)|(?<=\\[nrt])"
_QUOTED_PATH = re.compile(r"""(?<=["'`])(?:\\?/[\w.~%@+-]{1,255}+){1,64}+(?:\\?/)?(?=["'`?#\s])""")


class Mention(NamedTuple):
    line: int
    text: str


class Plan(NamedTuple):
    texts: dict[Link, str | None]
    # Links that were taken to be written for the new address, but could be old ones.
    doubts: list[Link]


class Migration:
    def __init__(self, folder: Folder, old: Prefix, new: Prefix) -> None:
        self._folder = folder
        self._old = old
        self._new = new
        self._goes_deeper = new.url in old and old.url not in new
        hosts = "|".join(re.escape(host or "") for host in (old.url.host, old.url.unicode_host))
        # A server's rules name the host in patterns, where its dots are escaped.
        hosts = hosts.replace(r"\.", r"\\?\.")
        self._host = re.compile(hosts, re.IGNORECASE)
        self._mention = _mention_pattern(hosts)

    def moved(self, url: URL) -> URL:
        return self._old.carry(url, self._new) or url

    def plan(self, page: Page) -> Plan:
        # A file is replaced whole, so one link that a run would have changed shows that none has.
        is_unmoved = any(map(self._is_surely_old, page.links))
        new_bases = {page.url: self.moved(page.url)}
        plan = Plan({}, [])
        # A <base> also governs the links that come before it.
        for link in sorted(page.links, key=lambda link: link.role != "base"):
            if link.url is None:
                continue
            after = link._context.at(new_bases.get(link.base, link.base))
            is_stale = self._is_stale(link.text, link._context, after)
            strays = self._strays(link.url, after.resolve(link.text))
            if is_stale or (strays and is_unmoved):
                plan.texts[link] = self._new_text(link, link.url, after)
            elif strays:
                plan.doubts.append(link)
            if link.role == "base":
                if link not in plan.texts and after.resolve(link.text) != self.moved(link.url):
                    # An earlier run has moved the base, and with it the whole page.
                    break
                new_bases.setdefault(link.url, self.moved(link.url))
        return plan

    def _strays(self, old_reading: URL, new_reading: URL | None) -> bool:
        """Whether a link would lead elsewhere after the move, and no file bears that out."""
        if new_reading == self.moved(old_reading):
            return False
        origin = new_reading and self._new.carry(new_reading, self._old)
        return old_reading not in self._old or not (origin and self._folder.holds(origin))

    def _is_surely_old(self, link: Link) -> bool:
        url, before = link.url, link._context
        if url is None or url not in self._old or is_template(link):
            return False
        if not self._folder.holds(url) and form_of(link.text, before) != "absolute":
            return False
        after = before.at(self.moved(link.base))
        return self._is_stale(link.text, before, after) and bool(self._new_text(link, url, after))

    def _new_text(self, link: Link, url: URL, after: Context) -> str | None:
        before, target = link._context, self.moved(url)
        forms: list[Form] = [form_of(link.text, before), "absolute"]
        if link.role != "metadata":
            forms.append("relative")
        candidates = (written_as(form, target, after, link.text) for form in forms)
        return next((text for text in candidates if not self._is_stale(text, before, after)), None)

    def _is_stale(self, text: str, before: Context, after: Context) -> bool:
        old_reading, new_reading = before.resolve(text), after.resolve(text)
        if old_reading is None or new_reading is None or new_reading == self.moved(old_reading):
            return False
        if old_reading in self._old and self._folder.holds(old_reading):
            return True
        return not self._has_arrived(old_reading, new_reading)

    def _has_arrived(self, old_reading: URL, new_reading: URL) -> bool:
        """Whether a link that names no file of the old site was written for the new one."""
        origin = self._new.carry(new_reading, self._old)
        if origin is None or self.moved(origin) != new_reading:
            return False
        return self._folder.holds(origin) or (self._goes_deeper and old_reading in self._new)

    def mentions(self, text: str) -> Iterator[Mention]:
        """Where the old address still stands in the text of a file."""
        if not self._host.search(text):
            return
        source = Source(text)
        for match in self._mention.finditer(text):
            address = (
                re.sub(_SLASH, "/", match["address"], flags=re.IGNORECASE)
                .replace("\\", "")
                .rstrip(".")
            )
            url = URL.parse(f"{match['scheme'] or self._new.url.scheme}://{address}")
            is_in_new_host = match["labels"] and (
                match["labels"].replace("\\", "") + address
            ).lower().startswith(f"{self._new.url.host}")
            if url and not is_in_new_host and self._is_stale(str(url), Context(url), Context(url)):
                yield Mention(source.line_and_column(match.start())[0], match[0])

    def paths_left(self, text: str) -> Iterator[Mention]:
        """Paths from the root, as in a script, that name a file whose path changes."""
        if self._old.url.path == self._new.url.path:
            return
        source = Source(text)
        for match in _QUOTED_PATH.finditer(text):
            url = self._old.url.join(match[0].replace("\\", ""))
            if url in self._old and self._folder.holds(url):
                yield Mention(source.line_and_column(match.start())[0], match[0])

    def redirects(self) -> Iterator[tuple[URL, URL]]:
        for file in self._folder.files:
            if not any(part.startswith(".") for part in file.name.split("/")):
                for url in self._folder.addresses_of(file):
                    # The folder may be described by its new address already.
                    old = url if url in self._old else self._new.carry(url, self._old)
                    if old and self.moved(old) != old:
                        yield old, self.moved(old)


def _mention_pattern(hosts: str) -> re.Pattern[str]:
    """The host as a whole name, with the scheme and path around it, even if escaped."""
    return re.compile(
        rf"(?:(?P<scheme>https?)(?::|%(?:25)?3A)(?:{_SLASH}){{2}}|{_AFTER_ESCAPE}|(?<![\w-]))"
        rf"(?P<labels>(?:[\w-]{{1,63}}+\\?\.){{0,4}}?)(?P<address>(?:{hosts})(?![\w-]|\.\w)"
        rf"(?::\d++)?(?:(?:{_SLASH})(?:{_SLASH}|[\w.~%-]){{0,{_MAX_MENTION_LENGTH}}}+)?)",
        re.IGNORECASE,
    )
