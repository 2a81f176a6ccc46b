"""What an author would miss after a repair, and the changes that spare it.

Filled cells are *ink*, and empty cells are *paper*. A *patch* is a connected area of one colour. A
*feature* is a small patch that is surrounded by one other colour, such as an eye. A *stroke* is a
change that fills all the paper along one side of a drawn line. A stroke makes the drawn line
bolder, where single cells would make it ragged. In a symmetric drawing, a cell always changes
together with its mirror images.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import IntFlag
from functools import cache, cached_property
from itertools import islice
from typing import Any, TypeAlias

from cluegrid._core.deadline import LINES_PER_CHECK
from cluegrid.nonogram._generate.mirrors import mirrors_of
from cluegrid.nonogram._model.clue import EMPTY
from cluegrid.nonogram._review.pieces import Pieces
from cluegrid.nonogram._review.sketch import Sketch
from cluegrid.nonogram._solve.lines.frame import CellColor
from cluegrid.topology._internal import Numbering

# Cells that change together, each with its new colour.
Change: TypeAlias = tuple[CellColor, ...]

_WIDEST_FEATURE = 5  # in cells, along each axis
_SHORTEST_STROKE = 4  # in cells


class Harm(IntFlag):
    """What a change does to a drawing. The greater the number, the worse the result looks."""

    NONE = 0
    BLOT = 1  # new ink alters the pieces or the holes
    FEATURE = 2  # the cell is in a feature or touches one
    BREAK = 4  # new paper alters the pieces or the holes or shortens a line, or a feature is lost
    SPECK = 8  # the cell does not touch the author's ink


RESHAPING = Harm.BLOT | Harm.BREAK


class Drawing:
    """The author's picture, which judges the changes to a sketch that began as that picture.

    Attributes:
        colors: The author's colour for each cell.
        ink: The cells that the author filled.
        mirrors: The drawing's symmetries. A repair that must give one up removes it from this list.
    """

    def __init__(self, board: Numbering[Any], sketch: Sketch[Any]) -> None:
        self._board = board
        self._sketch = sketch
        self._frame = sketch.frame()
        self._deadline = sketch.deadline
        self._pieces = Pieces(board, self._frame, sketch.colors)
        # Returns a cell and its neighbours.
        self._neighborhood = cache(lambda cell: (cell, *board.neighbors(cell)))
        # The harm of a change to one cell, by that change and the colours of its neighbourhood.
        self._harm_cache: dict[tuple[CellColor, tuple[int, ...]], Harm] = {}
        self._in_feature_cache: dict[int, bool] = {}
        self.colors = tuple(sketch.colors)
        cells = self._deadline.watching(range(board.size))
        self.ink = [cell for cell in cells if self.colors[cell] != EMPTY]
        self.mirrors = mirrors_of(board, self.colors, self.ink, self._deadline)

    def changed_cells(self) -> list[int]:
        """Return the cells in which the current sketch differs from the author's picture."""
        authors_colors = self._deadline.watching(enumerate(self.colors))
        return [cell for cell, color in authors_colors if self._sketch.colors[cell] != color]

    def is_stray(self, cell: int) -> bool:
        """Return whether the author filled neither a cell nor any of its neighbours."""
        return all(self.colors[other] == EMPTY for other in self._neighborhood(cell))

    def with_mirror_images(self, change: Iterable[CellColor]) -> Change:
        """Return a change repeated under the drawing's symmetries, sorted by cell.

        The result includes the change itself. It is `()` if a mirror image is off the board.
        """
        new_colors = dict(change)
        for mirror in self.mirrors:
            if not new_colors.keys() <= mirror.keys():
                return ()
            new_colors |= {mirror[cell]: color for cell, color in new_colors.items()}
        return tuple(CellColor(cell, color) for cell, color in sorted(new_colors.items()))

    def harm(self, change: Change) -> Harm:
        """Return flags for how a change would spoil the drawing, without making it."""
        colors = self._sketch.colors
        harm = Harm.NONE
        for part in self._one_by_one(change):
            colors_around = [colors[cell] for cell in self._neighborhood(part.cell)]
            key = (part, tuple(colors_around))
            if key not in self._harm_cache:
                self._harm_cache[key] = self._harm_of_cell(part)
            harm |= self._harm_cache[key]
        return harm

    def _harm_of_cell(self, change: CellColor) -> Harm:
        harm = Harm.NONE
        if self.is_stray(change.cell):
            harm |= Harm.SPECK
        elif any(self._is_in_feature(cell) for cell in self._neighborhood(change.cell)):
            harm |= Harm.FEATURE
        if not self._pieces.keeps_shape(change):
            is_loss = change.color == EMPTY or Harm.FEATURE in harm
            harm |= Harm.BREAK if is_loss else Harm.BLOT
        return harm

    def is_simple(self, change: Change) -> bool:
        """Return whether a change, made cell by cell, would keep the connected areas and holes."""
        # This is a list because `_one_by_one` must run to its end.
        are_simple = [self._pieces.is_simple(part) for part in self._one_by_one(change)]
        return all(are_simple)

    def _one_by_one(self, change: Change) -> Iterator[CellColor]:
        """Yield each cell of a change, while the sketch's colours include the cells before it.

        Two cells that are each harmless may together close a gap. The caller must exhaust the
        iterator, which restores the sketch's colours at its end.
        """
        self._deadline.check()
        colors = self._sketch.colors
        old_colors = {}
        for part in change:
            yield part
            old_colors[part.cell] = colors[part.cell]
            colors[part.cell] = part.color
        for cell, color in old_colors.items():
            colors[cell] = color

    @cached_property
    def strokes(self) -> list[Change]:
        """The changes that each thicken a drawn line along one side, the largest first.

        Each includes its mirror images, and is `()` if one of those is off the board.
        """
        strokes = []
        for side in self._sides():
            for stroke in self._strokes_in(side):
                strokes.append(self.with_mirror_images(stroke))
        distinct = dict.fromkeys(strokes)
        return sorted(distinct, key=len, reverse=True)

    def _sides(self) -> Iterable[Mapping[int, int]]:
        """Return, for each direction, the empty cells that could harmlessly lengthen a run.

        Each mapping gives such a cell the run's colour. An axis has two directions: rows, for
        example, have right and left.
        """
        sides: dict[tuple[str, str], dict[int, int]] = defaultdict(dict)
        for line in self._deadline.watching(self._board.lines, LINES_PER_CHECK):
            for cell, color in self._fillable_after_ink(line.cells):
                sides[line.axis, "after"][cell] = color
            for cell, color in self._fillable_after_ink(list(reversed(line.cells))):
                sides[line.axis, "before"][cell] = color
        return sides.values()

    def _fillable_after_ink(self, cells: Sequence[int]) -> Iterator[CellColor]:
        """Yield each harmless change that adds a cell to the end of a run along the line `cells`.

        A change that would make the run touch the next run is left out.
        """
        colors = [self.colors[cell] for cell in cells]
        colors.append(EMPTY)  # beyond the end of the line
        for position in range(1, len(cells)):
            ink = colors[position - 1]
            # The next cell must be paper too, so that a gap between two runs stays open.
            if ink != EMPTY and colors[position] == colors[position + 1] == EMPTY:
                change = CellColor(cells[position], ink)
                if not self.harm((change,)):
                    yield change

    def _strokes_in(self, side: Mapping[int, int]) -> Iterator[list[CellColor]]:
        """Yield each connected group of one colour in `side`, which maps cells to colours.

        A group of fewer than `_SHORTEST_STROKE` cells is left out.
        """
        seen: set[int] = set()
        for first, color in self._deadline.watching(side.items()):
            if first in seen:
                continue
            cells = list(self._patch(first, side.get))
            seen.update(cells)
            if len(cells) >= _SHORTEST_STROKE:
                yield [CellColor(cell, color) for cell in cells]

    def _is_in_feature(self, cell: int) -> bool:
        if cell not in self._in_feature_cache:
            most_cells = _WIDEST_FEATURE**2
            whole_patch = self._patch(cell, lambda other: self.colors[other])
            patch = list(islice(whole_patch, most_cells + 1))  # enough to see that it is too large
            is_feature = len(patch) <= most_cells and self._is_feature(patch)
            self._in_feature_cache |= dict.fromkeys(patch, is_feature)
        return self._in_feature_cache[cell]

    def _is_feature(self, patch: Sequence[int]) -> bool:
        """Return whether a connected area of one colour is a small detail, such as an eye.

        It must be narrow along every axis, and have exactly one other colour around it.
        """
        lines = {line for cell in patch for line in self._frame.lines_through(cell)}
        lines_by_axis = Counter(self._board.lines[line].axis for line in lines)
        is_narrow = max(lines_by_axis.values()) <= _WIDEST_FEATURE
        colors_near = {self.colors[other] for cell in patch for other in self._neighborhood(cell)}
        other_colors = colors_near - {self.colors[patch[0]]}
        return is_narrow and len(other_colors) == 1

    def _patch(self, first: int, color_of: Callable[[int], int | None]) -> Iterator[int]:
        """Yield the cells that are connected to `first` and have its colour, the nearest first."""
        color = color_of(first)
        queue = [first]
        seen = {first}
        for cell in queue:  # the queue grows during the loop
            yield cell
            for other in self._neighborhood(cell):
                if other not in seen and color_of(other) == color:
                    seen.add(other)
                    queue.append(other)
