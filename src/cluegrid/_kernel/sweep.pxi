# Counting a region's layouts in machine words.
#
# A state has fields only for the constraints that are half counted, so that it fits in one word.
# The states and the choices between them form a graph, in which each layout is a path. A tally is
# an array, counted from the fewest mines with which its state can finish.

cdef enum:
    LARGEST_BOX = 60  # so that the ways to fill one fit in a word
    MOST_WORDS = 1 << 23  # in all the tallies


cdef struct Choice:
    int source
    int target
    int box
    int mines
    uint64_t ways


cdef struct Future:  # of a state
    double layouts  # roughly
    int fewest
    int most


cdef uint64_t WAYS[LARGEST_BOX + 1][LARGEST_BOX + 1]
for _size in range(LARGEST_BOX + 1):
    for _mines in range(_size + 1):
        WAYS[_size][_mines] = comb(_size, _mines)


cdef inline int spend(int64_t* unchecked, int64_t work, deadline) except -1:
    unchecked[0] += work
    if unchecked[0] > WORK_PER_CHECK:
        unchecked[0] = 0
        deadline.check()
    return 0


cdef list boxes_of(constraints, deadline):
    """Return each box, as its constraints and its cells, in the order of the sweep."""
    cdef dict touching = {}, cells_by_key = {}
    cdef list waiting = [[] for _ in constraints], boxes = [], begun
    cdef Arrays arrays = Arrays()
    cdef char* is_begun = <char*>arrays.new(len(waiting), 1)
    cdef int index, start
    cdef int64_t unchecked = 0
    cdef tuple key
    for index in range(len(waiting)):
        for cell in constraints[index][0]:
            touching[cell] = key = <tuple>touching.get(cell, ()) + (index,)
            spend(&unchecked, len(key), deadline)
    for cell in sorted(touching):
        (<list>cells_by_key.setdefault(touching[cell], [])).append(cell)
    for key in cells_by_key:
        for index in key:
            (<list>waiting[index]).append(key)
    for start in reversed(range(len(waiting))):
        begun, is_begun[start] = [start] if waiting[start] else [], True
        while begun:
            for key in tuple(waiting[cheapest(begun, waiting, is_begun, &unchecked, deadline)]):
                boxes.append((key, cells_by_key[key]))
                for index in key:
                    if not is_begun[index]:
                        is_begun[index] = True
                        begun.append(index)
                    spend(&unchecked, len(<list>waiting[index]), deadline)
                    waiting[index].remove(key)
                    if not waiting[index]:
                        begun.remove(index)
    return boxes


cdef int cheapest(list begun, list waiting, char* is_begun, int64_t* unchecked, deadline) except -1:
    cdef int64_t cost, least = INT64_MAX
    cdef int index, other, best = 0
    cdef list newly_open
    for index in begun:
        newly_open = []
        for key in <list>waiting[index]:
            spend(unchecked, len(<tuple>key), deadline)
            for other in <tuple>key:
                if not is_begun[other] and other not in newly_open:
                    newly_open.append(other)
        cost = (<int64_t>len(newly_open) << 32) + len(<list>waiting[index])
        if cost < least or (cost == least and index < best):
            least, best = cost, index
    return best


