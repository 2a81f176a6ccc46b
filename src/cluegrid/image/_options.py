"""The caller's options, checked, and the size of the board that follows from them."""

import math

import attrs

from cluegrid._core.checks import whole_number
from cluegrid.errors import InvalidPuzzleError
from cluegrid.image._ground import Ground
from cluegrid.image._opening import LONGEST_SIDE
from cluegrid.image._subject import Kind, Subject
from cluegrid.image._symmetry import Board, mirror_axes

_USUAL_SIDE = 40  # of a square with as many cells as a picture gets
_LONGEST_USUAL_SIDE = 50  # so that a long picture still prints on a page
_RANGES = {
    "width": (1, LONGEST_SIDE),
    "height": (1, LONGEST_SIDE),
    "colors": (1, 253),
    "threshold": (0, 255),
}


@attrs.frozen
class Options:
    """The options of `read`."""

    width: int | None = None
    height: int | None = None
    colors: int | None = None
    crop: bool | None = None
    threshold: int | None = None
    invert: bool | None = None
    outline: bool = False

    def __attrs_post_init__(self) -> None:
        for name, (least, most) in _RANGES.items():
            value = getattr(self, name)
            if value is not None:
                number = whole_number(value, name, least=least, most=most)
                object.__setattr__(self, name, number)  # the class is frozen
        if self.colors not in (None, self.most_colors):
            raise InvalidPuzzleError(
                f"threshold, invert and outline draw in black, so colors cannot be {self.colors}"
            )

    @property
    def most_colors(self) -> int | None:
        return 1 if self.threshold is not None or self.invert or self.outline else self.colors

    @property
    def changes_nothing(self) -> bool:
        """Whether no option is set that would alter a picture which `write` saved."""
        numbers = (self.width, self.height, self.colors, self.threshold)
        flags = (self.crop, self.invert, self.outline)
        return all(number is None for number in numbers) and not any(flags)

    def keeps_as_ink(self, ground: Ground) -> bool:
        """Return whether a background is to be filled in: it is dark, and `invert` is False."""
        return self.invert is False and ground.is_dark

    def board_for(self, subject: Subject) -> Board:
        """Return the rows and columns that an image is reduced to, and its axes of symmetry.

        It keeps its aspect ratio, and fits the `width` and `height` that were asked for. With
        neither, pixel art keeps its size, and any other image gets about 1600 cells, at most 50 a
        side. Raise `InvalidPuzzleError` for over 2000 cells a side.
        """
        sides = subject.pixels.shape[:2]
        wanted = (self.height, self.width)
        scales = [cells / side for cells, side in zip(wanted, sides, strict=True) if cells]
        if scales:
            scale = min(scales)
        elif subject.kind is Kind.PIXEL_ART:
            scale = 1
        else:
            scale = min(_USUAL_SIDE / math.sqrt(math.prod(sides)), _LONGEST_USUAL_SIDE / max(sides))
        board = [max(round(side * scale), 1) for side in sides]
        axes = mirror_axes(subject, max(board))
        # A symmetric figure needs equal margins, and may stretch by a cell to get them.
        for axis in axes:
            margins = (wanted[axis] or board[axis]) - board[axis]
            if margins % 2 and subject.kind is not Kind.PIXEL_ART:
                is_rounded_up = board[axis] > max(sides[axis] * scale, 1)
                board[axis] += -1 if is_rounded_up else 1
        rows, columns = board
        if max(rows, columns) > LONGEST_SIDE:
            raise InvalidPuzzleError(f"{columns}x{rows} is over the limit of {LONGEST_SIDE} a side")
        return Board((rows, columns), axes)
