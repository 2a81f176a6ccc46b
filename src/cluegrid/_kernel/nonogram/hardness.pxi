# The twin of nonogram/_generate/hardness.py: line logic in rounds, as a measure of hardness.
#
# Where Python solves every line in every round, the kernel solves only the queued lines.

def solve_by_lines(Propagator grid not None, deadline):
    """Apply line logic to a grid in rounds, and return a score of how hard that was."""
    cdef Arrays arrays = Arrays()
    cdef Word* kept = <Word*>arrays.new(grid.shared.option_words, sizeof(Word))
    cdef int* round_lines = <int*>arrays.new(grid.line_count, sizeof(int))
    cdef double hardness = 0
    cdef int64_t open_choices
    cdef int count, turn, index
    cdef Line* line
    grid.set_deadline(deadline)
    while grid.queue_length:
        count = grid.queue_length
        for turn in range(count):
            round_lines[turn] = grid.dequeue()
            line = &grid.lines[round_lines[turn]]
            grid.count_fit(line)
            if not fit(line, grid.all_options + line.first_word, grid.colors, &grid.last_fit):
                return hardness
            memcpy(
                kept + line.first_word,
                grid.last_fit.options,
                grid.colors * line.words * sizeof(Word),
            )
        open_choices = grid.surplus
        for turn in range(count):
            index = round_lines[turn]
            grid.narrow_to(index, kept + grid.lines[index].first_word, index)
        if grid.surplus < open_choices:
            hardness += <double>open_choices / (open_choices - grid.surplus)
    return hardness
