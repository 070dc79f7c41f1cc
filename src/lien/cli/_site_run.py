"""What the `lien site` commands share: the folder, progress, reports and diffs."""

from __future__ import annotations

import functools
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from lien._secrets import redact
from lien.cli._input import URLType
from lien.cli._wording import counted
from lien.site.prefix import Prefix

if TYPE_CHECKING:
    from lien.links import Link
    from lien.links._page import Page
    from lien.site.folder import Entry
    from lien.site.spelling import Change

SECONDS_BEFORE_PROGRESS = 0.5

# Tabs and the carriage return of a line end are harmless.
_UNSAFE = re.compile(r"[\0-\x08\n-\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]|\r(?!\Z)")


class PrefixType(URLType):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return Prefix(super().convert(value, param, ctx))
        except ValueError as error:
            self.fail(str(error), param, ctx)


folder_argument = click.argument(
    "directory", metavar="DIR", type=click.Path(exists=True, file_okay=False, path_type=Path)
)
base_option = functools.partial(
    click.option, "--base", type=PrefixType(), help="The address where DIR is served."
)
write_option = click.option("--write", is_flag=True, help="Change the files, and print no diff.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON Lines.")


def printable(text: str) -> str:
    return _UNSAFE.sub(lambda char: ascii(char[0])[1:-1], text)


def say(line: str) -> None:
    print(printable(line))


def tell(message: str) -> None:
    print(printable(message), file=sys.stderr)


class Run:
    """One pass over a folder. A file that fails is reported, and the others get their turn."""

    def __init__(self, directory: Path, base: Prefix) -> None:
        from lien.site.folder import KINDS, Folder
        from lien.site.integrity import Pins

        self.has_failed = False
        self._changed_files = self._changed_links = 0
        self.folder = Folder(directory, base, self._report)
        self._pins = Pins(self.folder)
        self.documents = [file for file in self.folder.files if file.suffix in KINDS]
        for symlink in self.folder.outward_links:
            if symlink.suffix in KINDS or not symlink.suffix:
                tell(f"lien: {symlink.name}: skipped, as it is a symlink that leads outside DIR")
        if not self.documents and not self.has_failed:
            raise ValueError(f"{directory}: the folder holds no page, style sheet, sitemap or feed")

    def _report(self, name: str, error: Exception) -> None:
        self.has_failed = True
        tell(f"lien: {name}: {redact(getattr(error, 'strerror', None) or str(error))}")

    @contextmanager
    def guarding(self, file: Entry) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError) as error:
            self._report(file.name, error)

    def pages(self, files: list[Entry] | None = None) -> Iterator[tuple[Entry, Page]]:
        for file in _with_progress(self.documents if files is None else files):
            page = None
            with self.guarding(file):
                page = self.folder.page(file)
            if page:
                yield file, page

    def texts(self) -> Iterator[tuple[Entry, str]]:
        """The text files that are not documents, such as scripts."""
        documents = set(self.documents)
        for file in _with_progress([file for file in self.folder.files if file not in documents]):
            text = ""
            with self.guarding(file):
                text = self.folder.text(file)
            yield file, text

    def edit(self, file: Entry, page: Page, change: Change, write: bool) -> str:
        """Write the changes or print them, and return the page's text as they leave it."""
        from lien.site.diff import diff_lines
        from lien.site.spelling import is_template

        def change_plain_link(link: Link) -> str | None:
            text = change(link)
            if text in (None, link.text) or not is_template(link):
                return text
            tell(f"{file.name}:{link.line}: not changed, as it holds template code")
            return None

        applied = []
        with self.guarding(file):
            edits = page.edits(change_plain_link)
            if edits and (pinning := self._pins.page_that_pins(file)):
                tell(f"{file.name}: not changed, as {pinning.name} holds its integrity hash")
            elif edits:
                data = page.edited_bytes(edits)
                if write:
                    self.folder.write(file, data)
                applied = edits
        self._changed_files += bool(applied)
        self._changed_links += len(applied)
        if applied and not write:
            for line in diff_lines(file.name, page.text, applied):
                # `patch` needs each byte as it is.
                print(printable(line) if sys.stdout.isatty() else line)
        return page.edited_text(applied)

    def summarize(self, write: bool) -> None:
        amount = f"{counted(self._changed_links, 'link')} in {counted(self._changed_files, 'file')}"
        if not self._changed_files:
            tell("Nothing to change.")
        else:
            tell(f"Changed {amount}." if write else f"Add --write to change {amount}.")

    def exit(self, failed: bool = False) -> None:
        click.get_current_context().exit(int(failed or self.has_failed))


def _with_progress(files: list[Entry]) -> Iterator[Entry]:
    """Yield the files. On a terminal, draw a bar once the run has proved long."""
    deadline = time.monotonic() + SECONDS_BEFORE_PROGRESS
    done = 0
    is_terminal = sys.stderr.isatty()
    while done < len(files) and not (is_terminal and time.monotonic() >= deadline):
        yield files[done]
        done += 1
    if done == len(files):
        return

    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as progress:
        task = progress.add_task("Files", total=len(files), completed=done)
        for file in files[done:]:
            yield file
            progress.advance(task)
