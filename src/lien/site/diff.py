"""A unified diff made from the edits themselves: difflib would take quadratic time to find them."""

from __future__ import annotations

from collections.abc import Iterator

from lien.links._page import Edit, spliced


def diff_lines(name: str, text: str, edits: list[Edit]) -> Iterator[str]:
    """The lines of the diff, without context and without their line feeds."""
    # `patch` ends a name at its first space, unless a tab follows it.
    name += "\t" if " " in name else ""
    yield f"--- a/{name}"
    yield f"+++ b/{name}"
    line, counted, shift = 1, 0, 0
    for start, end, inside in _changed_lines(text, edits):
        line += text.count("\n", counted, start)
        counted = start
        old = text[start:end]
        new = spliced(old, [(edit.start - start, edit.end - start, edit.text) for edit in inside])
        old_lines, new_lines = (part.removesuffix("\n").split("\n") for part in (old, new))
        yield f"@@ -{line},{len(old_lines)} +{line + shift},{len(new_lines)} @@"
        shift += len(new_lines) - len(old_lines)
        for sign, lines in (("-", old_lines), ("+", new_lines)):
            yield from (sign + content for content in lines)
            if not old.endswith("\n"):
                yield "\\ No newline at end of file"


def _changed_lines(text: str, edits: list[Edit]) -> Iterator[tuple[int, int, list[Edit]]]:
    """Each run of whole lines that edits touch, with those edits."""
    start = end = 0
    inside: list[Edit] = []
    for edit in edits:
        if edit.start >= end:
            if inside:
                yield start, end, inside
            start, inside = text.rfind("\n", 0, edit.start) + 1, []
        if edit.end >= end:
            end = text.find("\n", edit.end) + 1 or len(text)
        inside.append(edit)
    if inside:
        yield start, end, inside
