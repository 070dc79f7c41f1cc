"""Commands that print one changed line for each line that they read."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from typing import Any

from lien import InvalidURL, percent
from lien._core.lines import escape_controls, is_blank
from lien.cli._input import Input

Step = Callable[[Any], Any]


def run_filter(source: Input, steps: list[Step], spare: Callable[[str], str] = str) -> None:
    """Put each line through the steps. One that fails is reported, and goes through `spare`."""
    for lines in source.line_lists():
        # Chained iterators keep the loop in C, and they resume after the line that raised.
        results: Iterator[Any] = iter(lines)
        for step in steps:
            results = map(step, results)
        output: list[str] = []
        while len(output) < len(lines):
            try:
                output.extend(results)
            except InvalidURL as error:
                line = lines[len(output)]
                if not is_blank(line):
                    source.report(len(output), error)
                # An argument may hold a line break.
                output.append(spare(line).replace("\n", "%0A"))
        if sys.stdout.isatty():
            output = list(map(without_controls, output))
        output.append("")
        sys.stdout.buffer.write("\n".join(output).encode(errors="surrogateescape"))


def without_controls(text: str) -> str:
    """Percent-encode what could break a line or drive a terminal."""
    if text.isprintable():
        return text
    return "".join(
        char
        if char == "\\" or escape_controls(char) == char
        else percent.encode(char.encode(errors="surrogateescape"))
        for char in text
    )
