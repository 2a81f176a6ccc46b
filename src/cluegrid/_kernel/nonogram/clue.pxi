# The twin of nonogram/_model/clue.py: reading the clue off a line, and the colours of clues.
#
# Solutions are checked with this code, so it uses none of the solver's.
#
# Two tricks avoid Python objects. The cells of a row or a column are a `range`, which is walked by
# its start and step, without an int being made for each cell. And equal small ints are mostly one
# object, so a colour is converted to C only if it is another object than the colour before it.

cdef enum:
    # The fields of a `Run` named tuple.
    RUN_LENGTH = 0
    RUN_COLOR = 1

    BLACK = 1  # The only colour of most puzzles.
    READY_MADE_RUNS = 64  # A `Tracer` keeps the black runs that are shorter than this.


def colors_in(clues):
    """Return each colour of the clues' runs once, in the order in which the colours appear."""
    cdef dict colors = {}
    cdef tuple clue
    previous_color = object()
    for clue in clues:
        PyErr_CheckSignals()
        for run in clue:
            color = <object>PyTuple_GetItem(run, RUN_COLOR)
            if color is not previous_color:
                colors[color] = None
                previous_color = color
    return list(colors)


@cython.final
cdef class Tracer:
    """Makes clues, and each of their runs with `run_of`."""

    cdef object run_of
    cdef list black_runs  # By length.

    def __init__(self, run_of):
        self.run_of = run_of
        self.black_runs = [run_of(length, BLACK) for length in range(READY_MADE_RUNS)]

    def clue_along(self, colors, cells):
        """Return the clue of the line through `cells`, in a picture with these colours by index."""
        cdef Py_ssize_t line_length = len(cells)
        cdef Py_ssize_t start = 0
        cdef Py_ssize_t step = 0  # This stays 0 unless the cells are a range.
        cdef Py_ssize_t run_length = 0
        cdef Py_ssize_t run_color = EMPTY
        cdef Py_ssize_t position, cell
        cdef PyObject* color_object
        cdef PyObject* previous_object = NULL
        cdef list runs = []
        if type(cells) is range:
            start = cells.start
            step = cells.step
        if type(colors) is not list:
            colors = tuple(colors)

        for position in range(line_length):
            cell = start + position * step if step else <Py_ssize_t>cells[position]
            cell = within(cell, PySequence_Fast_GET_SIZE(colors))
            color_object = PySequence_Fast_GET_ITEM(colors, cell)
            if color_object != previous_object and <Py_ssize_t><object>color_object != run_color:
                self.add_run(runs, run_length, run_color)
                run_color = <object>color_object
                run_length = 0
            previous_object = color_object
            run_length += 1
        self.add_run(runs, run_length, run_color)
        return tuple(runs)

    def solves(self, tuple colors not None, lines, tuple clues not None):
        """Return whether a picture gives each of a board's lines its clue."""
        cdef Py_ssize_t index = 0
        for line in lines:
            if not has_clue(colors, line.cells, clues[index]):
                return False
            index += 1
        return index == len(clues)

    def recolored(self, clues, colors):
        """Return the clues with each run's colour `c` replaced by `colors[c]`, which is not 0."""
        cdef list new_clues = []
        cdef tuple clue
        cdef Py_ssize_t new_color = EMPTY
        previous_color = object()
        for clue in clues:
            PyErr_CheckSignals()
            runs = []
            for run in clue:
                color = <object>PyTuple_GetItem(run, RUN_COLOR)
                if color is not previous_color:
                    new_color = colors[color]
                    previous_color = color
                self.add_run(runs, field(run, RUN_LENGTH), new_color)
            new_clues.append(tuple(runs))
        return tuple(new_clues)

    cdef inline int add_run(self, list runs, Py_ssize_t length, Py_ssize_t color) except -1:
        """Append a stretch of one colour to `runs`, unless the stretch is empty cells."""
        if color == BLACK and length < len(self.black_runs):
            runs.append(self.black_runs[length])
        elif color != EMPTY:
            runs.append(self.run_of(length, color))
        return 0


cdef bint has_clue(tuple colors, cells, tuple clue) except -1:
    """Return whether the line through `cells` has a clue. Walking both together makes no object."""
    cdef Py_ssize_t line_length = len(cells)
    cdef Py_ssize_t start = 0
    cdef Py_ssize_t step = 0  # This stays 0 unless the cells are a range.
    cdef Py_ssize_t runs_begun = 0
    cdef Py_ssize_t cells_left = 0  # In the run that was begun last.
    cdef Py_ssize_t color = EMPTY
    cdef Py_ssize_t previous_color = EMPTY
    cdef Py_ssize_t position, cell
    cdef PyObject* previous_object = NULL
    if type(cells) is range:
        start = cells.start
        step = cells.step

    for position in range(line_length):
        cell = start + position * step if step else <Py_ssize_t>cells[position]
        cell = within(cell, len(colors))
        if previous_object != <PyObject*>colors[cell]:
            previous_object = <PyObject*>colors[cell]
            color = colors[cell]
        if color != previous_color:
            if cells_left != 0:  # The run that has just ended was too short or too long.
                return False
            if color != EMPTY:
                if runs_begun == len(clue) or color != field(clue[runs_begun], RUN_COLOR):
                    return False
                cells_left = field(clue[runs_begun], RUN_LENGTH)
                runs_begun += 1
        if color != EMPTY:
            cells_left -= 1
        previous_color = color
    return cells_left == 0 and runs_begun == len(clue)
