"""Columns of a million rows, and of ten."""

import itertools
import os

# Read once, as Polars is imported. The targets are for one thread.
os.environ["POLARS_MAX_THREADS"] = "1"

import polars as pl
import polars_istr
import polars_tldextract
import pyarrow as pa
from timing import race

from lien import columns

ROWS = 1_000_000


def run(inputs, wanted):
    rows = list(itertools.islice(itertools.cycle(inputs.real), ROWS))
    frame = pl.DataFrame({"u": rows})
    series = frame["u"]
    array = pa.array(rows)
    references = pa.repeat("../a/b.html", ROWS)
    few = frame.head(10)

    def repeated(call):
        return lambda: [call() for _ in range(200)]

    jobs = [
        (
            "Column of hosts, one thread",
            {
                "lien": lambda: columns.extract(series, "host", threads=1),
                "polars-istr": lambda: frame.select(polars_istr.url_host("u")),
            },
            {"count": ROWS, "target": 3},
        ),
        (
            "Column of registrable domains, one thread",
            {
                "lien": lambda: columns.extract(series, "registrable_domain", threads=1),
                "polars-tldextract": lambda: frame.select(
                    polars_tldextract.registrable_domain("u")
                ),
            },
            {"count": ROWS, "target": 1.5},
        ),
        (
            "Column of hosts, two threads",
            {
                "lien": lambda: columns.extract(array, "host", threads=2),
                "one thread": lambda: columns.extract(array, "host", threads=1),
            },
            {"count": ROWS, "target": 1.7},
        ),
        (
            "Columns of host, path and query, one thread",
            {
                "lien": lambda: columns.extract(series, ["host", "path", "query"], threads=1),
                "polars-istr": lambda: frame.select(
                    host=polars_istr.url_host("u"),
                    path=polars_istr.url_path("u"),
                    query=polars_istr.url_query("u"),
                ),
            },
            {"count": ROWS},
        ),
        *(
            (f"columns.{name}, one thread", {"lien": call}, {"count": ROWS})
            for name, call in {
                "join": lambda: columns.join(array, references, threads=1),
                "without_params": lambda: columns.without_params(array, "utm_*", threads=1),
                "encode": lambda: columns.encode(array, threads=1),
                "decode": lambda: columns.decode(array, threads=1),
            }.items()
        ),
        (
            "Column of ten hosts",
            {
                "lien": repeated(lambda: columns.extract(few["u"], "host")),
                "polars-istr": repeated(lambda: few.select(polars_istr.url_host("u"))),
            },
            {"count": 200, "unit": "µs"},
        ),
    ]
    for job, rivals, options in jobs:
        if wanted(job):
            yield race(job, rivals, **options)
