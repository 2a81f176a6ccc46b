"""What the window shows. This module knows nothing of events.

The whole puzzle is kept as one picture at the current zoom, and a move redraws only its own cells
and clues. Each refresh copies the visible part of that picture to the window, and adds the overlay
and the footer. The frame is the desktop's window around all of this.
"""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import pygame

from cluegrid import Rectangle, Status, render
from cluegrid._cli.arguments import Cell
from cluegrid._cli.nonogram.canvas import INK, Canvas, Pixel, Point, Shape, tag
from cluegrid._cli.nonogram.footer import Footer
from cluegrid._cli.nonogram.session import EMPTY, Game, color_of
from cluegrid._cli.nonogram.viewport import Axis, panes

# These sizes are in pixels.
_USUAL_CELL = 40
_LARGEST_CELL = 80
_LEGIBLE_CELL = 14  # in a smaller cell, the numbers of the clues cannot be read
_SMALLEST_BOARD = 260  # on its longer side
_LARGEST_PICTURE = 8000 * 8000  # a picture of this area takes 256 MB
_LEAST_NOTE_WIDTH = 300
_BADGE_DISTANCE = 12  # from the pointer

# These are shares of the desktop, which needs some room for its own bars. An unzoomed board is
# lower than the window may be, so that the footer fits below it.
_WIDTH_SHARE = 0.95
_WINDOW_HEIGHT_SHARE = 0.92
_BOARD_HEIGHT_SHARE = 0.82

_ZOOM_FACTOR = 1.4
_KEYS_TAG_INK = "#5b6578"
_KEYS_TAG_PAPER = "#e8ecf3"


class Tint(NamedTuple):
    """A translucent area. Its colour is `#rrggbbaa`."""

    outline: Sequence[Point]
    color: str


class Overlay(NamedTuple):
    """What lies over the board for a moment: tints, and shapes on top of them."""

    tints: list[Tint]
    shapes: list[Shape]


class Badge(NamedTuple):
    """The length of the streak that is being dragged, and the pointer beside which it is shown."""

    length: int
    pointer: Pixel


