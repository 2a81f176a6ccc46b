# The search of a whole game tree.
#
# Here a cell is its position in `neighbors_by_cell`, and a layout is its position in `layouts`. A
# set of layouts is a sorted array of those positions, and the array's bytes are its key in a cache.

cdef enum:
    SHOWS_MINE = -1  # in place of a number
    NO_BEST_CELL = -1
    NODES_PER_CHECK = 64  # of the deadline


cdef struct Move:
    int cell
    int safe_count  # the number of layouts in which the cell is safe


def search_game_tree(
    dict neighbors_by_cell not None, list layouts not None, most_work, most_depth, deadline
):
    """Return the cell that wins in the most layouts, or None if no move is informative."""
    cdef GameTree tree = GameTree(neighbors_by_cell, layouts, most_work, most_depth, deadline)
    cdef list cells = list(neighbors_by_cell)
    cdef int* all_layouts = <int*>tree.arrays.new(len(layouts), sizeof(int))
    cdef Move* moves = <Move*>tree.arrays.new(len(cells), sizeof(Move))
    cdef int i
    for i in range(len(layouts)):
        all_layouts[i] = i
    for i in range(len(cells)):
        moves[i].cell = i
    tree.best_play(all_layouts, len(layouts), moves, len(cells), 0)
    if tree.best_cell == NO_BEST_CELL:
        return None
    return cells[tree.best_cell]


