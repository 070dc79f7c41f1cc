"""A folder as a web server shows it. Nothing outside it is ever opened."""

from __future__ import annotations

import gzip
import os
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

import webencodings

from lien import URL, percent
from lien._files import replacing
from lien.links._link import Kind
from lien.links._page import Page
from lien.links._xml import is_feed
from lien.site.prefix import INDEX_NAMES, Prefix

MAX_FILE_SIZE = 64 << 20
PAGE_KINDS: dict[str, Kind] = {
    **dict.fromkeys([".html", ".htm", ".shtml"], "html"),
    **dict.fromkeys([".xhtml", ".xht"], "xml"),
}
KINDS: dict[str, Kind] = {
    **PAGE_KINDS,
    **dict.fromkeys([".svg", ".xml", ".rss", ".atom", ".rdf"], "xml"),
    ".css": "css",
}
_VERSION_CONTROL = frozenset([".git", ".hg", ".svn", ".bzr", ".jj"])


@dataclass(eq=False)
class Entry:
    """A file or a folder. `name` is its path from the top, with slashes."""

    name: str
    children: dict[str, Entry] | None = None
    suffix: str = ""
    leads_outside: bool = False
    _by_folded_name: dict[str, str] = field(default_factory=dict)

    @property
    def is_page(self) -> bool:
        return self.suffix in PAGE_KINDS

    def spelling_of(self, name: str) -> str | None:
        """The child's name that is `name`, or else differs from it only in case."""
        if not self.children or name in self.children:
            return name if self.children else None
        if not self._by_folded_name:
            self._by_folded_name = {_folded(child): child for child in self.children}
        return self._by_folded_name.get(_folded(name))


class Target(NamedTuple):
    status: Literal["found", "missing", "no-index", "wrong-case", "outside"]
    file: Entry | None = None


class Folder:
    def __init__(self, path: Path, base: Prefix, report: Callable[[str, Exception], None]) -> None:
        """`report` is told of each file that cannot be read."""
        self.path = Path(os.path.realpath(path))
        self.base = base
        self.files: list[Entry] = []
        self.outward_links: list[Entry] = []
        self._top = Entry("", {})
        self._scan(report)

    def _scan(self, report: Callable[[str, Exception], None]) -> None:
        entries = {self.path: self._top}
        symlinks = []
        pending = [self.path]
        while pending:
            path = pending.pop()
            children = entries[path].children = {}
            for item in self._items(path, report):
                child = path / item.name
                entry = Entry(child.relative_to(self.path).as_posix(), suffix=_suffix_of(item))
                if item.is_symlink():
                    symlinks.append((children, child, entry))
                    continue
                entries[child] = children[item.name] = entry
                if item.is_dir():
                    pending.append(child)
                elif item.is_file():
                    self.files.append(entry)
        self.files.sort(key=lambda file: file.name)
        for children, path, entry in symlinks:
            real = Path(os.path.realpath(path))
            if not real.is_relative_to(self.path):
                entry.leads_outside = True
                children[path.name] = entry
                self.outward_links.append(entry)
            elif real in entries:
                children[path.name] = entries[real]

    def _items(
        self, path: Path, report: Callable[[str, Exception], None]
    ) -> list[os.DirEntry[str]]:
        try:
            with os.scandir(path) as items:
                return [
                    item
                    for item in items
                    if item.name not in _VERSION_CONTROL and not is_temporary(item.name)
                ]
        except OSError as error:
            report(path.relative_to(self.path).as_posix(), error)
            return []

    def url_of(self, file: Entry) -> URL:
        return self.base.url.join("./" + percent.encode(os.fsencode(file.name), "path"))

    def addresses_of(self, file: Entry) -> Iterator[URL]:
        """The address of the folder that a file stands for, if any, then its own."""
        url = self.url_of(file)
        if url.name in INDEX_NAMES and self.target_of(url.parent).file is file:
            yield url.parent
        yield url

    def target_of(self, url: URL) -> Target:
        """What a server would send. Names are looked up in the listing, never on the disk."""
        rest = self.base.rest(url)
        if rest is None:
            return Target("missing")
        entry, is_exact = self._top, True
        for segment in filter(None, rest.split("/")):
            name = os.fsdecode(percent.decode_bytes(segment)) if "%" in segment else segment
            spelling = entry.spelling_of(name)
            if entry.children is None or spelling is None:
                return Target("missing")
            entry, is_exact = entry.children[spelling], is_exact and spelling == name
            if entry.leads_outside:
                return Target("outside", entry)
        if entry.children is not None:
            index = next(filter(None, map(entry.children.get, INDEX_NAMES)), None)
            if index is None or index.leads_outside:
                return Target("outside" if index else "no-index", index)
            entry = index
        elif rest.endswith("/"):
            return Target("missing")
        return Target("found" if is_exact else "wrong-case", entry)

    def holds(self, url: URL) -> bool:
        return self.target_of(url).status in ("found", "outside")

    def read(self, file: Entry) -> bytes:
        path = self.path / file.name
        _check_size(path.stat().st_size)
        return path.read_bytes()

    def text(self, file: Entry) -> str:
        """What a file says, gzipped or not, or "" if it is not text."""
        path = self.path / file.name
        try:
            with gzip.open(path) if file.suffix in (".gz", ".svgz") else path.open("rb") as opened:
                data = opened.read(8192)
                if "\0" in webencodings.decode(data, "utf-8")[0]:
                    return ""
                while len(data) <= MAX_FILE_SIZE and (more := opened.read(len(data))):
                    data += more
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise ValueError("the gzip data is cut short or damaged") from None
        _check_size(len(data))
        return str(webencodings.decode(data, "utf-8")[0])

    def page(self, file: Entry) -> Page:
        data = self.read(file)
        # A mirror saves the feed at `/feed/` as `feed/index.html`.
        return Page(data, self.url_of(file), "xml" if is_feed(data) else KINDS[file.suffix])

    def write(self, file: Entry, data: bytes) -> None:
        with replacing(self.path / file.name) as temporary:
            temporary.write_bytes(data)


def _suffix_of(item: os.DirEntry[str]) -> str:
    """The extension that says how to read a file. wget keeps the query: `style.css?ver=6.1`."""
    name, _, query = item.name.lower().partition("?")
    added = os.path.splitext(query)[1]
    suffix = added if added in KINDS else os.path.splitext(name)[1]
    if query and suffix in PAGE_KINDS and item.is_file(follow_symlinks=False):
        # What a server sends for `index.html?rest_route=/posts` need not be a page.
        with suppress(OSError), open(item, "rb") as file:
            is_markup = webencodings.decode(file.read(1024), "utf-8")[0].lstrip().startswith("<")
            return suffix if is_markup else ""
    return suffix


def _check_size(size: int) -> None:
    if size > MAX_FILE_SIZE:
        raise ValueError(f"over the limit of {MAX_FILE_SIZE >> 20} MiB for a file")


def is_temporary(name: str) -> bool:
    """Whether this is what a killed run of lien left behind."""
    return name.startswith(".lien-") and name.endswith(".tmp")


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
