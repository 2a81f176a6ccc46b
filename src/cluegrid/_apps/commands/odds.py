"""`cluegrid odds`."""

import argparse
from functools import partial
from pathlib import Path

from cluegrid import BudgetExceededError, InvalidPuzzleError, formats, minesweeper, render
from cluegrid._apps._console import complain
from cluegrid._apps._inputs import read_file
from cluegrid._apps._outputs import check_target

SUMMARY = "print the mine probabilities and the best move of a minesweeper position"
_STATUSES = """\
exit status: 2 for a bad file, 1 for a position that no layout explains, 3 for one that is too wide
to count, else 0.
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _STATUSES
    parser.add_argument("file", metavar="FILE", help="a .mine file, or - for standard input")
    parser.add_argument("--svg", type=Path, metavar="OUT", help="also write a heat map")


def run(options: argparse.Namespace) -> int:
    if options.svg:
        check_target(options.svg, sparing=[options.file])
    try:
        view = read_file(partial(formats.read_view, limits=options.limits), options.file)
        odds = minesweeper.probabilities(view)
    except InvalidPuzzleError as error:
        complain(f"{options.file}: {error}")
        return 1
    except BudgetExceededError as error:
        complain(f"{options.file}: {error}")
        row, column = minesweeper.best_move(view)
        print(f"Best move by an estimate: row {row + 1}, column {column + 1}")
        return 3
    print(render.probabilities_text(view, odds))
    pick = None if all(chance == 1 for chance in odds.values()) else minesweeper.best_move(view)
    if pick is None:
        print("The board is cleared.")
    else:
        risk = f"{float(odds[pick]):.2%} chance of a mine" if odds[pick] else "safe"
        print(f"Best move: row {pick[0] + 1}, column {pick[1] + 1} ({risk})")
        if odds[pick] > min(odds.values()):
            print("It is not the safest cell, but it looks best for the game as a whole.")
    if options.svg:
        formats.write_file(render.probabilities_svg(view, odds, pick=pick), options.svg)
    return 0
