"""`lien join`: resolve references."""

from __future__ import annotations

import click

from lien import URL
from lien._core.lines import is_blank
from lien.cli._filter import run_filter
from lien.cli._input import Input, URLType, reads_lines


@click.command(
    "join",
    epilog="""\b
Examples:
  lien join https://example.com/guide/start.html ../api/ '#top'
  lien join https://example.com/ -f links.txt
""",
)
@click.argument("start", metavar="BASE", type=URLType())
@reads_lines("REFERENCE", urls=False)
def command(start: URL, source: Input) -> None:
    """Resolve references against BASE, as a browser resolves links."""
    run_filter(source, [lambda line: line if is_blank(line) else str(start.join(line))])
