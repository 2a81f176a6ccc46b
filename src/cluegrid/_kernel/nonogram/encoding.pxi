# The twin of nonogram/_solve/sat/encoding.py: the clauses that lay the runs of one line.

cdef enum:
    TRUE_LITERAL = 1
    FALSE_LITERAL = -1


def run_clauses(clue, line_fit, color_literals, int first_variable):
    """Yield a list of clauses for each run of a line, and a last list for the cells after them."""
    cdef LineEncoder encoder = LineEncoder(line_fit.options, color_literals, first_variable)
    for (length, color), start_set in zip(clue, line_fit.starts):
        yield encoder.encode_next_run(length, color, start_set)
    yield encoder.encode_cells_after_runs()


@cython.final
cdef class LineEncoder:
    """Writes the clauses of a line's runs, one run after another."""

    cdef Arrays arrays
    cdef list color_literals
    cdef int line_length
    cdef int words
    cdef int next_variable
    cdef Word* options
    cdef Word* open_cells
    cdef Word* run_set  # The present run's starts, and later the cells that the run can cover.
    # For each position, the literal that says that the present run starts there or earlier.
    cdef int* has_started
    # The previous run. The beginning of the line stands in for a run before the first.
    cdef int* previous_has_started
    cdef int previous_length
    cdef int previous_color
    cdef int previous_earliest_end

    def __cinit__(self, options, list color_literals not None, int first_variable):
        cdef int colors = len(options)
        cdef int color, word, position
        self.arrays = Arrays()
        self.color_literals = color_literals
        self.next_variable = first_variable
        self.line_length = len(color_literals[EMPTY])
        self.words = self.line_length // WORD_BITS + 1
        self.options = <Word*>self.arrays.new(colors * self.words, sizeof(Word))
        self.open_cells = <Word*>self.arrays.new(self.words, sizeof(Word))
        self.run_set = <Word*>self.arrays.new(self.words, sizeof(Word))
        self.has_started = <int*>self.arrays.new(self.line_length, sizeof(int))
        self.previous_has_started = <int*>self.arrays.new(self.line_length, sizeof(int))
        for color in range(colors):
            read_int(options[color], self.options + color * self.words, self.words)
        for word in range(self.words):
            self.open_cells[word] = undecided(self.options, colors, self.words, word)
        for position in range(self.line_length):
            self.previous_has_started[position] = TRUE_LITERAL

    cdef list encode_next_run(self, int length, int color, start_set):
        """Return the clauses of the next run, which then becomes the previous run."""
        cdef int first_start = (start_set & -start_set).bit_length() - 1
        cdef int last_start = start_set.bit_length() - 1
        cdef int first_variable = self.next_variable
        cdef list clauses = []
        cdef int variable
        # The run must lie within the line, from its first start to its last.
        within(length - 1, self.line_length)
        within(first_start, self.line_length - length + 1)
        within(last_start, self.line_length - length + 1)
        read_int(start_set, self.run_set, self.words)
        self.make_order_literals(last_start)

        # A run that has started by one position has also started by the next.
        for variable in range(first_variable, self.next_variable - 1):
            clauses.append((-variable, variable + 1))
        self.add_starts_after_previous(clauses, color, first_start, last_start)
        self.add_empty_between(clauses, last_start)
        covered_wide(self.run_set, length, self.words)
        self.add_painted_inside(clauses, length, color, first_start, last_start)

        self.previous_has_started, self.has_started = self.has_started, self.previous_has_started
        self.previous_length = length
        self.previous_color = color
        self.previous_earliest_end = first_start + length
        return clauses

    cdef list encode_cells_after_runs(self):
        """Return the clauses that make a cell empty if it lies after the last run."""
        cdef list is_empty = self.color_literals[EMPTY]
        cdef list clauses = []
        cdef int cell, last_has_ended
        for cell in range(self.previous_earliest_end, self.line_length):
            if self.may_be_painted(cell):
                last_has_ended = self.previous_has_started[cell - self.previous_length]
                clauses.append((-last_has_ended, is_empty[cell]))
        return clauses

    cdef void make_order_literals(self, int last_start) noexcept:
        """Fill in `has_started`, with a new variable for each start of the run but the last."""
        cdef int literal = FALSE_LITERAL
        cdef int position
        for position in range(self.line_length):
            if position == last_start:
                literal = TRUE_LITERAL
            elif contains(self.run_set, position):
                literal = self.next_variable
                self.next_variable += 1
            self.has_started[position] = literal

    cdef int add_starts_after_previous(
        self, list clauses, int color, int first_start, int last_start
    ) except -1:
        """Add the clauses that let the run start only after the previous run, and any gap."""
        cdef int gap = 1 if color == self.previous_color else 0
        cdef int distance = self.previous_length + gap
        cdef int start, previous_has_ended
        for start in range(first_start, last_start + 1):
            previous_has_ended = order_literal(self.previous_has_started, start - distance)
            if contains(self.run_set, start) and previous_has_ended != TRUE_LITERAL:
                clauses.append((-self.has_started[start], previous_has_ended))
        return 0

    cdef int add_empty_between(self, list clauses, int last_start) except -1:
        """Add the clauses that make a cell empty if it lies between the previous run and this."""
        cdef list is_empty = self.color_literals[EMPTY]
        cdef int cell, previous_has_ended
        for cell in range(self.previous_earliest_end, last_start):
            if self.may_be_painted(cell):
                previous_has_ended = self.previous_has_started[cell - self.previous_length]
                clauses.append((-previous_has_ended, self.has_started[cell], is_empty[cell]))
        return 0

    cdef int add_painted_inside(
        self, list clauses, int length, int color, int first_start, int last_start
    ) except -1:
        """Add the clauses that give an open cell the run's colour if the run covers the cell."""
        cdef list has_color = self.color_literals[color]
        cdef int cell, has_ended
        for cell in range(first_start, last_start + length):
            if contains(self.run_set, cell) and contains(self.open_cells, cell):
                has_ended = order_literal(self.has_started, cell - length)
                clauses.append((-self.has_started[cell], has_ended, has_color[cell]))
        return 0

    cdef inline bint may_be_painted(self, int cell) noexcept:
        cdef const Word* may_be_empty = self.options + EMPTY * self.words
        return contains(self.open_cells, cell) or not contains(may_be_empty, cell)


cdef inline int order_literal(const int* has_started, int position) noexcept:
    """Return the literal that says that a run has started by a position, which may be negative."""
    return has_started[position] if position >= 0 else FALSE_LITERAL
