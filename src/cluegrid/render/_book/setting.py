"""Typesetting: sharing out drawings among pages, in their order.

An *item* is a drawing with its caption and its small print. Each page is divided into a *grid* of
equal *slots*, with one item in each. A page gets the grid that holds the most items while their
cells stay large enough. Lengths are in millimetres, but an item's own scene is measured in cells.
"""

import math
import warnings
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self, TypeAlias

import attrs

from cluegrid.errors import InvalidPuzzleError
from cluegrid.render._book.page import INCH, SMALL_PRINT_COLOR, PageFormat, text_line, wrap
from cluegrid.render._geometry.plan import Bounds
from cluegrid.render._scenes.scene import INK, Label, Scene, Shape, scale_and_move, turn_sideways

_GAP = 8.0  # between slots
_MOST_COLUMNS = 20

_HEADING_SIZE = 6.5
_HEADING_DROP = 3  # from the top of the content area to the heading's centre
_HEADING_HEIGHT = 12.0
_SMALL_PRINT_SIZE = 2.6
_SMALL_PRINT_LINE_HEIGHT = 3.4
_MOST_LINES_PER_NOTE = 8
_SMALL_PRINT_DROP = 0.6  # from a drawing down to the centre of the first line, in lines

# These two are multiples of a caption's font size.
_CAPTION_HEIGHT = 1.6
_CAPTION_AND_GAPS = 2  # with the gap below the drawing

_POINT = INCH / 72
_SMALLEST_CLUE_FONT = 7 * _POINT
_LARGEST_CLUE_FONT = 14 * _POINT

_GAIN_WORTH_TURNING = 1.1  # a puzzle is turned only if its cells become this many times as large
_SPARE_SHARE_ABOVE = 0.4  # of the spare height, for a puzzle that is alone on its page


class Item(NamedTuple):
    """A drawing, with a caption above it and small print below it.

    Attributes:
        name: What an error or a warning calls the item.
        caption: The text above the drawing.
        scene: The drawing.
        notes: The paragraphs of small print. An empty paragraph takes no room.
        smallest_font: The font size of the smallest number in the clues, in cells. It is infinite
            for a drawing that has no clues.
    """

    name: str
    caption: str
    scene: Scene
    notes: Sequence[str] = ()
    smallest_font: float = math.inf


class Section(NamedTuple):
    """How one part of the book is set: the puzzles, or the solutions.

    Attributes:
        grids: The grids that a page may have, each as `(columns, rows)`.
        smallest_cell: Items share a page only while their cells stay at least this wide.
        largest_cell: No cell is drawn wider than this.
        caption_size: The font size of the captions.
        holds_puzzles: Whether the items are puzzles, on which the reader will write.
        per_page: How many items each page must hold, or None for as many as fit.
    """

    grids: Sequence[tuple[int, int]]
    smallest_cell: float
    largest_cell: float
    caption_size: float
    holds_puzzles: bool
    per_page: int | None = None

    def with_per_page(self, per_page: int) -> Self:
        """Return this section with `per_page` items on each page, in a grid of any shape."""
        column_counts = range(1, min(per_page, _MOST_COLUMNS) + 1)
        grids = [(columns, math.ceil(per_page / columns)) for columns in column_counts]
        return self._replace(grids=grids, per_page=per_page)


PUZZLES = Section(
    grids=((2, 3), (2, 2), (1, 3), (1, 2), (1, 1)),
    smallest_cell=5.0,
    largest_cell=9.0,
    caption_size=4.2,
    holds_puzzles=True,
)
SOLUTIONS = Section(
    grids=((4, 5), (3, 4), (2, 3), (2, 2), (1, 2), (1, 1)),
    smallest_cell=1.4,
    largest_cell=3.5,
    caption_size=3.2,
    holds_puzzles=False,
)

# The items of one page, each with its slot.
_PageLayout: TypeAlias = Sequence[tuple[Item, Bounds]]


def draw_heading(text: str, area: Bounds) -> tuple[Label, Bounds]:
    """Return a heading for the top of an area, and the area that is left below the heading."""
    x, _ = area.center
    label = text_line(
        text, (x, area.top + _HEADING_DROP), INK, _HEADING_SIZE, area.width, bold=True
    )
    return label, area._replace(top=area.top + _HEADING_HEIGHT)


def set_pages(
    items: Sequence[Item],
    section: Section,
    heading: str,
    page_format: PageFormat,
    first_number: int,
) -> Iterator[list[Shape]]:
    """Yield the shapes of each page that the items fill. Any heading goes on the first page."""
    number = first_number
    if section.per_page in (None, 1):
        area = page_format.content_area(number)
        items = [_turn_if_better(item, area, section) for item in items]
    while items:
        shapes: list[Shape] = []
        area = page_format.content_area(number)
        if heading and number == first_number:
            label, area = draw_heading(heading, area)
            shapes.append(label)
        layout = _best_layout(items, area, section)
        is_lone_puzzle = section.holds_puzzles and len(layout) == 1
        for (item, slot), cell_size in zip(layout, _cell_sizes(layout, section), strict=True):
            _check_size(item, cell_size)
            if is_lone_puzzle and not page_format.is_handout:
                spare = area.height - _text_height(item, slot, section)
                spare -= item.scene.height * cell_size
                slot = slot._replace(top=area.top + spare * _SPARE_SHARE_ABOVE)
            shapes += _draw_item(item, slot, section, cell_size)
        yield shapes
        items = items[len(layout) :]
        number += 1


