# What the numbers need of the open cells, and what each decides alone.

cdef enum:  # marks
    OPEN, SAFE, MINED, EXPLODED, SHOWN


def marked(bytes marks not None, char mark):
    cdef const char* own = marks
    return frozenset([cell for cell in range(len(marks)) if own[cell] == mark])


cdef struct Need:
    int mines
    int cells


cdef inline Need need_of(int number, int code, const char* marks, const int* around) noexcept:
    cdef Need need = Need(code - ZERO, 0)
    cdef int at, mark
    for at in range(1, around[0] + 1):
        mark = marks[number + around[at]]
        need.cells += mark == OPEN
        need.mines -= (mark == MINED) + (mark == EXPLODED)
    return need


def needs_in(codes, bytes marks not None, Offsets offsets not None):
    cdef Arrays arrays = Arrays()
    cdef int* shown = read_codes(codes, offsets, arrays)
    cdef const char* known = marks
    cdef const int* around
    cdef int number, at
    cdef list needs = []
    offsets.expect(marks)
    for number in range(offsets.size):
        if shown[number] >= ZERO:
            around = offsets.around(number)
            need = need_of(number, shown[number], known, around)
            if need.mines or need.cells:
                cells = []
                for at in range(1, around[0] + 1):
                    if known[number + around[at]] == OPEN:
                        cells.append(number + around[at])
                needs.append((frozenset(cells), need.mines, number))
    return needs


def single_points(codes, bytes before not None, Offsets offsets not None):
    """Return the marks after propagation, or None if a number cannot be met."""
    cdef Arrays arrays = Arrays()
    cdef int* shown = read_codes(codes, offsets, arrays)
    cdef bytearray after = bytearray(before)
    cdef char* marks = after
    # The cells that were just decided. The numbers beside them are tried again.
    cdef int* decided = <int*>arrays.new(offsets.size, sizeof(int))
    cdef int waiting = 0, first, cell, number, at
    cdef const int* around
    offsets.expect(before)
    for first in range(offsets.size):
        if shown[first] >= ZERO and not decide(first, shown, marks, offsets, decided, &waiting):
            return None
        while waiting:
            waiting -= 1
            cell = decided[waiting]
            around = offsets.around(cell)
            for at in range(1, around[0] + 1):
                number = cell + around[at]
                if number < first and shown[number] >= ZERO:  # a later one's turn will come
                    if not decide(number, shown, marks, offsets, decided, &waiting):
                        return None
    return bytes(after)


cdef inline bint decide(
    int number, int* shown, char* marks, Offsets offsets, int* decided, int* waiting
) except -1:
    """Mark a number's open neighbours if it needs none or all. False means that it is broken."""
    cdef const int* around = offsets.around(number)
    cdef Need need = need_of(number, shown[number], marks, around)
    cdef int at, cell
    if need.cells and (need.mines == 0 or need.mines == need.cells):
        for at in range(1, around[0] + 1):
            cell = number + around[at]
            if marks[cell] == OPEN:
                marks[cell] = MINED if need.mines else SAFE
                decided[waiting[0]] = cell
                waiting[0] += 1
    return 0 <= need.mines <= need.cells
