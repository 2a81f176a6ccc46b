# The twin of nonogram/_explain/tactics/contradiction.py, and of what it needs of trail.py there:
# finding a short chain, and the ranks of the steps that tell it.
#
# The propagator's own trail serves for a trial. Each of its entries is a *fact*, in the order of
# their finding, and the neighbouring facts that one line found make a *turn*. So a single
# propagation both refutes a colour and records why, where Python takes two.

cdef enum:
    SHORTEST_CHAIN = 3
    TRIALS_PER_LINK = 8

cdef double PATIENCE = 1.5

# A fact as one of its cell's lines sees it.
cdef struct SeenFact:
    Py_ssize_t index  # On the trail.
    int color
    int position


def shortest_chain(Propagator grid not None, deadline):
    """Find a cell's colour that soon leads to a contradiction, in a propagated grid.

    Return the cell and the colour, the links of the chain, and the line that breaks, or None.
    """
    cdef double fewest_turns = DBL_MAX
    cdef Py_ssize_t tried = 0
    cdef Py_ssize_t best_length = 0
    cdef int64_t fits_before, turns
    cdef int cell, color
    best = None
    grid.set_deadline(deadline)
    if not grid.solve_queued_lines():
        raise AssertionError("a propagated grid has no contradiction")
    for cell in cells_on_fullest_lines_first(grid, deadline):
        for color in reversed(range(grid.colors)):
            fits_before = grid.fits
            if not grid.may_have(cell, color) or grid.try_color(cell, color) != REFUTED:
                continue
            turns = grid.fits - fits_before
            if best is None or turns - 1 < fewest_turns * PATIENCE:
                fewest_turns = min(fewest_turns, <double>turns)
                links = WalkBack(grid).links()
                if best is None or len(links) < best_length:
                    best = (cell, color), links, grid.broken_line
                    best_length = len(links)
            if best_length <= SHORTEST_CHAIN or tried > TRIALS_PER_LINK * best_length:
                return best
            tried += 1
    return best


cdef list cells_on_fullest_lines_first(Propagator grid, deadline):
    """Return the open cells, in the order of the number of open cells on their lines."""
    cdef Arrays arrays = Arrays()
    cdef int* open_counts = <int*>arrays.new(grid.line_count, sizeof(int))
    cdef Py_ssize_t open_count, index
    cdef int line, word, cell, spot
    for line in range(grid.line_count):
        for word in range(grid.lines[line].words):
            open_counts[line] += bit_count(grid.open_word(line, word))
    cdef dict by_open_count = {}
    for index, cell in enumerate(grid.open_cells(deadline)):
        if (index + 1) % CELLS_PER_CHECK == 0:
            deadline.check()
        open_count = 0
        for spot in range(grid.first_spot[cell], grid.first_spot[cell + 1]):
            open_count += open_counts[grid.spots[spot].line]
        by_open_count.setdefault(open_count, []).append(cell)
    cdef list cells = []
    for key in sorted(by_open_count):
        cells += by_open_count[key]
    return cells


@cython.final
cdef class WalkBack:
    """The search for the few turns that broke a line in a grid's latest trial."""

    cdef Propagator grid
    cdef Arrays arrays
    cdef char* is_needed  # For each fact on the trail.
    cdef SeenFact* seen
    cdef Word* options
    cdef Word* losses

    def __cinit__(self, Propagator grid not None):
        cdef int64_t option_words = grid.shared.most_set_words * grid.colors
        self.grid = grid
        self.arrays = Arrays()
        self.is_needed = <char*>self.arrays.new(grid.trail_length, sizeof(char))
        self.seen = <SeenFact*>self.arrays.new(grid.trail_length, sizeof(SeenFact))
        self.options = <Word*>self.arrays.new(option_words, sizeof(Word))
        self.losses = <Word*>self.arrays.new(option_words, sizeof(Word))

    cdef list links(self):
        """Return each needed turn's line and the colours that it must take, from the earliest."""
        cdef Loss* trail = self.grid.trail
        cdef Py_ssize_t stop = self.grid.trail_length
        cdef Py_ssize_t start
        cdef int line
        cdef list links = []
        # With no losses to prove, only a clue that does not fit is a proof.
        self.mark_needed(self.grid.broken_line, stop, NULL)
        while stop > 0 and trail[stop - 1].line != NO_LINE:
            line = trail[stop - 1].line
            start = stop - 1
            while start > 0 and trail[start - 1].line == line:
                start -= 1
            if self.gather_losses(line, start, stop):
                losses = as_ints(self.losses, self.grid.colors, self.grid.lines[line].words)
                links.append((line, losses))
                self.mark_needed(line, start, self.losses)
            stop = start
        links.reverse()
        return links

    cdef bint gather_losses(self, int line, Py_ssize_t start, Py_ssize_t stop) noexcept:
        """Put the needed facts of one turn in `losses`, and return whether there are any."""
        cdef int words = self.grid.lines[line].words
        cdef bint is_any_needed = False
        cdef Py_ssize_t index
        memset(self.losses, 0, self.grid.colors * words * sizeof(Word))
        for index in range(start, stop):
            if self.is_needed[index]:
                flip_fact(self.losses, words, self.as_seen_by(line, index))
                is_any_needed = True
        return is_any_needed

    cdef int mark_needed(self, int line, Py_ssize_t stop, const Word* losses) except -1:
        """Mark a minimal part of the facts before `stop` from which a line proves `losses`."""
        cdef Propagator grid = self.grid
        cdef int words = grid.lines[line].words
        cdef Py_ssize_t seen_count = 0
        cdef Py_ssize_t index
        cdef SeenFact fact
        memcpy(self.options, grid.cells_with(line, EMPTY), grid.colors * words * sizeof(Word))
        for index in range(stop):
            fact = self.as_seen_by(line, index)
            if fact.position != NOWHERE:
                flip_fact(self.options, words, fact)
                self.seen[seen_count] = fact
                seen_count += 1
        for index in reversed(range(seen_count)):
            fact = self.seen[index]
            if grid.trail[fact.index].line == NO_LINE:  # What is supposed always holds.
                continue
            flip_fact(self.options, words, fact)
            if not self.proves(line, losses):
                flip_fact(self.options, words, fact)
                self.is_needed[fact.index] = True
        return 0

    cdef int proves(self, int index, const Word* losses) except -1:
        """Return whether a line's clue does not fit `options`, or rules out all of `losses`."""
        cdef Propagator grid = self.grid
        cdef Line* line = &grid.lines[index]
        cdef int word
        grid.count_fit(line)
        if not fit(line, self.options, grid.colors, &grid.last_fit):
            return True
        if losses == NULL:
            return False
        for word in range(grid.colors * line.words):
            if grid.last_fit.options[word] & losses[word]:
                return False
        return True

    cdef inline SeenFact as_seen_by(self, int line, Py_ssize_t index) noexcept:
        """Return a fact with its cell's position on a line, or NOWHERE if the line misses it."""
        cdef Loss loss = self.grid.trail[index]
        cdef int spot
        for spot in range(self.grid.first_spot[loss.cell], self.grid.first_spot[loss.cell + 1]):
            if self.grid.spots[spot].line == line:
                return SeenFact(index, loss.color, self.grid.spots[spot].position)
        return SeenFact(index, loss.color, NOWHERE)


