"""The one place where a model reaches up to its renderer."""

from typing import Any

from cluegrid.errors import InvalidPuzzleError


class Drawn:
    """A value that draws itself: as text for `str()`, and as SVG in a notebook."""

    __slots__ = ()

    def __str__(self: Any) -> str:
        from cluegrid import render  # late, because render imports the games

        return render.text(self)

    def _repr_svg_(self: Any) -> str | None:
        from cluegrid import render

        try:
            return render.svg(self)
        except InvalidPuzzleError:  # no outlines, so the notebook falls back on text
            return None
