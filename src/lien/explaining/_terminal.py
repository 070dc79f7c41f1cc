"""Explanations and findings as text for a terminal or a pipe.

Whatever comes from an address goes to rich as `Text`, which it never reads as markup.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from lien.errors import N_
from lien.explaining._diagram import COLOURS, diagram
from lien.explaining._rows import (
    ESCAPE_HEADINGS,
    INDEX_LEGEND,
    MAX_VALUE_LENGTH,
    PART_LABELS,
    SEVERITY_LABELS,
    SUMMARY_HEADINGS,
    Row,
    Wording,
    around_caret,
    drawn_parts,
    request_lines,
)
from lien.explaining._visible import shortened
from lien.explaining.explanation import Explanation
from lien.explaining.findings import Finding

_GAP = 2
_INDENT = 2
_MIN_WIDTH = 20
_MIN_COLUMN_WIDTH = 12
_MAX_LABEL_WIDTH = 20
_MAX_ALIGNED_VALUE = 32
_UNLIMITED = 1 << 16
_SEVERITY_STYLES = {"error": "bold red", "warning": "bold yellow", "note": "bold cyan"}
_SUMMARY_STYLES = [*map(COLOURS.__getitem__, ["scheme", "host", "port", "folder", "resource"]), ""]


class Terminal:
    """Draws for the standard output, but returns the text. With `plain`, it has no colours."""

    def __init__(self, lang: str, *, plain: bool = False, width: int | None = None) -> None:
        plain = plain or bool(os.environ.get("NO_COLOR"))
        self._console = Console(color_system=None if plain else "auto", force_jupyter=False)
        # A program that reads a pipe wants whole lines.
        if width is None and not sys.stdout.isatty() and not os.environ.get("COLUMNS"):
            width = _UNLIMITED
        self._width = max(width or self._console.width, _MIN_WIDTH)
        self._wording = Wording(lang)
        self._ = self._wording.translate

    def explanation(self, found: Explanation) -> str:
        blocks: list[Iterable[Text]] = []
        if found.url != found.address:
            heading = Text.assemble((shortened(found.address, MAX_VALUE_LENGTH), "bold"))
            if found.parts:
                heading.append(" " + self._(N_("is read as")), "dim")
            blocks.append(self._wrapped(heading))
        if found.parts:
            blocks.append(diagram(drawn_parts(found), self._part_label, self._width))
        blocks.append(self._rows(list(self._wording.rows(found))))
        if found.escapes:
            rows = list(self._wording.escape_rows(found))
            blocks.append(self._table(ESCAPE_HEADINGS, rows, ["", "bold", "", ""]))
        if found.request:
            blocks.append(self._request(found))
        if found.findings:
            blocks.append(self._findings(found.findings, ""))
        return "\n".join(map(self._render, blocks))

    def summary(self, explanations: Iterable[Explanation]) -> str:
        rows = []
        needs_legend = False
        for found in explanations:
            rows.append(self._wording.summary(found))
            needs_legend |= found.default_resource is not None
        text = self._render(self._table(SUMMARY_HEADINGS, rows, _SUMMARY_STYLES))
        if needs_legend:
            text += "\n" + self._render(self._wrapped(Text(self._(INDEX_LEGEND), "dim")))
        return text

    def findings(self, findings: Sequence[Finding], place: str) -> str:
        return self._render(self._findings(findings, place))

    def rule(self) -> str:
        return "\n" + self._render([Text("─" * min(self._width, 72), "dim")]) + "\n"

    def _render(self, lines: Iterable[Text]) -> str:
        lines = list(lines)
        if self._console.color_system is None:
            return "".join(line.plain.rstrip(" ") + "\n" for line in lines)
        with self._console.capture() as capture:
            for line in lines:
                line.rstrip()
                self._console.print(line, soft_wrap=True)
        return capture.get()

    def _part_label(self, role: str) -> str:
        return self._(PART_LABELS[role])

    def _fitted(self, text: Text, width: int) -> list[Text]:
        if text.cell_len <= width:
            return [text]
        return list(text.wrap(self._console, width, overflow="fold"))

    def _wrapped(self, text: Text, indent: int = 0) -> list[Text]:
        return [Text(" " * indent) + line for line in self._fitted(text, self._width - indent)]

    def _side_by_side(self, cells: Sequence[Text], widths: Sequence[int]) -> Iterator[Text]:
        columns = [self._fitted(cell, width) for cell, width in zip(cells, widths, strict=True)]
        for depth in range(max(map(len, columns))):
            line = Text()
            start = 0
            for column, width in zip(columns, widths, strict=True):
                if depth < len(column):
                    line.append(" " * (start - line.cell_len))
                    line.append(column[depth])
                start += width + _GAP
            yield line

    def _rows(self, rows: list[Row]) -> Iterator[Text]:
        """Notes stand beside their values where there is room, and under them elsewhere."""
        labels = [" " * _INDENT * row.is_detail + row.label for row in rows]
        label_width = min(max(map(cell_len, labels)), _MAX_LABEL_WIDTH, self._width // 2 - _GAP)
        room = self._width - label_width - _GAP
        sizes = [cell_len(row.value) for row in rows if row.note]
        value_width = max((size for size in sizes if size <= _MAX_ALIGNED_VALUE), default=0)
        note_width = room - value_width - _GAP
        for label, row in zip(labels, rows, strict=True):
            head = Text(label, "" if row.is_detail else "bold")
            value = Text(row.value, COLOURS.get(row.role or "", ""))
            note = Text(row.note, "dim")
            if row.note and value.cell_len <= value_width and note_width >= 2 * _MIN_COLUMN_WIDTH:
                widths = [label_width, max(value_width, 1), note_width]
                yield from self._side_by_side([head, value, note], widths)
                continue
            yield from self._side_by_side([head, value], [label_width, room])
            if row.note:
                yield from self._wrapped(note, label_width + _GAP)

    def _table(
        self, headings: Sequence[str], rows: Sequence[Sequence[str]], styles: Sequence[str]
    ) -> Iterator[Text]:
        headings = [self._(heading) for heading in headings]
        widths = [max(map(cell_len, column)) for column in zip(headings, *rows, strict=True)]
        excess = sum(widths) + _GAP * (len(widths) - 1) - self._width
        while excess > 0 and max(widths) > _MIN_COLUMN_WIDTH:
            widths[widths.index(max(widths))] -= 1
            excess -= 1
        if excess > 0:
            yield from self._records(headings, rows)
            return
        yield from self._side_by_side([Text(heading, "bold") for heading in headings], widths)
        for row in rows:
            yield from self._side_by_side(list(map(Text, row, styles)), widths)

    def _records(self, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> Iterator[Text]:
        """A table that is too wide for the terminal, with a line for each cell."""
        for rank, row in enumerate(rows):
            if rank:
                yield Text()
            yield from self._rows([Row(None, *pair) for pair in zip(headings, row, strict=True)])

    def _request(self, found: Explanation) -> Iterator[Text]:
        yield from self._wrapped(Text(self._(N_("A browser's request starts with")), "bold"))
        for line in request_lines(found):
            yield from self._wrapped(Text(line), _INDENT)

    def _findings(self, findings: Sequence[Finding], place: str) -> Iterator[Text]:
        for finding in findings:
            label = f"{self._(SEVERITY_LABELS[finding.severity])}[{finding.code}]"
            style = _SEVERITY_STYLES[finding.severity]
            yield from self._wrapped(Text.assemble(place, (label, style), " ", finding.message))
            yield from self._caret(finding, style)
            if finding.hint:
                yield from self._wrapped(Text(finding.hint), _INDENT)
        if corrected := self._wording.correction(findings):
            # It stays on one line, to be copied.
            yield Text.assemble((self._(N_("Corrected:")), "bold"), " ", (corrected, "green"))

    def _caret(self, finding: Finding, style: str) -> Iterator[Text]:
        before, marked, after = around_caret(finding)
        room = self._width - _INDENT
        if cell_len(before + marked) >= room:
            marked = _clipped(marked, room // 2)
            before = _clipped(before[::-1], room - cell_len(marked) - min(room // 4, 12))[::-1]
        after = _clipped(after, room - cell_len(before + marked))
        yield Text.assemble(" " * _INDENT, before, (marked, style), after)
        if finding.position is not None:
            carets = "^" * max(cell_len(marked), 1)
            yield Text.assemble(" " * (_INDENT + cell_len(before)), (carets, style))


def _clipped(text: str, width: int) -> str:
    clipped = Text(text)
    clipped.truncate(width, overflow="ellipsis")
    return clipped.plain
