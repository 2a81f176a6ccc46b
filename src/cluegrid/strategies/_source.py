"""Values as code to paste. Their own `repr` is short, and gives nothing away."""

from typing import Any

from cluegrid import minesweeper
from cluegrid.minesweeper import Cover
from cluegrid.nonogram import Picture, Puzzle, Worksheet
from cluegrid.topology import Graph, Masked, Rectangle, Topology


def topology_source(topology: Topology[Any]) -> str:
    if type(topology) is Masked:
        return f"Masked({topology_source(topology.base)}, {list(topology.cells())})"
    if type(topology) is Graph:
        adjacency = {cell: list(topology.neighbors(cell)) for cell in topology.cells()}
        return f"Graph({adjacency})"
    return repr(topology)


def view_source(view: minesweeper.View[Any]) -> str:
    shown = {cell: sign for cell, sign in view.items() if sign is not Cover.HIDDEN}
    return f"View.from_numbers({topology_source(view.topology)}, {shown}, mines={view.mines})"


def picture_source(picture: Picture[Any]) -> str:
    if type(picture.topology) is Rectangle:
        return f"Picture.from_rows({picture.to_rows()})"
    filled = {cell: color for cell, color in picture.items() if color}
    return f"Picture.from_cells({topology_source(picture.topology)}, {filled})"


def puzzle_source(puzzle: Puzzle[Any]) -> str:
    board = puzzle.topology
    givens = f", givens={puzzle.givens}" if puzzle.givens else ""
    if puzzle.goal is not None:
        return f"Puzzle.from_picture({picture_source(puzzle.goal)}{givens})"
    clues = [[run.length if run.color == 1 else run for run in clue] for clue in puzzle.clues]
    if type(board) is Rectangle:
        rows, columns = clues[: board.height], clues[board.height :]
        return f"Puzzle.from_clues(rows={rows}, columns={columns}{givens})"
    return f"Puzzle({topology_source(board)}, {clues}{givens})"


def worksheet_source(sheet: Worksheet[Any]) -> str:
    marks = sheet.changes_since(Worksheet.start(sheet.puzzle))
    streaks = (
        f".mark({[cell for cell in marks if marks[cell] == color]}, {color})"
        for color in dict.fromkeys(marks.values())
    )
    return f"Worksheet.start({puzzle_source(sheet.puzzle)}){''.join(streaks)}"
