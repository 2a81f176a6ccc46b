"""What stays fixed while a puzzle is solved: its clues, and where its lines cross."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from operator import itemgetter
from typing import Any, NamedTuple, Self

import attrs

from cluegrid._core.deadline import LINES_PER_LOOK, Deadline
from cluegrid.nonogram._logic.crossings import Crossings
from cluegrid.nonogram._logic.line import Fit, Options, fit
from cluegrid.nonogram._model.clue import EMPTY, Clue, run_of
from cluegrid.nonogram._model.puzzle import Puzzle

_REMEMBERED_LINES = 20_000


class CellColor(NamedTuple):
    """A cell, and a dense colour that it has or might get."""

    cell: int
    color: int


@attrs.frozen
class Frame:
    """A puzzle with its lines and cells by index, and its colours *dense*: from 0 without holes."""

    colors: Sequence[int]  # the puzzle's own colour for each dense one
    dense: Mapping[int, int]  # the other way round
    clues: Sequence[Clue]
    givens: Sequence[CellColor]
    lines: Sequence[Sequence[int]]
    crossings: Crossings
    fit: Callable[[Clue, int, Options], Fit | None] = fit

    @classmethod
    def of(cls, puzzle: Puzzle[Any], deadline: Deadline) -> Self:
        board, clues = puzzle._board, puzzle.clues
        board.check_lines(deadline)  # a puzzle from a pickle has yet to number them
        colors = sorted({EMPTY, *_inks(puzzle, deadline), *puzzle.givens.values()})
        dense = {color: ours for ours, color in enumerate(colors)}
        if colors[-1] != len(colors) - 1:
            clues = tuple(
                tuple([run_of(length, dense[color]) for length, color in clue])
                for clue in deadline.watching(clues, LINES_PER_LOOK)
            )
        givens = [
            CellColor(board.index(cell), dense[color])
            for cell, color in deadline.watching(puzzle.givens.items())
        ]
        lines = [line.cells for line in board.lines]
        return cls(colors, dense, clues, givens, lines, Crossings(lines, board.size, deadline))

    @property
    def size(self) -> int:
        return self.crossings.size

    def remembering(self) -> Self:
        """Return a frame for work that meets the same lines again and again."""
        return attrs.evolve(self, fit=lru_cache(_REMEMBERED_LINES)(fit))

    def lines_through(self, cell: int) -> list[int]:
        return [line for line, _ in self.crossings.spots(cell)]


def _inks(puzzle: Puzzle[Any], deadline: Deadline) -> set[int]:
    """Return the colours of the clues."""
    if len(puzzle.palette) == 2 and any(puzzle.clues):  # as most have, which saves reading the runs
        return {1}
    runs = chain.from_iterable(deadline.watching(puzzle.clues, LINES_PER_LOOK))
    return set(map(itemgetter(1), runs))