@cython.final
cdef class GameTree:
    """The numbers that each cell would show, and the cache and the budget of one search."""

    cdef Arrays arrays
    cdef int layout_total
    cdef int* numbers  # a row for each cell, with the number that the cell shows in each layout
    cdef int* neighbor_counts  # for each cell
    cdef dict wins_by_layouts
    cdef int best_cell  # the second result of `best_play`
    cdef int64_t work_left
    cdef int most_depth
    cdef int nodes_visited
    cdef object deadline

    def __cinit__(
        self, dict neighbors_by_cell, list layouts, int64_t most_work, int most_depth, deadline
    ):
        self.arrays = Arrays()
        self.layout_total = len(layouts)
        self.wins_by_layouts = {}
        self.work_left = most_work
        self.most_depth = most_depth
        self.deadline = deadline
        self.tabulate_numbers(neighbors_by_cell, layouts)

    cdef int tabulate_numbers(self, dict neighbors_by_cell, list layouts) except -1:
        """Fill in `numbers` and `neighbor_counts`."""
        cdef dict positions = {index: i for i, index in enumerate(neighbors_by_cell)}
        cdef list neighbors = []
        for indices in neighbors_by_cell.values():
            neighbors.append([positions[index] for index in indices])
        cdef int64_t cell_count = len(neighbors)
        cdef int row_length = self.layout_total
        cdef int layout, cell, neighbor
        self.numbers = <int*>self.arrays.new(cell_count * row_length, sizeof(int))
        self.neighbor_counts = <int*>self.arrays.new(cell_count, sizeof(int))
        for cell in range(cell_count):
            self.neighbor_counts[cell] = len(neighbors[cell])
        for layout in range(row_length):
            mines = [positions[index] for index in layouts[layout]]
            for cell in mines:
                for neighbor in <list>neighbors[cell]:
                    self.numbers[neighbor * row_length + layout] += 1
            for cell in mines:
                self.numbers[cell * row_length + layout] = SHOWS_MINE
        return 0

    cdef inline const int* numbers_of(self, int cell) noexcept:
        """Return the number that a cell shows in each layout."""
        return self.numbers + cell * self.layout_total

    cdef int best_play(
        self, const int* layouts, int layout_count, const Move* moves, int move_count, int depth
    ) except -1:
        """Return in how many of `layouts` the best play wins, and set `best_cell` to its start."""
        self.check_budget(move_count, depth)
        cdef Arrays arrays = Arrays()
        cdef Move* informative = <Move*>arrays.new(move_count, sizeof(Move))
        cdef int informative_count = self.keep_informative(
            layouts, layout_count, moves, move_count, informative
        )
        if informative_count == 0:  # the player can only bet on one layout
            self.best_cell = NO_BEST_CELL
            return 1
        cdef int candidate_count = informative_count
        if informative[0].safe_count == layout_count:
            # Information at no risk never hurts, so no other move needs trying.
            candidate_count = 1

        cdef int* outcome = <int*>arrays.new(layout_count, sizeof(int))
        cdef int most_wins = 0
        cdef int best_cell = NO_BEST_CELL
        cdef int wins, number, size, i
        cdef Move move
        for i in range(candidate_count):
            move = informative[i]
            if move.safe_count <= most_wins:
                break
            wins = move.safe_count  # an upper bound, until each outcome's losses are subtracted
            for number in range(self.neighbor_counts[move.cell] + 1):
                size = self.keep_showing(layouts, layout_count, move.cell, number, outcome)
                if size > 1:
                    wins -= size - self.wins_in(
                        outcome, size, informative, informative_count, depth + 1
                    )
                    if wins <= most_wins:
                        break
            if wins > most_wins:
                most_wins = wins
                best_cell = move.cell
        self.best_cell = best_cell
        return most_wins

    cdef inline int check_budget(self, int work, int depth) except -1:
        """Charge the work of one node, and raise `BudgetExceededError` if the search must stop."""
        self.work_left -= work
        if self.nodes_visited % NODES_PER_CHECK == 0:
            self.deadline.check()
        self.nodes_visited += 1
        if self.work_left < 0 or depth > self.most_depth:
            raise BudgetExceededError("the game tree is too large to search")
        return 0

    cdef inline int wins_in(
        self, const int* layouts, int layout_count, const Move* moves, int move_count, int depth
    ) except -1:
        """Return in how many of `layouts` the best play wins, from the cache if possible."""
        key = (<const char*>layouts)[: layout_count * sizeof(int)]
        wins = self.wins_by_layouts.get(key)
        if wins is None:
            wins = self.best_play(layouts, layout_count, moves, move_count, depth)
            self.wins_by_layouts[key] = wins
        return wins

    cdef inline int keep_showing(
        self, const int* layouts, int layout_count, int cell, int number, int* kept
    ) noexcept:
        """Copy the layouts in which `cell` shows `number` into `kept`, and return their count."""
        cdef const int* numbers = self.numbers_of(cell)
        cdef int kept_count = 0
        cdef int i
        for i in range(layout_count):
            if numbers[layouts[i]] == number:
                kept[kept_count] = layouts[i]
                kept_count += 1
        return kept_count

    cdef int keep_informative(
        self, const int* layouts, int layout_count, const Move* moves, int move_count, Move* kept
    ) noexcept:
        """Copy the informative moves into `kept`, safest first, and return their count."""
        cdef int kept_count = 0
        cdef int number, previous_number, i, j
        cdef bint is_informative
        cdef const int* numbers
        cdef Move move
        for i in range(move_count):
            move = Move(cell=moves[i].cell, safe_count=0)
            numbers = self.numbers_of(move.cell)
            previous_number = SHOWS_MINE
            is_informative = False
            for j in range(layout_count):
                number = numbers[layouts[j]]
                if number == SHOWS_MINE:
                    continue
                move.safe_count += 1
                # In this innermost loop, `|=` is faster than an `if`.
                is_informative |= previous_number != SHOWS_MINE and number != previous_number
                previous_number = number
            if is_informative:
                insert_move(move, kept, kept_count)
                kept_count += 1
        return kept_count


cdef inline void insert_move(Move move, Move* sorted_moves, int count) noexcept:
    """Insert a move among `count` sorted moves. The array must have room for one more."""
    cdef int position = count
    while position > 0 and move_comes_before(move, sorted_moves[position - 1]):
        sorted_moves[position] = sorted_moves[position - 1]
        position -= 1
    sorted_moves[position] = move


cdef inline bint move_comes_before(Move first, Move second) noexcept:
    """Order moves by safety, and equally safe moves by their cells."""
    if first.safe_count == second.safe_count:
        return first.cell < second.cell
    return first.safe_count > second.safe_count
