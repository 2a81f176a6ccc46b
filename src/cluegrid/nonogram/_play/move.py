"""A move as a value, to be listed, stored and sent."""

# mypy allows a covariant argument in `__init__`, but not in the `__attrs_init__` that attrs writes.
# That error has no line of its own, so it can be turned off only for the whole file.
# mypy: disable-error-code="misc"

from enum import StrEnum
from typing import Generic

import attrs

from cluegrid._core.cells import C, C_co
from cluegrid._core.checks import as_action, as_integer, safe_repr, whole_number
from cluegrid._core.words import member_repr
from cluegrid.errors import IllegalMoveError
from cluegrid.nonogram._model.clue import EMPTY
from cluegrid.nonogram._model.palette import Palette


class Action(StrEnum):
    """What a move does. Each action is named after the method that performs it.

    Attributes:
        FILL: Give a cell a colour.
        CROSS: Mark a cell as empty.
        ERASE: Take a mark back, which only a `Worksheet` allows.
    """

    FILL = "fill"
    CROSS = "cross"
    ERASE = "erase"

    __repr__ = member_repr


@attrs.frozen(init=False)
class Move(Generic[C_co]):
    """An action on a cell, to pass to `Nonogram.play` or `Worksheet.play`.

    >>> Move("fill", (0, 3))
    Move(action=Action.FILL, cell=(0, 3), color=1)

    Args:
        action: An `Action`, or its value: `"fill"`, `"cross"` or `"erase"`.
        cell: The cell to act on.
        color: The colour to fill the cell with, counted from 1. None means colour 1 for a fill. A
            cross and an erasure need no colour.

    Attributes:
        action: What the move does.
        cell: The cell that the move acts on.
        color: What the cell is to show: the colour of a fill, 0 for a cross, or None for an
            erasure.

    Raises:
        IllegalMoveError: There is no such action, the colour of a fill is not a positive integer,
            or another action has a colour.
    """

    action: Action
    cell: C_co
    color: int | None

    def __init__(self, action: Action | str, cell: C_co, color: int | None = None) -> None:
        action = as_action(Action, action)
        if action is Action.FILL:
            color = 1 if color is None else as_fill_color(color)
        elif action is Action.CROSS and (color is None or as_integer(color) == EMPTY):
            color = EMPTY
        elif color is not None:
            raise IllegalMoveError(f"{action} takes no colour")
        self.__attrs_init__(action, cell, color)


def as_fill_color(color: int) -> int:
    """Return a fill's colour as a plain int. Raise `IllegalMoveError` unless it is 1 or more."""
    if as_integer(color) == EMPTY:
        raise IllegalMoveError("colours count from 1; use cross for an empty cell")
    return whole_number(color, "color", least=1, error=IllegalMoveError)


def as_palette_color(color: int, palette: Palette) -> int:
    """Return a colour as a plain int. Raise `IllegalMoveError` unless it indexes the palette."""
    color = whole_number(color, "color", error=IllegalMoveError)
    if color >= len(palette):
        raise IllegalMoveError(f"the puzzle has no colour {safe_repr(color)}")
    return color


def move_to(cell: C, color: int | None) -> Move[C]:
    """Return the move that makes a cell show a colour, or with None, no mark."""
    if color is None:
        return Move(Action.ERASE, cell)
    if color == EMPTY:
        return Move(Action.CROSS, cell)
    return Move(Action.FILL, cell, color)
