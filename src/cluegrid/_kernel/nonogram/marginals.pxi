# The twin of nonogram/_solve/beliefs/marginals.py, which defines weights, sums and worths: how
# likely each colour is in each open cell of one line.
#
# Each colour of the clue has a *plane*, with a *slot* for each open cell and one spare slot. The
# planes lie end to end in one array.

cdef enum:
    # The indices of the two stand-ins that come before the real starts.
    NO_WAY = 0  # Its sum is 0.
    NO_RUNS = 1  # Its sum is 1, the weight of laying no runs.
    FIRST_START = 2

cdef double LEAST_TOTAL = 1e-250  # Parts of a smaller total may have been rounded to 0.

# One position at which a run can start.
cdef struct Start:
    int earlier  # The same run's previous start, whose sum this start's sum includes; or NO_WAY.
    int previous_run  # The previous run's last start that leaves room for this start; or NO_RUNS.
    int first_slot  # The slot of the first open cell that the run paints from this start.
    int stop_slot  # The slot after the last open cell that it paints.
    double run_weight  # The product of the odds of those cells.
    double sum
    double worth


@cython.final
cdef class LineMarginals:
    """The possible starts of one line's runs, linked so that two sweeps compute the chances."""

    cdef Arrays arrays
    cdef int open_count
    cdef int plane_count
    cdef int start_count  # This includes the two stand-ins.
    cdef int* open_positions
    cdef int* colors  # By plane.
    cdef int* painted_counts  # By plane: how many open cells every placement paints in its colour.
    cdef Start* starts
    cdef double* log_odds_before  # By slot: the total of the earlier slots of the same plane.

    def __cinit__(self, Propagator grid not None, int index, int possible_starts):
        cdef Line* line = grid.refit(index)
        cdef const Word* may_be_empty = grid.last_fit.options + EMPTY * line.words
        self.arrays = Arrays()
        self.open_positions = <int*>self.arrays.new(line.length, sizeof(int))
        self.colors = <int*>self.arrays.new(grid.colors, sizeof(int))
        self.painted_counts = <int*>self.arrays.new(grid.colors, sizeof(int))
        self.starts = <Start*>self.arrays.new(FIRST_START + possible_starts, sizeof(Start))

        # For each boundary, these count the open cells and the filled cells before it.
        cdef Arrays scratch = Arrays()
        cdef int* open_before = <int*>scratch.new(line.length + 1, sizeof(int))
        cdef int* filled_before = <int*>scratch.new(line.length + 1, sizeof(int))
        cdef int position
        for position in range(line.length):
            if grid.is_open_at(index, position):
                self.open_positions[self.open_count] = position
                self.open_count += 1
            open_before[position + 1] = self.open_count
            filled_before[position + 1] = filled_before[position]
            if not contains(may_be_empty, position):
                filled_before[position + 1] += 1

        cdef int* ends = <int*>scratch.new(FIRST_START + possible_starts, sizeof(int))
        self.list_planes(grid, line, index)
        self.link_starts(line, grid.last_fit.starts, open_before, filled_before, ends)
        self.log_odds_before = <double*>self.arrays.new(self.slot_count(), sizeof(double))

    cdef inline int first_slot_of(self, int plane) noexcept nogil:
        return plane * (self.open_count + 1)

    cdef inline int slot_count(self) noexcept nogil:
        return self.plane_count * (self.open_count + 1)

    cdef void list_planes(self, Propagator grid, const Line* line, int index) noexcept:
        """Give each colour of the clue a plane, and count the open cells that get the colour."""
        cdef int color, run, word, in_clue, decided_count
        cdef Word decided_cells
        for color in range(EMPTY + 1, grid.colors):
            in_clue = 0
            for run in range(line.run_count):
                if line.clue[run].color == color:
                    in_clue += line.clue[run].length
            if in_clue == 0:
                continue
            decided_count = 0
            for word in range(line.words):
                decided_cells = grid.cells_with(index, color)[word] & ~grid.open_word(index, word)
                decided_count += bit_count(decided_cells)
            self.colors[self.plane_count] = color
            self.painted_counts[self.plane_count] = in_clue - decided_count
            self.plane_count += 1

    cdef inline int plane_of(self, int color) noexcept:
        cdef int plane = 0
        while self.colors[plane] != color:
            plane += 1
        return plane

    cdef void link_starts(
        self,
        const Line* line,
        const Word* start_sets,
        const int* open_before,
        const int* filled_before,
        int* ends,
    ) noexcept:
        """Fill in the links and slots of every start. `ends` is scratch, with an int per start."""
        cdef int own = FIRST_START
        cdef int first_of_previous_run = NO_RUNS
        cdef int first_of_run, previous_run, plane_slot, filled_before_last_end
        cdef int index, position, end, gap
        cdef Start* start
        cdef Run run
        for index in range(line.run_count):
            run = line.clue[index]
            gap = 1 if run.needs_gap else 0
            plane_slot = self.first_slot_of(self.plane_of(run.color))
            first_of_run = own
            previous_run = first_of_previous_run
            filled_before_last_end = -1
            for position in range(line.length):
                if not contains(start_sets + index * line.words, position):
                    continue
                end = position + run.length
                ends[own] = end
                while previous_run + 1 < first_of_run and ends[previous_run + 1] <= position - gap:
                    previous_run += 1
                start = &self.starts[own]
                start.earlier = own - 1 if filled_before[end] == filled_before_last_end else NO_WAY
                start.previous_run = previous_run
                start.first_slot = plane_slot + open_before[position]
                start.stop_slot = plane_slot + open_before[end]
                filled_before_last_end = filled_before[end]
                own += 1
            first_of_previous_run = first_of_run
        self.start_count = own

    cdef bint compute_chances(self, const double* log_odds, double* chances) noexcept nogil:
        """Fill in the chance of each slot, from the log-odds of each slot.

        Return False if the weights are beyond the range of a float.
        """
        cdef double total
        cdef int slot
        self.compute_running_totals(log_odds, scratch=chances)
        total = self.sweep_forward()
        if not LEAST_TOTAL < total <= DBL_MAX:
            return False

        # The backward sweep gives the differences between the chances, which are then added up.
        self.sweep_backward(total, differences=chances)
        for slot in range(self.slot_count()):
            if slot % (self.open_count + 1) != 0:  # The slot is not the first of its plane.
                chances[slot] += chances[slot - 1]
            if not fabs(chances[slot]) <= DBL_MAX:  # NaN fails this too.
                return False
        return True

    cdef void compute_running_totals(self, const double* log_odds, double* scratch) noexcept nogil:
        """Fill in `log_odds_before`, with each plane shifted so that no placement weighs over 1."""
        cdef double* totals = self.log_odds_before
        cdef int plane, first_slot, slot
        cdef double shift
        for plane in range(self.plane_count):
            first_slot = self.first_slot_of(plane)
            memcpy(scratch, log_odds + first_slot, self.open_count * sizeof(double))
            shift = mean_of_largest(scratch, self.open_count, self.painted_counts[plane])
            for slot in range(first_slot, first_slot + self.open_count):
                totals[slot + 1] = totals[slot] + (log_odds[slot] - shift)

    cdef inline double sweep_forward(self) noexcept nogil:
        """Fill in the sum of each start, and return the last sum, which is the total weight."""
        cdef Start* starts = self.starts
        cdef const double* totals = self.log_odds_before
        cdef Start* start
        cdef int own
        starts[NO_RUNS].sum = 1
        for own in range(FIRST_START, self.start_count):
            start = &starts[own]
            start.run_weight = exp(totals[start.stop_slot] - totals[start.first_slot])
            start.sum = (
                starts[start.earlier].sum + starts[start.previous_run].sum * start.run_weight
            )
            start.worth = 0
        return starts[self.start_count - 1].sum

    cdef inline void sweep_backward(self, double total, double* differences) noexcept nogil:
        """Fill in, for each slot, its chance minus the chance of the slot before it."""
        cdef Start* starts = self.starts
        cdef Start* start
        cdef double weighted_worth, share
        cdef int own
        starts[self.start_count - 1].worth = 1 / total
        memset(differences, 0, self.slot_count() * sizeof(double))
        for own in reversed(range(FIRST_START, self.start_count)):
            start = &starts[own]
            starts[start.earlier].worth += start.worth
            weighted_worth = start.worth * start.run_weight
            starts[start.previous_run].worth += weighted_worth
            share = weighted_worth * starts[start.previous_run].sum
            differences[start.first_slot] += share
            differences[start.stop_slot] -= share


cdef double mean_of_largest(double* numbers, int size, int count) noexcept nogil:
    """Return the mean of the `count` largest numbers, or 0 if `count` is 0.

    Hoare's quickselect moves those numbers to the front of the array, without sorting it.
    """
    cdef int last = count - 1  # Where the least of those numbers belongs.
    cdef int low = 0
    cdef int high = size - 1
    cdef int left, right, index
    cdef double pivot
    cdef double total = 0
    if count == 0:
        return 0
    while low < high:
        # Move the numbers above the pivot to the left, and the numbers below it to the right.
        pivot = numbers[last]
        left = low
        right = high
        while left <= right:
            while numbers[left] > pivot:
                left += 1
            while numbers[right] < pivot:
                right -= 1
            if left <= right:
                numbers[left], numbers[right] = numbers[right], numbers[left]
                left += 1
                right -= 1
        # Go on with the side that holds `last`.
        if right < last:
            low = left
        if left > last:
            high = right
    for index in range(count):
        total += numbers[index]
    return total / count
