# The twin of nonogram/_explain/tactics/one_line.py: the players' tactics for one line.
#
# The kernel only finds which step is the easiest, and Python gives its reason. So a claim here is
# just the options that the line has left. A tactic paints or wipes cells, and then submits a claim.

cdef enum:
    TACTIC_COUNT = 10
    ALL_INKS = EMPTY  # In place of one ink, as the group of runs that a claim is about.


@cython.final
cdef class Claims:
    """The search for one claim about a line, among those of every tactic in many readings.

    The search is of one of two kinds. `find_best` is for the next step of a solve, and
    `find_first` for a link of a chain.
    """

    cdef Arrays arrays
    cdef Reading reading
    cdef object deadline
    cdef int64_t unchecked_work
    cdef bint must_decide
    cdef const Word* wanted  # This is NULL in `find_best`.
    cdef Word* options  # Of the claim that is being made.
    cdef int tactic  # The place in `TACTICS` of the tactic that makes it.
    cdef Word* best_options
    cdef int best_tactic  # This is TACTIC_COUNT until a claim counts.
    cdef int best_count

    def __cinit__(self, Lines lines not None, deadline):
        cdef int64_t option_words = lines.most_set_words * lines.colors
        self.reading = Reading(lines)
        self.deadline = deadline
        self.arrays = Arrays()
        self.options = <Word*>self.arrays.new(option_words, sizeof(Word))
        self.best_options = <Word*>self.arrays.new(option_words, sizeof(Word))

    # Both searches are in the line that `reading` has read, with so many anchors. They return the
    # claim's tactic, and leave its options in `best_options`. With no claim, they return
    # TACTIC_COUNT.

    cdef int find_best(self, int anchors, bint must_decide) except -1:
        """Find the claim of the easiest tactic that decides the most. Among equals, the first."""
        self.must_decide = must_decide
        self.wanted = NULL
        return self.find(anchors)

    cdef int find_first(self, int anchors, const Word* wanted) except -1:
        """Find the first claim that rules out any of `wanted`, a set of cells for each colour."""
        self.wanted = wanted
        return self.find(anchors)

    cdef int find(self, int anchors) except -1:
        self.best_tactic = TACTIC_COUNT
        memcpy(self.options, self.reading.options, self.option_bytes())
        self.try_readings(anchors)
        return self.best_tactic

    cdef int try_readings(self, int anchors) except -1:
        """Apply the tactics to each reading that has so many anchors more than the current one."""
        cdef Reading reading = self.reading
        cdef int index
        self.count_work(<int64_t>(reading.block_count + reading.words) * (reading.run_count + 1))
        if anchors == 0:
            self.try_tactics()
            return 0
        for index in range(reading.block_count):
            if not self.has_found_first() and reading.anchor(reading.blocks[index]):
                try:
                    self.try_readings(anchors - 1)
                finally:
                    reading.unanchor()
        return 0

    cdef void try_tactics(self) noexcept:
        """Apply to the reading each tactic that is no harder than the best claim's."""
        self.tactic = 0
        while self.tactic < TACTIC_COUNT and self.tactic <= self.best_tactic:
            TACTICS[self.tactic](self.reading, self)
            self.tactic += 1

    cdef inline bint has_found_first(self) noexcept:
        return self.wanted != NULL and self.best_tactic < TACTIC_COUNT

    cdef inline int count_work(self, int64_t work) except -1:
        """Count some small steps, and check the deadline if a check is due."""
        return charge_work(&self.unchecked_work, work, self.deadline)

    # What a tactic does

    cdef void paint(self, int start, int stop, int color) noexcept:
        """Take every colour but one from the cells in `range(start, stop)`."""
        cdef int other_color
        for other_color in range(self.reading.colors):
            if other_color != color:
                remove_within(self.cells_with(other_color), start, stop)

    cdef void wipe(self, int start, int stop, int group) noexcept:
        """Take one ink, or ALL_INKS, from the cells in `range(start, stop)`."""
        if group == ALL_INKS:
            self.paint(start, stop, EMPTY)
        else:
            remove_within(self.cells_with(group), start, stop)

    cdef void wipe_open_cells(self, int ink) noexcept:
        cdef int word
        for word in range(self.reading.words):
            self.cells_with(ink)[word] &= ~self.reading.open_cells[word]

    cdef void solve_line(self) noexcept:
        """Take from the cells all that line solving does."""
        memcpy(self.options, self.reading.solved, self.option_bytes())

    cdef void submit(self) noexcept:
        """Keep the claim if it changes the line and is the best so far, and begin the next."""
        if memcmp(self.options, self.reading.options, self.option_bytes()) == 0:
            return
        cdef int colors = self.reading.colors
        cdef int words = self.reading.words
        cdef int count = count_newly_decided(self.reading.options, self.options, colors, words)
        cdef bint is_best
        if self.wanted != NULL:
            is_best = not self.has_found_first()
            is_best &= takes_any(self.options, self.wanted, colors * words)
        else:
            is_best = self.tactic < self.best_tactic or count > self.best_count
            is_best &= count > 0 or not self.must_decide
        if is_best:
            memcpy(self.best_options, self.options, self.option_bytes())
            self.best_tactic = self.tactic
            self.best_count = count
        memcpy(self.options, self.reading.options, self.option_bytes())

    cdef inline Word* cells_with(self, int color) noexcept:
        return self.options + color * self.reading.words

    cdef inline size_t option_bytes(self) noexcept:
        return <size_t>self.reading.colors * self.reading.words * sizeof(Word)


