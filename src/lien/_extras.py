"""Say which extra to install when an optional dependency is missing."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager


class MissingExtra(ModuleNotFoundError):
    pass


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Wrap the imports that an extra provides."""
    try:
        yield
    except MissingExtra:
        raise
    except ModuleNotFoundError as error:
        message = (
            f"This needs {error.name}, which lien's extra '{extra}' installs. "
            f"In lien's source folder, run: pip install '.[{extra}]'"
        )
        raise MissingExtra(message, name=error.name) from None
