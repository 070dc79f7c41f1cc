"""`mailto:` (RFC 6068)."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY
from typing import TYPE_CHECKING, Self

from lien import hosts
from lien._file_paths import name_bytes
from lien.errors import N_, InvalidURL
from lien.schemes._view import View, as_pairs, decode, encode, refuse_controls, view
from lien.url import URL

if TYPE_CHECKING:
    from email.message import EmailMessage

# Python's `email` takes quadratic time over a header.
MAX_HEADER_LENGTH = 32_768

# RFC 5322, section 3.4.1, with the characters outside ASCII that RFC 6532 adds.
_ATOM = r"""[^\s"(),.:;<>@\[\\\]]++"""
_ADDRESS = re.compile(
    rf"""(?P<local>{_ATOM}(?:\.{_ATOM})*+|"(?:[^"\\]++|\\.)++")"""
    rf"""@(?:(?P<domain>{_ATOM}(?:\.{_ATOM})*+)|\[[!#-+\--?A-Z^-~]++\])"""
)
_LIST_ITEM = re.compile(r"""(?:[^",]++|"(?:[^"\\]++|\\.?+)*+"?+)++""", re.DOTALL)
_HEADER_NAME = re.compile(r"[!-9;-~]++")
_RECIPIENTS = ("to", "cc", "bcc")
_OWN_FIELDS = (*_RECIPIENTS, "subject", "body")
# Sections 3 and 4: a link must not choose the sender, the route or the MIME structure.
_SAFE_HEADERS = {"keywords": ", ", "in-reply-to": " ", "references": " "}


@view
class Mailto(View):
    """A message to write. Each list of recipients may be given as one string with commas.

    Lines of `body` end in CRLF. `headers` are the other fields, with their names in lower case.
    """

    SCHEMES = ("mailto",)

    to: Sequence[str] = ()
    _: KW_ONLY
    cc: Sequence[str] = ()
    bcc: Sequence[str] = ()
    subject: str | None = None
    body: str | None = None
    headers: Sequence[tuple[str, str]] = ()

    def __post_init__(self) -> None:
        given = list(as_pairs(self.headers))
        _check_header("".join(name + value for name, value in given))
        headers = [(name.lower(), _header_value(value)) for name, value in given]
        if any(name in _OWN_FIELDS or not _HEADER_NAME.fullmatch(name) for name, _ in headers):
            raise _bad_field()
        name_bytes(self.body or "", "strict")
        self._set(
            to=_addresses(self.to),
            cc=_addresses(self.cc),
            bcc=_addresses(self.bcc),
            subject=self.subject and _header_value(self.subject),
            body=self.body and _with_line_ends(self.body, "\r\n"),
            headers=tuple(headers),
        )

    @classmethod
    def from_url(cls, url: URL) -> Self:
        if url.host is not None:
            raise _bad_address()
        recipients = {"to": [decode(url.path, "strict")], "cc": [], "bcc": []}
        texts: dict[str, str] = {}
        headers = []
        # Not `url.params`: this is no form, and a plus sign is itself (section 5).
        for piece in filter(None, (url.query or "").split("&")):
            name, equals, value = piece.partition("=")
            name, value = decode(name, "strict").lower(), decode(value, "strict")
            if not equals or name in texts:
                raise _bad_field()
            if name in recipients:
                recipients[name].append(value)
            elif name in _OWN_FIELDS:
                texts[name] = value
            else:
                headers.append((name, value))
        to, cc, bcc = (",".join(values) for values in recipients.values())
        subject, body = texts.get("subject"), texts.get("body")
        return cls(to, cc=cc, bcc=bcc, subject=subject, body=body, headers=headers)

    def to_message(self) -> EmailMessage:
        """A draft without a sender.

        Of `headers`, only Keywords, In-Reply-To and References are safe to take from a link. A
        local part outside ASCII gives the message the SMTPUTF8 policy.
        """
        from email import policy
        from email.message import EmailMessage

        recipients = {
            name: ", ".join(map(_with_ascii_domain, getattr(self, name))) for name in _RECIPIENTS
        }
        is_ascii = all(map(str.isascii, recipients.values()))
        message = EmailMessage(policy.default if is_ascii else policy.SMTPUTF8)
        others = {
            safe: separator.join(value for name, value in self.headers if name == safe)
            for safe, separator in _SAFE_HEADERS.items()
        }
        for name, value in (recipients | {"subject": self.subject or ""} | others).items():
            if value:
                # Two values may each be harmless, and make one encoded word once joined.
                message[name.title()] = _header_value(value) if name in others else value
        message.set_content(_with_line_ends(self.body or "", "\n"))
        return message

    def __str__(self) -> str:
        # A plus sign is escaped in the query, since some programs read it as a space there.
        fields = [("cc", _list_text(self.cc) or None), ("bcc", _list_text(self.bcc) or None)]
        for name, value in [("subject", self.subject), *self.headers, ("body", self.body)]:
            fields.append((encode(name), value and encode(value)))
        query = "&".join(f"{name}={value}" for name, value in fields if value is not None)
        return f"mailto:{_list_text(self.to, '+')}{query and '?' + query}"


def _addresses(given: Iterable[str]) -> tuple[str, ...]:
    if not given:
        return ()
    if isinstance(given, str):
        _check_header(given)
        addresses = tuple(filter(None, (item.strip(" ") for item in _LIST_ITEM.findall(given))))
    else:
        addresses = tuple(given)
        _check_header(",".join(addresses))
    for address in addresses:
        _with_ascii_domain(address)
    return addresses


def _with_ascii_domain(address: str) -> str:
    """The address as a message carries it (section 2, item 4), if it is valid."""
    parts = _ADDRESS.fullmatch(address)
    # Mail programs decode an encoded word even here, which would hide another address.
    if not parts or "=?" in address:
        raise _bad_address()
    if not parts["domain"]:
        return address
    try:
        domain = hosts.to_ascii(parts["domain"])
    except InvalidURL:
        raise _bad_address() from None
    if "%" in parts["domain"]:
        raise _bad_address()
    if parts["domain"].isascii():
        return address
    # IDNA maps some characters to delimiters, such as a full-width comma.
    return _with_ascii_domain(f"{parts['local']}@{domain}")


def _list_text(addresses: Iterable[str], keep: str = "") -> str:
    parts = (address.rpartition("@") for address in addresses)
    return ",".join(f"{encode(local, keep)}@{encode(domain)}" for local, _, domain in parts)


def _header_value(value: str) -> str:
    """The value with its MIME encoded words decoded (section 2): they can hide a line break."""
    _check_header(value)
    if "=?" not in value:
        return value
    from email.policy import default

    decoded = str(default.header_factory("subject", value))
    _check_header(decoded)
    if str(default.header_factory("subject", decoded)) != decoded:
        raise _bad_field()
    return decoded


def _with_line_ends(text: str, end: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\n", end)


def _check_header(text: str) -> None:
    if len(text) > MAX_HEADER_LENGTH:
        reason = N_("A mail header is over the limit of 32,768 characters.")
        raise InvalidURL("mailto-header-too-long", reason)
    refuse_controls(text)
    name_bytes(text, "strict")


def _bad_address() -> InvalidURL:
    reason = N_("Each recipient is written name@domain, with commas between them (RFC 6068).")
    return InvalidURL("mailto-address-invalid", reason)


def _bad_field() -> InvalidURL:
    reason = N_("Each field is written name=value, with one subject and one body (RFC 6068).")
    return InvalidURL("mailto-field-invalid", reason, None, N_("Write an ampersand as %26."))
