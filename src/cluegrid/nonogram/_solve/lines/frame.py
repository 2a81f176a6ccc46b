"""What stays fixed while a puzzle is solved: its clues, and where its lines cross."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from operator import itemgetter
from typing import Any, NamedTuple, Self, TypeAlias

import attrs

from cluegrid._core.deadline import LINES_PER_CHECK, NEVER, Deadline
from cluegrid._kernel import twinned
from cluegrid.nonogram._model.clue import EMPTY, Clue, run_of
from cluegrid.nonogram._model.puzzle import Puzzle
from cluegrid.nonogram._solve.lines.line import Fit, Options, fit
from cluegrid.topology import Rectangle
from cluegrid.topology._internal import Numbering

NO_LINE = -1


class Layer(NamedTuple):
    """For each cell, one line through it (or NO_LINE) and the cell's position on that line."""

    lines: list[int]
    positions: list[int]


@twinned
class Crossings:
    """The *spots* of each cell: the lines through it, and its position on each."""

    def __init__(self, lines: Sequence[Sequence[int]], size: int, deadline: Deadline) -> None:
        self.size, self._lines = size, lines
        # The first line through each cell, then the second, and so on. A list of spots for each
        # cell would be plainer, but takes several times the memory and the time to build.
        self._layers: list[Layer] = []
        layers, lines_so_far = self._layers, [0] * size
        for line, cells in deadline.watching(enumerate(lines), LINES_PER_CHECK):
            if type(cells) is range:  # a row or a column, which can go into its layer all at once
                whole, count = slice(cells.start, cells.stop, cells.step), len(cells)
                if lines_so_far[whole] == [nth := lines_so_far[cells[0]]] * count:
                    line_at, position_at = self._layer(nth)
                    line_at[whole], position_at[whole] = [line] * count, range(count)
                    lines_so_far[whole] = [nth + 1] * count
                    continue
            for position, cell in enumerate(cells):
                nth = lines_so_far[cell]
                line_at, position_at = layers[nth] if nth < len(layers) else self._layer(nth)
                line_at[cell], position_at[cell], lines_so_far[cell] = line, position, nth + 1

    def _layer(self, nth: int) -> Layer:
        if nth == len(self._layers):
            self._layers.append(Layer([NO_LINE] * self.size, [0] * self.size))
        return self._layers[nth]

    def spots(self, cell: int) -> list[tuple[int, int]]:
        """Return each line through a cell, with the cell's position on it."""
        return [
            (line_at[cell], position_at[cell])
            for line_at, position_at in self._layers
            if line_at[cell] != NO_LINE
        ]

    def beside(self, cell: int, colors: Sequence[int]) -> list[int]:
        """Return the colours before and after a cell on each of its lines."""
        found = []
        for line, position in self.spots(cell):
            cells = self._lines[line]
            if position > 0:
                found.append(colors[cells[position - 1]])
            if position + 1 < len(cells):
                found.append(colors[cells[position + 1]])
        return found


_REMEMBERED_LINES = 20_000
_USUAL_CELLS = 2500

Lines: TypeAlias = Sequence[Sequence[int]]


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
    lines: Lines
    crossings: Crossings
    fit: Callable[[Clue, int, Options], Fit | None] = fit
    marks: Sequence[int] = ()  # a player's, which count as givens: by cell, a colour or -1

    @classmethod
    def of(cls, puzzle: Puzzle[Any], deadline: Deadline) -> Self:
        board, clues = puzzle._board, puzzle.clues
        board.check_lines(deadline)  # a puzzle from a pickle has yet to number them
        given = dict(deadline.watching(puzzle.givens.items())) if puzzle.givens else {}
        colors = sorted({EMPTY, *_inks(puzzle, deadline), *given.values()})
        dense = {color: ours for ours, color in enumerate(colors)}
        if colors[-1] != len(colors) - 1:
            clues = tuple(
                tuple([run_of(length, dense[color]) for length, color in clue])
                for clue in deadline.watching(clues, LINES_PER_CHECK)
            )
        givens = [
            CellColor(board.index(cell), dense[color])
            for cell, color in (deadline.watching(given.items()) if given else ())
        ]
        if type(board.topology) is Rectangle and board.size <= _USUAL_CELLS:
            return cls(colors, dense, clues, givens, *_usually_crossed(board))
        return cls(colors, dense, clues, givens, *_crossed(board, deadline))

    @property
    def size(self) -> int:
        return self.crossings.size

    def remembering(self) -> Self:
        """Return a frame for work that meets the same lines again and again."""
        return attrs.evolve(self, fit=lru_cache(_REMEMBERED_LINES)(fit))

    def lines_through(self, cell: int) -> list[int]:
        return [line for line, _ in self.crossings.spots(cell)]


def _crossed(board: Numbering[Any], deadline: Deadline = NEVER) -> tuple[Lines, Crossings]:
    lines = [line.cells for line in board.lines]
    return lines, Crossings(lines, board.size, deadline)


_usually_crossed = lru_cache(maxsize=128)(_crossed)  # a collection's puzzles come in few sizes


def _inks(puzzle: Puzzle[Any], deadline: Deadline) -> set[int]:
    """Return the colours of the clues."""
    if len(puzzle.palette) == 2 and any(puzzle.clues):  # as most have, which saves reading the runs
        return {1}
    runs = chain.from_iterable(deadline.watching(puzzle.clues, LINES_PER_CHECK))
    return set(map(itemgetter(1), runs))
