"""`imap:` (RFC 5092)."""

from __future__ import annotations

import re
from dataclasses import KW_ONLY, field
from typing import Any, Self

from lien._file_paths import name_bytes, refuse_dot_segments
from lien.errors import N_, InvalidURL
from lien.schemes._view import SECRET, decode, encode, refuse_controls, suffix, view
from lien.schemes.pop import MailServer
from lien.url import URL

# `icommand` of section 11. The slash before `;UID=` stays with what precedes it, to be stripped.
_COMMAND = re.compile(
    r"""(?P<mailbox>[^;]*+)
    (?:;UIDVALIDITY=(?P<uidvalidity>[0-9]{1,10}+)/?+)?+
    (?:(?<=/);UID=(?P<uid>[0-9]{1,10}+)/?+)?+
    (?:(?<=/);SECTION=(?P<section>[^;]++))?+
    (?:(?<=/);PARTIAL=(?P<offset>[0-9]{1,10}+)(?:\.(?P<length>[0-9]{1,10}+))?+)?+
    (?:;EXPIRE=(?P<expire>[^;]++))?+
    (?:;URLAUTH=(?P<urlauth>[^;]++))?+""",
    re.VERBOSE | re.IGNORECASE,
)
_DATE_TIME = re.compile(r"(?ai)\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d++)?(?:Z|[+-]\d\d:\d\d)")
_URLAUTH = re.compile(
    r"(?ai)(?:(?:submit|user)\+[^:]++|authuser|anonymous)(?::[a-z\d.-]++:[\da-f]{32,}+)?"
)
_LITERAL = re.compile(rb"\{([0-9]{1,10}+)\+\}\r\n")
_NUMBER_LIMIT = 1 << 32


@view
class IMAP(MailServer):
    """A server, a mailbox, a search in it, a message, or a part of a message.

    `partial` is an offset and a length, which may be None. `urlauth` grants access to a message
    until `expire` (RFC 4467), so it is a secret.
    """

    SCHEMES = ("imap", "imaps")

    mailbox: str | None = None
    _: KW_ONLY
    scheme: str = "imap"
    uidvalidity: int | None = None
    search: str | None = None
    uid: int | None = None
    section: str | None = None
    partial: tuple[int, int | None] | None = None
    expire: str | None = None
    urlauth: str | None = field(default=None, repr=False, metadata=SECRET)

    def __post_init__(self) -> None:
        super().__post_init__()
        texts = ("mailbox", "search", "section", "expire", "urlauth")
        self._set(**{name: getattr(self, name) or None for name in texts})
        self._set(partial=self.partial and tuple(self.partial))
        refuse_controls(self.mailbox, self.section, self.urlauth, _outside_literals(self.search))
        refuse_dot_segments(self._mailbox_text())
        offset, length = self.partial or (0, None)
        is_valid = (
            all(_is_number(n, 1) for n in (self.uidvalidity, self.uid, length) if n is not None)
            and _is_number(offset, 0)
            and (self.mailbox or not (self.uidvalidity or self.search or self.uid))
            and (
                not self.search if self.uid else not (self.section or self.partial or self.urlauth)
            )
            and (not self.expire or (self.urlauth and _DATE_TIME.fullmatch(self.expire)))
            and (not self.urlauth or _URLAUTH.fullmatch(self.urlauth))
        )
        if not is_valid:
            raise _invalid()

    @classmethod
    def from_url(cls, url: URL) -> Self:
        command = _COMMAND.fullmatch(url.path.removeprefix("/"))
        if not command:
            raise _invalid()
        texts: dict[str, Any] = {
            name: decode((command[name] or "").removesuffix("/"))
            for name in ("mailbox", "section", "expire", "urlauth")
        }
        uidvalidity, uid, offset, length = (
            None if digits is None else int(digits)
            for digits in command.group("uidvalidity", "uid", "offset", "length")
        )
        return cls(
            uidvalidity=uidvalidity,
            search=decode(url.query or ""),
            uid=uid,
            partial=None if offset is None else (offset, length),
            **(texts | cls._server_of(url)),
        )

    def _mailbox_text(self) -> str:
        mailbox = self.mailbox or ""
        # A slash is escaped where it would be stripped, or would make a dot segment (section 7).
        is_plain = {"", ".", ".."}.isdisjoint(mailbox.split("/"))
        return encode(mailbox, "/" if is_plain else "")

    def __str__(self) -> str:
        offset, length = self.partial or (None, None)
        return (
            f"{self._root()}/{self._mailbox_text()}"
            + suffix(";UIDVALIDITY=", self.uidvalidity)
            + suffix("?", self.search and encode(self.search, "+"))
            + suffix("/;UID=", self.uid)
            + suffix("/;SECTION=", self.section and encode(self.section))
            + suffix("/;PARTIAL=", offset)
            + suffix(".", length)
            + suffix(";EXPIRE=", self.expire)
            + suffix(";URLAUTH=", self.urlauth and encode(self.urlauth, "+:"))
        )


def _is_number(value: object, least: int) -> bool:
    return type(value) is int and least <= value < _NUMBER_LIMIT


def _outside_literals(search: str | None) -> str:
    """A search without its literals, such as `{2+}CRLFab`, the only place for a line break."""
    data = name_bytes(search or "")
    pieces = []
    position = 0
    while literal := _LITERAL.search(data, position):
        pieces.append(data[position : literal.start()])
        position = literal.end() + int(literal[1])
        if position > len(data):
            raise _invalid()
    return b"".join([*pieces, data[position:]]).decode(errors="replace")


def _invalid() -> InvalidURL:
    reason = N_(
        "An imap: URL names a mailbox, then either a search or /;UID= with a number above 0 and "
        "the parts of that message (RFC 5092)."
    )
    return InvalidURL("imap-invalid", reason)
