"""The examples of the manual, of the docstrings and of the interface's specification all run.

In a page, `pycon` blocks run as one doctest, and `console` blocks run in one scratch folder with
their output compared. Other blocks, such as `sh`, are for what cannot run here.
"""

import doctest
import importlib
import os
import pkgutil
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from commands import environment
from shared_data import shared_path

import lien

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
MODULES = [
    module.name
    for module in pkgutil.walk_packages(lien.__path__, "lien.")
    if module.name not in ("lien.__main__", "lien.spark") and not module.name.startswith("lien._")
]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.M)


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.name
    )


def assert_examples_pass(text, name, flags=0):
    test = doctest.DocTestParser().get_doctest(text, {}, name, name, 0)
    result = doctest.DocTestRunner(optionflags=flags).run(test)
    assert result.attempted
    assert not result.failed


@pages_with("pycon")
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert_examples_pass("\n".join(blocks(page, "pycon")), page.name, FLAGS)


@pytest.mark.skipif(not shutil.which("bash"), reason="the shell examples need bash")
@pages_with("console")
def test_shell_examples(page, tmp_path):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]:
        command, expected = re.fullmatch(r"((?:.*\\\n)*.*)\n((?s:.*))", example).groups()
        printed = subprocess.run(
            ["bash", "-c", command],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            cwd=tmp_path,
            env=environment(PATH=path),
            encoding="utf-8",
        ).stdout
        assert doctest.OutputChecker().check_output(expected, printed, FLAGS), (command, printed)


@pytest.mark.parametrize("name", MODULES)
def test_docstrings(name):
    assert not doctest.testmod(importlib.import_module(name), optionflags=FLAGS).failed


@pytest.mark.parametrize("name", ["url", "edit", "schemes", "columns", "links"])
def test_specified_interface(name):
    assert_examples_pass(shared_path(f"api/{name}.md").read_text(encoding="utf-8"), name)
