"""The strip below the board: the colours to pick from, and a note. It is there only if needed."""

from collections.abc import Sequence

import pygame

from cluegrid._apps.nonogram.canvas import INK

_SWATCH = 30
_GAP = 8
_FONT = 23


class Footer:
    """A picture of the strip, and which colour lies where on it."""

    def __init__(self, width: int, palette: Sequence[str], chosen: int, note: str) -> None:
        font = pygame.font.Font(None, _FONT)
        step = _SWATCH + _GAP
        across = max((width - _GAP) // step, 1)
        self._swatches = {
            color: pygame.Rect(_GAP + column * step, _GAP // 2 + row * step, _SWATCH, _SWATCH)
            for color in range(1, len(palette) if len(palette) > 2 else 0)
            for row, column in [divmod(color - 1, across)]
        }
        margin = _GAP // 2 if note else 0
        top = max((swatch.bottom + _GAP for swatch in self._swatches.values()), default=margin)
        text = font.render(note, True, INK, wraplength=max(width - 2 * _GAP, _FONT))
        self.surface = pygame.Surface((width, top + (text.get_height() + _GAP if note else 0)))
        self.surface.fill("white")
        self.surface.blit(text, (_GAP, top))
        for color, swatch in self._swatches.items():
            self.surface.fill(palette[color], swatch)
            pygame.draw.rect(self.surface, "#b4bac4", swatch, 1)
            if color == chosen:
                pygame.draw.rect(self.surface, INK, swatch.inflate(8, 8), 2, border_radius=3)
            is_light = pygame.Color(palette[color]).grayscale().r > 140
            number = font.render(str(color), True, INK if is_light else "white")
            self.surface.blit(number, number.get_rect(center=swatch.center))

    def color_at(self, x: int, y: int) -> int | None:
        hits = (color for color, swatch in self._swatches.items() if swatch.collidepoint(x, y))
        return next(hits, None)
