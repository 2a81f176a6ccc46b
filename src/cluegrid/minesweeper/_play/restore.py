"""Putting a game straight into a saved state, and refusing a state that no play leads to."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import attrs

from cluegrid._core.cells import C
from cluegrid.errors import InvalidPuzzleError
from cluegrid.minesweeper._model.view import FLAG, HIDDEN, MINE, ZERO, Cover
from cluegrid.minesweeper._play.layout import count_mines

if TYPE_CHECKING:
    from cluegrid.minesweeper._play.game import Minefield


def restored_field(field: Minefield[C], covers: Mapping[int, Cover | None]) -> Minefield[C]:
    """Return `field` with some cells set straight to hidden, flagged or revealed.

    The cost depends on the size of `covers`, and not on the size of the board.

    Args:
        field: The game to change.
        covers: For the index of each cell to set, `Cover.HIDDEN`, `Cover.FLAG`, or None to reveal
            the cell.

    Raises:
        InvalidPuzzleError: `field` is lost, or no play leads to the result.
    """
    if field._exploded:
        raise InvalidPuzzleError("a game goes on after it was lost")
    old_codes = {index: field.view._codes[index] for index in covers}
    new_codes = {index: _code_for(field, index, cover) for index, cover in covers.items()}
    old = _count_cells(old_codes, field._layout)
    new = _count_cells(new_codes, field._layout)
    restored = attrs.evolve(
        field,
        view=field.view._updated(new_codes),
        revealed=field._revealed - old.revealed + new.revealed,
        exploded=new.exploded,
        flags=field._flags - old.flags + new.flags,
        right_flags=field._right_flags - old.right_flags + new.right_flags,
    )
    zeros = (index for index, code in new_codes.items() if code == ZERO)
    _check_flags(restored, zeros)
    exploded = [index for index, code in new_codes.items() if code == MINE]
    _check_ending(restored, exploded)
    return restored


def _code_for(field: Minefield[Any], index: int, cover: Cover | None) -> int:
    """Return the view's code for a flagged or hidden cell, or with None, for the cell revealed."""
    if cover is not None:
        return FLAG if cover is Cover.FLAG else HIDDEN
    if field._layout[index]:
        return MINE
    return ZERO + count_mines(field._layout, field.view._board.neighbors(index))


@attrs.define
class _Counters:
    """What some cells add to the counters of a `Minefield`."""

    revealed: int = 0
    exploded: int = 0
    flags: int = 0
    right_flags: int = 0


def _count_cells(codes: Mapping[int, int], layout: bytes) -> _Counters:
    counters = _Counters()
    for index, code in codes.items():
        if code >= ZERO:
            counters.revealed += 1
        elif code == MINE:
            counters.exploded += 1
        elif code == FLAG:
            counters.flags += 1
            if layout[index]:
                counters.right_flags += 1
    return counters


def _check_flags(field: Minefield[Any], zeros: Iterable[int]) -> None:
    """Refuse a state that would take more flags than the rules give the player.

    `zeros` are the newly revealed cells that show a 0. Only flags can have stopped their cascades.
    """
    if not field.rules.limit_flags:
        return
    most_flags = field.view.mines
    if field._flags > most_flags:
        raise InvalidPuzzleError("there are more flags than the rules allow")
    if not field.rules.cascade:
        return
    for zero in zeros:
        # Only a flag stops a cascade, so each covered neighbour had a flag when the 0 was revealed.
        covered = [code for code in _codes_around(field, zero) if code < ZERO]
        if len(covered) > most_flags:
            raise InvalidPuzzleError("a 0 has more covered neighbours than there are flags")


def _check_ending(field: Minefield[Any], exploded: Sequence[int]) -> None:
    """Refuse a state that would take another move after the game had ended.

    `exploded` holds the indices of the revealed mines.
    """
    board = field.view._board
    mines = field.view.mines
    is_cleared = field._revealed == board.size - mines
    has_winning_flags = field.rules.win_by_flags and mines > 0 and field._right_flags == mines
    if is_cleared and (exploded or has_winning_flags):
        raise InvalidPuzzleError("a game goes on after it was won")
    if len(exploded) > 1:
        # The first mine ends the game, so only a chord can reveal several.
        neighborhoods = [set(board.neighbors(index)) for index in exploded]
        beside_every_mine = set.intersection(*neighborhoods)
        if not any(_looks_chorded(field, index) for index in beside_every_mine):
            raise InvalidPuzzleError(f"{len(exploded)} mines exploded, which no chord explains")


def _looks_chorded(field: Minefield[Any], index: int) -> bool:
    """Return whether a cell is a number that has all its flags, and no hidden neighbour left."""
    around = _codes_around(field, index)
    return HIDDEN not in around and field.view._codes[index] == ZERO + around.count(FLAG)


def _codes_around(field: Minefield[Any], index: int) -> list[int]:
    return [field.view._codes[neighbor] for neighbor in field.view._board.neighbors(index)]
