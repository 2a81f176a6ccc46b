"""A move as a value, to be listed, stored and sent."""

# mypy refuses a covariant parameter in the generated `__attrs_init__`, although that method is a
# constructor. The error has no line, so it can be turned off only for the whole file.
# mypy: disable-error-code="misc"

from enum import StrEnum
from typing import Generic

import attrs

from cluegrid._core.cells import C_co
from cluegrid._core.checks import as_action
from cluegrid._core.words import member_repr


class Action(StrEnum):
    """What a move does. Each action is named after the method of `Minefield` that does it.

    Attributes:
        REVEAL: Open a hidden cell.
        FLAG: Put a flag on a hidden cell.
        UNFLAG: Take a flag off a cell.
        CHORD: Reveal the unflagged neighbours of a number that has all its flags.
    """

    REVEAL = "reveal"
    FLAG = "flag"
    UNFLAG = "unflag"
    CHORD = "chord"

    __repr__ = member_repr


@attrs.frozen(init=False)
class Move(Generic[C_co]):
    """An action on a cell, for `Minefield.play` or a `Replay`.

    >>> Move("reveal", (0, 3))
    Move(action=Action.REVEAL, cell=(0, 3))

    Args:
        action: An `Action`, or its value: `"reveal"`, `"flag"`, `"unflag"` or `"chord"`.
        cell: The cell to act on.

    Attributes:
        action: What the move does.
        cell: The cell that the move acts on.

    Raises:
        IllegalMoveError: There is no such action.
    """

    action: Action
    cell: C_co

    def __init__(self, action: Action | str, cell: C_co) -> None:
        self.__attrs_init__(as_action(Action, action), cell)
