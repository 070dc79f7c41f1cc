"""The inverse of resolution: the reference that leads from one address to another."""

from __future__ import annotations

from collections.abc import Iterator
from os.path import commonprefix

from lien.errors import InvalidURL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from lien.url import Reference


def reference_between(base: Reference, target: Reference, root: bool) -> str:
    # Trying each one leaves drive letters and other quirks to the one resolver that knows them.
    for candidate in _candidates(base, target, root):
        try:
            if base.join(candidate) == target:
                return candidate
        except InvalidURL:
            continue
    reason = "No reference resolves from this base to this target."
    raise InvalidURL("no-reference", reason, None, "Make both absolute, and normalize them.")


def _candidates(base: Reference, target: Reference, root: bool) -> Iterator[str]:
    """References that may lead to the target, the most natural first."""
    fragment = "" if target.fragment is None else "#" + target.fragment
    query = "" if target.query is None else "?" + target.query
    path = target.path
    if target.authority == base.authority:
        if not root:
            if path == base.path:
                if fragment and target.query == base.query:
                    yield fragment
                if query:
                    yield query + fragment
            yield _relative_path(base.folder or "/", path) + query + fragment
        yield ("/." + path if path.startswith("//") else path) + query + fragment
    yield str(target)


def _relative_path(folder: str, path: str) -> str:
    shared = commonprefix([folder, path]).rfind("/") + 1  # noqa: RUF071 (cut back to a slash)
    climb = "../" * folder.count("/", shared)
    rest = path[shared:]
    first = rest.partition("/")[0]
    # Bare, such a start would read as the same page, a rooted path, a scheme or a drive.
    if not climb and (not first or ":" in first or first[1:] == "|"):
        climb = "./"
    return climb + rest
