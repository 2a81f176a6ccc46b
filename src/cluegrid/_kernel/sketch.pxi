# The twin of nonogram/_review/sketch.py: random changes to a picture, each with its *smoothing*,
# which is the number of edges between colours that the change removes.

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
