"""The ways in which minesweeper games differ."""

from typing import ClassVar

import attrs


@attrs.frozen(kw_only=True)
class Rules:
    """The options that vary between minesweeper games. The defaults are those of `Rules.CLASSIC`.

    >>> from cluegrid import Minefield
    >>> field = Minefield.from_rows(["...*"], rules=Rules(cascade=False))
    >>> field.reveal((0, 0)).revealed
    1

    Attributes:
        CLASSIC: The usual rules. A 0 cascades, flags are unlimited, and the only way to win is to
            reveal every safe cell.
        BEESWEEPER: The rules of the `beesweeper` program. A 0 does not cascade, there is one flag
            for each mine, and flagging every mine wins.
        cascade: Whether revealing a 0 also reveals its unflagged neighbours.
        limit_flags: Whether the player has only as many flags as there are mines.
        win_by_flags: Whether flagging every mine, and no other cell, also wins.
    """

    CLASSIC: ClassVar["Rules"]
    BEESWEEPER: ClassVar["Rules"]

    cascade: bool = True
    limit_flags: bool = False
    win_by_flags: bool = False


Rules.CLASSIC = Rules()
Rules.BEESWEEPER = Rules(cascade=False, limit_flags=True, win_by_flags=True)
