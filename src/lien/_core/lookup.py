"""A read-only hash table from names to numbers, packed in one `bytes` so that it needs no GIL.

The layout, in 32-bit integers: the slot mask; for each slot, a hash and the offset of an entry, or
zeros; then the entries, each a value, a size and that many bytes of name.
"""

from __future__ import annotations

import cython

if not cython.compiled:
    from lien._core.chars import DOT
    from lien._core.codes import (
        ABSENT,
        EXCEPTION_RULE,
        HAS_LONGER_RULES,
        PLAIN_RULE,
        PRIVATE_RULE_SHIFT,
        WILDCARD_RULE,
    )
    from lien._core.native import append_int, load_int, same_bytes, store_int, to_bytes
    from lien._core.structs import Buffer, Bytes, Span, append, close_buffer, open_buffer


def pack_table(values: dict[bytes, int]) -> bytes:
    """Pack lower-case names and their values, none of which is 0."""
    table = cython.declare(Buffer)
    slot_count = 8
    while slot_count < 2 * len(values):
        slot_count *= 2
    open_buffer(table)
    try:
        empty_slots = bytes(4 + 8 * slot_count)
        append(table, empty_slots, 0, len(empty_slots))
        store_int(table.data, 0, slot_count - 1)
        for name, value in values.items():
            _insert(table, name, len(name), value)
        return to_bytes(table.data, 0, table.size)
    finally:
        close_buffer(table)


def _insert(table: Buffer, name: Bytes, size: int, value: int) -> None:
    code = _hash_name(name, 0, size)
    slot = _first_slot(table.data, code)
    while load_int(table.data, 8 * slot + 8):
        slot = (slot + 1) & load_int(table.data, 0)
    store_int(table.data, 8 * slot + 4, code)
    store_int(table.data, 8 * slot + 8, table.size)
    append_int(table, value)
    append_int(table, size)
    append(table, name, 0, size)


def _extend_hash(code: int, byte: int) -> int:
    return (code * 33 + byte) & 0x7FFFFFFF


def _hash_name(src: Bytes, start: int, end: int) -> int:
    code = 0
    while end > start:
        end -= 1
        code = _extend_hash(code, src[end])
    return code


def _first_slot(table: Bytes, code: int) -> int:
    return (code * 0x61C88647 >> 20) & load_int(table, 0)


def _find_hashed(table: Bytes, code: int, src: Bytes, start: int, end: int) -> int:
    slot = _first_slot(table, code)
    while True:
        entry = load_int(table, 8 * slot + 8)
        if not entry:
            return 0
        if (
            load_int(table, 8 * slot + 4) == code
            and load_int(table, entry + 4) == end - start
            and same_bytes(table, entry + 8, src, start, end - start)
        ):
            return load_int(table, entry)
        slot = (slot + 1) & load_int(table, 0)


def look_up(table: Bytes, src: Bytes, start: int, end: int) -> int:
    """The value of a name, or 0."""
    return _find_hashed(table, _hash_name(src, start, end), src, start, end)


def find_levels(table: Bytes, private: bool, host: Bytes, start: int, end: int) -> Span:
    """The part of a domain from its registrable label up to its public suffix.

    `start` is ABSENT if no label precedes the suffix, and so is `end` if there is no suffix.
    https://github.com/publicsuffix/list/wiki/Format#formal-algorithm
    """
    if end > start and host[end - 1] == DOT:
        end -= 1
    if end == start or host[start] == DOT or host[end - 1] == DOT:
        return Span(ABSENT, ABSENT)
    domain = suffix = ABSENT
    # The rule `*` applies where no other does.
    rules = WILDCARD_RULE | HAS_LONGER_RULES
    code = 0
    label_end = end
    while True:
        label = label_end
        # Names are hashed from their last byte, so each label extends the hash of the one after.
        while label > start and host[label - 1] != DOT:
            label -= 1
            code = _extend_hash(code, host[label])
        if label == label_end:
            break
        if suffix == label_end + 1:
            domain = label
        if not rules & HAS_LONGER_RULES:
            break
        is_wildcard_match = rules & WILDCARD_RULE != 0
        rules = _find_hashed(table, code, host, label, end)
        if private:
            rules |= rules >> PRIVATE_RULE_SHIFT
        if rules & EXCEPTION_RULE:
            return Span(label, label_end + 1)
        if rules & PLAIN_RULE or is_wildcard_match:
            suffix = label
            domain = ABSENT
        elif not rules & HAS_LONGER_RULES:
            break
        if label == start:
            break
        label_end = label - 1
        code = _extend_hash(code, DOT)
    return Span(domain, suffix)
