"""`beesweeper`: minesweeper with bees and flowers, as a shell that scripts can talk to.

`shell` answers the plain commands, `plus` adds those of `--plus`, and `board` draws the board.
"""

import argparse
import sys
from collections.abc import Sequence

from cluegrid._cli import console, progress
from cluegrid._cli.arguments import add_shared
from cluegrid._cli.beesweeper.plus import PLUS_COMMANDS, PlusShell
from cluegrid._cli.beesweeper.shell import COMMANDS, Shell

_PROMPT = "MW > "
_DESCRIPTION = """\
Play minesweeper by typing commands, with bees for mines and flowers for flags.
To win, reveal every cell without a bee, or put a flower on every bee."""


def main(argv: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if argv is None else argv
    return console.run(lambda: _play(_parse(arguments)))


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="beesweeper",
        description=_DESCRIPTION,
        epilog=f"commands:\n{COMMANDS}\n\nmore commands with --plus:\n{PLUS_COMMANDS}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add_shared(parser, "--seed", help="seed the random boards, so that the same N repeats them")
    parser.add_argument(
        "--plus", action="store_true", help="add hints, odds, undo, saving and hexagonal boards"
    )
    parser.add_argument(
        "--cascade",
        action="store_true",
        help="reveal the neighbours of each 0 automatically (needs --plus)",
    )
    parser.add_argument(
        "--no-guess",
        action="store_true",
        help="make only boards that can be cleared without a guess (needs --plus)",
    )
    options = parser.parse_args(arguments)
    if (options.cascade or options.no_guess) and not options.plus:
        parser.error("--cascade and --no-guess need --plus")
    return options


@progress.status_line()
def _play(options: argparse.Namespace) -> int:
    shell: Shell
    if options.plus:
        shell = PlusShell(options.seed, cascade=options.cascade, no_guess=options.no_guess)
    else:
        shell = Shell(options.seed)
    for line in console.typed_lines(_PROMPT, shell.has_unsaved_game):
        with progress.showing(f"working on {line.strip()}"):
            answer = shell.answer(line)
        if answer is None:
            break
        print(answer)
    return console.SUCCESS
