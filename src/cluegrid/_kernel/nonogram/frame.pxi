# The twin of nonogram/_solve/lines/frame.py: what stays fixed while a puzzle is solved.
#
# `Crossings` says where the lines cross, `Lines` holds the clues, and `FitCache` the recent fits.

cdef struct Spot:
    int line
    int position


@cython.final
cdef class Crossings:
    """The spots of each cell: the lines through the cell, and its position on each line."""

    cdef Arrays arrays
    cdef readonly int size
    cdef int line_count
    # The cells of all lines lie end to end. Line n has those from first_cell[n] to first_cell[n+1].
    cdef int* cells
    cdef int* first_cell
    # The spots of all cells lie end to end in the same way.
    cdef Spot* all_spots
    cdef int* first_spot

    def __cinit__(self, lines, int size, deadline):
        cdef int64_t spot_count = sum(map(len, lines))
        cdef int line, cell
        self.arrays = Arrays()
        self.size = size
        self.line_count = len(lines)
        self.cells = <int*>self.arrays.new(spot_count, sizeof(int))
        self.first_cell = <int*>self.arrays.new(self.line_count + 1, sizeof(int))
        self.all_spots = <Spot*>self.arrays.new(spot_count, sizeof(Spot))
        self.first_spot = <int*>self.arrays.new(size + 1, sizeof(int))

        # This is a counting sort. `first_spot` holds each cell's number of spots, then the end of
        # its spots, and at last, once the spots are filled in from the back, their beginning.
        for line in range(self.line_count):
            if line % LINES_PER_CHECK == 0:
                deadline.check()
            self.read_line(line, lines[line])
        for cell in range(size):
            self.first_spot[cell + 1] += self.first_spot[cell]
        for line in reversed(range(self.line_count)):
            if (line + 1) % LINES_PER_CHECK == 0:
                deadline.check()
            self.fill_in_spots(line)

    cdef int read_line(self, int line, cells) except -1:
        """Copy a line's cells, and count a spot for each."""
        cdef int first = self.first_cell[line]
        cdef int length = len(cells)
        cdef int position, cell
        # A range is walked by its start and step, without an int being made for each cell.
        cdef Py_ssize_t start = 0
        cdef Py_ssize_t step = 0
        if type(cells) is range:
            start = cells.start
            step = cells.step
        for position in range(length):
            cell = within(start + position * step if step else cells[position], self.size)
            self.cells[first + position] = cell
            self.first_spot[cell] += 1
        self.first_cell[line + 1] = first + length
        return 0

    cdef void fill_in_spots(self, int line) noexcept:
        cdef int first = self.first_cell[line]
        cdef int length = self.first_cell[line + 1] - first
        cdef int position, cell
        for position in range(length):
            cell = self.cells[first + position]
            self.first_spot[cell] -= 1
            self.all_spots[self.first_spot[cell]] = Spot(line, position)

    def spots(self, Py_ssize_t cell):
        """Return each line through a cell, with the cell's position on that line."""
        cdef int spot
        within(cell, self.size)
        return [
            (self.all_spots[spot].line, self.all_spots[spot].position)
            for spot in range(self.first_spot[cell], self.first_spot[cell + 1])
        ]

    cpdef list beside(self, Py_ssize_t cell, colors):
        """Return the `colors` of the cells just before and after a cell, on each of its lines."""
        cdef int spot, line, index
        within(cell, self.size)
        found = []
        for spot in range(self.first_spot[cell], self.first_spot[cell + 1]):
            line = self.all_spots[spot].line
            index = self.first_cell[line] + self.all_spots[spot].position
            if index > self.first_cell[line]:
                found.append(colors[self.cells[index - 1]])
            if index + 1 < self.first_cell[line + 1]:
                found.append(colors[self.cells[index + 1]])
        return found


