"""The one place where a model reaches up to its renderer."""

from typing import Any


class Drawn:
    """A value whose `str()` is its text picture."""

    __slots__ = ()

    def __str__(self: Any) -> str:
        from cluegrid import render  # late, because render imports the games

        return render.text(self)
