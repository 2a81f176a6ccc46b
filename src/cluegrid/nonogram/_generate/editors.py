"""The changes that a search may make: to noise, to a sprite, to a drawing, or to the givens.

Each class is an `Editor`, as `levels` defines it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from operator import itemgetter
from random import Random
from typing import Any, TypeVar

from cluegrid._core.random import draw_below
from cluegrid.nonogram._generate.drawing import RESHAPING, Change, Drawing, Harm
from cluegrid.nonogram._generate.mirrors import Mirror
from cluegrid.nonogram._model.clue import EMPTY
from cluegrid.nonogram._review.pieces import Pieces
from cluegrid.nonogram._review.sketch import Proposal, Sketch
from cluegrid.nonogram._solve.lines.frame import CellColor

_T = TypeVar("_T")

_PROPOSALS_PER_CHANGE = 6  # each change to noise is chosen from this many random proposals
_PROPOSALS_PER_EASING = 12  # likewise, for a change that should lower the level
_PROPOSALS_PER_ROUGHENING = 3  # with more, a small board would see the same changes again and again
_DENSITY_SLACK = 0.02  # how far the share of filled cells may drift
# Filling a cell mostly tells more than emptying one, so changes that lower the level would use up
# all the slack. They get only a part of it.
_EASING_SLACK_DIVISOR = 3

_MOST_CHANGED = 0.08  # the share of a drawing's cells that may change for the sake of a level
_LEAST_ALLOWANCE = 4  # in cells: enough for one cell and its mirror images, even on a tiny board
_PROPOSALS_TO_FULL_ALLOWANCE = 6000
_HARMLESS_PROPOSALS = 10_000  # after this many, a change may alter a drawing's pieces and holes
_DRAWS_PER_PROPOSAL = 10  # the cells that are drawn in search of one that may change
_UNDO_CHANCE = 0.35  # the share of the proposals that take an earlier change back

# The smoothing of a `Proposal`. It is a sort key in the hottest loop, where a function is slower.
_smoothing_of = itemgetter(2)


class NoiseEditor:
    """Changes a random picture, and keeps its density and every one of its colours."""

    _LARGEST_CHANGE = 1  # in cells

    def __init__(self, sketch: Sketch[Any], filled_count: int) -> None:
        """Start on a sketch that must keep about `filled_count` filled cells."""
        self._sketch = sketch
        self._all_cells = range(len(sketch.colors))
        self._color_counts = dict(Counter(sketch.deadline.watching(sketch.colors)))
        self._color_counts.setdefault(EMPTY, 0)
        self._wanted_empty = len(sketch.colors) - filled_count
        # The slack is in cells. Rounding the density to whole cells has used up to half a cell.
        self._slack = max(int(_DENSITY_SLACK * len(sketch.colors) - 0.5), self._LARGEST_CHANGE)

    def smoothing_change(self, cells: Sequence[int]) -> Change:
        """Return a random change that tends to join runs, at one of `cells` if possible.

        The result is `()` if no change was found that keeps the density and every colour.
        """
        proposals = self._proposals(cells, _PROPOSALS_PER_CHANGE, self._slack)
        return self._as_change(max(proposals, key=_smoothing_of, default=None))

    def propose(self, cells: Sequence[int], is_raising: bool) -> Change:
        """Return a random change that tends to make the puzzle harder if `is_raising`, else easier.

        A change for a harder puzzle breaks up runs, and one for an easier puzzle makes clues tell
        more. It is at one of `cells` if possible. The result is `()` if no change was found that
        keeps the density and every colour.
        """
        if is_raising:
            proposals = self._proposals(cells, _PROPOSALS_PER_CHANGE, self._slack)
            return self._as_change(self._rough(proposals))
        # Joining runs would lower the level too, but would blur the picture more.
        slack = max(self._slack // _EASING_SLACK_DIVISOR, self._LARGEST_CHANGE)
        proposals = self._proposals(cells, _PROPOSALS_PER_EASING, slack)
        return self._as_change(min(proposals, key=self._sketch.loosening, default=None))

    def make(self, change: Change) -> Change:
        for cell, color in change:
            self._color_counts[self._sketch.colors[cell]] -= 1
            self._color_counts[color] += 1
        return self._sketch.paint_all(change)

    def _rough(self, proposals: Sequence[Proposal]) -> Proposal | None:
        """Return the one of the first few proposed changes that breaks up runs the most."""
        return min(proposals[:_PROPOSALS_PER_ROUGHENING], key=_smoothing_of, default=None)

    def _as_change(self, proposal: Proposal | None) -> Change:
        if proposal is None:
            return ()
        cell, color, _ = proposal
        return self._change(cell, color)

    def _change(self, cell: int, color: int) -> Change:
        return (CellColor(cell, color),)

    def _proposals(self, cells: Sequence[int], count: int, slack: int) -> list[Proposal]:
        """Return up to `count` allowed changes to `cells`, or if none is found, to any cells."""
        return self._allowed(cells, count, slack) or self._allowed(self._all_cells, count, slack)

    def _allowed(self, cells: Sequence[int], count: int, slack: int) -> list[Proposal]:
        """Return up to `count` random changes to `cells`, or perhaps none, without making them.

        They keep the number of filled cells within `slack` of its target, or bring it nearer, and
        never empty a colour's last cell.
        """
        counts = self._color_counts
        extra_empty = counts[EMPTY] - self._wanted_empty
        may_fill = extra_empty - self._LARGEST_CHANGE >= -slack
        may_empty = extra_empty + self._LARGEST_CHANGE <= slack
        allowed = []
        for proposal in self._sketch.proposals(cells, count):
            cell, color, _ = proposal
            if color != EMPTY:
                is_allowed = may_fill
            else:  # the last cell of a colour must stay
                is_allowed = may_empty and counts[self._sketch.colors[cell]] > self._LARGEST_CHANGE
            if is_allowed:
                allowed.append(proposal)
        return allowed


class SpriteEditor(NoiseEditor):
    """Changes a sprite as if it were noise, but keeps it mirrored, and does not break it up."""

    _LARGEST_CHANGE = 2

    def __init__(
        self, sketch: Sketch[Any], filled_count: int, mirror: Mirror, pieces: Pieces
    ) -> None:
        super().__init__(sketch, filled_count)
        self._mirror = mirror
        self._pieces = pieces

    def _rough(self, proposals: Sequence[Proposal]) -> Proposal | None:
        """Return the first proposed change that keeps the connected areas and holes, or None."""
        for proposal in proposals:
            cell, color, _ = proposal
            if self._pieces.is_simple(CellColor(cell, color)):
                return proposal
        return None

    def _change(self, cell: int, color: int) -> Change:
        cells = sorted({cell, self._mirror[cell]})
        return tuple(CellColor(each, color) for each in cells)


class DrawingEditor:
    """Changes cells at a drawing's ink, and spares its mirrors, its features and the `kept` cells.

    The *allowance* is the number of cells that may change, besides those that made the drawing
    fair. It grows as the search goes on, so that a search ends with few changes if few will do. At
    first the pieces and holes stay too. But a solid figure may need a hole to get harder, so a long
    search gives them up.
    """

    def __init__(self, sketch: Sketch[Any], drawing: Drawing, kept: Set[int], rng: Random) -> None:
        self._sketch = sketch
        self._drawing = drawing
        self._kept = kept
        self._rng = rng
        self._crossings = sketch.frame().crossings
        self._changed = set(drawing.changed_cells())
        self._changed_for_fairness = len(self._changed)
        self._full_allowance = max(int(_MOST_CHANGED * len(sketch.colors)), _LEAST_ALLOWANCE)
        self._proposal_count = 0

    def propose(self, cells: Sequence[int], is_raising: bool) -> Change:
        """Return a random change at one of `cells`, or one that takes an earlier change back.

        The change includes its mirror images, and `is_raising` is ignored. The result is `()` if
        too many cells have changed, or the change would harm the drawing. After many calls,
        altering its connected areas and holes no longer counts as harm.
        """
        self._proposal_count += 1
        if self._changed and self._rng.random() < _UNDO_CHANCE:
            return self._undo_at(_draw(sorted(self._changed), self._rng))
        room = self._changed_for_fairness + self._allowance() - len(self._changed)
        if room > 0:
            for _ in range(_DRAWS_PER_PROPOSAL):
                change = self._change_at(_draw(cells, self._rng))
                if 0 < len(change) <= room and self._is_allowed(change):
                    return change
        return ()

    def make(self, change: Change) -> Change:
        for cell, color in change:
            if color == self._drawing.colors[cell]:
                self._changed.discard(cell)
            else:
                self._changed.add(cell)
        return self._sketch.paint_all(change)

    def undos(self) -> Iterator[Change]:
        """Yield changes that each give a changed cell and its mirror images the author's colour.

        One that would alter the connected areas or holes is left out, unless the search has run
        long. The caller may make an undo between two yields.
        """
        seen: set[int] = set()
        for cell in sorted(self._changed):
            if cell not in seen:
                undo = self._undo_at(cell)
                seen.update(part.cell for part in undo)
                if undo:
                    yield undo

    def _allowance(self) -> int:
        grown = 1 + self._full_allowance * self._proposal_count // _PROPOSALS_TO_FULL_ALLOWANCE
        return min(grown, self._full_allowance)

    def _may_reshape(self) -> bool:
        return self._proposal_count > _HARMLESS_PROPOSALS

    def _undo_at(self, cell: int) -> Change:
        """Return the change that gives a cell and its mirror images the author's colour.

        The result is `()` if an image is off the board, or if the change would alter the connected
        areas or holes before the search has run long enough to allow that.
        """
        undo = self._drawing.with_mirror_images([CellColor(cell, self._drawing.colors[cell])])
        return undo if self._may_reshape() or self._drawing.is_simple(undo) else ()

    def _change_at(self, cell: int) -> Change:
        """Return a change of a cell and its mirror images to another colour from beside the cell.

        If there is no such colour, the change empties them. The result is `()` if the cell is then
        empty already, or if an image is off the board.
        """
        colors = self._sketch.colors
        others = [color for color in self._crossings.beside(cell, colors) if color != colors[cell]]
        color = _draw(others, self._rng) if others else EMPTY
        if color == colors[cell]:
            return ()
        return self._drawing.with_mirror_images([CellColor(cell, color)])

    def _is_allowed(self, change: Change) -> bool:
        if any(cell in self._kept or cell in self._changed for cell, _ in change):
            return False
        allowed_harm = RESHAPING if self._may_reshape() else Harm.NONE
        return self._drawing.harm(change) in allowed_harm


class GivensEditor:
    """Adds givens, and takes added givens away. The picture and the author's own givens stay."""

    def __init__(self, sketch: Sketch[Any], authors_givens: Set[int], rng: Random) -> None:
        self._sketch = sketch
        self._authors_givens = authors_givens
        self._rng = rng

    def propose(self, cells: Sequence[int], is_raising: bool) -> Change:
        """Return a random given for `make` to add or remove: one of `cells`, or one added before.

        The result is `()` if the cell drawn is the author's own given, or if the puzzle must get
        harder (`is_raising`) and no added given is left to remove.
        """
        undos = self.undos()
        if is_raising and not undos:
            return ()  # the puzzle is as hard as its picture allows
        if undos and self._rng.random() < _UNDO_CHANCE:
            return _draw(undos, self._rng)
        cell = _draw(cells, self._rng)
        if cell in self._authors_givens:
            return ()
        return (CellColor(cell, self._sketch.colors[cell]),)

    def make(self, change: Change) -> Change:
        """Add each given that is absent, and remove each that is present. So it is its own undo."""
        givens = self._sketch.givens
        for given in change:
            if given in givens:
                givens.remove(given)
            else:
                givens.append(given)
        return change

    def undos(self) -> list[Change]:
        """Return the changes that each take an added given away."""
        return [(given,) for given in self._sketch.givens if given.cell not in self._authors_givens]


def _draw(values: Sequence[_T], rng: Random) -> _T:
    return values[draw_below(len(values), rng)]
