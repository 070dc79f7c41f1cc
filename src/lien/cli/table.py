"""`lien table`: add fields to a table file, drop its duplicates, or count its values."""

from __future__ import annotations

import os
import stat
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

import click

from lien import URL
from lien._core.lines import escape_controls
from lien._extras import needs_extra
from lien._fields import FIELDS, field_code
from lien.cli._input import EncodingType, URLType
from lien.cli._wording import counted

if TYPE_CHECKING:
    from lien.tables._job import Tally
    from lien.tables._model import Batches

FORMATS = ("csv", "tsv", "jsonl", "parquet")
BAR_WIDTH = 30
_OUTPUT = click.Path(dir_okay=False, allow_dash=True)


def _field(_context: object, _option: object, name: str | None) -> str | None:
    try:
        if name is not None:
            field_code(name)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None
    return name


def _fields(context: object, option: object, lists: tuple[str, ...]) -> list[str | None]:
    names = dict.fromkeys(name.strip() for names in lists for name in names.split(","))
    return [_field(context, option, name) for name in names]


def _delimiter(_context: object, _option: object, text: str | None) -> str | None:
    text = "\t" if text in ("\\t", "tab") else text
    if text is not None and (len(text) != 1 or not text.isascii() or text in '"\r\n'):
        raise click.BadParameter("give one ASCII character, such as ';', or the word 'tab'")
    return text


@click.command(
    "table",
    epilog=f"""Fields: {", ".join(FIELDS)}, param.NAME.

\b
Examples:
  lien table visits.csv --add host,param.utm_source
  lien table crawl.jsonl.gz --add clean --dedupe -o pages.parquet --rejects bad.csv
  lien table urls.txt --count registrable_domain
""",
)
@click.argument(
    "source", metavar="IN", type=click.Path(exists=True, dir_okay=False, allow_dash=True)
)
@click.option(
    "--add",
    "fields",
    metavar="FIELDS",
    multiple=True,
    callback=_fields,
    help="The fields to add, with commas between.",
)
@click.option("--column", metavar="NAME", help="The column of URLs, by name or by number.")
@click.option("--dedupe", is_flag=True, help="Keep the first row for each clean URL.")
@click.option("--count", metavar="FIELD", callback=_field, help="Print a field's commonest values.")
@click.option("--top", type=click.IntRange(1), default=20, help="How many to print. Default: 20.")
@click.option("-o", "--output", type=_OUTPUT, help="Write to a file, in the format of its name.")
@click.option(
    "--rejects", type=_OUTPUT, help="Also write the bad rows to a file, with their cause."
)
@click.option("--prefix", default="", help="Put this before the name of each new column.")
@click.option("--base", type=URLType(), help="Read each cell as a reference from here.")
@click.option("--strict", is_flag=True, help="Refuse a URL that has no scheme.")
@click.option("--to", type=click.Choice(FORMATS), help="The format of the output. Default: csv.")
@click.option("--format", type=click.Choice([*FORMATS, "list"]), help="The format of IN.")
@click.option("--encoding", type=EncodingType(), help="The encoding of IN.")
@click.option("--delimiter", callback=_delimiter, help="The character between the cells of IN.")
@click.option(
    "--header-line",
    type=click.IntRange(0),
    metavar="N",
    help="The line of IN that names the columns, or 0 for none.",
)
@click.option(
    "--quotes/--no-quotes", default=None, help="Quotes in IN enclose cells, or are plain text."
)
def command(source: str, output: str | None, rejects: str | None, **given: Any) -> None:
    """Add fields to a table of URLs.

    IN is CSV, TSV, JSON Lines, Parquet or a plain list, gzipped or not; - is the standard input.
    A bad row is kept, with empty fields, and the exit code is then 1, unless --rejects is given.
    """
    if not (given["fields"] or given["dedupe"] or given["count"] or output or rejects):
        raise click.UsageError("Say what to do, with --add, --dedupe or --count.")
    if given["count"] and (output == "-" or (given["fields"] and not output)):
        raise click.UsageError(
            "--count prints on the standard output: give the table a file with -o."
        )
    output = output or (None if given["count"] else "-")
    _refuse_overlap(source, output, rejects, bool(given["count"]))
    with needs_extra("tables"):
        tally = _run(source, output, rejects, given)
    if given["count"]:
        _print_bars(tally.values, given["top"])
    sys.stdout.flush()
    print(_summary(tally), file=sys.stderr)
    if tally.causes and not rejects:
        click.get_current_context().exit(1)


