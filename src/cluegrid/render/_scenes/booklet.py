"""The pages of a puzzle book, as scenes measured in millimetres."""

import textwrap
import warnings
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from cluegrid._core.checks import expect
from cluegrid.errors import InvalidPuzzleError
from cluegrid.nonogram import Puzzle, solve
from cluegrid.render._geometry.geometry import Geometry
from cluegrid.render._geometry.plan import Bounds
from cluegrid.render._scenes.boards import picture_scene
from cluegrid.render._scenes.nonogram import puzzle_shapes
from cluegrid.render._scenes.scene import INK, Label, Scene, Shape, fitted, placed

Paper: TypeAlias = Literal["a4", "letter"]

HAIRLINE = 0.18
_PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
_MARGIN, _GUTTER, _HEADING = 16.0, 8.0, 12.0
_ILLEGIBLE_CELL = 2.5
_GREY = "#565d6b"
_CREDIT_SIZE, _LEADING = 2.6, 3.4


class _Section(NamedTuple):
    """How a part of the book is set: its grids as (columns, rows), from the fullest page down."""

    grids: Sequence[tuple[int, int]]
    smallest_cell: float
    largest_cell: float
    caption_size: float


_PUZZLES = _Section(((2, 3), (2, 2), (1, 3), (1, 2), (1, 1)), 5.0, 9.0, 4.2)
_SOLUTIONS = _Section(((4, 5), (3, 4), (2, 3), (2, 2), (1, 2), (1, 1)), 1.4, 3.5, 3.2)


class _Item(NamedTuple):
    caption: str
    scene: Scene
    credits: str = ""


def pages(
    puzzles: Puzzle[Any] | Iterable[Puzzle[Any]], paper: Paper, title: str, timeout: float | None
) -> list[Scene]:
    if paper not in _PAPERS:
        raise ValueError(f"paper must be one of {tuple(_PAPERS)}, not {paper!r}")
    width, height = _PAPERS[paper]
    fronts, backs = [], []
    for number, puzzle in enumerate([puzzles] if isinstance(puzzles, Puzzle) else puzzles, start=1):
        expect(puzzle, Puzzle, "each puzzle")
        solution = puzzle.goal or solve(puzzle, timeout=timeout)
        if solution is None:
            raise InvalidPuzzleError(f"puzzle {number} has no solution")
        name = " ".join(puzzle.metadata.get("title", "").split())
        caption, geometry = f"{number}. {name}" if name else f"Puzzle {number}", Geometry(puzzle)
        scene = Scene(geometry.width, geometry.height, puzzle_shapes(geometry, puzzle))
        fronts.append(_Item(caption, scene, _credits(puzzle)))
        backs.append(_Item(caption, picture_scene(solution)))
    if not fronts:
        raise InvalidPuzzleError("there is no puzzle to print")
    sheets = [
        *_set(fronts, _PUZZLES, title, width, height),
        *_set(backs, _SOLUTIONS, "Solutions", width, height),
    ]
    return [
        Scene(width, height, [*shapes, Label(str(page), (width / 2, height - 10), _GREY, 3, False)])
        for page, shapes in enumerate(sheets, start=1)
    ]


def _credits(puzzle: Puzzle[Any]) -> str:
    author, *others = (puzzle.metadata.get(key) for key in ("author", "copyright", "license"))
    return " · ".join(filter(None, [author and f"by {author}", *others]))


def _set(
    items: Sequence[_Item], section: _Section, heading: str, width: float, height: float
) -> Iterator[list[Shape]]:
    """Fill each page with as many items as stay large enough, in their order."""
    while items:
        shapes: list[Shape] = []
        if heading:
            center = width / 2, _MARGIN + 3
            shapes.append(fitted(heading, center, INK, size=6.5, room=width - 2 * _MARGIN))
        area = Bounds(
            _MARGIN, _MARGIN + _HEADING * bool(heading), width - _MARGIN, height - _MARGIN
        )
        options = [list(zip(items, _slots(area, *grid), strict=False)) for grid in section.grids]
        page = max(options, key=lambda slotted: _merit(slotted, section))
        least = min(_cell(item, slot, section) for item, slot in page)
        if section is _PUZZLES and least < _ILLEGIBLE_CELL:
            warnings.warn(f"{items[0].caption} has cells of only {least:.1f} mm", stacklevel=1)
        for item, slot in page:
            # Puzzles look tidier with one size of cell. Solutions need all the room they can get.
            cell = least if section is _PUZZLES else _cell(item, slot, section)
            shapes += _drawn(item, slot, section, cell)
        yield shapes
        items, heading = items[len(page) :], ""


def _merit(page: Sequence[tuple[_Item, Bounds]], section: _Section) -> tuple[int, float]:
    cell = min(_cell(item, slot, section) for item, slot in page)
    return len(page) if cell >= section.smallest_cell else -len(page), cell


def _slots(area: Bounds, columns: int, rows: int) -> Iterator[Bounds]:
    across = (area.right - area.left + _GUTTER) / columns
    down = (area.bottom - area.top + _GUTTER) / rows
    for index in range(columns * rows):
        left, top = area.left + index % columns * across, area.top + index // columns * down
        yield Bounds(left, top, left + across - _GUTTER, top + down - _GUTTER)


def _credit_lines(item: _Item, slot: Bounds) -> list[str]:
    letters = int((slot.right - slot.left) / (_CREDIT_SIZE * 0.55))
    return textwrap.wrap(item.credits, letters, max_lines=8, placeholder=" …")


def _cell(item: _Item, slot: Bounds, section: _Section) -> float:
    words = 2 * section.caption_size + _LEADING * len(_credit_lines(item, slot))
    across, down = slot.right - slot.left, slot.bottom - slot.top - words
    return min(across / item.scene.width, down / item.scene.height, section.largest_cell)


def _drawn(item: _Item, slot: Bounds, section: _Section, cell: float) -> Iterator[Shape]:
    middle, size = slot.center[0], section.caption_size
    room = slot.right - slot.left
    yield fitted(item.caption, (middle, slot.top + size / 2), INK, size=size, room=room)
    top = slot.top + 1.6 * size
    origin = middle - item.scene.width * cell / 2, top
    yield from (placed(shape, origin, cell) for shape in item.scene.shapes)
    for row, line in enumerate(_credit_lines(item, slot)):
        y = top + item.scene.height * cell + (row + 0.6) * _LEADING
        yield Label(line, (middle, y), _GREY, _CREDIT_SIZE, bold=False)