@cython.final
cdef class Paths:
    """The graph. States are numbered as they are reached, and choices lie box by box."""

    cdef Choice* choices
    cdef int choice_count, capacity, state_count

    def __dealloc__(self):
        PyMem_RawFree(self.choices)

    cdef int add(self, Choice choice) except -1:
        cdef void* grown
        if self.choice_count == self.capacity:
            grown = PyMem_RawRealloc(self.choices, (2 * self.capacity + 256) * sizeof(Choice))
            if grown == NULL:
                raise MemoryError
            self.choices, self.capacity = <Choice*>grown, 2 * self.capacity + 256
        self.choices[self.choice_count] = choice
        self.choice_count += 1
        return 0

    cdef int build(self, constraints, list boxes, int most_states, deadline) except -2:
        """Return how many states are left at the end, which is 0 or 1; or -1 to give up."""
        cdef Arrays arrays = Arrays()
        cdef int* room = <int*>arrays.new(len(constraints), sizeof(int))
        cdef int* shifts = <int*>arrays.new(len(constraints), sizeof(int))
        cdef int width = max([each[1] for each in constraints]).bit_length() or 1
        cdef int box, size, index, need, fewest, most, mines, source, target
        cdef uint64_t field = (<uint64_t>1 << width % 64) - 1, begun, one_mine, state
        cdef list free = list(range(0, 65 - width, width))
        cdef dict reached = {0: 0}, following
        cdef tuple key
        for index in range(len(constraints)):
            room[index], shifts[index] = len(constraints[index][0]), -1
        self.state_count = 1
        for box in range(len(boxes)):
            key, size, begun, one_mine, following = boxes[box][0], len(boxes[box][1]), 0, 0, {}
            if size > LARGEST_BOX:
                return -1
            if box % LINES_PER_CHECK == 0 or len(reached) > LINES_PER_CHECK:
                deadline.check()
            for index in key:
                if shifts[index] < 0:
                    if not free:
                        return -1
                    shifts[index] = free.pop()
                    begun += <uint64_t>constraints[index][1] << shifts[index]
                room[index] -= size
                one_mine += <uint64_t>1 << shifts[index]
            for state, source in reached.items():
                state, fewest, most = state + begun, 0, size
                for index in key:
                    need = <int>(state >> shifts[index] & field)
                    fewest, most = max(fewest, need - room[index]), min(most, need)
                for mines in range(fewest, most + 1):
                    target = following.setdefault(state - mines * one_mine, self.state_count)
                    self.state_count += target == self.state_count
                    self.add(Choice(source, target, box, mines, WAYS[size][mines]))
                if self.state_count > most_states:
                    return -1
            for index in key:
                if not room[index]:
                    free.append(shifts[index])
            reached = following
        return len(reached)


def in_machine_words(constraints, int most_states, deadline):
    """Do what `Sweep.count` does, or return None if that takes more than machine words."""
    cdef list boxes = boxes_of(constraints, deadline)
    cdef Paths paths = Paths()
    cdef Arrays arrays = Arrays()
    cdef int ends = paths.build(constraints, boxes, most_states, deadline)
    if ends < 0:
        return None
    if ends == 0:
        return 0, [], [], paths.state_count

    cdef int end = paths.state_count - 1, at, shift, before, after
    cdef Future* futures = <Future*>arrays.new(end + 1, sizeof(Future))
    cdef Future* own
    cdef Choice step
    futures[end].layouts = 1
    for at in reversed(range(paths.choice_count)):
        step = paths.choices[at]
        own, later = &futures[step.source], futures[step.target]
        if later.layouts:
            if not own.layouts or step.mines + later.fewest < own.fewest:
                own.fewest = step.mines + later.fewest
            own.most = max(own.most, step.mines + later.most)
            own.layouts += step.ways * later.layouts
    cdef int length = futures[0].most - futures[0].fewest + 1
    if futures[0].layouts * LARGEST_BOX > INT64_MAX or <int64_t>end * length > MOST_WORDS:
        return None

    cdef uint64_t* future = <uint64_t*>arrays.new((end + 1) * length, sizeof(uint64_t))
    cdef uint64_t* past = <uint64_t*>arrays.new((end + 1) * length, sizeof(uint64_t))
    cdef uint64_t* in_box = <uint64_t*>arrays.new(len(boxes) * length, sizeof(uint64_t))
    cdef uint64_t so_far
    future[end * length] = past[0] = 1
    for at in reversed(range(paths.choice_count)):
        step = paths.choices[at]
        if futures[step.target].layouts:
            shift = step.mines + futures[step.target].fewest - futures[step.source].fewest
            for after in range(length - shift):
                future[step.source * length + shift + after] += (
                    step.ways * future[step.target * length + after]
                )
    for at in range(paths.choice_count):
        step = paths.choices[at]
        if (at + 1) % CELLS_PER_CHECK == 0:
            deadline.check()
        if futures[step.target].layouts:
            shift = step.mines + futures[step.target].fewest - futures[step.source].fewest
            for before in range(shift, length):
                so_far = step.ways * past[step.source * length + before - shift]
                past[step.target * length + before] += so_far
                for after in range(length - before if so_far and step.mines else 0):
                    in_box[step.box * length + before + after] += (
                        so_far * step.mines * future[step.target * length + after]
                    )
    summed = [(boxes[at][1], listed(in_box + at * length, length)) for at in range(len(boxes))]
    return futures[0].fewest, listed(future, length), summed, end


cdef list listed(uint64_t* tally, int length):
    return [tally[at] for at in range(length)]
