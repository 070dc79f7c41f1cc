"""`lien edit`: change parts of URLs, and no other byte."""

from __future__ import annotations

from collections.abc import Callable
from fnmatch import fnmatchcase
from functools import partial, reduce
from typing import Any

import click

from lien import URL, InvalidURL, hosts, percent
from lien._core.guess import is_typed_path
from lien._edits import EDITABLE
from lien._fields import field_code, field_value
from lien.cli._filter import Step, run_filter
from lien.cli._input import Input, reads_lines

SETTABLE = [part for part in EDITABLE if part not in ("segments", "params")]
_ENCODED_FIELDS = ("url", "clean", "path", "folder", "query", "fragment")
_HOST_FIELDS = ("host", "subdomain", "registrable_domain", "public_suffix")
_WEB_PARTS = frozenset(["scheme", "authority", "host", "port", "query"])
_DELIMITERS = {"query": "?", "fragment": "#"}
Assignments = list[tuple[str, str]]


def _assignments(ctx: click.Context, param: click.Parameter, texts: tuple[str, ...]) -> Assignments:
    if not all("=" in text for text in texts):
        raise click.BadParameter(f"expected {param.metavar}")
    return [(name, value) for name, _, value in (text.partition("=") for text in texts)]


def _repeatable(*names: str, metavar: str, help: str) -> Callable[[Any], Any]:
    callback = _assignments if "=" in metavar else None
    return click.option(*names, multiple=True, metavar=metavar, callback=callback, help=help)


@click.command(
    "edit",
    epilog=f"""--set takes: {", ".join(SETTABLE)}.

\b
Examples:
  lien edit --set scheme=https --set host=example.org -f urls.txt
  lien edit --param page=2 --drop-param 'utm_*' 'https://example.com/?page=1&utm_id=7'
  lien edit --where 'host=*.example.com' --append-path v2/items -f urls.txt
  lien edit --redact < urls.txt
""",
)
@reads_lines("URL")
@_repeatable("--set", "changes", metavar="PART=VALUE", help="Set a part. No value removes it.")
@_repeatable("--append-path", "paths", metavar="TEXT", help="Add segments to the path.")
@_repeatable("--drop-param", "dropped", metavar="NAME", help="Drop parameters; * is any text.")
@_repeatable("--param", "params", metavar="NAME=VALUE", help="Set a parameter.")
@click.option("--normalize", is_flag=True, help="Normalise escapes and letter case.")
@click.option("--clean", is_flag=True, help="Normalise, and drop the fragment and tracking.")
@click.option("--redact", is_flag=True, help="Mask passwords, keys and tokens.")
@_repeatable("--where", metavar="FIELD=PATTERN", help="Edit only the lines whose field matches.")
def command(
    source: Input,
    changes: Assignments,
    paths: tuple[str, ...],
    dropped: tuple[str, ...],
    params: Assignments,
    normalize: bool,
    clean: bool,
    redact: bool,
    where: Assignments,
) -> None:
    """Change parts of URLs.

    The edits are made in the order of the options below. A line that cannot be read or edited
    passes through unchanged with a message, and the exit code is then 1.
    """
    edits = _edits(changes, paths, dropped, params)
    if normalize or clean:
        edits.append(URL.clean if clean else URL.normalize)
    edits.append(URL.redacted if redact else str)
    parse = source.parse
    if source.guessing and (params or dropped or _WEB_PARTS.intersection(dict(changes))):
        parse = partial(_parse_unless_path, parse)
    steps = [_only_where(where, parse, edits)] if where else [parse, *edits]
    if redact:
        from lien._secrets import mask_cut_password, redact_any

        # What cannot be parsed may hold a password all the same.
        run_filter(source, [mask_cut_password, *steps], redact_any)
    else:
        run_filter(source, steps)


def _parse_unless_path(parse: Callable[[str], URL], line: str) -> URL:
    """`/blog/a` would be taken for a file, which these edits cannot have been meant for."""
    url = parse(line)
    if not url.host and is_typed_path(line):
        hint = "Give the address of its site with --base."
        raise InvalidURL("not-an-address", "The line is a path, not a URL.", None, hint)
    return url


def _edits(
    changes: Assignments, paths: tuple[str, ...], dropped: tuple[str, ...], params: Assignments
) -> list[Step]:
    edits: list[Step] = []
    if changes:
        edits.append(partial(URL.replace, **_parts(changes)))
    for path in paths:
        edits.append(partial(lambda text, url: url / text, path))
    if dropped:
        edits.append(lambda url: url.without_params(*dropped))
    if params:
        edits.append(lambda url: url.with_params(params))
    try:
        # A value that no URL could take is wrong usage, not one bad line after another.
        _apply(edits, URL("any://example.com/name"))
    except InvalidURL as error:
        raise click.UsageError(str(error)) from None
    return edits


def _parts(changes: Assignments) -> dict[str, Any]:
    if any(part not in SETTABLE for part, _ in changes):
        raise click.BadParameter(f"the parts are {', '.join(SETTABLE)}", param_hint="--set")
    return {
        part: value.removeprefix(_DELIMITERS.get(part, "")) if value else None
        for part, value in changes
    }


def _apply(edits: list[Step], url: URL) -> Any:
    return reduce(lambda value, edit: edit(value), edits, url)


def _only_where(where: Assignments, parse: Step, edits: list[Step]) -> Step:
    try:
        conditions = [(field, _pattern(field, text)) for field, text in where]
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--where") from None

    def edit_line(line: str) -> Any:
        url = parse(line)
        for field, pattern in conditions:
            text = _text_of(field_value(url, field))
            # `path=/été*` is typed as people read it.
            if not fnmatchcase(text, pattern) and not (
                field in _ENCODED_FIELDS
                and fnmatchcase(percent.decode(text, errors="replace"), pattern)
            ):
                return line
        return _apply(edits, url)

    return edit_line


def _pattern(field: str, text: str) -> str:
    field_code(field)
    if field == "scheme" or field in _HOST_FIELDS:
        text = text.lower() if text.isascii() else hosts.to_ascii(text)
    # Only the star is a wildcard: brackets and question marks are common in URLs.
    return text.replace("[", "[[]").replace("?", "[?]")


def _text_of(value: object) -> str:
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
