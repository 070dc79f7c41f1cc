"""Derive a .pxd from a module of constants, so that each value is written once."""

import runpy
from pathlib import Path

C_TYPES = {bytes: "unsigned char", tuple: "unsigned int"}


def write(module: Path) -> None:
    """Declare the module's public integers as C constants and its tables as C arrays."""
    public = {
        name: value
        for name, value in runpy.run_path(str(module)).items()
        if name.isupper() and not name.startswith("_")
    }
    lines = [f"# Generated from {module.name}."]
    for name, value in public.items():
        if isinstance(value, int):
            lines += ["cdef extern from *:", f'    const int {name} "({value})"']
        else:
            array = f"const {C_TYPES[type(value)]} {name}[{len(value)}]"
            items = ",".join(map(str, value))
            lines += ["cdef extern from *:", f'    "static {array} = {{{items}}};"', f"    {array}"]
    text = "\n".join(lines) + "\n"
    target = module.with_suffix(".pxd")
    # An untouched file keeps its date, which spares a rebuild.
    if not target.exists() or target.read_text(encoding="ascii") != text:
        target.write_text(text, encoding="ascii")
