"""The tables that kernels consult, each built on first use and then kept for good."""

from __future__ import annotations

import cython

if not cython.compiled:
    from lien._core.chars import PLUS
    from lien._core.codes import (
        ABSENT,
        HAS_DEFAULT_PORT,
        KNOWN_SCHEME,
        LOCAL_DOMAIN_TABLE,
        MAX_PORT,
        SCHEME_TABLE,
        SECURE_SCHEME,
        SUFFIX_TABLE,
        TABLE_COUNT,
    )
    from lien._core.lookup import look_up, pack_table
    from lien._core.native import find
    from lien._core.query import pack_patterns
    from lien._core.structs import Buffer, Bytes, close_buffer, open_buffer
    from lien._core.text import append_lower_case

# Top-level names that are not on the Public Suffix List, but are reserved or usual in private use.
_LOCAL_DOMAINS = (
    b"corp example home internal intranet invalid lan local localdomain private svc test"
)

_packed: dict[int, bytes] = {}
if not cython.compiled:
    _loaded: list[Bytes | None] = [None] * TABLE_COUNT


def shared_table(which: int) -> Bytes:
    table = _loaded[which]
    return table if table else _load(which)


def _load(which: int) -> Bytes:
    # Threads may race to get here. All use the first table stored, which is never freed.
    table = _packed.setdefault(which, _build(which))
    _loaded[which] = table
    return table


def _build(which: int) -> bytes:
    if which == SUFFIX_TABLE:
        from lien._core.suffix_list import pack_bundled_list

        return pack_bundled_list()
    if which == SCHEME_TABLE:
        return _pack_schemes()
    if which == LOCAL_DOMAIN_TABLE:
        return pack_table(dict.fromkeys(_LOCAL_DOMAINS.split(), 1))
    from lien._core.tracking import TRACKING_PARAMETERS

    return pack_patterns(TRACKING_PARAMETERS)


def _pack_schemes() -> bytes:
    from lien._core.scheme_table import SCHEMES

    values = {}
    for name, default_port, is_secure, *_ in SCHEMES:
        port = 0 if default_port is None else HAS_DEFAULT_PORT | default_port
        values[name.encode()] = KNOWN_SCHEME | port | (SECURE_SCHEME if is_secure else 0)
    return pack_table(values)


def scheme_facts(src: Bytes, start: int, end: int) -> int:
    """The scheme table's value for a scheme in any letter case, or 0 for an unknown one."""
    name = cython.declare(Buffer)
    table = shared_table(SCHEME_TABLE)
    open_buffer(name)
    try:
        append_lower_case(name, src, start, end)
        facts = look_up(table, name.data, 0, name.size)
        plus = find(name.data, PLUS, 0, name.size)
        if not facts and plus < name.size:
            # `git+ssh` names its transport last; `postgresql+psycopg` names a driver there.
            facts = look_up(table, name.data, plus + 1, name.size)
            facts = facts or look_up(table, name.data, 0, plus)
        return facts
    finally:
        close_buffer(name)


def default_port(src: Bytes, scheme_end: int) -> int:
    """The default port of the scheme that `src` starts with, or ABSENT."""
    facts = scheme_facts(src, 0, scheme_end)
    return facts & MAX_PORT if facts & HAS_DEFAULT_PORT else ABSENT
