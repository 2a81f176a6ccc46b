"""`cluegrid repair`."""

import argparse
import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from cluegrid import InvalidPuzzleError, Puzzle, nonogram
from cluegrid._cli import options as _options
from cluegrid._cli.batch import Batch
from cluegrid._cli.files import INPUT_HELP, Input, Output, add_columns_first, add_output, stand_in
from cluegrid._cli.options import Cell

SUMMARY = "change few cells, so that line logic alone solves each puzzle"

_SPAN = "([1-9][0-9]{0,8})(?:-([1-9][0-9]{0,8}))?"
_SOLVERS = {"line": "Line logic", "lookahead": "Lookahead", "search": "A search"}


class _Block(NamedTuple):
    """Some rows and columns, counted from 0, as the user typed them."""

    rows: range
    columns: range
    typed: str


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", metavar="IN", help=INPUT_HELP)
    add_columns_first(parser)
    parser.add_argument("--givens", action="store_true", help="add given cells instead")
    add_technique(parser)
    parser.add_argument(
        "--keep",
        type=_block,
        action="append",
        default=[],
        metavar="ROW,COLUMN",
        help="never change this cell, or a block such as 3-5,1-8; give it as often as you like",
    )
    _options.add_jobs(parser)
    _options.add_seed(parser)
    _options.add_timeout(parser)
    add_output(parser)


def add_technique(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--technique",
        choices=list(_SOLVERS),
        default="line",
        help="the most that a repaired puzzle may take (default: line)",
    )


def run(options: argparse.Namespace) -> int:
    output, batch = Output(options), Batch(options)
    inputs = batch.read([options.input])
    output.expect([_stand_in_for(each.puzzle, options.givens) for each in inputs])
    done = list(batch.results(partial(_repaired, options), inputs))
    output.write([repaired.puzzle for _, repaired in done], is_whole=batch.is_whole)
    for source, repaired in done:
        output.report(f"{source}: {changes(source.puzzle, repaired, options.technique)}")
    return batch.status()


def _stand_in_for(puzzle: Puzzle[Cell], gets_givens: bool) -> Puzzle[Cell]:
    used = sorted({0, *(run.color for clue in puzzle.clues for run in clue)})
    palette = [puzzle.palette[color] for color in used] if len(used) > 1 else None
    return stand_in(puzzle.topology, palette, givens=gets_givens or bool(puzzle.givens))


def _repaired(options: argparse.Namespace, source: Input) -> nonogram.Repair[Cell]:
    return nonogram.repair(
        source.puzzle,
        seed=options.seed,
        with_givens=options.givens,
        technique=options.technique,
        keep=[cell for block in options.keep for cell in _cells(block, source.puzzle)],
        timeout=options.timeout,
    )


def _block(text: str) -> _Block:
    found = re.fullmatch(f"{_SPAN},{_SPAN}", text.replace(" ", ""))
    if found is None:
        raise argparse.ArgumentTypeError(f"must be like 3,7 or 3-5,1-8, from 1, not {text!r}")
    ends = (sorted((int(found[at]), int(found[at + 1] or found[at]))) for at in (1, 3))
    rows, columns = (range(first - 1, last) for first, last in ends)
    return _Block(rows, columns, text)


def _cells(block: _Block, puzzle: Puzzle[Cell]) -> list[Cell]:
    cells = [cell for row, at, cell in _places(puzzle) if row in block.rows and at in block.columns]
    if not cells:
        raise InvalidPuzzleError(f"--keep {block.typed} is not on the board")
    return cells


def _places(puzzle: Puzzle[Cell]) -> Iterator[tuple[int, int, Cell]]:
    """Yield each cell with its row, and its place in that."""
    for line in puzzle.topology.lines():
        if line.axis == "row":
            yield from ((line.index, at, cell) for at, cell in enumerate(line.cells))


def changes(before: Puzzle[Cell], repaired: nonogram.Repair[Cell], technique: str) -> str:
    cells = repaired.changed or repaired.puzzle.givens.keys() - before.givens.keys()
    if not cells:
        return f"{_SOLVERS[technique]} solves it as it is."
    places = [f"{row + 1},{at + 1}" for row, at, cell in _places(before) if cell in cells]
    verb = "Changed" if repaired.changed else "Gave away"
    return f"{verb} {len(places)} of {len(repaired.picture)} cells (row,column): {' '.join(places)}"
