# The twin of nonogram/_solve/lines/propagator.py: line logic, carried across crossing lines.
#
# A queue holds the lines that have changed since they were last solved. Where Python tries a colour
# on a copy of the grid, the kernel records each change on a *trail*, and undoes them afterwards.

cdef enum:
    REFUTED = -2  # In place of a gain. The result -1 signals an exception.
    NO_LINE = -1

# A colour that a cell has lost.
cdef struct Loss:
    int cell
    int color
    int line  # The line whose solving found the loss, or NO_LINE.


cdef class Propagator:
    """The dense colours that each cell may still have. All lines through a cell agree on it."""

    cdef readonly object frame
    cdef readonly int64_t surplus, fits
    # These two are shared with the copies, which are therefore for one thread at a time.
    cdef Lines shared
    cdef FitCache fit_cache
    cdef Arrays arrays

    # These are shortcuts to parts of `shared`.
    cdef Line* lines
    cdef Spot* spots
    cdef int* first_spot
    cdef int colors, line_count

    cdef Word* all_options  # The options of every line, one line after another.
    cdef Fit last_fit
    cdef Word* asked_options  # The options that a caller of `fit` passed.
    cdef bint has_contradiction
    cdef int broken_line  # The line of the latest contradiction.

    # The queue is a ring buffer, in which no line stands twice.
    cdef int* queue
    cdef char* is_queued
    cdef int queue_head, queue_length

    # The trail lists the colours that were ruled out in the latest trial.
    cdef Loss* trail
    cdef Py_ssize_t trail_length, trail_capacity
    cdef bint is_in_trial

    cdef object deadline
    cdef int64_t unchecked_work

    def __init__(self, frame, deadline):
        cdef int line
        self.set_up(frame, Lines(frame, deadline))
        self.fit_cache = FitCache(self.shared.most_set_words * self.colors)
        for line in range(self.line_count):
            self.allow_every_color(line)
            self.enqueue(line)
        self.surplus = <int64_t>self.shared.crossings.size * (self.colors - 1)
        self.fix_givens(frame.givens, deadline)
        self.fix_marks(frame.marks, deadline)

    @cython.final
    cdef int set_up(self, frame, Lines shared) except -1:
        """Make the arrays of a new grid or of a copy."""
        self.frame = frame
        self.shared = shared
        self.lines = shared.lines
        self.line_count = shared.count
        self.colors = shared.colors
        self.spots = shared.crossings.all_spots
        self.first_spot = shared.crossings.first_spot

        cdef int64_t most_option_words = shared.most_set_words * self.colors
        self.arrays = Arrays()
        self.all_options = <Word*>self.arrays.new(shared.option_words, sizeof(Word))
        self.queue = <int*>self.arrays.new(shared.count, sizeof(int))
        self.is_queued = <char*>self.arrays.new(shared.count, sizeof(char))
        self.asked_options = <Word*>self.arrays.new(most_option_words, sizeof(Word))
        self.last_fit.options = <Word*>self.arrays.new(most_option_words, sizeof(Word))
        self.last_fit.starts = <Word*>self.arrays.new(shared.most_run_words, sizeof(Word))
        self.last_fit.passable = <Word*>self.arrays.new(shared.most_run_words, sizeof(Word))
        self.last_fit.scratch = <Word*>self.arrays.new(2 * shared.most_set_words, sizeof(Word))
        return 0

    @cython.final
    cdef inline void allow_every_color(self, int line) noexcept:
        cdef int last_word = self.lines[line].words - 1
        cdef Word* cells
        cdef int color, word
        for color in range(self.colors):
            cells = self.cells_with(line, color)
            for word in range(last_word):
                cells[word] = ~<Word>0
            cells[last_word] = bit_of(self.lines[line].length) - 1

    @cython.final
    cdef int fix_givens(self, givens, deadline) except -1:
        cdef int index, cell, color
        for index, given in enumerate(givens):
            if (index + 1) % LINES_PER_CHECK == 0:
                deadline.check()
            cell = self.valid_cell(field(given, 0))
            color = within(field(given, 1), self.colors)
            self.keep_only(cell, color)
        return 0

    @cython.final
    cdef int fix_marks(self, marks, deadline) except -1:
        cdef int cell = 0
        cdef int color
        if type(marks) is memoryview:
            marks = marks.tolist()  # A list is quicker to walk.
        for color in marks:
            if color >= 0:
                self.keep_only(self.valid_cell(cell), within(color, self.colors))
            cell += 1
            if cell % CELLS_PER_CHECK == 0:
                deadline.check()
        return 0

    def __dealloc__(self):
        PyMem_RawFree(self.trail)

    def copy(self):
        """Return a propagator with the same options and queue, which changes independently."""
        cdef Propagator duplicate = Propagator.__new__(type(self))
        duplicate.set_up(self.frame, self.shared)
        duplicate.fit_cache = self.fit_cache
        duplicate.take_state_of(self)
        return duplicate

    @cython.final
    cdef void take_state_of(self, Propagator other) noexcept:
        """Take on the options and the queue of a grid that has the same lines and colours."""
        cdef int offset
        memcpy(self.all_options, other.all_options, <size_t>self.shared.option_words * sizeof(Word))
        self.surplus = other.surplus
        self.has_contradiction = other.has_contradiction
        while self.queue_length:
            self.dequeue()
        for offset in range(other.queue_length):
            self.enqueue(other.queue[(other.queue_head + offset) % other.line_count])

    # Changing the options. What follows from a change is left to the next propagation.

    def fix(self, Py_ssize_t cell, Py_ssize_t color):
        """Rule out every colour of a cell except `color`."""
        self.keep_only(self.valid_cell(cell), within(color, self.colors))

    def exclude(self, Py_ssize_t cell, Py_ssize_t color):
        """Rule out one colour of a cell."""
        if self.may_have(self.valid_cell(cell), within(color, self.colors)):
            self.rule_out(<int>cell, <int>color, NO_LINE)

    def keep(self, Py_ssize_t line, options):
        """Rule out every option of a line that is not in `options`."""
        cdef int words = self.lines[within(line, self.line_count)].words
        cdef int color
        for color in range(self.colors):
            read_int(options[color], self.last_fit.options + color * words, words)
        self.narrow_to(<int>line, self.last_fit.options, NO_LINE)

    @cython.final
    cdef int keep_only(self, int cell, int color) except -1 nogil:
        """Do what `fix` does, for a cell and a colour that are known to be valid."""
        cdef int other_color
        for other_color in range(self.colors):
            if other_color != color and self.may_have(cell, other_color):
                self.rule_out(cell, other_color, NO_LINE)
        return 0

    @cython.final
    cdef inline int narrow_to(self, int index, const Word* kept, int solved_line) except -1 nogil:
        """Rule out every option of a line that is not in `kept`, as `rule_out` does."""
        cdef Line* line = &self.lines[index]
        cdef Word* options = self.all_options + line.first_word
        cdef Word lost
        cdef int color, word, cell
        for color in range(self.colors):
            for word in range(line.words):
                lost = options[color * line.words + word] & ~kept[color * line.words + word]
                while lost:
                    cell = line.cells[word * WORD_BITS + lowest(lost)]
                    self.rule_out(cell, color, solved_line)
                    lost = without_lowest(lost)
        return 0

    @cython.final
    cdef inline int rule_out(self, int cell, int color, int solved_line) except -1 nogil:
        """Rule out a colour that a cell still has, and queue its lines other than `solved_line`."""
        cdef int spot
        if self.is_in_trial:
            if self.trail_length == self.trail_capacity:
                self.grow_trail()
            self.trail[self.trail_length] = Loss(cell, color, solved_line)
            self.trail_length += 1
        self.surplus -= 1
        for spot in range(self.first_spot[cell], self.first_spot[cell + 1]):
            self.flip(self.spots[spot], color)
            if self.spots[spot].line != solved_line:
                self.enqueue(self.spots[spot].line)
        return 0

    @cython.final
    cdef inline void flip(self, Spot spot, int color) noexcept nogil:
        """Take a colour from a spot that has it, or give it back to a spot that lacks it."""
        cdef unsigned int position = spot.position
        self.cells_with(spot.line, color)[position // WORD_BITS] ^= bit_of(position)

    # Propagating

    def propagate(self, deadline):
        """Solve the queued lines until no line changes. Return False on a contradiction."""
        self.set_deadline(deadline)
        return self.solve_queued_lines() == 1

    @cython.final
    cdef int solve_queued_lines(self) except -1 nogil:
        """Do what `propagate` does, under the deadline that was set last."""
        cdef Line* line
        cdef const Word* options
        cdef const Word* kept
        cdef int index
        while self.queue_length and not self.has_contradiction:
            line = &self.lines[self.queue[self.queue_head]]
            self.count_fit(line)  # If the deadline has passed, the line stays in the queue.
            index = self.dequeue()
            options = self.all_options + line.first_word
            kept = self.fit_cache.fit(index, line, options, self.colors, &self.last_fit)
            if kept != NULL:
                self.narrow_to(index, kept, index)
            else:
                self.has_contradiction = True
                self.broken_line = index
        return not self.has_contradiction

    # The ring buffer wraps around by a comparison, since `%` would cost a division.

    @cython.final
    cdef inline void enqueue(self, int line) noexcept nogil:
        cdef int tail = self.queue_head + self.queue_length
        if not self.is_queued[line]:
            self.is_queued[line] = True
            if tail >= self.line_count:
                tail -= self.line_count
            self.queue[tail] = line
            self.queue_length += 1

    @cython.final
    cdef inline int dequeue(self) noexcept nogil:
        cdef int line = self.queue[self.queue_head]
        cdef int next_head = self.queue_head + 1
        self.queue_head = next_head if next_head < self.line_count else 0
        self.queue_length -= 1
        self.is_queued[line] = False
        return line

    @cython.final
    cdef int set_deadline(self, deadline) except -1:
        """Keep a deadline for the work that follows, and check it at once."""
        self.deadline = deadline
        return self.check_deadline()

    @cython.final
    cdef inline int count_fit(self, const Line* line) except -1 nogil:
        """Count a fit and the words that it sweeps, and check the deadline if a check is due."""
        self.fits += 1
        self.unchecked_work += <int64_t>line.words * (line.run_count + self.colors)
        if self.unchecked_work > WORK_PER_CHECK:
            self.check_deadline()
        return 0

    @cython.final
    cdef int check_deadline(self) except -1 with gil:
        self.unchecked_work = 0
        self.deadline.check()
        return 0

    # Trying a colour

    def gain(self, Py_ssize_t cell, Py_ssize_t color, deadline):
        """Count the colours that line logic would rule out in all cells, if `cell` had `color`.

        The result is None if the colour leads to a contradiction.
        """
        self.set_deadline(deadline)
        cdef int64_t gain = self.try_color(self.valid_cell(cell), within(color, self.colors))
        return None if gain == REFUTED else gain

    @cython.final
    cdef int64_t try_color(self, int cell, int color) except -1 nogil:
        """Return the gain of a colour in a cell, or REFUTED."""
        if not self.solve_queued_lines():
            return REFUTED
        self.is_in_trial = True
        self.trail_length = 0
        try:
            self.keep_only(cell, color)
            if not self.solve_queued_lines():
                return REFUTED
            return self.trail_length
        finally:
            self.undo_trial()

    @cython.final
    cdef void undo_trial(self) noexcept nogil:
        """Give back the colours on the trail, which leaves the grid propagated as it was."""
        cdef Loss change
        cdef Py_ssize_t index
        cdef int spot
        for index in range(self.trail_length):
            change = self.trail[index]
            for spot in range(self.first_spot[change.cell], self.first_spot[change.cell + 1]):
                self.flip(self.spots[spot], change.color)
        while self.queue_length:
            self.dequeue()
        self.surplus += self.trail_length
        self.is_in_trial = False
        self.has_contradiction = False

    @cython.final
    cdef int grow_trail(self) except -1 with gil:
        cdef Py_ssize_t capacity = 2 * self.trail_capacity + 256
        cdef void* trail = PyMem_RawRealloc(self.trail, capacity * sizeof(Loss))
        if trail == NULL:
            raise MemoryError
        self.trail = <Loss*>trail
        self.trail_capacity = capacity
        return 0

    # Reading the options

    def options(self, Py_ssize_t line):
        """Return, for each colour, the set of a line's cells that may have the colour."""
        cdef Line* line_data = &self.lines[within(line, self.line_count)]
        return as_ints(self.all_options + line_data.first_word, self.colors, line_data.words)

    def fit(self, Py_ssize_t line, options):
        """Fit a line's clue to any `options`. Return the starts and the kept options, or None."""
        cdef Line* line_data = &self.lines[within(line, self.line_count)]
        cdef Word* cells
        cdef int color
        for color in range(self.colors):
            cells = self.asked_options + color * line_data.words
            read_int(options[color], cells, line_data.words)
            # Drop any bits that lie beyond the line.
            cells[line_data.words - 1] &= bit_of(line_data.length) - 1
        if not fit(line_data, self.asked_options, self.colors, &self.last_fit):
            return None
        starts = as_ints(self.last_fit.starts, line_data.run_count, line_data.words)
        kept_options = as_ints(self.last_fit.options, self.colors, line_data.words)
        return starts, kept_options

    def narrowings(self, lines):
        """Return how line solving would narrow each of `lines`, or None if a clue does not fit."""
        cdef list narrowings = []
        cdef Line* line_data
        cdef int words
        cdef Word* options
        for line in lines:
            line_data = &self.lines[within(line, self.line_count)]
            words = line_data.words
            options = self.all_options + line_data.first_word
            if not fit(line_data, options, self.colors, &self.last_fit):
                return None
            if memcmp(options, self.last_fit.options, self.colors * words * sizeof(Word)) != 0:
                before = as_ints(options, self.colors, words)
                after = as_ints(self.last_fit.options, self.colors, words)
                narrowings.append((line, tuple(before), tuple(after)))
        return narrowings

    def starts(self, Py_ssize_t line):
        """Return, for each run of a line in a propagated grid, the set of its possible starts."""
        cdef Line* line_data = self.refit(within(line, self.line_count))
        return as_ints(self.last_fit.starts, line_data.run_count, line_data.words)

    def colors_of(self, Py_ssize_t cell):
        """Return the colours that a cell may still have, lowest first."""
        cdef int color
        self.valid_cell(cell)
        return [color for color in range(self.colors) if self.may_have(<int>cell, color)]

    def open_cells(self, deadline=None):
        """Return the cells that may still have more than one colour, lowest first."""
        cdef list cells = []
        cdef int cell
        if not self.surplus:
            return cells
        for cell in range(self.shared.crossings.size):
            if cell % WORK_PER_CHECK == 0 and deadline is not None:
                deadline.check()
            if self.is_open_cell(cell):
                cells.append(cell)
        return cells

    def open_spots(self):
        """Count the open cells, each once for every line that it lies on."""
        cdef int64_t count = 0
        cdef int line, word
        for line in range(self.line_count):
            for word in range(self.lines[line].words):
                count += bit_count(self.open_word(line, word))
        return count

    def coloring(self, deadline=None):
        """Return the puzzle's own colour for each cell. An open cell gets its highest colour."""
        cdef list own_colors = list(self.frame.colors)
        cdef list coloring = [own_colors[EMPTY]] * self.shared.crossings.size
        cdef int index, color, word
        cdef Line* line
        cdef Word cells
        for color in range(EMPTY + 1, self.colors):
            own_color = own_colors[color]
            for index in range(self.line_count):
                if (index + 1) % LINES_PER_CHECK == 0 and deadline is not None:
                    deadline.check()
                line = &self.lines[index]
                for word in range(line.words):
                    cells = self.cells_with(index, color)[word]
                    while cells:
                        coloring[line.cells[word * WORD_BITS + lowest(cells)]] = own_color
                        cells = without_lowest(cells)
        return tuple(coloring)

    @cython.final
    cdef Line* refit(self, int index) except NULL:
        """Put the fit of a propagated grid's line in `last_fit`, and return the line."""
        cdef Line* line = &self.lines[index]
        if not fit(line, self.all_options + line.first_word, self.colors, &self.last_fit):
            raise AssertionError("a propagated grid has no contradiction")
        return line

    @cython.final
    cdef inline int valid_cell(self, Py_ssize_t cell) except -1:
        """Return a cell as a C int, or raise `IndexError` if it is not on the board."""
        return within(cell, self.shared.crossings.size)

    @cython.final
    cdef inline Word* cells_with(self, int line, int color) noexcept nogil:
        """Return the wide set of a line's cells that may have a colour."""
        return self.all_options + self.lines[line].first_word + color * self.lines[line].words

    @cython.final
    cdef inline bint may_have(self, int cell, int color) noexcept nogil:
        cdef Spot spot = self.spots[self.first_spot[cell]]
        return contains(self.cells_with(spot.line, color), spot.position)

    @cython.final
    cdef inline Word open_word(self, int line, int word) noexcept nogil:
        """Return one word of the set of a line's open cells."""
        return undecided(self.cells_with(line, EMPTY), self.colors, self.lines[line].words, word)

    @cython.final
    cdef inline bint is_open_at(self, int line, int position) noexcept nogil:
        """Return whether a line's cell is open. The position just past the line's end is not."""
        return (self.open_word(line, position // WORD_BITS) & bit_of(position)) != 0

    @cython.final
    cdef inline bint is_open_cell(self, int cell) noexcept nogil:
        cdef Spot spot = self.spots[self.first_spot[cell]]
        return self.is_open_at(spot.line, spot.position)
