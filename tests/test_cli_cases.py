"""The cases in cli_cases/*.toml.

Each table is a case: `args`, and optionally `stdin`, `env` and `files` (names and texts). It
expects `exit` (default 0), and `stdout` exactly or the pieces in `stdout_has`. `stderr_has` lists
pieces of the messages, of which there are none otherwise. Nothing in `never` may be printed.
"""

import tomllib
from pathlib import Path

import pytest
from commands import lien

CASES = {
    f"{path.stem}: {name}": case
    for path in sorted(Path(__file__).with_name("cli_cases").glob("*.toml"))
    for name, case in tomllib.loads(path.read_text(encoding="utf-8")).items()
}
KEYS = {"args", "stdin", "env", "files", "exit", "stdout", "stdout_has", "stderr_has", "never"}


@pytest.mark.parametrize("name", CASES)
def test_case(name, tmp_path):
    case = CASES[name]
    assert case.keys() <= KEYS
    for file_name, text in case.get("files", {}).items():
        (tmp_path / file_name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / file_name).write_bytes(text.encode())

    result = lien(*case["args"], stdin=case.get("stdin", ""), cwd=tmp_path, env=case.get("env"))

    assert result.returncode == case.get("exit", 0), result.stderr
    if "stdout_has" not in case:
        assert result.stdout == case.get("stdout", "")
    for piece in case.get("stdout_has", []):
        assert piece in result.stdout
    if "stderr_has" not in case:
        assert result.stderr == ""
    for piece in case.get("stderr_has", []):
        assert piece in result.stderr
    for piece in case.get("never", []):
        assert piece not in result.stdout + result.stderr
