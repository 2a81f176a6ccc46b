"""The strip below the board: a swatch for each colour of a colour puzzle, and then the note."""

from collections.abc import Sequence

import pygame

from cluegrid._cli.nonogram.canvas import INK, Pixel

# These lengths are in pixels.
_SWATCH_SIDE = 30
_GAP = 8
_FONT_SIZE = 23

_SWATCH_EDGE = "#b4bac4"
_DARKEST_LIGHT_GRAY = 141  # of 255; a swatch this light gets a dark number


class Footer:
    """A picture of the strip, and the place of each swatch in it.

    Attributes:
        surface: The picture. Its height is 0 if there are no swatches and no note.
    """

    def __init__(self, width: int, palette: Sequence[str], chosen_color: int, note: str) -> None:
        self._swatches = _place_swatches(width, len(palette) - 1)
        font = pygame.font.Font(None, _FONT_SIZE)
        text_width = max(width - 2 * _GAP, _FONT_SIZE)
        text = font.render(note, antialias=True, color=INK, wraplength=text_width)

        if self._swatches:
            text_top = max(swatch.bottom for swatch in self._swatches.values()) + _GAP
        elif note:
            text_top = _GAP // 2
        else:
            text_top = 0
        text_height = text.get_height() + _GAP if note else 0

        self.surface = pygame.Surface((width, text_top + text_height))
        self.surface.fill("white")
        self.surface.blit(text, (_GAP, text_top))
        for color in self._swatches:
            self._draw_swatch(color, palette[color], font, is_chosen=color == chosen_color)

    def color_at(self, pixel: Pixel) -> int | None:
        """Return the colour of the swatch at a pixel of the strip, or None if there is none."""
        for color, swatch in self._swatches.items():
            if swatch.collidepoint(pixel):
                return color
        return None

    def _draw_swatch(
        self, color: int, fill: str, font: pygame.font.Font, *, is_chosen: bool
    ) -> None:
        swatch = self._swatches[color]
        self.surface.fill(fill, swatch)
        pygame.draw.rect(self.surface, _SWATCH_EDGE, swatch, width=1)
        if is_chosen:
            frame = swatch.inflate(_GAP, _GAP)
            pygame.draw.rect(self.surface, INK, frame, width=2, border_radius=3)
        is_light = pygame.Color(fill).grayscale().r >= _DARKEST_LIGHT_GRAY
        number = font.render(str(color), antialias=True, color=INK if is_light else "white")
        self.surface.blit(number, number.get_rect(center=swatch.center))


def _place_swatches(width: int, color_count: int) -> dict[int, pygame.Rect]:
    """Return the area of each colour's swatch in a strip `width` pixels wide.

    A single colour gets no swatch, as there is nothing to choose.
    """
    if color_count < 2:
        return {}
    spacing = _SWATCH_SIDE + _GAP
    per_row = max((width - _GAP) // spacing, 1)
    swatches = {}
    for color in range(1, color_count + 1):
        row, column = divmod(color - 1, per_row)
        left = _GAP + column * spacing
        top = _GAP // 2 + row * spacing
        swatches[color] = pygame.Rect(left, top, _SWATCH_SIDE, _SWATCH_SIDE)
    return swatches
