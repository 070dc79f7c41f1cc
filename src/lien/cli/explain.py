"""`lien explain`: what URLs are made of."""

from __future__ import annotations

import sys
from collections.abc import Iterator

import click

from lien._secrets import EXCERPT_LENGTH
from lien.cli._explaining import (
    addresses,
    json_line,
    language_option,
    place,
    reading_options,
    secrets_option,
)
from lien.cli._input import Input, reads_lines
from lien.explaining import Explanation, explain
from lien.explaining._visible import shortened


@click.command(
    "explain",
    epilog="""\b
Examples:
  lien explain 'https://fr.wikipedia.org/wiki/Linux#Histoire'
  lien explain --lang fr urn:ISBN:2-841-77132-6 ../page2
  lien explain --format table -f urls.txt
  lien explain --worksheet -f urls.txt > worksheet.html
""",
)
@reads_lines("URL")
@click.option(
    "--format",
    "output",
    type=click.Choice(["text", "table", "json", "html"], case_sensitive=False),
    help="Diagrams (the default), a row for each URL, JSON Lines, or one page that prints well.",
)
@click.option(
    "--worksheet", is_flag=True, help="Write a page with a blank table, then a page of answers."
)
@click.option("--dns", is_flag=True, help="Look up the IP addresses of each host.")
@language_option
@secrets_option
def command(
    source: Input, output: str | None, worksheet: bool, dns: bool, lang: str, show_secrets: bool
) -> None:
    """Show the parts of URLs, and what each is for.

    A line that is no address, or a failed look-up, gives a message, and the exit code is then 1.
    Nothing is contacted, except the system's resolver with --dns.
    """
    if worksheet and output not in (None, "html"):
        raise click.UsageError(f"--worksheet writes HTML, and cannot go with --format {output}")
    explanations = _explanations(source, dns, lang, show_secrets)
    if output == "json":
        for found in explanations:
            print(json_line(found.to_dict()))
    elif output == "html" or worksheet:
        from lien.explaining._page import page_html

        print(page_html(list(explanations), lang, worksheet=worksheet), end="")
    else:
        from lien.explaining._terminal import Terminal

        terminal = Terminal(lang)
        if output == "table":
            print(terminal.summary(explanations), end="")
            return
        for rank, found in enumerate(explanations):
            print(terminal.rule() if rank else "", terminal.explanation(found), sep="", end="")


def _explanations(source: Input, dns: bool, lang: str, show_secrets: bool) -> Iterator[Explanation]:
    options = reading_options(source)
    for index, line in addresses(source):
        found = explain(line, dns=dns, lang=lang, show_secrets=show_secrets, **options)
        if found.kind == "invalid" or found.addresses == ():
            source.has_failed = True
            errors = [each for each in found.findings if each.severity == "error"]
            cause = next((each for each in errors if each.hint), found.findings[0])
            quoted = f"({cause.code}, {shortened(cause.address, EXCERPT_LENGTH)})"
            message = f"{cause.message.removesuffix('.')} {quoted}. {cause.hint or ''}"
            print(f"lien: {place(source, index, lang)}{message.rstrip()}", file=sys.stderr)
        yield found
