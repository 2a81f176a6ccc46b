"""The records of a puzzle, of a game and of a worksheet.

A game's record holds a solution, and every mark has the colour that its cell has in that solution.
So only the origin of each mark is saved, as a *sign* of one character. A worksheet's marks may be
wrong, so their colours are saved.
"""

from collections import defaultdict
from typing import Any

from cluegrid.formats._limits import check_limit
from cluegrid.formats._saves.record import (
    Changes,
    Kind,
    LoadOptions,
    Record,
    damaged,
    decode_signs,
    field,
    numbers_below,
)
from cluegrid.formats._saves.topology import read_board, write_board
from cluegrid.nonogram import Mark, Nonogram, Origin, Picture, Puzzle, Run, Worksheet
from cluegrid.nonogram._internal import (
    Clue,
    as_palette,
    marked_game,
    picture_of,
    restored_game,
    solution_of,
)
from cluegrid.topology import Hexagon, Rectangle
from cluegrid.topology._internal import Numbering, board_of

_UNMARKED = "."
_ORIGINS = {
    "g": Origin.GIVEN,
    "p": Origin.PLAYER,
    "c": Origin.CORRECTED,
    "h": Origin.UNCOVERED,
    "u": Origin.UNPROVEN,
}
_SIGNS = {origin: sign for sign, origin in _ORIGINS.items()}


def _write_puzzle(puzzle: Puzzle[Any]) -> Record:
    board = board_of(puzzle)
    return {
        "topology": write_board(board, lined=True),
        "clues": [_write_clue(clue) for clue in puzzle.clues],
        "givens": [[board.index(cell), color] for cell, color in puzzle.givens.items()],
        "goal": [] if puzzle.goal is None else list(puzzle.goal.values()),
        "palette": puzzle.palette,
        "metadata": dict(puzzle.metadata),
    }


def _write_clue(clue: Clue) -> list[int | Run]:
    """Return a clue in which each run of colour 1 is only its length."""
    return [run.length if run.color == 1 else run for run in clue]


def _read_puzzle(record: object, options: LoadOptions) -> Puzzle[Any]:
    board = read_board(field(record, "topology", dict), options, lined=True)
    clues = field(record, "clues", list)
    palette = field(record, "palette", list)
    if options.limits is not None:
        check_limit(len(palette) - 1, options.limits.colors, "colours")
    if len(clues) != _count_lines(board):
        raise damaged("the clues do not match the board")
    _check_run_counts(clues, board)
    givens = _read_givens(field(record, "givens", list), board, palette)
    goal_colors = field(record, "goal", list)
    return Puzzle(
        board.lined_topology,
        map(_read_clue, clues),
        givens=givens,
        goal=_read_picture(goal_colors, board, palette) if goal_colors else None,
        metadata=field(record, "metadata", dict),
        palette=palette,
    )


def _count_lines(board: Numbering[Any]) -> int:
    """Return the number of lines on a board.

    A damaged save may state a huge size, so a regular shape's lines are counted, but not built.
    """
    topology = board.topology
    if type(topology) is Rectangle:
        return topology.width + topology.height
    if type(topology) is Hexagon:
        lines_per_axis = 2 * topology.radius + 1
        return 3 * lines_per_axis
    return len(board.lines)


def _check_run_counts(clues: list[Any], board: Numbering[Any]) -> None:
    """Refuse a clue with far too many runs, before an object is made for each run."""
    # On a regular shape, no line has more cells than the board has lines.
    is_regular = type(board.topology) in (Rectangle, Hexagon)
    most_runs = len(clues) if is_regular else board.size
    if any(type(clue) is list and len(clue) > most_runs for clue in clues):
        raise damaged("a clue has more runs than a line has cells")


def _read_clue(saved: object) -> list[Any]:
    """Return a saved clue in the form that `Puzzle` takes and checks. Refuse all but a list."""
    if type(saved) is not list:
        raise damaged("a clue is no list")
    return [tuple(run) if type(run) is list else run for run in saved]


def _read_givens(pairs: list[Any], board: Numbering[Any], palette: list[Any]) -> dict[Any, int]:
    """Return the colour of each given cell, from a saved list of `[index, colour]`.

    Refuse a malformed pair, a cell off the board, or a colour that `palette` lacks.
    """
    givens = {}
    for pair in pairs:
        if type(pair) is not list or len(pair) != 2:
            raise damaged("'givens' holds something that is not a cell and its colour")
        (index,) = numbers_below(board.size, pair[:1], "givens")
        (color,) = numbers_below(len(palette), pair[1:], "givens")
        givens[board.cell(index)] = color
    return givens


