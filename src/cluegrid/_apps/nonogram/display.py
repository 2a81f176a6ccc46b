"""What the window shows. It knows nothing of events."""

import math
from collections.abc import Iterable, Sequence

import pygame

from cluegrid import Nonogram, render
from cluegrid._apps.nonogram.canvas import Canvas, Point
from cluegrid._apps.nonogram.footer import Footer
from cluegrid._apps.nonogram.sitting import Cell
from cluegrid.topology import Line

_LARGEST_CELL = 40  # pixels
_SMALLEST_BOARD = 260  # pixels, on its longer side
_SCREEN_SHARE = (0.95, 0.85)  # the rest is for the desktop's bars and the footer

POINTED = "#3b82f624"
SELECTED = "#3b82f680"
EXPLAINED = "#ffc40040"
FORCED = "#ffc40090"


class Display:
    """One puzzle on the screen. The board is kept as a picture, and only changes are redrawn."""

    def __init__(self, game: Nonogram[Cell]) -> None:
        self.layout = layout = render.Layout(game.puzzle)
        self._canvas = Canvas(_scale(layout, pygame.display.get_desktop_sizes()[0]))
        self._board = pygame.Surface(self._canvas.pixels([(layout.width, layout.height)])[0])
        self._board.fill("white")
        self._canvas.draw(self._board, render.shapes(layout, game))
        self._drawn = game
        self._footer = Footer(self._board.get_width(), game.puzzle.palette, 1, "")

    def point(self, pixel: tuple[int, int]) -> Point:
        return (pixel[0] + 0.5) / self._canvas.scale, (pixel[1] + 0.5) / self._canvas.scale

    def color_at(self, pixel: tuple[int, int]) -> int | None:
        return self._footer.color_at(pixel[0], pixel[1] - self._board.get_height())

    def areas(self, lines: Iterable[Line[Cell]]) -> list[Sequence[Point]]:
        """Return the outlines of some lines' clues and cells."""
        return [
            outline
            for line in lines
            for outline in (self.layout.clue_outline(line), *map(self.layout.outline, line.cells))
        ]

    def show(
        self,
        game: Nonogram[Cell],
        *,
        color: int,
        note: str,
        tints: dict[str, list[Sequence[Point]]],
    ) -> None:
        self._canvas.draw(self._board, render.shapes(self.layout, game, since=self._drawn))
        self._drawn = game
        width, height = self._board.get_size()
        self._footer = Footer(width, game.puzzle.palette, color, note)
        size = width, height + self._footer.surface.get_height()
        screen = pygame.display.get_surface()
        if screen is None or screen.get_size() != size:
            screen = pygame.display.set_mode(size)
        glass = pygame.Surface((width, height), pygame.SRCALPHA)
        for tint, outlines in tints.items():
            for outline in outlines:
                pygame.draw.polygon(glass, tint, self._canvas.pixels(outline))
        screen.blit(self._board, (0, 0))
        screen.blit(glass, (0, 0))
        screen.blit(self._footer.surface, (0, height))
        pygame.display.flip()


def _scale(layout: render.Layout[Cell], desktop: tuple[int, int]) -> float:
    wanted = max(_LARGEST_CELL, _SMALLEST_BOARD / max(layout.width, layout.height))
    sides = zip(desktop, _SCREEN_SHARE, (layout.width, layout.height), strict=True)
    scale = min(wanted, *(pixels * share / cells for pixels, share, cells in sides))
    return math.floor(scale) or scale  # whole pixels keep the cells equal