cdef int count_newly_decided(const Word* before, const Word* after, int colors, int words) noexcept:
    """Count the cells that are open in the options `before` and decided in the options `after`."""
    cdef int count = 0
    cdef int word
    cdef Word were_open
    for word in range(words):
        were_open = undecided(before, colors, words, word)
        count += bit_count(were_open & ~undecided(after, colors, words, word))
    return count


cdef bint takes_any(const Word* options, const Word* wanted, int option_words) noexcept:
    """Return whether a line's options lack any of `wanted`, a set of cells for each colour."""
    cdef int word
    for word in range(option_words):
        if wanted[word] & ~options[word]:
            return True
    return False


cdef inline bint is_in_group(Reading reading, int run, int group) noexcept:
    return group == ALL_INKS or reading.clue[run].color == group


cdef bint is_run_group(Reading reading, int group) noexcept:
    """Return whether a group is ALL_INKS, or is an ink of the clue in a puzzle with several."""
    if group == ALL_INKS:
        return True
    return has_several_inks(reading) and cells_in_clue(reading, group) > 0


cdef inline bint has_several_inks(Reading reading) noexcept:
    return reading.colors > FIRST_INK + 1


cdef int cells_in_clue(Reading reading, int ink) noexcept:
    """Count the cells of one ink that the clue asks for."""
    cdef int total = 0
    cdef int run
    for run in range(reading.run_count):
        if reading.clue[run].color == ink:
            total += reading.clue[run].length
    return total


cdef bint is_finished(Reading reading, int ink) noexcept:
    """Return whether all the cells of one ink that the clue asks for are known."""
    cdef int known_count = 0
    cdef int word
    for word in range(reading.words):
        known_count += bit_count(reading.cells_with(ink)[word] & ~reading.open_cells[word])
    return known_count == cells_in_clue(reading, ink)


cdef inline bint is_any_beside(const Word* cells, Block block) noexcept:
    """Return whether the cell just before or just after a block is in a wide set."""
    return contains(cells, block.stop) or (block.start > 0 and contains(cells, block.start - 1))


cdef void by_empty_line(Reading reading, Claims claims) noexcept:
    if reading.run_count == 0:
        claims.solve_line()
        claims.submit()


