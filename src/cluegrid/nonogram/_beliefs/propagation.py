"""Belief propagation: a guess at each open cell, for the SAT search to try first.

The lines speak in turn. Each weighs its placements by what the others have said of its cells, and
then says what it believes itself, with their word taken out again. A guess only orders the search,
so a wrong one costs time and never changes a verdict.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from math import log
from operator import sub
from typing import NamedTuple

from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._beliefs.marginals import LineMarginals, Planes
from cluegrid.nonogram._beliefs.reinforcement import Reinforcement
from cluegrid.nonogram._logic.grid import Grid

# How much of its last word a line keeps. With less, beliefs swing; with more, they settle slowly.
_KEPT = 0.15
# The least chance that any colour keeps, so that a cell can still be talked round.
_OPEN_MIND = 1e-6
_MOST_STARTS = 50_000  # a line with more keeps silent, as its turn would hold up a deadline


class Guess(NamedTuple):
    """The likeliest colour of a cell, and the logarithm of its odds against the next likeliest."""

    color: int
    confidence: float


class Beliefs:
    """What the lines of a settled grid believe of its open cells."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        size = len(grid.frame.crossings[0].lines)
        # For each colour and cell, the sum of its own lean and those that its lines last gave.
        self._leans = [[0.0] * size for _ in grid.frame.colors]
        self._stubbornness = Reinforcement(self._leans)
        self._speakers: list[_Speaker] = []
        self._outcome = self._leans

    def iterate(self, rounds: int, deadline: Deadline) -> None:
        """Let each line speak so many more times.

        The outcome is the mean of the later rounds, so that a cell which swings counts as unsure.
        """
        self._speakers = self._speakers or list(self._gathered(deadline))
        later = (rounds + 1) // 2
        for _ in range(rounds - later):
            self._round(deadline)
        self._outcome = [[0.0] * len(plane) for plane in self._leans]
        for _ in range(later):
            self._round(deadline)
            for mean, leans in zip(self._outcome[1:], self._leans[1:], strict=True):
                mean[:] = [part + lean / later for part, lean in zip(mean, leans, strict=True)]

    def guess(self, cell: int, colors: Iterable[int]) -> Guess:
        """Choose among the two or more colours that a cell may have."""
        *_, (second, _), (first, color) = sorted([(self._outcome[c][cell], c) for c in colors])
        return Guess(color, first - second)

    def _round(self, deadline: Deadline) -> None:
        moved = 0.0
        for speaker in self._speakers:
            deadline.check()
            with suppress(ArithmeticError):  # a line that floats cannot weigh says nothing new
                moved += speaker.speak() / len(self._speakers)
        self._stubbornness.after_round(moved)

    def _gathered(self, deadline: Deadline) -> Iterator["_Speaker"]:
        frame = self._grid.frame
        for line, found in self._grid.open_lines():
            deadline.check()
            if found.count_starts() <= _MOST_STARTS:
                cells = frame.lines[line]
                yield _Speaker(
                    LineMarginals(frame.clues[line], len(cells), found), cells, self._leans
                )


class _Speaker:
    """One line, and the leans that it last gave to its open cells."""

    def __init__(self, scales: LineMarginals, cells: Sequence[int], leans: Planes) -> None:
        self._scales = scales
        self._cells = [cells[position] for position in scales.open]
        self._shared = [leans[color] for color in scales.colors]
        self._said = [[0.0] * len(self._cells) for _ in scales.colors]
        self._empty = [0.0] * len(self._cells)

    def speak(self) -> float:
        """Return how far the chance that a cell is empty has moved, on average."""
        heard = [
            list(map(sub, map(shared.__getitem__, self._cells), said))
            for shared, said in zip(self._shared, self._said, strict=True)
        ]
        painted = self._scales.chances(heard)
        empty = [1 + _OPEN_MIND] * len(self._cells)
        for chances in painted:
            empty = list(map(sub, empty, chances))
        moved = sum(map(abs, map(sub, empty, self._empty))) / len(empty)
        self._empty, self._said = empty, []
        for shared, others, chances in zip(self._shared, heard, painted, strict=True):
            said = []
            for cell, theirs, chance, none in zip(self._cells, others, chances, empty, strict=True):
                believed = log((chance + _OPEN_MIND) / none)
                shared[cell] = lean = believed + _KEPT * (shared[cell] - believed)
                said.append(lean - theirs)
            self._said.append(said)
        return moved
