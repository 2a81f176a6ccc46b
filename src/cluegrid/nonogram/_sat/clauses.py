"""The clauses that lay the runs of one line.

A variable says "this run starts at or before this position". That is the *order encoding* of an
integer, in which "one run lies after another" takes clauses of just two literals.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TypeAlias

from cluegrid.nonogram._kernel import twinned
from cluegrid.nonogram._logic.bits import covered, positions
from cluegrid.nonogram._logic.line import Fit, undecided
from cluegrid.nonogram._model.clue import EMPTY, Clue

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
