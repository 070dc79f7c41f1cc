"""The languages that lien speaks, and the choice between them."""

from __future__ import annotations

import functools
import gettext
import locale
import os
from pathlib import Path

LANGUAGES = ("en", "fr")
_CATALOGUES = Path(__file__).parent.parent / "locale"
_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


def chosen_language(lang: str | None) -> str:
    """`lang` if it is given, or else the first of the user's languages that lien speaks."""
    if lang is not None:
        if lang not in LANGUAGES:
            raise ValueError(f"unknown language {lang!r}: choose from {', '.join(LANGUAGES)}")
        return lang
    # Left to itself, gettext would answer `en:fr` in French, as English has no catalogue.
    setting = next(filter(None, map(os.environ.get, _VARIABLES)), None)
    names = (setting or locale.getlocale()[0] or "").lower().split(":")
    return next((name[:2] for name in names if name.startswith(LANGUAGES)), "en")


@functools.cache
def translations(lang: str) -> gettext.NullTranslations:
    if lang == "en":
        return gettext.NullTranslations()
    return gettext.translation("lien", _CATALOGUES, [lang])
