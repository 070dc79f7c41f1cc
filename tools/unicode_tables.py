"""Pack what UTS #46 needs to know of each code point into two-level tables."""

import sys
from pathlib import Path
from runpy import run_path
from types import SimpleNamespace

import idna
import unicodedata2

FLAGS_MODULE = Path(__file__).parent.parent / "src/lien/_core/unicode_flags.py"
flags = SimpleNamespace(**run_path(str(FLAGS_MODULE)))

BIDI_CLASSES = {
    "L": flags.BIDI_L,
    "R": flags.BIDI_R,
    "AL": flags.BIDI_R,
    "AN": flags.BIDI_AN,
    "EN": flags.BIDI_EN,
    "NSM": flags.BIDI_NSM,
    **dict.fromkeys(["ES", "CS", "ET", "ON", "BN"], flags.BIDI_NEUTRAL),
}
JOINING_TYPES = {
    "L": flags.JOINS_NEXT,
    "R": flags.JOINS_PREVIOUS,
    "D": flags.JOINS_NEXT | flags.JOINS_PREVIOUS,
    "T": flags.TRANSPARENT,
}
# These compose by arithmetic, so no decomposition mentions them (Unicode, section 3.12).
HANGUL_VOWELS_AND_FINALS = [*range(0x1161, 0x1176), *range(0x11A8, 0x11C3)]


def assigned_characters() -> list[str]:
    characters = map(chr, range(sys.maxunicode + 1))
    return [char for char in characters if unicodedata2.category(char) not in ("Cn", "Co", "Cs")]


def nfc_may_change(characters: list[str]) -> set[str]:
    """The characters whose NFC_Quick_Check is No or Maybe (UAX #15, section 9)."""
    excluded = {char for char in characters if unicodedata2.normalize("NFC", char) != char}
    seconds = set(map(chr, HANGUL_VOWELS_AND_FINALS))
    for char in set(characters) - excluded:
        parts = unicodedata2.decomposition(char).split()
        if len(parts) == 2 and not parts[0].startswith("<"):
            seconds.add(chr(int(parts[1], 16)))
    return excluded | {c for c in characters if unicodedata2.normalize("NFD", c)[0] in seconds}


def valid_properties(char: str) -> int:
    properties = flags.VALID | BIDI_CLASSES.get(unicodedata2.bidirectional(char), flags.BIDI_OTHER)
    properties |= unicodedata2.combining(char) << flags.COMBINING_CLASS_SHIFT
    if unicodedata2.category(char).startswith("M"):
        properties |= flags.MARK
    if ord(char) in (flags.ZERO_WIDTH_NON_JOINER, flags.ZERO_WIDTH_JOINER):
        properties |= flags.JOINER
    for joining_type, joins in JOINING_TYPES.items():
        if idna.intranges_contain(ord(char), idna.idnadata.joining_types[joining_type]):
            properties |= joins
    return properties


def build() -> dict[str, tuple[int, ...]]:
    characters = assigned_characters()
    unstable = nfc_may_change(characters)
    properties = [0] * (sys.maxunicode + 1)
    mappings: list[int] = []
    for char in characters:
        try:
            mapped = idna.uts46_remap(char, std3_rules=False)
        except idna.IDNAError:
            continue
        if mapped == char:
            nfc = flags.NFC_MAY_CHANGE if char in unstable else 0
            properties[ord(char)] = valid_properties(char) | nfc
        else:
            properties[ord(char)] = flags.MAPPED | len(mappings) << flags.MAPPING_SHIFT
            mappings += [len(mapped), *map(ord, mapped)]

    size = 1 << flags.BLOCK_BITS
    starts: dict[tuple[int, ...], int] = {}
    block_starts = [
        starts.setdefault(tuple(properties[first : first + size]), len(starts) * size)
        for first in range(0, len(properties), size)
    ]
    return {
        "BLOCK_STARTS": tuple(block_starts),
        "PROPERTIES": tuple(value for block in starts for value in block),
        "MAPPINGS": tuple(mappings),
    }


def write(target: Path) -> None:
    version = unicodedata2.unidata_version
    if idna.unicode_version != version:
        raise SystemExit(
            f"idna has Unicode {idna.unicode_version} but unicodedata2 has {version}: "
            "install releases of the same Unicode version"
        )
    header = f'"""Generated from the data of Unicode {version} (Unicode License v3)."""\n'
    newest_input = max(Path(__file__).stat().st_mtime, FLAGS_MODULE.stat().st_mtime)
    is_recent = target.exists() and target.stat().st_mtime >= newest_input
    if is_recent and target.read_text(encoding="ascii").startswith(header):
        return
    tables = [f"{name}: tuple[int, ...] = {table}\n" for name, table in build().items()]
    target.write_text(header + "".join(tables), encoding="ascii")
