"""`cluegrid odds`: the mine probabilities and the best move of a minesweeper position."""

import argparse
from collections.abc import Iterator, Mapping
from fractions import Fraction

from cluegrid import minesweeper, render
from cluegrid._cli import progress
from cluegrid._cli.arguments import Cell, add_shared, positive_integer
from cluegrid._cli.boards import read_position
from cluegrid._cli.console import SUCCESS, UNDECIDED, UNFAIR, complain
from cluegrid._cli.files import text_beside, write_svg
from cluegrid._cli.names import row_and_column
from cluegrid.errors import BudgetExceededError, InvalidPuzzleError

_STATUSES = """\
The exit status is 2 if the file or an option is bad, 1 if no layout of the mines fits the numbers,
3 if the position is too complex for exact probabilities, and otherwise 0.
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _STATUSES
    parser.add_argument(
        "file",
        metavar="FILE",
        help="a position, as a .mine file or a table of text, or - for standard input",
    )
    parser.add_argument(
        "--mines",
        type=positive_integer,
        metavar="N",
        help="the number of mines on the whole board, if the file does not give it",
    )
    parser.add_argument(
        "--svg", metavar="OUT", help="also draw the probabilities as a heat map, in this SVG file"
    )
    add_shared(parser, "--encoding", "--size")


@progress.showing("computing the odds and the best move")
def run(options: argparse.Namespace) -> int:
    stream = text_beside(options.svg, sparing=[options.file])
    try:
        view = read_position(options.file, options)
        odds = minesweeper.probabilities(view)
    except InvalidPuzzleError as error:
        complain(f"{options.file}: {error}")
        return UNFAIR
    except BudgetExceededError as error:
        complain(f"{options.file}: {error}")
        estimate = minesweeper.best_move(view)
        print(f"Best move by an estimate: {row_and_column(estimate)}", file=stream)
        return UNDECIDED

    print(render.probabilities_text(view, odds), file=stream)
    if all(chance == 1 for chance in odds.values()):
        best_move = None
        print("The board is cleared.", file=stream)
    else:
        best_move = minesweeper.best_move(view)
        for line in _advice(view, odds, best_move):
            print(line, file=stream)
    if options.svg:
        write_svg(render.probabilities_svg(view, odds, pick=best_move), options.svg)
    return SUCCESS


def _advice(
    view: minesweeper.View[Cell], odds: Mapping[Cell, Fraction], best_move: Cell
) -> Iterator[str]:
    """Yield the lines of text that give the best move, and then prove some cell safe.

    If no cell is certainly safe, they explain a certain mine, if there is one, and say to guess.
    """
    chance = odds[best_move]
    risk = f"{float(chance):.2%} chance of a mine" if chance else "safe"
    yield f"Best move: {row_and_column(best_move)} ({risk})"
    if chance > min(odds.values()):
        yield "It is not the safest cell, but it looks best for the game as a whole."

    safe_step = minesweeper.hint(view, flags=False, name=row_and_column)
    if safe_step:
        for step in (*safe_step.premises, safe_step):
            yield step.explanation
        return
    mine_step = minesweeper.hint(view, name=row_and_column)
    if mine_step:
        yield mine_step.explanation
    yield "No cell is certainly safe: you have to guess."
