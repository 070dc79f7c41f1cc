"""Open a page in headless Chromium, with no way out to any other host."""

import os
import shutil
import subprocess
import tempfile

import pytest

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]


def run_chromium(url, tmp_path, *flags):
    """What Chromium prints for a page, with a new profile under `tmp_path`."""
    program = shutil.which("chromium")
    if program is None:
        pytest.skip("needs chromium on PATH")
    # Chromium refuses to start its sandbox as root.
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    profile = f"--user-data-dir={tempfile.mkdtemp(prefix='chromium-', dir=tmp_path)}"
    result = subprocess.run(
        [program, *FLAGS, *as_root, profile, *flags, url],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert result.returncode == 0, result.stderr
    return result.stdout


def dumped_dom(url: str, tmp_path) -> str:
    """The DOM of a local page, as HTML, once it has loaded and its scripts have run."""
    return run_chromium(url, tmp_path, "--dump-dom")
