"""`cluegrid`: one program, with a command for each job."""

import argparse
import sys
from collections.abc import Sequence
from typing import NoReturn

from cluegrid import __version__, nonogram
from cluegrid._cli import console as _console
from cluegrid._cli import options as _options
from cluegrid._cli.commands import (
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

_COMMANDS = {
    "check": check,
    "solve": solve,
    "explain": explain,
    "review": review,
    "convert": convert,
    "from-image": from_image,
    "repair": repair,
    "generate": generate,
    "print": printing,
    "odds": odds,
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(_console.printable(message))  # it may quote the name of any file


def main(argv: Sequence[str] | None = None) -> int:
    return _console.run(lambda: _run(sys.argv[1:] if argv is None else argv))


def _run(words: Sequence[str]) -> int:
    parser = _Parser(
        prog="cluegrid",
        description="Make, check and print nonograms, and weigh minesweeper positions.",
    )
    kernel = "compiled kernel" if nonogram.is_compiled() else "pure Python"
    parser.add_argument("--version", action="version", version=f"cluegrid {__version__} ({kernel})")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, command in _COMMANDS.items():
        own = commands.add_parser(name, help=command.SUMMARY, description=command.SUMMARY)
        command.add_arguments(own)
        _options.add_limits(own)
        own.set_defaults(run=command.run)
    if words and words[0] in commands.choices:
        # Only a parser without subcommands can take options between the files.
        own = commands.choices[words[0]]
        options = own.parse_intermixed_args(words[1:])
    else:
        options = parser.parse_args(words)
    options.limits = _options.limits_of(options)
    with _console.orderly_stops():
        status: int = options.run(options)
    return status
