"""The records of a puzzle, a game and a worksheet.

Each mark of a game has the colour of its solution, so only the mark's origin is saved.
"""

from collections import defaultdict
from typing import Any

from cluegrid.formats._limits import check_limit
from cluegrid.formats._saves.record import (
    Changes,
    Kind,
    Options,
    Record,
    damaged,
    field,
    meanings,
    numbers_below,
)
from cluegrid.formats._saves.topology import board_from, board_record
from cluegrid.nonogram import Mark, Nonogram, Origin, Picture, Puzzle, Worksheet
from cluegrid.nonogram._internal import (
    as_palette,
    marked_game,
    picture_of,
    restored_game,
    solution_of,
)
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


def _puzzle_record(puzzle: Puzzle[Any]) -> Record:
    board = board_of(puzzle)
    return {
        "topology": board_record(board, lined=True),
        "clues": [[run if run.color > 1 else run.length for run in clue] for clue in puzzle.clues],
        "givens": [[board.index(cell), color] for cell, color in puzzle.givens.items()],
        "goal": list(puzzle.goal.values()) if puzzle.goal else [],
        "palette": puzzle.palette,
        "metadata": dict(puzzle.metadata),
    }


def _puzzle_from(record: object, options: Options) -> Puzzle[Any]:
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


def _changed_puzzle(puzzle: Puzzle[Any], changes: Changes) -> Puzzle[Any]:
    raise damaged("a puzzle has no cells to change")


PUZZLE = Kind("puzzle", _puzzle_record, _puzzle_from, lambda earlier, later: None, _changed_puzzle)


_UNMARKED = "."
_ORIGINS = {
    "g": Origin.GIVEN,
    "p": Origin.PLAYER,
    "c": Origin.CORRECTED,
    "h": Origin.UNCOVERED,
    "u": Origin.UNPROVEN,
}
_SIGNS = {origin: sign for sign, origin in _ORIGINS.items()}


def _sign(mark: Mark | None) -> str:
    return _SIGNS[mark.origin] if mark else _UNMARKED


def _game_record(game: Nonogram[Any]) -> Record:
    return {
        "puzzle": PUZZLE.write(game.puzzle),
        "strict": game.strict,
        "solution": solution_of(game),
        "marks": "".join(map(_sign, game.view.values())),
    }


def _game_from(record: object, options: Options) -> Nonogram[Any]:
    puzzle, signs = PUZZLE.read(field(record, "puzzle", dict), options), field(record, "marks", str)
    solution = picture_from(field(record, "solution", list), board_of(puzzle), puzzle.palette)
    if len(signs) != len(solution):
        raise damaged("the marks do not match the board")
    marked = {index: sign for index, sign in enumerate(signs) if sign != _UNMARKED}
    origins = meanings(marked, _ORIGINS, "marks")
    return restored_game(puzzle, solution, origins, strict=field(record, "strict", bool))


def _game_changes(earlier: Nonogram[Any], later: Nonogram[Any]) -> Changes | None:
    ours, theirs = ((game.strict, solution_of(game)) for game in (earlier, later))
    if ours != theirs or not is_same_puzzle(earlier.puzzle, later.puzzle):
        return None
    marks = later.changes_since(earlier)
    if any(earlier.view[cell] for cell in marks):  # play only ever adds marks
        return None
    return {board_of(later.view).index(cell): _sign(mark) for cell, mark in marks.items()}


def _changed_game(game: Nonogram[Any], signs: Changes) -> Nonogram[Any]:
    return marked_game(game, meanings(signs, _ORIGINS, "marks"))


NONOGRAM = Kind("nonogram", _game_record, _game_from, _game_changes, _changed_game)


def _worksheet_record(sheet: Worksheet[Any]) -> Record:
    return {"puzzle": PUZZLE.write(sheet.puzzle), "marks": list(sheet.values())}


def _worksheet_from(record: object, options: Options) -> Worksheet[Any]:
    puzzle = PUZZLE.read(field(record, "puzzle", dict), options)
    marks = field(record, "marks", list)
    if len(marks) != board_of(puzzle).size:
        raise damaged("the marks do not match the board")
    return _changed_worksheet(Worksheet.start(puzzle), dict(enumerate(marks)))


def _worksheet_changes(earlier: Worksheet[Any], later: Worksheet[Any]) -> Changes | None:
    if not is_same_puzzle(earlier.puzzle, later.puzzle):
        return None
    index = board_of(later).index
    return {index(cell): color for cell, color in later.changes_since(earlier).items()}


def _changed_worksheet(sheet: Worksheet[Any], colors: Changes) -> Worksheet[Any]:
    cells_by_color = defaultdict(list)
    for index, color in colors.items():
        cell = board_of(sheet).cell(index)
        if color is not None and type(color) is not int:
            raise damaged("a mark is no colour")
        if sheet.puzzle.givens.get(cell, color) != color:
            raise damaged("the marks do not match the given cells")
        cells_by_color[color].append(cell)
    for color, cells in cells_by_color.items():
        sheet = sheet.erase(cells) if color is None else sheet.mark(cells, color)
    return sheet


WORKSHEET = Kind(
    "worksheet", _worksheet_record, _worksheet_from, _worksheet_changes, _changed_worksheet
)
