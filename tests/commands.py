"""Run the `lien` command as a user does."""

import os
import subprocess
import sys

LIEN = [sys.executable, "-m", "lien"]


def environment(**changes):
    """The same language and width everywhere."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("LC_", "LANG", "NO_COLOR"))}
    return {**kept, "LANG": "C.UTF-8", "COLUMNS": "100", **changes}


def lien(*arguments, stdin="", cwd=None, env=None):
    """The finished process, with its output as text."""
    result = subprocess.run(
        [*LIEN, *map(str, arguments)],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        cwd=cwd,
        env=environment(**(env or {})),
        timeout=120,
    )
    result.stdout, result.stderr = result.stdout.decode(), result.stderr.decode()
    assert "Traceback" not in result.stderr
    return result
