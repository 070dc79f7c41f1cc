"""The French catalogue has every marked message, and nothing else."""

import re
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

import lien
from lien.explaining._language import chosen_language, translations

SOURCE = Path(lien.__file__).parent
METHODS = [("**.py", "python"), ("explaining/templates/*.html", "jinja2.ext:babel_extract")]


def marked_messages():
    found = extract_from_dir(
        SOURCE, METHODS, keywords={"N_": None, "_": None}, directory_filter=lambda _: True
    )
    return list(dict.fromkeys(message for _, _, message, *_ in found))


@pytest.fixture(scope="module")
def french():
    with (SOURCE / "locale/fr/LC_MESSAGES/lien.po").open("rb") as file:
        catalogue = read_po(file, abort_invalid=True)
    return {entry.id: entry.string for entry in catalogue if entry.id and not entry.fuzzy}


def test_the_catalogue_matches_the_source(french):
    marked = set(marked_messages())
    assert {"Answers", "The port is not a number."} <= marked
    assert sorted(marked - {message for message, text in french.items() if text}) == []
    assert sorted(french.keys() - marked) == []


def test_translations_keep_their_fields(french):
    def fields(text):
        return {name for _, name, _, _ in Formatter().parse(text) if name}

    assert [message for message, text in french.items() if fields(message) != fields(text)] == []


def test_french_punctuation_stays_on_its_line(french):
    assert [text for text in french.values() if re.search(r"\w [:;!?»](\s|$)|« ", text)] == []


def test_the_compiled_catalogue_is_current(french):
    translate = translations("fr").gettext
    assert [message for message, text in french.items() if translate(message) != text] == []


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANG": "fr_FR.UTF-8"}, "fr"),
        ({"LANG": "fr_CA"}, "fr"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "fr_FR", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB", "LC_MESSAGES": "fr_BE"}, "fr"),
        ({"LANG": "en_GB", "LANGUAGE": "br:fr:en"}, "fr"),
        ({"LANG": "fr_FR", "LANGUAGE": "en:fr"}, "en"),
        ({"LANG": "fr_FR", "LANGUAGE": ""}, "fr"),
    ],
)
def test_language_of_the_locale(variables, expected, monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert chosen_language(None) == expected


@pytest.mark.parametrize("function", [lien.check, lien.explain])
def test_an_unknown_language_is_refused(function):
    with pytest.raises(ValueError, match="choose from en, fr"):
        function("https://example.com/", lang="de")
