# Belief propagation: passing messages between the lines and their cells.
#
# The lines take turns. Each takes its own last message out of the beliefs, weighs its placements by
# what is left, and sends the difference that this makes as its new message.

@cython.final
cdef class Factor:
    """One line, and the messages that it last sent to its open cells."""

    cdef LineMarginals marginals
    cdef int* cells
    cdef double* beliefs  # the whole board's, colour by colour
    cdef Py_ssize_t size
    cdef double* sent
    cdef double* incoming
    cdef double* painted
    cdef double* empty

    @staticmethod
    cdef Factor of(Propagator grid, int line, int starts, double* log_odds):
        cdef Factor self = Factor.__new__(Factor)
        self.marginals = LineMarginals(grid, line, starts)
        self.cells, self.beliefs = grid.lines[line].cells, log_odds
        self.size = grid.shared.crossings.size
        cdef Arrays arrays = self.marginals.arrays
        cdef int planes_size = self.marginals.planes_size()
        self.sent = <double*>arrays.new(planes_size, sizeof(double))
        self.incoming = <double*>arrays.new(planes_size, sizeof(double))
        self.painted = <double*>arrays.new(planes_size, sizeof(double))
        self.empty = <double*>arrays.new(self.marginals.open_count, sizeof(double))
        return self

    cdef inline double* belief(self, int plane, int place) noexcept nogil:
        cdef int cell = self.cells[self.marginals.open[place]]
        return self.beliefs + self.marginals.colors[plane] * self.size + cell

    cdef double update(self, double damping, double floor) noexcept nogil:
        """Send new messages. Return how far a cell's chance of being empty moved, on average."""
        cdef int count = self.marginals.open_count, planes = self.marginals.color_count
        cdef int plane, place, at
        cdef double moved = 0, none, marginal
        cdef double* belief
        for plane in range(planes):
            for place in range(count):
                at = plane * (count + 1) + place
                self.incoming[at] = self.belief(plane, place)[0] - self.sent[at]
        if not self.marginals.chances(self.incoming, self.painted):
            return 0  # a line that floats cannot weigh keeps its messages
        for place in range(count):
            none = 1 + floor
            for plane in range(planes):
                none -= self.painted[plane * (count + 1) + place]
            moved += fabs(none - self.empty[place])
            self.empty[place] = none
            for plane in range(planes):
                at, belief = plane * (count + 1) + place, self.belief(plane, place)
                marginal = log((self.painted[at] + floor) / none)
                belief[0] = marginal + damping * (belief[0] - marginal)
                self.sent[at] = belief[0] - self.incoming[at]
        return moved / count


@cython.final
cdef class Messages:
    """For each colour and cell, in log-odds: its bias plus the last messages of its lines."""

    cdef Arrays arrays
    cdef Propagator grid
    cdef list factors
    cdef Py_ssize_t size, count
    cdef double* log_odds
    cdef double* biases
    cdef double* mean

    def __cinit__(self, Propagator grid not None, int most_starts, deadline):
        cdef int line, starts, word
        cdef Line* own
        self.arrays, self.grid, self.factors = Arrays(), grid, []
        self.size = grid.shared.crossings.size
        self.count = self.size * grid.colors
        self.log_odds = <double*>self.arrays.new(self.count, sizeof(double))
        self.biases = <double*>self.arrays.new(self.count, sizeof(double))
        self.mean = <double*>self.arrays.new(self.count, sizeof(double))
        for line in range(grid.line_count):
            deadline.check()
            own, starts = grid.fitted(line), 0
            for word in range(own.runs * own.words):
                starts += bit_count(grid.found.starts[word])
            if own.runs < starts <= most_starts:
                self.factors.append(Factor.of(grid, line, starts, self.log_odds))

    def pass_round(self, double damping, double floor, deadline):
        """Give each line a turn, and return how far a chance moved, on average."""
        cdef Factor factor
        cdef double moved = 0
        cdef int unchecked_work = WORK_PER_CHECK
        for factor in self.factors:
            unchecked_work += factor.marginals.start_count
            if unchecked_work > WORK_PER_CHECK:
                deadline.check()
                unchecked_work = 0
            moved += factor.update(damping, floor) / len(self.factors)
        return moved

    def reinforce(self, double rate, double most):
        """Add a share of each belief to its own bias, which stays within `most`."""
        cdef Py_ssize_t at
        cdef double bias
        for at in range(self.size, self.count):
            bias = max(-most, min(most, self.biases[at] + rate * self.log_odds[at]))
            self.log_odds[at] = self.log_odds[at] + bias - self.biases[at]
            self.biases[at] = bias

    def average(self, int rounds):
        """Take the beliefs into their mean, as the last of so many rounds."""
        cdef Py_ssize_t at
        for at in range(self.size, self.count):
            self.mean[at] += (self.log_odds[at] - self.mean[at]) / rounds

    def guess(self, Py_ssize_t cell):
        """Return an open cell's likeliest colour, and its log-odds against the next likeliest."""
        cdef double first = -DBL_MAX, second = -DBL_MAX, belief
        cdef int color, likeliest = EMPTY
        self.grid.checked(cell)
        for color in range(self.grid.colors):
            if self.grid.may_have(<int>cell, color):
                belief = self.mean[color * self.size + cell]
                if belief >= first:
                    first, second, likeliest = belief, first, color
                elif belief > second:
                    second = belief
        return likeliest, first - second
