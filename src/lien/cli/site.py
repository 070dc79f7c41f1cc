"""`lien site`: the links of a folder of pages."""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from lien._files import replacing
from lien._secrets import excerpt, redact
from lien.cli._site_run import (
    PrefixType,
    Run,
    base_option,
    folder_argument,
    json_option,
    say,
    tell,
    write_option,
)
from lien.cli._wording import counted
from lien.site.prefix import Prefix

if TYPE_CHECKING:
    from lien.site.spelling import Change


def _examples(*lines: str) -> str:
    return "\b\nExamples:\n" + "".join(f"  lien site {line}\n" for line in lines)


@click.group(
    "site",
    epilog=_examples(
        "check public --base https://example.com/",
        "migrate public --from https://old.example/ --to https://new.example/ --write",
    ),
)
def command() -> None:
    """List, check and rewrite the links of a folder of pages, offline."""


@command.command(epilog=_examples("links public --base https://example.com/ --external --json"))
@folder_argument
@base_option(required=True)
@click.option("--internal", is_flag=True, help="Only the links that lead under the base.")
@click.option("--external", is_flag=True, help="Only the others.")
@json_option
def links(directory: Path, base: Prefix, internal: bool, external: bool, as_json: bool) -> None:
    """List the links of pages, style sheets, sitemaps and feeds."""
    run = Run(directory, base)
    for file, page in run.pages():
        for link in page.links:
            is_internal = link.url in base
            if link.role == "base" or (internal != external and is_internal != internal):
                continue
            url = link.url and str(link.url)
            if as_json:
                place = {"file": file.name, "line": link.line, "column": link.column}
                what = {"url": url, "text": link.text, "tag": link.tag, "attribute": link.attribute}
                print(json.dumps({**place, **what, "internal": is_internal}))
            else:
                say(f"{file.name}:{link.line}: {url or 'not a URL: ' + excerpt(link.text)}")
    run.exit()


@command.command(epilog=_examples("check public --base https://example.com/ --ignore wrong-case"))
@folder_argument
@base_option(required=True)
@click.option(
    "--ignore",
    multiple=True,
    type=click.Choice(
        [
            *["missing-file", "missing-anchor", "wrong-case", "outside"],
            *["local-file", "mixed-content", "bare-ampersand", "invalid-url"],
        ]
    ),
    metavar="CODE",
    help="Leave out the faults of this kind.",
)
@json_option
def check(directory: Path, base: Prefix, ignore: tuple[str, ...], as_json: bool) -> None:
    """Report broken internal links. The exit code is 1 if there is one.

    The codes are missing-file, missing-anchor, wrong-case, outside, local-file, mixed-content,
    bare-ampersand and invalid-url.
    """
    from lien.site.check import Checker

    run = Run(directory, base)
    checker = Checker(run.folder)
    count = 0
    for file, page in run.pages():
        for found in checker.findings(file, page):
            if found.code in ignore:
                continue
            count += 1
            if as_json:
                print(json.dumps(found._replace(link=redact(found.link))._asdict()))
            else:
                place = f"{found.file}:{found.line}"
                say(f"{place}: {found.code}: {_shown(found.link)}: {found.message}")
    if count and not as_json:
        tell(f"Found {counted(count, 'fault')}.")
    run.exit(count > 0)


def _shown(link: str) -> str:
    return excerpt(link) if len(link) > 200 or "@" in link else redact(link)


def _rewrite(run: Run, change: Change, write: bool) -> None:
    for file, page in run.pages():
        run.edit(file, page, change, write)
    run.summarize(write)
    run.exit()


@command.command(epilog=_examples("relativize public --base https://example.com/ --write"))
@folder_argument
@base_option(required=True)
@click.option("--root", is_flag=True, help="Write paths from the root, such as /a/b.html.")
@write_option
def relativize(directory: Path, base: Prefix, root: bool, write: bool) -> None:
    """Make internal links relative.

    Canonical and Open Graph links, sitemaps and feeds stay absolute. Without --write, a diff is
    printed and no file changes.
    """
    from lien.site.spelling import relativizing

    _rewrite(Run(directory, base), relativizing(base, root), write)


