"""`lien extract`: the addresses in prose and logs."""

from __future__ import annotations

import json
import sys

import click

from lien import InvalidURL
from lien.cli._input import Input, reads_lines
from lien.links._prose import addresses, url_of


@click.command(
    "extract",
    epilog="""\b
Examples:
  lien extract 'Read it (at https://example.com/wiki/Ash_(tree)).'
  lien extract --unique -f notes.txt
  tail -f access.log | lien extract | lien get host
""",
)
@reads_lines("TEXT", urls=False)
@click.option("-u", "--unique", is_flag=True, help="Print each URL only once.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON Lines, with text and place.")
def command(source: Input, unique: bool, as_json: bool) -> None:
    """Print the URLs found in text, one a line.

    For the links of HTML pages, see `lien site links`.
    """
    seen = set()
    for lines in source.line_lists():
        output = []
        for index, line in enumerate(lines):
            for start, end in addresses(line):
                try:
                    url = str(url_of(line[start:end]))
                except InvalidURL as error:
                    # Prose is full of patterns such as `http://host:port`, which are no addresses.
                    if error.code == "invalid-unicode":
                        source.report(index, error)
                    continue
                if url in seen:
                    continue
                if unique:
                    seen.add(url)
                if as_json:
                    place = {"place": source.place(index), "column": start + 1}
                    url = json.dumps({"url": url, "text": line[start:end], **place})
                output.append(url)
        sys.stdout.write("\n".join([*output, ""]))
