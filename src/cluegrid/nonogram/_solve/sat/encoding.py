"""What line logic left open, written as clauses.

A variable says either "this cell has this colour", or "this run starts at or before this position".
The second is the *order encoding* of an integer, in which "one run lies after another" takes
clauses of just two literals. Only the colours and starts that are still possible get a variable.
The cells fix the starts and the starts fix the cells, so each solution is one model.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple, TypeAlias

from cluegrid._core.deadline import NEVER, Deadline
from cluegrid._kernel import twinned
from cluegrid.nonogram._model.clue import EMPTY, Clue
from cluegrid.nonogram._solve.lines.bits import covered, positions
from cluegrid.nonogram._solve.lines.grid import Coloring, Grid
from cluegrid.nonogram._solve.lines.line import Fit, undecided

# A literal is a variable's number, or minus that for its negation. Variable 1 is always true.
Clause: TypeAlias = tuple[int, ...]
TRUE, FALSE = 1, -1


@twinned
def run_clauses(
    clue: Clue, found: Fit, has: list[list[int]], variable: int
) -> Iterator[list[Clause]]:
    """Yield the clauses of each run, with new variables from `variable` up.

    A run takes one for each of its starts but the last. `has` holds, for each colour and position,
    the literal that says that the cell has the colour.
    """
    size, open_cells = len(has[EMPTY]), undecided(found.options)
    is_empty, paintable = has[EMPTY], open_cells | ~found.options[EMPTY]
    # The beginning of the line stands in for a run before the first.
    earlier, earlier_length, earlier_color, after_earlier = [TRUE] * size, 0, EMPTY, -1
    for (length, color), starts in zip(clue, found.starts, strict=True):
        at, is_painted = positions(starts), has[color]
        variables = range(variable, variable + len(at) - 1)
        variable = variables.stop
        started = _order_literals(at, variables, size)
        room = earlier_length + (color == earlier_color)
        # A run that has started stays started.
        yield [(-each, each + 1) for each in variables[:-1]]
        # It starts only after the run before it has ended.
        yield [(-started[p], ended) for p in at if (ended := earlier[p - room]) != TRUE]
        # A cell between the two is empty.
        between = positions(paintable & after_earlier & ((1 << at[-1]) - 1))
        yield [(-earlier[p - earlier_length], started[p], is_empty[p]) for p in between]
        # A cell inside it has its colour.
        inside = positions(covered(starts, length) & open_cells)
        yield [(-started[p], started[p - length], is_painted[p]) for p in inside]
        earlier, earlier_length, earlier_color = started, length, color
        after_earlier = -1 << (at[0] + length)
    # A cell after the last run is empty.
    beyond = positions(paintable & after_earlier & ((1 << size) - 1))
    yield [(-earlier[p - earlier_length], is_empty[p]) for p in beyond]


def _order_literals(starts: Sequence[int], variables: range, size: int) -> list[int]:
    """Return, for each position, the literal that says a run starts there or before.

    Padded with FALSE, so that a negative index reads as "not started".
    """
    literals = [FALSE] * starts[0]
    if starts[-1] - starts[0] == len(variables):
        literals += variables
    else:
        for variable, (start, following) in zip(variables, pairwise(starts), strict=True):
            literals += [variable] * (following - start)
    return literals + [TRUE] * (size - starts[-1]) + [FALSE] * size


GUIDED = 2  # in no clause: every search assumes it or its negation, to heed or ignore advice

_CLAUSES_PER_BATCH = 5000  # between two looks at the clock


class _ColorLiteral(NamedTuple):
    """The literal that says that a cell has a colour."""

    cell: int
    color: int
    literal: int


class Encoding:
    """The variables and clauses of a propagated grid.

    Attributes:
        cells: For each undecided cell so far, the literal for each colour that it may have.
        variables: How many there are so far.
    """

    def __init__(self, grid: Grid, deadline: Deadline = NEVER) -> None:
        self._grid = grid
        # An undecided cell has its highest colour here, so a model is asked only about the others.
        self._decided = grid.coloring(deadline)
        self._lower_colors: list[_ColorLiteral] = []
        self.cells: dict[int, dict[int, int]] = {}
        self.variables = GUIDED

    def clauses(self) -> Iterator[list[Clause]]:
        """Yield the clauses in batches, making variables as they are needed."""
        batch: list[Clause] = []
        for line, found in self._grid.open_lines():
            for clauses in self._line_clauses(line, found):
                batch += clauses
                if len(batch) >= _CLAUSES_PER_BATCH:
                    yield batch
                    batch = []
        yield batch

    def literals(self, cells: Iterable[tuple[int, int]]) -> list[int]:
        """Say that cells have colours, the puzzle's own. All the clauses must have been made."""
        dense, literals = self._grid.frame.dense, []
        for cell, color in cells:
            if cell in self.cells and color in dense:
                literals.append(self.cells[cell].get(dense[color], FALSE))
            elif self._decided[cell] != color:
                literals.append(FALSE)
        return literals

    def coloring(self, fails: Callable[[int], bool]) -> Coloring:
        """Read a solution from a model."""
        coloring, colors = list(self._decided), self._grid.frame.colors
        for cell, color, literal in self._lower_colors:
            if not fails(literal):
                coloring[cell] = colors[color]
        return tuple(coloring)

    def _new_variables(self, count: int) -> range:
        self.variables += count
        return range(self.variables - count + 1, self.variables + 1)

    def _line_clauses(self, line: int, found: Fit) -> Iterator[list[Clause]]:
        cells, clue = self._grid.frame.lines[line], self._grid.frame.clues[line]
        # For each colour and position, the literal that says the cell has the colour. It is left
        # FALSE for a decided cell, whose own colour no clause asks about.
        has = [[FALSE] * len(cells) for _ in found.options]
        yield self._cell_clauses(cells, found, has)

        variables = self._new_variables(found.count_starts() - len(clue))
        yield from run_clauses(clue, found, has, variables.start)

    def _cell_clauses(self, cells: Sequence[int], found: Fit, has: list[list[int]]) -> list[Clause]:
        """Give a line's open cells their variables if they have none, and enter them in `has`."""
        clauses: list[Clause] = []
        for position in positions(undecided(found.options)):
            cell = cells[position]
            if cell not in self.cells:
                colors = [c for c, mask in enumerate(found.options) if mask >> position & 1]
                clauses += self._one_color(cell, colors)
            for color, literal in self.cells[cell].items():
                has[color][position] = literal
        return clauses

    def _one_color(self, cell: int, colors: list[int]) -> list[Clause]:
        if len(colors) == 2:
            self.variables += 1
            self.cells[cell] = {colors[0]: -self.variables, colors[1]: self.variables}
            self._lower_colors.append(_ColorLiteral(cell, colors[0], -self.variables))
            return []
        literals = self._new_variables(len(colors))
        self.cells[cell] = dict(zip(colors, literals, strict=True))
        self._lower_colors += [
            _ColorLiteral(cell, color, self.cells[cell][color]) for color in colors[:-1]
        ]
        return [tuple(literals), *((-one, -other) for one, other in combinations(literals, 2))]
