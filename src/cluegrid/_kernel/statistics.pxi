# The 3BV of a layout, and how much of it is done.

def counted_clicks(bytes layout not None, codes, Offsets offsets not None):
    cdef Arrays arrays = Arrays()
    cdef const char* mines = layout
    cdef int* shown = read_codes(codes, offsets, arrays)
    cdef char* is_opened = <char*>arrays.new(offsets.size, 1)  # by the openings so far
    cdef int* zeros = <int*>arrays.new(offsets.size, sizeof(int))
    cdef int openings = 0, lone = 0, done = 0, waiting, start, index, other, at
    cdef bint is_done
    cdef const int* around
    offsets.expect(layout)
    for start in range(offsets.size):
        if is_opened[start] or mines[start] or offsets.mines_around(start, mines):
            continue
        is_opened[start], is_done, zeros[0], waiting = True, True, start, 1
        while waiting:
            waiting -= 1
            index = zeros[waiting]
            is_done &= shown[index] >= ZERO
            around = offsets.around(index)
            for at in range(1, around[0] + 1):
                other = index + around[at]
                if not is_opened[other] and not offsets.mines_around(other, mines):
                    zeros[waiting] = other
                    waiting += 1
                is_opened[other] = True
        openings += 1
        done += is_done
    for index in range(offsets.size):
        if not (is_opened[index] or mines[index]):
            lone += 1
            done += shown[index] >= ZERO
    return openings + lone, done, openings
