# Counting a region's layouts in machine words.
#
# A state has fields only for the constraints that are half counted, so that it fits in one word.
# The states and the choices between them form a graph, in which each layout is a path from the
# first state to the last. A tally is an array, with an item for each number of mines.

cdef enum:
    STATE_BITS = 64
    LARGEST_BOX = 60  # so that the number of ways to fill a box fits in a word
    MOST_TALLY_WORDS = 1 << 23  # in the tallies of all the states
    NO_FIELD = -1  # in place of the shift of a constraint that has not begun
    # The deadline is checked before a box that starts with more than FEW_STATES states, and
    # otherwise once in BOXES_PER_CHECK boxes.
    FEW_STATES = 64
    BOXES_PER_CHECK = 64
    CHOICES_PER_CHECK = 1 << 16


cdef uint64_t BINOMIALS[LARGEST_BOX + 1][LARGEST_BOX + 1]
for _size in range(LARGEST_BOX + 1):
    for _mines in range(_size + 1):
        BINOMIALS[_size][_mines] = comb(_size, _mines)


def count_in_machine_words(constraints, int most_states, deadline):
    """Return the fields of `Sweep.count`'s result, or None if machine words are too small."""
    cdef Boxes boxes = Boxes(Incidence(constraints), deadline)
    cdef StateGraph graph = StateGraph()
    if not graph.build(constraints, boxes, most_states, deadline):
        return None
    if not graph.has_layout:
        return 0, [], [], graph.state_count
    cdef Tallies tallies = Tallies(graph)
    if not tallies.fit_in_words():
        return None
    tallies.compute_futures()
    box_counts = tallies.count_mines_in_boxes(boxes, deadline)
    by_mines = tally_as_list(tallies.futures, tallies.length)
    # `Sweep.count` does not count the last state.
    return tallies.finishes[0].fewest, by_mines, box_counts, graph.state_count - 1


# The order of the boxes. A box's *key* is the indices of the constraints that its cells are in.

