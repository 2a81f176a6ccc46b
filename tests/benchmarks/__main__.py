"""Run the benchmarks and print their tables as Markdown."""

import argparse
import platform
from pathlib import Path

from tests.benchmarks import game, minefield, solver

SUITES = {"minefield": minefield, "solver": solver, "game": game}


def main() -> None:
    parser = argparse.ArgumentParser(prog="nox -s bench --", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of: {', '.join(SUITES)}")
    parser.add_argument("--data", type=Path, help="the folder of reference puzzles")
    parser.add_argument("--pbnsolve", type=Path, help="pbnsolve's binary, to measure beside")
    options = parser.parse_args()
    if unknown := set(options.suites) - set(SUITES):
        parser.error(f"there is no suite {min(unknown)!r}")
    print(platform.python_implementation(), platform.python_version(), platform.machine())
    for name in options.suites or SUITES:
        print(f"\n## {name}\n\n| work | measured | ratio |\n|---|---|---|")
        for row in SUITES[name].rows(options):
            print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
