"""`data:` (RFC 2397), as browsers read it: https://fetch.spec.whatwg.org/#data-url-processor"""

from __future__ import annotations

import binascii
from dataclasses import field
from typing import Self

from lien import percent
from lien.errors import N_, InvalidURL
from lien.schemes._mime import mime_type_text, parse_mime_type
from lien.schemes._view import View, view
from lien.url import URL

_DEFAULT_TYPE = "text/plain;charset=US-ASCII"


@view
class Data(View):
    """Bytes and their full MIME type, of which `essence` and `parameters` are the two parts.

    `is_base64` only chooses how the bytes are written, so it has no bearing on equality.
    """

    SCHEMES = ("data",)

    data: bytes
    media_type: str = _DEFAULT_TYPE
    is_base64: bool = field(default=True, compare=False, kw_only=True)

    def __post_init__(self) -> None:
        if not isinstance(self.data, bytes):
            self._set(data=bytes(memoryview(self.data)))
        parsed = parse_mime_type(self.media_type)
        if parsed is None:
            raise _bad_type()
        header = media_type = mime_type_text(*parsed)
        if not _survives(header):
            # After a question mark a parser escapes quotes, so only the given spelling may do.
            header = self.media_type
            if not _survives(header):
                raise _bad_type()
            self._set(is_base64=True)
        self._set(media_type=media_type, _header=header)

    @property
    def essence(self) -> str:
        """The type without its parameters: `text/html`."""
        return self.media_type.partition(";")[0]

    @property
    def parameters(self) -> dict[str, str]:
        """The parameters of the type, such as `charset`, with their names in lower case."""
        parsed = parse_mime_type(self.media_type)
        return parsed[1] if parsed else {}

    @classmethod
    def from_url(cls, url: URL) -> Self:
        text = str(url)
        end = len(text) if url.fragment is None else text.index("#")
        comma = text.find(",", 0, end)
        if comma < 0:
            reason = N_("A data: URL needs a comma before its content.")
            raise InvalidURL("data-comma-missing", reason)
        header = text[len("data:") : comma].strip(" ")
        before, semicolon, last = header.rpartition(";")
        is_base64 = bool(semicolon) and last.lstrip(" ").lower() == "base64"
        if is_base64:
            header = before
        if header.startswith(";"):
            header = "text/plain" + header
        body = text[comma + 1 : end]
        return cls(
            _decode_base64(body) if is_base64 else percent.decode_bytes(body),
            header if parse_mime_type(header) else _DEFAULT_TYPE,
            is_base64=is_base64,
        )

    def __str__(self) -> str:
        header = self.__dict__["_header"]
        if self.is_base64:
            return f"data:{header};base64,{binascii.b2a_base64(self.data, newline=False).decode()}"
        return f"data:{header},{percent.encode(self.data)}"


def _survives(header: str) -> bool:
    """Whether a type is read back as it is written. Escapes are not decoded there."""
    text = f"data:{header},"
    return "," not in header and "#" not in header and str(URL(text)) == text


def _decode_base64(body: str) -> bytes:
    """https://infra.spec.whatwg.org/#forgiving-base64-decode"""
    if "%" in body or " " in body:
        body = percent.decode_bytes(body).translate(None, b"\t\n\f\r ").decode("latin-1")
    padding = body.find("=")
    if padding < 0:
        body += "=" * (-len(body) % 4)
    # The strict mode of some Python versions lets excess padding pass.
    if padding < 0 or (len(body) % 4 == 0 and body[padding:] in ("=", "==")):
        try:
            return binascii.a2b_base64(body, strict_mode=True)
        except ValueError:
            pass
    raise InvalidURL("data-base64-invalid", N_("The content is not valid base64."))


def _bad_type() -> InvalidURL:
    reason = N_("The media type of a data: URL is type/subtype in ASCII, without a comma or a #.")
    return InvalidURL("data-type-invalid", reason)
