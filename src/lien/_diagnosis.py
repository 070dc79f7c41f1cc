"""Put a parser's fault into words. Nothing imports this until some input fails."""

from __future__ import annotations

import re

from lien._core import codes
from lien._secrets import excerpt
from lien.errors import N_, InvalidURL

REASONS = {
    codes.fault_name(fault): reason
    for fault, reason in {
        codes.DOMAIN_TO_ASCII: N_("The host is not a valid domain name."),
        codes.DOMAIN_PERCENT_ENCODED: N_("The host is percent-encoded."),
        codes.HOST_INVALID_CODE_POINT: N_("The host has a character that no host may have."),
        codes.IPV4_EMPTY_PART: N_("The IPv4 address ends with a dot."),
        codes.IPV4_TOO_FEW_PARTS: N_("The IPv4 address has fewer than four parts."),
        codes.IPV4_TOO_MANY_PARTS: N_("The IPv4 address has more than four parts."),
        codes.IPV4_NON_NUMERIC_PART: N_("The host ends in a number but is not an IPv4 address."),
        codes.IPV4_NON_DECIMAL_PART: N_("The IPv4 address has an octal or hexadecimal part."),
        codes.IPV4_OUT_OF_RANGE_PART: N_("A part of the IPv4 address is above 255."),
        codes.IPV6_UNCLOSED: N_("The IPv6 address does not end with a closing bracket."),
        codes.IPV6_INVALID_COMPRESSION: N_("The IPv6 address starts with a single colon."),
        codes.IPV6_TOO_MANY_PIECES: N_("The IPv6 address has more than eight pieces."),
        codes.IPV6_MULTIPLE_COMPRESSION: N_("The IPv6 address has more than one '::'."),
        codes.IPV6_INVALID_CODE_POINT: N_("The IPv6 address has a piece that is not hexadecimal."),
        codes.IPV6_TOO_FEW_PIECES: N_("The IPv6 address has fewer than eight pieces."),
        codes.IPV6_PIECE_LEADING_ZERO: N_("A piece of the IPv6 address has a leading zero."),
        codes.IPV4_IN_IPV6_TOO_MANY_PIECES: N_("Too many IPv6 pieces precede the IPv4 address."),
        codes.IPV4_IN_IPV6_INVALID_CODE_POINT: N_("The IPv4 address inside IPv6 is malformed."),
        codes.IPV4_IN_IPV6_OUT_OF_RANGE_PART: N_("An IPv4 part inside IPv6 is above 255."),
        codes.IPV4_IN_IPV6_TOO_FEW_PARTS: N_("The IPv4 address inside IPv6 has too few parts."),
        codes.INVALID_URL_UNIT: N_("A character is not allowed in a URL unless it is encoded."),
        codes.MISSING_SOLIDUS: N_("The scheme is not followed by exactly two slashes."),
        codes.MISSING_SCHEME: N_("The URL has no scheme, and no base to take one from."),
        codes.INVALID_REVERSE_SOLIDUS: N_("A backslash stands in place of a slash."),
        codes.INVALID_CREDENTIALS: N_("The URL includes a user name or a password."),
        codes.HOST_MISSING: N_("The URL has no host."),
        codes.PORT_OUT_OF_RANGE: N_("The port is above 65535."),
        codes.PORT_INVALID: N_("The port is not a number."),
        codes.FILE_INVALID_DRIVE_LETTER: N_("A relative file reference starts with a drive."),
        codes.FILE_INVALID_DRIVE_LETTER_HOST: N_("A drive letter stands in place of the host."),
        codes.URL_TOO_LONG: N_("The URL is longer than the limit of 64 MiB."),
        codes.HOST_TOO_LONG: N_("The international host is over the limit of 4,096 characters."),
        codes.INVALID_UNICODE: N_("The text is not valid Unicode."),
        codes.NOT_AN_ADDRESS: N_("The text does not look like an address."),
        codes.SEVERAL_ADDRESSES: N_("Another address follows on a new line."),
        codes.INVALID_CHARACTER: N_("RFC 3986 does not allow this character here."),
        codes.INVALID_ESCAPE: N_("A percent sign is not followed by two hexadecimal digits."),
        codes.SCHEME_INVALID: N_("What precedes the first colon is not a valid scheme."),
    }.items()
}

