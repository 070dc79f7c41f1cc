"""The address with a label under each part, in lines that fit a terminal."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from rich.cells import cell_len, chop_cells
from rich.text import Text

from lien.explaining.explanation import Part

COLOURS = {
    "scheme": "magenta",
    "user": "yellow",
    "password": "red",
    "host": "green",
    "prefix": "cyan",
    "domain": "bold green",
    "extension": "yellow",
    "port": "bright_red",
    "folder": "bright_blue",
    "namespace": "bright_blue",
    "resource": "bold cyan",
    "query": "yellow",
    "fragment": "bright_magenta",
}


class _Placed(NamedTuple):
    column: int
    text: str
    label: str
    style: str


def diagram(parts: Iterable[Part], label_of: Callable[[str], str], width: int) -> Iterator[Text]:
    for line in _lines(parts, label_of, width):
        yield Text.assemble(*((piece.text, piece.style) for piece in line))
        labelled = [piece for piece in line if piece.label]
        if not labelled:
            continue
        yield _row((piece, "┬".ljust(cell_len(piece.text), "─")) for piece in labelled)
        depths = _depths(labelled)
        for depth in range(max(depths) + 1):
            yield _row(
                (piece, piece.label if own_depth == depth else "│")
                for piece, own_depth in zip(labelled, depths, strict=True)
                if own_depth >= depth
            )


def _lines(
    parts: Iterable[Part], label_of: Callable[[str], str], width: int
) -> Iterator[list[_Placed]]:
    """Break between parts. A part wider than a line is cut, and labelled on its last line."""
    line: list[_Placed] = []
    column = 0
    for part in parts:
        label = label_of(part.role) if part.role else ""
        style = COLOURS.get(part.role or "", "")
        pieces = chop_cells(part.text, width)
        for rank, text in enumerate(pieces, 1):
            if line and column + max(cell_len(text), cell_len(label)) > width:
                yield line
                line, column = [], 0
            line.append(_Placed(column, text, label if rank == len(pieces) else "", style))
            column += max(cell_len(text), 1)
    yield line


def _depths(labelled: list[_Placed]) -> list[int]:
    """The row of each label: the first one below all the labels that it would run into."""
    depths = [0] * len(labelled)
    for rank, piece in reversed(list(enumerate(labelled))):
        end = piece.column + cell_len(piece.label)
        crossed = [depths[i] for i in range(rank + 1, len(labelled)) if labelled[i].column <= end]
        depths[rank] = max(crossed, default=-1) + 1
    return depths


def _row(cells: Iterable[tuple[_Placed, str]]) -> Text:
    row = Text()
    for piece, text in cells:
        row.append(" " * (piece.column - row.cell_len))
        row.append(text, piece.style)
    return row
