"""Read a Public Suffix List: https://github.com/publicsuffix/list/wiki/Format"""

from __future__ import annotations

import os
from importlib.util import find_spec

import cython

if not cython.compiled:
    from lien._core.authority import parse_lone_host
    from lien._core.chars import DOT
    from lien._core.codes import (
        EXCEPTION_RULE,
        HAS_LONGER_RULES,
        PLAIN_RULE,
        PRIVATE_RULE_SHIFT,
        WILDCARD_RULE,
    )
    from lien._core.lookup import pack_table
    from lien._core.native import to_bytes, utf8, utf8_size
    from lien._core.structs import Parser, close_buffer, open_parser


def pack_bundled_list() -> bytes:
    # Only the data file is wanted, so the package is found without being imported.
    package = find_spec("publicsuffixlist")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("domain levels need the package publicsuffixlist")
    return pack_list(os.path.join(os.path.dirname(package.origin), "public_suffix_list.dat"))


def pack_list(path: str | os.PathLike[str]) -> bytes:
    with open(path, encoding="utf-8-sig") as file:
        lines = file.read().split("\n")
    rules: dict[bytes, int] = {}
    shift = 0
    for number, line in enumerate(lines, 1):
        line = line.strip()
        if line.startswith("//"):
            if "===BEGIN " in line:
                shift = PRIVATE_RULE_SHIFT if "PRIVATE" in line else 0
        elif line and not _add_rule(rules, line.split()[0], shift):
            raise ValueError(f"{os.fspath(path)}, line {number}: not a public suffix rule")
    if not rules:
        raise ValueError(f"{os.fspath(path)} holds no public suffix rule")
    return pack_table(rules)


def _add_rule(rules: dict[bytes, int], rule: str, shift: int) -> bool:
    kind = PLAIN_RULE << shift
    if rule.startswith("*."):
        kind = WILDCARD_RULE << shift | HAS_LONGER_RULES
        rule = rule[2:]
    elif rule.startswith("!") and "." in rule:
        kind = EXCEPTION_RULE << shift
        rule = rule[1:]
    name = _ascii_name(rule)
    if not name or "*" in rule:
        return rule == "*"
    rules[name] = rules.get(name, 0) | kind
    for i in range(len(name)):
        if name[i] == DOT:
            parent = name[i + 1 :]
            rules[parent] = rules.get(parent, 0) | HAS_LONGER_RULES
    return True


def _ascii_name(rule: str) -> bytes:
    parser = cython.declare(Parser)
    open_parser(parser)
    try:
        is_host = parse_lone_host(parser, utf8(rule), 0, utf8_size(rule))
        return to_bytes(parser.out.data, 0, parser.out.size if is_host else 0)
    finally:
        close_buffer(parser.out)
