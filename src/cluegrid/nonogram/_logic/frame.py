"""What stays fixed while a puzzle is solved: its clues, and where its lines cross."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Self

import attrs

from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._logic.line import Fit, Options, fit
from cluegrid.nonogram._model.clue import EMPTY, Clue, Run
from cluegrid.nonogram._model.puzzle import Puzzle

NO_LINE = -1
_REMEMBERED_LINES = 20_000


class CellColor(NamedTuple):
    """A cell, and a dense colour that it has or might get."""

    cell: int
    color: int


class Crossings(NamedTuple):
    """For each cell, one line through it (or NO_LINE) and the cell's position on that line."""

    lines: list[int]
    positions: list[int]


@attrs.frozen
class Frame:
    """A puzzle with its lines and cells by index, and its colours *dense*: from 0 without holes."""

    colors: Sequence[int]  # the puzzle's own colour for each dense one
    dense: Mapping[int, int]  # the other way round
    clues: Sequence[Clue]
    givens: Sequence[CellColor]
    lines: Sequence[Sequence[int]]
    # The first line through each cell, then the second, and so on. A tuple of lines for each cell
    # would be plainer, but takes several times the memory and the time to build.
    crossings: Sequence[Crossings]
    fit: Callable[[Clue, int, Options], Fit | None] = fit

    @classmethod
    def of(cls, puzzle: Puzzle[Any], deadline: Deadline) -> Self:
        in_clues = (run.color for clue in puzzle.clues for run in clue)
        colors = sorted({EMPTY, *in_clues, *puzzle.givens.values()})
        clues = puzzle.clues
        dense = {color: ours for ours, color in enumerate(colors)}
        if colors[-1] != len(colors) - 1:
            clues = tuple(tuple(Run(n, dense[color]) for n, color in clue) for clue in clues)
        board = puzzle._board
        givens = [
            CellColor(board.index(cell), dense[color]) for cell, color in puzzle.givens.items()
        ]
        lines = [line.cells for line in board.lines]
        return cls(colors, dense, clues, givens, lines, _crossings(lines, board.size, deadline))

    def remembering(self) -> Self:
        """Return a frame for work that meets the same lines again and again."""
        return attrs.evolve(self, fit=lru_cache(_REMEMBERED_LINES)(fit))

    def lines_through(self, cell: int) -> list[int]:
        return [line_at[cell] for line_at, _ in self.crossings if line_at[cell] != NO_LINE]


def _crossings(lines: list[Sequence[int]], size: int, deadline: Deadline) -> list[Crossings]:
    crossings: list[Crossings] = []
    lines_so_far = [0] * size
    for line, cells in enumerate(lines):
        deadline.check()
        for position, cell in enumerate(cells):
            nth = lines_so_far[cell]
            lines_so_far[cell] += 1
            if nth == len(crossings):
                crossings.append(Crossings([NO_LINE] * size, [0] * size))
            line_at, position_at = crossings[nth]
            line_at[cell], position_at[cell] = line, position
    return crossings
