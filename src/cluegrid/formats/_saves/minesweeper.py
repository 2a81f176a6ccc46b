"""The records of a minefield and of a replay.

A minefield's cells are one string with a *sign* for each cell, which says both what covers the cell
and whether it is a mine. A replay is the minefield at its start, and its moves.
"""

from typing import Any

from cluegrid._core.status import Status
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
from cluegrid.minesweeper import Cover, Minefield, Move, Replay, Rules
from cluegrid.minesweeper._internal import layout_of, restored_field
from cluegrid.topology._internal import board_of

_RULE_NAMES = ("cascade", "limit_flags", "win_by_flags")
# The cover that each sign stands for. None is a revealed cell.
_COVERS = {
    ".": Cover.HIDDEN,
    "*": Cover.HIDDEN,
    "f": Cover.FLAG,
    "F": Cover.FLAG,
    "o": None,
    "X": None,
}
_MINE_SIGNS = "*FX"
_HIDDEN_SIGNS = ".*"


def _sign(shown: int | Cover, is_mine: int) -> str:
    if shown is Cover.HIDDEN:
        return "*" if is_mine else "."
    if shown is Cover.FLAG:
        return "F" if is_mine else "f"
    return "X" if is_mine else "o"


def _write_minefield(game: Minefield[Any]) -> Record:
    signs = map(_sign, game.view.values(), layout_of(game))
    return {
        "topology": write_board(board_of(game.view), lined=False),
        "rules": {name: bool(getattr(game.rules, name)) for name in _RULE_NAMES},
        "mines": game.view.mines,
        "cells": "".join(signs),
    }


def _read_minefield(record: object, options: LoadOptions) -> Minefield[Any]:
    board = read_board(field(record, "topology", dict), options, lined=False)
    signs = field(record, "cells", str)
    if len(signs) != board.size:
        raise damaged("the cells do not match the board")
    saved_rules = field(record, "rules", dict)
    rules = Rules(**{name: field(saved_rules, name, bool) for name in _RULE_NAMES})
    mines = (board.cell(index) for index, sign in enumerate(signs) if sign in _MINE_SIGNS)
    start = Minefield.from_mines(board.topology, mines, rules=rules)
    if start.view.mines != field(record, "mines", int):
        raise damaged("the mines do not add up")
    changes = {index: sign for index, sign in enumerate(signs) if sign not in _HIDDEN_SIGNS}
    return _apply_changes(start, changes)


def _find_changes(earlier: Minefield[Any], later: Minefield[Any]) -> Changes | None:
    board = board_of(later.view)
    layout = layout_of(later)
    is_same_game = (
        board_of(earlier.view) == board
        and layout_of(earlier) == layout
        and earlier.rules == later.rules
    )
    # `restored_field` cannot go on from a lost game.
    if not is_same_game or earlier.status is Status.LOST:
        return None
    changes = {}
    for cell, shown in later.changes_since(earlier).items():
        index = board.index(cell)
        changes[index] = _sign(shown, layout[index])
    return changes


def _apply_changes(game: Minefield[Any], signs: Changes) -> Minefield[Any]:
    covers = decode_signs(signs, _COVERS, "cells")
    layout = layout_of(game)
    for index, sign in signs.items():
        is_mine = sign in _MINE_SIGNS
        if is_mine != layout[index]:
            raise damaged("a mine moves during the game")
    return restored_field(game, covers)


def _write_replay(replay: Replay[Any]) -> Record:
    board = board_of(replay.start.view)
    return {
        **_write_minefield(replay.start),
        "actions": [move.action.value for move in replay.moves],
        "targets": [board.index(move.cell) for move in replay.moves],
        "times": replay.times,
    }


def _read_replay(record: object, options: LoadOptions) -> Replay[Any]:
    start = _read_minefield(record, options)
    board = board_of(start.view)
    times = field(record, "times", list)
    actions = field(record, "actions", list)
    targets = numbers_below(board.size, field(record, "targets", list), "targets")
    if len(actions) != len(targets) or not all(type(time) is float for time in times):
        raise damaged("the moves and their times do not match")
    cells = [board.cell(index) for index in targets]
    moves = [Move(action, cell) for action, cell in zip(actions, cells, strict=True)]
    return Replay(start, moves, times)


MINEFIELD = Kind("minefield", _write_minefield, _read_minefield, _find_changes, _apply_changes)
REPLAY = Kind("replay", _write_replay, _read_replay)
