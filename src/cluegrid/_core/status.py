"""How a game stands."""

from enum import StrEnum

from cluegrid._core.words import member_repr


class Status(StrEnum):
    """Whether a game goes on, and if not, how it ended. A member equals its value as text.

    >>> Status.WON == "won"
    True

    Attributes:
        PLAYING: Moves are allowed.
        WON: The board is cleared, or the picture is complete.
        LOST: A mine was revealed. A nonogram is never lost.
    """

    PLAYING = "playing"
    WON = "won"
    LOST = "lost"

    __repr__ = member_repr
