# Random changes to a picture, each with how much it would smooth it.

def proposals(frame, list colors not None, cells, Py_ssize_t count, rng):
    """Propose changes to up to `count` different cells, at random."""
    cdef Crossings crossings = <Crossings?>frame.crossings
    cdef Py_ssize_t inks = len(frame.colors) - 1, own, color, smoothing
    cdef list beside, choices, found = []
    random = rng.random
    if len(cells) > count:
        cells = {cells[below(len(cells), random)]: None for _ in range(count)}
    for cell in cells:
        beside, own, color = crossings.beside(cell, colors), colors[cell], EMPTY
        if own == EMPTY:
            choices = [each for each in beside if each]
            color = choices[below(len(choices), random)] if choices else 1 + below(inks, random)
        smoothing = 0
        for each in beside:
            smoothing += (<Py_ssize_t>each == color) - (<Py_ssize_t>each == own)
        found.append((cell, color, smoothing))
    return found


cdef inline Py_ssize_t below(Py_ssize_t limit, random) except -1:
    return <Py_ssize_t>(<double>random() * limit)
