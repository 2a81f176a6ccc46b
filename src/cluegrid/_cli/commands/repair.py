"""`cluegrid repair`: change a few cells of each nonogram, so that it has exactly one solution.

A cell's position is its row and its place in that row, both from 1. On a rectangle, the place is
the column. A block is a range of rows and a range of places, as `--keep 3-5,1-8` gives them.
"""

import argparse
import re
from functools import partial
from typing import NamedTuple

from cluegrid import InvalidPuzzleError, Puzzle, nonogram
from cluegrid._cli.arguments import Cell, add_inputs, add_output, add_shared
from cluegrid._cli.batch import Batch
from cluegrid._cli.files import Input, Output

_NUMBER = "[1-9][0-9]{0,8}"
_RANGE = f"{_NUMBER}(-{_NUMBER})?"
_BLOCK = re.compile(f"{_RANGE},{_RANGE}")
_TECHNIQUE_NAMES = {"line": "Line logic", "lookahead": "Lookahead", "search": "A search"}
_BLACK_AND_WHITE = {"#000000", "#ffffff"}


class Repaired(NamedTuple):
    """A fair puzzle, and a sentence that says what was changed to make it fair."""

    puzzle: Puzzle[Cell]
    changes: str


class _Block(NamedTuple):
    """The cells that one `--keep` names, and the text that the user typed."""

    rows: range
    places: range
    text: str


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser, many=False)
    parser.add_argument(
        "--givens",
        action="store_true",
        help="leave the picture as it is, and show the player a few cells from the start instead",
    )
    add_repair_options(parser)
    add_output(parser)
    add_shared(parser, "--jobs", "--seed", "--timeout")


def add_repair_options(parser: argparse.ArgumentParser) -> None:
    """Add `--level`, `--technique` and `--keep`, which `repair` and `from-image` share."""
    parser.add_argument(
        "--level",
        type=int,
        choices=range(1, 6),
        help="repair the puzzle to this difficulty, harder or easier than it is; 1 is the easiest",
    )
    parser.add_argument(
        "--technique",
        choices=list(_TECHNIQUE_NAMES),
        help="the most that a player of the repaired puzzle may need: line (one row or column at "
        "a time), lookahead (also trying a colour in one cell) or search (more than that). "
        "The default is line, unless --level needs more",
    )
    parser.add_argument(
        "--keep",
        type=_parse_block,
        action="append",
        metavar="ROW,COLUMN",
        help="repair the puzzle without changing this cell, such as 3,7, or this block, such as "
        "3-5,1-8. Rows and columns count from 1, and the option may be repeated",
    )


def _parse_block(text: str) -> _Block:
    compact = text.replace(" ", "")
    if not _BLOCK.fullmatch(compact):
        raise argparse.ArgumentTypeError(
            f"must be a cell such as 3,7 or a block such as 3-5,1-8, counted from 1, not {text!r}"
        )
    rows, places = compact.split(",")
    return _Block(_parse_range(rows), _parse_range(places), text)


def _parse_range(text: str) -> range:
    """Parse `3`, `3-5` or `5-3`. Both ends belong to the range."""
    ends = [int(end) for end in text.split("-")]
    return range(min(ends), max(ends) + 1)


def run(options: argparse.Namespace) -> int:
    output = Output(options)
    batch = Batch(options)
    inputs = batch.read(options.files)
    for source in inputs:
        output.check_format(
            count=len(inputs),
            topology=source.puzzle.topology,
            is_colored=_is_colored(source.puzzle),
            has_givens=options.givens or bool(source.puzzle.givens),
        )
    results = list(batch.results("repairing", partial(_repair_input, options=options), inputs))
    output.write([repaired.puzzle for _, repaired in results], is_whole=batch.is_whole)
    for source, repaired in results:
        output.report(f"{source}: {repaired.changes}")
    return batch.status()


def _is_colored(puzzle: Puzzle[Cell]) -> bool:
    """Return whether the background or any run has a colour other than black and white."""
    colors = {puzzle.palette[0]}
    for clue in puzzle.clues:
        colors.update(puzzle.palette[run.color] for run in clue)
    return not colors.issubset(_BLACK_AND_WHITE)


def _repair_input(source: Input, options: argparse.Namespace) -> Repaired:
    return repair_puzzle(source.puzzle, options, with_givens=options.givens)


def repair_puzzle(
    puzzle: Puzzle[Cell], options: argparse.Namespace, *, with_givens: bool = False
) -> Repaired:
    """Repair a puzzle as `--keep`, `--level`, `--technique`, `--seed` and `--timeout` ask.

    Return the new puzzle, and a sentence on what changed. With `with_givens`, cells are given away
    instead of being changed.
    """
    keep = []
    for block in options.keep or ():
        keep += _cells_in(block, puzzle)
    repair = nonogram.repair(
        puzzle,
        keep=keep,
        with_givens=with_givens,
        level=options.level,
        technique=options.technique,
        seed=options.seed,
        timeout=options.timeout,
    )
    return Repaired(repair.puzzle, _describe_changes(puzzle, repair, options))


def _cells_in(block: _Block, puzzle: Puzzle[Cell]) -> list[Cell]:
    cells = [
        cell
        for cell, (row, place) in _positions(puzzle).items()
        if row in block.rows and place in block.places
    ]
    if not cells:
        raise InvalidPuzzleError(f"--keep {block.text} is not on the board")
    return cells


def _positions(puzzle: Puzzle[Cell]) -> dict[Cell, tuple[int, int]]:
    """Return each cell's row and its place in that row, both from 1, in reading order."""
    positions = {}
    for line in puzzle.topology.lines():
        if line.axis == "row":
            for place, cell in enumerate(line.cells, start=1):
                positions[cell] = (line.index + 1, place)
    return positions


def _describe_changes(
    before: Puzzle[Cell], repair: nonogram.Repair[Cell], options: argparse.Namespace
) -> str:
    new_givens = repair.puzzle.givens.keys() - before.givens.keys()
    cells = repair.changed or new_givens
    if not cells:
        if options.level is not None:
            return f"It has level {options.level} as it is."
        technique = options.technique or "line"
        return f"{_TECHNIQUE_NAMES[technique]} solves it as it is."
    names = [f"{row},{place}" for cell, (row, place) in _positions(before).items() if cell in cells]
    verb = "Changed" if repair.changed else "Gave away"
    return f"{verb} {len(names)} of {len(repair.picture)} cells (row,column): {' '.join(names)}"
