"""Whole processes, from start to exit."""

import itertools
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import race

from lien import URI, percent

LINES = 1_000_000
CAN_ADA_LOOP = """
import sys
from can_ada import parse
write = sys.stdout.write
for line in open(sys.argv[1], encoding="utf-8"):
    write(parse(line).hostname + "\\n")
"""


def process(*command):
    return lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True)


def python(*arguments):
    return process(sys.executable, *arguments)


def lien(*arguments):
    return process(str(Path(sys.executable).with_name("lien")), *arguments)


def trurl(*arguments):
    """trurl takes part only where it is installed."""
    return {"trurl": process("trurl", *arguments)} if shutil.which("trurl") else {}


def is_decodable(line):
    return "\ufffd" not in percent.decode(line, errors="replace")


def write_lines(path, lines):
    # trurl refuses some of what browsers repair, and would spend its time on messages.
    lines = [line for line in lines if URI.parse(line) and is_decodable(line)]
    lines = itertools.islice(itertools.cycle(lines), LINES)
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return str(path)


def jobs(plain, queries):
    get = {
        "lien": lien("get", "host", "-f", plain),
        "a can_ada loop": python("-c", CAN_ADA_LOOP, plain),
        **trurl("--get", "{host}", "-f", plain),
    }
    yield "`lien get host`, a million lines", get, 3
    set_host = {
        "lien": lien("edit", "--set", "host=example.org", "-f", plain),
        **trurl("--set", "host=example.org", "-f", plain),
    }
    yield "`lien edit --set`, a million lines", set_host, 2
    drop = {
        "lien": lien("edit", "--drop-param", "utm_*", "-f", queries),
        **trurl("--qtrim", "utm_*", "-f", queries),
    }
    yield "`lien edit --drop-param`, a million lines", drop, 2
    set_parameter = {
        "lien": lien("edit", "--param", "page=2", "-f", queries),
        **trurl("--replace-append", "page=2", "-f", queries),
    }
    yield "`lien edit --param`, a million lines", set_parameter, 2
    as_json = {"lien": lien("get", "host,path,params", "--json", "-f", queries)}
    yield "`lien get --json`, a million lines", as_json, None
    for command in (
        "join https://example.com/",
        "relative https://example.com/",
        "encode",
        "decode",
        "extract",
    ):
        name = command.split()[0]
        yield f"`lien {name}`, a million lines", {"lien": lien(*command.split(), "-f", plain)}, None
    one = {"lien": lien("get", "host", "https://example.com/"), "bare Python": python("-c", "")}
    yield "`lien get host URL`", one, None
    yield "`lien search WORDS`", {"lien": lien("search", "red", "fox")}, None
    imports = {"lien": python("-c", "import lien"), "bare Python": python("-c", "")}
    yield "`import lien`, with the interpreter's start", imports, None


def run(inputs, wanted):
    with tempfile.TemporaryDirectory() as folder:
        plain = write_lines(Path(folder, "plain.txt"), inputs.real)
        queries = write_lines(Path(folder, "queries.txt"), inputs.with_queries())
        for job, rivals, target in jobs(plain, queries):
            if wanted(job):
                yield race(job, rivals, unit="ms", target=target)
