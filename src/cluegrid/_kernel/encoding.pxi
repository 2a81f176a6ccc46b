# The clauses that lay the runs of one line, in the order encoding.

cdef enum:
    TRUE_LITERAL = 1
    FALSE_LITERAL = -1


def run_clauses(clue, found, has, int variable):
    """Yield the clauses of each run, with new variables from `variable` up."""
    cdef LineClauses line = LineClauses(found.options, has, variable)
    for (length, color), starts in zip(clue, found.starts):
        yield line.next_run(length, color, starts)
    yield line.beyond()


@cython.final
cdef class LineClauses:
    cdef Arrays arrays
    cdef list has
    cdef int size, words, variable
    cdef Word* empty
    cdef Word* open_cells
    cdef Word* starts
    # For each position, the literal that says that a run starts there or before.
    cdef int* started
    cdef int* earlier
    cdef int earlier_length, earlier_color, after_earlier

    def __cinit__(self, options, list has not None, int variable):
        cdef int colors = len(options), color, word, position
        self.arrays, self.has, self.variable = Arrays(), has, variable
        self.size = len(has[EMPTY])
        self.words = self.size // WORD_BITS + 1
        self.empty = <Word*>self.arrays.new(colors * self.words, sizeof(Word))
        self.open_cells = <Word*>self.arrays.new(self.words, sizeof(Word))
        self.starts = <Word*>self.arrays.new(self.words, sizeof(Word))
        self.started = <int*>self.arrays.new(self.size, sizeof(int))
        self.earlier = <int*>self.arrays.new(self.size, sizeof(int))
        for color in range(colors):
            read_int(options[color], self.empty + color * self.words, self.words)
        for word in range(self.words):
            self.open_cells[word] = undecided(self.empty, colors, self.words, word)
        # The beginning of the line stands in for a run before the first.
        for position in range(self.size):
            self.earlier[position] = TRUE_LITERAL

    cdef list next_run(self, int length, int color, starts):
        cdef int first = (starts & -starts).bit_length() - 1, last = starts.bit_length() - 1
        cdef int room = self.earlier_length + (color == self.earlier_color), p, literal
        cdef list clauses = [], is_empty = self.has[EMPTY], is_painted = self.has[color]
        cdef int* started = self.started
        within(first, self.size - within(length - 1, self.size))
        within(last, self.size - length + 1)
        read_int(starts, self.starts, self.words)
        cdef int first_variable = self.variable
        self.order_literals(last)

        # A run that has started stays started.
        for literal in range(first_variable, self.variable - 1):
            clauses.append((-literal, literal + 1))
        # It starts only after the run before it has ended.
        for p in range(first, last + 1):
            if holds(self.starts, p) and literal_at(self.earlier, p - room) != TRUE_LITERAL:
                clauses.append((-started[p], literal_at(self.earlier, p - room)))
        # A cell between the two is empty.
        for p in range(self.after_earlier, last):
            if self.is_paintable(p):
                clauses.append((-self.earlier[p - self.earlier_length], started[p], is_empty[p]))
        # A cell inside it has its colour.
        covered_wide(self.starts, length, self.words)
        for p in range(first, last + length):
            if holds(self.starts, p) and holds(self.open_cells, p):
                clauses.append((-started[p], literal_at(started, p - length), is_painted[p]))

        self.earlier, self.started = started, self.earlier
        self.earlier_length, self.earlier_color, self.after_earlier = length, color, first + length
        return clauses

    cdef list beyond(self):
        """A cell after the last run is empty."""
        cdef int p
        return [
            (-self.earlier[p - self.earlier_length], self.has[EMPTY][p])
            for p in range(self.after_earlier, self.size)
            if self.is_paintable(p)
        ]

    cdef void order_literals(self, int last) noexcept:
        cdef int literal = FALSE_LITERAL, position
        for position in range(self.size):
            if position == last:
                literal = TRUE_LITERAL
            elif holds(self.starts, position):
                literal = self.variable
                self.variable += 1
            self.started[position] = literal

    cdef inline bint is_paintable(self, int position) noexcept:
        return holds(self.open_cells, position) or not holds(self.empty, position)


cdef inline int literal_at(const int* started, int position) noexcept:
    return started[position] if position >= 0 else FALSE_LITERAL
