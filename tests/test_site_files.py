"""What `lien site` does to files, on small folders and on two real sites."""

import gzip
import os
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from commands import environment, lien

from lien import links
from lien._files import replacing
from lien.cli.site import command

BASE = "https://example.com/"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files and terminals")


def site(action, folder, *options):
    return lien("site", action, folder, "--base", BASE, *options)


def contents(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def links_and_the_rest(name, data):
    kind = {"html": "html", "css": "css", "svg": "xml"}.get(name.rpartition(".")[2])
    if kind is None:
        return [], data
    found = links.find(data, BASE + name, kind=kind)
    # Cut by hand, so that this does not depend on the code that rewrites.
    text = data.decode()
    bounds = [0, *sorted(index for link in found for index in link.span), len(text)]
    rest = [text[start:end] for start, end in zip(bounds[::2], bounds[1::2], strict=True)]
    return [link.url for link in found], rest


@pytest.mark.parametrize(
    ("package", "path"),
    [
        ("python3.11-doc", "/usr/share/doc/python3.11/html"),
        ("debian-reference-fr", "/usr/share/debian-reference"),
    ],
)
def test_round_trip_of_a_real_site(package, path, tmp_path):
    if not Path(path, "index.html").exists():
        pytest.skip(f"needs Debian's {package}")
    folder = shutil.copytree(path, tmp_path / "site", symlinks=True)
    original = contents(folder)
    for action in ("absolutize", "relativize"):
        assert site(action, folder, "--write").stderr.startswith("Changed ")
        once = contents(folder)
        assert site(action, folder, "--write").stderr == "Nothing to change.\n"
        assert contents(folder) == once
    assert once.keys() == original.keys()
    for name, data in once.items():
        if data != original[name]:
            assert links_and_the_rest(name, data) == links_and_the_rest(name, original[name]), name


@posix_only
def test_only_write_writes_and_the_file_keeps_its_form(tmp_path):
    path = tmp_path / "a.html"
    page = b"<meta charset=latin1>\r\n\xe9&eacute;<a href='%s\xe9?\xe9'>\r\n"
    path.write_bytes(page % b"")
    path.chmod(0o440)
    assert "+é&eacute;<a href='https://example.com/é?é'>" in site("absolutize", tmp_path).stdout
    assert contents(tmp_path) == {"a.html": page % b""}
    assert site("absolutize", tmp_path, "--write").stdout == ""
    assert contents(tmp_path) == {"a.html": page % BASE.encode()}
    assert stat.S_IMODE(path.stat().st_mode) == 0o440


@pytest.mark.skipif(not shutil.which("patch"), reason="needs patch")
def test_the_diff_makes_the_same_change(tmp_path):
    page = b"<a href=a><a href=b>\r\n\t\r\n<a href='c\nd'><a href=e>\n\n\f\r<a href=f>"
    for name in ("patched", "written"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "a b.html").write_bytes(page)
    diff = site("absolutize", tmp_path / "patched").stdout.encode()
    subprocess.run(["patch", "-p1", "--binary"], input=diff, cwd=tmp_path / "patched", check=True)
    site("absolutize", tmp_path / "written", "--write")
    assert contents(tmp_path / "patched") == contents(tmp_path / "written") != {"a b.html": page}


def test_a_file_that_cannot_be_read_is_reported_and_left(tmp_path):
    broken = "\ufeff<a href=x>".encode("utf-16-le") + b"!"
    (tmp_path / "a.html").write_bytes(broken)
    (tmp_path / "b.html").write_bytes(b"<a href=x>")
    with (tmp_path / "c.html").open("wb") as huge:
        huge.truncate(65 << 20)
    result = site("absolutize", tmp_path, "--write")
    assert result.returncode == 1
    assert "a.html: byte 22 is not valid utf-16le" in result.stderr
    assert "c.html: over the limit of 64 MiB" in result.stderr
    assert (tmp_path / "a.html").read_bytes() == broken
    assert (tmp_path / "b.html").read_text() == f"<a href={BASE}x>"


def test_an_interrupted_run_can_be_run_again(tmp_path, monkeypatch):
    for name in ("a.html", "b.html"):
        (tmp_path / name).write_bytes(b"<a href=x>")
    done = f"<a href={BASE}x>".encode()
    replace = os.replace

    def interrupt_at_b(source, target):
        if target.name == "b.html":
            raise KeyboardInterrupt
        replace(source, target)

    monkeypatch.setattr(os, "replace", interrupt_at_b)
    CliRunner().invoke(command, ["absolutize", str(tmp_path), "--base", BASE, "--write"])
    assert contents(tmp_path) == {"a.html": done, "b.html": b"<a href=x>"}
    site("absolutize", tmp_path, "--write")
    assert contents(tmp_path) == {"a.html": done, "b.html": done}


@posix_only
def test_nothing_leads_outside_the_folder(tmp_path):
    folder, outside = tmp_path / "site", tmp_path / "outside"
    for path in (folder, outside):
        path.mkdir()
    (outside / "secret.html").write_text("<a href=secret-link>")
    targets = ["page.html", "out/secret.html", "../outside/secret.html", "loop/loop/alias.html"]
    (folder / "a.html").write_text("\n".join(f"<a href={target}>" for target in targets))
    (folder / "page.html").symlink_to(outside / "secret.html")
    (folder / "out").symlink_to(outside)
    (folder / "loop").symlink_to(".")
    (folder / "alias.html").symlink_to("a.html")
    os.mkfifo(folder / "pipe.html")

    found = [line.split(": ")[:2] for line in site("check", folder).stdout.splitlines()]
    assert found == [["a.html:1", "outside"], ["a.html:2", "outside"], ["a.html:3", "missing-file"]]
    result = site("absolutize", folder, "--write")
    assert "page.html: skipped" in result.stderr
    assert "4 links in 1 file" in result.stderr
    assert contents(outside) == {"secret.html": b"<a href=secret-link>"}
    assert (folder / "alias.html").is_symlink()


@posix_only
def test_progress_is_drawn_on_a_terminal(tmp_path):
    (tmp_path / "a.html").write_text("<a href=x>")
    script = "from lien.cli import _site_run, main; _site_run.SECONDS_BEFORE_PROGRESS = 0; main()"
    screen, terminal = os.openpty()
    printed = subprocess.run(
        [sys.executable, "-c", script, "site", "links", tmp_path, "--base", BASE],
        stdout=subprocess.PIPE,
        stderr=terminal,
        env=environment(TERM="xterm"),
    ).stdout
    drawn = os.read(screen, 1 << 16)
    os.close(screen)
    os.close(terminal)
    assert printed == f"a.html:1: {BASE}x\n".encode()
    assert b"Files" in drawn


@posix_only
def test_replacing_makes_a_usual_file_and_leaves_a_pipe(tmp_path):
    (tmp_path / "usual").touch()
    with replacing(tmp_path / "new") as temporary:
        temporary.write_text("a")
    assert (tmp_path / "new").stat().st_mode == (tmp_path / "usual").stat().st_mode
    os.mkfifo(tmp_path / "pipe")
    with replacing(tmp_path / "pipe"):
        pass
    assert (tmp_path / "pipe").is_fifo()


MOVE = ("--from", BASE, "--to", "https://new.example/")


@pytest.mark.parametrize("action", ["absolutize", "relativize", "migrate"])
def test_template_code_is_left_alone(action, tmp_path):
    start = BASE if action != "absolutize" else ""
    codes = ["<!--#echo var='a' -->", "{{ a | f: 'b' }}", "<?= $a ?>", "${a}"]
    page = "\n".join(f'<a href="{start}{code}">' for code in codes)
    (tmp_path / "a.shtml").write_text(page)
    result = site(action, tmp_path, "--write", *(MOVE if action == "migrate" else ()))
    assert (tmp_path / "a.shtml").read_text() == page
    assert result.stderr.count("holds template code") == len(codes)


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.css", f"a{{fill:url({BASE}a.css#x)}}", "a{fill:url(a.css#x)}"),
        ("a.html", f"<base href=/d/><img src={BASE}d/#x>", "<base href=/d/><img src=./#x>"),
    ],
)
def test_a_resource_never_becomes_a_bare_fragment(name, before, after, tmp_path):
    (tmp_path / name).write_text(before)
    site("relativize", tmp_path, "--write")
    assert (tmp_path / name).read_text() == after


def test_mentions_in_gzip_and_utf16(tmp_path):
    (tmp_path / "a.html").write_text("")
    (tmp_path / "cut.gz").write_bytes(gzip.compress(b"text")[:-9])
    (tmp_path / "map.xml.gz").write_bytes(gzip.compress(f"{' ' * 50_000}<loc>{BASE}a<".encode()))
    (tmp_path / "u.js").write_text(f'"{BASE}b"', "utf-16")
    assert site("migrate", tmp_path, *MOVE).stderr.splitlines()[:3] == [
        "lien: cut.gz: the gzip data is cut short or damaged",
        f"map.xml.gz:1: not changed: {BASE}a",
        f"u.js:1: not changed: {BASE}b",
    ]


def test_redirects_never_replace_a_page(tmp_path):
    (tmp_path / "a.html").write_text("page")
    assert site("migrate", tmp_path, *MOVE, "--redirects", tmp_path / "a.html").returncode == 2
    assert (tmp_path / "a.html").read_text() == "page"


@pytest.mark.parametrize(("name", "last"), [("a.xhtml", ["5: &"]), ("a.html", [])])
def test_bare_ampersands_outside_links(name, last, tmp_path):
    (tmp_path / name).write_text(
        """<?xml version="1.0"?><!DOCTYPE html SYSTEM "a?b&c"><!-- & --><![CDATA[&]]>&ns_a;&#38;
        <p>Q&A</p>
        <img alt="R & D"/>
        <script src="?a&b&c">
        a & b</script>"""
    )
    faults = [line.split(": ") for line in site("check", tmp_path).stdout.splitlines()]
    assert {fault[1] for fault in faults} == {"bare-ampersand"}
    places = [f"{place.removeprefix(name + ':')}: {text}" for place, _, text, _ in faults]
    assert places == ["2: &", "3: &", "4: ?a&b&c", *last]
