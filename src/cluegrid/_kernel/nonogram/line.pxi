# The twin of nonogram/_solve/lines/line.py: what all placements of a clue have in common.
#
# A forward sweep finds where each run can start given the runs before it, and a backward sweep
# keeps the starts that leave room for the runs after it. The algorithm is written twice: for a line
# in one word, which stays in the processor's registers, and for a line of any length.
#
# A line's *options* are a wide set for each colour, one set after another.

cdef struct Run:
    int length
    int color
    bint needs_gap  # The run has the colour of the run before it.

cdef struct Line:
    int length
    int words  # In each of the line's wide sets.
    int run_count
    Run* clue
    int* cells
    int first_word  # Where the line's options begin, among the options of all lines.

# The results of a fit, and the memory that it works in.
cdef struct Fit:
    Word* options  # A set for each colour.
    Word* starts  # A set for each run.
    Word* passable  # A set for each run: the cells that may lie in the gap before the run.
    Word* scratch  # Two sets.


cdef inline bint fit(const Line* line, const Word* options, int colors, Fit* result) noexcept nogil:
    """Fit a line's clue, and fill in `result`. Return False if no placement suits `options`."""
    memset(result.options, 0, colors * line.words * sizeof(Word))
    if line.words == 1:
        return fit_word(line, options, result)
    return fit_wide(line, options, result)


cdef bint fit_word(const Line* line, const Word* options, Fit* result) noexcept nogil:
    cdef Word may_be_empty = options[EMPTY]
    cdef Word reach, passable, starts, ends, gaps, gap
    cdef Run run
    cdef int index

    # Sweep forward. `reach` holds each boundary such that the cells before it can hold exactly the
    # runs so far.
    reach = slide_up(1, may_be_empty)
    for index in range(line.run_count):
        run = line.clue[index]
        passable = reach & may_be_empty
        starts = fitting(options[run.color], run.length)
        starts &= (passable << 1) if run.needs_gap else reach
        result.passable[index] = passable
        result.starts[index] = starts
        reach = slide_up(starts << run.length, may_be_empty)
    if not reach >> line.length:  # The end of the line is out of reach.
        return False

    # Sweep backward. `ends` holds the boundaries at which a run can end and leave room for the runs
    # after it. `gaps` gathers the cells that some placement leaves empty.
    passable = reach & may_be_empty
    ends = slide_down(bit_of(line.length), passable)
    gaps = passable & (ends >> 1)
    for index in reversed(range(line.run_count)):
        run = line.clue[index]
        passable = result.passable[index]
        starts = result.starts[index] & (ends >> run.length)
        result.starts[index] = starts
        result.options[run.color] |= covered(starts, run.length)
        ends = slide_down(starts, passable)
        gap = passable & (ends >> 1)
        gaps |= gap
        if run.needs_gap:
            ends = gap  # The previous run must end just before an empty cell.
    result.options[EMPTY] = gaps
    return True


cdef bint fit_wide(const Line* line, const Word* options, Fit* result) noexcept nogil:
    cdef int words = line.words
    cdef const Word* may_be_empty = options + EMPTY * words
    cdef Word* reach = result.scratch
    cdef Word* passable
    cdef Word* starts
    cdef Run run
    cdef int index, word

    for word in range(words):
        reach[word] = 1 if word == 0 else 0
    slide_up_wide(reach, may_be_empty, words)
    for index in range(line.run_count):
        run = line.clue[index]
        passable = result.passable + index * words
        starts = result.starts + index * words
        for word in range(words):
            passable[word] = reach[word] & may_be_empty[word]
            starts[word] = options[run.color * words + word]
        fitting_wide(starts, run.length, words)
        for word in range(words):
            starts[word] &= shifted_up(passable, word, 1) if run.needs_gap else reach[word]
            reach[word] = shifted_up(starts, word, run.length)
        slide_up_wide(reach, may_be_empty, words)
    if not contains(reach, line.length):
        return False
    sweep_back_wide(line, may_be_empty, result)
    return True


cdef inline void sweep_back_wide(
    const Line* line, const Word* may_be_empty, Fit* result
) noexcept nogil:
    """Finish a wide fit. The forward sweep has left its `reach` in the first scratch set."""
    cdef int words = line.words
    # The first scratch set serves for the gap after the last run, and then for each run's cells.
    cdef Word* passable = result.scratch
    cdef Word* painted = result.scratch
    cdef Word* ends = result.scratch + words
    cdef Word* gaps = result.options + EMPTY * words
    cdef Word* starts
    cdef Run run
    cdef int index, word

    for word in range(words):
        passable[word] &= may_be_empty[word]
        ends[word] = bit_of(line.length) if word == words - 1 else 0
    cross_gap_wide(ends, passable, False, gaps, words)
    for index in reversed(range(line.run_count)):
        run = line.clue[index]
        passable = result.passable + index * words
        starts = result.starts + index * words
        for word in range(words):
            starts[word] &= shifted_down(ends, words, word, run.length)
            ends[word] = starts[word]
            painted[word] = starts[word]
        covered_wide(painted, run.length, words)
        for word in range(words):
            result.options[run.color * words + word] |= painted[word]
        cross_gap_wide(ends, passable, run.needs_gap, gaps, words)


cdef inline void cross_gap_wide(
    Word* ends, const Word* passable, bint needs_gap, Word* gaps, int words
) noexcept nogil:
    """Move `ends` down to where the previous run can end, and add the cells between to `gaps`."""
    cdef Word gap
    cdef int word
    slide_down_wide(ends, passable, words)
    for word in range(words):
        gap = passable[word] & shifted_down(ends, words, word, 1)
        gaps[word] |= gap
        if needs_gap:
            ends[word] = gap


cdef inline Word undecided(const Word* options, int colors, int words, int word) noexcept nogil:
    """Return one word of the set of open cells: the cells that may have more than one colour."""
    cdef Word seen_once = 0
    cdef Word seen_twice = 0
    cdef Word cells
    cdef int color
    for color in range(colors):
        cells = options[color * words + word]
        seen_twice |= seen_once & cells
        seen_once |= cells
    return seen_twice
