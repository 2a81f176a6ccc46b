"""`cluegrid odds`."""

import argparse
from collections.abc import Callable
from pathlib import Path

from cluegrid import (
    BudgetExceededError,
    FormatError,
    IllegalMoveError,
    PuzzleError,
    formats,
    minesweeper,
    render,
)
from cluegrid._apps._console import complain, read_file

_STATUSES = """\
exit status: 2 for a bad file, 1 for a position that no layout explains, 3 for one that is too wide
to count, else 0.
"""


def add_commands(add_parser: Callable[..., argparse.ArgumentParser]) -> None:
    summary = "print the mine probabilities and the best move of a minesweeper position"
    parser = add_parser("odds", help=summary, description=summary, epilog=_STATUSES)
    parser.add_argument("file", metavar="FILE", help="a .mine file, or - for standard input")
    parser.add_argument("--svg", type=Path, metavar="OUT", help="also write a heat map")
    parser.set_defaults(command=_odds)


def _odds(options: argparse.Namespace) -> int:
    try:
        view = read_file(formats.read_position, options.file)
        if options.svg and options.svg.resolve() == Path(options.file).resolve():
            raise FormatError("the heat map would overwrite the position", file=options.file)
        odds = minesweeper.probabilities(view)
    except FormatError as error:
        complain(str(error))
        return 2
    except PuzzleError as error:
        complain(f"{options.file}: {error}")
        return 3 if isinstance(error, BudgetExceededError) else 1
    print(render.odds_text(view, odds))
    try:
        row, column = pick = minesweeper.best_move(view)
        risk = f"{float(odds[pick]):.2%} chance of a mine" if odds[pick] else "safe"
        print(f"Best move: row {row + 1}, column {column + 1} ({risk})")
        if odds[pick] > min(odds.values()):
            print("It is not the safest cell, but it looks best for the game as a whole.")
    except IllegalMoveError:
        pick = None
        print("The board is cleared.")
    if options.svg:
        try:
            options.svg.write_text(render.odds_svg(view, odds, pick=pick), encoding="utf-8")
        except OSError as error:
            complain(f"{options.svg}: {error.strerror}")
            return 2
    return 0
