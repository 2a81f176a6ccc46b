# The search of a whole game tree. A set of layouts is here the bytes of their sorted indices.

cdef struct Move:
    int survived
    int cell  # its place among the cells


@cython.final
cdef class Tree:
    cdef Arrays arrays
    cdef int* shows  # by cell and then by layout: the number, or -1 for a mine
    cdef int* numbers  # by cell: how many it could show
    cdef int layouts, most_depth, chosen, visits
    cdef int64_t work_left
    cdef dict wins
    cdef object deadline

    def __cinit__(self, dict around, list layouts, int64_t most_work, int most_depth, deadline):
        cdef dict places = {cell: place for place, cell in enumerate(around)}
        cdef list beside = [[places[other] for other in others] for others in around.values()]
        cdef int layout, cell, other, count = len(layouts)
        self.arrays, self.wins, self.layouts = Arrays(), {}, count
        self.work_left, self.most_depth, self.deadline = most_work, most_depth, deadline
        self.shows = <int*>self.arrays.new(len(around) * <int64_t>count, sizeof(int))
        self.numbers = <int*>self.arrays.new(len(around), sizeof(int))
        for cell in range(len(around)):
            self.numbers[cell] = len(beside[cell]) + 1
        for layout in range(count):
            mines = [places[mine] for mine in layouts[layout]]
            for cell in mines:
                for other in <list>beside[cell]:
                    self.shows[other * count + layout] += 1
            for cell in mines:
                self.shows[cell * count + layout] = -1

    cdef int best(self, const int* layouts, int count, Move* moves, int tried, int depth) except -1:
        """Return in how many of `layouts` the best play wins. Its first cell goes in `chosen`."""
        self.work_left -= tried
        self.visits += 1
        if self.visits % LINES_PER_CHECK == 1:
            self.deadline.check()
        if self.work_left < 0 or depth > self.most_depth:
            raise BudgetExceededError("the game tree is too large to search")
        cdef Arrays arrays = Arrays()
        cdef Move* telling = <Move*>arrays.new(tried, sizeof(Move))
        cdef int* outcome = <int*>arrays.new(count, sizeof(int))
        cdef int left = self.keep_telling(layouts, count, moves, tried, telling)
        cdef int most = left == 0, chosen = -1, wins, number, size, place, at
        cdef const int* shows
        for place in range(1 if left and telling[0].survived == count else left):
            wins, shows = telling[place].survived, self.shows + telling[place].cell * self.layouts
            if wins <= most:
                break
            for number in range(self.numbers[telling[place].cell]):
                size = 0
                for at in range(count):
                    if shows[layouts[at]] == number:
                        outcome[size] = layouts[at]
                        size += 1
                if size > 1:
                    key = (<char*>outcome)[: size * sizeof(int)]
                    if key not in self.wins:
                        self.wins[key] = self.best(outcome, size, telling, left, depth + 1)
                    wins -= size - <int>self.wins[key]
                    if wins <= most:
                        break
            else:
                most, chosen = wins, telling[place].cell
        self.chosen = chosen
        return most

    cdef int keep_telling(
        self, const int* layouts, int count, Move* moves, int tried, Move* telling
    ) noexcept:
        """Keep the moves that can show more than one number, safest first. Return how many."""
        cdef int left = 0, place, at, number, first
        cdef bint tells
        cdef Move move
        for place in range(tried):
            move, first, tells = Move(0, moves[place].cell), -1, False
            for at in range(count):
                number = self.shows[move.cell * self.layouts + layouts[at]]
                if number >= 0:
                    move.survived += 1
                    tells |= first >= 0 and number != first
                    first = number
            if tells:
                at = left
                while at and comes_before(move, telling[at - 1]):
                    telling[at] = telling[at - 1]
                    at -= 1
                telling[at] = move
                left += 1
        return left


cdef inline bint comes_before(Move one, Move other) noexcept:
    if one.survived == other.survived:
        return one.cell < other.cell
    return one.survived > other.survived


def searched(dict around not None, list layouts not None, most_work, most_depth, deadline):
    cdef Tree tree = Tree(around, layouts, most_work, most_depth, deadline)
    cdef int* every = <int*>tree.arrays.new(len(layouts), sizeof(int))
    cdef Move* moves = <Move*>tree.arrays.new(len(around), sizeof(Move))
    cdef int at
    for at in range(len(layouts)):
        every[at] = at
    for at in range(len(around)):
        moves[at].cell = at
    tree.best(every, len(layouts), moves, len(around), 0)
    return None if tree.chosen < 0 else list(around)[tree.chosen]
