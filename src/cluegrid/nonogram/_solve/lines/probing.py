"""Probing: try each colour of a cell, and rule out those that line logic then contradicts.

SAT solvers call it *look-ahead*, and constraint solvers *singleton consistency*. Only the cells on
the *frontier* are tried, since one in the midst of open cells seldom decides anything. A probe that
refutes nothing still measures its *gain*, and the cell with the best gains is the one to branch on.
"""

from cluegrid._core.deadline import Deadline
from cluegrid._kernel import twinned
from cluegrid.nonogram._solve.lines.line import undecided
from cluegrid.nonogram._solve.lines.propagator import Coloring, Propagator

_LEAST_DECIDED_SIDES = 2


@twinned
def look_ahead(grid: Propagator, most_fits: int, deadline: Deadline) -> tuple[int, int] | None:
    """Probe until nothing more is refuted, and return the best cell and colour to branch on.

    None means that the grid is solved or has a contradiction. Probing stops early once the grid has
    made `most_fits` fits in all.
    """
    if not grid.propagate(deadline):
        return None
    best = _probe_in_turn(grid, grid.open_cells(deadline), most_fits, deadline)
    if not grid.propagate(deadline) or not grid.surplus:
        return None
    if best is not None:
        return best
    cell = grid.open_cells(deadline)[0]
    return cell, grid.colors_of(cell)[0]


@twinned
def refuted_colors(
    grid: Propagator, solution: Coloring, deadline: Deadline
) -> list[tuple[int, int]]:
    """Return each open cell and colour that line logic contradicts. The solution's never are."""
    return [
        (cell, color)
        for cell in grid.open_cells(deadline)
        for color in grid.colors_of(cell)
        if grid.frame.colors[color] != solution[cell] and grid.gain(cell, color, deadline) is None
    ]


def _probe_in_turn(
    grid: Propagator, cells: list[int], most_fits: int, deadline: Deadline
) -> tuple[int, int] | None:
    """Go round the cells until a whole turn has been quiet."""
    best, best_score, turn, quiet = None, 0, 0, 0
    while quiet < len(cells) and grid.fits < most_fits:
        cell, turn, quiet = cells[turn], (turn + 1) % len(cells), quiet + 1
        if not _is_on_frontier(grid, cell):
            continue
        color, score = _probe(grid, cell, deadline)
        if score is None:
            grid.exclude(cell, color)
            if not grid.propagate(deadline):
                break
            best, best_score, quiet = None, 0, 0
        elif score > best_score:
            best, best_score = (cell, color), score
    return best


def _probe(grid: Propagator, cell: int, deadline: Deadline) -> tuple[int, int | None]:
    """Pick a cell's colour, and score the cell. No score means that this colour is refuted.

    The colour that forces least is the likeliest. A product favours a cell that gains either way.
    """
    gains = []
    for color in grid.colors_of(cell):
        gain = grid.gain(cell, color, deadline)
        if gain is None:
            return color, None
        gains.append((gain, color))
    (least, color), (second, _), *_ = sorted(gains)
    return color, least * second


def _is_on_frontier(grid: Propagator, cell: int) -> bool:
    """The end of a line counts as a decided side."""
    decided = 0
    for line, position in grid.frame.crossings.spots(cell):
        around = undecided(grid.options(line)) << 1 >> position & 0b111
        if not around & 0b010:
            return False
        decided += 3 - around.bit_count()
    return decided >= _LEAST_DECIDED_SIDES