@cython.final
cdef class Lines:
    """A frame's lines and clues as C arrays. They never change, so copies of a grid share them."""

    cdef Arrays arrays
    cdef Crossings crossings
    cdef Line* lines
    cdef int count
    cdef int colors
    cdef int64_t option_words  # The words in the options of all the lines.
    cdef int64_t most_set_words  # The words in one set of the longest line.
    cdef int64_t most_run_words  # The most words that any line needs for a set for each run.

    def __cinit__(self, frame, deadline):
        clues = frame.clues
        self.arrays = Arrays()
        self.crossings = <Crossings?>frame.crossings
        self.count = self.crossings.line_count
        self.colors = len(frame.colors)
        self.lines = <Line*>self.arrays.new(self.count, sizeof(Line))
        cdef Run* next_runs = <Run*>self.arrays.new(sum(map(len, clues)), sizeof(Run))
        cdef int* first_cell = self.crossings.first_cell
        cdef Line* line
        cdef int index
        for index in range(self.count):
            if (index + 1) % LINES_PER_CHECK == 0:
                deadline.check()
            line = &self.lines[index]
            line.cells = self.crossings.cells + first_cell[index]
            line.length = first_cell[index + 1] - first_cell[index]
            line.words = line.length // WORD_BITS + 1
            line.first_word = <int>self.option_words
            line.clue = next_runs
            line.run_count = len(clues[index])
            self.read_clue(line, tuple(clues[index]))

            next_runs += line.run_count
            self.option_words += <int64_t>line.words * self.colors
            self.most_set_words = max(self.most_set_words, line.words)
            self.most_run_words = max(self.most_run_words, <int64_t>line.words * line.run_count)

    cdef int read_clue(self, Line* line, tuple clue) except -1:
        """Copy a line's runs, and check that each has a known colour and fits in the line."""
        cdef int previous_color = EMPTY
        cdef int index, color
        cdef Py_ssize_t length
        for index in range(line.run_count):
            run = clue[index]
            length = field(run, RUN_LENGTH)
            color = within(field(run, RUN_COLOR), self.colors)
            within(length - 1, line.length)
            line.clue[index] = Run(<int>length, color, color == previous_color)
            previous_color = color
        return 0


cdef enum:
    FIT_CACHE_WORDS = 1 << 16  # The table is small enough for the processor's cache.
    FITS_BEFORE_CACHING = 3000  # A shorter search is over before a table would pay for itself.
    MOST_CACHED_OPTION_WORDS = 64  # A puzzle with a line whose options take more has no table.


@cython.final
cdef class FitCache:
    """The recent fits, since probing meets the same lines with the same options again and again.

    This is a hash table in which a new entry simply replaces the old entry in its slot. An entry
    has three parts:

    1. One word holds the line's *key*, which is its index plus 1, above a bit that says whether the
       clue fits. An unused entry is 0, and so matches no key.
    2. The options that were asked about.
    3. The options that the fit kept.
    """

    cdef Word* entries  # This is NULL until the table is made.
    cdef int entry_words  # This is 0 if there is never to be a table.
    cdef int slot_bits  # The table has 2 ** slot_bits entries.
    cdef int uncached_fits

    def __cinit__(self, int64_t most_option_words):
        if most_option_words <= MOST_CACHED_OPTION_WORDS:
            self.entry_words = 1 + 2 * <int>most_option_words
            while (self.entry_words << (self.slot_bits + 1)) <= FIT_CACHE_WORDS:
                self.slot_bits += 1

    def __dealloc__(self):
        PyMem_RawFree(self.entries)

    cdef inline const Word* fit(
        self, int index, const Line* line, const Word* options, int colors, Fit* scratch
    ) noexcept nogil:
        """Return the options that some placement uses, or NULL if there is no placement."""
        if self.entries == NULL:
            self.count_uncached_fit()
            return scratch.options if fit(line, options, colors, scratch) else NULL

        cdef int words = colors * line.words
        cdef Word key = index + 1
        cdef Word* entry = self.entry_for(key, options, words)
        cdef Word* asked = entry + 1
        cdef Word* kept = asked + words
        cdef bint does_fit
        cdef int word
        # Gathering the bits that differ compares the whole entry with a single branch.
        cdef Word differences = (entry[0] >> 1) ^ key
        for word in range(words):
            differences |= asked[word] ^ options[word]
        if differences:
            does_fit = fit(line, options, colors, scratch)
            entry[0] = (key << 1) | <Word>does_fit
            for word in range(words):
                asked[word] = options[word]
                kept[word] = scratch.options[word]
        return kept if entry[0] & 1 else NULL

    cdef inline Word* entry_for(self, Word key, const Word* options, int words) noexcept nogil:
        """Return the entry in the slot of a line with these options, by Fibonacci hashing."""
        cdef Word multiplier = 0x9E3779B97F4A7C15ULL  # 2 ** 64 divided by the golden ratio.
        cdef Word mixed = key
        cdef int word
        for word in range(words):
            mixed = (mixed ^ (mixed >> 32) ^ options[word]) * multiplier
        cdef Word slot = mixed >> (WORD_BITS - self.slot_bits)
        return self.entries + slot * self.entry_words

    cdef inline void count_uncached_fit(self) noexcept nogil:
        """Make the table once there have been enough fits. If memory is short, do without it."""
        if self.entry_words and self.uncached_fits < FITS_BEFORE_CACHING:
            self.uncached_fits += 1
            if self.uncached_fits == FITS_BEFORE_CACHING:
                self.entries = <Word*>PyMem_RawCalloc(
                    self.entry_words << self.slot_bits, sizeof(Word)
                )
