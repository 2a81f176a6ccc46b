# The twin of nonogram/_explain/tactics/reading.py: where a player sees that each run can lie.
#
# A run's *lone starts* are those at which it fits, ignoring the other runs. Sliding and anchoring
# only ever cut that set off at one end. So it is computed once, and a reading holds just the
# earliest and the latest start of each run.
#
# Only a line whose clue fits is read. Every run therefore keeps a start, and every block a run.

cdef enum:
    FIRST_INK = EMPTY + 1
    MOST_ANCHORS = 2

cdef struct Block:
    int start
    int stop
    int color

cdef struct Starts:
    int earliest
    int latest


@cython.final
cdef class Reading:
    """One line as a player has understood it so far. It serves for one line after another."""

    cdef Arrays arrays
    cdef int colors, length, words, run_count, block_count
    cdef const Run* clue
    cdef const Word* options
    cdef const Word* solved
    cdef Word* open_cells
    cdef Word* not_crossed
    cdef Word* fillable  # The open cells that cannot be empty, by line solving.
    cdef Word* wipeable  # The open cells that lose some ink, by line solving.
    cdef Word* scratch
    cdef Word* lone_starts  # A set for each run.
    cdef Block* blocks
    # This is the top of a stack, which has the runs' starts before each anchor and after the last.
    cdef Starts* starts

    def __cinit__(self, Lines lines not None):
        cdef int64_t words = lines.most_set_words
        cdef int64_t stacked_starts = lines.most_run_words * (MOST_ANCHORS + 1)
        self.colors = lines.colors
        self.arrays = Arrays()
        self.open_cells = <Word*>self.arrays.new(words, sizeof(Word))
        self.not_crossed = <Word*>self.arrays.new(words, sizeof(Word))
        self.fillable = <Word*>self.arrays.new(words, sizeof(Word))
        self.wipeable = <Word*>self.arrays.new(words, sizeof(Word))
        self.scratch = <Word*>self.arrays.new(words, sizeof(Word))
        self.lone_starts = <Word*>self.arrays.new(lines.most_run_words, sizeof(Word))
        self.blocks = <Block*>self.arrays.new(words * WORD_BITS, sizeof(Block))
        self.starts = <Starts*>self.arrays.new(stacked_starts, sizeof(Starts))

    cdef void read(self, const Line* line, const Word* options, const Word* solved) noexcept:
        """Become the reading of a line with no anchors. `solved` is what line solving leaves."""
        self.length = line.length
        self.words = line.words
        self.clue = line.clue
        self.run_count = line.run_count
        self.options = options
        self.solved = solved
        self.sort_cells()
        self.find_blocks()
        self.find_lone_starts()
        self.count_off()
        self.slide()

    cdef void sort_cells(self) noexcept:
        """Fill in the sets of the open, not crossed, fillable and wipeable cells."""
        cdef int word, ink
        cdef Word cells
        for word in range(self.words):
            self.open_cells[word] = undecided(self.options, self.colors, self.words, word)
            self.fillable[word] = self.open_cells[word] & ~self.solved[EMPTY * self.words + word]
            self.not_crossed[word] = 0
            self.wipeable[word] = 0
            for ink in range(FIRST_INK, self.colors):
                cells = self.cells_with(ink)[word]
                self.not_crossed[word] |= cells
                self.wipeable[word] |= cells & ~self.solved[ink * self.words + word]

    cdef void find_blocks(self) noexcept:
        cdef Word* filled = self.scratch
        cdef int word, start, stop, ink
        for word in range(self.words):
            filled[word] = self.not_crossed[word] & ~self.open_cells[word]
        self.block_count = 0
        start = first_within(filled, 0, self.length)
        while start != NOWHERE:
            ink = FIRST_INK
            while not contains(self.cells_with(ink), start):
                ink += 1
            stop = min(stretch_stop(filled, start), stretch_stop(self.cells_with(ink), start))
            self.blocks[self.block_count] = Block(start, stop, ink)
            self.block_count += 1
            start = first_within(filled, stop, self.length)

    cdef void find_lone_starts(self) noexcept:
        """Find where each run fits, ignoring the other runs, and let it start at any of those."""
        cdef Word* known = self.scratch
        cdef Word* starts
        cdef int run, word, length
        for run in range(self.run_count):
            length = self.clue[run].length
            starts = self.lone_starts + run * self.words
            for word in range(self.words):
                starts[word] = self.cells_with(self.clue[run].color)[word]
                known[word] = starts[word] & ~self.open_cells[word]
            fitting_wide(starts, length, self.words)
            # Right after or right before a block of its own colour, the run would merge with it.
            for word in range(self.words):
                starts[word] &= ~shifted_up(known, word, 1)
                starts[word] &= ~shifted_down(known, self.words, word, length)
            self.starts[run] = Starts(0, self.length - length)

    cdef void count_off(self) noexcept:
        """From either end up to the first open cell, match the blocks to the runs in order."""
        cdef int first_open = first_within(self.open_cells, 0, self.length)
        cdef int last_open = last_within(self.open_cells, 0, self.length)
        cdef int count = min(self.run_count, self.block_count)
        cdef int index, run, start
        cdef Block block
        for run in range(count):
            block = self.blocks[run]
            if block.start > first_open:
                break
            self.starts[run] = Starts(block.start, block.start)
        for index in range(count):
            run = self.run_count - 1 - index
            block = self.blocks[self.block_count - 1 - index]
            if block.stop <= last_open:
                break
            start = block.stop - self.clue[run].length
            self.starts[run] = Starts(start, start)

    cdef void slide(self) noexcept:
        """Narrow each run's starts to lone starts that leave room for the other runs."""
        cdef int free_from = 0
        cdef int free_until = self.length
        cdef int run, earliest, latest
        for run in range(self.run_count):
            earliest = free_from + self.clue[run].needs_gap
            self.starts[run].earliest = self.first_start(run, earliest, self.length)
            free_from = self.starts[run].earliest + self.clue[run].length
        for run in reversed(range(self.run_count)):
            latest = free_until - self.clue[run].length
            self.starts[run].latest = self.last_start(run, 0, latest)
            free_until = self.starts[run].latest - self.clue[run].needs_gap

    cdef bint anchor(self, Block block) noexcept:
        """Slide the runs again with a block covered, until `unanchor` is called.

        If the block's need for a run rules out no start, change nothing and return False.
        """
        cdef int first = 0
        cdef int last = self.run_count - 1
        while not self.can_cover(first, block):
            first += 1
        while not self.can_cover(last, block):
            last -= 1
        # The first of the block's runs cannot start after the block, nor the last end before it.
        cdef int latest = min(self.starts[first].latest, block.start)
        cdef int earliest = max(self.starts[last].earliest, block.stop - self.clue[last].length)
        if latest == self.starts[first].latest and earliest == self.starts[last].earliest:
            return False
        memcpy(self.starts + self.run_count, self.starts, self.run_count * sizeof(Starts))
        self.starts += self.run_count
        self.starts[first].latest = latest
        self.starts[last].earliest = earliest
        self.slide()
        return True

    cdef inline void unanchor(self) noexcept:
        self.starts -= self.run_count

    cdef inline const Word* cells_with(self, int color) noexcept:
        """Return the wide set of the cells that may have a colour."""
        return self.options + color * self.words

    cdef inline int first_start(self, int run, int earliest, int latest) noexcept:
        """Return a run's first start from `earliest` to `latest` inclusive, or NOWHERE."""
        earliest = max(earliest, self.starts[run].earliest)
        latest = min(latest, self.starts[run].latest)
        return first_within(self.lone_starts + run * self.words, earliest, latest + 1)

    cdef inline int last_start(self, int run, int earliest, int latest) noexcept:
        """Return a run's last start from `earliest` to `latest` inclusive, or NOWHERE."""
        earliest = max(earliest, self.starts[run].earliest)
        latest = min(latest, self.starts[run].latest)
        return last_within(self.lone_starts + run * self.words, earliest, latest + 1)

    cdef inline int reach_start(self, int run) noexcept:
        """Return the first cell that a run can cover."""
        return self.starts[run].earliest

    cdef inline int reach_stop(self, int run) noexcept:
        """Return the cell after the last that a run can cover."""
        return self.starts[run].latest + self.clue[run].length

    cdef inline bint can_cover(self, int run, Block block) noexcept:
        if self.clue[run].color != block.color:
            return False
        return self.first_start(run, block.stop - self.clue[run].length, block.start) != NOWHERE
