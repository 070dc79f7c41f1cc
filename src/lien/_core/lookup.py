"""A read-only hash table from names to numbers, packed in one `bytes` so that it needs no GIL.

The layout, with 32-bit numbers: the slot mask; a byte of filter bits for each slot, small enough to
stay in the cache and turn away most absent names; for each slot, a hash and the offset of an entry,
or zeros; then the entries, each a value, a size and that many bytes of name.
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
    from lien._core.native import append_int, load_int, store_int, to_bytes
    from lien._core.structs import Buffer, Bytes, Span, append, close_buffer, open_buffer


def pack_table(values: dict[bytes, int]) -> bytes:
    """Pack lower-case names and their values, none of which is 0."""
    table = cython.declare(Buffer)
    slot_count = 8
    while slot_count < 2 * len(values):
        slot_count *= 2
    open_buffer(table)
    try:
        empty_slots = bytes(4 + 9 * slot_count)
        append(table, empty_slots, 0, len(empty_slots))
        store_int(table.data, 0, slot_count - 1)
        for name, value in values.items():
            _insert(table, name, len(name), value)
        return to_bytes(table.data, 0, table.size)
    finally:
        close_buffer(table)


def _insert(table: Buffer, name: Bytes, size: int, value: int) -> None:
    code = _mixed(_hash_name(name, 0, size))
    mask = load_int(table.data, 0)
    slot = code >> 3 & mask
    table.data[4 + slot] |= 1 << (code & 7)
    while load_int(table.data, _slot_offset(mask, slot) + 4):
        slot = (slot + 1) & mask
    store_int(table.data, _slot_offset(mask, slot), code)
    store_int(table.data, _slot_offset(mask, slot) + 4, table.size)
    append_int(table, value)
    append_int(table, size)
    append(table, name, 0, size)


def _slot_offset(mask: int, slot: int) -> int:
    return 4 + mask + 1 + 8 * slot


def _extend_hash(code: int, byte: int) -> int:
    return code * 33 + byte


def _hash_name(src: Bytes, start: int, end: int) -> int:
    code = 0
    while end > start:
        end -= 1
        code = _extend_hash(code, src[end])
    return code


def _mixed(code: int) -> int:
    # Only low bits are used, so it does not matter that C drops the high ones and Python does not.
    return code * 0x61C88647 >> 20 & 0x7FFFFFFF


def _find_hashed(table: Bytes, code: int, src: Bytes, start: int, end: int) -> int:
    mask = load_int(table, 0)
    slot = code >> 3 & mask
    if not table[4 + slot] >> (code & 7) & 1:
        return 0
    while True:
        offset = _slot_offset(mask, slot)
        entry = load_int(table, offset + 4)
        if not entry:
            return 0
        if load_int(table, offset) == code and _is_named(table, entry, src, start, end):
            return load_int(table, entry)
        slot = (slot + 1) & mask


def _is_named(table: Bytes, entry: int, src: Bytes, start: int, end: int) -> bool:
    if load_int(table, entry + 4) != end - start:
        return False
    # Most names are a few bytes long, which this compares sooner than a call to memcmp.
    for i in range(start, end):
        if src[i] != table[entry + 8 + i - start]:
            return False
    return True


def look_up(table: Bytes, src: Bytes, start: int, end: int) -> int:
    """The value of a name, or 0."""
    return _find_hashed(table, _mixed(_hash_name(src, start, end)), src, start, end)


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
        rules = _find_hashed(table, _mixed(code), host, label, end)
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
