"""`lien check`: what is wrong with URLs."""

from __future__ import annotations

from collections import Counter
from dataclasses import asdict

import click

from lien.cli._explaining import (
    addresses,
    json_line,
    language_option,
    place,
    reading_options,
    secrets_option,
)
from lien.cli._input import Input, reads_lines
from lien.explaining import check
from lien.explaining._problem import SEVERITIES, Severity


@click.command(
    "check",
    epilog="""\b
Examples:
  lien check 'https://example.com/?a=1&amp;b=2'
  lien check -f urls.txt --fail-on warning
  lien check -f urls.txt --format counts
  lien check --base https://example.com/docs/ --format json < links.txt
""",
)
@reads_lines("URL")
@click.option(
    "--format",
    "output",
    type=click.Choice(["text", "json", "counts"], case_sensitive=False),
    default="text",
    help="Findings with carets (the default), JSON Lines, or the number of URLs for each code.",
)
@click.option(
    "--fail-on",
    type=click.Choice(SEVERITIES, case_sensitive=False),
    default="error",
    help="The least severity that makes the exit code 1. Default: error.",
)
@language_option
@secrets_option
def command(source: Input, output: str, fail_on: Severity, lang: str, show_secrets: bool) -> None:
    """Say what is wrong with URLs, and correct them where that is safe.

    An ordinary URL prints nothing. The exit code is 1 if there is an error. Nothing is contacted.
    """
    failing = SEVERITIES[: SEVERITIES.index(fail_on) + 1]
    options = reading_options(source)
    is_alone = len(source.arguments) == 1 and not source.files
    counts: Counter[tuple[str, str]] = Counter()
    terminal = None
    for index, line in addresses(source):
        findings = check(line, lang=lang, show_secrets=show_secrets, **options)
        if not findings:
            continue
        source.has_failed |= findings[0].severity in failing
        if output == "counts":
            counts.update((finding.severity, finding.code) for finding in findings)
        elif output == "json":
            for finding in findings:
                print(json_line({"place": source.place(index), **asdict(finding)}))
        else:
            if terminal is None:
                from lien.explaining._terminal import Terminal

                terminal = Terminal(lang)
            print(terminal.findings(findings, "" if is_alone else place(source, index, lang)))
    for (severity, code), count in counts.most_common():
        print(count, severity, code, sep="\t")