@cython.final
cdef class Boxes:
    """The boxes, in the order of `boxes_of`. A box goes by its lowest cell, its *leader*."""

    cdef Incidence incidence
    cdef list cells  # for each leader, the board's indices of its box's cells; None for other cells
    cdef Ints order  # of the leaders

    # The rest is working state.
    cdef Arrays arrays
    cdef char* is_waiting  # for each cell: whether it leads a box that is not yet in `order`
    cdef int* waiting_counts  # of each constraint's boxes
    cdef char* has_begun  # for each constraint
    cdef Ints begun  # the constraints that are half counted
    cdef int64_t unchecked_work
    cdef object deadline

    def __cinit__(self, Incidence incidence not None, deadline):
        self.incidence = incidence
        self.deadline = deadline
        self.cells = [None] * incidence.cell_count
        self.arrays = Arrays()
        self.order = new_ints(self.arrays, incidence.cell_count)
        self.is_waiting = <char*>self.arrays.new(incidence.cell_count, 1)
        self.waiting_counts = <int*>self.arrays.new(incidence.constraint_count, sizeof(int))
        self.has_begun = <char*>self.arrays.new(incidence.constraint_count, 1)
        self.begun = new_ints(self.arrays, incidence.constraint_count)
        cdef int cell, start
        for cell in range(incidence.cell_count):
            self.put_in_box(cell)
        for start in reversed(range(incidence.constraint_count)):
            if self.waiting_counts[start]:
                self.begin(start)
            while self.begun.size:
                self.finish(self.cheapest_to_finish())

    cdef inline list cells_at(self, int place):
        """Return the board's indices of the cells in the box that has this place in the order."""
        return self.cells[self.order.items[place]]

    cdef int put_in_box(self, int cell) except -1:
        """Add a cell to the box of the lower cells with the same constraints, or start a box."""
        cdef Ints key = self.incidence.constraints_of[cell]
        cdef Ints siblings = self.incidence.cells_of[key.items[0]]
        cdef Ints other_key
        cdef int leader = cell
        cdef int index
        for leader in siblings.items[: siblings.size]:
            if leader == cell:
                break
            other_key = self.incidence.constraints_of[leader]
            charge_work(&self.unchecked_work, key.size, self.deadline)
            if other_key.size == key.size:
                if memcmp(other_key.items, key.items, key.size * sizeof(int)) == 0:
                    break
        if leader == cell:
            self.cells[cell] = []
            self.is_waiting[cell] = True
            for index in key.items[: key.size]:
                self.waiting_counts[index] += 1
        (<list>self.cells[leader]).append(self.incidence.board_indices[cell])
        return 0

    cdef inline void begin(self, int index) noexcept:
        if not self.has_begun[index]:
            self.has_begun[index] = True
            push(&self.begun, index)

    cdef inline void begin_all_beside(self, int index) noexcept:
        """Begin each constraint that shares a waiting box with the constraint `index`."""
        cdef Ints cells = self.incidence.cells_of[index]
        cdef Ints key
        cdef int cell, other
        self.unchecked_work += cells.size
        for cell in cells.items[: cells.size]:
            if self.is_waiting[cell]:
                key = self.incidence.constraints_of[cell]
                self.unchecked_work += key.size
                for other in key.items[: key.size]:
                    self.begin(other)

    cdef int cheapest_to_finish(self) except -1:
        """Return the begun constraint whose waiting boxes would begin the fewest others.

        Ties go to the constraint with fewer waiting boxes, and then to the lower index.
        """
        cdef int begun_count = self.begun.size
        cdef int64_t least_cost = INT64_MAX
        cdef int cheapest = 0
        cdef int64_t cost
        cdef int index
        for index in self.begun.items[:begun_count]:
            charge_work(&self.unchecked_work, 1, self.deadline)
            self.begin_all_beside(index)
            # The two counts share one word, and the first outweighs the second.
            cost = (<int64_t>self.begun.size << 32) + self.waiting_counts[index]
            while self.begun.size > begun_count:  # that was only a trial
                self.has_begun[pop(&self.begun)] = False
            if cost < least_cost or (cost == least_cost and index < cheapest):
                least_cost = cost
                cheapest = index
        return cheapest

    cdef void finish(self, int index) noexcept:
        """Give each waiting box of a constraint its place in the order."""
        cdef Ints cells = self.incidence.cells_of[index]
        cdef Ints key
        cdef int cell, other
        self.begin_all_beside(index)
        for cell in cells.items[: cells.size]:
            if self.is_waiting[cell]:
                self.is_waiting[cell] = False
                push(&self.order, cell)
                key = self.incidence.constraints_of[cell]
                for other in key.items[: key.size]:
                    self.waiting_counts[other] -= 1
        cdef int begun_count = self.begun.size
        self.begun.size = 0
        for other in self.begun.items[:begun_count]:
            if self.waiting_counts[other]:
                push(&self.begun, other)


# The graph of states.

cdef struct Choice:  # an edge of the graph: putting `mines` mines in a box
    int source  # the state before the box
    int target  # the state after the box
    int box
    int mines
    uint64_t ways  # to place the mines in the box


