"""`beesweeper`: minesweeper with bees and flowers, as a shell that scripts can talk to."""

import argparse
import sys
from collections.abc import Sequence

from cluegrid._cli import console
from cluegrid._cli.arguments import add_shared
from cluegrid._cli.beesweeper.plus import PLUS_COMMANDS, PlusShell
from cluegrid._cli.beesweeper.shell import COMMANDS, Shell

_PROMPT = "MW > "


def main(argv: Sequence[str] | None = None) -> int:
    return console.run(lambda: _converse(_shell(sys.argv[1:] if argv is None else argv)))


def _shell(words: Sequence[str]) -> Shell:
    parser = argparse.ArgumentParser(
        prog="beesweeper",
        description="Reveal every cell without a bee, or put a flower on every bee.",
        epilog=f"commands:\n{COMMANDS}\n\nwith --plus:\n{PLUS_COMMANDS}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add_shared(parser, "--seed")
    parser.add_argument("--plus", action="store_true", help="add hints, odds, undo and hexagons")
    parser.add_argument("--cascade", action="store_true", help="with --plus: a 0 opens its area")
    parser.add_argument("--no-guess", action="store_true", help="with --plus: logic always wins")
    options = parser.parse_args(words)
    if options.plus:
        return PlusShell(options.seed, cascade=options.cascade, no_guess=options.no_guess)
    if options.cascade or options.no_guess:
        parser.error("--cascade and --no-guess need --plus")
    return Shell(options.seed)


def _converse(shell: Shell) -> int:
    for line in console.typed_lines(_PROMPT, shell.has_unsaved_game):
        answer = shell.answer(line)
        if answer is None:
            break
        print(answer)
    return 0
