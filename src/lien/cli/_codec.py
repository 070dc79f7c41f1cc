"""The options that `lien encode` and `lien decode` share."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

import click

from lien import percent
from lien.cli._filter import Step
from lien.cli._input import EncodingType, Input, reads_lines


def converts_lines(for_text: Callable[..., str], for_hosts: Step) -> Callable[[Any], Any]:
    """Give a command its `source`, and as `convert` the function that its options choose."""

    def decorate(function: Callable[[Input, Step], None]) -> Any:
        @reads_lines("TEXT", urls=False)
        @click.option(
            "--part", type=click.Choice(percent.PARTS), help="Where it stands. Default: component."
        )
        @click.option("--encoding", type=EncodingType(), help="Of the escapes. Default: UTF-8.")
        @click.option("--host", is_flag=True, help="Convert host names, with Punycode.")
        @wraps(function)
        def run(source: Input, part: str | None, encoding: str | None, host: bool) -> None:
            if not host:
                function(source, partial(for_text, part=part or "component", encoding=encoding))
            elif part or encoding:
                raise click.UsageError("--host goes with neither --part nor --encoding")
            else:
                function(source, lambda line: for_hosts(line.strip()))

        return run

    return decorate
