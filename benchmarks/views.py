"""Typed views: large `data:` URLs, and the few jobs that the standard library also does."""

import base64
import random
from pathlib import PurePosixPath
from urllib.parse import quote, urlsplit
from urllib.request import url2pathname, urlopen

from sqlalchemy import make_url
from timing import race, race_statements
from w3lib.url import parse_data_uri

from lien import URL, schemes

DATA_SIZE = 10_000_000
# One address for each view, with a number that makes each input different.
ADDRESSES = [
    *("about:page{}", "data:text/plain,a%20{}", "feed://example.com/{}.xml", "file:///srv/{}.csv"),
    *("ftp://example.com/pub/{};type=i", "git://example.com/{}.git", "https://example.com/?a={}"),
    *("imap://me@example.com/INBOX/;UID=1{}", "mailto:a@example.com?subject=a%20{}"),
    *("news:comp.lang.v{}", "pop://me{}@example.com", "rsync://example.com/module/{}"),
    *("sftp://me@example.com/~/{}", "ssh://me@example.com/{}", "tel:+1-201-555-0100;ext={}"),
    *("urn:ietf:rfc:{}", "postgresql://me@a.example:5432,b.example/db{}"),
]


def decoding(job, text, payload):
    # w3lib is much quicker on bytes, which spare it a pass that makes the text safe.
    as_bytes = text.encode()
    rivals = {
        "lien": lambda: schemes.parse(text).data,
        "w3lib": lambda: parse_data_uri(text).data,
        "w3lib on bytes": lambda: parse_data_uri(as_bytes).data,
        "urllib": lambda: urlopen(text).read(),
    }
    assert all(decode() == payload for decode in rivals.values())
    return race(job, rivals, unit="ms", target=1)


def run(inputs, wanted):
    payload = random.Random(0).randbytes(DATA_SIZE)
    if wanted(job := "Decode a data: URL of 10 MB, base64"):
        yield decoding(job, f"data:image/png;base64,{base64.b64encode(payload).decode()}", payload)
    if wanted(job := "Decode a data: URL of 10 MB, percent-encoded"):
        lines = "\n".join(inputs.real).encode()
        payload = (lines * (DATA_SIZE // len(lines) + 1))[:DATA_SIZE]
        yield decoding(job, f"data:text/plain,{quote(payload)}", payload)

    if wanted(job := "A typed view, parsed and written (mean of 17 schemes)"):
        texts = [address.format(n) for address in ADDRESSES for n in range(200)]
        yield race_statements(job, {"lien": "str(parse(x))"}, texts, {"parse": schemes.parse})
    if wanted(job := "Read a connection string"):
        texts = [f"postgresql+psycopg://app:p%40{n}@db.example:5432/main?a=b" for n in range(2000)]
        statements = {"lien": "DSN.parse(x)", "SQLAlchemy": "make_url(x)"}
        yield race_statements(job, statements, texts, {"DSN": schemes.DSN, "make_url": make_url})
    if wanted(job := "A web search, built and read back"):
        statements = {"lien": "WebSearch.parse(WebSearch(x, language='fr').url)"}
        yield race_statements(job, statements, inputs.real[:2000], {"WebSearch": schemes.WebSearch})

    paths = [PurePosixPath(f"/srv/data/year {n}/résumé-{n}.csv") for n in range(2000)]
    namespace = {
        "URL": URL,
        "PurePosixPath": PurePosixPath,
        "url2pathname": url2pathname,
        "urlsplit": urlsplit,
    }
    if wanted(job := "A path to a file: URL"):
        # From text, since a path keeps what it has computed.
        statements = {
            "lien": "URL.from_path(x)",
            "pathlib": "PurePosixPath(x).as_uri()",
        }
        yield race_statements(job, statements, list(map(str, paths)), namespace)
    if wanted(job := "A file: URL to a path"):
        statements = {
            "lien": "URL(x).to_path('posix')",
            "urllib": "PurePosixPath(url2pathname(urlsplit(x).path))",
        }
        yield race_statements(job, statements, [path.as_uri() for path in paths], namespace)
