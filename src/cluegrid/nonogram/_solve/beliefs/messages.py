"""Passing messages between the lines and their cells.

A cell's *belief* is the sum of the messages from its lines. The lines take turns. Each takes its
own last message out of the beliefs, weighs its placements by what is left, and sends the difference
that this makes as its new message.
"""

from collections.abc import Sequence
from contextlib import suppress
from math import log
from operator import sub

from cluegrid._core.deadline import Deadline
from cluegrid._kernel import twinned
from cluegrid.nonogram._solve.beliefs.marginals import LineMarginals, Planes
from cluegrid.nonogram._solve.lines.grid import Grid


@twinned
class Messages:
    """For each colour and cell, in log-odds: its bias plus the last messages of its lines."""

    def __init__(self, grid: Grid, most_starts: int, deadline: Deadline) -> None:
        self._grid, frame = grid, grid.frame
        self._log_odds, self._biases, self._mean = (
            [[0.0] * frame.size for _ in frame.colors] for _ in range(3)
        )
        self._open = grid.open_cells(deadline)
        self._factors: list[_Factor] = []
        for line, found in grid.open_lines():
            deadline.check()
            if found.count_starts() <= most_starts:
                cells = frame.lines[line]
                marginals = LineMarginals(frame.clues[line], len(cells), found)
                self._factors.append(_Factor(marginals, cells, self._log_odds))

    def pass_round(self, damping: float, floor: float, deadline: Deadline) -> float:
        """Give each line a turn, and return how far a chance moved, on average."""
        moved = 0.0
        for factor in self._factors:
            deadline.check()
            with suppress(ArithmeticError):  # a line that floats cannot weigh keeps its messages
                moved += factor.update(damping, floor) / len(self._factors)
        return moved

    def reinforce(self, rate: float, most: float) -> None:
        """Add a share of each belief to its own bias, which stays within `most`."""
        for log_odds, biases in zip(self._log_odds[1:], self._biases[1:], strict=True):
            for cell in self._open:
                belief, old = log_odds[cell], biases[cell]
                biases[cell] = new = max(-most, min(most, old + rate * belief))
                log_odds[cell] = belief + new - old

    def average(self, rounds: int) -> None:
        """Take the beliefs into their mean, as the last of so many rounds."""
        for mean, log_odds in zip(self._mean[1:], self._log_odds[1:], strict=True):
            for cell in self._open:
                mean[cell] += (log_odds[cell] - mean[cell]) / rounds

    def guess(self, cell: int) -> tuple[int, float]:
        """Return an open cell's likeliest colour, and its log-odds against the next likeliest."""
        beliefs = [(self._mean[color][cell], color) for color in self._grid.colors_of(cell)]
        *_, (second, _), (first, color) = sorted(beliefs)
        return color, first - second


class _Factor:
    """One line, and the messages that it last sent to its open cells."""

    def __init__(self, marginals: LineMarginals, cells: Sequence[int], log_odds: Planes) -> None:
        self._marginals = marginals
        self._cells = [cells[position] for position in marginals.open]
        self._beliefs = [log_odds[color] for color in marginals.colors]
        self._sent = [[0.0] * len(self._cells) for _ in marginals.colors]
        self._empty = [0.0] * len(self._cells)

    def update(self, damping: float, floor: float) -> float:
        """Send new messages. Return how far a cell's chance of being empty moved, on average."""
        incoming = [
            list(map(sub, map(beliefs.__getitem__, self._cells), sent))
            for beliefs, sent in zip(self._beliefs, self._sent, strict=True)
        ]
        painted = self._marginals.chances(incoming)
        empty = [1 + floor] * len(self._cells)
        for chances in painted:
            empty = list(map(sub, empty, chances))
        moved = sum(map(abs, map(sub, empty, self._empty))) / len(empty)
        self._empty, self._sent = empty, []
        for beliefs, others, chances in zip(self._beliefs, incoming, painted, strict=True):
            sent = []
            for cell, theirs, chance, none in zip(self._cells, others, chances, empty, strict=True):
                marginal = log((chance + floor) / none)
                beliefs[cell] = belief = marginal + damping * (beliefs[cell] - marginal)
                sent.append(belief - theirs)
            self._sent.append(sent)
        return moved
