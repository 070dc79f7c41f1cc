"""Time lien beside its peers on a file of URLs, one a line, and print a Markdown table."""

import argparse
import importlib
import re

from inputs import Inputs
from timing import HEADER

SUITES = [
    "scalar",
    "frames",
    "commands",
    "views",
    "pages",
    "findings",
    "engines",
    "table_files",
    "sweep",
]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("--suite", action="append", choices=SUITES, help="default: all")
    parser.add_argument("--jobs", default="", help="only the jobs that match this pattern")
    parser.add_argument("--chart", help="also draw the jobs that have a target, in this SVG file")
    arguments = parser.parse_args()

    inputs = Inputs(arguments.file)
    wanted = re.compile(arguments.jobs, re.IGNORECASE).search
    results = []
    print(HEADER)
    for suite in arguments.suite or SUITES:
        for result in importlib.import_module(suite).run(inputs, wanted):
            print(result.row(), flush=True)
            results.append(result)
    if arguments.chart:
        importlib.import_module("chart").draw(results, arguments.chart)


if __name__ == "__main__":
    main()
