"""Other people's test suites and corpora, which are read in place."""

import json
import os
from pathlib import Path

import pytest

SHARED = Path(os.environ.get("LIEN_SHARED") or Path(__file__).parents[2] / "shared")


def shared_path(name):
    path = SHARED / name
    if not path.exists():
        pytest.skip(f"needs shared/{name} beside the checkout, or LIEN_SHARED")
    return path


def shared_json(name):
    return json.loads(shared_path(f"conformance/{name}").read_text(encoding="utf-8"))


def cases(name):
    """The cases of a web-platform-tests file, without the comments between them."""
    found = [case for case in shared_json(f"wpt/{name}.json") if not isinstance(case, str)]
    assert found
    return found


def corpus(name):
    return shared_path(f"corpus/{name}.txt").read_text(encoding="utf-8").splitlines()
