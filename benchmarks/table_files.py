"""`lien table` on 1 and 10 million rows: the time for a row, and the most memory that it holds."""

import csv
import itertools
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from timing import Result

SIZES = (1_000_000, 10_000_000)
# The unit of `ru_maxrss`.
BYTES = 1 if sys.platform == "darwin" else 1024


def write_csv(path, urls, size):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "url"])
        writer.writerows(zip(range(size), itertools.cycle(urls)))


def measure(*arguments):
    """Seconds and peak megabytes. A small process starts lien, whose peak includes its parent's."""
    script = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], check=True, stderr=subprocess.DEVNULL);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    lien = [sys.executable, "-m", "lien", "table", *arguments, "--rejects", os.devnull]
    start = time.perf_counter()
    peak = subprocess.check_output([sys.executable, "-S", "-c", script, *lien])
    return time.perf_counter() - start, int(peak) * BYTES / 1e6


def run(inputs, wanted):
    for size in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder, "in.csv")
            for output in ("csv", "parquet"):
                job = f"`lien table`, {size:,} rows, CSV to {output}"
                if not wanted(job):
                    continue
                if not source.exists():
                    write_csv(source, inputs.real, size)
                seconds, megabytes = measure(
                    source, "--add", "host,registrable_domain", "-o", Path(folder, f"out.{output}")
                )
                yield Result(f"{job}: time for a row", "ns", None, {"lien": seconds * 1e9 / size})
                yield Result(f"{job}: peak memory", "MB", None, {"lien": megabytes})
