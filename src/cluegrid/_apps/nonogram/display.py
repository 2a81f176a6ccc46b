"""What the window shows. It knows nothing of events."""

import math
from collections.abc import Iterable, Sequence

import pygame

from cluegrid import Nonogram, render
from cluegrid._apps._options import Cell
from cluegrid._apps.nonogram.canvas import Canvas, Point
from cluegrid._apps.nonogram.footer import Footer
from cluegrid.topology import Line

_LARGEST_CELL = 40  # pixels
_LEGIBLE_CELL = 14  # pixels; in a smaller one, clue numbers cannot be read
_SMALLEST_BOARD = 260  # pixels, on its longer side
_NOTE_WIDTH = 300  # pixels, at least
_SCREEN_SHARE = (0.95, 0.82)  # the rest is for the desktop's bars and the footer

POINTED = "#3b82f624"
SELECTED = "#3b82f680"
EXPLAINED = "#ffc4002c"
FORCED = "#ffc40090"


class Display:
    """One puzzle on the screen. The board is kept as a picture, and only changes are redrawn."""

    def __init__(self, frame: pygame.Window, game: Nonogram[Cell]) -> None:
        self._frame = frame
        self.layout = layout = render.Layout(game.puzzle)
        self._canvas = Canvas(_scale(layout, pygame.display.get_desktop_sizes()[0]))
        self._board = pygame.Surface(self._canvas.pixels([(layout.width, layout.height)])[0])
        self._board.fill("white")
        self._canvas.draw(self._board, render.shapes(layout, game))
        self._drawn = game
        self._footer = Footer(self._board.get_width(), game.puzzle.palette, 1, "")
        frame.size = self._board.get_size()
        frame.position = pygame.WINDOWPOS_CENTERED

    @property
    def is_legible(self) -> bool:
        return self._canvas.scale >= _LEGIBLE_CELL

    def point(self, pixel: tuple[int, int]) -> Point:
        return (pixel[0] + 0.5) / self._canvas.scale, (pixel[1] + 0.5) / self._canvas.scale

    def color_at(self, pixel: tuple[int, int]) -> int | None:
        return self._footer.color_at(pixel[0], pixel[1] - self._board.get_height())

    def areas(self, lines: Iterable[Line[Cell]]) -> list[Sequence[Point]]:
        """Return the outlines of some lines' cells, and clues unless a tint would recolour them."""
        outlines = []
        for line in lines:
            outlines += [self.layout.outline(cell) for cell in line.cells]
            if len(self._drawn.puzzle.palette) == 2:
                outlines.append(self.layout.clue_outline(line))
        return outlines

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
        self._footer = Footer(
            max(width, _NOTE_WIDTH if note else 0), game.puzzle.palette, color, note
        )
        self._resize(self._footer.surface.get_width(), height + self._footer.surface.get_height())
        screen = self._frame.get_surface()
        screen.fill("white")
        glass = pygame.Surface((width, height), pygame.SRCALPHA)
        for tint, outlines in tints.items():
            for outline in outlines:
                pygame.draw.polygon(glass, tint, self._canvas.pixels(outline))
        screen.blit(self._board, (0, 0))
        screen.blit(glass, (0, 0))
        screen.blit(self._footer.surface, (0, height))
        self._frame.flip()

    def _resize(self, width: int, height: int) -> None:
        """Grow downward, and move up if that would leave the screen."""
        if self._frame.size != (width, height):
            self._frame.size = width, height
            left, top = self._frame.position
            highest = max(pygame.display.get_desktop_sizes()[0][1] - height, 0)
            if top > highest:
                self._frame.position = left, highest


def icon() -> pygame.Surface:
    picture = pygame.Surface((32, 32))
    picture.fill("white")
    for row, column in ((0, 0), (0, 1), (1, 1), (1, 2), (2, 0), (2, 2)):
        picture.fill("#1f2430", (1 + 10 * column, 1 + 10 * row, 9, 9))
    return picture


def _scale(layout: render.Layout[Cell], desktop: tuple[int, int]) -> float:
    wanted = max(_LARGEST_CELL, _SMALLEST_BOARD / max(layout.width, layout.height))
    sides = zip(desktop, _SCREEN_SHARE, (layout.width, layout.height), strict=True)
    scale = min(wanted, *(pixels * share / cells for pixels, share, cells in sides))
    return math.floor(scale) or scale  # whole pixels keep the cells equal
