"""The cells that line logic left open, written as clauses.

A variable says either "this cell has this colour", or "this run *has started* by this position",
which means that the run starts there or earlier. The second kind is the *order encoding* of an
integer, in which "one run lies after another" takes clauses of just two literals. Only the colours
and the starts that are still possible get a variable.

A run of length n *has ended* before the cell at position p if it has started by p - n. The run
covers the cell if it has started by p and has not ended. The clauses give such a cell the run's
colour, and make a cell empty if one run has ended and the next has not started. The cells fix the
starts and the starts fix the cells, so each solution is exactly one model.

A clause `(-a, b, c)` is easiest to read as "if a and not b, then c". Inside one line, a cell is
known by its position.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple, TypeAlias

from cluegrid._core.deadline import NEVER, Deadline
from cluegrid._kernel import twinned
from cluegrid.nonogram._model.clue import EMPTY, Clue
from cluegrid.nonogram._solve.lines.bits import covered, positions, span
from cluegrid.nonogram._solve.lines.grid import Coloring, Grid
from cluegrid.nonogram._solve.lines.line import Fit, undecided

Clause: TypeAlias = tuple[int, ...]

# Variable 1 is always true, which gives a literal for each constant.
TRUE = 1
FALSE = -1
# Variable 2 is in no clause. A search assumes it to heed advice, or its negation to ignore advice.
GUIDED = 2

_CLAUSES_PER_BATCH = 5000  # The deadline is checked between two batches.


class _EncodedRun(NamedTuple):
    """A run of a clue, with the literals that say where the run starts.

    Attributes:
        length: The number of cells in the run.
        color: The run's dense colour.
        earliest_end: The boundary at which the run ends if it takes its first start.
        has_started: For each position, the literal that says that the run starts there or earlier.
    """

    length: int
    color: int
    earliest_end: int
    has_started: list[int]


@twinned
def run_clauses(
    clue: Clue, line_fit: Fit, color_literals: list[list[int]], first_variable: int
) -> Iterator[list[Clause]]:
    """Yield the clauses that lay the runs of one line, in lists of no more than one run's clauses.

    `color_literals` holds, for each colour and position, the literal that says that the cell has
    the colour. Each run takes a new variable for each of its starts but the last, and the new
    variables count up from `first_variable`.
    """
    is_empty = color_literals[EMPTY]
    line_length = len(is_empty)
    open_cells = undecided(line_fit.options)
    may_be_painted = open_cells | ~line_fit.options[EMPTY]
    next_variable = first_variable
    # The beginning of the line stands in for a run before the first.
    previous = _EncodedRun(length=0, color=EMPTY, earliest_end=0, has_started=[TRUE] * line_length)

    for (length, color), start_set in zip(clue, line_fit.starts, strict=True):
        starts = positions(start_set)
        variables = range(next_variable, next_variable + len(starts) - 1)
        next_variable = variables.stop
        has_started = _order_literals(starts, variables, line_length)
        run = _EncodedRun(length, color, starts[0] + length, has_started)

        # A run that has started by one position has also started by the next.
        yield [(-variable, variable + 1) for variable in variables[:-1]]
        yield _starts_after(previous, run, starts)
        gap_cells = may_be_painted & span(previous.earliest_end, starts[-1])
        yield _empty_between(previous, run, gap_cells, is_empty)
        run_cells = open_cells & covered(start_set, length)
        yield _painted_inside(run, run_cells, color_literals[color])
        previous = run

    last_cells = may_be_painted & span(previous.earliest_end, line_length)
    yield _empty_after(previous, last_cells, is_empty)


def _order_literals(starts: Sequence[int], variables: range, line_length: int) -> list[int]:
    """Return, for each position, the literal that says that a run starts there or earlier.

    `variables` has one variable for each of the run's `starts` but the last. The list goes on with
    a line's length of FALSE, so that a negative index reads as "not started".
    """
    literals = [FALSE] * starts[0]
    starts_are_consecutive = starts[-1] - starts[0] == len(variables)
    if starts_are_consecutive:
        literals += variables
    else:
        for variable, (start, next_start) in zip(variables, pairwise(starts), strict=True):
            literals += [variable] * (next_start - start)
    literals += [TRUE] * (line_length - starts[-1])
    literals += [FALSE] * line_length
    return literals


def _starts_after(previous: _EncodedRun, run: _EncodedRun, starts: Sequence[int]) -> list[Clause]:
    """Return the clauses that let a run start only after the previous run, and any gap it needs.

    `starts` are the positions at which `run` can start.
    """
    gap = 1 if run.color == previous.color else 0
    distance = previous.length + gap
    has_started = run.has_started
    previous_has_started = previous.has_started
    clauses: list[Clause] = []
    for start in starts:
        previous_has_ended = previous_has_started[start - distance]
        if previous_has_ended != TRUE:
            clauses.append((-has_started[start], previous_has_ended))
    return clauses


def _empty_between(
    previous: _EncodedRun, run: _EncodedRun, cells: int, is_empty: list[int]
) -> list[Clause]:
    """Return the clauses that make each of `cells` empty if it lies between two runs.

    `cells` is a bit set of positions, and `is_empty` has the literal for each position.
    """
    has_started = run.has_started
    previous_has_started = previous.has_started
    previous_length = previous.length
    return [
        (-previous_has_started[cell - previous_length], has_started[cell], is_empty[cell])
        for cell in positions(cells)
    ]


def _painted_inside(run: _EncodedRun, cells: int, has_color: list[int]) -> list[Clause]:
    """Return the clauses that give each of `cells` a run's colour if the run covers it.

    `cells` is a bit set of positions, and `has_color` has the literal for each position.
    """
    has_started = run.has_started
    length = run.length
    return [
        (-has_started[cell], has_started[cell - length], has_color[cell])
        for cell in positions(cells)
    ]


def _empty_after(last_run: _EncodedRun, cells: int, is_empty: list[int]) -> list[Clause]:
    """Return the clauses that make each of `cells` empty if it lies after the last run.

    `cells` is a bit set of positions, and `is_empty` has the literal for each position.
    """
    has_started = last_run.has_started
    length = last_run.length
    return [(-has_started[cell - length], is_empty[cell]) for cell in positions(cells)]


class _ColorLiteral(NamedTuple):
    """The literal that says that a cell has a dense colour."""

    cell: int
    color: int
    literal: int


class Encoding:
    """The variables and clauses of a propagated grid. The attributes grow as `clauses` yields.

    Attributes:
        cell_literals: For each open cell, the literal of each dense colour that the cell may have.
        variables: The number of variables.
    """

    def __init__(self, grid: Grid, deadline: Deadline = NEVER) -> None:
        self._grid = grid
        # An open cell has its highest colour here, so a model is asked only about its lower ones.
        self._highest_colors = grid.coloring(deadline)
        self._lower_color_literals: list[_ColorLiteral] = []
        self.cell_literals: dict[int, dict[int, int]] = {}
        self.variables = GUIDED

    def clauses(self) -> Iterator[list[Clause]]:
        """Yield the clauses in batches, and make each variable when a clause first needs it."""
        batch: list[Clause] = []
        for line, line_fit in self._grid.open_lines():
            for clauses in self._line_clauses(line, line_fit):
                batch += clauses
                if len(batch) >= _CLAUSES_PER_BATCH:
                    yield batch
                    batch = []
        yield batch

    def literals(self, assumptions: Iterable[tuple[int, int]]) -> list[int]:
        """Return literals that together say that each cell of `assumptions` has its paired colour.

        The colours are numbered as in the puzzle. An impossible one gives `FALSE`, and a cell that
        is already decided in its colour gives no literal. `clauses` must have run to its end.
        """
        dense = self._grid.frame.dense
        literals = []
        for cell, color in assumptions:
            if cell in self.cell_literals and color in dense:
                literals.append(self.cell_literals[cell].get(dense[color], FALSE))
            elif self._highest_colors[cell] != color:
                # The cell is decided in another colour, or the puzzle does not use this colour.
                literals.append(FALSE)
        return literals

    def coloring(self, is_false: Callable[[int], bool]) -> Coloring:
        """Return the solution of a model, given a function that says whether a literal is false."""
        coloring = list(self._highest_colors)
        own_colors = self._grid.frame.colors
        for cell, color, literal in self._lower_color_literals:
            if not is_false(literal):
                coloring[cell] = own_colors[color]
        return tuple(coloring)

    def _new_variables(self, count: int) -> range:
        first = self.variables + 1
        self.variables += count
        return range(first, first + count)

    def _line_clauses(self, line: int, line_fit: Fit) -> Iterator[list[Clause]]:
        """Yield the clauses of a line's cells that are new, and then the clauses of its runs."""
        frame = self._grid.frame
        cells = frame.lines[line]
        clue = frame.clues[line]
        # A decided cell keeps FALSE for every colour, since no clause asks about its own colour.
        color_literals = [[FALSE] * len(cells) for _ in line_fit.options]
        cell_clauses: list[Clause] = []
        for position in positions(undecided(line_fit.options)):
            cell = cells[position]
            if cell not in self.cell_literals:
                cell_clauses += self._add_cell(cell, _colors_at(line_fit, position))
            for color, literal in self.cell_literals[cell].items():
                color_literals[color][position] = literal
        yield cell_clauses

        variables = self._new_variables(line_fit.count_starts() - len(clue))
        yield from run_clauses(clue, line_fit, color_literals, variables.start)

    def _add_cell(self, cell: int, colors: list[int]) -> list[Clause]:
        """Make a cell's variables, and return the clauses that give it exactly one of `colors`."""
        if len(colors) == 2:
            # One variable chooses between two colours, and needs no clause.
            lower_color, higher_color = colors
            self.variables += 1
            variable = self.variables
            self.cell_literals[cell] = {lower_color: -variable, higher_color: variable}
            self._lower_color_literals.append(_ColorLiteral(cell, lower_color, -variable))
            return []

        variables = self._new_variables(len(colors))
        literals = dict(zip(colors, variables, strict=True))
        self.cell_literals[cell] = literals
        for color in colors[:-1]:
            self._lower_color_literals.append(_ColorLiteral(cell, color, literals[color]))
        at_least_one = tuple(variables)
        at_most_one = [(-one, -other) for one, other in combinations(variables, 2)]
        return [at_least_one, *at_most_one]


def _colors_at(line_fit: Fit, position: int) -> list[int]:
    """Return the colours that the cell at a position of a line may have, lowest first."""
    cell_bit = 1 << position
    return [color for color, cells in enumerate(line_fit.options) if cells & cell_bit]
