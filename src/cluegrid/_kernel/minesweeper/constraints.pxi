# What the numbers need of the undecided cells, and what each number decides alone.

cdef enum:  # the marks, as in minesweeper/_solve/constraints.py
    UNDECIDED = 0
    SAFE = 1
    MINED = 2
    EXPLODED = 3


def cells_marked(bytes marks not None, char wanted):
    """Return the cells that have the mark `wanted`."""
    cdef const char* c_marks = marks
    return frozenset([cell for cell in range(len(marks)) if c_marks[cell] == wanted])


cdef struct Need:  # what a number still needs: `mines` among its `cells` undecided neighbours
    int mines
    int cells


cdef inline Need need_of(int source, int code, const char* marks, const int* around) noexcept:
    """Return the need of the number on the cell `source`, whose offset list is `around`."""
    cdef Need need = Need(mines=code - ZERO, cells=0)
    cdef int mark, i
    for i in range(1, around[0] + 1):
        mark = marks[source + around[i]]
        if mark == UNDECIDED:
            need.cells += 1
        elif mark == MINED or mark == EXPLODED:
            need.mines -= 1
    return need


def constraint_tuples(codes, bytes marks not None, Offsets offsets not None):
    """Return `(cells, need, source)` for each number that has undecided cells or a need left."""
    cdef Arrays arrays = Arrays()
    cdef int* c_codes = read_codes(codes, offsets, arrays)
    cdef const char* c_marks = marks
    cdef const int* around
    cdef int source, neighbor, i
    cdef list constraints = []
    offsets.check_length(marks)
    for source in range(offsets.size):
        if c_codes[source] < ZERO:
            continue
        around = offsets.around(source)
        need = need_of(source, c_codes[source], c_marks, around)
        if need.mines or need.cells:
            cells = []
            for i in range(1, around[0] + 1):
                neighbor = source + around[i]
                if c_marks[neighbor] == UNDECIDED:
                    cells.append(neighbor)
            constraints.append((frozenset(cells), need.mines, source))
    return constraints


def propagate_marks(codes, bytes marks not None, Offsets offsets not None):
    """Return the marks after propagation, or None if a number cannot be satisfied."""
    cdef Arrays arrays = Arrays()
    cdef int* c_codes = read_codes(codes, offsets, arrays)
    cdef bytearray new_marks = bytearray(marks)
    cdef char* c_marks = new_marks
    cdef Ints decided = new_ints(arrays, offsets.size)  # a stack of the cells just decided
    cdef int source, cell, neighbor, i
    cdef const int* around
    offsets.check_length(marks)
    for source in range(offsets.size):
        if c_codes[source] < ZERO:
            continue
        if not apply_number(source, c_codes, c_marks, offsets, &decided):
            return None
        # The numbers beside each decided cell are tried again, unless their turn is still to come.
        while decided.size:
            cell = pop(&decided)
            around = offsets.around(cell)
            for i in range(1, around[0] + 1):
                neighbor = cell + around[i]
                if neighbor < source and c_codes[neighbor] >= ZERO:
                    if not apply_number(neighbor, c_codes, c_marks, offsets, &decided):
                        return None
    return bytes(new_marks)


cdef inline bint apply_number(
    int source, const int* codes, char* marks, Offsets offsets, Ints* decided
) except -1:
    """Mark a number's undecided neighbours, if the number needs none of them or all of them.

    Return whether the number can be satisfied.
    """
    cdef const int* around = offsets.around(source)
    cdef Need need = need_of(source, codes[source], marks, around)
    cdef int neighbor, i
    if need.cells and (need.mines == 0 or need.mines == need.cells):
        for i in range(1, around[0] + 1):
            neighbor = source + around[i]
            if marks[neighbor] == UNDECIDED:
                marks[neighbor] = MINED if need.mines else SAFE
                push(decided, neighbor)
    return 0 <= need.mines <= need.cells


def connected_groups(constraints):
    """Return each group of constraints that are linked by shared cells, in breadth-first order."""
    cdef Incidence incidence = Incidence(constraints)
    cdef Arrays arrays = Arrays()
    cdef char* is_visited = <char*>arrays.new(incidence.cell_count, 1)
    cdef char* is_seen = <char*>arrays.new(incidence.constraint_count, 1)
    cdef Ints queue = new_ints(arrays, incidence.constraint_count)
    cdef Ints cells, others
    cdef int first, index, cell, other
    cdef list groups = []
    cdef list group
    for first in range(incidence.constraint_count):
        if is_seen[first]:
            continue
        is_seen[first] = True
        queue.size = 0
        push(&queue, first)
        group = []
        while len(group) < queue.size:
            index = queue.items[len(group)]
            group.append(constraints[index])
            cells = incidence.cells_of[index]
            for cell in cells.items[: cells.size]:
                if is_visited[cell]:
                    continue
                is_visited[cell] = True
                others = incidence.constraints_of[cell]
                for other in others.items[: others.size]:
                    if not is_seen[other]:
                        is_seen[other] = True
                        push(&queue, other)
        groups.append(group)
    return groups


def cells_in(constraints):
    """Return every cell that is in one of the constraints."""
    cdef set cells = set()
    for constraint in constraints:
        cells |= cells_of_constraint(constraint)
    return frozenset(cells)
