# A board's neighbours as offsets, which the minesweeper twins walk.

@cython.final
cdef class Offsets:
    """For each cell, a list of C ints: how many neighbours it has, and then the offset of each."""

    cdef Arrays arrays
    cdef object board
    cdef int size
    cdef const int** lists  # NULL until a cell is asked for
    cdef dict kept  # each different list once, as bytes, which never move

    def __cinit__(self, board):
        self.arrays, self.board, self.size, self.kept = Arrays(), board, board.size, {}
        self.lists = <const int**>self.arrays.new(self.size, sizeof(int*))

    def neighbors(self, Py_ssize_t index):
        cdef const int* around = self.around(within(index, self.size))
        cdef int at
        return [index + around[at] for at in range(1, around[0] + 1)]

    cdef inline const int* around(self, int index) except NULL:
        if index % CELLS_PER_CHECK == 0:
            PyErr_CheckSignals()
        if self.lists[index] == NULL:
            self.ask(index)
        return self.lists[index]

    cdef int ask(self, int index) except -1:
        offsets = [other - index for other in self.board.neighbors(index)]
        alike = self.board.alike(index)
        for offset in [0, *offsets]:
            within(alike[0] + offset, self.size)
            within(alike[-1] + offset, self.size)
        packed = array("i", [len(offsets), *offsets]).tobytes()
        packed = self.kept.setdefault(packed, packed)
        cdef int start = alike.start, step = alike.step, at
        self.lists[index] = <const int*><const char*>packed
        for at in range(len(alike)):
            self.lists[start + at * step] = self.lists[index]
        return 0

    cdef int expect(self, cells) except -1:
        if len(cells) != self.size:
            raise ValueError(f"{len(cells)} values for {self.size} cells")
        return 0

    cdef inline int mines_around(self, int index, const char* layout) except -1:
        cdef const int* around = self.around(index)
        cdef int count = 0, at
        for at in range(1, around[0] + 1):
            count += layout[index + around[at]] != 0
        return count


cdef enum:  # a view's codes
    HIDDEN = 0
    ZERO = 3


cdef int* read_codes(codes, Offsets offsets, Arrays arrays) except NULL:
    cdef int* ints = <int*>arrays.new(offsets.size, sizeof(int))
    cdef const unsigned char* small
    cdef int index
    offsets.expect(codes)
    if type(codes) is bytes:
        small = codes
        for index in range(offsets.size):
            ints[index] = small[index]
    else:
        for index in range(offsets.size):
            ints[index] = min(codes[index], MOST_ITEMS)  # no cell has so many neighbours
    return ints
