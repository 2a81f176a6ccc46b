"""What stays fixed while a puzzle is solved: its clues, and where its lines cross.

The solver knows a cell or a line only by its index. It also renumbers the colours that the puzzle
uses as 0, 1, 2 and so on, so that a colour can index a list. These are the *dense* colours. A
*spot* is a line and a position on that line, so a cell has one spot for each line through it.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Self, TypeAlias

import attrs

from cluegrid._core.deadline import LINES_PER_CHECK, NEVER, Deadline
from cluegrid._kernel import twinned
from cluegrid.nonogram._model.clue import EMPTY, Clue, colors_in, recolored
from cluegrid.nonogram._model.puzzle import Puzzle
from cluegrid.nonogram._solve.lines.line import Fit, Options, fit
from cluegrid.topology import Rectangle
from cluegrid.topology._internal import Numbering

# For each line, its cells in order.
Lines: TypeAlias = Sequence[Sequence[int]]

NO_LINE = -1

_CACHED_FITS = 20_000
_MOST_CELLS_TO_CACHE = 2500  # The crossings of a larger rectangle are built anew for each puzzle.


class Layer(NamedTuple):
    """One spot of every cell.

    Attributes:
        lines: For each cell, a line through the cell, or NO_LINE if it has no spot in this layer.
        positions: For each cell, its position on that line.
    """

    lines: list[int]
    positions: list[int]


@twinned
class Crossings:
    """The spots of each cell: the lines through the cell, and its position on each line.

    Attributes:
        size: The number of cells.
        layers: The first spot of every cell, then the second, and so on. A list of spots for each
            cell would be plainer, but takes several times the memory and the time to build. The
            kernel's twin has no such attribute.
    """

    def __init__(self, lines: Lines, size: int, deadline: Deadline) -> None:
        self.size = size
        self.layers: list[Layer] = []
        self._lines = lines
        spot_counts = [0] * size  # By cell. A cell's next spot goes into the layer of this index.
        for line, cells in deadline.watching(enumerate(lines), LINES_PER_CHECK):
            if type(cells) is range and _have_equal_counts(cells, spot_counts):
                self._add_whole_line(line, cells, spot_counts)
            else:
                self._add_cell_by_cell(line, cells, spot_counts)

    def _add_whole_line(self, line: int, cells: range, spot_counts: list[int]) -> None:
        """Record a row or a column whose cells are all on equally many lines so far, by slices.

        `spot_counts` holds that number for each cell, and is updated.
        """
        depth = spot_counts[cells[0]]
        if depth == len(self.layers):
            self._add_layer()
        line_at, position_at = self.layers[depth]
        whole_line = _as_slice(cells)
        line_at[whole_line] = [line] * len(cells)
        position_at[whole_line] = range(len(cells))
        spot_counts[whole_line] = [depth + 1] * len(cells)

    def _add_cell_by_cell(self, line: int, cells: Sequence[int], spot_counts: list[int]) -> None:
        layers = self.layers
        for position, cell in enumerate(cells):
            depth = spot_counts[cell]
            if depth == len(layers):
                self._add_layer()
            line_at, position_at = layers[depth]
            line_at[cell] = line
            position_at[cell] = position
            spot_counts[cell] = depth + 1

    def _add_layer(self) -> None:
        self.layers.append(Layer([NO_LINE] * self.size, [0] * self.size))

    def spots(self, cell: int) -> list[tuple[int, int]]:
        """Return each line through a cell, with the cell's position on that line."""
        return [
            (line_at[cell], position_at[cell])
            for line_at, position_at in self.layers
            if line_at[cell] != NO_LINE
        ]

    def beside(self, cell: int, colors: Sequence[int]) -> list[int]:
        """Return the `colors` of the cells just before and after a cell, on each of its lines.

        `colors` is indexed by cell.
        """
        found = []
        for line, position in self.spots(cell):
            cells = self._lines[line]
            if position > 0:
                found.append(colors[cells[position - 1]])
            if position + 1 < len(cells):
                found.append(colors[cells[position + 1]])
        return found


