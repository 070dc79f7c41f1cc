"""Make this many calls, failing ones included, and fail if memory grows. Default: ten million."""

import resource
import sys
from contextlib import suppress

from lien import URI, URL, InvalidURL, Params, hosts, percent

# Long enough to leave the stack, since a leak of the heap is what this looks for.
LONG = "é" * 300
PAGE = URL(f"https://u:p@www.bücher.example/{LONG}/a.b?a=1&utm_id={LONG}#f")
CALLS = [
    lambda: URL(f"https://ex%61mple.com/\t{LONG}", PAGE),
    lambda: URL(f"https://{LONG}@h:x"),
    lambda: URL.parse(f"https://{LONG}%20"),
    lambda: URL("https://e\u0301.example/?é", encoding="latin-1"),
    lambda: URL.guess(f"example.com/{LONG}"),
    lambda: URL.guess(f"report.pdf/{LONG}"),
    lambda: URI(f"a/{LONG}", iri=True).join("../b").normalize(),
    lambda: URI("a b"),
    lambda: (PAGE.segments, PAGE.unicode_host, PAGE.registrable_domain, PAGE.params.items()),
    lambda: PAGE.with_params(a=LONG).without_params("utm_*").clean(),
    lambda: PAGE.replace(path=LONG, host="a/b"),
    lambda: PAGE.child(LONG).parent,
    lambda: Params({"a": LONG}).to_form(),
    lambda: percent.decode(percent.encode(LONG) + "%FC"),
    lambda: hosts.to_unicode(LONG + ".example"),
    lambda: hosts.registrable_domain(LONG + " "),
]
TOLERANCE_IN_BYTES = 1 << 20


def peak_after(count):
    for _ in range(count // len(CALLS)):
        for call in CALLS:
            with suppress(InvalidURL):
                call()
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit, sys.getallocatedblocks()


def main(count=10_000_000):
    before, after = peak_after(20_000), peak_after(int(count))
    grown, blocks = after[0] - before[0], after[1] - before[1]
    print(f"{int(count):,} calls: peak memory grew by {grown:,} bytes, live objects by {blocks:,}")
    return grown > TOLERANCE_IN_BYTES or blocks > 1000


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
