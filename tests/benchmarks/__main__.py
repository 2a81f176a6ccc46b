"""Run the benchmarks and print their tables as Markdown."""

import argparse
import platform
from pathlib import Path

from tests.benchmarks import (
    building,
    everyday,
    explaining,
    files,
    game,
    hard,
    kernel,
    making,
    minefield,
    reasoning,
    solver,
    wins,
)

SUITES = {
    "minefield": minefield,
    "everyday": everyday,
    "hard": hard,
    "kernel": kernel,
    "solver": solver,
    "game": game,
    "building": building,
    "reasoning": reasoning,
    "making": making,
    "explaining": explaining,
    "files": files,
    "wins": wins,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="nox -s bench --", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of: {', '.join(SUITES)}")
    parser.add_argument("--data", type=Path, help="the folder of reference puzzles")
    parser.add_argument("--webpbn", type=Path, help="the folder of the webpbn sample")
    parser.add_argument("--hard-sample", type=Path, help="the folder of the hard sample")
    parser.add_argument("--pbnsolve", type=Path, help="pbnsolve's binary, to measure beside")
    parser.add_argument("--minesolve", type=Path, help="minesolve's binary, to measure beside")
    parser.add_argument(
        "--multi-puzzle-solver", action="store_true", help="measure beside that package too"
    )
    parser.add_argument(
        "--release",
        type=Path,
        help="a Python that has an earlier release, to measure beside with and without the kernel",
    )
    parser.add_argument(
        "--every",
        type=int,
        default=1,
        metavar="N",
        help="take every Nth puzzle in everyday and kernel",
    )
    parser.add_argument(
        "--set",
        action="append",
        dest="sets",
        metavar="NAME",
        help="run only this set of puzzles in hard; may be repeated",
    )
    parser.add_argument("--games", type=int, default=10_000, help="how many the wins suite plays")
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
