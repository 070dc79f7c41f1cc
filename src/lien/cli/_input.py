"""The input rules that commands share: where lines come from, and what a bad one does."""

from __future__ import annotations

import functools
import io
import sys
from collections.abc import Callable, Iterator
from typing import Any

import click

from lien import URL, InvalidURL
from lien._core.codes import MAX_URL_SIZE
from lien._core.lines import has_two_columns, is_blank

READ_SIZE = 1 << 17
# A line up to this size is one bad line among others. Past it, the input may have no end.
MAX_LINE_SIZE = 2 * MAX_URL_SIZE


class URLType(click.ParamType):  # type: ignore[type-arg]
    """An option that holds one address, read as an address bar reads it."""

    name = "url"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> URL:
        try:
            return value if isinstance(value, URL) else URL.guess(value)
        except InvalidURL as error:
            self.fail(str(error), param, ctx)


class EncodingType(click.ParamType):  # type: ignore[type-arg]
    name = "encoding"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        try:
            "".encode(value)
        except LookupError:
            self.fail(f"unknown encoding {value!r}", param, ctx)
        return str(value)


class Input:
    """The lines of a command: its arguments, then its files, or else the standard input."""

    def __init__(
        self,
        arguments: tuple[str, ...],
        files: tuple[str, ...],
        encoding: str | None,
        base: URL | None = None,
        strict: bool = False,
    ) -> None:
        self.arguments = arguments
        self.files = files or (() if arguments else ("-",))
        self.encoding = encoding
        self.base = base
        self.guessing = base is None and not strict
        self.has_failed = False
        self._place = "argument"
        self._lines_before = 0

    @property
    def parse(self) -> Callable[[str], URL]:
        """The function that reads one line as the options say."""
        if self.guessing:
            return _guess_line
        base = self.base
        # Against a base, a blank line would be a reference to the base itself.
        return lambda line: URL(line, None if is_blank(line) else base)

    def blocks(self) -> Iterator[bytes]:
        """Whole lines of UTF-8 as they arrive, each ended by a line feed, or else each by NUL.

        After each block, call `advance` with its number of lines.
        """
        if self.arguments:
            # One argument is one line. It may hold line breaks, but never a NUL.
            yield "\0".join([*self.arguments, ""]).encode(errors="surrogateescape")
        yield from self._file_blocks()

    def _file_blocks(self) -> Iterator[bytes]:
        for name in self.files:
            self._place = "line" if name == "-" else f"{_shown(name)}, line"
            self._lines_before = 0
            with click.open_file(name, "rb") as file:
                yield from self._whole_lines(self._decoded(file))

    def line_lists(self) -> Iterator[list[str]]:
        """As `blocks`, but as text. Bytes that are not UTF-8 become lone surrogates."""
        if self.arguments:
            yield list(self.arguments)
        for block in self._file_blocks():
            lines = block.decode(errors="surrogateescape").split("\n")
            lines.pop()
            yield lines
            self.advance(len(lines))
            sys.stdout.flush()

    def advance(self, count: int) -> None:
        self._lines_before += count

    def place(self, index: int) -> str:
        """Where a line of the current block stands, such as `urls.txt, line 3`."""
        return f"{self._place} {self._lines_before + index + 1}"

    def report(self, index: int, problem: object) -> None:
        """Tell of a bad line of the current block. The exit code will be 1."""
        self.has_failed = True
        if isinstance(problem, InvalidURL) and problem.code == "invalid-unicode":
            problem = "The text is not UTF-8. Name its encoding, as in --input-encoding cp1252."
        print(f"lien: {self.place(index)}: {problem}", file=sys.stderr)

    def _decoded(self, file: Any) -> Iterator[bytes]:
        import codecs

        import webencodings

        name = self.encoding or "utf-8"
        # As in a browser, a byte order mark overrides the encoding that was named.
        encoding = webencodings.Encoding(name, codecs.lookup(name))
        decoder = io.IncrementalNewlineDecoder(
            webencodings.IncrementalDecoder(encoding, "surrogateescape"), translate=True
        )
        while data := file.read1(READ_SIZE):
            # Files joined by `cat` keep their byte order marks.
            text = decoder.decode(data).replace("\n\ufeff", "\n")
            yield text.encode(errors="surrogateescape")
        yield decoder.decode(b"", final=True).encode(errors="surrogateescape")

    def _whole_lines(self, pieces: Iterator[bytes]) -> Iterator[bytes]:
        pending = bytearray()
        for piece in pieces:
            end = piece.rfind(b"\n") + 1
            if end:
                block = b"".join([pending, memoryview(piece)[:end]])
                pending.clear()
                yield block
            pending += piece[end:]
            if len(pending) > MAX_LINE_SIZE:
                raise ValueError(f"{self.place(0)}: over the limit of 128 MiB for a line; stopped")
        if pending:
            yield b"".join([pending, b"\n"])


def _guess_line(line: str) -> URL:
    if "\t" in line and has_two_columns(line):
        # A parser would drop the tab, and glue the next column onto the address.
        reason = "The line has several columns."
        raise InvalidURL("not-an-address", reason, None, "Pick one with cut, or use lien table.")
    return URL.guess(line)


def _shown(name: str) -> str:
    return name if name.isprintable() else repr(name)


def reads_lines(metavar: str, *, urls: bool = True) -> Callable[[Callable[..., None]], Any]:
    """Give a command its lines as `source`, and exit with 1 if one was reported.

    With `urls`, the command also takes --base and --strict.
    """
    options = [
        click.argument("arguments", nargs=-1, metavar=f"[{metavar}]..."),
        click.option(
            "-f",
            "--file",
            "files",
            multiple=True,
            type=click.Path(exists=True, dir_okay=False, allow_dash=True),
            help="Read lines from a file. Without it or arguments, the standard input is read.",
        ),
        click.option(
            "--input-encoding", type=EncodingType(), help="The encoding of files. Default: UTF-8."
        ),
    ]
    if urls:
        options += [
            click.option("--base", type=URLType(), help="Read each line as a reference from here."),
            click.option("--strict", is_flag=True, help="Refuse a line that has no scheme."),
        ]

    def decorate(function: Callable[..., None]) -> Any:
        @functools.wraps(function)
        def run(arguments: Any, files: Any, input_encoding: Any, **others: Any) -> None:
            reading = {name: others.pop(name) for name in ("base", "strict") if urls}
            source = Input(arguments, files, input_encoding, **reading)
            function(source=source, **others)
            if source.has_failed:
                click.get_current_context().exit(1)

        return functools.reduce(lambda command, option: option(command), reversed(options), run)

    return decorate
