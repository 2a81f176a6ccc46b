"""Sharing out drawings among pages, in their order, in a grid of equal slots on each page."""

import math
import warnings
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self, TypeAlias

import attrs

from cluegrid.errors import InvalidPuzzleError
from cluegrid.render._book.page import GREY, Page, line, wrapped
from cluegrid.render._geometry.plan import Bounds
from cluegrid.render._scenes.scene import INK, Label, Scene, Shape, placed, turned

_GAP = 8.0  # between slots
_HEADING_HEIGHT = 12.0
_ABOVE = 0.4  # the share of the spare room that goes above a puzzle that is alone on its page
_POINT = 25.4 / 72
_SMALLEST_CLUE, _LARGEST_CLUE = 7 * _POINT, 14 * _POINT
_WORTH_TURNING = 1.1  # times as large
_NOTE_SIZE, _LEADING = 2.6, 3.4


class Item(NamedTuple):
    """A drawing, with a caption above it and small print below."""

    name: str  # in a message
    caption: str
    scene: Scene
    notes: Sequence[str] = ()
    clue_size: float = math.inf  # of its smallest number, in cells


class Section(NamedTuple):
    """How a part of the book is set: its grids as (columns, rows), from the fullest page down."""

    grids: Sequence[tuple[int, int]]
    smallest_cell: float  # for which a page is shared
    largest_cell: float
    caption_size: float
    is_for_pencil: bool
    per_page: int | None = None

    def holding(self, per_page: int) -> Self:
        columns = range(1, min(per_page, 20) + 1)
        grids = [(across, math.ceil(per_page / across)) for across in columns]
        return self._replace(grids=grids, per_page=per_page)


PUZZLES = Section(((2, 3), (2, 2), (1, 3), (1, 2), (1, 1)), 5.0, 9.0, 4.2, is_for_pencil=True)
SOLUTIONS = Section(
    ((4, 5), (3, 4), (2, 3), (2, 2), (1, 2), (1, 1)), 1.4, 3.5, 3.2, is_for_pencil=False
)

_Slotted: TypeAlias = Sequence[tuple[Item, Bounds]]


def heading(text: str, area: Bounds) -> tuple[Label, Bounds]:
    """Return a heading for the top of an area, and the area that is left."""
    center, room = (area.center[0], area.top + 3), area.right - area.left
    label = line(text, center, INK, 6.5, room, bold=True)
    return label, area._replace(top=area.top + _HEADING_HEIGHT)


def set_pages(
    items: Sequence[Item], section: Section, title: str, page: Page, number: int
) -> Iterator[list[Shape]]:
    """Fill each page, from page `number` on, with as many items as stay large enough."""
    if section.per_page in (None, 1):
        items = [_best_way_up(item, page.area(number), section) for item in items]
    while items:
        shapes: list[Shape] = []
        area = page.area(number)
        if title:
            label, area = heading(title, area)
            shapes.append(label)
        candidates = items[: section.per_page]
        ways = [list(zip(candidates, _slots(area, *grid), strict=False)) for grid in section.grids]
        slotted = max(ways, key=lambda way: _merit(way, section))
        for (item, slot), cell in zip(slotted, _cells(slotted, section), strict=True):
            _check(item, cell)
            if len(slotted) == 1 and section.is_for_pencil and not page.is_handout:
                spare = area.bottom - area.top - _words_height(item, slot, section)
                slot = slot._replace(top=area.top + (spare - item.scene.height * cell) * _ABOVE)
            shapes += _drawn(item, slot, section, cell)
        yield shapes
        items, title, number = items[len(slotted) :], "", number + 1


def _best_way_up(item: Item, area: Bounds, section: Section) -> Item:
    """Turn a wide puzzle sideways, if that spares it small print."""
    sideways, cell = item._replace(scene=turned(item.scene)), _cell(item, area, section)
    is_small = item.clue_size * cell < _SMALLEST_CLUE
    return sideways if is_small and _cell(sideways, area, section) > cell * _WORTH_TURNING else item


def _merit(slotted: _Slotted, section: Section) -> tuple[int, float]:
    cell = min(_cell(item, slot, section) for item, slot in slotted)
    is_large_enough = cell >= section.smallest_cell or section.per_page
    return len(slotted) if is_large_enough else -len(slotted), cell


def _slots(area: Bounds, columns: int, rows: int) -> Iterator[Bounds]:
    across = (area.right - area.left + _GAP) / columns
    down = (area.bottom - area.top + _GAP) / rows
    for index in range(columns * rows):
        left, top = area.left + index % columns * across, area.top + index // columns * down
        yield Bounds(left, top, left + across - _GAP, top + down - _GAP)


def _cells(slotted: _Slotted, section: Section) -> list[float]:
    """Puzzles look tidier with one size of cell. Solutions need all the room they can get."""
    cells = [_cell(item, slot, section) for item, slot in slotted]
    if not section.is_for_pencil:
        return cells
    common = max(min(cells), section.smallest_cell)
    return [min(cell, common) for cell in cells]


def _cell(item: Item, slot: Bounds, section: Section) -> float:
    words = _words_height(item, slot, section)
    across, down = slot.right - slot.left, slot.bottom - slot.top - words
    return min(across / item.scene.width, down / item.scene.height, section.largest_cell)


def _words_height(item: Item, slot: Bounds, section: Section) -> float:
    return 2 * section.caption_size + _LEADING * len(_small_print(item, slot))


def _check(item: Item, cell: float) -> None:
    if cell <= 0:
        raise InvalidPuzzleError(f"there is no room for {item.name} on its page")
    if (size := item.clue_size * cell) < _SMALLEST_CLUE:
        points, width = (math.floor(each * 10) / 10 for each in (size / _POINT, cell))
        warnings.warn(
            f"{item.name} has clues of only {points} pt, and cells of {width} mm; give it more "
            "room, with larger paper or narrower margins",
            stacklevel=1,
        )


def _small_print(item: Item, slot: Bounds) -> list[str]:
    room = slot.right - slot.left
    return [text for note in item.notes for text in wrapped(note, _NOTE_SIZE, room, most=8)]


def _drawn(item: Item, slot: Bounds, section: Section, cell: float) -> Iterator[Shape]:
    middle, size = slot.center[0], section.caption_size
    room = slot.right - slot.left
    yield line(item.caption, (middle, slot.top + size / 2), INK, size, room, bold=True)
    top = slot.top + 1.6 * size
    origin = middle - item.scene.width * cell / 2, top
    for shape in (placed(shape, origin, cell) for shape in item.scene.shapes):
        if isinstance(shape, Label) and shape.size > _LARGEST_CLUE:
            shape = attrs.evolve(shape, size=_LARGEST_CLUE)
        yield shape
    for row, text in enumerate(_small_print(item, slot)):
        y = top + item.scene.height * cell + (row + 0.6) * _LEADING
        yield line(text, (middle, y), GREY, _NOTE_SIZE, room, bold=False)
