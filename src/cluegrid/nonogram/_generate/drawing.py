"""What an author would miss after a repair, and the changes that spare it.

A *twin* is a cell's mirror image in a symmetric drawing, and changes with it. A *feature* is a
small patch that lies alone in one other colour, such as an eye. A *stroke* is the paper along one
side of a drawn line: filling it all makes the line bolder, where single cells would make it ragged.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import IntFlag
from functools import cache, cached_property
from itertools import islice, pairwise
from typing import Any, TypeAlias, cast

from cluegrid._core.cells import Point
from cluegrid._core.deadline import LINES_PER_CHECK
from cluegrid.nonogram._model.clue import EMPTY
from cluegrid.nonogram._review.pieces import Pieces
from cluegrid.nonogram._review.sketch import Sketch
from cluegrid.nonogram._solve.lines.frame import CellColor
from cluegrid.topology import DrawableTopology
from cluegrid.topology._internal import Numbering

Change: TypeAlias = tuple[CellColor, ...]

_WIDEST_FEATURE = 5
_SHORTEST_STROKE = 4
_FINENESS = 10_000  # places to a cell; two middles in one place are the same


class Harm(IntFlag):
    """What a change does to a drawing. The greater the number, the worse it looks."""

    NONE = 0
    BLOT = 1  # new ink alters the pieces or the holes
    BREAK = 2  # new paper does, or shortens a line
    FEATURE = 4  # it is in a feature or touches one
    SPECK = 8  # it is away from the author's ink


class Drawing:
    """The picture that a sketch begins with.

    Attributes:
        colors: The author's colour for each cell.
        ink: The cells that the author filled.
        mirrors: For each symmetry, the twin of every cell that has one on the board.
    """

    def __init__(self, board: Numbering[Any], sketch: Sketch[Any]) -> None:
        self._board, self._sketch, self._frame = board, sketch, sketch.frame()
        self._watching = sketch.deadline.watching
        self._around = cache(lambda cell: (cell, *board.neighbors(cell)))
        self._harms: dict[object, Harm] = {}  # by a cell's change and the colours around it
        self._is_feature: dict[int, bool] = {}
        self.colors = tuple(sketch.colors)
        self.ink = [cell for cell, color in self._watching(enumerate(self.colors)) if color]
        self.mirrors = list(self._mirrors())
        self._pieces = Pieces(board, self._frame, sketch.colors)

    def with_twins(self, change: Iterable[CellColor]) -> Change:
        """Return a change with its mirror images, or nothing if one is off the board."""
        colors = dict(change)
        for twins in self.mirrors:
            if not colors.keys() <= twins.keys():
                return ()
            colors |= {twins[cell]: color for cell, color in colors.items()}
        return tuple(CellColor(*each) for each in sorted(colors.items()))

    def harm(self, change: Change) -> Harm:
        """Judge a change to the sketch as it is now."""
        harm, color_of = Harm.NONE, self._sketch.colors.__getitem__
        for each in self._in_turn(change):
            case = each, *map(color_of, self._around(each.cell))
            if case not in self._harms:
                self._harms[case] = self._harm(each)
            harm |= self._harms[case]
        return harm

    def _harm(self, change: CellColor) -> Harm:
        harm, around = Harm.NONE, self._around(change.cell)
        if not any(self.colors[cell] for cell in around):
            harm |= Harm.SPECK
        elif any(map(self._is_in_feature, around)):
            harm |= Harm.FEATURE
        if not self._pieces.survives(change):
            harm |= Harm.BREAK if change.color == EMPTY else Harm.BLOT
        return harm

    def is_simple(self, change: Change) -> bool:
        """Say whether a change leaves the sketch its pieces and holes."""
        return all(list(map(self._pieces.is_simple, self._in_turn(change))))

    def _in_turn(self, change: Change) -> Iterator[CellColor]:
        """Yield each cell with those before it painted, as two together may close a gap.

        The sketch has its colours back only after the last.
        """
        self._sketch.deadline.check()
        colors, before = self._sketch.colors, {}
        for each in change:
            yield each
            before[each.cell], colors[each.cell] = colors[each.cell], each.color
        for cell, color in before.items():
            colors[cell] = color

    @cached_property
    def strokes(self) -> list[Change]:
        """The strokes with their twins, the longest first."""
        sides: dict[tuple[str, int], dict[int, int]] = defaultdict(dict)
        for line in self._watching(self._board.lines, LINES_PER_CHECK):
            for way in (1, -1):
                cells = line.cells[::way]
                # A stroke leaves paper beyond it, so that a gap stays open.
                for (inked, cell), (_, beyond) in pairwise(pairwise([*cells, *cells[-1:]])):
                    color = self.colors[inked]
                    has_room = self.colors[cell] == self.colors[beyond] == EMPTY
                    if color and has_room and not self.harm((CellColor(cell, color),)):
                        sides[line.axis, way][cell] = color
        found = (self.with_twins(each) for side in sides.values() for each in self._strokes(side))
        return sorted(dict.fromkeys(found), key=len, reverse=True)

    def _strokes(self, side: Mapping[int, int]) -> Iterator[list[CellColor]]:
        seen: set[int] = set()
        for first, color in self._watching(side.items()):
            if first not in seen:
                cells = list(self._patch(first, side.get))
                seen.update(cells)
                if len(cells) >= _SHORTEST_STROKE:
                    yield [CellColor(cell, color) for cell in cells]

    def _is_in_feature(self, cell: int) -> bool:
        if cell not in self._is_feature:
            most = _WIDEST_FEATURE**2
            patch = list(islice(self._patch(cell, self.colors.__getitem__), most + 1))
            self._is_feature |= dict.fromkeys(patch, len(patch) <= most and self._is_spot(patch))
        return self._is_feature[cell]

    def _is_spot(self, patch: Sequence[int]) -> bool:
        """Say whether a patch is short every way, and has just one other colour around it."""
        lines = {line for cell in patch for line in self._frame.lines_through(cell)}
        widths = Counter(self._board.lines[line].axis for line in lines)
        _, *others = {self.colors[other] for cell in patch for other in self._around(cell)}
        return max(widths.values()) <= _WIDEST_FEATURE and len(others) == 1

    def _patch(self, first: int, color_of: Callable[[int], int | None]) -> Iterator[int]:
        """Yield the cells of one colour that hang together with `first`."""
        found, seen, color = [first], {first}, color_of(first)
        for cell in found:
            yield cell
            for other in self._around(cell):
                if other not in seen and color_of(other) == color:
                    seen.add(other)
                    found.append(other)

    def _mirrors(self) -> Iterator[dict[int, int]]:
        """Try the upright and the level mirror through the middle of the ink."""
        if not isinstance(self._board.topology, DrawableTopology):
            return
        ink = self._middles(self.ink)
        for axis in (0, 1):
            along = [middle[axis] for middle in ink.values()]
            ends = min(along) + max(along)
            twins = self._twins(ink, axis, ends)
            if all(cell in twins and self.colors[twins[cell]] == self.colors[cell] for cell in ink):
                yield self._twins(self._middles(range(self._board.size)), axis, ends)

    def _middles(self, cells: Iterable[int]) -> dict[int, Point]:
        board, middles = self._board, {}
        outline = cast("DrawableTopology[Any]", board.topology).outline
        for cell in self._watching(cells):
            xs, ys = zip(*outline(board.cell(cell)), strict=True)
            middles[cell] = sum(xs) / len(xs), sum(ys) / len(ys)
        return middles

    def _twins(self, middles: Mapping[int, Point], axis: int, ends: float) -> dict[int, int]:
        def place(along: float, middle: Point) -> tuple[int, int]:
            return round(along * _FINENESS), round(middle[1 - axis] * _FINENESS)

        cells = {place(at[axis], at): cell for cell, at in self._watching(middles.items())}
        images = ((cell, place(ends - at[axis], at)) for cell, at in middles.items())
        return {cell: cells[image] for cell, image in self._watching(images) if image in cells}
