"""How a game stands."""

from enum import Enum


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

    def __repr__(self) -> str:
        return str(self)
