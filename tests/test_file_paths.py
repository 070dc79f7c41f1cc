"""Paths to and from `file:` URLs (RFC 8089)."""

import os
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import plain_text

from lien import URL, InvalidURL, schemes

BOTH_WAYS = {
    "file:///": PurePosixPath("/"),
    "file:///a%20b/50%25%3F%23": PurePosixPath("/a b/50%?#"),
    "file:///a%5Cb/men%FC": PurePosixPath("/a\\b/men\udcfc"),
    "file:///C%7C/a": PurePosixPath("/C|/a"),
    "file:////a/b": PurePosixPath("//a/b"),
    "file:///C:/": PureWindowsPath("C:\\"),
    "file:///c:/path/to/%C3%A9": PureWindowsPath("c:/path/to/é"),
    "file:///C:/%ED%A0%80": PureWindowsPath("C:/\ud800"),
    "file://host.example.com/Share/path": PureWindowsPath(r"\\host.example.com\Share\path"),
    "file://xn--bcher-kva/pub/a": PureWindowsPath(r"\\bücher\pub\a"),
    "file:////localhost/c%24/a": PureWindowsPath(r"\\localhost\c$\a"),
    "file:////dav%40SSL/pub/a": PureWindowsPath(r"\\dav@SSL\pub\a"),
}
names = plain_text.filter(lambda name: name not in ("", ".", "..") and not {*name} & {*"/\0"})


@pytest.mark.parametrize(("text", "path"), BOTH_WAYS.items(), ids=ascii)
def test_both_ways(text, path):
    flavor = "windows" if isinstance(path, PureWindowsPath) else "posix"
    assert str(URL.from_path(path)) == text
    assert URL(text).to_path(flavor) == schemes.parse(text).to_path(flavor) == path


@pytest.mark.parametrize(
    ("text", "path"),
    [
        # Appendices E.2 and E.3.
        ("file:c:/path/to/file", "c:/path/to/file"),
        ("file:///c|/path/to/file", "c:/path/to/file"),
        ("file:////host.example.com/path/to/file", "//host.example.com/path/to/file"),
        ("file://///host.example.com/path/to/file", "//host.example.com/path/to/file"),
        ("file://LOCALHOST/c%3A/a?b#c", "c:/a"),
        ("file:///C:", "C:/"),
        ("file://[2001:db8::1]/pub/a", "//2001-db8--1.ipv6-literal.net/pub/a"),
    ],
)
def test_other_windows_spellings(text, path):
    assert URL(text).to_path("windows") == PureWindowsPath(path)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (r"\\?\C:\a", "file:///C:/a"),
        (r"\\?\UNC\nas\pub\a", "file://nas/pub/a"),
        (r"\\nas\pub\..\..\a", "file://nas/pub/a"),
    ],
)
def test_other_windows_paths(path, text):
    assert str(URL.from_path(PureWindowsPath(path))) == text


@pytest.mark.parametrize(
    ("text", "flavor", "code"),
    [
        ("file:///a/..%2Fb", "posix", "file-name-invalid"),
        ("file:///a%00", "posix", "file-name-invalid"),
        ("file:///C:/a%2fb", "windows", "file-name-invalid"),
        ("file:///C:/..%5Cb", "windows", "file-name-invalid"),
        ("file:///C:/men%FC", "windows", "invalid-encoding"),
        ("file://nas/pub", "posix", "file-not-local"),
        ("file://nas/", "windows", "file-share-invalid"),
        ("file://./pipe/a", "windows", "file-share-invalid"),
        ("file:////%3F/C:/a", "windows", "file-share-invalid"),
        ("https://example.org/a", None, "scheme-mismatch"),
    ],
)
def test_no_path(text, flavor, code):
    with pytest.raises(InvalidURL, match=code):
        URL(text).to_path(flavor)


@pytest.mark.parametrize(
    ("path", "code"),
    [
        (PurePosixPath("a"), "file-path-relative"),
        (PureWindowsPath("C:a"), "file-path-relative"),
        (PurePosixPath("/link/../a"), "dot-segment"),
        (PureWindowsPath(r"\\.\pipe\a"), "file-share-invalid"),
        ("/a\0", "file-name-invalid"),
    ],
    ids=ascii,
)
def test_no_url(path, code):
    with pytest.raises(InvalidURL, match=code):
        URL.from_path(path)


def test_unknown_flavor():
    with pytest.raises(ValueError, match="flavor"):
        URL("file:///a").to_path("nt")


def test_paths_of_this_computer(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a #1.txt").write_text("found")
    for path in ("a #1.txt", b"a #1.txt", Path("a #1.txt"), tmp_path / "a #1.txt"):
        assert URL.from_path(path).to_path().read_text() == "found"
    assert URL.from_path("./").join("a%20%231.txt").to_path().read_text() == "found"


@pytest.mark.skipif(os.name == "nt", reason="Windows resolves .. before links")
def test_the_parent_of_a_link(tmp_path):
    (tmp_path / "real/inner").mkdir(parents=True)
    (tmp_path / "real/a").write_text("found")
    (tmp_path / "link").symlink_to("real/inner")
    assert URL.from_path(tmp_path / "link/../a").to_path().read_text() == "found"


@given(st.lists(names, max_size=3))
def test_posix_round_trip(parts):
    path = PurePosixPath("/", *parts)
    assert URL.from_path(path).to_path("posix") == path


@given(st.sampled_from(["C:/", "//nas/pub/"]), st.lists(names.filter(lambda n: "\\" not in n)))
def test_windows_round_trip(root, parts):
    path = PureWindowsPath(root + "/".join(parts))
    assert URL.from_path(path).to_path("windows") == path
