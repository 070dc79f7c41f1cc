"""Compile every module that has a hand-written .pxd beside it. A compiler failure is fatal."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

sys.path.insert(0, str(Path(__file__).parent))
from tools import catalogs, declarations, unicode_tables

PACKAGE = Path("src/lien")
CORE = PACKAGE / "_core"
# Python modules of numbers and tables. Compiled code sees them as C constants.
CONSTANTS = [CORE / f"{name}.py" for name in ("chars", "codes", "unicode_flags", "unicode_data")]
# Python stand-ins for what their .pxd declares in C. Only uncompiled code imports them.
TWINS = [CORE / "native.py", CORE / "structs.py"]

DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,
    "infer_types": True,
    "cdivision": True,
    "auto_pickle": False,
    # Plain built-in functions are quicker to call, and `help()` still shows their signatures.
    "binding": False,
    "embedsignature": True,
    "embedsignature.format": "clinic",
    "freethreading_compatible": True,
}


# The parser is a chain of short calls, so what each call costs shows.
UNIX_FLAGS = ["-g0", "-O3", "-fomit-frame-pointer", "-Wno-unused-const-variable"]


def extension(source: Path) -> Extension:
    name = ".".join(source.relative_to("src").with_suffix("").parts)
    flags = [] if sys.platform == "win32" else UNIX_FLAGS.copy()
    if sys.platform == "linux":
        flags += ["-fno-plt", "-finline-limit=1000"]
    # CFLAGS come last so that a sanitizer build can ask for debug symbols.
    flags += os.environ.get("CFLAGS", "").split()
    return Extension(name, [source.as_posix()], extra_compile_args=flags)


unicode_tables.write(CORE / "unicode_data.py")
for module in CONSTANTS:
    declarations.write(module)
catalogs.compile_all(PACKAGE / "locale")

sources = {declared.with_suffix(".py") for declared in PACKAGE.rglob("*.pxd")}
setup(
    ext_modules=cythonize(
        [extension(source) for source in sorted(sources.difference(CONSTANTS, TWINS))],
        build_dir="build/cython",
        include_path=["src"],
        compiler_directives=DIRECTIVES,
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