class Display:
    """One puzzle on the screen.

    Attributes:
        layout: Where the puzzle's cells and clues lie.
        across: The horizontal scrolling.
        down: The vertical scrolling.
    """

    def __init__(self, frame: pygame.Window, game: Game) -> None:
        self._frame = frame
        self._puzzle = game.puzzle
        self._desktop = pygame.Rect((0, 0), pygame.display.get_desktop_sizes()[0])
        self.layout = render.Layout(game.puzzle)
        self._scales = _zoom_scales(self.layout, self._desktop)
        self._zoom = 0  # an index into the scales
        self.across = Axis()
        self.down = Axis()
        self._rescale()
        self._footer = Footer(self.across.window, game.puzzle.palette, chosen_color=1, note="")
        self._keys_tag_area = pygame.Rect()
        frame.size = (self.across.window, self.down.window)
        frame.position = pygame.WINDOWPOS_CENTERED

    @property
    def shows_all_clues(self) -> bool:
        """Whether every clue can be read without scrolling."""
        # Rounding may have made the picture one pixel larger.
        fits_across = self.across.picture <= self._desktop.width * _WIDTH_SHARE + 1
        fits_down = self.down.picture <= self._desktop.height * _BOARD_HEIGHT_SHARE + 1
        return fits_across and fits_down and self._canvas.scale >= _LEGIBLE_CELL

    def point_at(self, pixel: Pixel) -> Point:
        """Return the point of the layout that lies in the middle of a pixel of the window."""
        x, y = pixel
        picture_x = x + self.across.offset(x) + 0.5
        picture_y = y + self.down.offset(y) + 0.5
        return picture_x / self._canvas.scale, picture_y / self._canvas.scale

    def drag_target(self, pixel: Pixel) -> Point:
        """Return the point that a drag to a pixel reaches. It stops short of cells out of sight."""
        x, y = pixel
        visible_x = self.across.clamp_to_visible_cells(x)
        visible_y = self.down.clamp_to_visible_cells(y)
        return self.point_at((visible_x, visible_y))

    def cell_at(self, pixel: Pixel) -> Cell | None:
        if not self._is_on_board(pixel):
            return None
        return self.layout.cell_at(self.point_at(pixel))

    def is_on_keys_tag(self, pixel: Pixel) -> bool:
        return self._keys_tag_area.collidepoint(pixel)

    def color_at(self, pixel: Pixel) -> int | None:
        """Return the colour of the swatch or the clue number under a pixel, or else None."""
        if not self._is_on_board(pixel):
            x, y = pixel
            return self._footer.color_at((x, y - self.down.window))
        run = self.layout.run_at(self.point_at(pixel))
        return run.color if run else None

    def zoom_by(self, steps: int, pointer: Pixel | None) -> None:
        """Zoom in, or out if `steps` is negative. What lies under the pointer stays in place.

        With a `pointer` of None, the middle of the window stays in place.
        """
        zoom = max(min(self._zoom + steps, len(self._scales) - 1), 0)
        if zoom == self._zoom:
            return
        middle = (self.across.window // 2, self.down.window // 2)
        anchor = pointer or middle
        point_x, point_y = self.point_at(anchor)
        anchor_on_desktop = pygame.Vector2(self._frame.position) + anchor

        self._zoom = zoom
        self._rescale()
        self._fit_frame(self.across.window)  # this may move the frame
        anchor_in_window = anchor_on_desktop - self._frame.position
        self.across.scroll_to(point_x * self._canvas.scale - anchor_in_window.x)
        self.down.scroll_to(point_y * self._canvas.scale - anchor_in_window.y)

    def zoom_to_fit(self, pointer: Pixel | None) -> None:
        self.zoom_by(-self._zoom, pointer)

    def scroll_by(self, right: int, down: int) -> None:
        self.across.scroll_to(self.across.scroll + right)
        self.down.scroll_to(self.down.scroll + down)

    def scroll_into_view(self, cells: Iterable[Cell]) -> None:
        corners = []
        for cell in cells:
            corners += self._canvas.pixels(self.layout.outline(cell))
        if not corners:
            return
        xs = [x for x, _ in corners]
        ys = [y for _, y in corners]
        self.across.scroll_into_view(min(xs), max(xs))
        self.down.scroll_into_view(min(ys), max(ys))

    def set_footer(self, chosen_color: int, note: str) -> None:
        """Set the selected colour and the message below the board, and resize the window."""
        width = self.across.window
        if note:
            width = max(width, _LEAST_NOTE_WIDTH)
        self._footer = Footer(width, self._puzzle.palette, chosen_color, note)
        self._fit_frame(width)

    def show(self, game: Game, overlay: Overlay, badge: Badge | None) -> None:
        """Draw the whole window, with `overlay` on the board and any `badge` by the pointer."""
        self._update_picture(game)
        screen = self._frame.get_surface()
        screen.fill("white")
        for pane, origin in panes(self.across, self.down):
            visible_part = pane.clip(screen.get_rect())
            if visible_part:
                self._draw_pane(screen.subsurface(visible_part), origin, overlay)
        self._keys_tag_area = pygame.Rect()
        if game.status is Status.PLAYING:
            self._keys_tag_area = self._draw_keys_tag(screen)
        self._draw_footer(screen)
        if badge:
            _draw_badge(screen, badge)
        self._frame.flip()

    def _is_on_board(self, pixel: Pixel) -> bool:
        x, y = pixel
        return 0 <= x < self.across.window and 0 <= y < self.down.window

    def _fit_frame(self, width: int) -> None:
        """Resize the window to `width` and to fit the board and the footer, within the desktop."""
        room = self._desktop.scale_by(_WIDTH_SHARE, _WINDOW_HEIGHT_SHARE)
        footer_height = self._footer.surface.get_height()
        # However long the note is, the board may keep half of the room.
        room_for_board = max(room.height - footer_height, room.height // 2)
        self.down.window = min(self.down.picture, room_for_board)
        self.down.scroll_to(self.down.scroll)  # a higher window cannot scroll as far

        area = pygame.Rect(self._frame.position, (width, self.down.window + footer_height))
        if self._frame.size == area.size:
            return
        self._frame.size = area.size
        # A window that begins outside this desktop is on another monitor, and stays there.
        if self._desktop.collidepoint(area.topleft) and not self._desktop.contains(area):
            self._frame.position = area.clamp(room).topleft

    def _rescale(self) -> None:
        """Set all lengths for the current zoom. The next refresh then draws a new picture."""
        self._canvas = Canvas(self._scales[self._zoom])
        self._drawn_game: Game | None = None
        size = (self.layout.width, self.layout.height)
        self.across.picture, self.down.picture = self._canvas.pixel(size)
        self.across.window = min(self.across.picture, int(self._desktop.width * _WIDTH_SHARE))
        self.down.window = min(self.down.picture, int(self._desktop.height * _WINDOW_HEIGHT_SHARE))
        # Only a rectangle has its clues in two bands that can stay in place.
        if isinstance(self._puzzle.topology, Rectangle):
            top_left_of_cells = min(self.layout.outline((0, 0)))
            self.across.clues, self.down.clues = self._canvas.pixel(top_left_of_cells)

    def _update_picture(self, game: Game) -> None:
        if game is self._drawn_game:
            return
        # The picture of a won game has lost its rules, so an undo must start from a blank one.
        if self._drawn_game is None or self._drawn_game.status is Status.WON:
            self._picture = pygame.Surface((self.across.picture, self.down.picture))
            self._picture.fill("white")
            self._drawn_game = None
        changes = render.shapes(self.layout, game, since=self._drawn_game)
        self._canvas.draw(self._picture, changes)
        self._drawn_game = game
        if game.status is Status.WON:
            self._canvas.draw(self._picture, self._plain_cells(game))

    def _plain_cells(self, game: Game) -> Iterable[Shape]:
        """Yield each cell as a polygon in its colour, without crosses, signs or grid lines."""
        for cell in self._puzzle.topology.cells():
            color = color_of(game, cell) or EMPTY
            yield render.Polygon(self.layout.outline(cell), self._puzzle.palette[color])

    def _draw_pane(self, pane: pygame.Surface, origin: Pixel, overlay: Overlay) -> None:
        pane.blit(self._picture, dest=(0, 0), area=pygame.Rect(origin, pane.get_size()))
        tint_layer = pygame.Surface(pane.get_size(), pygame.SRCALPHA)
        for tint in overlay.tints:
            pygame.draw.polygon(tint_layer, tint.color, self._canvas.pixels(tint.outline, origin))
        pane.blit(tint_layer, dest=(0, 0))
        self._canvas.draw(pane, overlay.shapes, origin)

    def _draw_keys_tag(self, screen: pygame.Surface) -> pygame.Rect:
        """Draw the tag on which a click lists the keys, and return the area that it covers."""
        has_room = self._canvas.scale >= 2 * _LEGIBLE_CELL
        label = tag("? keys" if has_room else "?", _KEYS_TAG_INK, _KEYS_TAG_PAPER, size=17)
        return screen.blit(label, dest=(3, 3))

    def _draw_footer(self, screen: pygame.Surface) -> None:
        top = self.down.window
        screen.blit(self._footer.surface, dest=(0, top))
        is_board_cut_off = self.down.window < self.down.picture
        if is_board_cut_off:
            divider = pygame.Rect(0, top, screen.get_width(), 1)
            screen.fill(INK, divider)


def _draw_badge(screen: pygame.Surface, badge: Badge) -> None:
    x, y = badge.pointer
    label = tag(str(badge.length), "white", INK, size=26, edge="white")
    area = label.get_rect(bottomleft=(x + _BADGE_DISTANCE, y - _BADGE_DISTANCE))
    screen.blit(label, area.clamp(screen.get_rect()))


def icon() -> pygame.Surface:
    """Return the window's icon, which is a tiny nonogram."""
    picture = pygame.Surface((32, 32))
    picture.fill("white")
    for row, column in ((0, 0), (0, 1), (1, 1), (1, 2), (2, 0), (2, 2)):
        picture.fill(INK, pygame.Rect(1 + 10 * column, 1 + 10 * row, 9, 9))
    return picture


def _zoom_scales(layout: render.Layout[Cell], desktop: pygame.Rect) -> list[float]:
    """Return the pixels to a cell at each step of the zoom. At the first, the whole puzzle fits."""
    preferred = max(_USUAL_CELL, _SMALLEST_BOARD / max(layout.width, layout.height))
    fitting_across = desktop.width * _WIDTH_SHARE / layout.width
    fitting_down = desktop.height * _BOARD_HEIGHT_SHARE / layout.height
    scale = min(preferred, fitting_across, fitting_down)
    if scale >= 1:
        scale = math.floor(scale)  # whole pixels keep the cells equal in size

    fitting_memory = math.sqrt(_LARGEST_PICTURE / layout.width / layout.height)
    largest = int(min(_LARGEST_CELL, fitting_memory))
    scales = [scale]
    while scale < largest:
        scale = min(math.ceil(scale * _ZOOM_FACTOR), largest)
        scales.append(scale)
    return scales
