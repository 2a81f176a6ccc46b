"""Putting a game straight into a saved state, and refusing one that play cannot lead to."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import attrs

from cluegrid._core.cells import C
from cluegrid.errors import InvalidPuzzleError
from cluegrid.minesweeper._model.view import FLAG, HIDDEN, MINE, ZERO, Cover

if TYPE_CHECKING:
    from cluegrid.minesweeper._play.game import Minefield


def restored_field(field: Minefield[C], covers: Mapping[int, Cover | None]) -> Minefield[C]:
    """Return the game in which the cells at these indices are hidden, flagged, or (None) revealed.

    The cost follows `covers`, and not the board.

    Raises:
        InvalidPuzzleError: `field` is lost, or no play leads to the result.
    """
    if field._exploded:
        raise InvalidPuzzleError("a game goes on after it was lost")
    codes = {index: _code(field, index, cover) for index, cover in covers.items()}
    gained: Counter[tuple[int, int]] = Counter()  # by what a cell shows, and whether it is a mine
    for index, code in codes.items():
        gained[min(code, ZERO), field._layout[index]] += 1
        gained[min(field.view._codes[index], ZERO), field._layout[index]] -= 1
    later = attrs.evolve(
        field,
        view=field.view._updated(codes),
        revealed=field._revealed + gained[ZERO, False],
        exploded=gained[MINE, True],
        flags=field._flags + gained[FLAG, False] + gained[FLAG, True],
        right_flags=field._right_flags + gained[FLAG, True],
    )
    _check_flags(later, (index for index, code in codes.items() if code == ZERO))
    _check_ending(later, [index for index, code in codes.items() if code == MINE])
    return later


def _code(field: Minefield[Any], index: int, cover: Cover | None) -> int:
    if cover is not None:
        return FLAG if cover is Cover.FLAG else HIDDEN
    if field._layout[index]:
        return MINE
    return ZERO + sum(map(field._layout.__getitem__, field.view._board.neighbors(index)))


def _check_flags(field: Minefield[Any], zeros: Iterable[int]) -> None:
    if not field.rules.limit_flags:
        return
    if field._flags > field.view.mines:
        raise InvalidPuzzleError("there are more flags than the rules allow")
    for zero in zeros if field.rules.cascade else ():
        # Only a flag keeps a cell from a cascade.
        if sum(code < ZERO for code in _around(field, zero)) > field.view.mines:
            raise InvalidPuzzleError("a 0 has more covered neighbours than there are flags")


def _check_ending(field: Minefield[Any], exploded: Sequence[int]) -> None:
    board, mines = field.view._board, field.view.mines
    is_flagged = field.rules.win_by_flags and 0 < mines == field._right_flags
    if field._revealed == board.size - mines and (exploded or is_flagged):
        raise InvalidPuzzleError("a game goes on after it was won")
    if len(exploded) > 1:
        beside_all = set.intersection(*(set(board.neighbors(index)) for index in exploded))
        if not any(_was_chorded(field, index) for index in beside_all):
            raise InvalidPuzzleError(f"{len(exploded)} mines exploded, which no chord explains")


def _was_chorded(field: Minefield[Any], index: int) -> bool:
    around = _around(field, index)
    return HIDDEN not in around and field.view._codes[index] == ZERO + around.count(FLAG)


def _around(field: Minefield[Any], index: int) -> list[int]:
    return [field.view._codes[other] for other in field.view._board.neighbors(index)]
