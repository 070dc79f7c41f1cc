"""The `lien` command. Each subcommand is a module here, imported only when it is needed."""

from __future__ import annotations

import io
import os
import sys
from importlib import import_module

import click

COMMANDS = (
    *("get", "explain", "check", "edit", "join", "relative", "encode", "decode", "search"),
    *("table", "extract", "site"),
)
# What a shell reports for a program that SIGPIPE or SIGINT has ended.
EXIT_PIPE_CLOSED = 141
EXIT_INTERRUPTED = 130


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"lien.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except BrokenPipeError:
            _discard_output()
            ctx.exit(EXIT_PIPE_CLOSED)


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="""\b
Examples:
  lien get host,path https://example.com/a
  lien explain https://fr.wikipedia.org/wiki/Linux#Histoire
  lien edit --drop-param 'utm_*' -f urls.txt
""",
)
@click.version_option(package_name="lien", message="%(prog)s %(version)s")
def lien() -> None:
    """Take URLs apart, check them, explain them and edit them."""


def main() -> None:
    """Run a command. Whatever goes wrong ends in a message without secrets, not a traceback."""
    # Python gives None for a stream that the shell has closed.
    sys.stdin = sys.stdin or open(os.devnull)  # noqa: SIM115
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: SIM115
    if not sys.stdout:
        sys.exit("lien: the standard output is closed")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        sys.exit(lien.main(prog_name="lien", standalone_mode=False))
    except click.Abort:
        sys.exit(EXIT_INTERRUPTED)
    except click.ClickException as error:
        message = io.StringIO()
        error.show(message)
        sys.stderr.write(_printable(message.getvalue()))
        sys.exit(error.exit_code)
    except (OSError, ValueError, ModuleNotFoundError, MemoryError) as error:
        _discard_output()
        sys.exit(f"lien: {_printable(_describe(error))}")


def _describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return "out of memory" if isinstance(error, MemoryError) else str(error)


def _printable(message: str) -> str:
    import re

    from lien._secrets import redact, redact_any

    # A message may quote an argument that is a URL, valid or not.
    message = re.sub(
        r"[^\s']+", lambda word: redact_any(word[0]) if "@" in word[0] else word[0], message
    )
    lines = map(redact, message.split("\n"))
    return "\n".join(line if line.isprintable() else repr(line)[1:-1] for line in lines)


def _discard_output() -> None:
    """Keep the interpreter from failing again as it flushes on its way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
