# Reading the clue off a finished line. Solutions are checked with this, so it uses none of the
# solver's code.

def clue_along(colors, cells):
    """Return the clue of the line through `cells`, in a picture with these colours by index."""
    cdef Py_ssize_t length = 0, cell, step, at
    cdef bint is_range = type(cells) is range  # which is walked without making an int for each cell
    if is_range:
        cell, step = cells.start, cells.step
    runs, before = [], EMPTY
    for at in range(len(cells)):
        color = colors[cell + at * step] if is_range else colors[cells[at]]
        if color is not before and color != before:
            if before:
                runs.append(run_of(length, before))
            before, length = color, 0
        length += 1
    if before:
        runs.append(run_of(length, before))
    return tuple(runs)
