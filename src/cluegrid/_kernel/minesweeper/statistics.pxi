# The 3BV of a layout, and how much of the 3BV a game has cleared.

def count_three_bv(bytes layout not None, codes, Offsets offsets not None):
    """Return the 3BV, the 3BV that is cleared, and the number of openings."""
    cdef Arrays arrays = Arrays()
    cdef const char* is_mine = layout
    cdef int* c_codes = read_codes(codes, offsets, arrays)
    cdef char* is_in_opening = <char*>arrays.new(offsets.size, 1)
    cdef int* stack = <int*>arrays.new(offsets.size, sizeof(int))
    cdef int openings = 0
    cdef int lone_numbers = 0
    cdef int cleared = 0
    cdef int index
    offsets.check_length(layout)
    for index in range(offsets.size):
        if is_in_opening[index] or is_mine[index] or offsets.mines_around(index, is_mine):
            continue
        openings += 1
        if flood_opening(index, is_mine, c_codes, offsets, is_in_opening, stack):
            cleared += 1
    for index in range(offsets.size):
        if not is_in_opening[index] and not is_mine[index]:
            lone_numbers += 1
            if c_codes[index] >= ZERO:
                cleared += 1
    return openings + lone_numbers, cleared, openings


cdef inline bint flood_opening(
    int start,
    const char* is_mine,
    const int* codes,
    Offsets offsets,
    char* is_in_opening,
    int* stack,
) except -1:
    """Set `is_in_opening` for the opening of the zero `start`. Return whether all its zeros show.

    `stack` is working space, with room for every cell.
    """
    cdef bint is_cleared = True
    cdef int stack_size = 1
    cdef int zero, neighbor, i
    cdef const int* around
    stack[0] = start
    is_in_opening[start] = True
    while stack_size:
        stack_size -= 1
        zero = stack[stack_size]
        if codes[zero] < ZERO:
            is_cleared = False
        around = offsets.around(zero)
        for i in range(1, around[0] + 1):
            neighbor = zero + around[i]
            if not is_in_opening[neighbor] and offsets.mines_around(neighbor, is_mine) == 0:
                stack[stack_size] = neighbor
                stack_size += 1
            is_in_opening[neighbor] = True
    return is_cleared