def _as_slice(cells: range) -> slice:
    return slice(cells.start, cells.stop, cells.step)


def _have_equal_counts(cells: range, spot_counts: list[int]) -> bool:
    """Return whether `spot_counts`, the lines so far through each cell, is equal for `cells`."""
    return spot_counts[_as_slice(cells)] == [spot_counts[cells[0]]] * len(cells)


class CellColor(NamedTuple):
    """A cell, and a dense colour that the cell has or might get."""

    cell: int
    color: int


@attrs.frozen
class Frame:
    """A puzzle as the solver sees it: with indices for cells and lines, and with dense colours.

    Attributes:
        colors: The puzzle's own colour for each dense colour.
        dense: The dense colour for each of the puzzle's own colours.
        clues: The clue of each line, in dense colours.
        givens: The cells that are shown from the start.
        lines: The cells of each line.
        crossings: The spots of each cell.
        fit: The line solver that pure Python calls. `remembering` gives it a cache.
        marks: A player's marks, which count as givens: for each cell a dense colour, or -1 if the
            cell is unmarked. The sequence is empty if there is no player.
    """

    colors: Sequence[int]
    dense: Mapping[int, int]
    clues: Sequence[Clue]
    givens: Sequence[CellColor]
    lines: Lines
    crossings: Crossings
    fit: Callable[[Clue, int, Options], Fit | None] = fit
    marks: Sequence[int] = ()

    @classmethod
    def of(cls, puzzle: Puzzle[Any], deadline: Deadline) -> Self:
        """Return a puzzle in the solver's form: cells and lines by index, colours renumbered."""
        board = puzzle._board
        board.check_lines(deadline)  # An unpickled puzzle has yet to number its lines.
        given_colors = dict(deadline.watching(puzzle.givens.items())) if puzzle.givens else {}
        colors = sorted({EMPTY, *_clue_colors(puzzle, deadline), *given_colors.values()})
        dense = {color: index for index, color in enumerate(colors)}

        clues = puzzle.clues
        is_already_dense = colors[-1] == len(colors) - 1
        if not is_already_dense:
            clues = recolored(deadline.watching(clues, LINES_PER_CHECK), dense)
        givens = []
        if given_colors:
            for cell, color in deadline.watching(given_colors.items()):
                givens.append(CellColor(board.index(cell), dense[color]))

        if type(board.topology) is Rectangle and board.size <= _MOST_CELLS_TO_CACHE:
            lines, crossings = _cached_lines_and_crossings(board)
        else:
            lines, crossings = _lines_and_crossings(board, deadline)
        return cls(colors, dense, clues, givens, lines, crossings)

    @property
    def size(self) -> int:
        """The number of cells."""
        return self.crossings.size

    def remembering(self) -> Self:
        """Return a frame that caches its line solving, for work that repeats the same lines."""
        return attrs.evolve(self, fit=lru_cache(_CACHED_FITS)(fit))

    def lines_through(self, cell: int) -> list[int]:
        """Return the lines that a cell lies on."""
        return [line for line, _ in self.crossings.spots(cell)]


def _lines_and_crossings(
    board: Numbering[Any], deadline: Deadline = NEVER
) -> tuple[Lines, Crossings]:
    lines = [line.cells for line in board.lines]
    return lines, Crossings(lines, board.size, deadline)


# The puzzles of a collection come in few sizes.
_cached_lines_and_crossings = lru_cache(maxsize=128)(_lines_and_crossings)


def _clue_colors(puzzle: Puzzle[Any], deadline: Deadline) -> list[int]:
    """Return the colours that a puzzle's clues use."""
    # Most puzzles have one colour besides the background, and then no run needs to be read.
    if len(puzzle.palette) == 2 and any(puzzle.clues):
        return [1]
    return colors_in(deadline.watching(puzzle.clues, LINES_PER_CHECK))
