"""`cluegrid odds`."""

import argparse
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial

from cluegrid import BudgetExceededError, InvalidPuzzleError, formats, minesweeper, render
from cluegrid._cli.arguments import Cell, count
from cluegrid._cli.commands.review import text_beside, write_svg
from cluegrid._cli.console import BAD_INPUT, complain
from cluegrid._cli.files import read_file

_MOST_CELLS = 1_000_000  # each takes some 300 bytes and 10 microseconds
_STATUSES = """\
exit status: 2 for a bad file, 1 for a position that no layout explains, 3 for one that is too wide
to count, else 0.
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _STATUSES
    parser.add_argument("file", metavar="FILE", help="a .mine file, or - for standard input")
    parser.add_argument(
        "--mines", type=count, metavar="N", help="how many there are, if the file does not say"
    )
    parser.add_argument("--svg", metavar="OUT", help="also write a heat map")


def run(options: argparse.Namespace) -> int:
    say = partial(print, file=text_beside(options.svg, sparing=[options.file]))
    try:
        read = partial(formats.read_view, limits=options.limits, mines=options.mines)
        view = read_file(read, options.file)
        if len(view) > _MOST_CELLS and "side" not in dict(options.limit or ()):
            complain(
                f"{options.file}: the odds of {len(view):,} cells take long and much memory; "
                f"to go ahead, pass --limit side={options.limits.side}"
            )
            return BAD_INPUT
        odds = minesweeper.probabilities(view)
    except InvalidPuzzleError as error:
        complain(f"{options.file}: {error}")
        return 1
    except BudgetExceededError as error:
        complain(f"{options.file}: {error}")
        say(f"Best move by an estimate: {_place(minesweeper.best_move(view))}")
        return 3
    say(render.probabilities_text(view, odds))
    pick = None if all(chance == 1 for chance in odds.values()) else minesweeper.best_move(view)
    if pick is None:
        say("The board is cleared.")
    else:
        risk = f"{float(odds[pick]):.2%} chance of a mine" if odds[pick] else "safe"
        say(f"Best move: {_place(pick)} ({risk})")
        if odds[pick] > min(odds.values()):
            say("It is not the safest cell, but it looks best for the game as a whole.")
        say(*_reasons(view, odds), sep="\n")
    if options.svg:
        write_svg(render.probabilities_svg(view, odds, pick=pick), options.svg)
    return 0


def _reasons(view: minesweeper.View[Cell], odds: Mapping[Cell, Fraction]) -> Iterator[str]:
    """Give the simplest certain move, and then prove a cell safe or say that none is."""
    first = minesweeper.hint(view, name=_place)
    if first:
        yield first.explanation
    if all(odds.values()):
        yield "No cell is certainly safe: you have to guess."
    elif first and first.is_mine:
        # With every certain mine flagged, the next hint must be about a safe cell.
        flags = {cell: minesweeper.Cover.FLAG for cell, chance in odds.items() if chance == 1}
        flagged = minesweeper.View.from_numbers(view.topology, {**view, **flags}, mines=view.mines)
        if safe := minesweeper.hint(flagged, name=_place):
            yield f"Flag each cell at 100%. {safe.explanation}"


def _place(cell: Cell) -> str:
    return f"row {cell[0] + 1}, column {cell[1] + 1}"
