"""Build the sdist and the wheel, and use each, and the git repository, as a new user would.

It installs into clean environments outside the checkout, with the Python that runs it.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
URL = "https://www.Bücher.co.uk/a b"


def run(*command, cwd, check=True):
    result = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    if check and result.returncode:
        sys.exit(f"{command} failed:\n{result.stdout}{result.stderr}")
    return result.stdout + result.stderr


def install(folder, *requirements):
    # The pip that comes with Python 3.11 cannot read `name @ git+file://`.
    run(sys.executable, "-m", "venv", "--clear", "--upgrade-deps", "environment", cwd=folder)
    programs = folder / "environment" / ("Scripts" if sys.platform == "win32" else "bin")
    run(programs / "pip", "install", *requirements, cwd=folder)
    return programs


def try_out(folder, source, extras):
    programs = install(folder, f"lien{extras} @ {source}")
    lien = programs / "lien"
    printed = run(lien, "get", "host,registrable_domain,path", URL, cwd=folder)
    assert printed == "www.xn--bcher-kva.co.uk\txn--bcher-kva.co.uk\t/a%20b\n", printed
    where = run(programs / "python", "-c", "import lien; print(lien.url.__file__)", cwd=folder)
    assert where.strip().endswith((".so", ".pyd")), where
    assert "Dossier" in run(lien, "explain", "--lang", "fr", "--format", "html", URL, cwd=folder)

    table = run(lien, "table", "urls.csv", "--add", "host", cwd=folder, check=bool(extras))
    links = run(
        lien, "site", "links", "site", "--base", "a.example", cwd=folder, check=bool(extras)
    )
    expected = ("www.xn--bcher", "https://a.example/b") if extras else ("[tables]", "[html]")
    assert expected[0] in table, table
    assert expected[1] in links, links
    print(f"ok: lien{extras} from {source.rpartition('/')[2]}")


def check_types(folder, wheel):
    programs = install(folder, wheel, "mypy")
    shutil.copy(ROOT / ".ci/typed_program.py", folder)
    run(programs / "mypy", "--strict", "typed_program.py", cwd=folder)
    pyright = ["npx", "--yes", "pyright", "--pythonpath", programs / "python", "typed_program.py"]
    run(*pyright, cwd=folder)
    run(programs / "python", "typed_program.py", cwd=folder)
    print("ok: mypy, pyright and signatures")


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "urls.csv").write_text(f"url\n{URL}\n", encoding="utf-8")
        (folder / "site").mkdir()
        (folder / "site/index.html").write_text('<a href="b">')
        run("git", "clone", ROOT, "repository", cwd=folder)
        # The wheel is built from the sdist, which shows that the sdist is complete.
        run(install(folder, "build") / "pyproject-build", "-o", "dist", "repository", cwd=folder)
        (wheel,), (sdist,) = folder.glob("dist/*.whl"), folder.glob("dist/*.tar.gz")
        for source in (wheel.as_uri(), sdist.as_uri(), f"git+{(folder / 'repository').as_uri()}"):
            for extras in ("", "[html,tables]"):
                try_out(folder, source, extras)
        check_types(folder, wheel)


if __name__ == "__main__":
    main()
