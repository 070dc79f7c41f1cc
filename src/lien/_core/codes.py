"""The numbers that kernels share: limits, kinds, faults and fields."""

MAX_URL_SIZE = 64 * 1024 * 1024
MAX_IDNA_LENGTH = 4096
MAX_PORT = 65535
BLOCK_SIZE = 8

# An index or a number that is not there.
ABSENT = -1
# What a kernel that returns an index gives once it has recorded a fault.
FAILED = -1

# The standard that a record was read with.
WHATWG, RFC_3986, RFC_3987 = range(3)

# The special schemes, after "any other".
NOT_SPECIAL, HTTP, HTTPS, WS, WSS, FTP, FILE = range(7)
SPECIAL_PORTS = (0, 80, 443, 80, 443, 21, 0)

NO_HOST, DOMAIN, IPV4, IPV6, OPAQUE_HOST = range(5)

# The sections of a URL that an edit touches, as bits.
AUTHORITY_SECTION, PATH_SECTION, QUERY_SECTION, FRAGMENT_SECTION, ALL_SECTIONS = 1, 2, 4, 8, 15

# What an address without a scheme looks like.
NO_SHAPE, WEB_SERVER, PLAIN_SERVER, FTP_SERVER, BARE_IPV6, EMAIL, FILE_PATH = range(7)

# Tables that are loaded on first use.
SUFFIX_TABLE, SCHEME_TABLE, TRACKING_TABLE, LOCAL_DOMAIN_TABLE, TABLE_COUNT = range(5)
# A value in the scheme table holds these flags above the default port.
HAS_DEFAULT_PORT = 1 << 16
SECURE_SCHEME = 1 << 17
KNOWN_SCHEME = 1 << 18
# A value in a suffix table says which rules end at that name. Private rules are shifted.
PLAIN_RULE = 1 << 0
WILDCARD_RULE = 1 << 1
EXCEPTION_RULE = 1 << 2
HAS_LONGER_RULES = 1 << 3
PRIVATE_RULE_SHIFT = 4

# Fields up to EXTENSION are a span of the text. From USERNAME to PARAM they are decoded.
(
    TEXT,
    SCHEME,
    AUTHORITY,
    USERINFO,
    HOST,
    PATH,
    FOLDER,
    QUERY,
    FRAGMENT,
    USERNAME,
    PASSWORD,
    NAME,
    EXTENSION,
    PARAM,
    ORIGIN,
    UNICODE_HOST,
    IP,
    SUBDOMAIN,
    REGISTRABLE_DOMAIN,
    PUBLIC_SUFFIX,
    CLEAN,
    PORT,
    EFFECTIVE_PORT,
    IS_SECURE,
    SEGMENTS,
    PARAMS,
    ERROR,
    # Operations that columns run as if they were fields. The last two parse nothing.
    WITHOUT_PARAMS,
    ENCODED,
    DECODED,
) = range(30)

# How Arrow locates the strings of a column.
SHORT_OFFSETS, LONG_OFFSETS, VIEWS = range(3)
VIEW_SIZE = 16
MAX_INLINE_VIEW = 12

_fault_names = [""]


def _fault(name: str) -> int:
    _fault_names.append(name)
    return len(_fault_names) - 1


def fault_name(fault: int) -> str:
    return _fault_names[fault]


NO_FAULT = 0

# https://url.spec.whatwg.org/#validation-error
DOMAIN_TO_ASCII = _fault("domain-to-ASCII")
DOMAIN_PERCENT_ENCODED = _fault("domain-percent-encoded")
HOST_INVALID_CODE_POINT = _fault("host-invalid-code-point")
IPV4_EMPTY_PART = _fault("IPv4-empty-part")
IPV4_TOO_FEW_PARTS = _fault("IPv4-too-few-parts")
IPV4_TOO_MANY_PARTS = _fault("IPv4-too-many-parts")
IPV4_NON_NUMERIC_PART = _fault("IPv4-non-numeric-part")
IPV4_NON_DECIMAL_PART = _fault("IPv4-non-decimal-part")
IPV4_OUT_OF_RANGE_PART = _fault("IPv4-out-of-range-part")
IPV6_UNCLOSED = _fault("IPv6-unclosed")
IPV6_INVALID_COMPRESSION = _fault("IPv6-invalid-compression")
IPV6_TOO_MANY_PIECES = _fault("IPv6-too-many-pieces")
IPV6_MULTIPLE_COMPRESSION = _fault("IPv6-multiple-compression")
IPV6_INVALID_CODE_POINT = _fault("IPv6-invalid-code-point")
IPV6_TOO_FEW_PIECES = _fault("IPv6-too-few-pieces")
IPV6_PIECE_LEADING_ZERO = _fault("IPv6-piece-leading-zero")
IPV4_IN_IPV6_TOO_MANY_PIECES = _fault("IPv4-in-IPv6-too-many-pieces")
IPV4_IN_IPV6_INVALID_CODE_POINT = _fault("IPv4-in-IPv6-invalid-code-point")
IPV4_IN_IPV6_OUT_OF_RANGE_PART = _fault("IPv4-in-IPv6-out-of-range-part")
IPV4_IN_IPV6_TOO_FEW_PARTS = _fault("IPv4-in-IPv6-too-few-parts")
INVALID_URL_UNIT = _fault("invalid-URL-unit")
MISSING_SOLIDUS = _fault("special-scheme-missing-following-solidus")
MISSING_SCHEME = _fault("missing-scheme-non-relative-URL")
INVALID_REVERSE_SOLIDUS = _fault("invalid-reverse-solidus")
INVALID_CREDENTIALS = _fault("invalid-credentials")
HOST_MISSING = _fault("host-missing")
PORT_OUT_OF_RANGE = _fault("port-out-of-range")
PORT_INVALID = _fault("port-invalid")
FILE_INVALID_DRIVE_LETTER = _fault("file-invalid-Windows-drive-letter")
FILE_INVALID_DRIVE_LETTER_HOST = _fault("file-invalid-Windows-drive-letter-host")

# Faults that the URL Standard has no name for.
URL_TOO_LONG = _fault("url-too-long")
HOST_TOO_LONG = _fault("host-too-long")
INVALID_UNICODE = _fault("invalid-unicode")
NOT_AN_ADDRESS = _fault("not-an-address")
SEVERAL_ADDRESSES = _fault("several-addresses")
INVALID_CHARACTER = _fault("invalid-character")
INVALID_ESCAPE = _fault("invalid-escape")
SCHEME_INVALID = _fault("scheme-invalid")

FAULT_COUNT = len(_fault_names)
# The names again, padded with NUL to one width, for kernels that write them.
FAULT_NAME_WIDTH = 48
FAULT_NAMES = b"".join(name.encode().ljust(FAULT_NAME_WIDTH, b"\0") for name in _fault_names)
