"""Backtracking search: take the line with the fewest placements, try each, and propagate.

This search needs next to no memory or set-up, and always yields the solutions in the same order.
"""

from collections.abc import Generator, Iterator, Sequence

from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._model.clue import EMPTY
from cluegrid.nonogram._solve.lines.frame import Frame
from cluegrid.nonogram._solve.lines.grid import Coloring, Grid
from cluegrid.nonogram._solve.lines.line import Fit, Options, count_placements
from cluegrid.nonogram._solve.lines.placements import start_positions


def enumerate_colorings(grid: Grid, deadline: Deadline) -> Generator[Coloring, None, None]:
    """Yield every solution of a propagated grid, depth first."""
    # The search can be as deep as there are lines, which is too deep for recursion. So a stack
    # holds the untried branches at each depth.
    stack = [iter([grid])]
    while stack:
        branch = next(stack[-1], None)
        if branch is None:
            stack.pop()
        elif branch.surplus:
            stack.append(_branches(branch, deadline))
        else:
            yield branch.coloring(deadline)


def _branches(grid: Grid, deadline: Deadline) -> Iterator[Grid]:
    """Yield a propagated grid for each placement of the unfinished line that has the fewest.

    A placement that leads to a contradiction is skipped.
    """
    line, line_fit = _line_with_fewest_placements(grid, deadline)
    for starts in start_positions(grid.frame.clues[line], line_fit):
        deadline.check()
        branch = grid.assuming(line, _options_of_placement(grid.frame, line, starts), deadline)
        if branch is not None:
            yield branch


def _line_with_fewest_placements(grid: Grid, deadline: Deadline) -> tuple[int, Fit]:
    def placement_count(open_line: tuple[int, Fit]) -> int:
        line, line_fit = open_line
        deadline.check()
        return count_placements(grid.frame.clues[line], line_fit)

    return min(grid.open_lines(), key=placement_count)


def _options_of_placement(frame: Frame, line: int, starts: Sequence[int]) -> Options:
    """Return, for each colour, the bit set of its cells in a line whose runs begin at `starts`."""
    options = [0] * len(frame.colors)
    painted_cells = 0
    for (length, color), start in zip(frame.clues[line], starts, strict=True):
        run_cells = ((1 << length) - 1) << start
        options[color] |= run_cells
        painted_cells |= run_cells
    all_cells = (1 << len(frame.lines[line])) - 1
    options[EMPTY] = all_cells & ~painted_cells
    return options
