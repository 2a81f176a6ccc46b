# The twin of nonogram/_review/pieces.py: which changes leave a drawing's shape alone.
#
# Where Python has sets of cells, the kernel gives each cell of the ring a *role* for the length of
# one test, and floods from cell to cell. The outside of the board is one more cell, after the last.

cdef enum:
    NO_ROLE = 0  # The cell is not in the ring.
    AS_INK = 1
    AS_PAPER = 2
    FLOODED = 4  # This is added to a role.


@cython.final
cdef class Pieces:
    """Judges changes to a picture. It reads `colors` afresh each time, so the list may change."""

    cdef Arrays arrays
    cdef Offsets offsets
    cdef Crossings crossings
    cdef object colors
    cdef int outside
    cdef char* roles  # For each cell.
    cdef int* ring
    cdef int ring_length
    cdef Ints stack  # The flooded cells whose neighbours are yet to be visited.

    def __cinit__(self, board, frame, colors):
        self.offsets = Offsets(board)
        self.crossings = <Crossings?>frame.crossings
        self.outside = self.crossings.size
        self.offsets.check_length(range(self.crossings.size))
        self.colors = colors
        self.arrays = Arrays()
        self.roles = <char*>self.arrays.new(self.outside + 1, sizeof(char))
        self.ring = <int*>self.arrays.new(self.outside, sizeof(int))
        self.stack = new_ints(self.arrays, self.outside + 1)

    def keeps_shape(self, change):
        """Return whether a change passes `is_simple`, and erases no dot or end of a stroke."""
        if field(change, 1) == EMPTY:
            self.find_ring(within(field(change, 0), self.outside))
            if self.give_roles(EMPTY) <= 1:
                return False
        return self.is_simple(change)

    def is_simple(self, change):
        """Return whether a change leaves the drawing's connected areas and holes as they are."""
        cdef int cell = within(field(change, 0), self.outside)
        self.find_ring(cell)
        for color in self.colors[cell], field(change, 1):
            if not self.give_roles(color) or not self.is_ink_connected():
                return False
            if not self.is_paper_connected(cell):
                return False
        return True

    cdef int find_ring(self, int cell) except -1:
        """List a cell's neighbours, and the cells that are next to it along its lines."""
        cdef const int* around = self.offsets.around(cell)
        cdef int index
        for index in range(self.ring_length):
            self.roles[self.ring[index]] = NO_ROLE
        self.ring_length = 0
        for index in range(1, around[0] + 1):
            self.add_to_ring(cell + around[index])
        for index in range(self.count_sides(cell)):
            self.add_to_ring(self.beside(cell, index))
        return 0

    cdef inline void add_to_ring(self, int cell) noexcept:
        if cell != self.outside and self.roles[cell] == NO_ROLE:
            self.roles[cell] = AS_PAPER
            self.ring[self.ring_length] = cell
            self.ring_length += 1

    cdef int give_roles(self, Py_ssize_t color) except -1:
        """Count as ink the ring's cells of `color`, or for EMPTY all the filled ones."""
        cdef int ink_count = 0
        cdef Py_ssize_t own_color
        cdef bint is_ink
        cdef int index
        for index in range(self.ring_length):
            own_color = self.colors[self.ring[index]]
            is_ink = own_color != EMPTY if color == EMPTY else own_color == color
            self.roles[self.ring[index]] = AS_INK if is_ink else AS_PAPER
            ink_count += is_ink
        self.roles[self.outside] = NO_ROLE
        return ink_count

    cdef bint is_ink_connected(self) except -1:
        """Return whether the ring's ink is exactly one connected area."""
        cdef int area_count = 0
        cdef int index
        for index in range(self.ring_length):
            if self.roles[self.ring[index]] == AS_INK:
                self.flood(self.ring[index], AS_INK)
                area_count += 1
        return area_count == 1

    cdef bint is_paper_connected(self, int cell) except -1:
        """Return whether exactly one connected area of the ring's paper lies beside a cell."""
        cdef int area_count = 0
        cdef int side
        for side in range(self.count_sides(cell)):
            if self.beside(cell, side) == self.outside:
                self.roles[self.outside] = AS_PAPER
        for side in range(self.count_sides(cell)):
            if self.roles[self.beside(cell, side)] == AS_PAPER:
                self.flood(self.beside(cell, side), AS_PAPER)
                area_count += 1
        return area_count == 1

    cdef int flood(self, int first, char role) except -1:
        """Mark the cells of a role that are connected to `first`. Only ink connects at corners."""
        cdef const int* around
        cdef int cell, index
        self.reach(first, role)
        while self.stack.size:
            cell = pop(&self.stack)
            if cell == self.outside:
                for index in range(self.ring_length):
                    if self.is_on_edge(self.ring[index]):
                        self.reach(self.ring[index], role)
                continue
            for index in range(self.count_sides(cell)):
                self.reach(self.beside(cell, index), role)
            if role == AS_INK:
                around = self.offsets.around(cell)
                for index in range(1, around[0] + 1):
                    self.reach(cell + around[index], role)
        return 0

    cdef inline void reach(self, int cell, char role) noexcept:
        """Flood a cell and put it on the stack, if it has the role."""
        if self.roles[cell] == role:
            self.roles[cell] = role | FLOODED
            push(&self.stack, cell)

    cdef bint is_on_edge(self, int cell) noexcept:
        cdef int side
        for side in range(self.count_sides(cell)):
            if self.beside(cell, side) == self.outside:
                return True
        return False

    cdef inline int count_sides(self, int cell) noexcept:
        """Count a cell's sides: one before it and one after it, on each of its lines."""
        return 2 * (self.crossings.first_spot[cell + 1] - self.crossings.first_spot[cell])

    cdef inline int beside(self, int cell, int side) noexcept:
        """Return the cell on one side of a cell, which may be the outside."""
        cdef Spot spot = self.crossings.all_spots[self.crossings.first_spot[cell] + side // 2]
        cdef int first = self.crossings.first_cell[spot.line]
        cdef int index = first + spot.position + (1 if side % 2 else -1)
        if first <= index < self.crossings.first_cell[spot.line + 1]:
            return self.crossings.cells[index]
        return self.outside
