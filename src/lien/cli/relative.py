"""`lien relative`: the inverse of `lien join`."""

from __future__ import annotations

import click

from lien import URL
from lien.cli._filter import run_filter
from lien.cli._input import Input, URLType, reads_lines


@click.command(
    "relative",
    epilog="""\b
Examples:
  lien relative https://example.com/guide/start.html https://example.com/api/url.html
  lien relative --root https://example.com/guide/ -f urls.txt
""",
)
@click.argument("page", type=URLType())
@reads_lines("URL")
@click.option("--root", is_flag=True, help="Start each path at the root, as in /a/b.")
def command(page: URL, source: Input, root: bool) -> None:
    """Print the link that leads from PAGE to each URL."""
    run_filter(source, [source.parse, lambda url: url.relative_to(page, root=root)])
