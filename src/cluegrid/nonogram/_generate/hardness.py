"""A quick measure of how hard a sketch is, by which a search can compare two sketches.

A grade has only five values, and takes a whole step-by-step solve. *Hardness* is continuous, and
much quicker. The sketch is solved in *rounds*, each of which rules out all that a technique can
see at once. A round adds the number of open choices, divided by the number that it rules out.
So a solve is hard if it has many rounds in which there is little to find.
"""

from collections.abc import Collection, Sequence
from contextlib import closing
from typing import Any, NamedTuple

from cluegrid._core.deadline import LINES_PER_CHECK, Deadline
from cluegrid._kernel import twinned
from cluegrid.nonogram._review.grade import Technique
from cluegrid.nonogram._review.sketch import Sketch
from cluegrid.nonogram._solve import portfolio
from cluegrid.nonogram._solve.lines.grid import Coloring, Grid
from cluegrid.nonogram._solve.lines.probing import refuted_colors


class Assessment(NamedTuple):
    """What it takes to solve a sketch that has one solution.

    Attributes:
        technique: The simplest technique that solves the sketch.
        hardness: The hardness of line logic if that solves the sketch, and otherwise of lookahead.
        stalled: The cells that line logic leaves open.
    """

    technique: Technique
    hardness: float
    stalled: Sequence[int]


def assess(sketch: Sketch[Any], techniques: Collection[Technique]) -> Assessment | None:
    """Return the simplest technique that solves a sketch, its hardness, and where lines stall.

    The result is None if line logic fails and is among `techniques`. It is also None if lookahead
    fails, unless search is among them and finds no second solution.
    """
    deadline = sketch.deadline
    grid = Grid.blank(sketch.frame(), deadline)
    hardness = solve_by_lines(grid, deadline)
    stalled = grid.open_cells(deadline)
    if not stalled:
        return Assessment(Technique.LINE, hardness, stalled)
    if Technique.LINE in techniques:
        return None

    solution = sketch.picture()._colors
    hardness = solve_by_lookahead(grid, solution, deadline)
    if not grid.surplus:
        return Assessment(Technique.LOOKAHEAD, hardness, stalled)
    if Technique.SEARCH in techniques and is_only_solution(grid, solution, deadline):
        return Assessment(Technique.SEARCH, hardness, stalled)
    return None


@twinned
def solve_by_lines(grid: Grid, deadline: Deadline) -> float:
    """Apply line logic to a grid in rounds, and return a score of how hard that was.

    Each round adds the number of colours yet to be ruled out, divided by the number it rules out.
    """
    lines = range(len(grid.frame.lines))
    hardness = 0.0
    while narrowings := grid.narrowings(deadline.watching(lines, LINES_PER_CHECK)):
        open_choices = grid.surplus
        for line, _, options in narrowings:
            grid.keep(line, options)
        hardness += open_choices / (open_choices - grid.surplus)
    return hardness


def solve_by_lookahead(grid: Grid, solution: Coloring, deadline: Deadline) -> float:
    """Rule out the colours that lead line logic to a contradiction, and score how hard that was.

    The propagated grid is changed in rounds, until one finds nothing. Each round adds the number of
    colours yet to be ruled out, divided by the number it refutes. `solution` is a known solution.
    """
    hardness = 0.0
    while refuted := refuted_colors(grid, solution, deadline):
        hardness += grid.surplus / len(refuted)
        for cell, color in deadline.watching(refuted):
            grid.exclude(cell, color)
        grid.propagate(deadline)
    return hardness


def is_only_solution(grid: Grid, solution: Coloring, deadline: Deadline) -> bool:
    """Return whether a search finds no other solution of a grid."""
    with closing(portfolio.colorings(grid, deadline, known=solution)) as other_solutions:
        return next(other_solutions, None) is None
