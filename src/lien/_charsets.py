"""Encodings other than UTF-8, and the errors for text that does not fit one."""

from __future__ import annotations

import codecs
import re
from collections.abc import Callable

import webencodings

from lien._core.text import PADDING
from lien.errors import N_, InvalidURL

_QUERY = re.compile(r"[^?#]*+\?([^#]*)")
_IGNORED = dict.fromkeys(map(ord, "\t\n\r"))


def unencodable(text: str, position: int) -> InvalidURL:
    if "\ud800" <= text[position] <= "\udfff":
        return InvalidURL("invalid-unicode", N_("The text is not valid Unicode."), position)
    reason = N_("A character does not exist in this encoding.")
    return InvalidURL("invalid-encoding", reason, position, N_("It would be valid as utf-8."))


def _undecodable(data: bytes, position: int) -> InvalidURL:
    reason = N_("The decoded bytes are not valid in this encoding.")
    if _fits(data, "utf-8"):
        hint = N_("They would be valid as utf-8.")
    elif re.search(rb"[\x80-\x9f]", data) and _fits(data, "windows-1252"):
        hint = N_("They would be valid as windows-1252.")
    else:
        hint = N_("They would be valid as latin-1.")
    return InvalidURL("invalid-encoding", reason, position, hint)


def _fits(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True


def decode_runs(text: str, to_bytes: Callable[[str], bytes], encoding: str, errors: str) -> str:
    """Decode each run of ASCII on its own: the characters between runs are text already."""
    codecs.lookup(encoding)
    pieces = []
    position = 0
    for run in re.split(r"([^\0-\x7f]+)", text):
        if run.isascii():
            data = to_bytes(run)
            try:
                pieces.append(data.decode(encoding, errors))
            except UnicodeDecodeError as error:
                raise _undecodable(data, position + _source_index(run, error.start)) from None
        elif surrogate := re.search("[\ud800-\udfff]", run):
            raise unencodable(text, position + surrogate.start())
        else:
            pieces.append(run)
        position += len(run)
    return "".join(pieces)


def _source_index(text: str, decoded_index: int) -> int:
    for escape in re.finditer(r"%[0-9A-Fa-f]{2}", text):
        if escape.start() >= decoded_index:
            break
        decoded_index += 2
    return decoded_index


def _as_escaped_reference(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    missing = error.object[error.start : error.end]
    return "".join(f"%26%23{ord(char)}%3B" for char in missing), error.end


codecs.register_error("lien.reference", _as_escaped_reference)


def page_codec(label: str) -> codecs.CodecInfo | None:
    """The codec for a page's queries, or None for UTF-8.

    https://encoding.spec.whatwg.org/#get-an-output-encoding
    """
    encoding = webencodings.lookup(label)
    if encoding and encoding.name == "replacement":
        return None
    codec: codecs.CodecInfo = encoding.codec_info if encoding else codecs.lookup(label)
    return None if codec.name.startswith("utf-") else codec


def with_legacy_query(text: str, codec: codecs.CodecInfo, escape: Callable[[bytes], str]) -> str:
    """`text` with its query as a legacy page sends it.

    https://url.spec.whatwg.org/#string-percent-encode-after-encoding
    """
    text = text.rstrip(PADDING)
    query = _QUERY.match(text)
    if not query:
        return text
    data, _ = codec.encode(query[1].translate(_IGNORED), "lien.reference")
    return text[: query.start(1)] + escape(data) + text[query.end() :]