def _run(source: str, output: str | None, rejects: str | None, given: dict[str, Any]) -> Tally:
    import pyarrow as pa

    from lien.tables._job import Job
    from lien.tables._model import Reading, format_of
    from lien.tables._reading import read_table
    from lien.tables._writing import table_writer

    notes: dict[str, None] = {}
    note = notes.setdefault
    targets = [
        (name, to or _format_for(name)) if name else None
        for name, to in [(output, given["to"]), (rejects, None)]
    ]
    if targets[0] == ("-", "parquet") and sys.stdout.isatty():
        raise click.UsageError("Parquet is not text: give it a file with -o.")
    reading = Reading(
        given["format"] or format_of(source),
        given["encoding"],
        given["delimiter"],
        given["quotes"],
        given["column"],
        given["header_line"],
    )
    base: URL | None = given["base"]
    job = Job(
        fields=given["fields"],
        prefix=given["prefix"],
        column=given["column"],
        base=base,
        guess=not given["strict"],
        dedupe=given["dedupe"],
        counted=given["count"],
        note=note,
    )
    try:
        with ExitStack() as stack:
            # The input closes first, since the output may replace it.
            write, reject = (
                stack.enter_context(table_writer(*target, reading.quotes is False, note))
                if target
                else None
                for target in targets
            )
            file = stack.enter_context(click.open_file(source, "rb"))
            batches = read_table(file, reading, [target[1] for target in targets if target], note)
            if sys.stderr.isatty() and not (output == "-" and sys.stdout.isatty()):
                batches = stack.enter_context(_with_progress(batches, file, job.tally))
            job.run(batches, write, reject)
    except (ValueError, pa.ArrowException) as error:
        raise ValueError(f"{'standard input' if source == '-' else source}: {error}") from None
    finally:
        for text in notes:
            print(f"lien: {text}", file=sys.stderr)
    return job.tally


def _format_for(name: str) -> str:
    from lien.tables._model import format_of, suffix_of

    if suffix_of(name) == ".txt":
        return "list"
    if format_of(name) is None and suffix_of(name):
        raise click.UsageError(
            f"{name!r} names no format that lien writes: end it in .csv, .tsv, .jsonl or .parquet."
        )
    return format_of(name) or "csv"


def _refuse_overlap(source: str, output: str | None, rejects: str | None, counting: bool) -> None:
    def identity(name: str, standard: int) -> object:
        try:
            status = os.stat(standard if name == "-" else name)
        except OSError:
            return os.path.realpath(name)
        return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else (name, standard)

    if output == "-" and identity(source, 0) == identity(output, 1):
        raise click.UsageError("IN is also the standard output. To replace a file, use -o.")
    others = [identity(source, 0), identity(output or "-", 1), identity("-", 1) if counting else 0]
    if rejects and identity(rejects, 1) in others:
        raise click.UsageError("--rejects needs a file of its own, not the input or the output.")


@contextmanager
def _with_progress(batches: Batches, file: Any, tally: Tally) -> Iterator[Batches]:
    from rich.console import Console
    from rich.progress import Progress

    size = os.fstat(file.fileno()).st_size if file.seekable() else None
    # Rich would otherwise take over the standard output, which holds the table.
    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        task = progress.add_task("Reading", total=size)

        def tracked() -> Batches:
            for rows in batches:
                yield rows
                done = file.tell() if size else None
                progress.update(task, completed=done, description=counted(tally.rows, "row"))

        yield tracked()


def _print_bars(counts: Counter[str | None], top: int) -> None:
    shown = counts.most_common(top)
    for value, count in shown:
        most = shown[0][1]
        bar = "█" * max(1, round(BAR_WIDTH * count / most))
        label = "(none)" if value is None else escape_controls(value) or "(empty)"
        print(f"{count:>{len(f'{most:,}')},}  {bar:<{BAR_WIDTH}}  {label}")
    if len(counts) > top:
        rest = counts.total() - sum(count for _, count in shown)
        print(f"and {counted(len(counts) - top, 'more value')}, in {counted(rest, 'row')}")


def _summary(tally: Tally) -> str:
    parts = [counted(tally.rows, "row")]
    if tally.duplicates:
        parts.append(f"{counted(tally.duplicates, 'duplicate')} dropped")
    if tally.without_url:
        parts.append(f"{tally.without_url:,} without a URL")
    causes = ", ".join(f"{count:,} {cause}" for cause, count in tally.causes.most_common())
    parts.append(f"{tally.causes.total():,} bad" + (f": {causes}" if causes else ""))
    return "lien: " + ", ".join(parts)
