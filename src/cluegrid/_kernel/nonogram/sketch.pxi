# The twin of nonogram/_review/sketch.py: random changes to a picture, each with its *smoothing*,
# which is the number of edges between colours that the change removes, and their *loosening*.

def proposals(frame, list colors not None, cells, Py_ssize_t count, rng):
    """Propose changes to up to `count` different cells, at random.

    A filled cell is emptied, and an empty cell is filled like a cell beside it.
    """
    cdef Crossings crossings = <Crossings?>frame.crossings
    cdef Py_ssize_t ink_count = len(frame.colors) - 1
    cdef Py_ssize_t old_color, new_color, color_beside, smoothing
    cdef list colors_beside
    cdef list changes = []
    random = rng.random
    if len(cells) > count:
        # A dict drops a cell that is drawn twice, and keeps the order of the draws.
        cells = {cells[draw_below(len(cells), random)]: None for _ in range(count)}
    for cell in cells:
        colors_beside = crossings.beside(cell, colors)
        old_color = colors[cell]
        if old_color == EMPTY:
            new_color = draw_ink(colors_beside, ink_count, random)
        else:
            new_color = EMPTY
        smoothing = 0
        for color_beside in colors_beside:
            if color_beside == new_color:
                smoothing += 1
            if color_beside == old_color:
                smoothing -= 1
        changes.append((cell, new_color, smoothing))
    return changes


cdef inline Py_ssize_t draw_ink(list colors_beside, Py_ssize_t ink_count, random) except -1:
    """Draw the colour of a filled cell beside, or any colour but EMPTY if none is filled."""
    cdef list inks_beside = [color for color in colors_beside if color]
    if inks_beside:
        return inks_beside[draw_below(len(inks_beside), random)]
    return 1 + draw_below(ink_count, random)


cdef inline Py_ssize_t draw_below(Py_ssize_t limit, random) except -1:
    """Draw an integer in `range(limit)`, exactly as `_core.random.draw_below` does."""
    return <Py_ssize_t>(<double>random() * limit)


cdef struct ClueSize:
    int runs
    int slack  # The cells that the clue could do without.


def loosening(frame, list colors not None, Py_ssize_t cell, Py_ssize_t color):
    """Return the factor by which a new colour in a cell multiplies the placements of its lines."""
    cdef Crossings crossings = <Crossings?>frame.crossings
    cdef double factor = 1
    cdef ClueSize old, new
    cdef int spot
    within(cell, crossings.size)
    for spot in range(crossings.first_spot[cell], crossings.first_spot[cell + 1]):
        old = runs_and_slack(crossings, colors, crossings.all_spots[spot], colors[cell])
        new = runs_and_slack(crossings, colors, crossings.all_spots[spot], color)
        factor *= factorial_ratio(new.runs + new.slack, old.runs + old.slack)
        factor *= factorial_ratio(old.runs, new.runs)
        factor *= factorial_ratio(old.slack, new.slack)
    return factor


cdef ClueSize runs_and_slack(
    Crossings crossings, list colors, Spot spot, Py_ssize_t color_at_spot
) except *:
    """Measure the clue that a spot's line has, if the spot has a given colour."""
    cdef int first = crossings.first_cell[spot.line]
    cdef int length = crossings.first_cell[spot.line + 1] - first
    cdef ClueSize size = ClueSize(0, length)
    cdef Py_ssize_t previous_color = EMPTY
    cdef Py_ssize_t run_color = EMPTY
    cdef Py_ssize_t color
    cdef int position
    for position in range(length):
        color = colors[crossings.cells[first + position]]
        if position == spot.position:
            color = color_at_spot
        if color != EMPTY:
            size.slack -= 1
            if color != previous_color:
                size.runs += 1
                if color == run_color:  # Two runs of one colour need a gap.
                    size.slack -= 1
                run_color = color
        previous_color = color
    return size


cdef inline double factorial_ratio(int top, int bottom) noexcept:
    """Return `top! / bottom!`, by the same operations as Python, so that it is rounded alike."""
    cdef double ratio = 1
    cdef int number
    for number in range(bottom + 1, top + 1):
        ratio *= number
    for number in range(top + 1, bottom + 1):
        ratio /= number
    return ratio
