"""The records of a minefield and of a replay."""

from typing import Any

from cluegrid._core.status import Status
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
from cluegrid.minesweeper import Cover, Minefield, Move, Replay, Rules
from cluegrid.minesweeper._internal import layout_of, restored_field
from cluegrid.topology._internal import board_of

_RULES = ("cascade", "limit_flags", "win_by_flags")
# A safe cell's sign and a mine's, for each cover. None is revealed.
_SIGNS = {Cover.HIDDEN: ".*", Cover.FLAG: "fF", None: "oX"}
_COVERS = {sign: cover for cover, signs in _SIGNS.items() for sign in signs}
_MINES = "*FX"


def _sign(shown: int | Cover, is_mine: int) -> str:
    return _SIGNS[shown if shown is Cover.HIDDEN or shown is Cover.FLAG else None][is_mine]


def _write(game: Minefield[Any]) -> Record:
    return {
        "topology": board_record(board_of(game.view), lined=False),
        "rules": {name: bool(getattr(game.rules, name)) for name in _RULES},
        "mines": game.view.mines,
        "cells": "".join(map(_sign, game.view.values(), layout_of(game))),
    }


def _read(record: object, options: Options) -> Minefield[Any]:
    board = board_from(field(record, "topology", dict), options, lined=False)
    signs = field(record, "cells", str)
    if len(signs) != board.size:
        raise damaged("the cells do not match the board")
    rules = Rules(**{name: field(field(record, "rules", dict), name, bool) for name in _RULES})
    mines = (board.cell(index) for index, sign in enumerate(signs) if sign in _MINES)
    game = Minefield.from_mines(board.topology, mines, rules=rules)
    if game.view.mines != field(record, "mines", int):
        raise damaged("the mines do not add up")
    hidden = _SIGNS[Cover.HIDDEN]
    return _changed(game, {index: sign for index, sign in enumerate(signs) if sign not in hidden})


def _changes(earlier: Minefield[Any], later: Minefield[Any]) -> Changes | None:
    board, layout = board_of(later.view), layout_of(later)
    before = board_of(earlier.view), layout_of(earlier), earlier.rules
    if earlier.status is Status.LOST or before != (board, layout, later.rules):
        return None
    shown = {board.index(cell): now for cell, now in later.changes_since(earlier).items()}
    return {index: _sign(now, layout[index]) for index, now in shown.items()}


def _changed(game: Minefield[Any], signs: Changes) -> Minefield[Any]:
    covers, layout = meanings(signs, _COVERS, "cells"), layout_of(game)
    if any((sign in _MINES) != layout[index] for index, sign in signs.items()):
        raise damaged("a mine moves during the game")
    return restored_field(game, covers)


MINEFIELD = Kind("minefield", _write, _read, _changes, _changed)


def _write_replay(replay: Replay[Any]) -> Record:
    index = board_of(replay.start.view).index
    return {
        **_write(replay.start),
        "actions": [move.action for move in replay.moves],
        "targets": [index(move.cell) for move in replay.moves],
        "times": replay.times,
    }


def _read_replay(record: object, options: Options) -> Replay[Any]:
    start, times = _read(record, options), field(record, "times", list)
    board, actions = board_of(start.view), field(record, "actions", list)
    targets = numbers_below(board.size, field(record, "targets", list), "targets")
    if len(actions) != len(targets) or not all(type(time) is float for time in times):
        raise damaged("the moves and their times do not match")
    return Replay(start, map(Move, actions, map(board.cell, targets)), times)


def _changed_replay(replay: Replay[Any], changes: Changes) -> Replay[Any]:
    raise damaged("a replay has no cells to change")


REPLAY = Kind("replay", _write_replay, _read_replay, lambda earlier, later: None, _changed_replay)
