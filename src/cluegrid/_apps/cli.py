"""`cluegrid`: one command, with a subcommand for each job."""

import argparse
import sys
from collections.abc import Sequence

from cluegrid import __version__
from cluegrid._apps import _console, making, odds, printing, solving


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="cluegrid",
        description="Make, check and print nonograms, and weigh minesweeper positions.",
    )
    parser.add_argument("--version", action="version", version=f"cluegrid {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (solving, making, printing, odds):
        module.add_commands(commands.add_parser)

    def program() -> int:
        words = sys.argv[1:] if argv is None else argv
        if words and words[0] in commands.choices:
            # Only a parser without subcommands can take options between the files.
            options = commands.choices[words[0]].parse_intermixed_args(words[1:])
        else:
            options = parser.parse_args(words)
        status: int = options.command(options)
        return status

    return _console.run(program)
