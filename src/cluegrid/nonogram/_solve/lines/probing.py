"""Probing: try each colour of a cell, and rule out the colours that line logic then contradicts.

SAT solvers call this *look-ahead*, and constraint solvers *singleton consistency*. A colour that
leads to a contradiction is *refuted*. Any other colour has a *gain*: the number of colours that it
rules out across the grid. The cell with the best gains is the best for a search to branch on.

`look_ahead` tries only the *frontier*: the open cells that have decided cells, or the end of a
line, on at least two sides. A cell in the midst of open cells seldom decides anything.
"""

from cluegrid._core.deadline import Deadline
from cluegrid._kernel import twinned
from cluegrid.nonogram._solve.lines.bits import contains
from cluegrid.nonogram._solve.lines.line import undecided
from cluegrid.nonogram._solve.lines.propagator import Coloring, Propagator

_LEAST_DECIDED_SIDES = 2


@twinned
def look_ahead(grid: Propagator, most_fits: int, deadline: Deadline) -> tuple[int, int] | None:
    """Rule out colours that line logic contradicts, and return a cell and colour to branch on.

    Only undecided cells are tried, and only those with a decided cell or the end of a line on at
    least two sides. The result is None if the grid ends up solved or with a contradiction. Probing
    stops early when `grid.fits`, the count of lines solved, reaches `most_fits`.
    """
    if not grid.propagate(deadline):
        return None
    best = _probe_frontier(grid, grid.open_cells(deadline), most_fits, deadline)
    if not grid.propagate(deadline) or not grid.surplus:
        return None
    if best is not None:
        return best
    # No cell has a score, so any open cell will do.
    cell = grid.open_cells(deadline)[0]
    return cell, grid.colors_of(cell)[0]


@twinned
def refuted_colors(
    grid: Propagator, solution: Coloring, deadline: Deadline
) -> list[tuple[int, int]]:
    """Return each undecided cell and colour that line logic contradicts, without ruling it out.

    The colours of the known `solution` cannot be refuted, so they are not tried.
    """
    refuted = []
    for cell in grid.open_cells(deadline):
        for color in grid.colors_of(cell):
            is_in_solution = grid.frame.colors[color] == solution[cell]
            if not is_in_solution and grid.gain(cell, color, deadline) is None:
                refuted.append((cell, color))
    return refuted


def _probe_frontier(
    grid: Propagator, cells: list[int], most_fits: int, deadline: Deadline
) -> tuple[int, int] | None:
    """Probe `cells` in rounds, ruling out contradicted colours, until a round rules out none.

    Only cells that pass `_is_on_frontier` are probed, and only until the grid has solved
    `most_fits` lines. Return the cell and the colour with the best score from `_probe_cell` since
    the grid last changed, or None.
    """
    best = None
    best_score = 0
    next_index = 0
    cells_since_refutation = 0
    while cells_since_refutation < len(cells) and grid.fits < most_fits:
        cell = cells[next_index]
        next_index = (next_index + 1) % len(cells)
        cells_since_refutation += 1
        if not _is_on_frontier(grid, cell):
            continue
        color, score = _probe_cell(grid, cell, deadline)
        if score is None:
            grid.exclude(cell, color)
            if not grid.propagate(deadline):
                break
            # The grid has changed, so the scores so far are out of date.
            best = None
            best_score = 0
            cells_since_refutation = 0
        elif score > best_score:
            best = (cell, color)
            best_score = score
    return best


def _probe_cell(grid: Propagator, cell: int, deadline: Deadline) -> tuple[int, int | None]:
    """Try each colour of a cell. Return the likeliest with a score, or a failing one with None.

    A colour's gain is how many colours line logic then rules out across the grid. The likeliest
    colour has the least gain. The score is the product of the two least gains, which favours a cell
    that decides much whichever colour it gets.
    """
    gains = []
    for color in grid.colors_of(cell):
        gain = grid.gain(cell, color, deadline)
        if gain is None:
            return color, None
        gains.append((gain, color))
    gains.sort()
    least_gain, likeliest_color = gains[0]
    second_gain, _ = gains[1]
    return likeliest_color, least_gain * second_gain


def _is_on_frontier(grid: Propagator, cell: int) -> bool:
    """Return whether a cell is undecided, and two or more sides are decided or end a line."""
    decided_sides = 0
    for line, position in grid.frame.crossings.spots(cell):
        open_cells = undecided(grid.options(line))
        if not contains(open_cells, position):
            return False
        if position == 0 or not contains(open_cells, position - 1):
            decided_sides += 1
        if not contains(open_cells, position + 1):
            decided_sides += 1
    return decided_sides >= _LEAST_DECIDED_SIDES