@cython.final
cdef class StateGraph:
    """The states, numbered from 0 as they are reached, and the choices, in the order of boxes."""

    cdef Choice* choices
    cdef int choice_count
    cdef int capacity  # of `choices`
    cdef int state_count
    cdef bint has_layout  # if so, every layout ends in the last state

    # The rest is the working state of `build`.
    cdef Arrays arrays
    cdef uint64_t need_mask
    cdef int* shifts  # for each constraint, where its field lies in a state
    cdef list free_shifts  # of the fields that no constraint is using
    cdef int* cells_left  # for each constraint, the number of its cells in later boxes

    def __dealloc__(self):
        PyMem_RawFree(self.choices)

    cdef bint build(self, constraints, Boxes boxes, int most_states, deadline) except -1:
        """Find the states and choices. Return False if they exceed a word or `most_states`."""
        cdef dict reached = {0: 0}  # the number of each packed state before the next box
        cdef uint64_t new_needs
        cdef int box, size, index
        cdef Ints key
        self.prepare(constraints, boxes.incidence)
        for box in range(boxes.order.size):
            key = boxes.incidence.constraints_of[boxes.order.items[box]]
            size = len(boxes.cells_at(box))
            if size > LARGEST_BOX:
                return False
            if box % BOXES_PER_CHECK == 0 or len(reached) > FEW_STATES:
                deadline.check()
            new_needs = 0  # the fields of the constraints that begin with this box
            for index in key.items[: key.size]:
                if self.shifts[index] == NO_FIELD:
                    if not self.free_shifts:
                        return False
                    self.shifts[index] = self.free_shifts.pop()
                    new_needs += <uint64_t>constraints[index].need << self.shifts[index]
                self.cells_left[index] -= size
            reached = self.fill_box(box, key, size, reached, new_needs, most_states)
            if reached is None:
                return False
            for index in key.items[: key.size]:
                if self.cells_left[index] == 0:
                    self.free_shifts.append(self.shifts[index])
        self.has_layout = len(reached) > 0
        return True

    cdef int prepare(self, constraints, Incidence incidence) except -1:
        """Set up the working state of `build`, and the first state."""
        cdef int bits_per_need = max([constraint.need for constraint in constraints]).bit_length()
        cdef int index
        bits_per_need = max(bits_per_need, 1)
        # C leaves a shift by a whole word or more undefined.
        self.need_mask = (<uint64_t>1 << (bits_per_need % STATE_BITS)) - 1
        self.free_shifts = list(range(0, STATE_BITS - bits_per_need + 1, bits_per_need))
        self.arrays = Arrays()
        self.shifts = <int*>self.arrays.new(len(constraints), sizeof(int))
        self.cells_left = <int*>self.arrays.new(len(constraints), sizeof(int))
        for index in range(len(constraints)):
            self.shifts[index] = NO_FIELD
            self.cells_left[index] = incidence.cells_of[index].size
        self.state_count = 1
        return 0

    cdef dict fill_box(
        self, int box, Ints key, int size, dict reached, uint64_t new_needs, int most_states
    ):
        """Add the choices for one box. Return the states after it, or None if they are too many."""
        cdef dict reached_next = {}
        cdef uint64_t one_mine = 0  # what a mine in this box subtracts from a state
        cdef uint64_t state
        cdef int index, need, fewest, most, mines, source, target
        for index in key.items[: key.size]:
            one_mine += <uint64_t>1 << self.shifts[index]
        for state, source in reached.items():
            state += new_needs
            fewest = 0
            most = size
            for index in key.items[: key.size]:
                need = <int>((state >> self.shifts[index]) & self.need_mask)
                fewest = max(fewest, need - self.cells_left[index])
                most = min(most, need)
            for mines in range(fewest, most + 1):
                target = reached_next.setdefault(state - mines * one_mine, self.state_count)
                if target == self.state_count:  # the state is new
                    self.state_count += 1
                self.add(Choice(source, target, box, mines, BINOMIALS[size][mines]))
            if self.state_count > most_states:
                return None
        return reached_next

    cdef int add(self, Choice choice) except -1:
        cdef int new_capacity
        cdef void* grown
        if self.choice_count == self.capacity:
            new_capacity = 2 * self.capacity + 256
            grown = PyMem_RawRealloc(self.choices, new_capacity * sizeof(Choice))
            if grown == NULL:
                raise MemoryError
            self.choices = <Choice*>grown
            self.capacity = new_capacity
        self.choices[self.choice_count] = choice
        self.choice_count += 1
        return 0


# The count of the paths through the graph.

cdef struct Finish:  # a summary of the ways to finish from a state
    double layouts  # their rough number, which is 0 at a dead end
    int fewest  # mines in any of them
    int most


