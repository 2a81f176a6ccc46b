"""`cluegrid`: one program, with a command for each job.

Each command is a module of this package, with two functions. `add_arguments(parser)` declares its
arguments, and `run(options)` does its work and returns the exit status.
"""

import argparse
import sys
from collections.abc import Sequence
from typing import NoReturn

from cluegrid import __version__, formats, nonogram
from cluegrid._cli import console, progress
from cluegrid._cli.arguments import add_shared
from cluegrid._cli.commands import (
    analyze,
    check,
    convert,
    explain,
    from_image,
    generate,
    odds,
    printing,
    repair,
    review,
    solve,
)

_DESCRIPTION = "Make, check and print nonograms, and analyse minesweeper positions and games."
# Each command's name, module and summary.
_COMMANDS = [
    ("check", check, "prove whether each nonogram has exactly one solution"),
    ("solve", solve, "print one solution of each nonogram, without looking for a second"),
    ("explain", explain, "solve a nonogram or a minesweeper board, with a reason for each step"),
    ("review", review, "show how hard each nonogram is, where it is ambiguous, and how to mend it"),
    ("convert", convert, "write nonograms in another format, as a PNG, or as a web page to play"),
    ("from-image", from_image, "make a nonogram from each image, and check it for one solution"),
    ("repair", repair, "change a few cells of each nonogram, so that it needs no guess"),
    ("generate", generate, "make random nonograms with exactly one solution"),
    ("print", printing, "make a book of nonograms, with the solutions at the back"),
    ("odds", odds, "print the mine probabilities and the best move of a minesweeper position"),
    ("analyze", analyze, "judge each move of a minesweeper game, and say whether you had to guess"),
]


class _Parser(argparse.ArgumentParser):
    """A parser that escapes its error messages, since they may quote the name of any file."""

    def error(self, message: str) -> NoReturn:
        super().error(console.printable(message))


def main(argv: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if argv is None else argv
    return console.run(lambda: _run_command(_parse(arguments)))


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = _Parser(
        prog="cluegrid",
        description=_DESCRIPTION,
        epilog="For the options of a command, run: cluegrid COMMAND --help",
    )
    kernel = "compiled kernel" if nonogram.is_compiled() else "pure Python"
    parser.add_argument("--version", action="version", version=f"cluegrid {__version__} ({kernel})")
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, module, summary in _COMMANDS:
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        module.add_arguments(subparser)
        add_shared(subparser, "--limit")
        subparser.set_defaults(run=module.run)

    if arguments and arguments[0] in subparsers.choices:
        # Only a parser without subcommands can take options between the files.
        subparser = subparsers.choices[arguments[0]]
        options = subparser.parse_intermixed_args(arguments[1:])
    else:
        options = parser.parse_args(arguments)
    changed_limits = dict(options.limit or ())
    options.limits = formats.Limits(**changed_limits)
    return options


def _run_command(options: argparse.Namespace) -> int:
    with console.orderly_stops(), progress.status_line(), progress.showing("working"):
        status: int = options.run(options)
    return status