def _read_picture(saved: object, board: Numbering[Any], palette: Any) -> Picture[Any]:
    colors = numbers_below(len(palette), saved, "picture")
    if len(colors) != board.size:
        raise damaged("a picture does not match the board")
    return picture_of(board, colors, as_palette(palette, max(colors)))


def _is_same_puzzle(first: Puzzle[Any], second: Puzzle[Any]) -> bool:
    """Return whether two puzzles are equal, even in the attributes that `==` ignores."""
    if first is second:
        return True
    return (
        first == second
        and first.goal == second.goal
        and first.metadata == second.metadata
        and first.palette == second.palette
    )


def _sign(mark: Mark | None) -> str:
    return _UNMARKED if mark is None else _SIGNS[mark.origin]


def _write_game(game: Nonogram[Any]) -> Record:
    return {
        "puzzle": _write_puzzle(game.puzzle),
        "strict": game.strict,
        "solution": solution_of(game),
        "marks": "".join(map(_sign, game.view.values())),
    }


def _read_game(record: object, options: LoadOptions) -> Nonogram[Any]:
    puzzle = _read_puzzle(field(record, "puzzle", dict), options)
    signs = field(record, "marks", str)
    solution = _read_picture(field(record, "solution", list), board_of(puzzle), puzzle.palette)
    if len(signs) != len(solution):
        raise damaged("the marks do not match the board")
    marked = {index: sign for index, sign in enumerate(signs) if sign != _UNMARKED}
    origins = decode_signs(marked, _ORIGINS, "marks")
    return restored_game(puzzle, solution, origins, strict=field(record, "strict", bool))


def _find_game_changes(earlier: Nonogram[Any], later: Nonogram[Any]) -> Changes | None:
    if earlier.strict != later.strict or not _is_same_puzzle(earlier.puzzle, later.puzzle):
        return None
    # Most moves keep the very same tuple, and then its cells need not be compared.
    solution = solution_of(later)
    if solution is not solution_of(earlier) and solution != solution_of(earlier):
        return None
    marks = later.changes_since(earlier)
    # Play only ever adds marks, and so does `marked_game`.
    if any(earlier.view[cell] is not None for cell in marks):
        return None
    board = board_of(later.view)
    return {board.index(cell): _sign(mark) for cell, mark in marks.items()}


def _apply_game_changes(game: Nonogram[Any], signs: Changes) -> Nonogram[Any]:
    return marked_game(game, decode_signs(signs, _ORIGINS, "marks"))


def _write_worksheet(sheet: Worksheet[Any]) -> Record:
    return {"puzzle": _write_puzzle(sheet.puzzle), "marks": list(sheet.values())}


def _read_worksheet(record: object, options: LoadOptions) -> Worksheet[Any]:
    puzzle = _read_puzzle(field(record, "puzzle", dict), options)
    marks = field(record, "marks", list)
    if len(marks) != board_of(puzzle).size:
        raise damaged("the marks do not match the board")
    return _apply_worksheet_changes(Worksheet.start(puzzle), dict(enumerate(marks)))


def _find_worksheet_changes(earlier: Worksheet[Any], later: Worksheet[Any]) -> Changes | None:
    if not _is_same_puzzle(earlier.puzzle, later.puzzle):
        return None
    board = board_of(later)
    return {board.index(cell): color for cell, color in later.changes_since(earlier).items()}


def _apply_worksheet_changes(sheet: Worksheet[Any], colors: Changes) -> Worksheet[Any]:
    """Return the worksheet with the saved `colors`, by cell index, where None erases a cell.

    Refuse a colour that is not an integer, or that contradicts a given cell.
    """
    board = board_of(sheet)
    givens = sheet.puzzle.givens
    cells_by_color = defaultdict(list)
    for index, color in colors.items():
        cell = board.cell(index)
        if color is not None and type(color) is not int:
            raise damaged("a mark is no colour")
        if givens.get(cell, color) != color:
            raise damaged("the marks do not match the given cells")
        cells_by_color[color].append(cell)
    for color, cells in cells_by_color.items():
        sheet = sheet.erase(cells) if color is None else sheet.mark(cells, color)
    return sheet


PUZZLE = Kind("puzzle", _write_puzzle, _read_puzzle)
NONOGRAM = Kind("nonogram", _write_game, _read_game, _find_game_changes, _apply_game_changes)
WORKSHEET = Kind(
    "worksheet",
    _write_worksheet,
    _read_worksheet,
    _find_worksheet_changes,
    _apply_worksheet_changes,
)
