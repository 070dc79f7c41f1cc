"""The inverse of resolution: references that may lead from one address to another."""

from __future__ import annotations

import cython

if not cython.compiled:
    from lien._core.chars import COLON, PIPE, SLASH
    from lien._core.codes import AUTHORITY, PATH, QUERY
    from lien._core.fields import locate
    from lien._core.native import append_word, find, same_bytes, utf8_str
    from lien._core.structs import Buffer, Bytes, Record, append, close_buffer, open_buffer
    from lien._core.url_parser import has_opaque_path


def short_references(base: Record, target: Record, root: bool) -> list[str]:
    """The most natural first. Each has to be tried, since only the resolver knows every quirk."""
    references: list[str] = []
    if not _have_same(base, target, AUTHORITY):
        return references
    if not root:
        if _have_same(base, target, PATH):
            if target.query_end < target.size and _have_same(base, target, QUERY):
                references.append(utf8_str(target.text, target.query_end, target.size))
            if target.path_end < target.query_end:
                references.append(utf8_str(target.text, target.path_end, target.size))
        if not has_opaque_path(base):
            references.append(_from_folder(base, target))
    if not has_opaque_path(target):
        rooted = utf8_str(target.text, target.path_start, target.size)
        references.append("/." + rooted if rooted.startswith("//") else rooted)
    return references


def _have_same(left: Record, right: Record, field: int) -> bool:
    one = locate(left, field)
    other = locate(right, field)
    size = one.end - one.start
    if size != other.end - other.start or (one.start < 0) != (other.start < 0):
        return False
    return not size or same_bytes(left.text, one.start, right.text, other.start, size)


def _from_folder(base: Record, target: Record) -> str:
    """The target from its path on, as seen from the base's folder."""
    shared = _size_of_shared_folders(base, target)
    start = target.path_start + shared
    out = cython.declare(Buffer)
    open_buffer(out)
    try:
        for i in range(base.path_start + shared, base.path_end):
            if base.text[i] == SLASH:
                append_word(out, b"../")
        if not out.size and _needs_dot(target.text, start, target.path_end):
            append_word(out, b"./")
        append(out, target.text, start, target.size)
        return utf8_str(out.data, 0, out.size)
    finally:
        close_buffer(out)


def _size_of_shared_folders(base: Record, target: Record) -> int:
    size = target.path_end - target.path_start
    if find(base.text, SLASH, base.path_start, base.path_end) == base.path_end:
        # A base without a folder stands at the root.
        return 1 if size and target.text[target.path_start] == SLASH else 0
    shared = 0
    for i in range(min(size, base.path_end - base.path_start)):
        byte = base.text[base.path_start + i]
        if byte != target.text[target.path_start + i]:
            break
        if byte == SLASH:
            shared = i + 1
    return shared


def _needs_dot(src: Bytes, start: int, end: int) -> bool:
    """Whether a path, bare, would read as the same page, a rooted path, a scheme or a drive."""
    end = find(src, SLASH, start, end)
    is_drive = end - start == 2 and src[start + 1] == PIPE
    return start == end or is_drive or find(src, COLON, start, end) < end
