"""`lien encode`: plain text to URL text."""

from __future__ import annotations

import click

from lien import hosts, percent
from lien.cli._codec import converts_lines
from lien.cli._filter import Step, run_filter
from lien.cli._input import Input


@click.command(
    "encode",
    epilog="""\b
Examples:
  lien encode 'à B €/50%'
  lien encode --part path '/my files/q1.pdf'
  lien encode --encoding latin-1 menü
  lien encode --host bücher.example
""",
)
@converts_lines(percent.encode, hosts.to_ascii)
def command(source: Input, convert: Step) -> None:
    """Percent-encode plain text."""
    run_filter(source, [convert])
