"""What a rule reports, before it is translated and masked."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from lien.errors import InvalidURL
from lien.explaining._reading import Span

Severity = Literal["error", "warning", "note"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")


@dataclass(slots=True)
class Problem:
    """`message` and `hint` are catalogue entries, with `values` for their fields.

    `is_fixable` says that `corrected_text` cures the problem. `is_doubtful` says that nobody can
    tell which address was meant, so that no correction at all is safe.
    """

    code: str
    severity: Severity
    message: str
    span: Span | None = None
    hint: str | None = None
    values: dict[str, object] = field(default_factory=dict)
    is_fixable: bool = False
    is_doubtful: bool = False


@dataclass(frozen=True, slots=True)
class Words:
    """A value that is itself a catalogue entry."""

    message: str


def problem_from(error: InvalidURL, severity: Severity = "error") -> Problem:
    span = None if error.position is None else (error.position, error.position + 1)
    return Problem(error.code, severity, error.reason, span, error.hint)
