"""Draw docs/explain.svg from what `lien explain` prints."""

import os
import subprocess
import sys
from pathlib import Path

from rich.console import Console
from rich.terminal_theme import TerminalTheme
from rich.text import Text

ADDRESS = "https://fr.wikipedia.org/wiki/%C3%89diteur_de_texte?utm_source=news#Histoire"
WIDTH = 96
# Rich's own template loads its font from another host.
TEMPLATE = """\
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">
<style>
text {{ font: {char_height}px "DejaVu Sans Mono", Menlo, Consolas, monospace }}
{styles}
</style>
<defs>{lines}</defs>
{chrome}
<g transform="translate({terminal_x}, {terminal_y})">{matrix}</g>
</svg>
"""
COLOURS = [
    *[(0, 0, 0), (255, 123, 114), (86, 211, 100), (227, 179, 65)],
    *[(121, 170, 255), (210, 168, 255), (86, 212, 221), (230, 237, 243)],
]


def main() -> None:
    settings = {"FORCE_COLOR": "1", "NO_COLOR": "", "TERM": "xterm", "COLUMNS": str(WIDTH)}
    printed = subprocess.check_output(
        [sys.executable, "-m", "lien", "explain", "--lang", "en", ADDRESS],
        env=os.environ | settings,
        encoding="utf-8",
    )
    console = Console(record=True, width=WIDTH)
    console.print(Text(f"$ lien explain '{ADDRESS}'\n"))
    console.print(Text.from_ansi(printed.rstrip()))
    theme = TerminalTheme((22, 27, 34), COLOURS[-1], COLOURS)
    picture = console.export_svg(title="", theme=theme, code_format=TEMPLATE, unique_id="t")
    (Path(__file__).parents[1] / "docs/explain.svg").write_text(picture, encoding="utf-8")


if __name__ == "__main__":
    main()
