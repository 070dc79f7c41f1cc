"""Files that a page pins by their hash (Subresource Integrity). Changed, they would not load."""

from __future__ import annotations

import hashlib
import html
import re
from base64 import b64encode
from contextlib import suppress
from functools import cached_property

from lien.site.folder import Entry, Folder

_HASH = re.compile(rb"(sha(?:256|384|512))-((?:[\w+/-]|&#\w++;){43,})")


class Pins:
    """A file is known by its hash, not by the link to it, which may have been rewritten already."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder

    @cached_property
    def _pages_by_hash(self) -> dict[str, dict[str, Entry]]:
        found: dict[str, dict[str, Entry]] = {}
        for file in self._folder.files:
            # A page that cannot be read is reported when its own turn comes.
            with suppress(OSError, ValueError):
                for name, digest in _HASH.findall(self._folder.read(file) if file.is_page else b""):
                    plain = html.unescape(digest.decode()).translate(str.maketrans("-_", "+/"))
                    found.setdefault(name.decode(), {}).setdefault(plain.rstrip("="), file)
        return found

    def page_that_pins(self, file: Entry) -> Entry | None:
        if file.suffix != ".css":
            return None
        for name, pages in self._pages_by_hash.items():
            digest = b64encode(hashlib.new(name, self._folder.read(file)).digest())
            if page := pages.get(digest.decode().rstrip("=")):
                return page
        return None