cdef inline void flip_fact(Word* options, int words, SeenFact fact) noexcept:
    """Flip the bit of a fact's cell and colour in a line's options."""
    options[fact.color * words + fact.position // WORD_BITS] ^= bit_of(fact.position)


def chain_ranks(chain, Propagator real_grid not None, deadline):
    """Return the position in `RANKS` of each step by which a player would follow a chain."""
    (cell, color), links, _ = chain
    cdef Propagator grid = real_grid.copy()
    cdef Follower follower = Follower(grid, deadline)
    grid.fix(cell, color)
    for line, losses in links:
        if not follower.follow(within(line, grid.line_count), losses):
            break
    return follower.ranks


@cython.final
cdef class Follower:
    """Makes the links of a chain in a grid, by the easiest tactics, and lists their ranks."""

    cdef Propagator grid
    cdef Claims claims
    cdef Arrays arrays
    cdef Word* wanted  # The losses of the link that its line has yet to make.
    cdef list ranks

    def __cinit__(self, Propagator grid not None, deadline):
        self.grid = grid
        self.claims = Claims(grid.shared, deadline)
        self.arrays = Arrays()
        self.wanted = <Word*>self.arrays.new(grid.shared.most_set_words * grid.colors, sizeof(Word))
        self.ranks = []

    cdef int follow(self, int index, losses) except -1:
        """Take a link's losses from its line. Return False if the line's clue does not fit."""
        cdef Propagator grid = self.grid
        cdef Line* line = &grid.lines[index]
        cdef const Word* options = grid.all_options + line.first_word
        cdef int option_words = grid.colors * line.words
        cdef int color, word
        if not fit(line, options, grid.colors, &grid.last_fit):
            return False
        # The steps only take what line solving takes, so this one fit serves for all of them.
        cdef const Word* solved = grid.last_fit.options
        for color in range(grid.colors):
            read_int(losses[color], self.wanted + color * line.words, line.words)
        while True:
            for word in range(option_words):
                self.wanted[word] &= options[word]
            if not takes_any(solved, self.wanted, option_words):
                return True
            self.claims.reading.read(line, options, solved)
            self.narrow_wanted_cells(index, self.easiest_step())

    cdef const Word* easiest_step(self) except NULL:
        """Add the rank of the first step that takes any wanted colour, and return its options."""
        cdef int anchors, tactic
        for anchors in range(MOST_ANCHORS + 1):
            tactic = self.claims.find_first(anchors, self.wanted)
            if tactic < TACTIC_COUNT:
                self.ranks.append(anchors * TACTIC_COUNT + tactic)
                return self.claims.best_options
        self.ranks.append((MOST_ANCHORS + 1) * TACTIC_COUNT)  # The last rank tries every placement.
        return self.claims.reading.solved

    cdef int narrow_wanted_cells(self, int index, const Word* after) except -1:
        """Narrow a line to the options `after`, but only in the cells that have a wanted loss."""
        cdef Propagator grid = self.grid
        cdef int words = grid.lines[index].words
        cdef Word* kept = grid.asked_options
        cdef Word wanted_cells
        cdef int color, word
        for word in range(words):
            wanted_cells = 0
            for color in range(grid.colors):
                wanted_cells |= self.wanted[color * words + word]
            for color in range(grid.colors):
                kept[color * words + word] = after[color * words + word] | ~wanted_cells
        return grid.narrow_to(index, kept, NO_LINE)
