"""How a game stands."""

from enum import Enum


class Status(Enum):
    """Whether a game goes on, and if not, how it ended."""

    PLAYING = "playing"
    WON = "won"
    LOST = "lost"

    def __repr__(self) -> str:
        return str(self)
