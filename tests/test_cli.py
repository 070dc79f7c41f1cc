"""What a table of arguments cannot show: pipes, raw bytes and imports."""

import json
import subprocess
import sys

import pytest
from commands import LIEN, environment, lien
from shared_data import corpus

from lien import URL, InvalidURL
from lien._fields import FIELDS, field_value
from lien.cli import COMMANDS

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX pipes and limits")


def start(*arguments, **options):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen([*LIEN, *arguments], env=environment(), **{**pipes, **options})


def as_json(url, field):
    value = field_value(url, field)
    if field == "params":
        return list(map(list, value.items()))
    return list(value) if field == "segments" else str(value) if field == "ip" and value else value


def test_every_field_is_the_attribute():
    lines = [*corpus("books")[::20], "ssh://u:p%0A@1.2.3.4:5/a.b?list=%FF#", "me@bücher.example"]
    fields = [*FIELDS, "param.list"]
    printed = lien("get", ",".join(fields), "--json", stdin="\n".join(lines)).stdout.splitlines()
    for line, row in zip(lines, map(json.loads, printed), strict=True):
        try:
            expected = {field: as_json(URL.guess(line), field) for field in fields}
        except InvalidURL as error:
            expected = {**dict.fromkeys(fields), "error": error.code}
        assert row == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_files_as_people_save_them(encoding, line_end):
    text = line_end.join(["bücher.example", "", '"https://example.com/é"', ""])
    result = lien("get", "url", stdin=text.encode(encoding))
    assert result.stdout == "https://xn--bcher-kva.example/\n\nhttps://example.com/%C3%A9\n"


def test_a_legacy_encoding_is_named_not_guessed():
    data = "example.com/é\nexample.org\n".encode("cp1252")
    result = lien("get", "url", stdin=data)
    assert (result.returncode, result.stdout) == (1, "\nhttps://example.org/\n")
    assert "--input-encoding" in result.stderr
    assert lien("get", "path", "--input-encoding", "cp1252", stdin=data).stdout == "/%C3%A9\n/\n"


def test_a_filter_passes_undecodable_bytes_through():
    with start("edit") as process:
        assert process.communicate(b"caf\xe9\n")[0] == b"caf\xe9\n"


def test_lines_are_counted_across_blocks():
    result = lien("get", "host", stdin="https://example.com/some/path\n" * 20_000 + "N/A\n")
    assert result.stdout == "example.com\n" * 20_000 + "\n"
    assert "line 20001:" in result.stderr


@pytest.mark.parametrize("command", [("get", "url"), ("edit",)])
def test_a_live_pipe_is_answered_line_by_line(command):
    with start(*command) as process:
        for host in (b"a.example", b"b.example"):
            process.stdin.write(host + b"\n")
            process.stdin.flush()
            assert process.stdout.readline() == b"https://" + host + b"/\n"
        process.stdin.close()


@posix_only
@pytest.mark.parametrize("command", [("get", "url"), ("edit",)])
def test_a_closed_pipe_ends_quietly(command, tmp_path):
    (tmp_path / "urls.txt").write_text("https://example.com/\n" * 100_000)
    with start(*command, "-f", tmp_path / "urls.txt") as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


@posix_only
@pytest.mark.parametrize("command", [("get", "url"), ("edit",), ("check",), ("extract",)])
def test_an_endless_line_is_refused_within_a_memory_cap(command):
    import resource

    def cap_memory():
        resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))

    with (
        open("/dev/zero", "rb") as zeros,
        start(*command, stdin=zeros, preexec_fn=cap_memory) as run,
    ):
        message = run.communicate(timeout=100)[1].decode()
    assert run.returncode == 1
    assert "limit" in message
    assert len(message) < 200


@posix_only
@pytest.mark.parametrize(
    ("closed", "output"), [("<&-", b""), ("N/A 2>&-", b"\n"), ("a.com >&-", b"")]
)
def test_a_closed_stream(closed, output):
    result = subprocess.run(
        ["sh", "-c", f'"$@" get host {closed}', "sh", *LIEN], capture_output=True
    )
    assert result.stdout == output
    assert b"Traceback" not in result.stderr


def imported_by(code):
    listing = f"import sys\ntry:\n    {code}\nfinally:\n    print(*sys.modules, file=sys.stderr)"
    return set(subprocess.run([sys.executable, "-c", listing], capture_output=True).stderr.split())


def test_get_imports_nothing_heavy():
    code = "sys.argv[1:] = ['get', 'host', 'a.example']; from lien.cli import main; main()"
    modules = imported_by(code)
    assert b"lien.cli.get" in modules
    assert not modules & {b"pyarrow", b"rich", b"jinja2", b"duckdb"}


def test_import_loads_no_table_and_no_heavy_module():
    modules = imported_by("import lien; lien.URL('https://bücher.example/').host") - imported_by(
        "0"
    )
    assert b"lien.url" in modules
    assert not modules & {b"typing", b"re", b"cython", b"unicodedata2", b"lien._core.suffix_list"}


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_examples(command):
    assert f"  lien {command} " in lien(command, "--help").stdout.replace("|", " ")


def test_shell_completion():
    words = {"_LIEN_COMPLETE": "bash_complete", "COMP_WORDS": "lien edit --dr", "COMP_CWORD": "2"}
    assert lien(env=words).stdout == "plain,--drop-param\n"
    assert "complete " in lien(env={"_LIEN_COMPLETE": "bash_source"}).stdout
