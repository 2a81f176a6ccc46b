"""What the window shows. It knows nothing of events."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import pygame
from pygame import Vector2

from cluegrid import Rectangle, Status, render
from cluegrid._cli.arguments import Cell
from cluegrid._cli.nonogram.canvas import INK, Canvas, Pixel, Point, Shape, tag
from cluegrid._cli.nonogram.session import Game, color_of
from cluegrid._cli.nonogram.viewport import Axis, panes

# In pixels.
_USUAL_CELL = 40
_LARGEST_CELL = 80
_LEGIBLE_CELL = 14  # in a smaller one, clue numbers cannot be read
_SMALLEST_BOARD = 260  # on its longer side
_LARGEST_PICTURE = 8000 * 8000  # which takes 256 MB
_NOTE_WIDTH = 300  # at least

_BOARD_SHARE = (0.95, 0.82)  # of the screen; the rest is for the desktop's bars and the footer
_WINDOW_SHARE = (0.95, 0.92)
_ZOOM_STEP = 1.4


class Overlay(NamedTuple):
    """What lies over the board for a moment: translucent areas, and shapes on top of them."""

    tints: list[tuple[Sequence[Point], str]]
    shapes: list[Shape]


class Display:
    """One puzzle on the screen. The board is kept as a picture, and only changes are redrawn."""

    def __init__(self, frame: pygame.Window, game: Game) -> None:
        self._frame, self._puzzle = frame, game.puzzle
        self._desktop = pygame.display.get_desktop_sizes()[0]
        self.layout = render.Layout(game.puzzle)
        self._scales, self._zoom = _scales(self.layout, self._desktop), 0
        self.axes = Axis(), Axis()
        self._rescale()
        self._footer = Footer(self.axes[0].window, game.puzzle.palette, 1, "")
        self._keys_tag = pygame.Rect()
        frame.size = self.axes[0].window, self.axes[1].window
        frame.position = pygame.WINDOWPOS_CENTERED

    @property
    def shows_all_clues(self) -> bool:
        """Whether every clue can be read without scrolling."""
        sides = zip(self.axes, self._desktop, _BOARD_SHARE, strict=True)
        fits = all(axis.picture <= pixels * share + 1 for axis, pixels, share in sides)
        return fits and self._canvas.scale >= _LEGIBLE_CELL

    def point(self, pixel: Pixel) -> Point:
        x, y = (at + axis.shift(at) + 0.5 for axis, at in zip(self.axes, pixel, strict=True))
        return x / self._canvas.scale, y / self._canvas.scale

    def cell_at(self, pixel: Pixel) -> Cell | None:
        return self.layout.cell_at(self.point(pixel)) if self._is_on_board(pixel) else None

    def is_keys_tag(self, pixel: Pixel) -> bool:
        return self._keys_tag.collidepoint(pixel)

    def color_at(self, pixel: Pixel) -> int | None:
        """Return the colour of the swatch or the clue number under a pixel."""
        if not self._is_on_board(pixel):
            return self._footer.color_at(pixel[0], pixel[1] - self.axes[1].window)
        run = self.layout.run_at(self.point(pixel))
        return run.color if run else None

    def zoom(self, steps: int | None, around: Pixel | None) -> None:
        """Zoom in or out, or with None, all the way out. The point `around` stays in place."""
        zoom = 0 if steps is None else max(min(self._zoom + steps, len(self._scales) - 1), 0)
        if zoom != self._zoom:
            around = around or (self.axes[0].window // 2, self.axes[1].window // 2)
            point, self._zoom = self.point(around), zoom
            on_screen = Vector2(self._frame.position) + around
            self._rescale()
            self._fit_frame()
            in_window = on_screen - self._frame.position
            for axis, at, pixel in zip(self.axes, point, in_window, strict=True):
                axis.move(at * self._canvas.scale - pixel - axis.scroll)

    def bring(self, cells: Iterable[Cell]) -> None:
        """Scroll until some cells are in sight."""
        corners = self._canvas.pixels(at for cell in cells for at in self.layout.outline(cell))
        for axis, pixels in zip(self.axes, zip(*corners, strict=True), strict=False):
            axis.bring(min(pixels), max(pixels))

    def lay_out(self, color: int, note: str) -> None:
        """Set what the footer shows, and make room for it."""
        width = max(self.axes[0].window, _NOTE_WIDTH if note else 0)
        self._footer = Footer(width, self._puzzle.palette, color, note)
        self._fit_frame(width)

    def show(self, game: Game, overlay: Overlay, count: tuple[int, Pixel] | None) -> None:
        """Draw everything. `count` is the length of a streak, and the pixel to show it beside."""
        self._update_board(game)
        screen = self._frame.get_surface()
        screen.fill("white")
        for pane, corner in panes(*self.axes):
            if pane := pane.clip(screen.get_rect()):
                self._draw_pane(screen.subsurface(pane), corner, overlay)
        self._keys_tag = pygame.Rect()
        if game.status is Status.PLAYING:
            words = "? keys" if self._canvas.scale >= 2 * _LEGIBLE_CELL else "?"
            self._keys_tag = screen.blit(tag(words, "#5b6578", "#e8ecf3", size=17), (3, 3))
        down = self.axes[1]
        screen.blit(self._footer.surface, (0, down.window))
        if down.window < down.picture:
            screen.fill(INK, (0, down.window, screen.get_width(), 1))
        if count:
            length, (x, y) = count
            badge = tag(str(length), "white", INK, size=26, edge="white")
            screen.blit(badge, badge.get_rect(bottomleft=(x + 12, y - 12)).clamp(screen.get_rect()))
        self._frame.flip()

    def _is_on_board(self, pixel: Pixel) -> bool:
        return all(0 <= at < axis.window for axis, at in zip(self.axes, pixel, strict=True))

    def _fit_frame(self, width: int | None = None) -> None:
        """Make the window just large enough for the board and the footer, within the screen."""
        across, down = self.axes
        screen = pygame.Rect((0, 0), self._desktop)
        room, below = screen.scale_by(*_WINDOW_SHARE), self._footer.surface.get_height()
        down.window = min(down.picture, max(room.height - below, room.height // 2))
        down.move(0)
        frame = pygame.Rect(self._frame.position, (width or across.window, down.window + below))
        if self._frame.size != frame.size:
            self._frame.size = frame.size
            # A window that begins elsewhere is on another monitor, and stays there.
            if screen.collidepoint(frame.topleft) and not screen.contains(frame):
                self._frame.position = frame.clamp(room).topleft

    def _rescale(self) -> None:
        self._canvas = Canvas(self._scales[self._zoom])
        self._drawn: Game | None = None
        # Only a rectangle has its clues in two bands that can stay in place.
        is_banded = isinstance(self._puzzle.topology, Rectangle)
        first = min(self.layout.outline((0, 0))) if is_banded else (0, 0)
        size, clues = self._canvas.pixels([(self.layout.width, self.layout.height), first])
        for at, axis in enumerate(self.axes):
            axis.picture, axis.clues = size[at], clues[at]
            axis.window = min(size[at], int(self._desktop[at] * _WINDOW_SHARE[at]))

    def _update_board(self, game: Game) -> None:
        if game is self._drawn:
            return
        if self._drawn is None or self._drawn.status is Status.WON:
            self._board = pygame.Surface([axis.picture for axis in self.axes])
            self._board.fill("white")
            self._drawn = None
        self._canvas.draw(self._board, render.shapes(self.layout, game, since=self._drawn))
        self._drawn = game
        if game.status is Status.WON:  # the picture alone, without crosses, signs or rules
            palette = self._puzzle.palette
            clean = (
                render.Polygon(self.layout.outline(cell), palette[color_of(game, cell) or 0])
                for cell in self._puzzle.topology.cells()
            )
            self._canvas.draw(self._board, clean)

    def _draw_pane(self, pane: pygame.Surface, corner: Pixel, overlay: Overlay) -> None:
        pane.blit(self._board, (0, 0), (corner, pane.get_size()))
        glass = pygame.Surface(pane.get_size(), pygame.SRCALPHA)
        for outline, tint in overlay.tints:
            pygame.draw.polygon(glass, tint, self._canvas.pixels(outline, corner))
        pane.blit(glass, (0, 0))
        self._canvas.draw(pane, overlay.shapes, corner)


def icon() -> pygame.Surface:
    picture = pygame.Surface((32, 32))
    picture.fill("white")
    for row, column in ((0, 0), (0, 1), (1, 1), (1, 2), (2, 0), (2, 2)):
        picture.fill(INK, (1 + 10 * column, 1 + 10 * row, 9, 9))
    return picture


def _scales(layout: render.Layout[Cell], desktop: Pixel) -> list[float]:
    """Return the pixels to a cell at each step of the zoom. At the first, all fits the screen."""
    wanted = max(_USUAL_CELL, _SMALLEST_BOARD / max(layout.width, layout.height))
    sides = zip(desktop, _BOARD_SHARE, (layout.width, layout.height), strict=True)
    fitting = min(wanted, *(pixels * share / cells for pixels, share, cells in sides))
    scales: list[float] = [math.floor(fitting) or fitting]  # whole pixels keep the cells equal
    most = int(min(_LARGEST_CELL, math.sqrt(_LARGEST_PICTURE / layout.width / layout.height)))
    while scales[-1] < most:
        scales.append(min(math.ceil(scales[-1] * _ZOOM_STEP), most))
    return scales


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
