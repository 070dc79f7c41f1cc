"""Answer each input with what the checks see when lien runs from its .py files."""

import importlib
import json
import runpy
import sys
from pathlib import Path

runpy.run_path(Path(__file__).parents[1] / "tests/sources.py")["import_sources_only"]()
checks = importlib.import_module("checks")
assert sys.modules["lien.url"].__file__.endswith(".py")

for line in sys.stdin:
    print(json.dumps(repr(checks.observe(bytes.fromhex(json.loads(line))))), flush=True)
