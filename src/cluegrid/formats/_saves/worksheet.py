"""The record of a worksheet: each cell's colour, or null."""

from collections import defaultdict
from typing import Any

from cluegrid.formats._saves.puzzle import PUZZLE, is_same_puzzle
from cluegrid.formats._saves.record import Changes, Kind, Options, Record, damaged, field
from cluegrid.nonogram import Worksheet
from cluegrid.topology._internal import board_of


def _write(sheet: Worksheet[Any]) -> Record:
    return {"puzzle": PUZZLE.write(sheet.puzzle), "marks": list(sheet.values())}


def _read(record: object, options: Options) -> Worksheet[Any]:
    puzzle = PUZZLE.read(field(record, "puzzle", dict), options)
    marks = field(record, "marks", list)
    if len(marks) != board_of(puzzle).size:
        raise damaged("the marks do not match the board")
    return _changed(Worksheet.start(puzzle), dict(enumerate(marks)))


def _changes(earlier: Worksheet[Any], later: Worksheet[Any]) -> Changes | None:
    if not is_same_puzzle(earlier.puzzle, later.puzzle):
        return None
    index = board_of(later).index
    return {index(cell): color for cell, color in later.changes_since(earlier).items()}


def _changed(sheet: Worksheet[Any], colors: Changes) -> Worksheet[Any]:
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


WORKSHEET = Kind("worksheet", 2, _write, _read, _changes, _changed)