cdef void by_full_line(Reading reading, Claims claims) noexcept:
    cdef int start = first_within(reading.not_crossed, 0, reading.length)
    cdef int stop = last_within(reading.not_crossed, 0, reading.length) + 1
    cdef int room_needed = 0
    cdef int run
    for run in range(reading.run_count):
        room_needed += reading.clue[run].needs_gap + reading.clue[run].length
    if reading.run_count and room_needed == stop - start:
        claims.solve_line()
        claims.submit()


cdef void by_finished_line(Reading reading, Claims claims) noexcept:
    cdef int finished_count = 0
    cdef int ink, is_in_clue
    for ink in range(FIRST_INK, reading.colors):
        finished_count += is_finished(reading, ink)
    if finished_count == reading.colors - FIRST_INK:
        claims.solve_line()
        claims.submit()
    elif finished_count:
        # One claim is for the inks that the clue lacks, and one for the other finished inks.
        for is_in_clue in range(2):
            for ink in range(FIRST_INK, reading.colors):
                if is_finished(reading, ink) and (cells_in_clue(reading, ink) > 0) == is_in_clue:
                    claims.wipe_open_cells(ink)
            claims.submit()


cdef void by_cap(Reading reading, Claims claims) noexcept:
    cdef int index
    for index in range(reading.block_count):
        if is_any_beside(reading.wipeable, reading.blocks[index]):
            cap_block(reading, claims, reading.blocks[index])


cdef void cap_block(Reading reading, Claims claims, Block block) noexcept:
    # A run of another colour may touch the block, so a cell beside it need not be empty.
    cdef bint has_gap_before = True
    cdef bint has_gap_after = True
    cdef int run
    for run in range(reading.run_count):
        if not reading.can_cover(run, block):
            continue
        if reading.clue[run].length > block.stop - block.start:
            return
        if run > 0 and not reading.clue[run].needs_gap:
            has_gap_before = False
        if run + 1 < reading.run_count and not reading.clue[run + 1].needs_gap:
            has_gap_after = False

    cdef int before = max(block.start - 1, 0)
    if has_gap_before:
        claims.paint(before, block.start, EMPTY)
    if has_gap_after:
        claims.paint(block.stop, block.stop + 1, EMPTY)
    claims.submit()
    if has_several_inks(reading):
        claims.wipe(before, block.start, block.color)
        claims.wipe(block.stop, block.stop + 1, block.color)
        claims.submit()


cdef void by_overlap(Reading reading, Claims claims) noexcept:
    cdef int run, start, stop, length
    cdef bint has_open_ends
    for run in range(reading.run_count):
        length = reading.clue[run].length
        start = reading.reach_start(run)
        stop = reading.reach_stop(run)
        if not any_within(reading.fillable, stop - length, start + length):
            continue
        # A run that is stuck to a block at one of its ends is easier to see as glue.
        has_open_ends = contains(reading.open_cells, start)
        has_open_ends &= contains(reading.open_cells, stop - 1)
        if stop - start > length or has_open_ends:
            claims.paint(stop - length, start + length, reading.clue[run].color)
            claims.submit()


cdef void by_small_gap(Reading reading, Claims claims) noexcept:
    cdef const Word* allowed
    cdef int group, start, stop
    for group in range(reading.colors):
        if not is_run_group(reading, group):
            continue
        if group == ALL_INKS:
            allowed = reading.not_crossed
        else:
            allowed = reading.cells_with(group)
        start = first_within(allowed, 0, reading.length)
        while start != NOWHERE:
            stop = stretch_stop(allowed, start)
            if all_within(reading.wipeable, start, stop):
                if is_too_small(reading, start, stop, group):
                    claims.wipe(start, stop, group)
                    claims.submit()
            start = first_within(allowed, stop, reading.length)


cdef bint is_too_small(Reading reading, int start, int stop, int group) noexcept:
    """Return whether its size keeps every run of a group out of the gap `range(start, stop)`."""
    cdef bint is_any_short = False
    cdef bint is_any_near = False
    cdef bint is_short, is_near
    cdef int run
    for run in range(reading.run_count):
        if not is_in_group(reading, run, group):
            continue
        is_short = reading.clue[run].length <= stop - start
        is_near = reading.reach_start(run) < stop and start < reading.reach_stop(run)
        if is_short and is_near:
            return False
        is_any_short |= is_short
        is_any_near |= is_near
    # If a run is short enough but no run is near, the gap is out of reach, whatever its size.
    return is_any_near or not is_any_short


