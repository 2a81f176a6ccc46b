# Line marginals: how likely each colour is in each cell of one line.
#
# The log-odds of a line's open cells go in, and their chances come out. This is the
# forward-backward algorithm: one sweep each way covers every placement without listing any.

cdef enum:
    # The two sums that come before all starts: 0 for no way at all, and 1 for laying no runs.
    NO_WAY = 0
    NO_RUNS = 1

cdef double LEAST_TOTAL = 1e-250  # below this, parts of it may have been rounded to nothing

# One position at which a run can start. Its own sum follows that of the start before it.
cdef struct Start:
    int earlier  # the sum of the same run's start before it, which this one adds to
    int leading  # the sum of the last start of the run before that leaves room for this one
    int first  # the first open cell that it paints, counted through all the planes
    int stop  # the open cell after its last
    double weight, sum, worth


@cython.final
cdef class LineMarginals:
    """The starts that are left to the runs of one line, linked so that they weigh in one pass.

    A plane has a number for each open cell, and one to spare.
    """

    cdef Arrays arrays
    cdef int open_count, color_count, start_count
    cdef int* open
    cdef int* colors
    cdef int* to_paint
    cdef Start* starts
    cdef double* sum_before

    def __cinit__(self, Propagator grid not None, int index, int starts):
        cdef Line* line = grid.fitted(index)
        cdef int position
        self.arrays = Arrays()
        self.open = <int*>self.arrays.new(line.length, sizeof(int))
        self.colors = <int*>self.arrays.new(grid.colors, sizeof(int))
        self.to_paint = <int*>self.arrays.new(grid.colors, sizeof(int))
        self.starts = <Start*>self.arrays.new(starts + 2, sizeof(Start))
        cdef Arrays scratch = Arrays()
        cdef int* open_before = <int*>scratch.new(line.length + 1, sizeof(int))
        cdef int* filled_before = <int*>scratch.new(line.length + 1, sizeof(int))
        for position in range(line.length):
            if grid.is_open(Spot(index, position)):
                self.open[self.open_count] = position
                self.open_count += 1
            open_before[position + 1] = self.open_count
            filled_before[position + 1] = filled_before[position] + (
                not holds(grid.found.options, position)
            )
        self.list_colors(grid, line, index)
        self.link_starts(
            line, grid.found.starts, open_before, filled_before,
            <int*>scratch.new(starts + 2, sizeof(int)),
        )
        self.sum_before = <double*>self.arrays.new(self.planes_size(), sizeof(double))

    cdef inline int planes_size(self) noexcept nogil:
        return self.color_count * (self.open_count + 1)

    cdef void list_colors(self, Propagator grid, const Line* line, int index) noexcept:
        cdef int color, run, word, cells
        for color in range(1, grid.colors):
            cells = 0
            for run in range(line.runs):
                cells += line.clue[run].length if line.clue[run].color == color else 0
            if cells:
                for word in range(line.words):
                    cells -= bit_count(
                        grid.cells_with(index, color)[word] & ~grid.open_word(index, word)
                    )
                self.colors[self.color_count], self.to_paint[self.color_count] = color, cells
                self.color_count += 1

    cdef void link_starts(
        self, const Line* line, const Word* masks, int* open_before, int* filled_before, int* ends
    ) noexcept:
        cdef int this = NO_RUNS + 1, first_sum = NO_RUNS, index, plane, start, end, filled
        cdef int leading, own_first_sum, latest_end
        cdef Run run
        for index in range(line.runs):
            run, plane = line.clue[index], 0
            while self.colors[plane] != run.color:
                plane += 1
            plane *= self.open_count + 1
            filled, leading, own_first_sum = -1, first_sum, this
            for start in range(line.length):
                if holds(masks + index * line.words, start):
                    end = ends[this] = start + run.length
                    latest_end = start - run.needs_gap
                    while leading + 1 < own_first_sum and ends[leading + 1] <= latest_end:
                        leading += 1
                    self.starts[this].earlier = this - 1 if filled_before[end] == filled else NO_WAY
                    self.starts[this].leading = leading
                    self.starts[this].first = plane + open_before[start]
                    self.starts[this].stop = plane + open_before[end]
                    filled, this = filled_before[end], this + 1
            first_sum = own_first_sum
        self.start_count = this

    cdef bint chances(self, const double* log_odds, double* chances) noexcept nogil:
        """Find the share of the total weight that gives each open cell each colour.

        False means that the weights are beyond the range of a float.
        """
        cdef Start* starts = self.starts
        cdef Start* start
        cdef double share, total
        cdef int this, at
        self.add_up(log_odds, scratch=chances)

        starts[NO_RUNS].sum = 1
        for this in range(NO_RUNS + 1, self.start_count):
            start = &starts[this]
            start.weight = exp(self.sum_before[start.stop] - self.sum_before[start.first])
            start.sum = starts[start.earlier].sum + starts[start.leading].sum * start.weight
            start.worth = 0
        total = starts[self.start_count - 1].sum
        if not LEAST_TOTAL < total <= DBL_MAX:
            return False

        # For now, `chances` holds the steps from one cell's chance to the next one's.
        starts[self.start_count - 1].worth = 1 / total
        memset(chances, 0, self.planes_size() * sizeof(double))
        for this in reversed(range(NO_RUNS + 1, self.start_count)):
            start = &starts[this]
            starts[start.earlier].worth += start.worth
            share = start.worth * start.weight
            starts[start.leading].worth += share
            share *= starts[start.leading].sum
            chances[start.first] += share
            chances[start.stop] -= share

        for at in range(self.planes_size()):
            if at % (self.open_count + 1):
                chances[at] += chances[at - 1]
            if not fabs(chances[at]) <= DBL_MAX:
                return False
        return True

    cdef void add_up(self, const double* log_odds, double* scratch) noexcept nogil:
        """Fill `sum_before`, with a common shift that lets no placement weigh more than 1."""
        cdef int size = self.open_count, plane, at
        cdef double shift
        for plane in range(self.color_count):
            memcpy(scratch, log_odds + plane * (size + 1), size * sizeof(double))
            shift = mean_of_largest(scratch, size, self.to_paint[plane])
            for at in range(plane * (size + 1), plane * (size + 1) + size):
                self.sum_before[at + 1] = self.sum_before[at] + (log_odds[at] - shift)


cdef double mean_of_largest(double* numbers, int size, int count) noexcept nogil:
    """Move the `count` largest to the front, by Hoare's quickselect, and return their mean."""
    cdef int low = 0, high = size - 1, left, right
    cdef double pivot, total = 0
    if not count:
        return 0
    while low < high:
        pivot, left, right = numbers[count - 1], low, high
        while left <= right:
            while numbers[left] > pivot:
                left += 1
            while numbers[right] < pivot:
                right -= 1
            if left <= right:
                numbers[left], numbers[right] = numbers[right], numbers[left]
                left, right = left + 1, right - 1
        if right < count - 1:
            low = left
        if left > count - 1:
            high = right
    for left in range(count):
        total += numbers[left]
    return total / count
