# Where the lines of a board cross.

cdef struct Spot:
    int line
    int position


@cython.final
cdef class Crossings:
    """The spots of each cell: the lines through it, and its position on each."""

    cdef Arrays arrays
    cdef readonly int size
    cdef int line_count
    # Each of these pairs is many lists laid end to end, and where each list begins.
    cdef int* cells
    cdef int* first_cell  # by line
    cdef Spot* all_spots
    cdef int* first_spot  # by cell

    def __cinit__(self, lines, int size, deadline):
        cdef int64_t total = sum(map(len, lines))
        cdef int line, cell
        self.arrays, self.size, self.line_count = Arrays(), size, len(lines)
        self.cells = <int*>self.arrays.new(total, sizeof(int))
        self.first_cell = <int*>self.arrays.new(self.line_count + 1, sizeof(int))
        self.all_spots = <Spot*>self.arrays.new(total, sizeof(Spot))
        self.first_spot = <int*>self.arrays.new(size + 1, sizeof(int))

        # A counting sort: find where each cell's spots end, and fill them in from the back.
        for line in range(self.line_count):
            if line % LINES_PER_CHECK == 0:
                deadline.check()
            self.read_line(line, lines[line])
        for cell in range(size):
            self.first_spot[cell + 1] += self.first_spot[cell]
        for line in reversed(range(self.line_count)):
            if (line + 1) % LINES_PER_CHECK == 0:
                deadline.check()
            self.enter_spots(line)

    cdef int read_line(self, int line, cells) except -1:
        cdef int first = self.first_cell[line], length = len(cells), position, cell
        cdef Py_ssize_t start = 0, step = 0
        if type(cells) is range:  # which is walked without making an int for each cell
            start, step = cells.start, cells.step
        for position in range(length):
            cell = within(start + position * step if step else cells[position], self.size)
            self.cells[first + position] = cell
            self.first_spot[cell] += 1
        self.first_cell[line + 1] = first + length
        return 0

    cdef void enter_spots(self, int line) noexcept:
        cdef int first = self.first_cell[line], position, cell
        for position in range(self.first_cell[line + 1] - first):
            cell = self.cells[first + position]
            self.first_spot[cell] -= 1
            self.all_spots[self.first_spot[cell]] = Spot(line, position)

    def spots(self, Py_ssize_t cell):
        """Return each line through a cell, with the cell's position on it."""
        cdef int spot
        within(cell, self.size)
        return [
            (self.all_spots[spot].line, self.all_spots[spot].position)
            for spot in range(self.first_spot[cell], self.first_spot[cell + 1])
        ]

    cpdef list beside(self, Py_ssize_t cell, colors):
        """Return the colours before and after a cell on each of its lines."""
        cdef int spot, line, at
        within(cell, self.size)
        found = []
        for spot in range(self.first_spot[cell], self.first_spot[cell + 1]):
            line = self.all_spots[spot].line
            at = self.first_cell[line] + self.all_spots[spot].position
            if at > self.first_cell[line]:
                found.append(colors[self.cells[at - 1]])
            if at + 1 < self.first_cell[line + 1]:
                found.append(colors[self.cells[at + 1]])
        return found
