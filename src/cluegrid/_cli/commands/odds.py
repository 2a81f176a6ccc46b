"""`cluegrid odds`."""

import argparse
from functools import partial

from cluegrid import formats, minesweeper, render
from cluegrid._cli.arguments import Cell, add_shared, count, reading
from cluegrid._cli.console import complain
from cluegrid._cli.files import read_file, text_beside, write_svg
from cluegrid.errors import BudgetExceededError, FormatError, InvalidPuzzleError

_MOST_CELLS = 1_000_000  # each takes some 300 bytes and 10 microseconds
_STATUSES = """\
exit status: 2 for a bad file, 1 for a position that no layout explains, 3 for one that is too wide
to count, else 0.
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _STATUSES
    parser.add_argument("file", metavar="FILE", help="a .mine file, or - for standard input")
    parser.add_argument("--mines", type=count, metavar="N", help="if the file does not say")
    parser.add_argument("--svg", metavar="OUT", help="also write a heat map")
    add_shared(parser, "--encoding", "--size")


def run(options: argparse.Namespace) -> int:
    say = partial(print, file=text_beside(options.svg, sparing=[options.file]))
    try:
        read = partial(formats.read_view, mines=options.mines, **reading(options))
        view = read_file(read, options.file)
        if len(view) > _MOST_CELLS and "side" not in dict(options.limit or ()):
            way_out = f"to go ahead, pass --limit side={options.limits.side}"
            fault = f"the odds of {len(view):,} cells take long and much memory; {way_out}"
            raise FormatError(fault, file=options.file)
        odds = minesweeper.probabilities(view)
    except InvalidPuzzleError as error:
        complain(f"{options.file}: {error}")
        return 1
    except BudgetExceededError as error:
        complain(f"{options.file}: {error}")
        say(f"Best move by an estimate: {place_of(minesweeper.best_move(view))}")
        return 3
    say(render.probabilities_text(view, odds))
    pick = None if all(chance == 1 for chance in odds.values()) else minesweeper.best_move(view)
    if pick is None:
        say("The board is cleared.")
    else:
        risk = f"{float(odds[pick]):.2%} chance of a mine" if odds[pick] else "safe"
        say(f"Best move: {place_of(pick)} ({risk})")
        if odds[pick] > min(odds.values()):
            say("It is not the safest cell, but it looks best for the game as a whole.")
        say(*_reasons(view), sep="\n")
    if options.svg:
        write_svg(render.probabilities_svg(view, odds, pick=pick), options.svg)
    return 0


def _reasons(view: minesweeper.View[Cell]) -> list[str]:
    """Prove a cell safe, or else say that none is, after any certain mine."""
    safe = minesweeper.hint(view, flags=False, name=place_of)
    if safe:
        return [step.explanation for step in (*safe.premises, safe)]
    mine = minesweeper.hint(view, name=place_of)
    return [*([mine.explanation] if mine else ()), "No cell is certainly safe: you have to guess."]


def place_of(cell: Cell) -> str:
    return f"row {cell[0] + 1}, column {cell[1] + 1}"
