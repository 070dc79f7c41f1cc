"""What `lien explain` and `lien check` share: two options, their lines, and JSON."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

import click

from lien.cli._input import Input
from lien.errors import N_
from lien.explaining._language import LANGUAGES, chosen_language, translations

_PLACES = {"line": N_("line {number}"), "argument": N_("argument {number}")}

language_option = click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    callback=lambda context, option, lang: chosen_language(lang),
    help="The language of the output. Default: that of the locale.",
)
secrets_option = click.option(
    "--show-secrets", is_flag=True, help="Do not mask passwords, keys and tokens."
)


def addresses(source: Input) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its index for `place`."""
    for lines in source.line_lists():
        # Spaces around a line belong to the layout of its file, and are no fault of the address.
        texts = (line.strip(" \t") for line in lines)
        yield from ((index, text) for index, text in enumerate(texts) if text.strip())


def reading_options(source: Input) -> dict[str, Any]:
    return {"base": source.base, "strict": not source.guessing}


def place(source: Input, index: int, lang: str) -> str:
    """`source.place`, translated and ready to start a message."""
    translate = translations(lang).gettext
    *file_name, unit, number = source.place(index).rsplit(" ", 2)
    where = " ".join([*file_name, translate(_PLACES[unit]).format(number=number)])
    return translate(N_("{place}: ")).format(place=where)


def json_line(value: object) -> str:
    """JSON that people can read, in which nothing invisible reaches a terminal."""
    line = json.dumps(value, ensure_ascii=False)
    if line.isprintable():
        return line
    return re.sub(r"[^ -~]", lambda char: _escaped_if_invisible(char[0]), line)


def _escaped_if_invisible(char: str) -> str:
    return char if char.isprintable() else json.dumps(char)[1:-1]
