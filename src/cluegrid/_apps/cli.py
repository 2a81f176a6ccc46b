"""`cluegrid`: one command, with a subcommand for each job."""

import argparse
from collections.abc import Sequence

from cluegrid import __version__
from cluegrid._apps import _console, solving


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="cluegrid", description="Check and solve nonograms.")
    parser.add_argument("--version", action="version", version=f"cluegrid {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    solving.add_commands(commands.add_parser)

    def program() -> int:
        options = parser.parse_args(argv)
        status: int = options.command(options)
        return status

    return _console.run(program)
