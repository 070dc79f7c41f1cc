"""`lien get`: fields of URLs, one line out for each line in."""

from __future__ import annotations

import re
import sys

import click

from lien import InvalidURL
from lien._core.lines import Formatter
from lien._fields import FIELDS, field_code, need_only_authority
from lien.cli._input import Input, reads_lines

_TEMPLATE_PIECE = r"(\{\{|\}\}|\\[t\\])|\{([^{}]*)\}|([{}\n])|([^{}\\\n]+|\\)"
_ESCAPES = {"{{": "{", "}}": "}", "\\t": "\t", "\\\\": "\\"}

# Each field's name with the text that comes before it, then the text that ends the line.
Layout = tuple[list[tuple[str, str]], str]


@click.command(
    "get",
    epilog=f"""Fields: {", ".join(FIELDS)}, param.NAME.

\b
Examples:
  lien get host,path https://example.com/a
  lien get registrable_domain -f urls.txt | sort | uniq -c
  lien get url,param.id --json < urls.txt
  lien get '{{host}}\\t{{param.id}}' -f urls.txt
""",
)
@click.argument("fields")
@reads_lines("URL")
@click.option("--json", "as_json", is_flag=True, help="Print JSON Lines.")
def command(fields: str, source: Input, as_json: bool) -> None:
    """Print fields of URLs.

    FIELDS is a list with commas, printed with tabs between, or a template. A bad line gives empty
    fields and a message, and the exit code is then 1.
    """
    try:
        names, ending = _layout(fields, as_json)
        plan = [(before.encode(errors="replace"), *field_code(name)) for before, name in names]
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="FIELDS") from None
    formatter = Formatter(
        plan,
        ending.encode(errors="replace"),
        as_json,
        None if source.base is None else str(source.base).encode(),
        source.guessing,
        need_only_authority(field for _, field, _ in plan),
    )
    for block in source.blocks():
        output, count, bad_lines = formatter.format(block)
        sys.stdout.buffer.write(output)
        sys.stdout.buffer.flush()
        for index, start, end in bad_lines:
            try:
                source.parse(block[start:end].decode(errors="surrogateescape"))
            except InvalidURL as error:
                source.report(index, error)
        source.advance(count)


def _layout(fields: str, as_json: bool) -> Layout:
    if "{" in fields:
        if as_json:
            raise ValueError("a template cannot be printed as JSON")
        return _template(fields)
    names = [name.strip() for name in fields.split(",")]
    if not as_json:
        return [("\t" if rank else "", name) for rank, name in enumerate(names)], ""

    import json

    keys = enumerate(dict.fromkeys(names))
    return [(f"{', ' if rank else '{'}{json.dumps(name)}: ", name) for rank, name in keys], "}"


def _template(template: str) -> Layout:
    names = []
    literal = ""
    for piece in re.finditer(_TEMPLATE_PIECE, template):
        escape, name, stray, text = piece.groups()
        if stray:
            raise ValueError(f"the template has a stray {stray!r}; write a brace twice to print it")
        if name is None:
            literal += text or _ESCAPES[escape]
        else:
            names.append((literal, name.strip()))
            literal = ""
    return names, literal
