"""`beesweeper`: minesweeper with bees and flowers, as a shell that scripts can talk to."""

import argparse
from collections.abc import Sequence

from cluegrid._apps import _console
from cluegrid._apps.beesweeper.shell import Shell

_PROMPT = "MW > "
_COMMANDS = """\
commands:
  NEWREC COLUMNS ROWS BEES   start a game on a rectangle
  NEWCOMB ROWS BEES          start a game on a honeycomb; ROWS is odd
  REVEAL COLUMN ROW          open a cell, such as REVEAL B 3
  MARK COLUMN ROW            put a flower on a cell
  UNMARK COLUMN ROW          take the flower back
  PRINT                      show the board
  QUIT                       leave
"""


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="beesweeper",
        description="Reveal every cell without a bee, or put a flower on every bee.",
        epilog=_COMMANDS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--seed", type=int, metavar="N", help="make the run repeatable")
    return _console.run(lambda: _converse(Shell(parser.parse_args(argv).seed)))


def _converse(shell: Shell) -> int:
    for line in _console.typed_lines(_PROMPT):
        answer = shell.answer(line)
        if answer is None:
            break
        print(answer)
    return 0
