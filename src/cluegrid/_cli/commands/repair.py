"""`cluegrid repair`."""

import argparse
import re
from collections.abc import Iterator
from functools import partial

from cluegrid import InvalidPuzzleError, Puzzle, nonogram
from cluegrid._cli.arguments import Cell, add_inputs, add_output, add_shared
from cluegrid._cli.batch import Batch
from cluegrid._cli.files import Input, Output

_BLOCK = re.compile("{0}(-{0})?,{0}(-{0})?".format("[1-9][0-9]{0,8}"))
_SOLVERS = {"line": "Line logic", "lookahead": "Lookahead", "search": "A search"}
_Mended = tuple[Puzzle[Cell], str]  # the fair puzzle, and a sentence that says what changed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser, many=False)
    parser.add_argument("--givens", action="store_true", help="add given cells instead")
    add_options(parser)
    add_output(parser)
    add_shared(parser, "--format", "--jobs", "--seed", "--timeout")


def add_options(parser: argparse.ArgumentParser) -> None:
    about = "the most that a repaired puzzle may take (default: line)"
    parser.add_argument("--technique", choices=list(_SOLVERS), default="line", help=about)
    about = "never change this cell, or a block such as 3-5,1-8; give it as often as you like"
    parser.add_argument("--keep", type=_block, action="append", metavar="ROW,COLUMN", help=about)


def run(options: argparse.Namespace) -> int:
    output, batch = Output(options), Batch(options)
    inputs = batch.read(options.files)
    for *_, puzzle in inputs:
        colors = {puzzle.palette[run.color] for clue in puzzle.clues for run in clue}
        output.expect(
            count=len(inputs),
            topology=puzzle.topology,
            is_colored=not {puzzle.palette[0], *colors} <= {"#ffffff", "#000000"},
            has_givens=options.givens or bool(puzzle.givens),
        )
    done = list(batch.results(partial(_repaired, options), inputs))
    output.write([puzzle for _, (puzzle, _) in done], is_whole=batch.is_whole)
    for source, (_, changes) in done:
        output.report(f"{source}: {changes}")
    return batch.status()


def _repaired(options: argparse.Namespace, source: Input) -> _Mended:
    return mend(options, source.puzzle, options.givens)


def mend(options: argparse.Namespace, puzzle: Puzzle[Cell], givens: bool = False) -> _Mended:
    keep = [cell for block in options.keep or () for cell in _cells(block, puzzle)]
    how = {name: getattr(options, name) for name in ("seed", "timeout", "technique")}
    repaired = nonogram.repair(puzzle, keep=keep, with_givens=givens, **how)
    return repaired.puzzle, _changes(puzzle, repaired, options.technique)


def _block(text: str) -> str:
    if not _BLOCK.fullmatch(text.replace(" ", "")):
        raise argparse.ArgumentTypeError(f"must be like 3,7 or 3-5,1-8, from 1, not {text!r}")
    return text


def _cells(block: str, puzzle: Puzzle[Cell]) -> list[Cell]:
    spans = [list(map(int, span.split("-"))) for span in block.replace(" ", "").split(",")]
    rows, columns = (range(min(span) - 1, max(span)) for span in spans)
    cells = [cell for row, at, cell in _places(puzzle) if row in rows and at in columns]
    if not cells:
        raise InvalidPuzzleError(f"--keep {block} is not on the board")
    return cells


def _places(puzzle: Puzzle[Cell]) -> Iterator[tuple[int, int, Cell]]:
    """Yield each cell with its row, and its place in that."""
    for line in puzzle.topology.lines():
        if line.axis == "row":
            yield from ((line.index, at, cell) for at, cell in enumerate(line.cells))


def _changes(before: Puzzle[Cell], repaired: nonogram.Repair[Cell], technique: str) -> str:
    cells = repaired.changed or repaired.puzzle.givens.keys() - before.givens.keys()
    if not cells:
        return f"{_SOLVERS[technique]} solves it as it is."
    places = [f"{row + 1},{at + 1}" for row, at, cell in _places(before) if cell in cells]
    verb = "Changed" if repaired.changed else "Gave away"
    return f"{verb} {len(places)} of {len(repaired.picture)} cells (row,column): {' '.join(places)}"
