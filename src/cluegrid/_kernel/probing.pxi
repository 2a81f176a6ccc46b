# Probing: try each colour of a cell, and rule out those that line logic then contradicts.

cdef enum:
    LEAST_DECIDED_SIDES = 2

cdef struct Branch:
    int64_t score
    int cell
    int color


def look_ahead(Propagator grid not None, int64_t most_fits, deadline):
    """Probe until nothing more is refuted, and return the best cell and colour to branch on."""
    cdef Arrays arrays = Arrays()
    cdef int size = grid.shared.crossings.size, count = 0, cell
    cdef int* cells = <int*>arrays.new(size, sizeof(int))
    cdef Branch best = Branch(0, 0, 0)
    grid.heed(deadline)
    with nogil:
        if grid.work_queue():
            for cell in range(size):
                if grid.is_open(grid.spots[grid.first_spot[cell]]):
                    cells[count] = cell
                    count += 1
            probe_in_turn(grid, cells, count, most_fits, &best)
    if grid.is_broken or not grid.surplus:
        return None
    if best.score:
        return best.cell, best.color
    cell = grid.open_cells(deadline)[0]
    return cell, grid.colors_of(cell)[0]


cdef int probe_in_turn(
    Propagator grid, const int* cells, int count, int64_t most_fits, Branch* best
) except -1 nogil:
    cdef int turn = 0, quiet = 0
    cdef Branch branch = Branch(0, 0, 0)
    while quiet < count and grid.fits < most_fits:
        branch.cell = cells[turn]
        turn = turn + 1 if turn + 1 < count else 0
        quiet += 1
        if not is_on_frontier(grid, branch.cell):
            continue
        if not probe(grid, &branch):
            grid.rule_out(branch.cell, branch.color, -1)
            if not grid.work_queue():
                break
            best.score, quiet = 0, 0
        elif branch.score > best.score:
            best[0] = branch
    return 0


cdef int probe(Propagator grid, Branch* branch) except -1 nogil:
    """Score a cell, and pick its colour. False means that this colour is refuted."""
    cdef int64_t gain, least = INT64_MAX, second = INT64_MAX
    cdef int color
    for color in range(grid.colors):
        if grid.may_have(branch.cell, color):
            gain = grid.try_color(branch.cell, color)
            if gain == REFUTED:
                branch.color = color
                return False
            if gain < least:
                least, second, branch.color = gain, least, color
            elif gain < second:
                second = gain
    branch.score = least * second
    return True


cdef inline bint is_on_frontier(Propagator grid, int cell) noexcept nogil:
    cdef int decided = 0, index
    cdef Spot spot
    if not grid.is_open(grid.spots[grid.first_spot[cell]]):
        return False
    for index in range(grid.first_spot[cell], grid.first_spot[cell + 1]):
        spot = grid.spots[index]
        decided += spot.position == 0 or not grid.is_open(Spot(spot.line, spot.position - 1))
        decided += not grid.is_open(Spot(spot.line, spot.position + 1))
    return decided >= LEAST_DECIDED_SIDES


def refuted_colors(Propagator grid not None, solution, deadline):
    """Return each open cell and colour that line logic contradicts. The solution's never are."""
    cdef int cell, color, own
    dense, refuted = grid.frame.dense, []
    grid.heed(deadline)
    for cell in grid.open_cells(deadline):
        own = dense[solution[cell]]
        for color in range(grid.colors):
            if color != own and grid.may_have(cell, color):
                if grid.try_color(cell, color) == REFUTED:
                    refuted.append((cell, color))
    return refuted
