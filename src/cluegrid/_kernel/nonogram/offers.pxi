# The twin of nonogram/_explain/offers.py: which line has the easiest step.
#
# Python tries one rank at a time on a line. The kernel tries a whole tier, so that it needs to keep
# no readings, and saves the step that it finds until that step is the easiest or the line changes.
#
# In place of a heap there is a tournament tree, in which a changed offer needs no new entry. Its
# leaves are the lines, and each other node holds whichever line of its two children is easier.

cdef enum:
    # The fields of a `Rank` named tuple.
    RANK_ANCHORS = 1
    RANK_MUST_DECIDE = 2

    NO_OFFER = 0x7FFFFFFF  # In place of a rank, and harder than any.
    ROOT = 1  # Node n of the tree has the children 2n and 2n + 1.

cdef struct Offer:
    int rank  # The position of the easiest rank that may still find something.
    bint is_found  # That rank does have a step.
    int decidable
    bint is_unfinished
    bint is_changed


@cython.final
cdef class Offers:
    """What each line of a grid could tell a player next."""

    cdef Propagator grid
    cdef tuple ranks
    cdef Claims claims
    cdef Arrays arrays
    cdef Offer* offers  # By line.
    # For each line with an offer, the options that its step leaves, or until a step is found, that
    # line solving leaves. They lie as the grid's own options do.
    cdef Word* outcomes
    cdef int* tree
    cdef int* changed_lines
    cdef int changed_count, offer_count, unfinished_count

    def __cinit__(self, Propagator grid not None, ranks, deadline):
        cdef int line, node
        self.grid = grid
        self.ranks = tuple(ranks)
        self.claims = Claims(grid.shared, deadline)
        self.arrays = Arrays()
        self.offers = <Offer*>self.arrays.new(grid.line_count, sizeof(Offer))
        self.outcomes = <Word*>self.arrays.new(grid.shared.option_words, sizeof(Word))
        self.tree = <int*>self.arrays.new(2 * <int64_t>grid.line_count, sizeof(int))
        self.changed_lines = <int*>self.arrays.new(grid.line_count, sizeof(int))
        for line in range(grid.line_count):
            self.offers[line].rank = NO_OFFER
            self.tree[grid.line_count + line] = line
            self.note_change(line)
        for node in reversed(range(ROOT, grid.line_count)):
            self.play_off(node)

    def easiest(self):
        """Return the line and the rank of the easiest step and the options it leaves, or None."""
        if not self.renew_offers() or not self.offer_count:
            return None
        while not self.offers[self.tree[ROOT]].is_found:
            self.try_tier(self.tree[ROOT])
        cdef int line = self.tree[ROOT]
        options = as_ints(self.outcome(line), self.grid.colors, self.grid.lines[line].words)
        return line, self.ranks[self.offers[line].rank], options

    def narrow(self, Py_ssize_t line, options):
        """Rule out each colour of a line's cells that `options` lacks."""
        cdef Propagator grid = self.grid
        cdef Line* line_data = &grid.lines[within(line, grid.line_count)]
        cdef Word* kept = grid.asked_options
        cdef Word lost
        cdef int color, word, cell, spot
        for color in range(grid.colors):
            read_int(options[color], kept + color * line_data.words, line_data.words)
            for word in range(line_data.words):
                lost = grid.cells_with(<int>line, color)[word]
                lost &= ~kept[color * line_data.words + word]
                while lost:
                    cell = line_data.cells[word * WORD_BITS + lowest(lost)]
                    for spot in range(grid.first_spot[cell], grid.first_spot[cell + 1]):
                        self.note_change(grid.spots[spot].line)
                    lost = without_lowest(lost)
        grid.narrow_to(<int>line, kept, NO_LINE)

    def hunt(self):
        """Return the number of unfinished lines per line that offers a step."""
        return <double>self.unfinished_count / max(self.offer_count, 1)

    cdef inline void note_change(self, int line) noexcept:
        if not self.offers[line].is_changed:
            self.offers[line].is_changed = True
            self.changed_lines[self.changed_count] = line
            self.changed_count += 1

    cdef int renew_offers(self) except -1:
        """Solve the changed lines afresh. Return False if a clue does not fit."""
        while self.changed_count:
            if not self.renew_offer(self.changed_lines[self.changed_count - 1]):
                return False
            self.changed_count -= 1
        return True

    cdef int renew_offer(self, int index) except -1:
        cdef Propagator grid = self.grid
        cdef Line* line = &grid.lines[index]
        cdef const Word* options = grid.all_options + line.first_word
        cdef const Word* solved = grid.last_fit.options
        cdef size_t option_bytes = <size_t>grid.colors * line.words * sizeof(Word)
        cdef Offer* offer = &self.offers[index]
        cdef int word
        self.claims.count_work(<int64_t>line.words * (line.run_count + grid.colors))
        if not fit(line, options, grid.colors, &grid.last_fit):
            return False

        self.offer_count -= offer.rank != NO_OFFER
        self.unfinished_count -= offer.is_unfinished
        offer[0] = Offer(NO_OFFER, False, 0, False, False)
        if memcmp(options, solved, option_bytes) != 0:
            memcpy(self.outcome(index), solved, option_bytes)
            offer.rank = 0
            offer.decidable = count_newly_decided(options, solved, grid.colors, line.words)
        for word in range(line.words):
            offer.is_unfinished |= grid.open_word(index, word) != 0
        self.offer_count += offer.rank != NO_OFFER
        self.unfinished_count += offer.is_unfinished
        self.requeue(index)
        return True

    cdef int try_tier(self, int index) except -1:
        """Move a line's offer to the rank of its step in the current tier, or to the next tier."""
        cdef Line* line = &self.grid.lines[index]
        cdef Offer* offer = &self.offers[index]
        cdef Claims claims = self.claims
        rank = self.ranks[offer.rank]
        if offer.rank == len(self.ranks) - 1:  # The last rank takes all that line solving does.
            offer.is_found = True
            return 0
        claims.reading.read(line, self.grid.all_options + line.first_word, self.outcome(index))
        cdef int anchors = within(field(rank, RANK_ANCHORS), MOST_ANCHORS + 1)
        cdef int tactic = claims.find_best(anchors, field(rank, RANK_MUST_DECIDE))
        offer.rank += tactic
        if tactic < TACTIC_COUNT:
            offer.is_found = True
            memcpy(self.outcome(index), claims.best_options, claims.option_bytes())
        self.requeue(index)
        return 0

    cdef inline Word* outcome(self, int line) noexcept:
        return self.outcomes + self.grid.lines[line].first_word

    cdef inline void requeue(self, int line) noexcept:
        """Bring the tree up to date after a line's offer has changed."""
        cdef int node = (self.grid.line_count + line) // 2
        while node >= ROOT:
            self.play_off(node)
            node //= 2

    cdef inline void play_off(self, int node) noexcept:
        cdef int left = self.tree[2 * node]
        cdef int right = self.tree[2 * node + 1]
        self.tree[node] = left if self.is_easier(left, right) else right

    cdef inline bint is_easier(self, int line, int other) noexcept:
        if self.offers[line].rank != self.offers[other].rank:
            return self.offers[line].rank < self.offers[other].rank
        if self.offers[line].decidable != self.offers[other].decidable:
            return self.offers[line].decidable > self.offers[other].decidable
        return line < other
