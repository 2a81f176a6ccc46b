"""The part of a large picture that the window shows. All lengths are in pixels.

The clues stay in sight as a spreadsheet's headings do: a band at the top and one at the left stop
scrolling once the cells reach them, and the cells slide underneath.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import pygame

_BAND_SHARE = 0.4  # of the window, at most; longer clues lose their outer numbers


@dataclass
class Axis:
    """The window's width or its height."""

    picture: int = 0
    clues: int = 0  # how much of the picture lies before the cells, and is to stay in sight
    window: int = 0
    scroll: int = 0

    @property
    def band(self) -> int:
        return min(self.clues, int(self.window * _BAND_SHARE)) if self.scroll else 0

    def move(self, by: float) -> None:
        self.scroll = max(min(round(self.scroll + by), self.picture - self.window), 0)

    def shift(self, pixel: int) -> int:
        """Return how much further on in the picture a pixel of the window lies."""
        return min(self.scroll, self.clues - self.band) if pixel < self.band else self.scroll

    def in_sight(self, pixel: int) -> int:
        """Hold a pixel back from any side beyond which cells are hidden."""
        if self.scroll > self.clues - self.band:
            pixel = max(pixel, self.band)
        if self.scroll + self.window < self.picture:
            pixel = min(pixel, self.window - 1)
        return pixel

    def bring(self, start: int, stop: int) -> None:
        """Scroll a stretch of the picture to the middle, unless it is in sight."""
        if not self.band <= start - self.scroll <= stop - self.scroll <= self.window:
            band = min(self.clues, self.window * _BAND_SHARE)
            self.move(min(start - band, (start + stop - band - self.window) / 2) - self.scroll)


def panes(across: Axis, down: Axis) -> Iterator[tuple[pygame.Rect, tuple[int, int]]]:
    """Yield each part of the window, with the pixel of the picture at its top left."""
    parts = (((0, axis.band), (axis.band, axis.window)) for axis in (across, down))
    for (left, right), (top, bottom) in product(*parts):
        if left < right and top < bottom:
            corner = left + across.shift(left), top + down.shift(top)
            yield pygame.Rect(left, top, right - left, bottom - top), corner
