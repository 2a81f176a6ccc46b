# A board's neighbours as offsets, and a view's codes as C ints. The minesweeper twins all use them.
#
# A cell's *offset list* is an array of C ints. Item 0 is the number of neighbours. Each item from 1
# to that number is a neighbour's index minus the cell's own index.

@cython.final
cdef class Offsets:
    """The offset list of each cell of a board, computed on first use."""

    cdef Arrays arrays
    cdef object board
    cdef int size
    cdef const int** lists  # for each cell; NULL until the cell is asked for
    cdef dict distinct_lists  # owns each different list once, as bytes, which never move in memory

    def __cinit__(self, board):
        self.arrays = Arrays()
        self.board = board
        self.size = board.size
        self.distinct_lists = {}
        self.lists = <const int**>self.arrays.new(self.size, sizeof(int*))

    def neighbors(self, Py_ssize_t index):
        """Return the indices of the cells that a cell touches."""
        cdef const int* around = self.around(within(index, self.size))
        cdef int i
        return [index + around[i] for i in range(1, around[0] + 1)]

    cdef inline const int* around(self, int index) except NULL:
        """Return a cell's offset list."""
        if index % CELLS_PER_CHECK == 0:  # so that Ctrl-C can stop any pass over a huge board
            PyErr_CheckSignals()
        if self.lists[index] == NULL:
            self.compute_list(index)
        return self.lists[index]

    cdef int compute_list(self, int index) except -1:
        """Store the offset list of a cell, and of all the cells that the board calls `alike`."""
        offsets = [neighbor - index for neighbor in self.board.neighbors(index)]
        alike = self.board.alike(index)
        # Checking both ends of the range here lets every loop use the offsets unchecked.
        for offset in [0, *offsets]:
            within(alike[0] + offset, self.size)
            within(alike[-1] + offset, self.size)
        packed = array("i", [len(offsets), *offsets]).tobytes()
        packed = self.distinct_lists.setdefault(packed, packed)
        self.lists[index] = <const int*><const char*>packed
        cdef int start = alike.start
        cdef int step = alike.step
        cdef int i
        for i in range(len(alike)):
            self.lists[start + i * step] = self.lists[index]
        return 0

    cdef int check_length(self, values) except -1:
        """Raise `ValueError` unless there is exactly one value for each cell."""
        if len(values) != self.size:
            raise ValueError(f"{len(values)} values for {self.size} cells")
        return 0

    cdef inline int mines_around(self, int index, const char* layout) except -1:
        cdef const int* around = self.around(index)
        cdef int mines = 0
        cdef int i
        for i in range(1, around[0] + 1):
            if layout[index + around[i]]:
                mines += 1
        return mines


cdef enum:  # a view's codes, as in minesweeper/_model/view.py
    HIDDEN = 0
    ZERO = 3


cdef int* read_codes(codes, Offsets offsets, Arrays arrays) except NULL:
    """Return a view's codes as an array of C ints, which `arrays` owns."""
    cdef int* c_codes = <int*>arrays.new(offsets.size, sizeof(int))
    cdef const unsigned char* byte_codes
    cdef int index
    offsets.check_length(codes)
    if type(codes) is bytes:
        byte_codes = codes
        for index in range(offsets.size):
            c_codes[index] = byte_codes[index]
    else:
        for index in range(offsets.size):
            # No cell has MOST_ITEMS neighbours, so a number that is capped is still impossible.
            c_codes[index] = min(codes[index], MOST_ITEMS)
    return c_codes