cdef void by_join(Reading reading, Claims claims) noexcept:
    cdef Block left, right
    cdef int index
    for index in range(1, reading.block_count):
        left = reading.blocks[index - 1]
        right = reading.blocks[index]
        # Any cell between two neighbouring blocks is open or crossed.
        if left.stop == right.start or not all_within(reading.fillable, left.stop, right.start):
            continue
        if have_one_owner(reading, left, right):
            claims.paint(left.stop, right.start, left.color)
            claims.submit()


cdef bint have_one_owner(Reading reading, Block left, Block right) noexcept:
    """Return whether just one run can cover either of two blocks."""
    cdef int owner_count = 0
    cdef int run
    for run in range(reading.run_count):
        owner_count += reading.can_cover(run, left) or reading.can_cover(run, right)
    return owner_count == 1


cdef void by_split(Reading reading, Claims claims) noexcept:
    cdef Block left, right
    cdef int index
    for index in range(1, reading.block_count):
        left = reading.blocks[index - 1]
        right = reading.blocks[index]
        if right.start != left.stop + 1 or left.color != right.color:
            continue
        if contains(reading.wipeable, left.stop) and not may_be_joined(reading, left, right):
            claims.wipe(left.stop, right.start, left.color)
            claims.submit()


cdef bint may_be_joined(Reading reading, Block left, Block right) noexcept:
    """Return whether a run that is long enough for two blocks together can cover each of them."""
    cdef int run
    for run in range(reading.run_count):
        if reading.clue[run].length >= right.stop - left.start:
            if reading.can_cover(run, left) and reading.can_cover(run, right):
                return True
    return False


cdef void by_glue(Reading reading, Claims claims) noexcept:
    cdef int index
    for index in range(reading.block_count):
        if is_any_beside(reading.fillable, reading.blocks[index]):
            glue_block(reading, claims, reading.blocks[index])


cdef void glue_block(Reading reading, Claims claims, Block block) noexcept:
    # Whichever run covers the block, it lies from `start` up to `stop`.
    cdef int start = block.start
    cdef int stop = block.stop
    cdef int shortest = reading.length
    cdef int run, length
    for run in range(reading.run_count):
        if reading.can_cover(run, block):
            length = reading.clue[run].length
            shortest = min(shortest, length)
            start = min(start, reading.first_start(run, block.stop - length, block.start))
            stop = max(stop, reading.last_start(run, block.stop - length, block.start) + length)
    claims.paint(block.stop, start + shortest, block.color)
    claims.paint(stop - shortest, block.start, block.color)
    claims.submit()


cdef void by_out_of_reach(Reading reading, Claims claims) noexcept:
    cdef int group, run, start
    if reading.run_count == 0:
        return
    for group in range(reading.colors):
        if not is_run_group(reading, group):
            continue
        start = 0
        for run in range(reading.run_count):
            if is_in_group(reading, run, group):
                claims.wipe(start, reading.reach_start(run), group)
                claims.submit()
                start = reading.reach_stop(run)
        claims.wipe(start, reading.length, group)
        claims.submit()


ctypedef void (*Tactic)(Reading, Claims) noexcept

# From the easiest to see, in the same order as in Python.
cdef Tactic TACTICS[TACTIC_COUNT]
TACTICS[0] = by_empty_line
TACTICS[1] = by_full_line
TACTICS[2] = by_finished_line
TACTICS[3] = by_cap
TACTICS[4] = by_overlap
TACTICS[5] = by_small_gap
TACTICS[6] = by_join
TACTICS[7] = by_split
TACTICS[8] = by_glue
TACTICS[9] = by_out_of_reach
