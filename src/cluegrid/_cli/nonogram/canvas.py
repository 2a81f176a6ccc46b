"""The library's shapes, drawn with pygame."""

from collections.abc import Iterable
from typing import TypeAlias

import pygame
from pygame import Surface

from cluegrid.render import Label, Polygon, Stroke

Point: TypeAlias = tuple[float, float]
Pixel: TypeAlias = tuple[int, int]
Shape: TypeAlias = Polygon | Stroke | Label

INK = "#1f2430"

_EM = 1.45  # pygame shrinks its own font by this


class Canvas:
    """Draws at `scale` pixels to a cell. Upright edges snap to pixels, so that they are crisp."""

    def __init__(self, scale: float) -> None:
        self.scale = scale
        self._sprites: dict[object, Surface] = {}
        self._fonts: dict[int, pygame.font.Font] = {}

    def draw(self, surface: Surface, shapes: Iterable[Shape], corner: Pixel = (0, 0)) -> None:
        """Draw on a surface whose top left is at the pixel `corner` of the whole picture."""
        for shape in shapes:
            match shape:
                case Polygon(points, fill, edge):
                    self._polygon(surface, self.pixels(points, corner), fill, edge)
                case Stroke(start, end, color, width):
                    ends = self.pixels([start, end], corner)
                    self._stroke(surface, ends, color, width * self.scale)
                case Label(text, center, color, size):
                    sprite = self._text(text, color, size * self.scale)
                    surface.blit(sprite, sprite.get_rect(center=self.pixels([center], corner)[0]))

    def pixels(self, points: Iterable[Point], corner: Pixel = (0, 0)) -> list[Pixel]:
        scale, (left, top) = self.scale, corner
        # The nudge keeps rounding errors from sending two equal coordinates different ways.
        return [(int(x * scale + 0.513) - left, int(y * scale + 0.513) - top) for x, y in points]

    def font(self, size: float) -> pygame.font.Font:
        points = max(round(size * _EM), 3)
        if points not in self._fonts:
            self._fonts[points] = pygame.font.Font(None, points)
        return self._fonts[points]

    def _polygon(self, surface: Surface, corners: list[Pixel], fill: str, edge: str | None) -> None:
        pygame.draw.polygon(surface, fill, corners)
        if len({x for x, _ in corners}) > 2:
            pygame.draw.aalines(surface, edge or fill, True, corners)
        elif edge:
            pygame.draw.lines(surface, edge, True, corners)

    def _stroke(self, surface: Surface, ends: list[Pixel], color: str, width: float) -> None:
        (x1, y1), (x2, y2) = ends
        left, top, right, bottom = min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)
        if (left, top) == (right, bottom):
            pygame.draw.aacircle(surface, color, (x1, y1), width / 2)
        elif left == right or top == bottom:
            thick = max(round(width), 1)
            corner = left - thick // 2, top - thick // 2
            surface.fill(color, (*corner, right - left + thick, bottom - top + thick))
        else:
            pygame.draw.aaline(surface, color, (x1, y1), (x2, y2), max(round(width), 1))

    def _text(self, text: str, color: str, size: float) -> Surface:
        key = (text, color, size)
        if key not in self._sprites:
            sprite = self.font(size).render(text, True, color)
            self._sprites[key] = sprite.subsurface(sprite.get_bounding_rect())
        return self._sprites[key]


def tag(text: str, ink: str, paper: str, *, size: int, edge: str | None = None) -> Surface:
    """Return some words on a rounded label, whose size does not follow the zoom."""
    words = pygame.font.Font(None, size).render(text, True, ink)
    label = Surface(words.get_rect().inflate(10, 5).size, pygame.SRCALPHA)
    pygame.draw.rect(label, paper, label.get_rect(), border_radius=5)
    pygame.draw.rect(label, edge or paper, label.get_rect(), 1, border_radius=5)
    label.blit(words, (5, 3))
    return label
