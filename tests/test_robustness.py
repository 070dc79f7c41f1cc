"""Memory over many calls, and threads. Growth in time is measured by benchmarks/growth.py."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent


def run(script, *arguments):
    # Debug hooks make a use after free or an overrun of Python's memory fatal.
    command = [sys.executable, HERE.parent / "fuzz" / script, *arguments]
    environment = {**os.environ, "PYTHONMALLOC": "debug"}
    result = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="reads peak memory through `resource`")
def test_memory_stays_flat():
    run("memory.py", "200000")


@pytest.mark.parametrize("attempt", range(3))
def test_threads_that_race_to_load_the_tables(attempt):
    run("threads.py")
