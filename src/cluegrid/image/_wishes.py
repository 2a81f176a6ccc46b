"""What the caller asks of a picture, checked, and the defaults for the rest."""

import attrs

from cluegrid._core.checks import whole_number
from cluegrid.errors import InvalidPuzzleError
from cluegrid.image._filters import Size
from cluegrid.image._subject import Subject

LONGEST_SIDE = 2000
_USUAL_SIDE = 30
_RANGES = {
    "width": (1, LONGEST_SIDE),
    "height": (1, LONGEST_SIDE),
    "colors": (1, 253),
    "threshold": (0, 255),
}


@attrs.frozen
class Wishes:
    """The options of `read`."""

    width: int | None = None
    height: int | None = None
    colors: int | None = None
    crop: bool = False
    threshold: int | None = None
    invert: bool | None = None
    outline: bool = False

    def __attrs_post_init__(self) -> None:
        for name, (least, most) in _RANGES.items():
            value = getattr(self, name)
            if value is not None and whole_number(value, name, least=least) > most:
                raise InvalidPuzzleError(f"{name} must be at most {most}, not {value}")
        if self._is_black and (self.colors or 1) > 1:
            raise InvalidPuzzleError(
                f"threshold, invert and outline draw in black, so colors cannot be {self.colors}"
            )

    @property
    def _is_black(self) -> bool:
        return self.threshold is not None or bool(self.invert) or self.outline

    def colors_for(self, subject: Subject) -> int:
        return self.colors or (1 if self._is_black else subject.usual_colors)

    def size_for(self, subject: Subject) -> Size:
        """Return the cells that the image takes up, in its own aspect ratio."""
        pixels = subject.image.size
        scales = [
            cells / side
            for cells, side in zip((self.width, self.height), pixels, strict=True)
            if cells
        ]
        scale = min(scales, default=1 if subject.is_pixel_art else _USUAL_SIDE / max(pixels))
        across, down = (max(round(side * scale), 1) for side in pixels)
        if max(across, down) > LONGEST_SIDE:
            raise InvalidPuzzleError(f"{across}x{down} is over the limit of {LONGEST_SIDE} a side")
        return across, down
