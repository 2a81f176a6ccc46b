"""How a game stands."""

from enum import Enum

from cluegrid._core.words import member_repr


class Status(Enum):
    """Whether a game goes on, and if not, how it ended.

    Attributes:
        PLAYING: Moves are allowed.
        WON: The board is cleared, or the picture is complete.
        LOST: A mine was revealed. A nonogram is never lost.
    """

    PLAYING = "playing"
    WON = "won"
    LOST = "lost"

    __repr__ = member_repr
