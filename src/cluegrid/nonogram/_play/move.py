"""A move as a value, to be listed, stored and sent."""

from enum import StrEnum
from typing import Generic

import attrs

from cluegrid._core.cells import C
from cluegrid._core.checks import as_action
from cluegrid._core.words import member_repr
from cluegrid.errors import IllegalMoveError
from cluegrid.nonogram._model.clue import EMPTY


class Action(StrEnum):
    """What a move does. Each is named after the method that does it.

    Attributes:
        FILL: Give a cell a colour.
        CROSS: Say that a cell is empty.
        ERASE: Take a mark back, which only a `Worksheet` allows.
    """

    FILL = "fill"
    CROSS = "cross"
    ERASE = "erase"

    __repr__ = member_repr


@attrs.frozen(init=False)
class Move(Generic[C]):
    """An action on a cell, for the `play` of a game or a worksheet. The action's name will do.

    >>> Move("fill", (0, 3))
    Move(action=Action.FILL, cell=(0, 3), color=1)

    Attributes:
        action: What to do.
        cell: Where to do it.
        color: What the cell is to show: a colour to fill, by default 1; 0 to cross; None to erase.

    Raises:
        IllegalMoveError: There is no such action, or the colour does not go with it.
    """

    action: Action
    cell: C
    color: int | None

    def __init__(self, action: Action | str, cell: C, color: int | None = None) -> None:
        action = as_action(Action, action)
        if action is Action.FILL:
            color = 1 if color is None else as_ink(color)
        elif color not in (None, only := EMPTY if action is Action.CROSS else None):
            raise IllegalMoveError(f"{action} takes no colour")
        else:
            color = only
        self.__attrs_init__(action, cell, color)


def as_ink(color: int) -> int:
    if color == EMPTY:
        raise IllegalMoveError("colours count from 1; use cross for an empty cell")
    return color


def move_to(cell: C, color: int | None) -> Move[C]:
    """Return the move that makes a cell show a colour."""
    action = Action.ERASE if color is None else Action.FILL if color else Action.CROSS
    return Move(action, cell, color)
