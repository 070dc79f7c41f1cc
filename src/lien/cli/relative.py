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
    """Print the link that leads from PAGE to each URL. A path such as /a is on PAGE's site."""
    parse = source.parse

    def parse_on_site(line: str) -> URL:
        return page.join(line) if line.lstrip().startswith("/") else parse(line)

    read = parse_on_site if source.guessing and page.scheme != "file" else parse
    run_filter(source, [read, lambda url: url.relative_to(page, root=root)])