_HINTS = {
    codes.MISSING_SCHEME: N_("Start it with a scheme such as https://, or give a base URL."),
    codes.IPV6_UNCLOSED: N_("Write the address between [ and ], and any port after them."),
    codes.INVALID_UNICODE: N_("It may come from a file that is not in UTF-8."),
    codes.INVALID_ESCAPE: N_("Write a percent sign as %25."),
    codes.SCHEME_INVALID: N_("If this is a path, put ./ before it."),
}
_AUTHORITY_END = re.compile(r"[/?#]|\Z")
_MISTYPED_SCHEME = re.compile(r"\s*+(https?|ftp)[;.]?//", re.IGNORECASE)
_SPACE_AFTER_SCHEME = re.compile(r"\s*+(?:https?|ftp|mailto|tel|sms|urn): ", re.IGNORECASE)
_WRAPPED = re.compile(r"(?:[^\w/.?#\[]++|\[[^\]]*+\]\(|\[){1,4}+https?://", re.IGNORECASE)
_ENCODED_WHOLE = re.compile(r"\s*+[a-z]++%3A%2F%2F", re.IGNORECASE)
_PUNCTUATION_AT_END = re.compile(r"[.,;)\]>\"']++\Z")
_BARE_IPV6 = re.compile(r"[^/]*+//[\da-f]*+:[\da-f]*+:[\da-f:.]*+([/?#]|\Z)", re.IGNORECASE)


def diagnose(text: str, fault: int, byte_position: int) -> InvalidURL:
    """The error for a fault at an index in the UTF-8 of `text`."""
    position = character_index(text, byte_position)
    code = codes.fault_name(fault)
    return InvalidURL(code, REASONS[code], position, _hint(text, fault, position), excerpt(text))


def in_base(error: InvalidURL) -> InvalidURL:
    """The same error, saying that its position and excerpt are those of the base."""
    is_relative = error.code == codes.fault_name(codes.MISSING_SCHEME)
    reason = N_("The base URL has no scheme.") if is_relative else error.reason
    hint = N_("The fault is in the base, which must be a valid absolute URL.")
    return InvalidURL(error.code, reason, error.position, hint, error.excerpt)


def character_index(text: str, byte_position: int) -> int:
    if text.isascii():
        return byte_position
    head = text[:byte_position].encode(errors="replace")[:byte_position]
    return len(head.decode(errors="ignore"))


def _hint(text: str, fault: int, position: int) -> str | None:
    char = text[position : position + 1]
    if fault in (codes.PORT_INVALID, codes.HOST_MISSING) and _BARE_IPV6.match(text):
        return N_("Write an IPv6 address between [ and ].")
    if fault in (codes.MISSING_SCHEME, codes.NOT_AN_ADDRESS) and _MISTYPED_SCHEME.match(text):
        return N_("Write a colon between the scheme and the two slashes.")
    if fault == codes.NOT_AN_ADDRESS and _SPACE_AFTER_SCHEME.match(text):
        return N_("Remove the space after the colon.")
    if fault in (codes.MISSING_SCHEME, codes.NOT_AN_ADDRESS) and _WRAPPED.match(text):
        return N_("Remove what surrounds the address.")
    if fault in (codes.MISSING_SCHEME, codes.NOT_AN_ADDRESS) and _ENCODED_WHOLE.match(text):
        return N_("The whole address is percent-encoded. Decode it first.")
    if fault in (codes.PORT_INVALID, codes.PORT_OUT_OF_RANGE):
        return _port_hint(text, fault, position)
    if fault in (codes.DOMAIN_TO_ASCII, codes.HOST_INVALID_CODE_POINT) and char.isspace():
        return N_("A host cannot hold a space.")
    if fault == codes.INVALID_CHARACTER:
        if char.isascii() or not char.isprintable():
            return N_("Percent-encode it.")
        return N_("Percent-encode it, or read the text as an IRI.")
    return _HINTS.get(fault)


def _port_hint(text: str, fault: int, position: int) -> str:
    if "@" in text[:position] and "//" not in text[:position]:
        return N_("If this is an SSH address, write it as ssh://user@host/path.")
    authority_end = _AUTHORITY_END.search(text, position)
    if _PUNCTUATION_AT_END.match(text, position) and text[position - 1].isdigit():
        return N_("Remove the punctuation after the address.")
    if "@" in text[:position] or (fault == codes.PORT_OUT_OF_RANGE and "@" not in text):
        return N_("Remove it, or write a number from 0 to 65535.")
    if authority_end and text.find("@", authority_end.start()) >= 0:
        return N_("If this is a password, percent-encode the /, ? or # that comes before the @.")
    return N_("If this is a password, an @ is missing between it and the host.")
