"""Bytes by name, and the classes that each byte belongs to."""

TAB = ord("\t")
LINE_FEED = ord("\n")
CARRIAGE_RETURN = ord("\r")
SPACE = ord(" ")
QUOTE = ord('"')
HASH = ord("#")
PERCENT = ord("%")
AMPERSAND = ord("&")
APOSTROPHE = ord("'")
STAR = ord("*")
PLUS = ord("+")
HYPHEN = ord("-")
DOT = ord(".")
SLASH = ord("/")
ZERO = ord("0")
COLON = ord(":")
LESS_THAN = ord("<")
EQUALS = ord("=")
GREATER_THAN = ord(">")
QUESTION = ord("?")
AT = ord("@")
OPEN_BRACKET = ord("[")
BACKSLASH = ord("\\")
CLOSE_BRACKET = ord("]")
BACKTICK = ord("`")
LOWER_N = ord("n")
LOWER_V = ord("v")
LOWER_X = ord("x")
PIPE = ord("|")
DELETE = 0x7F

_ALL = frozenset(range(256))
_DIGITS = b"0123456789"
_LETTERS = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
_ALPHANUMERIC = _DIGITS + _LETTERS
_CONTROLS = bytes(range(SPACE))
_NON_ASCII = bytes(range(DELETE + 1, 256))

_classes: list[frozenset[int]] = []


def _among(members: bytes) -> int:
    """Define a class of bytes and return its bit."""
    _classes.append(frozenset(members))
    return 1 << len(_classes) - 1


def _outside(members: bytes) -> int:
    return _among(bytes(_ALL.difference(members)))


# Neighbouring bits, so that one shift finds a slash followed by a possible dot segment.
IS_SLASH = _among(b"/")
MAY_START_DOT = _among(b".%")

IS_BACKSLASH = _among(b"\\")
IS_QUESTION = _among(b"?")
IS_HASH = _among(b"#")
IS_PERCENT = _among(b"%")
IS_AT_OR_COLON = _among(b"@:")
IS_LETTER = _among(_LETTERS)
IS_DIGIT = _among(_DIGITS)
MAY_END_NUMBER = _among(_DIGITS + b"abcdefx.")
IS_TAB_OR_NEWLINE = _among(b"\t\n\r")
NOT_SCHEME = _outside(_ALPHANUMERIC + b"+-.")

ENDS_PATH = IS_QUESTION | IS_HASH
ENDS_AUTHORITY = IS_SLASH | ENDS_PATH
ENDS_SPECIAL_AUTHORITY = ENDS_AUTHORITY | IS_BACKSLASH

# https://url.spec.whatwg.org/#percent-encoded-bytes
C0_CONTROL_SET = _among(_CONTROLS + b"\x7f" + _NON_ASCII)
FRAGMENT_SET = C0_CONTROL_SET | _among(b' "<>`')
QUERY_SET = C0_CONTROL_SET | _among(b' "#<>')
SPECIAL_QUERY_SET = QUERY_SET | _among(b"'")
PATH_SET = QUERY_SET | _among(b"?^`{}")
USERINFO_SET = PATH_SET | _among(b"/:;=@[\\]|")
COMPONENT_SET = USERINFO_SET | _among(b"$%&+,")
FORM_SET = COMPONENT_SET | _among(b"!'()~")

# https://url.spec.whatwg.org/#host-miscellaneous
_FORBIDDEN_HOST = b"\0\t\n\r #/:<>?@[\\]^|"
_FORBIDDEN_DOMAIN = _FORBIDDEN_HOST + _CONTROLS + b"%\x7f"
FORBIDDEN_HOST = _among(_FORBIDDEN_HOST)
NOT_LETTER_DIGIT_HYPHEN = _outside(_ALPHANUMERIC + b"-")

# RFC 3986, appendix A. Each class holds the percent sign, since an escape needs a closer look.
_UNRESERVED = _ALPHANUMERIC + b"-._~"
_REG_NAME = _UNRESERVED + b"!$&'()*+,;="
NOT_UNRESERVED = _outside(_UNRESERVED)
NOT_URI_HOST = _outside(_REG_NAME)
NOT_URI_USERINFO = _outside(_REG_NAME + b":")
NOT_URI_QUERY = _outside(_REG_NAME + b":@/?")
NOT_URI_PATH = NOT_URI_QUERY | IS_QUESTION
NOT_URI_SEGMENT = NOT_URI_PATH | IS_SLASH
# In ASCII, the URL code points are the characters of an RFC 3986 query.
NOT_URL_CODE_POINT = NOT_URI_QUERY


def _class_table() -> tuple[int, ...]:
    table = [0] * 256
    for bit, members in enumerate(_classes):
        for byte in members:
            table[byte] |= 1 << bit
    return tuple(table)


CLASSES = _class_table()
LOWER_CASE = bytes(range(256)).lower()
# Lower case for the bytes that a domain keeps, and zero for those that need more work.
PLAIN_DOMAIN = bytes(
    0 if byte > DELETE or byte in _FORBIDDEN_DOMAIN else LOWER_CASE[byte] for byte in range(256)
)

HEX_DIGITS = b"0123456789ABCDEF"
NOT_HEX = 0xFF
HEX_VALUES = bytes(HEX_DIGITS.find(byte) & NOT_HEX for byte in bytes(range(256)).upper())

PUNYCODE_DIGITS = b"abcdefghijklmnopqrstuvwxyz0123456789"
PUNYCODE_VALUES = bytes(PUNYCODE_DIGITS.find(byte) & 0xFF for byte in LOWER_CASE)

MAX_CODE_POINT = 0x10FFFF
REPLACEMENT_CHARACTER = 0xFFFD
