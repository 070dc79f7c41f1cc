"""Other opinions on an input: ada-url, upa-url, whatwg-url, and lien's own uncompiled sources."""

import json
import os
import subprocess
import sys
from pathlib import Path

import ada_url
import unicodedata2
import upa_url

from lien import URL, InvalidURL, percent

HERE = Path(__file__).parent
UNSANITIZED = {k: v for k, v in os.environ.items() if k not in ("LD_PRELOAD", "PYTHONMALLOC")}


class Partner:
    """A process that answers each line of JSON with one."""

    def __init__(self, *command):
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=UNSANITIZED
        )

    def ask(self, question):
        print(json.dumps(question), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())


class Oracles:
    def __init__(self):
        self.referee = Partner("node", HERE / "referee.js")
        self.sources = Partner(sys.executable, HERE / "uncompiled.py")
        self.disputes = 0

    def confirm_parse(self, text, base, own):
        """Where ada-url or upa-url differs from lien, whatwg-url decides."""
        if not is_unicode(text + base):
            return
        theirs = upa_url.URL.parse(text, base) if base else upa_url.URL.parse(text)
        if (theirs and theirs.href) == own == through_ada(text, base):
            return
        if own is None and is_past_a_limit(text, base):
            return
        self.disputes += 1
        verdict, unassigned = self.referee.ask(
            [text, base, percent.decode(text + base, errors="ignore")]
        )
        # The referee's Unicode is older, so it misreads characters that have since been assigned.
        is_outdated = any(unicodedata2.category(c) != "Cn" for c in unassigned)
        assert verdict == own or is_outdated, f"whatwg-url gives {verdict!r}, lien {own!r}"

    def confirm_sources(self, data, own):
        theirs = self.sources.ask(data.hex())
        assert theirs == repr(own), f"uncompiled: {theirs}\ncompiled: {own!r}"


def is_past_a_limit(text, base):
    try:
        URL(text, base or None)
    except InvalidURL as error:
        return error.code == "host-too-long" and len(text + base) > 4096 // 18
    return False


def is_unicode(text):
    return text.isascii() or text.encode(errors="ignore").decode() == text


def through_ada(text, base):
    try:
        return ada_url.URL(text, base or None).href
    except ValueError:
        return None
