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


cdef struct DecidedCells:  # a stack of the cells that were just decided
    int* cells
    int size


def propagate_marks(codes, bytes marks not None, Offsets offsets not None):
    """Return the marks after propagation, or None if a number cannot be satisfied."""
    cdef Arrays arrays = Arrays()
    cdef int* c_codes = read_codes(codes, offsets, arrays)
    cdef bytearray new_marks = bytearray(marks)
    cdef char* c_marks = new_marks
    cdef DecidedCells decided = DecidedCells(<int*>arrays.new(offsets.size, sizeof(int)), 0)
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
            decided.size -= 1
            cell = decided.cells[decided.size]
            around = offsets.around(cell)
            for i in range(1, around[0] + 1):
                neighbor = cell + around[i]
                if neighbor < source and c_codes[neighbor] >= ZERO:
                    if not apply_number(neighbor, c_codes, c_marks, offsets, &decided):
                        return None
    return bytes(new_marks)


cdef inline bint apply_number(
    int source, const int* codes, char* marks, Offsets offsets, DecidedCells* decided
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
                decided.cells[decided.size] = neighbor
                decided.size += 1
    return 0 <= need.mines <= need.cells
