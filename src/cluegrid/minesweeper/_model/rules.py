"""The ways in which minesweeper games differ."""

from typing import ClassVar

import attrs


@attrs.frozen(kw_only=True)
class Rules:
    """The switches of a game. The defaults are those of `Rules.CLASSIC`.

    Attributes:
        CLASSIC: A 0 cascades, flags are unlimited, and only revealing wins.
        BEESWEEPER: No cascade, one flag for each mine, and flags can win.
        cascade: Revealing a 0 also reveals its unflagged neighbours.
        limit_flags: The player has only as many flags as there are mines.
        win_by_flags: Flagging every mine, and nothing else, also wins.
    """

    CLASSIC: ClassVar["Rules"]
    BEESWEEPER: ClassVar["Rules"]

    cascade: bool = True
    limit_flags: bool = False
    win_by_flags: bool = False


Rules.CLASSIC = Rules()
Rules.BEESWEEPER = Rules(cascade=False, limit_flags=True, win_by_flags=True)
