"""Which part of a large picture the window shows. All lengths are in pixels.

The clues stay in sight as a spreadsheet's headings do. A band at the top and a band at the left
stop scrolling once the cells reach them, and the cells slide underneath. The two bands divide the
window into up to four panes, each of which shows its own part of the picture.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import pygame

# A band takes at most this share of the window. Longer clues lose their outer numbers.
_BAND_SHARE = 0.4


@dataclass
class Axis:
    """The scrolling in one direction: across or down.

    Attributes:
        picture: The length of the whole picture.
        clues: The length of the clues that lie before the cells, and are to stay in sight.
        window: The length of the part of the window that shows the picture.
        scroll: How far the picture is scrolled.
    """

    picture: int = 0
    clues: int = 0
    window: int = 0
    scroll: int = 0

    @property
    def band(self) -> int:
        """The length of the strip of clues that stays in sight. It is 0 before any scrolling."""
        if self.scroll == 0:
            return 0
        return min(self.clues, int(self.window * _BAND_SHARE))

    def scroll_to(self, position: float) -> None:
        """Scroll to a position, or as near to it as the ends of the picture allow."""
        furthest = self.picture - self.window
        self.scroll = max(min(round(position), furthest), 0)

    def offset(self, pixel: int) -> int:
        """Return what to add to a pixel of the window, to get the pixel of the picture there."""
        if pixel < self.band:
            return min(self.scroll, self.clues - self.band)
        return self.scroll

    def clamp_to_visible_cells(self, pixel: int) -> int:
        """Move a pixel of the window back from any edge beyond which cells are out of sight."""
        has_cells_under_band = self.scroll > self.clues - self.band
        if has_cells_under_band:
            pixel = max(pixel, self.band)
        has_cells_past_window = self.scroll + self.window < self.picture
        if has_cells_past_window:
            pixel = min(pixel, self.window - 1)
        return pixel

    def scroll_into_view(self, start: int, stop: int) -> None:
        """Centre the picture's pixels from `start` to `stop`, unless all are in sight already.

        If they do not all fit in the window, show the first of them.
        """
        if self.scroll + self.band <= start and stop <= self.scroll + self.window:
            return
        band = min(self.clues, self.window * _BAND_SHARE)  # as it will be after scrolling
        centered = (start + stop - band - self.window) / 2
        # If the stretch is too long for the window, show its start.
        self.scroll_to(min(centered, start - band))

    def spans(self) -> list[tuple[int, int]]:
        """Return the `(start, stop)` of the clues that stay in sight, and that of the rest.

        The numbers are pixels of the window. A part of no length is left out.
        """
        spans = [(0, self.band), (self.band, self.window)]
        return [(start, stop) for start, stop in spans if start < stop]


def panes(across: Axis, down: Axis) -> Iterator[tuple[pygame.Rect, tuple[int, int]]]:
    """Yield each area of the window that scrolls as one, with the picture's pixel at its top left.

    There are up to four, since the clues at the top and at the left stay in sight.
    """
    for left, right in across.spans():
        for top, bottom in down.spans():
            pane = pygame.Rect(left, top, right - left, bottom - top)
            origin = (left + across.offset(left), top + down.offset(top))
            yield pane, origin
