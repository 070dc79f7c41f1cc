"""The links of real pages, and how time grows with the size of a page and of a site.

The pages are those of Debian's python3.11-doc and debian-reference-fr.
"""

import io
import shutil
import sys
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path
from urllib.parse import urljoin

import lxml.html
from linkify_it import LinkifyIt
from timing import race

from lien import links
from lien.cli.site import command

SITES = {
    "python3.11-doc": Path("/usr/share/doc/python3.11/html"),
    "debian-reference-fr": Path("/usr/share/debian-reference"),
}
BASE = "https://docs.example/"
# With linear time, the ratio of a job to itself at ten times the size is 1.
LINEAR = 0.7


def with_lien(pages):
    for url, page in pages:
        [link.url for link in links.find(page, url)]


def with_xpath(pages):
    """The quickest way with lxml, which misses srcset, styles and <base>."""
    for url, page in pages:
        [urljoin(url, text) for text in lxml.html.fromstring(page).xpath("//@href | //@src")]


def with_iterlinks(pages):
    for url, page in pages:
        [urljoin(url, link[2]) for link in lxml.html.fromstring(page).iterlinks()]


def run(inputs, wanted):
    for name, folder in SITES.items():
        if not folder.is_dir():
            print(f"pages: left out, as {name} is not installed", file=sys.stderr)
            return
        if wanted(job := f"Links of a page, resolved ({name})"):
            paths = sorted(folder.rglob("*.html"))
            pages = [(f"{BASE}{path.relative_to(folder)}", path.read_bytes()) for path in paths]
            rivals = {"lien": with_lien, "lxml xpath": with_xpath, "lxml iterlinks": with_iterlinks}
            yield race(
                job, rivals, count=len(pages), unit="µs", target=3, prepare=lambda p=pages: (p,)
            )
    if wanted(job := "Addresses in prose, a file of the Python manual"):
        sources = sorted(SITES["python3.11-doc"].glob("_sources/howto/*.txt"))
        yield in_texts(job, [path.read_text(encoding="utf-8") for path in sources], "µs")
    if wanted(job := "Addresses in prose, a sentence"):
        yield in_texts(job, [f"Read it (at {url}), then." for url in inputs.real[:2000]], "ns")
    reference = SITES["debian-reference-fr"]
    if wanted(job := "Rewrite a page ten times the size"):
        yield larger_page(job, (reference / "ch01.fr.html").read_bytes())
    for action in ("check", "absolutize"):
        if wanted(job := f"`lien site {action}` on a site ten times the size"):
            yield larger_site(job, action, reference)
    for action, *options in (
        ("links",),
        ("relativize",),
        ("migrate", "--from", BASE, "--to", "https://new.example/docs/"),
        ("find", "title=debian"),
    ):
        if wanted(job := f"`lien site {action}` (debian-reference-fr)"):
            yield race(job, {"lien": partial(visit, action, reference, *options)}, unit="ms")


def in_texts(job, texts, unit):
    # lien too leaves bare domains and e-mail addresses.
    linkify = LinkifyIt(options={"fuzzy_link": False, "fuzzy_email": False})
    rivals = {
        "lien": lambda: list(map(links.in_text, texts)),
        "linkify-it-py": lambda: list(map(linkify.match, texts)),
    }
    return race(job, rivals, count=len(texts), unit=unit)


def visit(action, folder, *options):
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        command.main([action, str(folder), "--base", BASE, *options], standalone_mode=False)


def larger_page(job, page):
    def rewrite(content):
        return links.rewrite(content, BASE, lambda link: link.url)

    large = page * 10
    rivals = {
        "lien": lambda: rewrite(large),
        "ten small pages": lambda: [rewrite(page) for _ in range(10)],
    }
    return race(job, rivals, unit="ms", target=LINEAR)


def larger_site(job, action, site):
    with tempfile.TemporaryDirectory() as large:
        copies = [Path(large, str(number)) for number in range(10)]
        for copy in copies:
            shutil.copytree(site, copy)
        rivals = {
            "lien": lambda: visit(action, large),
            "ten small sites": lambda: [visit(action, copy) for copy in copies],
        }
        return race(job, rivals, unit="ms", target=LINEAR)
