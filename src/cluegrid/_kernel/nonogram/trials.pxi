# The twin of nonogram/_review/trials.py: how far line logic would get after a change to a picture.
#
# Where Python makes a new grid and a new frame for each trial, the kernel has one grid whose clues
# it may overwrite.

@cython.final
cdef class Trials:
    """Tries changes to a picture, each alone, and each from the same grid."""

    cdef Propagator start
    cdef Propagator grid  # For the current trial. It shares its `Lines` with no other grid.
    cdef Arrays arrays
    cdef Arrays fit_arrays
    cdef int* colors  # The picture.
    cdef int* new_colors  # The picture of the current trial.
    cdef Run* new_runs  # Room for a new clue of each line: a run for each of its cells.

    def __cinit__(self, Propagator grid not None, list colors not None, deadline):
        cdef Crossings crossings = grid.shared.crossings
        cdef int cell
        self.start = grid.copy()
        self.grid = Propagator(grid.frame, deadline)
        self.grid.deadline = deadline
        # A cache knows a line by its index, and would not notice that the clue has changed.
        self.grid.fit_cache = FitCache(MOST_CACHED_OPTION_WORDS + 1)
        self.arrays = Arrays()
        self.colors = <int*>self.arrays.new(crossings.size, sizeof(int))
        self.new_colors = <int*>self.arrays.new(crossings.size, sizeof(int))
        self.new_runs = <Run*>self.arrays.new(crossings.first_spot[crossings.size], sizeof(Run))
        for cell in range(crossings.size):
            self.colors[cell] = within(colors[cell], grid.colors)
            self.new_colors[cell] = self.colors[cell]

    def count_open(self, tuple change not None):
        """Count the cells that line logic leaves open, once some cells have new colours."""
        cdef Propagator grid = self.grid
        cdef int cell, spot
        self.start_again()
        try:
            for part in change:
                self.repaint(grid.valid_cell(field(part, 0)), within(field(part, 1), grid.colors))
            for part in change:
                cell = grid.valid_cell(field(part, 0))
                for spot in range(grid.first_spot[cell], grid.first_spot[cell + 1]):
                    self.trace_clue(grid.spots[spot].line)
        finally:
            for part in change:
                cell = grid.valid_cell(field(part, 0))
                self.new_colors[cell] = self.colors[cell]
        grid.solve_queued_lines()
        if grid.colors == 2:
            return grid.surplus
        return len(grid.open_cells(grid.deadline))

    cdef int start_again(self) except -1:
        """Give the grid the clues, the options and the queue of the start."""
        self.grid.check_deadline()
        memcpy(self.grid.lines, self.start.lines, self.grid.line_count * sizeof(Line))
        self.grid.take_state_of(self.start)
        return 0

    cdef int repaint(self, int cell, int color) except -1:
        """Change a cell of the trial's picture. If it has lost its new colour, decide it so."""
        cdef Propagator grid = self.grid
        cdef int spot
        self.new_colors[cell] = color
        if not grid.may_have(cell, color):
            for spot in range(grid.first_spot[cell], grid.first_spot[cell + 1]):
                grid.flip(grid.spots[spot], color)
            grid.surplus += 1
            grid.keep_only(cell, color)
        return 0

    cdef int trace_clue(self, int index) except -1:
        """Give a line the clue that it has in the trial's picture, and queue the line."""
        cdef Line* line = &self.grid.lines[index]
        cdef Run* runs = self.new_runs + self.grid.shared.crossings.first_cell[index]
        cdef int count = 0
        cdef int previous_color = EMPTY
        cdef int position, color
        for position in range(line.length):
            color = self.new_colors[line.cells[position]]
            if color != EMPTY:
                if color != previous_color:
                    runs[count] = Run(0, color, count > 0 and runs[count - 1].color == color)
                    count += 1
                runs[count - 1].length += 1
            previous_color = color
        self.make_room(<int64_t>count * line.words)
        line.clue = runs
        line.run_count = count
        self.grid.enqueue(index)
        return 0

    cdef int make_room(self, int64_t run_words) except -1:
        """See that a fit has this many words for its sets of each run, as a clue may have grown."""
        cdef Arrays arrays
        cdef Word* sets
        if run_words > self.grid.shared.most_run_words:
            arrays = Arrays()
            sets = <Word*>arrays.new(2 * run_words, sizeof(Word))
            self.fit_arrays = arrays
            self.grid.last_fit.starts = sets
            self.grid.last_fit.passable = sets + run_words
            self.grid.shared.most_run_words = run_words
        return 0
