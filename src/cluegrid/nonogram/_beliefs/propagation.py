"""Passing messages between the lines and their cells.

A cell's *belief* is the sum of the messages from its lines. The lines take turns. Each takes its
own last message out of the beliefs, weighs its placements by what is left, and sends the difference
that this makes as its new message.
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

# The share of a belief that an update keeps. With less, beliefs swing; with more, they crawl.
_DAMPING = 0.15
# The least chance that any colour keeps, so that no belief becomes infinite.
_PROBABILITY_FLOOR = 1e-6
_MOST_STARTS = 50_000  # a line with more sends no message, as its turn would hold up a deadline


class Guess(NamedTuple):
    """The likeliest colour of a cell, and the logarithm of its odds against the next likeliest."""

    color: int
    confidence: float


class Beliefs:
    """What the lines of a propagated grid believe of its open cells."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        size = grid.frame.size
        # For each colour and cell, in log-odds: its reinforcement plus its lines' last messages.
        self._log_odds = [[0.0] * size for _ in grid.frame.colors]
        self._reinforcement = Reinforcement(self._log_odds)
        self._factors: list[_Factor] = []
        self._mean = self._log_odds

    def iterate(self, rounds: int, deadline: Deadline) -> None:
        """Update every line's messages so many more times.

        The outcome is the mean of the later rounds, so that a cell which swings counts as unsure.
        """
        self._factors = self._factors or list(self._open_factors(deadline))
        later = (rounds + 1) // 2
        for _ in range(rounds - later):
            self._round(deadline)
        self._mean = [[0.0] * len(plane) for plane in self._log_odds]
        for _ in range(later):
            self._round(deadline)
            for mean, log_odds in zip(self._mean[1:], self._log_odds[1:], strict=True):
                mean[:] = [
                    part + belief / later for part, belief in zip(mean, log_odds, strict=True)
                ]

    def guess(self, cell: int, colors: Iterable[int]) -> Guess:
        """Choose among the two or more colours that a cell may have."""
        *_, (second, _), (first, color) = sorted([(self._mean[c][cell], c) for c in colors])
        return Guess(color, first - second)

    def _round(self, deadline: Deadline) -> None:
        moved = 0.0
        for factor in self._factors:
            deadline.check()
            with suppress(ArithmeticError):  # a line that floats cannot weigh keeps its messages
                moved += factor.update() / len(self._factors)
        self._reinforcement.after_round(moved)

    def _open_factors(self, deadline: Deadline) -> Iterator["_Factor"]:
        frame = self._grid.frame
        for line, found in self._grid.open_lines():
            deadline.check()
            if found.count_starts() <= _MOST_STARTS:
                cells = frame.lines[line]
                yield _Factor(
                    LineMarginals(frame.clues[line], len(cells), found), cells, self._log_odds
                )


class _Factor:
    """One line, and the messages that it last sent to its open cells."""

    def __init__(self, marginals: LineMarginals, cells: Sequence[int], log_odds: Planes) -> None:
        self._marginals = marginals
        self._cells = [cells[position] for position in marginals.open]
        self._beliefs = [log_odds[color] for color in marginals.colors]
        self._sent = [[0.0] * len(self._cells) for _ in marginals.colors]
        self._empty = [0.0] * len(self._cells)

    def update(self) -> float:
        """Send new messages. Return how far a cell's chance of being empty moved, on average."""
        incoming = [
            list(map(sub, map(beliefs.__getitem__, self._cells), sent))
            for beliefs, sent in zip(self._beliefs, self._sent, strict=True)
        ]
        painted = self._marginals.chances(incoming)
        empty = [1 + _PROBABILITY_FLOOR] * len(self._cells)
        for chances in painted:
            empty = list(map(sub, empty, chances))
        moved = sum(map(abs, map(sub, empty, self._empty))) / len(empty)
        self._empty, self._sent = empty, []
        for beliefs, others, chances in zip(self._beliefs, incoming, painted, strict=True):
            sent = []
            for cell, theirs, chance, none in zip(self._cells, others, chances, empty, strict=True):
                marginal = log((chance + _PROBABILITY_FLOOR) / none)
                beliefs[cell] = belief = marginal + _DAMPING * (beliefs[cell] - marginal)
                sent.append(belief - theirs)
            self._sent.append(sent)
        return moved
