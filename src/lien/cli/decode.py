"""`lien decode`: URL text to plain text."""

from __future__ import annotations

import click

from lien import hosts, percent
from lien.cli._codec import converts_lines
from lien.cli._filter import Step, run_filter, without_controls
from lien.cli._input import Input


@click.command(
    "decode",
    epilog="""\b
Examples:
  lien decode %C3%89diteur
  lien decode --part form 'red+fox'
  lien decode --encoding latin-1 men%FC
  lien decode --host xn--bcher-kva.example
""",
)
@converts_lines(percent.decode, hosts.to_unicode)
def command(source: Input, convert: Step) -> None:
    """Decode percent escapes. Line breaks and other control codes stay encoded."""
    run_filter(source, [convert, without_controls])
