"""The numbers of IDNA, and the bits of an entry in the generated `unicode_data.PROPERTIES`."""

BLOCK_BITS = 7

# An entry with neither bit is disallowed.
VALID = 1 << 0
MAPPED = 1 << 1

# A mapped entry points into MAPPINGS, at a count followed by that many code points.
MAPPING_SHIFT = 2

# The rest describes a valid entry.
MARK = 1 << 2
NFC_MAY_CHANGE = 1 << 3
JOINS_NEXT = 1 << 4
JOINS_PREVIOUS = 1 << 5
TRANSPARENT = 1 << 6

# Bidi classes, grouped as the rule of RFC 5893 groups them.
BIDI_L = 1 << 7
BIDI_R = 1 << 8
BIDI_AN = 1 << 9
BIDI_EN = 1 << 10
BIDI_NSM = 1 << 11
BIDI_NEUTRAL = 1 << 12
BIDI_OTHER = 1 << 13

JOINER = 1 << 14
# A domain with none of these is valid and normalised as it stands.
UNUSUAL = MARK | NFC_MAY_CHANGE | JOINER | BIDI_R | BIDI_AN

COMBINING_CLASS_SHIFT = 16
VIRAMA = 9

ZERO_WIDTH_NON_JOINER = 0x200C
ZERO_WIDTH_JOINER = 0x200D

# The parameters of Punycode: RFC 3492, section 5.
BASE = 36
T_MIN = 1
T_MAX = 26
SKEW = 38
DAMP = 700
INITIAL_BIAS = 72
INITIAL_N = 128

# A label's standing with the Bidi rule. A domain fails when its labels add up to both.
RIGHT_TO_LEFT = 1
BREAKS_BIDI_RULE = 2

MAX_DNS_NAME = 253
MAX_DNS_LABEL = 63
