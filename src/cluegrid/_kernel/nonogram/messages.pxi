# The twin of nonogram/_solve/beliefs/messages.py: passing messages between lines and their cells.
#
# The lines take turns. Each subtracts its own last messages from its cells' beliefs, weighs its
# placements by what is left, and sends the change that this makes as its new messages.

@cython.final
cdef class Factor:
    """One line, and the messages that the line last sent to its open cells."""

    cdef LineMarginals marginals
    cdef int* cells
    cdef double* beliefs  # The whole board's, colour after colour. All factors share them.
    cdef Py_ssize_t board_size
    # These three are indexed by the slots of `marginals`.
    cdef double* messages
    cdef double* incoming
    cdef double* chances
    cdef double* empty_chances  # By open cell.

    @staticmethod
    cdef Factor of(Propagator grid, int line, int possible_starts, double* beliefs):
        """Return a line's factor. An `__init__` could not take a C pointer."""
        cdef Factor factor = Factor.__new__(Factor)
        factor.marginals = LineMarginals(grid, line, possible_starts)
        factor.cells = grid.lines[line].cells
        factor.beliefs = beliefs
        factor.board_size = grid.shared.crossings.size
        cdef Arrays arrays = factor.marginals.arrays
        cdef int slot_count = factor.marginals.slot_count()
        factor.messages = <double*>arrays.new(slot_count, sizeof(double))
        factor.incoming = <double*>arrays.new(slot_count, sizeof(double))
        factor.chances = <double*>arrays.new(slot_count, sizeof(double))
        factor.empty_chances = <double*>arrays.new(factor.marginals.open_count, sizeof(double))
        return factor

    cdef inline double* belief(self, int plane, int open_index) noexcept nogil:
        """Return a pointer to the belief of one of the line's open cells in a plane's colour."""
        cdef int cell = self.cells[self.marginals.open_positions[open_index]]
        return self.beliefs + self.marginals.colors[plane] * self.board_size + cell

    cdef double update(self, double damping, double least_chance) noexcept nogil:
        """Send new messages. Return how far a cell's chance of being empty changed, on average."""
        cdef int open_count = self.marginals.open_count
        cdef int plane_count = self.marginals.plane_count
        cdef double total_change = 0
        cdef double empty_chance, undamped
        cdef double* belief
        cdef int plane, open_index, slot
        for plane in range(plane_count):
            for open_index in range(open_count):
                slot = self.marginals.first_slot_of(plane) + open_index
                self.incoming[slot] = self.belief(plane, open_index)[0] - self.messages[slot]
        if not self.marginals.compute_chances(self.incoming, self.chances):
            return 0  # A line whose weights are beyond the range of a float keeps its messages.

        for open_index in range(open_count):
            empty_chance = 1 + least_chance
            for plane in range(plane_count):
                empty_chance -= self.chances[self.marginals.first_slot_of(plane) + open_index]
            total_change += fabs(empty_chance - self.empty_chances[open_index])
            self.empty_chances[open_index] = empty_chance
            for plane in range(plane_count):
                slot = self.marginals.first_slot_of(plane) + open_index
                belief = self.belief(plane, open_index)
                undamped = log((self.chances[slot] + least_chance) / empty_chance)
                belief[0] = undamped + damping * (belief[0] - undamped)
                self.messages[slot] = belief[0] - self.incoming[slot]
        return total_change / open_count


@cython.final
cdef class Messages:
    """The beliefs of a propagated grid's cells, and the messages and biases that make them up."""

    cdef Arrays arrays
    cdef Propagator grid
    cdef list factors
    cdef Py_ssize_t board_size
    # Each table has a row for each colour, with a number for each cell. The row of EMPTY stays 0.
    cdef Py_ssize_t table_size
    cdef double* beliefs
    cdef double* biases
    cdef double* mean_beliefs

    def __cinit__(self, Propagator grid not None, int most_starts, deadline):
        cdef int index, possible_starts, word
        cdef bint has_open_cells
        cdef Line* line
        self.arrays = Arrays()
        self.grid = grid
        self.factors = []
        self.board_size = grid.shared.crossings.size
        self.table_size = self.board_size * grid.colors
        self.beliefs = <double*>self.arrays.new(self.table_size, sizeof(double))
        self.biases = <double*>self.arrays.new(self.table_size, sizeof(double))
        self.mean_beliefs = <double*>self.arrays.new(self.table_size, sizeof(double))
        for index in range(grid.line_count):
            deadline.check()
            line = grid.refit(index)
            possible_starts = 0
            for word in range(line.run_count * line.words):
                possible_starts += bit_count(grid.last_fit.starts[word])
            has_open_cells = possible_starts > line.run_count
            if has_open_cells and possible_starts <= most_starts:
                self.factors.append(Factor.of(grid, index, possible_starts, self.beliefs))

    def run_round(self, double damping, double least_chance, deadline):
        """Give each line a turn, and return how far a cell's chance changed, on average."""
        cdef Factor factor
        cdef double mean_change = 0
        cdef int unchecked_work = WORK_PER_CHECK  # So the first turn checks the deadline.
        for factor in self.factors:
            unchecked_work += factor.marginals.start_count
            if unchecked_work > WORK_PER_CHECK:
                deadline.check()
                unchecked_work = 0
            mean_change += factor.update(damping, least_chance) / len(self.factors)
        return mean_change

    def reinforce(self, double rate, double largest_bias):
        """Add `rate` times each belief to its bias, which stays within `largest_bias` of 0."""
        cdef Py_ssize_t index
        cdef double old_bias, new_bias
        for index in range(self.board_size, self.table_size):
            old_bias = self.biases[index]
            new_bias = max(-largest_bias, min(largest_bias, old_bias + rate * self.beliefs[index]))
            self.beliefs[index] = self.beliefs[index] + new_bias - old_bias
            self.biases[index] = new_bias

    def update_means(self, int rounds):
        """Add the present beliefs to their running means, which then cover `rounds` rounds."""
        cdef Py_ssize_t index
        for index in range(self.board_size, self.table_size):
            self.mean_beliefs[index] += (self.beliefs[index] - self.mean_beliefs[index]) / rounds

    def guess(self, Py_ssize_t cell):
        """Return an open cell's colour with the highest mean belief, and its lead over the next."""
        cdef double best_belief = -DBL_MAX
        cdef double second_belief = -DBL_MAX
        cdef int best_color = EMPTY
        cdef double belief
        cdef int color
        self.grid.valid_cell(cell)
        for color in range(self.grid.colors):
            if not self.grid.may_have(<int>cell, color):
                continue
            belief = self.mean_beliefs[color * self.board_size + cell]
            if belief >= best_belief:
                second_belief = best_belief
                best_belief = belief
                best_color = color
            elif belief > second_belief:
                second_belief = belief
        return best_color, best_belief - second_belief
