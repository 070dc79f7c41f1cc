"""Sets of inputs derived from one file of URLs, with a fixed seed."""

import random
from pathlib import Path

import can_ada
import crup

from lien import URL, percent

WORDS = [
    "bücher",
    "éditeur",
    "münchen",
    "пример",
    "новости",
    "例え",
    "中文网",
    "δοκιμή",
    "한국",
    "señal",
]
VALUES = [
    "42",
    "fr",
    "red%20fox",
    "caf%C3%A9+noir",
    "a1b2c3d4e5f60718",
    "https%3A%2F%2Fexample.org%2F",
]
NAMES = ["q", "page", "lang", "sort", "ref", "session", "utm_source", "utm_medium", "fbclid"]
REFERENCES = ["../{}", "{}", "/docs/{}", "img/{}?v=3", "#{}", "?q={}", "//cdn.example.org/{}"]


class Inputs:
    def __init__(self, path):
        self.path = Path(path)
        lines = self.path.read_text(encoding="utf-8").splitlines()
        self.real = [line for line in lines if all_accept(line)]
        self.random = random.Random(0)

    def _derived(self, change):
        return [text for text in (change(URL(line)) for line in self.real) if all_accept(text)]

    def needing_repair(self):
        def damage(url):
            scheme, host, path = url.scheme, url.host, url.path
            return self.random.choice(
                [
                    f"{scheme.upper()}://{host.title()}{path}",
                    f"{scheme}://{host}:{url.effective_port}{path}",
                    f"{scheme}://{host}/old/../.{path}",
                    f"{scheme}://{host}{path} copy (2).pdf",
                    f"{scheme}://{host}{path}?q=café noir",
                    f"  {scheme}://{host}{path}\n",
                    f"{scheme}://{host}{path}".replace("/", "\\"),
                ]
            )

        return self._derived(damage)

    def international(self):
        return self._derived(
            lambda url: f"https://www.{self.random.choice(WORDS)}.{url.public_suffix}{url.path}"
        )

    def with_queries(self):
        def add_query(url):
            names = ["id", *self.random.sample(NAMES, self.random.randint(2, 6))]
            self.random.shuffle(names)
            query = "&".join(f"{name}={self.random.choice(VALUES)}" for name in names)
            return str(url.replace(query=query))

        return self._derived(add_query)

    def references(self):
        """Pairs of a base and a reference."""
        names = [str(URL(line)).rpartition("/")[2] or "index.html" for line in self.real]
        self.random.shuffle(names)
        pairs = zip(self.real, names, strict=True)
        pairs = [(base, self.random.choice(REFERENCES).format(name)) for base, name in pairs]
        return [pair for pair in pairs if URL.parse(pair[1], pair[0])]

    def plain_texts(self):
        return [f"{line} {self.random.choice(WORDS)}" for line in self.real]

    def encoded_texts(self):
        return [percent.encode(text) for text in self.plain_texts()]


def all_accept(text):
    """Only web URLs that the fastest peers also parse are timed, so that none pays for errors."""
    url = URL.parse(text)
    try:
        crup.parse(text)
    except ValueError:
        return False
    return url is not None and url.origin is not None and can_ada.can_parse(text)
