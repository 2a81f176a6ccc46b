# What stays fixed while a puzzle is solved: where its lines cross, and the remembered fits.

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


cdef enum:
    MEMO_WORDS = 1 << 16  # few enough for the processor's cache
    FITS_BEFORE_MEMO = 3000  # a shorter search is over before a table would pay for itself
    MOST_MEMO_OPTIONS = 64  # words of one line


@cython.final
cdef class Lines:
    """A frame's lines and clues as C arrays. They never change, so copies of a grid share them."""

    cdef Arrays arrays
    cdef Crossings crossings
    cdef Line* lines
    cdef int count, colors
    cdef int64_t words, most_words, most_run_words  # in all options; in one set; in one sweep

    def __cinit__(self, frame, deadline):
        clues = frame.clues
        self.arrays, self.crossings = Arrays(), <Crossings?>frame.crossings
        self.count, self.colors = self.crossings.line_count, len(frame.colors)
        self.lines = <Line*>self.arrays.new(self.count, sizeof(Line))
        cdef Run* runs = <Run*>self.arrays.new(sum(map(len, clues)), sizeof(Run))
        cdef int* first_cell = self.crossings.first_cell
        cdef Line* line
        cdef int index
        for index in range(self.count):
            if (index + 1) % LINES_PER_CHECK == 0:
                deadline.check()
            line = &self.lines[index]
            line.cells = self.crossings.cells + first_cell[index]
            line.length = first_cell[index + 1] - first_cell[index]
            line.words, line.first_word = line.length // WORD_BITS + 1, <int>self.words
            line.clue, line.runs = runs, len(clues[index])
            self.read_clue(line, tuple(clues[index]))
            runs += line.runs
            self.words += <int64_t>line.words * self.colors
            self.most_words = max(self.most_words, line.words)
            self.most_run_words = max(self.most_run_words, <int64_t>line.words * line.runs)

    cdef int read_clue(self, Line* line, tuple clue) except -1:
        cdef int index, color, before = EMPTY
        cdef Py_ssize_t length
        for index in range(line.runs):
            run = clue[index]
            length, color = field(run, 0), within(field(run, 1), self.colors)
            line.clue[index] = Run(within(length - 1, line.length) + 1, color, color == before)
            before = color
        return 0


@cython.final
cdef class Memo:
    """Recent fits, since probing meets the same lines again and again.

    It is a hash table in which a new entry simply replaces the old one in its slot. An entry is a
    line's number and whether it fits, its options, and the options kept.
    """

    cdef Word* entries
    cdef int entry_words, slot_bits, unremembered

    def __cinit__(self, int64_t most_options):
        if most_options <= MOST_MEMO_OPTIONS:
            self.entry_words = 1 + 2 * <int>most_options
            while self.entry_words << (self.slot_bits + 1) <= MEMO_WORDS:
                self.slot_bits += 1

    def __dealloc__(self):
        PyMem_RawFree(self.entries)

    cdef inline const Word* fit(
        self, int index, const Line* line, const Word* options, int colors, Fit* found
    ) noexcept nogil:
        """Return the options that some placement uses, or NULL if there is no placement."""
        if self.entries == NULL:
            self.wait()
            return found.options if fit(line, options, colors, found) else NULL
        cdef int words = colors * line.words, word
        cdef Word name = index + 1, mixed = name
        for word in range(words):
            mixed = (mixed ^ mixed >> 32 ^ options[word]) * 0x9E3779B97F4A7C15ULL  # Fibonacci
        cdef Word* entry = self.entries + (mixed >> (64 - self.slot_bits)) * self.entry_words
        cdef Word differences = entry[0] >> 1 ^ name
        for word in range(words):
            differences |= entry[1 + word] ^ options[word]
        if differences:
            entry[0] = name << 1 | <Word>fit(line, options, colors, found)
            for word in range(words):
                entry[1 + word], entry[1 + words + word] = options[word], found.options[word]
        return entry + 1 + words if entry[0] & 1 else NULL

    cdef inline void wait(self) noexcept nogil:
        """Make the table when its time has come. If there is no memory for it, do without."""
        if self.entry_words and self.unremembered < FITS_BEFORE_MEMO:
            self.unremembered += 1
            if self.unremembered == FITS_BEFORE_MEMO:
                self.entries = <Word*>PyMem_RawCalloc(self.entry_words << self.slot_bits, 8)