@cython.final
cdef class Tallies:
    """Counts the paths through a graph that has a layout, by their number of mines.

    A state's *future* is the tally of the ways to finish from the state. Its item 0 is for the
    fewest mines with which the state can finish. A state's *past* is the tally of the ways to reach
    the state, aligned so that item `i` of the past and item `j` of the future make a layout with
    `i + j` mines more than the fewest.
    """

    cdef StateGraph graph
    cdef Arrays arrays
    cdef Finish* finishes  # for each state
    cdef int length  # of every tally
    cdef uint64_t* futures  # for each state in turn

    def __cinit__(self, StateGraph graph not None):
        self.graph = graph
        self.arrays = Arrays()
        self.compute_finishes()
        self.length = self.finishes[0].most - self.finishes[0].fewest + 1

    cdef int compute_finishes(self) except -1:
        cdef Finish* finish
        cdef Finish later
        cdef Choice choice
        cdef int i
        self.finishes = <Finish*>self.arrays.new(self.graph.state_count, sizeof(Finish))
        self.finishes[self.graph.state_count - 1].layouts = 1
        for i in reversed(range(self.graph.choice_count)):
            choice = self.graph.choices[i]
            later = self.finishes[choice.target]
            if not later.layouts:
                continue
            finish = &self.finishes[choice.source]
            if not finish.layouts or choice.mines + later.fewest < finish.fewest:
                finish.fewest = choice.mines + later.fewest
            finish.most = max(finish.most, choice.mines + later.most)
            finish.layouts += choice.ways * later.layouts
        return 0

    cdef bint fit_in_words(self) noexcept:
        """Return whether every count fits in a word, and the tallies fit in their memory limit."""
        # No count exceeds the number of layouts times the mines in one box.
        cdef double largest_count = self.finishes[0].layouts * LARGEST_BOX
        cdef int64_t words = <int64_t>(self.graph.state_count - 1) * self.length
        return largest_count <= INT64_MAX and words <= MOST_TALLY_WORDS

    cdef inline int extra_mines(self, Choice choice) noexcept:
        """Return by how much a choice raises the fewest mines with which its source can finish."""
        cdef int fewest_by_choice = choice.mines + self.finishes[choice.target].fewest
        return fewest_by_choice - self.finishes[choice.source].fewest

    cdef uint64_t* new_tallies(self, int count) except NULL:
        return <uint64_t*>self.arrays.new(count * self.length, sizeof(uint64_t))

    cdef int compute_futures(self) except -1:
        cdef int length = self.length
        cdef int last_state = self.graph.state_count - 1
        cdef uint64_t* source_future
        cdef const uint64_t* target_future
        cdef Choice choice
        cdef int extra, after, i
        self.futures = self.new_tallies(self.graph.state_count)
        self.futures[last_state * length] = 1
        for i in reversed(range(self.graph.choice_count)):
            choice = self.graph.choices[i]
            if not self.finishes[choice.target].layouts:
                continue
            extra = self.extra_mines(choice)
            source_future = self.futures + choice.source * length
            target_future = self.futures + choice.target * length
            for after in range(length - extra):
                source_future[extra + after] += choice.ways * target_future[after]
        return 0

    cdef list count_mines_in_boxes(self, Boxes boxes, deadline):
        """Return `Count.boxes`. The futures must have been computed."""
        cdef int length = self.length
        cdef uint64_t* pasts = self.new_tallies(self.graph.state_count)
        cdef uint64_t* box_tallies = self.new_tallies(boxes.order.size)
        cdef uint64_t* box_tally
        cdef const uint64_t* future
        cdef uint64_t ways_so_far
        cdef Choice choice
        cdef int extra, before, after, i
        pasts[0] = 1
        for i in range(self.graph.choice_count):
            choice = self.graph.choices[i]
            if (i + 1) % CHOICES_PER_CHECK == 0:
                deadline.check()
            if not self.finishes[choice.target].layouts:
                continue
            extra = self.extra_mines(choice)
            box_tally = box_tallies + choice.box * length
            future = self.futures + choice.target * length
            for before in range(extra, length):
                ways_so_far = choice.ways * pasts[choice.source * length + before - extra]
                pasts[choice.target * length + before] += ways_so_far
                if ways_so_far and choice.mines:
                    for after in range(length - before):
                        box_tally[before + after] += ways_so_far * choice.mines * future[after]
        cdef list box_counts = []
        for i in range(boxes.order.size):
            box_counts.append((boxes.cells_at(i), tally_as_list(box_tallies + i * length, length)))
        return box_counts


cdef list tally_as_list(const uint64_t* tally, int length):
    return [tally[i] for i in range(length)]
