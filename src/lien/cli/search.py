"""`lien search`: write the URL of a web search, or read one back."""

from __future__ import annotations

import dataclasses
import json
from typing import Any

import click

from lien import URL, InvalidURL
from lien._core.lines import escape_controls
from lien.schemes.search import MAX_RESULTS, PERIODS, WebSearch


@click.command(
    "search",
    epilog="""\b
Examples:
  lien search recette saumon --language fr --filetype pdf --within month
  lien search --site docs.python.org -- asyncio -tutorial
  lien search --read 'https://www.google.fr/search?q=C%2B%2B&num=20'
""",
)
@click.argument("words", nargs=-1)
@click.option("--language", "--lang", metavar="CODE", help="The language of the interface.")
@click.option("--results-language", metavar="CODE", help="Only pages in this language.")
@click.option("-n", "--count", type=click.IntRange(1, MAX_RESULTS), help="The number of results.")
@click.option("--filetype", metavar="EXTENSION", help="Only files of this type, such as pdf.")
@click.option("--site", metavar="DOMAIN", help="Only pages of this site.")
@click.option(
    "--within",
    type=click.Choice(list(PERIODS), case_sensitive=False),
    help="Only pages of the past day, week, month or year.",
)
@click.option("--host", metavar="HOST", help="Another of Google's hosts, such as www.google.fr.")
@click.option("--read", metavar="URL", help="Print what the URL of a search asks for.")
@click.option("--json", "as_json", is_flag=True, help="Print the fields and the URL as JSON.")
def command(words: tuple[str, ...], read: str | None, as_json: bool, **options: Any) -> None:
    """Write the URL of a Google search for WORDS, or read one back.

    It only makes URLs: nothing is contacted.
    """
    given = {name: value for name, value in options.items() if value is not None}
    if read is None:
        try:
            search = WebSearch(" ".join(words), **given)
        except InvalidURL as error:
            raise click.UsageError(error.reason) from None
    elif words or given:
        raise click.UsageError("--read takes one URL, without words or search options.")
    else:
        search = WebSearch.parse(URL.guess(read))

    fields = dataclasses.asdict(search)
    if as_json:
        print(json.dumps({**fields, "url": str(search)}))
    elif read is None:
        print(search)
    else:
        for name, value in fields.items():
            if value is not None:
                print(name, escape_controls(str(value)), sep="\t")
