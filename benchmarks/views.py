"""Typed views: large `data:` URLs, and the few jobs that the standard library also does."""

import base64
import random
from pathlib import PurePosixPath
from urllib.parse import quote, urlsplit
from urllib.request import url2pathname, urlopen

from timing import race, race_statements
from w3lib.url import parse_data_uri

from lien import URL, schemes

DATA_SIZE = 10_000_000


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
