"""A move as a value, to be listed, stored and sent."""

from enum import StrEnum
from typing import Generic

import attrs

from cluegrid._core.cells import C
from cluegrid._core.checks import as_action
from cluegrid._core.words import member_repr


class Action(StrEnum):
    """What a move does. Each is named after the method of `Minefield` that does it.

    Attributes:
        REVEAL: Open a hidden cell.
        FLAG: Put a flag on a hidden cell.
        UNFLAG: Take a flag back.
        CHORD: Reveal the unflagged neighbours of a number that has all its flags.
    """

    REVEAL = "reveal"
    FLAG = "flag"
    UNFLAG = "unflag"
    CHORD = "chord"

    __repr__ = member_repr


@attrs.frozen(init=False)
class Move(Generic[C]):
    """An action on a cell, for `Minefield.play`. The action's name in lower case will do.

    >>> Move("reveal", (0, 3))
    Move(action=Action.REVEAL, cell=(0, 3))

    Attributes:
        action: What to do.
        cell: Where to do it.

    Raises:
        IllegalMoveError: There is no such action.
    """

    action: Action
    cell: C

    def __init__(self, action: Action | str, cell: C) -> None:
        self.__attrs_init__(as_action(Action, action), cell)
