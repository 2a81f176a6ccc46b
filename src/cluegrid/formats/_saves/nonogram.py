"""The record of a nonogram game. Each mark has the colour of the solution, so its origin is all."""

from typing import Any

from cluegrid.formats._saves.puzzle import PUZZLE, is_same_puzzle, picture_from
from cluegrid.formats._saves.record import Changes, Kind, Options, Record, damaged, field, meanings
from cluegrid.nonogram import Mark, Nonogram, Origin
from cluegrid.nonogram._internal import marked_game, restored_game, solution_of
from cluegrid.topology._internal import board_of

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


def _write(game: Nonogram[Any]) -> Record:
    return {
        "puzzle": PUZZLE.write(game.puzzle),
        "strict": game.strict,
        "solution": solution_of(game),
        "marks": "".join(map(_sign, game.view.values())),
    }


def _read(record: object, options: Options) -> Nonogram[Any]:
    puzzle, signs = PUZZLE.read(field(record, "puzzle", dict), options), field(record, "marks", str)
    solution = picture_from(field(record, "solution", list), board_of(puzzle), puzzle.palette)
    if len(signs) != len(solution):
        raise damaged("the marks do not match the board")
    marked = {index: sign for index, sign in enumerate(signs) if sign != _UNMARKED}
    origins = meanings(marked, _ORIGINS, "marks")
    return restored_game(puzzle, solution, origins, strict=field(record, "strict", bool))


def _changes(earlier: Nonogram[Any], later: Nonogram[Any]) -> Changes | None:
    ours, theirs = ((game.strict, solution_of(game)) for game in (earlier, later))
    if ours != theirs or not is_same_puzzle(earlier.puzzle, later.puzzle):
        return None
    marks = later.changes_since(earlier)
    if any(earlier.view[cell] for cell in marks):  # play only ever adds marks
        return None
    return {board_of(later.view).index(cell): _sign(mark) for cell, mark in marks.items()}


def _changed(game: Nonogram[Any], signs: Changes) -> Nonogram[Any]:
    return marked_game(game, meanings(signs, _ORIGINS, "marks"))


NONOGRAM = Kind("nonogram", 1, _write, _read, _changes, _changed)
