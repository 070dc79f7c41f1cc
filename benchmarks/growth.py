"""Time and memory per byte at 100 kB and at 10 MB of one repeated piece. Linear work keeps both.

Usage: python benchmarks/growth.py. It prints the worst piece for each operation.
"""

import sys
import time
import tracemalloc
from contextlib import suppress

import lien
from lien import URI, URL, InvalidURL, links

SMALL, LARGE = 100_000, 10_000_000
# Caches alone make the large input a few times slower per byte. Quadratic work would be 100 times.
WORST_RATIO = 8
TEMPLATES = {
    "../": "https://h/{}",
    "a/": "https://h/{}",
    "@": "https://{}h/",
    ":@": "https://{}h/",
    "%": "https://h/{}?{}",
    "%C3%A9": "https://h/{}",
    "&a=1": "https://h/?{}",
    "a.": "https://{}com/",
    "(": "https://h/{}",
    ")": "https://h/{}",
    "//a:": "https://h/{}@",
    "\t": "https://h/{}a",
}


def edited(text):
    url = URL(text).replace(username="u", extension=None, name="a.b").child("c").parent
    return url.with_params(a=2).add_params(b=1).without_params("*c")


def read(text):
    url = URL(text)
    return url.segments, url.params.items(), url.registrable_domain, url.unicode_host


OPERATIONS = {
    "URL": URL,
    "URL.guess": lambda text: URL.guess(text.removeprefix("https://")),
    "URI, join, normalize": lambda text: URI(text).join("../a").normalize(),
    "fields": read,
    "edits": edited,
    "relative_to": lambda text: (URL("https://h/b").relative_to(text), URL(text).relative_to(text)),
    "clean": lambda text: URL(text).clean(sort_params=True, drop_index=True, drop_www=True),
    "display, redacted": lambda text: (URL(text).display(), URL(text).redacted()),
    "an error's message": lambda text: URL(text.replace("//", "//[", 1)),
    "explain": lien.explain,
    "check": lien.check,
    "links.in_text": lambda text: list(links.in_text(f"See ({text}).")),
    "links.find": lambda text: list(
        links.find(f'<img srcset="{text}"><a href="{text}">', "http://h")
    ),
}


def cost(operation, piece, size):
    """Nanoseconds per byte."""
    template = TEMPLATES[piece]
    text = template.replace("{}", piece * (size // len(piece) // template.count("{}")))
    best = float("inf")
    for _ in range(5 if size == SMALL else 1):
        start = time.process_time()
        with suppress(InvalidURL):
            operation(text)
        best = min(best, time.process_time() - start)
    return best * 1e9 / size


def peak(operation, piece, size):
    """Python's own peak memory, per byte."""
    tracemalloc.start()
    cost(operation, piece, size)
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return most / size


def main():
    print("| Operation | Slowest run of | ns a byte, 100 kB | 10 MB | Worst ratio | Bytes a byte |")
    print("|---|---|---|---|---|---|")
    worst = 0
    for name, operation in OPERATIONS.items():
        costs = {p: (cost(operation, p, SMALL), cost(operation, p, LARGE)) for p in TEMPLATES}
        piece = max(costs, key=lambda piece: costs[piece][1])
        # Below a nanosecond a byte, the ratio measures only page faults.
        ratio = max(large / max(small, 1) for small, large in costs.values())
        worst = max(worst, ratio)
        small, large = costs[piece]
        memory = f"{peak(operation, piece, SMALL):.0f}, {peak(operation, piece, LARGE):.0f}"
        print(
            f"| {name} | `{piece!a}` | {small:.0f} | {large:.0f} | {ratio:.1f} | {memory} |",
            flush=True,
        )
    return worst > WORST_RATIO


if __name__ == "__main__":
    sys.exit(main())
