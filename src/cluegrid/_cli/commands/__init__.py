"""`cluegrid`: one program, with a command for each job."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from cluegrid import __version__, formats, nonogram
from cluegrid._cli import console
from cluegrid._cli.arguments import add_shared

# Each command is a module here, with `add_arguments` and `run`.
_COMMANDS = {
    "check": "prove whether each puzzle has exactly one solution",
    "solve": "print one solution of each puzzle, and skip the proof",
    "explain": "solve a puzzle step by step, and give the reason for each step",
    "review": "show where each puzzle is unfair, which cell would mend it, and how hard it is",
    "convert": "write puzzles in another format, as a PNG, or as a web page to play",
    "from-image": "make a puzzle from each image, and say whether it is fair",
    "repair": "change cells, so that line logic alone solves each puzzle",
    "generate": "make random puzzles with exactly one solution",
    "print": "make a book, with the solutions at the back",
    "odds": "print the mine probabilities and the best move of a minesweeper position",
    "analyze": "judge each move of a minesweeper game, and say whether you had to guess",
}
_MODULES = {"from-image": "from_image", "print": "printing"}
_ABOUT = "Make, check and print nonograms, and weigh minesweeper positions and games."


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(console.printable(message))  # it may quote the name of any file


def main(argv: Sequence[str] | None = None) -> int:
    return console.run(lambda: _run(sys.argv[1:] if argv is None else argv))


def _run(words: Sequence[str]) -> int:
    parser = _Parser(prog="cluegrid", description=_ABOUT)
    kernel = "compiled kernel" if nonogram.is_compiled() else "pure Python"
    parser.add_argument("--version", action="version", version=f"cluegrid {__version__} ({kernel})")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in _COMMANDS.items():
        own = commands.add_parser(name, help=summary, description=summary)
        command = import_module(f"{__name__}.{_MODULES.get(name, name)}")
        command.add_arguments(own)
        add_shared(own, "--limit")
        own.set_defaults(run=command.run)
    if words and words[0] in commands.choices:
        # Only a parser without subcommands can take options between the files.
        options = commands.choices[words[0]].parse_intermixed_args(words[1:])
    else:
        options = parser.parse_args(words)
    options.limits = formats.Limits(**dict(options.limit or ()))
    with console.orderly_stops():
        status: int = options.run(options)
    return status
