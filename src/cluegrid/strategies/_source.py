"""Python source code that rebuilds a value, for the report of a failing test.

A value's own `repr` will not do, because it is short and gives no answer away.
"""

from collections.abc import Iterable
from typing import Any

from cluegrid import minesweeper
from cluegrid.minesweeper import Cover, Move, Rules
from cluegrid.nonogram import Picture, Puzzle, Run, Worksheet
from cluegrid.nonogram._internal import EMPTY, Clue
from cluegrid.topology import Graph, Masked, Rectangle, Topology


def topology_source(topology: Topology[Any]) -> str:
    if type(topology) is Masked:
        return f"Masked({topology_source(topology.base)}, {list(topology.cells())})"
    if type(topology) is Graph:
        adjacency = {cell: list(topology.neighbors(cell)) for cell in topology.cells()}
        return f"Graph({adjacency})"
    return repr(topology)


def minefield_source(
    topology: Topology[Any], mines: list[Any], rules: Rules, moves: Iterable[Move[Any]]
) -> str:
    options = "" if rules == Rules.CLASSIC else f", rules={rules}"
    source = f"Minefield.from_mines({topology_source(topology)}, {mines}{options})"
    for move in moves:
        source += f".{move.action}({move.cell!r})"
    return source


def view_source(view: minesweeper.View[Any]) -> str:
    shown = {cell: sign for cell, sign in view.items() if sign is not Cover.HIDDEN}
    return f"View.from_numbers({topology_source(view.topology)}, {shown}, mines={view.mines})"


def picture_source(picture: Picture[Any]) -> str:
    if type(picture.topology) is Rectangle:
        return f"Picture.from_rows({picture.to_rows()})"
    filled = {cell: color for cell, color in picture.items() if color != EMPTY}
    return f"Picture.from_cells({topology_source(picture.topology)}, {filled})"


def puzzle_source(puzzle: Puzzle[Any]) -> str:
    board = puzzle.topology
    givens = f", givens={puzzle.givens}" if puzzle.givens else ""
    if puzzle.goal is not None:
        return f"Puzzle.from_picture({picture_source(puzzle.goal)}{givens})"
    clues = [_as_people_write(clue) for clue in puzzle.clues]
    if type(board) is Rectangle:
        rows = clues[: board.height]
        columns = clues[board.height :]
        return f"Puzzle.from_clues(rows={rows}, columns={columns}{givens})"
    return f"Puzzle({topology_source(board)}, {clues}{givens})"


def _as_people_write(clue: Clue) -> list[int | Run]:
    """Return a clue in which each run of colour 1 is only its length."""
    return [run.length if run.color == 1 else run for run in clue]


def worksheet_source(sheet: Worksheet[Any]) -> str:
    marks = sheet.changes_since(Worksheet.start(sheet.puzzle))
    cells_by_color: dict[int | None, list[Any]] = {}
    for cell, color in marks.items():
        cells_by_color.setdefault(color, []).append(cell)
    source = f"Worksheet.start({puzzle_source(sheet.puzzle)})"
    for color, cells in cells_by_color.items():
        source += f".mark({cells}, {color})"
    return source
