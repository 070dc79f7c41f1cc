"""Paths to and from `file:` URLs (RFC 8089), for either flavor on any platform."""

from __future__ import annotations

import ntpath
import os
import re
from pathlib import Path, PurePath, PurePosixPath, PureWindowsPath
from typing import TYPE_CHECKING

from lien import hosts, percent
from lien.errors import N_, InvalidURL

if TYPE_CHECKING:
    from lien.url import URL

_NATIVE = "windows" if os.name == "nt" else "posix"
_DRIVE = re.compile(r"/([A-Za-z]:)(?=/|\Z)")
# `\\?\` only lifts Windows' limit on the length of a path.
_LONG_PREFIX = re.compile(r"\A\\\\\?\\(?:(?=[A-Z]:\\)|(UNC\\))", re.IGNORECASE)
_SHARE = re.compile(r"//(?![.?]/)([^/]++)(/[^/].*+)", re.DOTALL)


def url_text_of(path: str | bytes | os.PathLike[str] | os.PathLike[bytes]) -> str:
    """A pure path keeps its flavor and must be absolute. Any other is a path of this computer."""
    text = os.fsdecode(path)
    if "\0" in text:
        raise _bad_name()
    if isinstance(path, PurePath) and not isinstance(path, Path):
        if not path.is_absolute():
            raise relative_path_error()
        if isinstance(path, PureWindowsPath):
            return _windows_url(text)
        return "file://" + encoded_path(name_bytes(text))
    url = (
        _windows_url(os.path.abspath(text))
        if _NATIVE == "windows"
        else "file://" + encoded_path(os.fsencode(_absolute(text)))
    )
    # The slash tells a folder from a file when the URL serves as a base.
    return url + "/" if text.endswith(("/", os.sep)) and not url.endswith("/") else url


def path_of(url: URL, flavor: str | None) -> PurePath:
    """The query and the fragment are no part of a file's name."""
    if flavor not in (None, "posix", "windows"):
        raise ValueError("flavor must be 'posix', 'windows' or None")
    if url.scheme != "file":
        raise InvalidURL("scheme-mismatch", N_("Only a file: URL names a path."))
    if (flavor or _NATIVE) == "windows":
        text = _windows_path(url)
        return PureWindowsPath(text) if flavor else Path(text)
    if url.host:
        reason = N_("The file is on another computer, which a POSIX path cannot name.")
        raise InvalidURL("file-not-local", reason)
    data = decoded_path(url.path)
    return (
        PurePosixPath(data.decode(errors="surrogateescape")) if flavor else Path(os.fsdecode(data))
    )


def name_bytes(text: str, errors: str = "surrogateescape") -> bytes:
    """UTF-8, with lone surrogates for the bytes that are not, as Python spells file names."""
    try:
        return text.encode(errors=errors)
    except UnicodeEncodeError:
        raise InvalidURL("invalid-unicode", N_("The text is not valid Unicode.")) from None


def encoded_path(path: bytes) -> str:
    """A path with `/` between its names, as URL text."""
    if b"\0" in path:
        raise _bad_name()
    text = percent.encode(path, "strict").replace("%2F", "/")
    refuse_dot_segments(text)
    return text


def decoded_path(path: str) -> bytes:
    """The bytes of a path. An encoded slash would turn one name into two, or climb out."""
    data = percent.decode_bytes(path)
    if b"\0" in data or data.count(b"/") != path.count("/"):
        raise _bad_name()
    return data


def refuse_dot_segments(path: str) -> None:
    """A parser drops `.` and `..` with what they cancel, however they are spelled."""
    enclosed = f"/{path}/"
    if "/./" in enclosed or "/../" in enclosed:
        raise InvalidURL("dot-segment", N_("'.' and '..' cannot be path segments."))


def relative_path_error() -> InvalidURL:
    return InvalidURL("file-path-relative", N_("A file URL needs an absolute path."))


def _bad_name() -> InvalidURL:
    return InvalidURL("file-name-invalid", N_("A file name cannot hold a separator or a NUL."))


def _bad_share() -> InvalidURL:
    reason = N_("A Windows network path needs a server and a share, and cannot name a device.")
    return InvalidURL("file-share-invalid", reason)


def _absolute(text: str) -> str | Path:
    if text.startswith("/") and "/." not in text and "//" not in text:
        return text
    path = Path(text).absolute()
    if ".." not in path.parts:
        return path
    # After a symbolic link, `..` does not lead back: only the file system knows where it leads.
    end = len(path.parts) - path.parts[::-1].index("..")
    return Path(os.path.realpath(Path(*path.parts[:end])), *path.parts[end:])


def _windows_url(text: str) -> str:
    """RFC 8089, appendices E.2 and E.3."""
    text = _LONG_PREFIX.sub(lambda prefix: "\\\\" if prefix[1] else "", text)
    text = ntpath.normpath(text).replace("\\", "/")
    if drive := _DRIVE.match("/" + text):
        return f"file:///{drive[1]}{_windows_encoded(text[2:])}"
    share = _SHARE.fullmatch(text)
    if not share:
        raise _bad_share()
    if host := _host_for(share[1]):
        return f"file://{host}{_windows_encoded(share[2])}"
    return "file://" + _windows_encoded(text)


def _windows_encoded(text: str) -> str:
    # Windows names are UTF-16 that may hold lone surrogates, which `os.fsencode` passes there.
    return encoded_path(name_bytes(text, "surrogatepass"))


def _host_for(server: str) -> str | None:
    """The server as a host, unless a parser would refuse it, change it or drop it."""
    try:
        host = hosts.to_ascii(server)
    except InvalidURL:
        return None
    is_kept = hosts.to_unicode(host) == server.lower() and host != "localhost"
    return host if is_kept and not host.startswith("[") else None


def _windows_path(url: URL) -> str:
    data = decoded_path(url.path)
    if b"\\" in data:
        raise _bad_name()
    try:
        text = data.decode(errors="surrogatepass")
    except UnicodeDecodeError:
        reason = N_("The decoded bytes are not valid in this encoding.")
        raise InvalidURL("invalid-encoding", reason) from None
    if server := url.unicode_host:
        if server.startswith("["):
            # A path cannot hold colons, so Windows spells an IPv6 address as a name.
            server = server[1:-1].replace(":", "-") + ".ipv6-literal.net"
        text = f"//{server}{text}"
    elif drive := _DRIVE.match(text):
        return drive[1] + (text[drive.end() :] or "/")
    elif text.startswith("///"):
        text = text[1:]
    if text.startswith("//") and not _SHARE.fullmatch(text):
        raise _bad_share()
    return text
