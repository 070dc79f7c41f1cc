"""Build lien with AddressSanitizer and UBSan, then fuzz it. Needs Linux, npm, and gcc or clang.

Inputs are generated. Where atheris and clang are installed, half of them are coverage-guided.
"""

import argparse
import math
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WORKER = ROOT / "fuzz/worker.py"
# A worker for each allocator. Python's own is twice as fast, but hides small objects from ASan.
SHARES = {"malloc": 1 / 3, "pymalloc": 2 / 3}
SANITIZERS = "address,undefined"


def output_of(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


def build(folder, guided):
    """Build a copy of the sources, so that no sanitized module lands in the checkout."""
    for name in ("src", "tools"):
        generated = shutil.ignore_patterns("*.so", "__pycache__", "*.egg-info")
        shutil.copytree(ROOT / name, folder / name, ignore=generated, dirs_exist_ok=True)
    for name in ("setup.py", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy2(ROOT / name, folder)
    sanitizers = SANITIZERS + (",fuzzer-no-link" if guided else "")
    # Python builds extensions with -fwrapv, which would hide signed overflow from UBSan.
    flags = f"-O1 -g -fno-wrapv -fsanitize={sanitizers} -fno-sanitize-recover=all"
    if guided:
        # Cython's wrappers add 0 to a null pointer, which only clang reports.
        flags += " -fno-sanitize=pointer-overflow"
    compiler = {"CC": "clang", "LDSHARED": "clang -shared"} if guided else {"CC": "gcc"}
    subprocess.run(
        [sys.executable, "setup.py", "--quiet", "build_ext", "--inplace"],
        cwd=folder,
        env={**os.environ, **compiler, "CFLAGS": flags},
        stdout=subprocess.DEVNULL,
        check=True,
    )


def runtime(guided):
    """The libraries to load before Python, which is not itself sanitized."""
    if guided:
        sanitizer = Path(find_spec("atheris").origin).parent.parent / "asan_with_fuzzer.so"
    else:
        sanitizer = output_of("gcc", "-print-file-name=libasan.so")
    # ASan must find C++'s exceptions when it starts, for pyarrow and the peers throw them.
    return f"{sanitizer} {output_of('gcc', '-print-file-name=libstdc++.so')}"


def fuzz(mode, runs, seed):
    work = ROOT / "build/fuzz"
    folder = work / mode
    build(folder, mode == "guided")
    if not (work / "node_modules/whatwg-url").exists():
        npm = ["npm", "install", "--silent", "--no-save", "--prefix", work, "whatwg-url@17"]
        subprocess.run(npm, check=True)
    environment = {
        **os.environ,
        "LD_PRELOAD": runtime(mode == "guided"),
        # Python frees little at exit. tests/test_robustness.py watches for growth instead.
        "ASAN_OPTIONS": "detect_leaks=0:malloc_context_size=0:quarantine_size_mb=16",
        "PYTHONPATH": str(folder / "src"),
        "NODE_PATH": str(work / "node_modules"),
    }
    workers = [
        subprocess.Popen(
            [
                sys.executable,
                WORKER,
                mode,
                str(math.ceil(runs * share)),
                str(2 * seed + rank),
                folder,
            ],
            env={**environment, "PYTHONMALLOC": allocator},
        )
        for rank, (allocator, share) in enumerate(SHARES.items())
    ]
    return sum(process.wait() != 0 for process in workers)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1_000_000, help="how many inputs")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--mode", choices=["generated", "guided"], help="only this kind of input")
    arguments = parser.parse_args()
    can_guide = find_spec("atheris") and shutil.which("clang")
    modes = (
        [arguments.mode] if arguments.mode else ["generated", *(["guided"] if can_guide else [])]
    )
    return any(fuzz(mode, arguments.runs // len(modes), arguments.seed) for mode in modes)


if __name__ == "__main__":
    sys.exit(main())
