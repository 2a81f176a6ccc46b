# Line solving: what all placements of a clue have in common, without listing them.
#
# A forward sweep finds where each run can start given the runs before it, and a backward sweep
# keeps the starts that leave room for the runs after it. It stands here twice: for a line in one
# word, which stays in the processor's registers, and for a line of any length.

cdef struct Run:
    int length
    int color
    bint needs_gap  # it has the colour of the run before it

cdef struct Line:
    int length
    int words
    int runs
    Run* clue
    int* cells
    int first_word  # of its options, which are a set for each colour, one after another

# What a fit finds, and the room that it works in.
cdef struct Fit:
    Word* options  # a set for each colour
    Word* starts  # a set for each run
    Word* passable  # a set for each run: the cells that may lie in the gap before it
    Word* spare  # two sets


cdef inline bint fit(const Line* line, const Word* options, int colors, Fit* found) noexcept nogil:
    """Fit a clue into a line, or return False if no placement agrees with `options`."""
    memset(found.options, 0, colors * line.words * sizeof(Word))
    return fit_word(line, options, found) if line.words == 1 else fit_wide(line, options, found)


cdef bint fit_word(const Line* line, const Word* options, Fit* found) noexcept nogil:
    cdef Word empty = options[EMPTY], reach, passable, starts, ends, gaps, gap, rest
    cdef Run run
    cdef int index

    # Forward: `reach` holds the boundaries before which the runs so far can be laid.
    reach = slide_up(1, empty)
    for index in range(line.runs):
        run = line.clue[index]
        passable = reach & empty
        starts = fitting(options[run.color], run.length)
        starts &= passable << 1 if run.needs_gap else reach
        found.passable[index], found.starts[index] = passable, starts
        reach = slide_up(starts << run.length, empty)
    if not reach >> line.length:
        return False

    # Backward: `ends` holds the boundaries at which a run can end and leave room for the rest.
    ends = slide_down(bit_of(line.length), reach & empty)
    gaps = reach & empty & ends >> 1
    for index in reversed(range(line.runs)):
        run, passable = line.clue[index], found.passable[index]
        starts = found.starts[index] & ends >> run.length
        found.starts[index] = starts
        found.options[run.color] |= covered(starts, run.length)
        rest = slide_down(starts, passable)
        gap = passable & rest >> 1
        gaps |= gap
        ends = gap if run.needs_gap else rest
    found.options[EMPTY] = gaps
    return True


cdef bint fit_wide(const Line* line, const Word* options, Fit* found) noexcept nogil:
    cdef int words = line.words, index, word
    cdef const Word* empty = options
    cdef Word* reach = found.spare
    cdef Word* passable
    cdef Word* starts
    cdef Run run

    for word in range(words):
        reach[word] = word == 0
    slide_up_wide(reach, empty, words)
    for index in range(line.runs):
        run = line.clue[index]
        passable, starts = found.passable + index * words, found.starts + index * words
        for word in range(words):
            passable[word] = reach[word] & empty[word]
            starts[word] = options[run.color * words + word]
        fitting_wide(starts, run.length, words)
        for word in range(words):
            starts[word] &= shifted_up(passable, word, 1) if run.needs_gap else reach[word]
            reach[word] = shifted_up(starts, word, run.length)
        slide_up_wide(reach, empty, words)
    if not holds(reach, line.length):
        return False
    sweep_back_wide(line, empty, found)
    return True


cdef inline void sweep_back_wide(const Line* line, const Word* empty, Fit* found) noexcept nogil:
    cdef int words = line.words, index, word
    cdef Word* passable = found.spare  # where the forward sweep left `reach`
    cdef Word* painted = found.spare
    cdef Word* ends = found.spare + words
    cdef Word* starts
    cdef Run run

    for word in range(words):
        passable[word] &= empty[word]
        ends[word] = bit_of(line.length) if word == words - 1 else 0
    cross_gap_wide(ends, passable, False, found.options, words)
    for index in reversed(range(line.runs)):
        run = line.clue[index]
        passable, starts = found.passable + index * words, found.starts + index * words
        for word in range(words):
            starts[word] &= shifted_down(ends, words, word, run.length)
            ends[word] = painted[word] = starts[word]
        covered_wide(painted, run.length, words)
        for word in range(words):
            found.options[run.color * words + word] |= painted[word]
        cross_gap_wide(ends, passable, run.needs_gap, found.options, words)


cdef inline void cross_gap_wide(
    Word* ends, const Word* passable, bint needs_gap, Word* gaps, int words
) noexcept nogil:
    """Move `ends` down to where the run before can end, and add the cells between to `gaps`."""
    cdef Word gap
    cdef int word
    slide_down_wide(ends, passable, words)
    for word in range(words):
        gap = passable[word] & shifted_down(ends, words, word, 1)
        gaps[word] |= gap
        if needs_gap:
            ends[word] = gap


cdef inline Word undecided(const Word* options, int colors, int words, int word) noexcept nogil:
    """Return one word of the cells that still have more than one colour open."""
    cdef Word once = 0, twice = 0
    cdef int color
    for color in range(colors):
        twice |= once & options[color * words + word]
        once |= options[color * words + word]
    return twice