@command.command(epilog=_examples("absolutize public --base https://example.com/ --write"))
@folder_argument
@base_option(required=True)
@write_option
def absolutize(directory: Path, base: Prefix, write: bool) -> None:
    """Make links absolute.

    Links within a page, such as #top, stay. Without --write, a diff is printed and no file changes.
    """
    from lien.site import spelling

    _rewrite(Run(directory, base), spelling.absolutize, write)


@command.command(
    epilog=_examples(
        "migrate public --from https://old.example/ --to https://new.example/",
        "migrate public --from example.com/blog --to blog.example.com --redirects map.tsv --write",
    )
)
@folder_argument
@click.option("--from", "old", type=PrefixType(), required=True, help="The old address.")
@click.option("--to", "new", type=PrefixType(), required=True, help="The new address.")
@base_option(help="The address where DIR was served. Default: the old address.")
@click.option(
    "--redirects",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write each file's old and new URL here, with a tab between.",
)
@write_option
def migrate(
    directory: Path,
    old: Prefix,
    new: Prefix,
    base: Prefix | None,
    redirects: Path | None,
    write: bool,
) -> None:
    """Move links to a new host, scheme or path prefix.

    Mentions of the old address that are not links, such as those in scripts, are listed and left.
    Without --write, a diff is printed and no page changes.
    """
    from lien.site.migration import Migration

    if old.url == new.url:
        raise click.UsageError("--from and --to are the same address")
    run = Run(directory, base or old)
    migration = Migration(run.folder, old, new)
    map_path = redirects and redirects.resolve()
    if redirects:
        is_page = any(run.folder.path / file.name == map_path for file in run.documents)
        if is_page or _holds_other_text(redirects):
            raise click.UsageError("--redirects needs a file of its own, not a page or other rules")
        rows = "".join(f"{before}\t{after}\n" for before, after in migration.redirects())
        with replacing(redirects) as temporary:
            temporary.write_bytes(rows.encode())

    def list_mentions(name: str, text: str) -> None:
        for line, mention in sorted([*migration.mentions(text), *migration.paths_left(text)]):
            tell(f"{name}:{line}: not changed: {_shown(mention)}")

    for file, page in run.pages():
        plan = migration.plan(page)
        list_mentions(file.name, run.edit(file, page, plan.texts.get, write))
        for link in plan.doubts[:1]:
            count = counted(len(plan.doubts), "link")
            texts = ", ".join(dict.fromkeys(_shown(doubt.text) for doubt in plan.doubts))
            tell(f"{file.name}:{link.line}: {count} taken as already moved: {texts}")
    for file, text in run.texts():
        if run.folder.path / file.name != map_path:
            list_mentions(file.name, text)
    run.summarize(write)
    run.exit()


def _holds_other_text(redirects: Path) -> bool:
    """Only an earlier map may be replaced. A server's own rules would be lost."""
    lines = redirects.read_bytes().splitlines() if redirects.is_file() else []
    return not all(re.fullmatch(rb"\w+://\S+\t\w+://\S+", line) for line in lines)


@command.command(
    epilog=_examples(
        "find library --base https://example.com/ author=hugo year=1862",
        "find library --base https://example.com/ identifier=urn:isbn:978-2-07-040922-8",
    )
)
@folder_argument
@click.argument("terms", nargs=-1, required=True, metavar="FIELD=TEXT...")
@base_option(required=True)
@json_option
def find(directory: Path, terms: tuple[str, ...], base: Prefix, as_json: bool) -> None:
    """Print the URLs of the pages that have these characteristics.

    The fields are title, author, date (or year), language (or lang), identifier (or isbn, urn),
    subject, publisher and description. A fragment is enough, in any case and without accents. The
    exit code is 1 if no page matches.
    """
    from lien.site.characteristics import characteristics_of, criterion_of, meets

    try:
        criteria = [criterion_of(term) for term in terms]
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="FIELD=TEXT") from None
    run = Run(directory, base)
    count = 0
    for file, page in run.pages([file for file in run.documents if file.is_page]):
        found = characteristics_of(page)
        if meets(found, criteria):
            count += 1
            record = {"url": str(page.url), "file": file.name, **found}
            print(json.dumps(record) if as_json else page.url)
    if not count:
        tell("No page matches.")
    run.exit(not count)
