"""Backtracking search: try each placement of the line that has the fewest, and propagate.

It needs next to no memory or set-up, and always yields the solutions in the same order.
"""

from collections.abc import Generator, Iterator

from cluegrid._core.deadline import Deadline
from cluegrid.nonogram._model.clue import EMPTY
from cluegrid.nonogram._solve.lines.grid import Coloring, Grid
from cluegrid.nonogram._solve.lines.line import Fit, count_placements
from cluegrid.nonogram._solve.lines.placements import start_positions


def enumerate_colorings(grid: Grid, deadline: Deadline) -> Generator[Coloring, None, None]:
    """Yield every solution that is left in a propagated grid, depth first."""
    # A stack of its own, as a search can be as deep as there are lines.
    stack = [iter([grid])]
    while stack:
        current = next(stack[-1], None)
        if current is None:
            stack.pop()
        elif current.surplus:
            stack.append(_branches(current, deadline))
        else:
            yield current.coloring(deadline)


def _branches(grid: Grid, deadline: Deadline) -> Iterator[Grid]:
    frame = grid.frame

    def placements(open_line: tuple[int, Fit]) -> int:
        deadline.check()
        return count_placements(frame.clues[open_line[0]], open_line[1])

    line, found = min(grid.open_lines(), key=placements)
    clue = frame.clues[line]
    for starts in start_positions(clue, found):
        deadline.check()
        options = [0] * len(frame.colors)
        for (length, color), start in zip(clue, starts, strict=True):
            options[color] |= ((1 << length) - 1) << start
        options[EMPTY] = (1 << len(frame.lines[line])) - 1 - sum(options)
        branch = grid.assuming(line, options, deadline)
        if branch is not None:
            yield branch
