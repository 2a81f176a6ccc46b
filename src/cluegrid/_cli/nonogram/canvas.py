"""The library's shapes, drawn with pygame. A point is measured in cells, and a pixel in pixels."""

from collections.abc import Iterable
from typing import TypeAlias

import pygame
from pygame import Surface

from cluegrid.render import Label, Polygon, Stroke

Point: TypeAlias = tuple[float, float]
Pixel: TypeAlias = tuple[int, int]
Shape: TypeAlias = Polygon | Stroke | Label

INK = "#1f2430"

_FONT_SHRINKAGE = 1.45  # pygame draws its own font this much smaller than the size asked for
_SMALLEST_FONT = 3
# Adding a half before `int` rounds to the nearest pixel. The little extra keeps floating-point
# errors from rounding two equal coordinates in different directions.
_ROUNDING = 0.513


class Canvas:
    """Draws at `scale` pixels to a cell. Upright edges snap to pixels, so that they are crisp."""

    def __init__(self, scale: float) -> None:
        self.scale = scale
        self._sprites: dict[tuple[str, str, float], Surface] = {}
        self._fonts: dict[int, pygame.font.Font] = {}

    def draw(self, surface: Surface, shapes: Iterable[Shape], origin: Pixel = (0, 0)) -> None:
        """Draw on a surface whose top left is at the pixel `origin` of the whole picture."""
        for shape in shapes:
            match shape:
                case Polygon(points, fill, edge):
                    _draw_polygon(surface, self.pixels(points, origin), fill, edge)
                case Stroke(start, end, color, width):
                    start_pixel, end_pixel = self.pixels([start, end], origin)
                    _draw_stroke(surface, start_pixel, end_pixel, color, width * self.scale)
                case Label(text, center, color, size):
                    sprite = self._sprite(text, color, size * self.scale)
                    surface.blit(sprite, sprite.get_rect(center=self.pixel(center, origin)))

    def pixels(self, points: Iterable[Point], origin: Pixel = (0, 0)) -> list[Pixel]:
        """Convert points, in cells, to pixels from the pixel `origin` of the whole picture."""
        scale = self.scale
        left, top = origin
        return [
            (int(x * scale + _ROUNDING) - left, int(y * scale + _ROUNDING) - top) for x, y in points
        ]

    def pixel(self, point: Point, origin: Pixel = (0, 0)) -> Pixel:
        return self.pixels([point], origin)[0]

    def _sprite(self, text: str, color: str, size: float) -> Surface:
        """Return a picture of a text, with no margin."""
        key = (text, color, size)
        if key not in self._sprites:
            sprite = self._font(size).render(text, antialias=True, color=color)
            self._sprites[key] = sprite.subsurface(sprite.get_bounding_rect())
        return self._sprites[key]

    def _font(self, size: float) -> pygame.font.Font:
        pygame_size = max(round(size * _FONT_SHRINKAGE), _SMALLEST_FONT)
        if pygame_size not in self._fonts:
            self._fonts[pygame_size] = pygame.font.Font(None, pygame_size)
        return self._fonts[pygame_size]


def _draw_polygon(surface: Surface, corners: list[Pixel], fill: str, edge: str | None) -> None:
    pygame.draw.polygon(surface, fill, corners)
    # The corners of an upright rectangle have only two different values of x.
    has_slanted_edges = len({x for x, _ in corners}) > 2
    if has_slanted_edges:
        pygame.draw.aalines(surface, edge or fill, closed=True, points=corners)
    elif edge:
        pygame.draw.lines(surface, edge, closed=True, points=corners)


def _draw_stroke(surface: Surface, start: Pixel, end: Pixel, color: str, width: float) -> None:
    start_x, start_y = start
    end_x, end_y = end
    thickness = max(round(width), 1)
    if start == end:
        pygame.draw.aacircle(surface, color, start, radius=width / 2)
    elif start_x == end_x or start_y == end_y:
        left = min(start_x, end_x) - thickness // 2
        top = min(start_y, end_y) - thickness // 2
        size = (abs(end_x - start_x) + thickness, abs(end_y - start_y) + thickness)
        surface.fill(color, pygame.Rect((left, top), size))
    else:
        pygame.draw.aaline(surface, color, start, end, thickness)


def tag(text: str, ink: str, paper: str, *, size: int, edge: str | None = None) -> Surface:
    """Return a picture of a text on a rounded label. Its size does not follow the zoom.

    `ink`, `paper` and `edge` are the colours of the text, the label and its border, if it has one.
    """
    words = pygame.font.Font(None, size).render(text, antialias=True, color=ink)
    label = Surface((words.get_width() + 10, words.get_height() + 5), pygame.SRCALPHA)
    pygame.draw.rect(label, paper, label.get_rect(), border_radius=5)
    pygame.draw.rect(label, edge or paper, label.get_rect(), width=1, border_radius=5)
    label.blit(words, (5, 3))
    return label
