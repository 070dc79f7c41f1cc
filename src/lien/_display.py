"""Text for people: https://url.spec.whatwg.org/#url-rendering-i18n"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

import unicodedata2

from lien import percent
from lien._core.codes import MAX_IDNA_LENGTH

if TYPE_CHECKING:
    from lien.url import Reference

# A pattern that starts with a literal is searched for far sooner.
_NON_ASCII_ESCAPES = re.compile(r"%[89A-Fa-f][0-9A-Fa-f](?:%[89A-Fa-f][0-9A-Fa-f])*+")
_DELIMITERS = frozenset("/\\?#@:&=%.")
# Invisible, though Unicode files them as letters, marks or symbols.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\ufffc\ufffd"
    "\U0001d159\U000e0100-\U000e01ef]"
)
# These pass for a slash, a dot, a colon, a question mark or the padlock of a secure page.
_IMPOSTORS = frozenset("⁄∕╱⧸⟋∖⧵⧹\u0337\u0338։׃܁܂܃܄∶꞉ː۔․。ʔ🔏🔐🔒🔓")
# UTS #39, section 5.2: the scripts that a "highly restrictive" label may mix.
_WRITING_SYSTEMS = (
    {"LATIN", "CJK", "HIRAGANA", "KATAKANA"},
    {"LATIN", "CJK", "BOPOMOFO"},
    {"LATIN", "CJK", "HANGUL"},
)
_SCRIPT_ALIASES = {"IDEOGRAPHIC": "CJK", "KATAKANA-HIRAGANA": "CJK"}
_CYRILLIC_LIKE_LATIN = frozenset("асԁеһіјӏорԛѕԝхуүьѵѡ")
_CYRILLIC_DOMAINS = frozenset(["bg", "by", "kg", "kz", "mk", "mn", "rs", "ru", "su", "ua", "uz"])


def display(url: Reference) -> str:
    text = str(url)
    host = url.host
    if not host or ("xn--" not in host and "%" not in (url.authority or "")):
        return _readable(text)
    start = text.index("//") + 2 + (0 if url.userinfo is None else len(url.userinfo) + 1)
    # The user information stays encoded: it is where a false host is usually planted.
    return text[:start] + _readable_host(url, host) + _readable(text[start + len(host) :])


def _readable_host(url: Reference, host: str) -> str:
    # Only under a special scheme does the Unicode spelling parse back to the same host.
    if "xn--" not in host or (url.origin is None and not str(url).startswith("file:")):
        return host
    # Partly decoded, a longer host could be over the limit for international ones.
    if len(host) > MAX_IDNA_LENGTH:
        return host
    labels = host.split(".")
    unicode_labels = (url.unicode_host or host).split(".")
    if len(labels) != len(unicode_labels):
        return host
    top_level = (unicode_labels[-1] or unicode_labels[-2]).lower()
    return ".".join(
        label if is_misleading(unicode_label, top_level) else unicode_label
        for label, unicode_label in zip(labels, unicode_labels, strict=True)
    )


def _script(char: str) -> str:
    # Unicode names each letter after its script, and `unicodedata` has no Script property.
    word: str = unicodedata2.name(char, "?").partition(" ")[0]
    return _SCRIPT_ALIASES.get(word, word)


def is_misleading(label: str, top_level: str) -> bool:
    """Whether a Unicode label mixes scripts, imitates a Latin word or hides a character."""
    if label.isascii():
        return False
    letters = {char for char in label if unicodedata2.category(char).startswith("L")}
    scripts = set(map(_script, letters))
    if len(scripts) > 1 and not any(scripts <= system for system in _WRITING_SYSTEMS):
        return True
    if scripts == {"CYRILLIC"} and letters <= _CYRILLIC_LIKE_LATIN:
        return top_level.isascii() and top_level not in _CYRILLIC_DOMAINS
    return not all(char.isascii() or _is_harmless(char) for char in label)


def _is_harmless(char: str) -> bool:
    if unicodedata2.category(char)[0] in "CZ" or char in _IMPOSTORS or _INVISIBLE.match(char):
        return False
    # A full-width slash, for one, turns into the real thing in software that normalises.
    return _DELIMITERS.isdisjoint(unicodedata2.normalize("NFKC", char))


def _readable(text: str) -> str:
    return _NON_ASCII_ESCAPES.sub(_readable_run, text)


def _readable_run(run: re.Match[str]) -> str:
    text = percent.decode(run[0], errors="surrogateescape")
    if all(map(_is_harmless, text)):
        return text
    pieces = []
    start = 0
    for char in text:
        end = start + 3 * len(char.encode(errors="surrogateescape"))
        pieces.append(char if _is_harmless(char) else run[0][start:end])
        start = end
    return "".join(pieces)
