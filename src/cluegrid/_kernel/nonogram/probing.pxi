# The twin of nonogram/_solve/lines/probing.py: try each colour of a cell, and rule out the colours
# that line logic then contradicts.

cdef enum:
    LEAST_DECIDED_SIDES = 2

# A cell and a colour to branch on. A score of 0 means that no cell has been scored.
cdef struct Branch:
    int64_t score
    int cell
    int color


def look_ahead(Propagator grid not None, int64_t most_fits, deadline):
    """Rule out every colour that probing refutes, and return the best cell and colour to branch on.

    The result is None if the grid ends up solved or with a contradiction.
    """
    cdef Arrays arrays = Arrays()
    cdef int size = grid.shared.crossings.size
    cdef int* open_cells = <int*>arrays.new(size, sizeof(int))
    cdef int open_count = 0
    cdef Branch best = Branch(0, 0, 0)
    cdef int cell
    grid.set_deadline(deadline)
    with nogil:
        if grid.solve_queued_lines():
            for cell in range(size):
                if grid.is_open_cell(cell):
                    open_cells[open_count] = cell
                    open_count += 1
            probe_frontier(grid, open_cells, open_count, most_fits, &best)
    if grid.has_contradiction or not grid.surplus:
        return None
    if best.score:
        return best.cell, best.color
    # No cell has a score, so any open cell will do.
    cell = grid.open_cells(deadline)[0]
    return cell, grid.colors_of(cell)[0]


def refuted_colors(Propagator grid not None, solution, deadline):
    """Return each pair of an open cell and a colour that probing refutes, without ruling it out.

    The colours of the known `solution` cannot be refuted, so they are not tried.
    """
    cdef int cell, color, solution_color
    dense = grid.frame.dense
    refuted = []
    grid.set_deadline(deadline)
    for cell in grid.open_cells(deadline):
        solution_color = dense[solution[cell]]
        for color in range(grid.colors):
            if color != solution_color and grid.may_have(cell, color):
                if grid.try_color(cell, color) == REFUTED:
                    refuted.append((cell, color))
    return refuted


cdef int probe_frontier(
    Propagator grid, const int* cells, int count, int64_t most_fits, Branch* best
) except -1 nogil:
    """Probe `cells` round and round, until a whole round has refuted nothing.

    Leave the branch with the best score since the last refutation in `best`.
    """
    cdef int next_index = 0
    cdef int cells_since_refutation = 0
    cdef Branch branch = Branch(0, 0, 0)
    while cells_since_refutation < count and grid.fits < most_fits:
        branch.cell = cells[next_index]
        next_index = next_index + 1 if next_index + 1 < count else 0
        cells_since_refutation += 1
        if not is_on_frontier(grid, branch.cell):
            continue
        if not probe_cell(grid, &branch):
            grid.rule_out(branch.cell, branch.color, NO_LINE)
            if not grid.solve_queued_lines():
                break
            # The grid has changed, so the scores so far are out of date.
            best.score = 0
            cells_since_refutation = 0
        elif branch.score > best.score:
            best[0] = branch
    return 0


cdef int probe_cell(Propagator grid, Branch* branch) except -1 nogil:
    """Fill in the score and the likeliest colour of a branch's cell, and return True.

    If a colour is refuted, fill in that colour instead, and return False.
    """
    cdef int64_t least_gain = INT64_MAX
    cdef int64_t second_gain = INT64_MAX
    cdef int64_t gain
    cdef int color
    for color in range(grid.colors):
        if not grid.may_have(branch.cell, color):
            continue
        gain = grid.try_color(branch.cell, color)
        if gain == REFUTED:
            branch.color = color
            return False
        if gain < least_gain:
            second_gain = least_gain
            least_gain = gain
            branch.color = color
        elif gain < second_gain:
            second_gain = gain
    branch.score = least_gain * second_gain
    return True


cdef inline bint is_on_frontier(Propagator grid, int cell) noexcept nogil:
    """Return whether a cell is open and has enough sides that are decided or end a line."""
    cdef int decided_sides = 0
    cdef int index
    cdef Spot spot
    if not grid.is_open_cell(cell):
        return False
    for index in range(grid.first_spot[cell], grid.first_spot[cell + 1]):
        spot = grid.spots[index]
        if spot.position == 0 or not grid.is_open_at(spot.line, spot.position - 1):
            decided_sides += 1
        if not grid.is_open_at(spot.line, spot.position + 1):
            decided_sides += 1
    return decided_sides >= LEAST_DECIDED_SIDES
