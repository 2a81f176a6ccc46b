# Constraint propagation: line logic, carried across crossing lines until nothing changes.
#
# A queue holds the lines that may have something new to say. Where Python tries a colour on a copy,
# the kernel notes each change on a *trail*, and takes them back afterwards.

cdef enum:
    WORK_PER_CHECK = 100_000  # of the deadline, in words swept: a few milliseconds
    REFUTED = -2  # in place of a gain; Cython keeps -1 for an exception

cdef struct CellColor:
    int cell
    int color


cdef class Propagator:
    """The colours that each cell may still have. All lines through a cell always agree on it."""

    cdef readonly object frame
    cdef readonly int64_t surplus, fits
    cdef Lines shared
    cdef Memo memo  # shared with its copies, which are therefore for one thread at a time
    cdef Arrays arrays
    cdef Line* lines
    cdef Spot* spots
    cdef int* first_spot
    cdef int colors, line_count
    cdef Word* planes  # the options of every line
    cdef Fit found
    cdef Word* asked  # the options that a caller of `fit` passed
    cdef bint is_broken
    # The queue is a ring, in which no line stands twice.
    cdef int* queue
    cdef char* is_waiting
    cdef int head, waiting
    cdef CellColor* trail
    cdef Py_ssize_t trail_length, trail_room
    cdef bint is_trying
    cdef object deadline
    cdef int64_t unchecked_work

    def __init__(self, frame, deadline):
        self.set_up(frame, Lines(frame, deadline))
        self.memo = Memo(self.shared.most_words * self.colors)
        cdef int index, color, word
        cdef Line* line
        for index in range(self.line_count):
            line = &self.lines[index]
            for color in range(self.colors):
                for word in range(line.words):
                    self.cells_with(index, color)[word] = (
                        ~<Word>0 if word < line.words - 1 else bit_of(line.length) - 1
                    )
            self.enqueue(index)
        self.surplus = <int64_t>self.shared.crossings.size * (self.colors - 1)
        for index, given in enumerate(frame.givens):
            if (index + 1) % LINES_PER_CHECK == 0:
                deadline.check()
            self.keep_only(self.checked(field(given, 0)), within(field(given, 1), self.colors))
        marks = frame.marks
        index = 0
        for color in marks.tolist() if type(marks) is memoryview else marks:
            if color >= 0:
                self.keep_only(self.checked(index), within(color, self.colors))
            index += 1
            if index % CELLS_PER_CHECK == 0:
                deadline.check()

    @cython.final
    cdef int set_up(self, frame, Lines shared) except -1:
        self.frame, self.shared, self.arrays = frame, shared, Arrays()
        self.lines, self.line_count, self.colors = shared.lines, shared.count, shared.colors
        self.spots, self.first_spot = shared.crossings.all_spots, shared.crossings.first_spot
        self.planes = <Word*>self.arrays.new(shared.words, sizeof(Word))
        self.queue = <int*>self.arrays.new(shared.count, sizeof(int))
        self.is_waiting = <char*>self.arrays.new(shared.count, sizeof(char))
        self.asked = <Word*>self.arrays.new(shared.most_words * self.colors, sizeof(Word))
        self.found.options = <Word*>self.arrays.new(shared.most_words * self.colors, sizeof(Word))
        self.found.starts = <Word*>self.arrays.new(shared.most_run_words, sizeof(Word))
        self.found.passable = <Word*>self.arrays.new(shared.most_run_words, sizeof(Word))
        self.found.spare = <Word*>self.arrays.new(2 * shared.most_words, sizeof(Word))
        return 0

    def __dealloc__(self):
        PyMem_RawFree(self.trail)

    def copy(self):
        cdef Propagator twin = Propagator.__new__(type(self))
        cdef int place
        twin.set_up(self.frame, self.shared)
        memcpy(twin.planes, self.planes, <size_t>self.shared.words * sizeof(Word))
        twin.memo, twin.surplus, twin.is_broken = self.memo, self.surplus, self.is_broken
        for place in range(self.waiting):
            twin.enqueue(self.queue[(self.head + place) % self.line_count])
        return twin

    # Changing the options. What follows from a change is left to the next propagation.

    def fix(self, Py_ssize_t cell, Py_ssize_t color):
        """Rule out all colours of a cell but one."""
        self.keep_only(self.checked(cell), within(color, self.colors))

    def exclude(self, Py_ssize_t cell, Py_ssize_t color):
        """Rule out one colour of a cell."""
        if self.may_have(self.checked(cell), within(color, self.colors)):
            self.rule_out(<int>cell, <int>color, -1)

    def keep(self, Py_ssize_t line, options):
        """Rule out all in a line but `options`."""
        cdef int words = self.lines[within(line, self.line_count)].words, color
        for color in range(self.colors):
            read_int(options[color], self.found.options + color * words, words)
        self.narrow_to(<int>line, self.found.options, -1)

    @cython.final
    cdef int keep_only(self, int cell, int color) except -1 nogil:
        cdef int other
        for other in range(self.colors):
            if other != color and self.may_have(cell, other):
                self.rule_out(cell, other, -1)
        return 0

    @cython.final
    cdef inline int narrow_to(self, int index, const Word* options, int source) except -1 nogil:
        cdef Line* line = &self.lines[index]
        cdef Word* own = self.planes + line.first_word
        cdef Word lost
        cdef int color, word
        for color in range(self.colors):
            for word in range(line.words):
                lost = own[color * line.words + word] & ~options[color * line.words + word]
                while lost:
                    self.rule_out(line.cells[word * WORD_BITS + lowest(lost)], color, source)
                    lost &= lost - 1
        return 0

    @cython.final
    cdef inline int rule_out(self, int cell, int color, int source) except -1 nogil:
        """Take a colour that it has from a cell, and queue its lines but `source`."""
        cdef int spot
        if self.is_trying:
            if self.trail_length == self.trail_room:
                self.grow_trail()
            self.trail[self.trail_length] = CellColor(cell, color)
            self.trail_length += 1
        self.surplus -= 1
        for spot in range(self.first_spot[cell], self.first_spot[cell + 1]):
            self.flip(self.spots[spot], color)
            if self.spots[spot].line != source:
                self.enqueue(self.spots[spot].line)
        return 0

    @cython.final
    cdef inline void flip(self, Spot spot, int color) noexcept nogil:
        cdef unsigned int position = spot.position
        self.cells_with(spot.line, color)[position // WORD_BITS] ^= bit_of(position)

    # Propagating

    def propagate(self, deadline):
        """Work the lines until none changes. False means a contradiction."""
        self.heed(deadline)
        return self.work_queue() == 1

    @cython.final
    cdef int work_queue(self) except -1 nogil:
        cdef Line* line
        cdef const Word* options
        cdef const Word* kept
        cdef int index
        while self.waiting and not self.is_broken:
            line = &self.lines[self.queue[self.head]]
            self.spend(line)
            index = self.dequeue()
            options = self.planes + line.first_word
            kept = self.memo.fit(index, line, options, self.colors, &self.found)
            if kept != NULL:
                self.narrow_to(index, kept, index)
            else:
                self.is_broken = True
        return not self.is_broken

    @cython.final
    cdef inline void enqueue(self, int line) noexcept nogil:
        cdef int place = self.head + self.waiting
        if not self.is_waiting[line]:
            self.is_waiting[line] = True
            self.queue[place if place < self.line_count else place - self.line_count] = line
            self.waiting += 1

    @cython.final
    cdef inline int dequeue(self) noexcept nogil:
        cdef int line = self.queue[self.head]
        self.head = self.head + 1 if self.head + 1 < self.line_count else 0
        self.waiting -= 1
        self.is_waiting[line] = False
        return line

    @cython.final
    cdef int heed(self, deadline) except -1:
        self.deadline = deadline
        return self.check_deadline()

    @cython.final
    cdef inline int spend(self, const Line* line) except -1 nogil:
        self.fits += 1
        self.unchecked_work += <int64_t>line.words * (line.runs + self.colors)
        return self.check_deadline() if self.unchecked_work > WORK_PER_CHECK else 0

    @cython.final
    cdef int check_deadline(self) except -1 with gil:
        self.unchecked_work = 0
        self.deadline.check()
        return 0

    # Trying a colour

    def gain(self, Py_ssize_t cell, Py_ssize_t color, deadline):
        """Count what a colour would rule out in a propagated grid. None is a contradiction."""
        self.heed(deadline)
        cdef int64_t gain = self.try_color(self.checked(cell), within(color, self.colors))
        return None if gain == REFUTED else gain

    @cython.final
    cdef int64_t try_color(self, int cell, int color) except -1 nogil:
        if not self.work_queue():
            return REFUTED
        self.is_trying = True
        try:
            self.keep_only(cell, color)
            return self.trail_length if self.work_queue() else REFUTED
        finally:
            self.take_back()

    @cython.final
    cdef void take_back(self) noexcept nogil:
        cdef CellColor change
        cdef Py_ssize_t place
        cdef int spot
        for place in range(self.trail_length):
            change = self.trail[place]
            for spot in range(self.first_spot[change.cell], self.first_spot[change.cell + 1]):
                self.flip(self.spots[spot], change.color)
        while self.waiting:
            self.dequeue()
        self.surplus += self.trail_length
        self.trail_length, self.is_trying, self.is_broken = 0, False, False

    @cython.final
    cdef int grow_trail(self) except -1 with gil:
        cdef Py_ssize_t room = 2 * self.trail_room + 256
        cdef void* trail = PyMem_RawRealloc(self.trail, room * sizeof(CellColor))
        if trail == NULL:
            raise MemoryError
        self.trail, self.trail_room = <CellColor*>trail, room
        return 0

    # Reading the options

    def options(self, Py_ssize_t line):
        cdef int words = self.lines[within(line, self.line_count)].words, color
        return [as_int(self.cells_with(<int>line, color), words) for color in range(self.colors)]

    def fit(self, Py_ssize_t line, options):
        """Fit a line's clue to any options. Return the starts and the options that are left."""
        cdef Line* own = &self.lines[within(line, self.line_count)]
        cdef int words = own.words, color, run
        for color in range(self.colors):
            read_int(options[color], self.asked + color * words, words)
            self.asked[color * words + words - 1] &= bit_of(own.length) - 1
        if not fit(own, self.asked, self.colors, &self.found):
            return None
        return (
            [as_int(self.found.starts + run * words, words) for run in range(own.runs)],
            [as_int(self.found.options + color * words, words) for color in range(self.colors)],
        )

    def narrowings(self, lines):
        """Return the lines that line solving would narrow, or None if one is broken."""
        cdef list narrowings = []
        cdef Line* own
        cdef int words, color
        for line in lines:
            own = &self.lines[within(line, self.line_count)]
            options, words = self.planes + own.first_word, own.words
            if not fit(own, options, self.colors, &self.found):
                return None
            if memcmp(options, self.found.options, self.colors * words * sizeof(Word)):
                kept = self.found.options
                after = [as_int(kept + color * words, words) for color in range(self.colors)]
                narrowings.append((line, tuple(self.options(line)), tuple(after)))
        return narrowings

    def starts(self, Py_ssize_t line):
        """Return where each run of a line can start, in a propagated grid."""
        cdef Line* own = self.fitted(within(line, self.line_count))
        cdef int run
        return [as_int(self.found.starts + run * own.words, own.words) for run in range(own.runs)]

    def colors_of(self, Py_ssize_t cell):
        cdef int color
        self.checked(cell)
        return [color for color in range(self.colors) if self.may_have(<int>cell, color)]

    def open_cells(self, deadline=None):
        cdef int cell
        cells = []
        for cell in range(self.shared.crossings.size if self.surplus else 0):
            if cell % WORK_PER_CHECK == 0 and deadline is not None:
                deadline.check()
            if self.is_open(self.spots[self.first_spot[cell]]):
                cells.append(cell)
        return cells

    def open_spots(self):
        """Count the undecided cells, each once for every line that it is on."""
        cdef int64_t count = 0
        cdef int index, word
        for index in range(self.line_count):
            for word in range(self.lines[index].words):
                count += bit_count(self.open_word(index, word))
        return count

    def coloring(self, deadline=None):
        """Return the puzzle's own colour for each cell, or for an undecided one, its highest."""
        cdef list own = list(self.frame.colors)
        cdef list coloring = own[:1] * self.shared.crossings.size
        cdef int index, color, word
        cdef Line* line
        cdef Word cells
        for color in range(EMPTY + 1, self.colors):
            ink = own[color]
            for index in range(self.line_count):
                if (index + 1) % LINES_PER_CHECK == 0 and deadline is not None:
                    deadline.check()
                line = &self.lines[index]
                for word in range(line.words):
                    cells = self.cells_with(index, color)[word]
                    while cells:
                        coloring[line.cells[word * WORD_BITS + lowest(cells)]] = ink
                        cells &= cells - 1
        return tuple(coloring)

    @cython.final
    cdef Line* fitted(self, int index) except NULL:
        """Leave a line's fit in `found`."""
        cdef Line* line = &self.lines[index]
        if not fit(line, self.planes + line.first_word, self.colors, &self.found):
            raise AssertionError("a propagated grid has no contradiction")
        return line

    @cython.final
    cdef inline int checked(self, Py_ssize_t cell) except -1:
        return within(cell, self.shared.crossings.size)

    @cython.final
    cdef inline Word* cells_with(self, int line, int color) noexcept nogil:
        return self.planes + self.lines[line].first_word + color * self.lines[line].words

    @cython.final
    cdef inline bint may_have(self, int cell, int color) noexcept nogil:
        cdef Spot spot = self.spots[self.first_spot[cell]]
        return holds(self.cells_with(spot.line, color), spot.position)

    @cython.final
    cdef inline Word open_word(self, int line, int word) noexcept nogil:
        return undecided(self.cells_with(line, EMPTY), self.colors, self.lines[line].words, word)

    @cython.final
    cdef inline bint is_open(self, Spot spot) noexcept nogil:
        return self.open_word(spot.line, spot.position // WORD_BITS) & bit_of(spot.position) != 0
