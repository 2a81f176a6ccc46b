"""What line logic left open, written as clauses.

A variable says either "this cell has this colour" or "this run starts at or before this
position". Only the colours and starts that are still possible get one. The cells fix the starts
and the starts fix the cells, so each solution is exactly one model.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, pairwise
from typing import TypeAlias

from cluegrid.nonogram._bits import covered, positions
from cluegrid.nonogram._clue import EMPTY, Clue
from cluegrid.nonogram._grid import Coloring, Grid
from cluegrid.nonogram._line import Fit, undecided

# A literal is a variable's number, or minus that for its negation. Variable 1 is always true.
Clause: TypeAlias = tuple[int, ...]
TRUE, FALSE = 1, -1
GUIDED = 2  # in no clause: every search assumes it or its negation, to heed or ignore advice


class Encoding:
    """The variables and clauses of a settled grid.

    Attributes:
        cells: For each undecided cell so far, the literal for each colour that it may have.
        variables: How many there are so far.
    """

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        # An undecided cell has its highest colour here, so a model is asked only about the others.
        self._decided = grid.coloring()
        self._lower_colors: list[tuple[int, int, int]] = []  # each cell, colour and literal
        self.cells: dict[int, dict[int, int]] = {}
        self.variables = GUIDED

    def clauses(self) -> Iterator[list[Clause]]:
        """Yield the clauses of each open line, making variables as they are needed."""
        for line, found in self._grid.open_lines():
            yield self._line_clauses(line, found)

    def literals(self, cells: Iterable[tuple[int, int]]) -> list[int]:
        """Say that cells have colours, the puzzle's own. All the clauses must have been made."""
        ours = {color: index for index, color in enumerate(self._grid.frame.colors)}
        literals = []
        for cell, color in cells:
            if cell in self.cells and color in ours:
                literals.append(self.cells[cell].get(ours[color], FALSE))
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

    def _line_clauses(self, line: int, found: Fit) -> list[Clause]:
        cells, clue = self._grid.frame.lines[line], self._grid.frame.clues[line]
        clauses: list[Clause] = []
        # For each colour and open position, the literal that says the cell has the colour.
        has = [[FALSE] * len(cells) for _ in found.options]
        for position in positions(undecided(found.options)):
            cell = cells[position]
            if cell not in self.cells:
                colors = [c for c, mask in enumerate(found.options) if mask >> position & 1]
                clauses += self._one_color(cell, colors)
            for color, literal in self.cells[cell].items():
                has[color][position] = literal
        started = []
        for starts in found.starts:
            rungs = self._new_variables(starts.bit_count() - 1)
            # A run that has started stays started.
            clauses += [(-rung, above) for rung, above in pairwise(rungs)]
            started.append(_ladder(starts, rungs, len(cells)))
        clauses += _order_clauses(clue, found, started)
        clauses += _run_clauses(clue, found, started, has)
        clauses += _gap_clauses(clue, found, started, has[EMPTY])
        return clauses

    def _one_color(self, cell: int, colors: list[int]) -> list[Clause]:
        if len(colors) == 2:
            self.variables += 1
            self.cells[cell] = {colors[0]: -self.variables, colors[1]: self.variables}
            self._lower_colors.append((cell, colors[0], -self.variables))
            return []
        literals = self._new_variables(len(colors))
        self.cells[cell] = dict(zip(colors, literals, strict=True))
        self._lower_colors += [(cell, color, self.cells[cell][color]) for color in colors[:-1]]
        return [tuple(literals), *((-one, -other) for one, other in combinations(literals, 2))]


def _ladder(starts: int, rungs: range, length: int) -> list[int]:
    """Return, for each position, the literal that says a run starts there or before.

    A second half of FALSE answers for the negative positions.
    """
    at = positions(starts)
    ladder = [FALSE] * at[0]
    if at[-1] - at[0] == len(rungs):
        ladder += rungs
    else:
        for rung, (start, following) in zip(rungs, pairwise(at), strict=True):
            ladder += [rung] * (following - start)
    return ladder + [TRUE] * (length - at[-1]) + [FALSE] * length


def _order_clauses(clue: Clue, found: Fit, started: list[list[int]]) -> list[Clause]:
    """A run starts only after the run before it has ended."""
    clauses: list[Clause] = []
    for index, (before, run) in enumerate(pairwise(clue)):
        room = before.length + (before.color == run.color)
        earlier, this = started[index], started[index + 1]
        clauses += [
            (-this[start], ended)
            for start in positions(found.starts[index + 1])
            if (ended := earlier[start - room]) != TRUE
        ]
    return clauses


def _run_clauses(
    clue: Clue, found: Fit, started: list[list[int]], has: list[list[int]]
) -> list[Clause]:
    """A cell inside a run has its colour."""
    open_cells = undecided(found.options)
    return [
        (-this[position], this[position - length], has[color][position])
        for (length, color), starts, this in zip(clue, found.starts, started, strict=True)
        for position in positions(covered(starts, length) & open_cells)
    ]


def _gap_clauses(
    clue: Clue, found: Fit, started: list[list[int]], is_empty: list[int]
) -> list[Clause]:
    """A cell after the end of one run and before the start of the next is empty."""
    size = len(is_empty)
    paintable = 0
    for cells in found.options[1:]:
        paintable |= cells
    clauses: list[Clause] = []
    # The ends of the line stand in for a run before the first and a run after the last.
    earlier, length, first_end = [TRUE] * size, 0, 1
    for run, starts, this in zip(
        (*clue, None), (*found.starts, 1 << size), (*started, [FALSE] * size), strict=True
    ):
        before_last_start = (1 << (starts.bit_length() - 1)) - 1
        clauses += [
            (-earlier[position - length], this[position], is_empty[position])
            for position in positions(paintable & -first_end & before_last_start)
        ]
        if run:
            earlier, length, first_end = this, run.length, (starts & -starts) << run.length
    return clauses
