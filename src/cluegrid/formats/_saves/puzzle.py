"""The record of a puzzle, which those of a nonogram game and a worksheet hold too."""

from typing import Any

from cluegrid.formats._limits import check_limit
from cluegrid.formats._saves.record import (
    Changes,
    Kind,
    Options,
    Record,
    damaged,
    field,
    numbers_below,
)
from cluegrid.formats._saves.topology import board_from, board_record
from cluegrid.nonogram import Picture, Puzzle
from cluegrid.nonogram._internal import as_palette, picture_of
from cluegrid.topology import Hexagon, Rectangle
from cluegrid.topology._internal import Numbering, board_of


def is_same_puzzle(one: Puzzle[Any], other: Puzzle[Any]) -> bool:
    """Also compare what equality leaves out."""
    ours, theirs = ((each, each.goal, each.metadata, each.palette) for each in (one, other))
    return ours == theirs


def picture_from(colors: object, board: Numbering[Any], palette: Any) -> Picture[Any]:
    cells = numbers_below(len(palette), colors, "picture")
    if len(cells) != board.size:
        raise damaged("a picture does not match the board")
    return picture_of(board, cells, as_palette(palette, max(cells)))


def _write(puzzle: Puzzle[Any]) -> Record:
    board = board_of(puzzle)
    return {
        "topology": board_record(board, lined=True),
        "clues": [[run if run.color > 1 else run.length for run in clue] for clue in puzzle.clues],
        "givens": [[board.index(cell), color] for cell, color in puzzle.givens.items()],
        "goal": list(puzzle.goal.values()) if puzzle.goal else [],
        "palette": puzzle.palette,
        "metadata": dict(puzzle.metadata),
    }


def _read(record: object, options: Options) -> Puzzle[Any]:
    board = board_from(field(record, "topology", dict), options, lined=True)
    written, palette = field(record, "clues", list), field(record, "palette", list)
    if options.limits is not None:
        check_limit(len(palette) - 1, options.limits.colors, "colours")
    if len(written) != _count_lines(board):
        raise damaged("the clues do not match the board")
    _check_lengths(written, board)
    givens = {}
    for given in field(record, "givens", list):
        index, color = numbers_below(max(board.size, len(palette)), given, "givens")
        givens[board.cell(numbers_below(board.size, [index], "givens")[0])] = color
    goal = field(record, "goal", list)
    return Puzzle(
        board.lined_topology,
        map(_clue, written),
        givens=givens,
        goal=picture_from(goal, board, palette) if goal else None,
        metadata=field(record, "metadata", dict),
        palette=palette,
    )


def _count_lines(board: Numbering[Any]) -> int:
    """Count by arithmetic where a save gives the size, so that a wrong one builds no lines."""
    shape = board.topology
    if type(shape) is Rectangle:
        return shape.width + shape.height
    return 6 * shape.radius + 3 if type(shape) is Hexagon else len(board.lines)


def _check_lengths(clues: list[Any], board: Numbering[Any]) -> None:
    """Refuse a flood of runs before an object is made of each."""
    is_regular = type(board.topology) in (Rectangle, Hexagon)
    longest = len(clues) if is_regular else board.size  # no line has more cells
    if any(type(clue) is list and len(clue) > longest for clue in clues):
        raise damaged("a clue has more runs than a line has cells")


def _clue(record: object) -> list[Any]:
    if type(record) is not list:
        raise damaged("a clue is no list")
    return [tuple(run) if type(run) is list else run for run in record]


def _changed(puzzle: Puzzle[Any], changes: Changes) -> Puzzle[Any]:
    raise damaged("a puzzle has no cells to change")


PUZZLE = Kind("puzzle", 1, _write, _read, lambda earlier, later: None, _changed)
