# Reading the clue off a finished line. Solutions are checked with this, so it uses none of the
# solver's code.

@cython.final
cdef class Tracer:
    """Reads the clue off a finished line, and makes each of its runs with `run_of`."""

    cdef object run_of
    cdef list black_runs

    def __init__(self, run_of):
        self.run_of, self.black_runs = run_of, [run_of(length, 1) for length in range(64)]

    def clue_along(self, colors, cells):
        """Return the clue of the line through `cells`, in a picture with these colours by index."""
        cdef Py_ssize_t size = len(cells), length = 0, start = 0, step = 0, before = EMPTY, at, cell
        cdef list runs = []
        cdef PyObject* color
        cdef PyObject* latest = NULL  # equal small ints are mostly one object
        if type(cells) is range:  # which is walked without making an int for each cell
            start, step = cells.start, cells.step
        if type(colors) is not list:
            colors = tuple(colors)
        for at in range(size):
            cell = start + at * step if step else <Py_ssize_t>cells[at]
            color = PySequence_Fast_GET_ITEM(colors, within(cell, PySequence_Fast_GET_SIZE(colors)))
            if color != latest and <Py_ssize_t><object>color != before:
                self.add_run(runs, length, before)
                before, length = <object>color, 0
            latest, length = color, length + 1
        self.add_run(runs, length, before)
        return tuple(runs)

    def solves(self, tuple colors not None, lines, tuple clues not None):
        """Say whether a picture gives each of a board's lines its clue."""
        cdef Py_ssize_t place = 0
        for line in lines:
            if not has_clue(colors, line.cells, clues[place]):
                return False
            place += 1
        return place == len(clues)

    cdef inline int add_run(self, list runs, Py_ssize_t length, Py_ssize_t color) except -1:
        if color == 1 and length < len(self.black_runs):
            runs.append(self.black_runs[length])
        elif color:
            runs.append(self.run_of(length, color))
        return 0


cdef bint has_clue(tuple colors, cells, tuple clue) except -1:
    """Walk a line and its clue together, which makes no object."""
    cdef Py_ssize_t size = len(cells), start = 0, step = 0, at, cell
    cdef Py_ssize_t runs = 0, left = 0, color = EMPTY, before = EMPTY
    cdef PyObject* latest = NULL
    if type(cells) is range:
        start, step = cells.start, cells.step
    for at in range(size):
        cell = within(start + at * step if step else <Py_ssize_t>cells[at], len(colors))
        if latest != <PyObject*>colors[cell]:
            latest, color = <PyObject*>colors[cell], colors[cell]
        if color != before:
            if left or (color != EMPTY and (runs == len(clue) or color != field(clue[runs], 1))):
                return False
            if color != EMPTY:
                left, runs = field(clue[runs], 0), runs + 1
        left, before = left - (color != EMPTY), color
    return left == 0 and runs == len(clue)