def _turn_if_better(item: Item, area: Bounds, section: Section) -> Item:
    """Return the item turned sideways if that helps its clues, and otherwise as it is.

    It helps if the clues are below 7 pt upright, and turning enlarges them by more than a tenth.
    """
    upright_size = _fitting_cell_size(item, area, section)
    if item.smallest_font * upright_size >= _SMALLEST_CLUE_FONT:
        return item
    sideways = item._replace(scene=turn_sideways(item.scene))
    sideways_size = _fitting_cell_size(sideways, area, section)
    return sideways if sideways_size > upright_size * _GAIN_WORTH_TURNING else item


def _best_layout(items: Sequence[Item], area: Bounds, section: Section) -> _PageLayout:
    """Return the first items that go on the next page, each with its rectangle in the best grid."""
    if section.per_page is not None:
        items = items[: section.per_page]
    layouts = []
    for columns, rows in section.grids:
        slots = _slots(area, columns, rows)
        layouts.append(list(zip(items, slots, strict=False)))
    return max(layouts, key=lambda layout: _merit(layout, section))


def _merit(layout: _PageLayout, section: Section) -> tuple[int, float]:
    """Return a key by which the best arrangement of items on a page is the greatest.

    More items are better, and then larger cells. But unless `section.per_page` is set, an
    arrangement with cells below `section.smallest_cell` ranks below all others, and is better with
    fewer items.
    """
    cell_size = min(_fitting_cell_size(item, slot, section) for item, slot in layout)
    if cell_size >= section.smallest_cell or section.per_page is not None:
        return len(layout), cell_size
    return -len(layout), cell_size


def _slots(area: Bounds, columns: int, rows: int) -> Iterator[Bounds]:
    """Divide an area into equal rectangles with gaps between, and yield them in reading order."""
    column_step = (area.width + _GAP) / columns
    row_step = (area.height + _GAP) / rows
    for row in range(rows):
        for column in range(columns):
            left = area.left + column * column_step
            top = area.top + row * row_step
            yield Bounds(left, top, left + column_step - _GAP, top + row_step - _GAP)


def _cell_sizes(layout: _PageLayout, section: Section) -> list[float]:
    """Return the width of a cell, in mm, for each item of a page.

    Each solution gets the widest cell that fits. Puzzles look tidier if their cells are alike, so
    they share the narrowest width, though none is shrunk below `section.smallest_cell` for that.
    """
    sizes = [_fitting_cell_size(item, slot, section) for item, slot in layout]
    if not section.holds_puzzles:
        return sizes
    common_size = max(min(sizes), section.smallest_cell)
    return [min(size, common_size) for size in sizes]


def _fitting_cell_size(item: Item, slot: Bounds, section: Section) -> float:
    """Return the widest cell, in mm, that lets a drawing and its text fit `slot` and `section`."""
    drawing_height = slot.height - _text_height(item, slot, section)
    scene = item.scene
    return min(slot.width / scene.width, drawing_height / scene.height, section.largest_cell)


def _text_height(item: Item, slot: Bounds, section: Section) -> float:
    """Return the height that an item's caption and small print take."""
    small_print_height = _SMALL_PRINT_LINE_HEIGHT * len(_small_print(item, slot))
    return _CAPTION_AND_GAPS * section.caption_size + small_print_height


def _check_size(item: Item, cell_size: float) -> None:
    """Refuse an item that has no room at all, and warn if its clues are hard to read."""
    if cell_size <= 0:
        raise InvalidPuzzleError(f"there is no room for {item.name} on its page")
    font_size = item.smallest_font * cell_size
    if font_size < _SMALLEST_CLUE_FONT:
        points = _round_down(font_size / _POINT)
        warnings.warn(
            f"{item.name} has clues of only {points} pt, and cells of {_round_down(cell_size)} mm; "
            "give it more room, with larger paper or narrower margins",
            stacklevel=1,
        )


def _round_down(number: float) -> float:
    """Round down to one decimal, so that a size just under a limit is not shown as the limit."""
    return math.floor(number * 10) / 10


def _small_print(item: Item, slot: Bounds) -> list[str]:
    """Return the notes under a drawing, wrapped into lines that fit the width of `slot`.

    A note is cut short after `_MOST_LINES_PER_NOTE` lines.
    """
    lines = []
    for note in item.notes:
        lines += wrap(note, _SMALL_PRINT_SIZE, slot.width, _MOST_LINES_PER_NOTE)
    return lines


def _draw_item(item: Item, slot: Bounds, section: Section, cell_size: float) -> Iterator[Shape]:
    x, _ = slot.center
    caption_center = (x, slot.top + section.caption_size / 2)
    yield text_line(item.caption, caption_center, INK, section.caption_size, slot.width, bold=True)

    left = x - item.scene.width * cell_size / 2
    top = slot.top + _CAPTION_HEIGHT * section.caption_size
    for unscaled in item.scene.shapes:
        shape = scale_and_move(unscaled, cell_size, (left, top))
        if isinstance(shape, Label) and shape.size > _LARGEST_CLUE_FONT:
            shape = attrs.evolve(shape, size=_LARGEST_CLUE_FONT)
        yield shape

    bottom = top + item.scene.height * cell_size
    for row, text in enumerate(_small_print(item, slot)):
        y = bottom + (row + _SMALL_PRINT_DROP) * _SMALL_PRINT_LINE_HEIGHT
        yield text_line(text, (x, y), SMALL_PRINT_COLOR, _SMALL_PRINT_SIZE, slot.width, bold=False)
