"""What line logic left open, written as clauses.

A variable says either "this cell has this colour" or "this run starts at or before this
position". Only the colours and starts that are still possible get one. The cells fix the starts
and the starts fix the cells, so each solution is exactly one model.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations
from typing import TypeAlias

from cluegrid.nonogram._bits import covered, positions
from cluegrid.nonogram._clue import EMPTY, Clue
from cluegrid.nonogram._grid import Coloring, Grid
from cluegrid.nonogram._line import Fit, undecided

# A literal is a variable's number, or minus that for its negation. Variable 1 is always true.
Clause: TypeAlias = Sequence[int]
TRUE, FALSE = 1, -1


class Encoding:
    """The variables and clauses of a settled grid."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._decided = grid.coloring()
        # For each undecided cell, the literal for each colour that it may have.
        self._cells: dict[int, dict[int, int]] = {}
        self.variables = TRUE  # how many there are so far

    def clauses(self) -> Iterator[Clause]:
        """Yield the clauses, making variables as they are needed."""
        for line, found in self._grid.open_lines():
            yield from self._line_clauses(line, found)

    def literals(self, cells: Iterable[tuple[int, int]]) -> list[int]:
        """Say that cells have colours, the puzzle's own. All the clauses must have been made."""
        ours = {color: index for index, color in enumerate(self._grid.frame.colors)}
        literals = []
        for cell, color in cells:
            if cell in self._cells and color in ours:
                literals.append(self._cells[cell].get(ours[color], FALSE))
            elif self._decided[cell] != color:
                literals.append(FALSE)
        return literals

    def coloring(self, holds: Callable[[int], bool]) -> Coloring:
        """Read a solution from a model."""
        coloring = list(self._decided)
        for cell, literals in self._cells.items():
            *others, (color, _) = literals.items()
            for other, literal in others:
                if holds(literal):
                    color = other
            coloring[cell] = self._grid.frame.colors[color]
        return tuple(coloring)

    def _variable(self) -> int:
        self.variables += 1
        return self.variables

    def _line_clauses(self, line: int, found: Fit) -> Iterator[Clause]:
        cells, clue = self._grid.frame.lines[line], self._grid.frame.clues[line]
        # For each colour and position, the literal that says the cell has the colour.
        has = [
            [TRUE if mask >> position & 1 else FALSE for position in range(len(cells))]
            for mask in found.options
        ]
        for position in positions(undecided(found.options)):
            if cells[position] not in self._cells:
                colors = [color for color, row in enumerate(has) if row[position] == TRUE]
                yield from self._one_color(cells[position], colors)
            for color, literal in self._cells[cells[position]].items():
                has[color][position] = literal
        started = [self._ladder(starts, len(cells)) for starts in found.starts]
        yield from _run_clauses(clue, found, started, has)
        yield from _gap_clauses(clue, found, started, has[EMPTY])

    def _one_color(self, cell: int, colors: list[int]) -> Iterator[Clause]:
        if len(colors) == 2:
            second = self._variable()
            self._cells[cell] = {colors[0]: -second, colors[1]: second}
            return
        literals = self._cells[cell] = {color: self._variable() for color in colors}
        yield tuple(literals.values())
        yield from ((-one, -other) for one, other in combinations(literals.values(), 2))

    def _ladder(self, starts: int, length: int) -> list[int]:
        """Return, for each position, the literal that says a run starts there or before.

        A second half of FALSE answers for the negative positions.
        """
        ladder: list[int] = []
        literal = FALSE
        for start in positions(starts):
            ladder += [literal] * (start - len(ladder))
            literal = self._variable() if starts >> (start + 1) else TRUE
        return ladder + [TRUE] * (length - len(ladder)) + [FALSE] * length


def _run_clauses(
    clue: Clue, found: Fit, started: list[list[int]], has: list[list[int]]
) -> Iterator[Clause]:
    open_cells = undecided(found.options)
    for index, (length, color) in enumerate(clue):
        starts, this = found.starts[index], started[index]
        for start in positions(starts):
            # A run that has started stays started.
            if this[start - 1] != FALSE and this[start] != TRUE:
                yield -this[start - 1], this[start]
            # It starts only after the run before it has ended.
            if index:
                before = clue[index - 1]
                room = before.length + (before.color == color)
                if (ended := started[index - 1][start - room]) != TRUE:
                    yield -this[start], ended
        # A cell inside the run has its colour.
        for position in positions(covered(starts, length) & open_cells):
            yield -this[position], this[position - length], has[color][position]


def _gap_clauses(
    clue: Clue, found: Fit, started: list[list[int]], is_empty: list[int]
) -> Iterator[Clause]:
    """A cell after the end of one run and before the start of the next is empty."""
    for index in range(len(clue) + 1):
        first, stop = 0, len(is_empty)
        if index:
            length = clue[index - 1].length
            first = next(positions(found.starts[index - 1])) + length
        if index < len(clue):
            stop = found.starts[index].bit_length() - 1
        for position in range(first, stop):
            if is_empty[position] != TRUE:
                ended = started[index - 1][position - length] if index else TRUE
                begun = started[index][position] if index < len(clue) else FALSE
                yield -ended, begun, is_empty[position]
